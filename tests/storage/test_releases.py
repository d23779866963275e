"""Databases that released versions have written, kept as dumps in releases/."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from agents.crawl.document import Document
from agents.crawl.network.fetcher import Fetcher
from bot.wiring import open_service
from storage.tables import metadata
from tests.support.bot import Bot
from tests.support.pages import jobs, product

DUMPS = sorted(Path(__file__).with_name("releases").glob("*.sql"))
PAGES_NOW = {"jobs": jobs("Mate", "Cook"), "lantern": product(45), "board": jobs()}


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_a_released_database_goes_on_where_it_stopped(dump, tmp_path, settings_from, monkeypatch):
    async def fetch(_, url, **__):  # The port that its sources name is no longer ours.
        return Document(url, PAGES_NOW[url.rpartition("/")[2]].encode(), "text/html; charset=utf-8")

    monkeypatch.setattr(Fetcher, "fetch", fetch)
    with closing(sqlite3.connect(tmp_path / "paperroute.db")) as old:
        old.executescript(dump.read_text(encoding="utf-8"))
    async with open_service(settings_from(), Bot.terminal()) as service:
        bot = Bot(service)
        assert await bot.database.read(lambda db: compare_metadata(MigrationContext.configure(db), metadata)) == []
        assert [one.status for one in await bot.subscriptions()] == ["active", "active", "pending"]
        news, alert = await bot.check()
        assert ([item.title for item in news.items], alert.rows[0]["price"]) == (["Mate"], 45)
        assert "Approved." in (await bot.say("approve")).text
