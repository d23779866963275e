"""Posts enter the outbox in the same transaction as the change that they tell of."""

from datetime import datetime
from uuid import uuid4

from sqlalchemy import Connection

import storage.outbox
from agents.subscriptions.posts import Place, Post
from agents.subscriptions.subscription import Subscription


def enqueue(
    db: Connection,
    place: Place,
    post: Post,
    now: datetime,
    *,
    is_answer: bool = False,
    key: str | None = None,
    replaces: str | None = None,
) -> None:
    own = {"key": key} if key else {}
    storage.outbox.add(db, [{**row(place, post, now, is_answer=is_answer), "replaces": replaces, **own}])


def row(place: Place, post: Post, now: datetime, *, is_answer: bool = False) -> dict[str, object]:
    return {
        **_address(place, is_answer),
        "key": uuid4().hex,
        "kind": post.kind,
        "subscription": post.subscription,
        "post": post.model_dump_json(),
        "created_at": now,
    }


def retry_parked(db: Connection, subscription: Subscription) -> None:
    """Send what the subscription's channel once refused, to wherever it posts now."""
    address = _address(subscription.recipe.destination, is_answer=False)
    for record in storage.outbox.of_subscription(db, subscription.id, "parked"):
        if record.kind == "digest":
            storage.outbox.change(db, record.id, **address, status="pending", not_before=None)


def lane_of(place: Place, is_answer: bool) -> str:
    # Answers have a lane of their own, so that nobody waits for one behind a long digest.
    return f"{place.key}/{'answers' if is_answer else 'posts'}"


def _address(place: Place, is_answer: bool) -> dict[str, object]:
    return {**place.model_dump(), "is_answer": is_answer, "lane": lane_of(place, is_answer)}
