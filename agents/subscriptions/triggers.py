"""What tells the runner that a check is due."""

import asyncio
import logging
from collections.abc import AsyncIterator
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler

import storage.runs
from agents.subscriptions.posts import Place
from agents.subscriptions.report import Run
from storage.database import Database, StorageError
from storage.tables import Record

log = logging.getLogger(__name__)

TICK_SECONDS = 1


async def ticks(seconds: float) -> AsyncIterator[datetime]:
    """The time, every so often. Ticks that pass while the caller is busy become one."""
    ticked = asyncio.Event()

    async def tick() -> None:
        ticked.set()

    # One job for all subscriptions: with a job each, APScheduler drops them as misfires when thousands are due at once.
    scheduler = AsyncIOScheduler(timezone=UTC)
    scheduler.add_job(tick, "interval", seconds=seconds, coalesce=True, misfire_grace_time=None)
    scheduler.start()
    try:
        while await ticked.wait():
            ticked.clear()
            yield datetime.now(UTC)
    finally:
        scheduler.shutdown(wait=False)


async def on_schedule(database: Database) -> AsyncIterator[Run]:
    """The default trigger: at every tick, each run that is due and has not ended."""
    async for now in ticks(TICK_SECONDS):
        try:
            runs = await due_runs(database, now)
        except StorageError as error:
            log.warning("%s", error)
            continue
        for run in runs:
            yield run


async def due_runs(database: Database, now: datetime) -> list[Run]:
    return [_run(record) for record in await database.write(storage.runs.enqueue_due, now)]


async def requested_runs(database: Database) -> list[Run]:
    return [_run(record) for record in await database.read(storage.runs.requested)]


def _run(record: Record) -> Run:
    asked_in = Place.model_validate_json(record.asked_in) if record.asked_in else None
    return Run(record.subscription, record.slot, asked_in)
