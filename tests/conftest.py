import compileall
import os

import pytest
from hypothesis import settings

from bot.settings import Settings
from bot.wiring import open_service
from tests.support.bot import Bot, Command, environment
from tests.support.postgresql import Server, programs
from tests.support.site import Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def pytest_configure(config):
    """Where PYTHONDONTWRITEBYTECODE is set, each of the many processes that tests start would compile the source."""
    if not hasattr(config, "workerinput"):
        for package in ("agents", "bot", "storage"):
            compileall.compile_dir(config.rootpath / package, quiet=2)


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


@pytest.fixture(scope="session")
def postgresql():
    if programs() is None:
        pytest.skip("PostgreSQL's server programs (initdb, postgres) are not installed")
    with Server() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return environment(tmp_path)["PAPERROUTE_DATABASE_URL"]
    return request.getfixturevalue("postgresql").new_database()


@pytest.fixture
def settings_from(tmp_path, monkeypatch):
    def build(variables=None):
        for name, value in (environment(tmp_path) | (variables or {})).items():
            monkeypatch.setenv(name, value)
        return Settings(_env_file=None)

    return build


@pytest.fixture
async def bot(settings_from):
    async with open_service(settings_from(), Bot.terminal()) as service:
        yield Bot(service)


@pytest.fixture
def paperroute(tmp_path):
    command = Command(tmp_path)
    yield command
    command.stop_all()
