"""The connection to SQLite: transactions on one thread, migrations, and locks between processes."""

import asyncio
import hashlib
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, Self, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import Connection, create_engine, inspect
from sqlalchemy.exc import DatabaseError, OperationalError

SCHEMA_REVISION = "0001"
BUSY_SECONDS = 30

P = ParamSpec("P")
T = TypeVar("T")


class StorageError(Exception):
    """The database cannot be opened, read or written. Nothing of the failed transaction is kept."""


class ConflictError(Exception):
    """Someone else changed the same thing first. The transaction is rolled back: read again and decide again."""


class _Job(NamedTuple):
    work: Callable[[Connection], Any]
    writes: bool
    done: asyncio.Future[Any]


class Database:
    """Runs functions that take a connection, off the event loop. Each takes effect whole or not at all.

    Those that come while the thread is busy share one transaction, with a savepoint each, and none is answered before
    that is committed. So a thousand checks do not cost a thousand syncs of the disk.
    """

    def __init__(self, url: str) -> None:
        self.path = Path(url.removeprefix("sqlite:///")).expanduser().absolute()
        self._locks = self.path.with_name(f"{self.path.name}-locks")
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._engine = create_engine("sqlite://", creator=self._connect, hide_parameters=True)
        self._waiting: list[_Job] = []
        self._working: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        await self._on_thread(self._open)
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._working:
            await self._working
        await self._on_thread(self._close)
        self._thread.shutdown()

    async def read(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._submit(lambda db: query(db, *args, **kwargs), writes=False)

    async def write(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._submit(lambda db: query(db, *args, **kwargs), writes=True)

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

    def _submit(self, work: Callable[[Connection], T], *, writes: bool) -> asyncio.Future[T]:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(work, writes, done))
        if self._working is None:
            self._working = asyncio.create_task(self._work_off())
        return done

    async def _work_off(self) -> None:
        while jobs := self._waiting:
            self._waiting = []
            try:
                outcomes = await self._on_thread(partial(self._run_together, jobs))
            except Exception as error:
                outcomes = [(None, error)] * len(jobs)
            for job, (result, failure) in zip(jobs, outcomes, strict=True):
                if job.done.cancelled():
                    continue
                if failure:
                    job.done.set_exception(failure)
                else:
                    job.done.set_result(result)
        self._working = None

    def _run_together(self, jobs: list[_Job]) -> list[tuple[object, Exception | None]]:
        with self._transaction(writes=any(job.writes for job in jobs)):
            return [self._run_one(job) for job in jobs]

    def _run_one(self, job: _Job) -> tuple[object, Exception | None]:
        # Straight to the driver: through SQLAlchemy a savepoint costs more than most queries.
        driver = self._connection.connection.cursor()
        driver.execute("SAVEPOINT job")
        outcome: tuple[object, Exception | None]
        try:
            outcome = job.work(self._connection), None
        except OperationalError:
            raise  # The disk is full or the like, and the whole transaction may be gone.
        except Exception as error:
            driver.execute("ROLLBACK TO job")
            outcome = None, error
        driver.execute("RELEASE job")
        return outcome

    @contextmanager
    def _transaction(self, *, writes: bool) -> Iterator[Connection]:
        with self._connection.begin():
            # A transaction that reads first cannot wait for the write lock later, so it is taken at the start.
            self._connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield self._connection

    async def _on_thread(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except (DatabaseError, OSError) as error:
            cause = error.orig if isinstance(error, DatabaseError) else error
            raise StorageError(f"The database {self.path} cannot be used: {cause}") from error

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
            with self._transaction(writes=False) as db:
                is_current = _revision(db) == SCHEMA_REVISION
            if not is_current:
                with self._transaction(writes=True) as db:
                    self._migrate(db)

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
