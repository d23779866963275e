"""Runs subscriptions, apart from the conversation that made them."""

import asyncio
import logging
from collections.abc import AsyncIterable, Awaitable, Callable
from datetime import UTC, datetime
from typing import Protocol

from sqlalchemy import Connection

import storage.runs
from agents.subscriptions import audit, outbox, reviews, store
from agents.subscriptions.posts import Post
from agents.subscriptions.report import Report, Run
from agents.subscriptions.subscription import APPROVED, Subscription
from agents.wording import digests as wording
from storage.database import ConflictError, Database

log = logging.getLogger(__name__)

CONCURRENT_CHECKS = 64
RETRY_SECONDS = 30

Callback = Callable[[Report], Awaitable[object]]


class Checker(Protocol):
    async def check(self, subscription: Subscription, run: Run, now: datetime) -> Report:
        """Look at the sources and say what should follow, without storing or sending anything."""


class SubscriptionRunner:
    """Joins a trigger (when), a role (who checks) and a callback (what happens once a check is stored)."""

    def __init__(self, database: Database, role: Checker, callback: Callback) -> None:
        self._database = database
        self._role = role
        self._callback = callback
        self._room = asyncio.Semaphore(CONCURRENT_CHECKS)
        self._under_way: set[Run] = set()

    async def run(self, trigger: AsyncIterable[Run]) -> None:
        """Make each run that the trigger gives, side by side, until it ends. It may give a run many times."""
        async with asyncio.TaskGroup() as checks:
            async for run in trigger:
                if run not in self._under_way:
                    self._under_way.add(run)
                    checks.create_task(self._keep_trying(run))

    async def check(self, run: Run, now: datetime | None = None) -> Report | None:
        """None if there was nothing left to do: someone else made this run, or its subscription has moved on."""
        async with self._room:
            while subscription := await self._database.write(_load, run):
                started = now or datetime.now(UTC)
                report = await self._role.check(subscription, run, started)
                try:
                    await self._database.write(_commit, subscription, run, report, started)
                except ConflictError:
                    continue  # It was checked, edited or paused meanwhile.
                await self._callback(report)
                return report
        return None

    async def _keep_trying(self, run: Run) -> None:
        try:
            await self.check(run)
        except Exception:
            log.exception("The check of %s failed, and will be made again in %d s.", run.subscription, RETRY_SECONDS)
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._under_way.discard, run)
        else:
            self._under_way.discard(run)


def _load(db: Connection, run: Run) -> Subscription | None:
    subscription = store.load(db, run.subscription)
    if run.slot and not storage.runs.is_pending(db, run.subscription, run.slot):
        return None
    if subscription and subscription.status in APPROVED and run.scheduled_for in (None, subscription.next_run_at):
        return subscription
    if run.slot:
        storage.runs.finish(db, run.subscription, run.slot)
    return None


def _commit(db: Connection, before: Subscription, run: Run, report: Report, now: datetime) -> None:
    if run.slot and not storage.runs.finish(db, before.id, run.slot):
        raise ConflictError(before.id)
    after, destination = report.subscription, before.recipe.destination
    store.save(db, before, after)
    store.save_ledger(db, before.id, report.ledger)
    posted = sum(len(post.items) for post in report.posts)
    reason = report.reason.say(before.spec.language) if report.reason else None
    store.record_check(db, before.id, now, report.outcome, rows=report.changed_rows, posted=posted, reason=reason)
    for post in report.posts:
        outbox.enqueue(db, destination, post, now)
    if report.repair:
        reviews.open_review(db, before.id, "repair", *report.repair, place=destination, author=None, now=now)
    elif _awaits_repair(before) and not any(source.health for source in after.state.sources.values()):
        for review in reviews.find(db, subscription=before.id, kind="repair", status="open"):
            reviews.close(db, review, "withdrawn", audit.BOT, now)
    if run.asked_in and (answer := _answer(report, posted_here=run.asked_in.whole_channel == destination)):
        outbox.enqueue(db, run.asked_in, answer, now, is_answer=True)


def _awaits_repair(subscription: Subscription) -> bool:
    return any(source.health and source.health.repair_offered for source in subscription.state.sources.values())


def _answer(report: Report, *, posted_here: bool) -> Post | None:
    """Whoever said "run now" hears how it went, unless a digest, a notice or a repair tells them."""
    if posted_here and (report.posts or report.repair):
        return None
    subscription = report.subscription
    phrase = {"posted": wording.POSTED_ELSEWHERE, "quiet": wording.NOTHING_NEW}.get(
        report.outcome, wording.CHECK_FAILED
    )
    text = phrase.format(name=subscription.name, reason=report.reason).say(subscription.spec.language)
    return Post(kind="reply", lead=text, subscription=subscription.id)
