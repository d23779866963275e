from tests.reader.conftest import reader, sandbox  # noqa: F401
