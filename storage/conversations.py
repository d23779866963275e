"""Queries on chat events, open questions, and what has been said in threads."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection, delete, insert, select, update

from storage.tables import Record, events, memories, questions


def store_event(db: Connection, event: str, platform: str, payload: str, now: datetime) -> bool:
    """False for a repeat."""
    if db.scalar(select(events.c.id).filter_by(id=event)):
        return False
    db.execute(insert(events).values(id=event, platform=platform, payload=payload, received_at=now))
    return True


def unhandled_events(db: Connection, platform: str) -> Sequence[Record]:
    query = select(events).filter_by(platform=platform).where(events.c.payload.is_not(None))
    return db.execute(query.order_by(events.c.received_at)).all()


def is_unhandled(db: Connection, event: str) -> bool:
    return db.scalar(select(events.c.payload).filter_by(id=event)) is not None


def close_event(db: Connection, event: str) -> bool:
    """False if someone else has handled it."""
    query = update(events).filter_by(id=event).where(events.c.payload.is_not(None))
    return bool(db.execute(query.values(payload=None)).rowcount)


def question(db: Connection, place: str, user: str) -> str | None:
    payload: str | None = db.scalar(select(questions.c.payload).filter_by(place=place, user=user))
    return payload


def set_question(db: Connection, place: str, user: str, payload: str | None, now: datetime) -> None:
    db.execute(delete(questions).filter_by(place=place, user=user))
    if payload is not None:
        db.execute(insert(questions).values(place=place, user=user, payload=payload, asked_at=now))


def memory(db: Connection, place: str, subscription: str) -> str | None:
    history: str | None = db.scalar(select(memories.c.history).filter_by(place=place, subscription=subscription))
    return history


def set_memory(db: Connection, place: str, subscription: str, history: str, now: datetime) -> None:
    db.execute(delete(memories).filter_by(place=place, subscription=subscription))
    db.execute(insert(memories).values(place=place, subscription=subscription, history=history, updated_at=now))


def prune_memories(db: Connection, before: datetime) -> None:
    db.execute(delete(memories).where(memories.c.updated_at < before))


def prune(db: Connection, before: datetime) -> None:
    db.execute(delete(events).where(events.c.payload.is_(None), events.c.received_at < before))
    db.execute(delete(questions).where(questions.c.asked_at < before))
