import os

import pytest
from hypothesis import settings

from tests.support.site import Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_outside_settings(monkeypatch):
    """A developer's own tokens, database and proxy must not reach a test."""
    for name in list(os.environ):
        if name.startswith(("PAPERROUTE_", "SLACK_", "DISCORD_", "OPENAI_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture
def site():
    with Site() as running:
        yield running
