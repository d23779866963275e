"""What a thread is about, worked out from what the bot has posted in it."""

from sqlalchemy import Connection

import storage.conversations
import storage.outbox
from agents.roles.turn import Thread, Waiting
from agents.subscriptions import reviews, store
from agents.subscriptions.chat import ChatEvent
from agents.subscriptions.posts import Post
from storage.tables import Record


def restore_thread(db: Connection, event: ChatEvent) -> Thread:
    place = event.place
    question = storage.conversations.question(db, place.key, event.user)
    waiting = Waiting.model_validate_json(question) if question else None
    if event.press:
        subject = store.load(db, event.press.subscription)
    else:
        post = _latest_post(db, event)
        subject = store.load(db, post.subscription) if post else None
    # A digest can go to its owner's direct messages, which on Discord belong to no server.
    if subject and subject.home.workspace != place.workspace and subject.owner != event.user:
        subject = None

    if not event.is_in_thread:
        # Where there are no threads, the newest open review is the thread.
        found = reviews.find(db, platform=place.platform, channel=place.channel, thread=None, status="open")
        if found and subject is None:
            subject = store.load(db, found[0].subscription)
    elif subject:
        found = reviews.find(db, subscription=subject.id, status="open")
        found.sort(key=lambda review: review.place != place)
    else:
        found = []
    return Thread(waiting, subject, found[0] if found else None)


def digest_replied_to(db: Connection, event: ChatEvent) -> Post | None:
    record = _latest_post(db, event, "digest")
    return Post.model_validate_json(record.post) if record else None


def _latest_post(db: Connection, event: ChatEvent, kind: str | None = None) -> Record | None:
    place = event.place
    anchors: list[str | None] = [one for one in (event.replying_to, place.thread) if one]
    for under in anchors or [None]:
        if post := storage.outbox.latest_about_a_subscription(db, place.platform, place.channel, under, kind):
            return post
    return None
