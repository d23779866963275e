"""The connection to SQLite: transactions on one thread, migrations, and locks between processes."""

import asyncio
import hashlib
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import Connection, create_engine, inspect
from sqlalchemy.exc import DatabaseError

SCHEMA_REVISION = "0001"
BUSY_SECONDS = 30

P = ParamSpec("P")
T = TypeVar("T")


class StorageError(Exception):
    """The database cannot be opened, read or written. Nothing of the failed transaction is kept."""


class ConflictError(Exception):
    """Someone else changed the same thing first. The transaction is rolled back: read again and decide again."""


class Database:
    """Runs functions that take a connection, each in a transaction of its own, off the event loop."""

    def __init__(self, url: str) -> None:
        self.path = Path(url.removeprefix("sqlite:///")).expanduser().absolute()
        self._locks = self.path.with_name(f"{self.path.name}-locks")
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._engine = create_engine("sqlite://", creator=self._connect, hide_parameters=True)

    async def __aenter__(self) -> Self:
        await self._on_thread(self._open)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._on_thread(self._close)
        self._thread.shutdown()

    async def read(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._on_thread(lambda: self._transact("BEGIN", lambda db: query(db, *args, **kwargs)))

    async def write(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        # A transaction that reads first cannot wait for the write lock later, so take it at the start.
        return await self._on_thread(lambda: self._transact("BEGIN IMMEDIATE", lambda db: query(db, *args, **kwargs)))

    @contextmanager
    def try_lock(self, name: str) -> Iterator[bool]:
        """Say whether this caller now holds `name` among all who use the database. A dead process holds nothing."""
        with ExitStack() as stack:
            try:
                stack.enter_context(self._lock(name).acquire(blocking=False))
            except Timeout:
                held = False
            else:
                held = True
            yield held

    def _lock(self, name: str) -> FileLock:
        return FileLock(self._locks / hashlib.sha256(name.encode()).hexdigest()[:24])

    async def _on_thread(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except (DatabaseError, OSError) as error:
            cause = error.orig if isinstance(error, DatabaseError) else error
            raise StorageError(f"The database {self.path} cannot be used: {cause}") from error

    def _transact(self, begin: str, work: Callable[[Connection], T]) -> T:
        with self._connection.begin():
            self._connection.exec_driver_sql(begin)
            return work(self._connection)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
        connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON")
        return connection

    def _open(self) -> None:
        self._locks.mkdir(parents=True, exist_ok=True)
        # Two first starts would both try to switch the journal and create the tables.
        with self._lock("schema"):
            if not self.path.exists():
                self.path.touch(mode=0o600)  # it holds logins, and what private channels read
            self._connection = self._engine.connect()
            if self._transact("BEGIN", _revision) != SCHEMA_REVISION:
                self._transact("BEGIN IMMEDIATE", self._migrate)

    def _close(self) -> None:
        self._connection.close()
        self._engine.dispose()

    def _migrate(self, db: Connection) -> None:
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", "storage:migrations")
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise StorageError(
                f"The database {self.path} was written by a newer paperroute, or by another program: {error}"
            ) from error


def _revision(db: Connection) -> str | None:
    if not inspect(db).has_table("alembic_version"):
        return None
    return db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
