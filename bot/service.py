"""The running bot: the conversation, the runner and the courier, and the loops that keep them going."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Protocol

import storage.conversations
from agents.crawl.network.poster import Poster
from agents.crawl.reader import Reader
from agents.roles.conversation import Conversation
from agents.roles.counsel.budget import Counsel
from agents.roles.editor import Editor
from agents.subscriptions import housekeeping
from agents.subscriptions.admission import Admission
from agents.subscriptions.chat import Chat, Listener
from agents.subscriptions.courier import Courier
from agents.subscriptions.posts import TERMINAL, Place
from agents.subscriptions.report import Report
from agents.subscriptions.runner import SubscriptionRunner
from agents.subscriptions.triggers import TICK_SECONDS, on_schedule, requested_runs, ticks
from agents.subscriptions.webhooks import WebhookSender
from bot.settings import Settings
from bot.terminal.adapter import Terminal
from storage.database import Database, StorageError

log = logging.getLogger(__name__)

TEND_SECONDS = 30
SWEEP_SECONDS = 6 * 3600
GRACE_SECONDS = 5
STRANDED_AFTER = timedelta(minutes=2)
SEATS_FOR_A_PACED_HOST = 4  # More would only queue for turns, ahead of a preview that someone is waiting for.


class Adapter(Chat, Protocol):
    async def listen(self, listener: Listener) -> None:
        """Pass on events until cancelled."""


class Service:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        reader: Reader,
        terminal: Terminal,
        adapters: Mapping[str, Adapter],
    ) -> None:
        self.database = database
        self.terminal = terminal
        self.adapters = adapters
        self._chats: dict[str, Chat] = {TERMINAL: terminal, **adapters}
        model = settings.configured_model()
        counsel = Counsel(model, database, settings.model_daily_tokens, settings.model_daily_cost) if model else None
        self.webhooks = WebhookSender(database, Poster(allow_hosts=settings.allow_hosts, proxy=settings.proxy))
        self.courier = Courier(database, self._chats, self._serves, self.webhooks)
        self.conversation = Conversation(
            database,
            reader,
            self._chats,
            counsel,
            zone=settings.timezone,
            deliver=self.courier.dispatch,
            run_requested=self._run_requested,
        )
        admission = Admission(SEATS_FOR_A_PACED_HOST) if settings.host_delay else Admission()
        self.runner = SubscriptionRunner(database, Editor(database, reader, counsel), self._deliver, admission)
        self._delivers = True

    async def serve(self) -> None:
        """Listen, check and deliver, until cancelled."""
        async with asyncio.TaskGroup() as tasks:
            for platform, adapter in self.adapters.items():
                await self.conversation.resume(platform)
                tasks.create_task(adapter.listen(self.conversation))
            tasks.create_task(self._check())
            tasks.create_task(_every(TICK_SECONDS, lambda _: self.courier.dispatch()))
            tasks.create_task(_every(TEND_SECONDS, self._tend))
            tasks.create_task(_every(SWEEP_SECONDS, self._sweep))

    async def work(self) -> None:
        """Only check, until cancelled. What is found waits in the outbox for a process that serves."""
        self._delivers = False
        await self._check()

    async def close(self) -> None:
        """Let what is under way end, if it is quick. The rest is stored, and is taken up at the next start."""
        for work in (self.conversation.under_way, self.courier.under_way):
            if tasks := set(work):
                _, unfinished = await asyncio.wait(tasks, timeout=GRACE_SECONDS)
                for task in unfinished:
                    task.cancel()
                await asyncio.gather(*unfinished, return_exceptions=True)
        await self.webhooks.close()

    async def _check(self) -> None:
        if self.database.is_server:
            from agents.subscriptions.dispatch import work_from_queue

            await work_from_queue(self.database, self.runner)
        else:
            await self.runner.run(on_schedule(self.database))

    async def _run_requested(self, place: Place) -> None:
        """Whoever says "run now" does not wait for the next tick."""
        if runs := [run for run in await requested_runs(self.database) if run.asked_in == place]:
            await self.runner.attempt_all(runs)
            await self.courier.dispatch()

    def _serves(self, place: Place, is_answer: bool) -> bool:
        return self._delivers and (place.platform != TERMINAL or self.terminal.shows(place, is_answer))

    async def _deliver(self, report: Report) -> None:
        if report.posts or report.repair:
            delivery = self.courier.start(report.subscription.recipe.destination)
            if delivery and report.subscription.recipe.destination.platform == TERMINAL:
                await asyncio.shield(delivery)  # so that a digest is printed before the end of its run
        with suppress(OSError):  # A closed pipe is no reason to leave other checks unmade.
            self.terminal.screen.show_run(report)

    async def _tend(self, now: datetime) -> None:
        await self.database.write(housekeeping.tend, now)
        # An outage of the database, or the death of another process, leaves events that nobody is answering.
        for platform in self.adapters:
            waiting = await self.database.read(storage.conversations.unhandled_events, platform)
            if waiting and now - waiting[0].received_at > STRANDED_AFTER and not self.conversation.under_way:
                await self.conversation.resume(platform)

    async def _sweep(self, now: datetime) -> None:
        after: str | None = ""
        while after is not None:
            after = await self.database.write(housekeeping.prune, now, after)
        if self.adapters:
            await housekeeping.report_orphans(self.database, self.adapters, now)


async def _every(seconds: float, chore: Callable[[datetime], Awaitable[object]]) -> None:
    """Now and at every tick. A chore that fails is tried again at the next."""
    async for now in ticks(seconds):
        try:
            await chore(now)
        except StorageError as error:
            log.warning("%s", error)
        except Exception:
            log.exception("A timed task failed, and will run again in %d s.", seconds)
