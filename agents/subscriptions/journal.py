"""A chain's checkpoints, in the database."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from pydantic import TypeAdapter
from sqlalchemy import Connection

import storage.checkpoints
import storage.subscriptions
from agents.chains.checkpoints import Checkpoint
from agents.subscriptions.subscription import Subscription
from storage.database import Database

# After a longer pause, what was read would be posted as if it were current. What was done still counts.
FRESH_FOR = timedelta(hours=1)
LOCK_POLL_SECONDS = 0.2

_CHECKPOINT = TypeAdapter(Checkpoint)


class OvertakenError(Exception):
    """The subscription was checked, edited, paused or deleted after this check had loaded it."""


@dataclass(frozen=True, slots=True)
class StoredJournal:
    database: Database
    chain: str
    counter: int | None = None  # for a check: its subscription's, which must not have moved when an effect starts

    async def load(self) -> list[Checkpoint]:
        return await self.database.write(self._load)

    async def save(self, checkpoints: Sequence[Checkpoint]) -> None:
        await self.database.write(self._save, checkpoints)

    def _load(self, db: Connection) -> list[Checkpoint]:
        self._require_unchanged(db)
        oldest = datetime.now(UTC) - FRESH_FOR
        stored = [
            (one.at, _CHECKPOINT.validate_json(one.entry)) for one in storage.checkpoints.of_chain(db, self.chain)
        ]
        return [checkpoint for at, checkpoint in stored if checkpoint.has_effects or at > oldest]

    def _save(self, db: Connection, checkpoints: Sequence[Checkpoint]) -> None:
        if any(one.result is None for one in checkpoints):
            self._require_unchanged(db)
        entries = {_unit_of(one): _CHECKPOINT.dump_json(one).decode() for one in checkpoints}
        storage.checkpoints.save(db, self.chain, entries, datetime.now(UTC))

    def _require_unchanged(self, db: Connection) -> None:
        if self.counter is not None and storage.subscriptions.lock(db, [self.chain]).get(self.chain) != self.counter:
            raise OvertakenError(self.chain)


@asynccontextmanager
async def journal_of(database: Database, subscription: Subscription) -> AsyncIterator[StoredJournal]:
    """Waits for any other check of it, whose call under way would look like one that a crash had cut short."""
    while True:
        async with database.try_lock(f"check/{subscription.id}") as held:
            if held:
                yield StoredJournal(database, subscription.id, subscription.counter)
                return
        await asyncio.sleep(LOCK_POLL_SECONDS)


def _unit_of(checkpoint: Checkpoint) -> str:
    """A name can be too long for an index."""
    return hashlib.sha256(f"{checkpoint.key} {checkpoint.name}".encode(errors="replace")).hexdigest()
