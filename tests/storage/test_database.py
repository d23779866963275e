import asyncio
import random
import sqlite3
import stat
import time
from contextlib import closing
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import storage.ledger
import storage.workspaces
from agents.subscriptions import store
from storage.database import ConflictError, Database, StorageError
from storage.session import SCHEMA_REVISION, Session
from storage.tables import metadata
from tests.support.specs import spec_of, subscription_of

KEY = ("slack", "T1", "U1", "zone")


@pytest.fixture
async def database(database_url):
    async with Database(database_url) as opened:
        yield opened


async def test_the_migrations_give_the_tables_that_the_code_expects(database):
    assert await database.read(lambda db: compare_metadata(MigrationContext.configure(db), metadata)) == []
    assert await database.read(lambda db: MigrationContext.configure(db).get_current_revision()) == SCHEMA_REVISION


def test_a_new_file_is_private(tmp_path):
    path = tmp_path / "new folder" / "a?b.db"
    with Session(f"sqlite:///{path}"):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


async def test_a_transaction_that_fails_keeps_nothing_and_spares_those_beside_it(database):
    def half_done(db):
        storage.workspaces.set_preference(db, *KEY, "UTC")
        db.exec_driver_sql("SELECT * FROM nowhere")

    other = (*KEY[:3], "other")
    failed, _ = await asyncio.gather(
        database.write(half_done),
        database.write(storage.workspaces.set_preference, *other, "kept"),
        return_exceptions=True,
    )
    assert isinstance(failed, StorageError)
    assert [await database.read(storage.workspaces.preference, *key) for key in (KEY, other)] == [None, "kept"]


async def test_callers_in_bulk_share_a_call_and_a_bad_item_fails_alone(database):
    calls = []

    def halve(db, numbers):
        calls.append(numbers)
        return [12 // number for number in numbers]

    assert await asyncio.gather(*(database.read_in_bulk(halve, n) for n in (2, 3))) == [6, 4]
    assert calls == [[2, 3]]
    good, bad = await asyncio.gather(*(database.read_in_bulk(halve, n) for n in (2, 0)), return_exceptions=True)
    assert (good, type(bad)) == (6, ZeroDivisionError)


async def test_what_one_process_has_read_stays_true_until_it_has_written(database):
    def count_up(db):
        so_far = int(storage.workspaces.preference(db, *KEY) or 0)
        time.sleep(0.005)
        storage.workspaces.set_preference(db, *KEY, str(so_far + 1))

    async def ten_times(one):
        for _ in range(10):
            await one.write(count_up)

    async with Database(database.url) as second:
        await asyncio.gather(ten_times(database), ten_times(second))
    assert await database.read(storage.workspaces.preference, *KEY) == "20"


async def test_a_name_that_was_taken_meanwhile_is_a_conflict(database):
    first = subscription_of(spec_of())
    await database.write(store.add, [first])
    with pytest.raises(ConflictError):
        await database.write(store.add, [replace(first, id="another")])


@pytest.mark.parametrize(
    ("title", "words"),
    [
        pytest.param("before\0after", "e\0a", id="a NUL"),
        pytest.param(random.Random(1).randbytes(20_000).hex() + "end", "END", id="too long for an index"),
        pytest.param("Ärger im Hafen", "äRGER", id="case beyond ASCII"),
        pytest.param("100% wool", "0% w", id="a wildcard"),
    ],
)
async def test_any_title_is_stored_and_found_again(database, title, words):
    entries = [(None, {"subscription": "one", "link": text, "title": text, "entry": "{}"}) for text in (title, "10 w")]
    await database.write(store.add, [subscription_of(spec_of())])
    await database.write(storage.ledger.save, entries)
    [by_title] = await database.read(storage.ledger.candidates, "one", [], [title])
    assert await database.read(storage.ledger.candidates, "one", [title], [title]) == [by_title]
    assert await database.read(storage.ledger.search, "one", words, 5) == [by_title]


async def test_a_lock_has_one_holder_at_a_time(database):
    async with Database(database.url) as second:
        async with (
            database.try_lock("a") as first,
            database.try_lock("a") as again,
            second.try_lock("a") as rival,
            second.try_lock("b") as other,
        ):
            assert (first, again, rival, other) == (True, False, False, True)
        async with second.try_lock("a") as later:
            assert later


async def test_a_holder_is_interrupted_when_the_server_forgets_its_lock(postgresql):
    async with Database(postgresql.new_database()) as database:

        async def hold():
            async with database.try_lock("a"):
                holding.set()
                await asyncio.sleep(60)

        holding, holder = asyncio.Event(), asyncio.create_task(hold())
        await holding.wait()
        with pytest.raises(StorageError):
            await database.read(lambda db: db.exec_driver_sql("SELECT pg_terminate_backend(pg_backend_pid())"))
        with pytest.raises(StorageError, match="was lost"):
            await holder
        assert await database.read(storage.workspaces.preference, *KEY) is None


async def test_a_refusal_by_the_server_names_it_without_the_password(postgresql):
    with pytest.raises(StorageError, match=rf"127.0.0.1:{postgresql.port}/absent .* does not exist") as refusal:
        await Database(postgresql.url("absent")).__aenter__()
    assert postgresql.password not in str(refusal.value)


async def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("not a database\n" * 100)
    with pytest.raises(StorageError, match=r"notes\.txt cannot be used: file is not a database"):
        await Database(f"sqlite:///{path}").__aenter__()
    assert path.read_text() == "not a database\n" * 100


async def test_a_database_from_a_newer_version_is_refused(tmp_path):
    path = tmp_path / "future.db"
    with closing(sqlite3.connect(path)) as future:
        future.executescript("CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999')")
    with pytest.raises(StorageError, match="newer paperroute"):
        await Database(f"sqlite:///{path}").__aenter__()


async def test_a_lock_can_be_taken_again_after_its_release_failed(tmp_path, monkeypatch):
    monkeypatch.setattr("storage.backends.sqlite.BUSY_SECONDS", 0)
    async with Database(f"sqlite:///{tmp_path}/test.db") as database:
        with closing(sqlite3.connect(tmp_path / "test.db", isolation_level=None)) as other:
            async with database.try_lock("lane"):
                other.execute("BEGIN IMMEDIATE")
                # This shares a transaction with the release.
                write = asyncio.ensure_future(database.write(lambda db: None))
            with pytest.raises(StorageError):
                await write
        async with database.try_lock("lane") as held:
            assert held
