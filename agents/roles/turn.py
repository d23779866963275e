"""One chat event, with what its thread was about when it came, and the one way to answer it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

import storage.conversations
import storage.outbox
from agents.core.action import Action
from agents.core.message import Message
from agents.frozen import Frozen
from agents.requests.commands import Command
from agents.roles.counsel.budget import Counsel
from agents.roles.counsel.consultation import Consultation
from agents.subscriptions import outbox
from agents.subscriptions.chat import Chat, ChatEvent, Person
from agents.subscriptions.posts import TERMINAL, Post
from agents.subscriptions.reviews import Review
from agents.subscriptions.subscription import Subscription
from agents.wording import Language, Phrase
from storage.database import Database

USER = "user"


class RefusedError(Exception):
    """What was asked will not be done. The person is told why."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason.en)
        self.reason = reason


class AlreadyHandledError(Exception):
    """Another process has answered this event."""


class Waiting(Frozen):
    """What a question was about: a request that lacked something, or subscriptions to delete."""

    request: str = ""
    answers: tuple[str, ...] = ()
    delete: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Thread:
    waiting: Waiting | None = None
    subject: Subscription | None = None  # what "this" means
    review: Review | None = None  # the open one that a reply would be about
    in_sight: tuple[Review, ...] = ()  # all open ones that stand here, newest first

    def review_of(self, subscription: Subscription) -> Review | None:
        return next((review for review in self.in_sight if review.subscription == subscription.id), None)


@dataclass(slots=True)
class Turn:
    event: ChatEvent
    received_at: datetime
    now: datetime
    person: Person
    zone: str
    language: Language
    thread: Thread
    chat: Chat
    database: Database
    counsel: Counsel | None
    progress: Callable[[str], None]
    deliver: Callable[[], Awaitable[object]]
    _consultation: Consultation | None = None

    def consultation(self, subscription: str) -> Consultation | None:
        """One for the whole turn, so that a failing model is waited for once. None if no model is set."""
        if self.counsel and self._consultation is None:
            self._consultation = self.counsel.consult(self.event.place, subscription)
        return self._consultation

    async def draft(self, post: Post) -> None:
        """Show an answer that is still growing. Later drafts, and the answer, take its place."""
        if self.event.place.platform == TERMINAL:  # What has been printed cannot be edited.
            self.progress(post.text)
        else:
            await self.database.write(self._post_draft, post)
            await self.deliver()

    def _post_draft(self, db: Connection, post: Post) -> None:
        unhandled = storage.conversations.unhandled_events(db, self.event.place.platform)
        if not any(event.id == self.event.id for event in unhandled):
            raise AlreadyHandledError(self.event.id)  # The draft would overwrite another process's answer.
        self._post(db, post)

    def _post(self, db: Connection, post: Post) -> None:
        key = f"answer/{self.event.id}"
        once = {"replaces": key} if storage.outbox.by_key(db, key) else {"key": key}
        outbox.enqueue(db, self.event.place, post, self.now, is_answer=True, **once)

    def say(self, phrase: Phrase) -> str:
        return phrase.say(self.language)

    def reply(self, phrase: Phrase, about: Subscription | None = None) -> Post:
        return Post(kind="reply", lead=self.say(phrase), subscription=about.id if about else None)

    async def answer(
        self, post: Post | None, change: Callable[[Connection], object] | None = None, *, waiting: Waiting | None = None
    ) -> Message:
        """End the turn, and with it any open question unless `waiting` is given.

        The change, the answer and the event's end are one transaction, so a crash keeps all of them or none.
        """

        def commit(db: Connection) -> None:
            if not storage.conversations.close_event(db, self.event.id):
                raise AlreadyHandledError(self.event.id)
            if change:
                change(db)
            if post:
                self._post(db, post)
            if waiting != self.thread.waiting:
                stored = waiting.model_dump_json() if waiting else None
                storage.conversations.set_question(db, self.event.place.key, self.event.user, stored, self.now)

        await self.database.write(commit)
        return Message(content=post.text if post else "", send_to=USER)

    async def inform(self, post: Post) -> Message:
        """Answer something asked in passing, such as "help". An unfinished request goes on waiting for its answer."""
        waiting = self.thread.waiting
        return await self.answer(post, waiting=waiting if waiting and waiting.request else None)


class TurnAction(Action):
    """Something that the assistant does in answer to a person."""

    def __init__(self, turn: Turn, command: Command) -> None:
        super().__init__()
        self.turn = turn
        self.command = command
