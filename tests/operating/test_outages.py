"""A database that refuses writes for a while."""

import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime

import pytest

from agents.subscriptions import store
from agents.subscriptions.report import Run
from agents.subscriptions.triggers import due_runs
from tests.support.fleet import listing, make_due, watching


def pragma(database, setting):
    return database.read(lambda db: db.exec_driver_sql(f"PRAGMA {setting}").all())


@asynccontextmanager
async def locked(database):
    await pragma(database, "busy_timeout = 10")
    with closing(sqlite3.connect(database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield "locked"


@asynccontextmanager
async def full(database):
    await pragma(database, "max_page_count = 1")  # SQLite then fails as it does when the disk has no room
    yield "full"
    await pragma(database, "max_page_count = 1000000")


@pytest.mark.parametrize("outage", [locked, full])
async def test_a_check_that_cannot_be_stored_is_made_again_and_loses_nothing(bot, site, caplog, outage):
    runner, new = bot.service.runner, [f"new-{n}" for n in range(200)]
    await bot.database.write(store.add, [watching(site.serve("/jobs", listing("ab")), "one")])
    await runner.check(Run("one"))
    site.serve("/jobs", listing([*new, *"ab"]))
    await bot.database.write(make_due)
    runs = await due_runs(bot.database, datetime.now(UTC))
    async with outage(bot.database) as cause:
        await runner.attempt_all(runs)
    assert cause in caplog.text
    assert await bot.new_posts() == []

    await runner.attempt_all(await due_runs(bot.database, datetime.now(UTC)))
    assert [row["title"] for post in await bot.new_posts() for row in post.rows] == new
