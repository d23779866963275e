"""Empties the outbox: each lane in order, by one process at a time."""

import asyncio
import logging
from collections.abc import Callable, Collection, Mapping
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection

import storage.outbox
from agents.subscriptions import audit, outbox, store
from agents.subscriptions.chat import Chat, ChatError, Delivery
from agents.subscriptions.posts import Place, Post
from agents.subscriptions.subscription import Subscription
from agents.wording import digests as wording
from storage.database import Database
from storage.tables import Record

log = logging.getLogger(__name__)

LONGEST_WAIT_SECONDS = 300

Serves = Callable[[Place, bool], bool]
"""Whether this process delivers to a place; the flag says that the post is an answer to someone."""


class Courier:
    def __init__(self, database: Database, chats: Mapping[str, Chat], serves: Serves = lambda *_: True) -> None:
        self._database = database
        self._chats = chats
        self._serves = serves
        self._lanes: dict[str, asyncio.Task[None]] = {}
        self._look_again: set[str] = set()

    async def dispatch(self) -> None:
        """Start on every lane that has something to send, and wait for none: a dead channel delays no other."""
        for record in await self._database.read(storage.outbox.ready_lanes, datetime.now(UTC)):
            self.start(store.place_of(record), is_answer=record.is_answer)

    def start(self, place: Place, *, is_answer: bool = False) -> asyncio.Task[None] | None:
        """Start on one lane, if it is this process's to deliver. The task ends when nothing more can be sent now."""
        if place.platform not in self._chats or not self._serves(place, is_answer):
            return None
        lane = outbox.lane_of(place, is_answer)
        self._look_again.add(lane)
        if lane not in self._lanes:
            self._lanes[lane] = asyncio.create_task(self._work(lane))
        return self._lanes[lane]

    async def drain(self) -> None:
        """Send all that can be sent now."""
        await self.dispatch()
        if self._lanes:
            await asyncio.wait(self._lanes.values())

    @property
    def under_way(self) -> Collection[asyncio.Task[None]]:
        return self._lanes.values()

    async def _work(self, lane: str) -> None:
        try:
            with self._database.try_lock(lane) as held:
                while held and lane in self._look_again:
                    self._look_again.remove(lane)
                    while record := await self._database.write(_take, lane, datetime.now(UTC)):
                        await self._send(record)
        except Exception:
            log.exception("Delivery to %s stopped. What is unsent stays in the outbox.", lane)
        finally:
            self._look_again.discard(lane)
            del self._lanes[lane]

    async def _send(self, record: Record) -> None:
        place, post = store.place_of(record), Post.model_validate_json(record.post)
        original = await self._database.read(storage.outbox.by_key, record.replaces) if record.replaces else None
        delivery = Delivery(record.key, place, post, record.first_tried_at, original.message_id if original else None)
        try:
            nothing_to_edit = record.replaces and not delivery.replaces
            message_id = None if nothing_to_edit else await self._chats[place.platform].send(delivery)
        except ChatError as error:
            log.warning("Could not post in %s: %s", place.key, error)
            if error.permanent:
                await self._park(record, error)
            elif error.retry_after is not None:
                not_before = datetime.now(UTC) + timedelta(seconds=error.retry_after)
                await self._database.write(storage.outbox.change, record.id, not_before=not_before)
        else:
            await self._database.write(storage.outbox.change, record.id, status="sent", message_id=message_id)

    async def _park(self, record: Record, error: ChatError) -> None:
        """Set the post aside. If its subscription's own channel has refused it, pause that and tell the owner."""
        subscription = await self._database.read(store.load, record.subscription) if record.subscription else None
        if record.is_answer or subscription is None or subscription.recipe.destination != store.place_of(record):
            await self._database.write(storage.outbox.change, record.id, status="parked")
            return
        try:
            private = await self._chats[record.platform].direct(subscription.home, subscription.owner)
        except ChatError:
            private = subscription.home
        notify = subscription.home if private == subscription.recipe.destination else private
        await self._database.write(_pause, record.id, subscription, error, notify, datetime.now(UTC))


def _take(db: Connection, lane: str, now: datetime) -> Record | None:
    """The lane's first post, as it stood before this attempt.

    The attempt is written down before it is made, so that after a crash the adapter knows to look for its own message.
    """
    record = storage.outbox.head(db, lane)
    if record is None or (record.not_before and record.not_before > now):
        return None
    wait = timedelta(seconds=min(2**record.attempts, LONGEST_WAIT_SECONDS))
    tried = {"attempts": record.attempts + 1, "first_tried_at": record.first_tried_at or now, "not_before": now + wait}
    storage.outbox.change(db, record.id, **tried)
    return record


def _pause(db: Connection, post: int, known: Subscription, error: ChatError, notify: Place, now: datetime) -> None:
    storage.outbox.change(db, post, status="parked")
    subscription = store.load(db, known.id)
    if subscription is None or subscription.status == "paused":
        return
    store.save(db, subscription, subscription.paused())
    audit.log(db, audit.BOT, "paused", subscription, now, f"({error})")
    text = wording.UNDELIVERABLE.format(name=subscription.name, reason=error.reason).say(subscription.spec.language)
    outbox.enqueue(db, notify, Post(kind="notice", lead=text, subscription=subscription.id), now)
