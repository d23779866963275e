import sqlite3
import stat
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import storage.workspaces
from storage.database import SCHEMA_REVISION, Database, StorageError
from storage.tables import metadata


async def test_the_migrations_give_the_tables_that_the_code_expects(tmp_path):
    async with Database(f"sqlite:///{tmp_path}/new folder/a?b.db") as database:
        assert await database.read(lambda db: compare_metadata(MigrationContext.configure(db), metadata)) == []
        assert await database.read(lambda db: MigrationContext.configure(db).get_current_revision()) == SCHEMA_REVISION
    assert stat.S_IMODE(database.path.stat().st_mode) == 0o600


async def test_a_transaction_that_fails_keeps_nothing(tmp_path):
    key = ("slack", "T1", "U1", "zone")

    def half_done(db):
        storage.workspaces.set_preference(db, *key, "UTC")
        raise LookupError

    async with Database(f"sqlite:///{tmp_path}/test.db") as database:
        with pytest.raises(LookupError):
            await database.write(half_done)
        assert await database.read(storage.workspaces.preference, *key) is None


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
