"""What a thread is about, worked out from what the bot has posted in it."""

from sqlalchemy import Connection

import storage.conversations
import storage.outbox
from agents.roles.turn import Thread, Waiting
from agents.subscriptions import reviews, store
from agents.subscriptions.chat import ChatEvent
from agents.subscriptions.posts import Post
from agents.subscriptions.reviews import Review
from storage.tables import Record


def restore_thread(db: Connection, event: ChatEvent) -> Thread:
    place = event.place
    question = storage.conversations.question(db, place.key, event.user)
    waiting = Waiting.model_validate_json(question) if question else None
    last = None if event.press else _latest_post(db, event)
    about = event.press.subscription if event.press else last.subscription if last else None
    subject = store.load(db, about) if about else None
    # A digest can go to its owner's direct messages, which on Discord belong to no server.
    if subject and subject.home.workspace != place.workspace and subject.owner != event.user:
        subject = None

    in_channel = reviews.find(db, platform=place.platform, channel=place.channel, status="open")
    in_sight = tuple(review for review in in_channel if _is_in_sight(db, review, event))
    review = next((review for review in in_sight if review.subscription == about), None)
    # Where there are no threads, a digest that arrives in the middle of a review does not change the subject.
    if review is None and in_sight and not event.is_in_thread and not (last and last.is_answer):
        review = in_sight[0]
    return Thread(waiting, subject, review, in_sight)


def _is_in_sight(db: Connection, review: Review, event: ChatEvent) -> bool:
    """Words decide only on a version that stands where they are said, and a button only on its own."""
    if event.press:
        return (review.subscription, review.number) == (event.press.subscription, event.press.revision)
    if review.place == event.place:
        return True
    message = reviews.message_id(db, review) if event.is_in_thread else None
    return message is not None and message in (event.place.thread, event.replying_to)


def follows_a_refusal(db: Connection, event: ChatEvent) -> bool:
    """Where there are no threads, a word that was meant for a review that never came must not decide on another."""
    last = None if event.is_in_thread else storage.outbox.latest_answer(db, event.place.platform, event.place.channel)
    return last is not None and Post.model_validate_json(last.post).is_refusal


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
