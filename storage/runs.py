"""Queries on the checks that are due, and on the history of those that have ended."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, delete, exists, func, insert, select

from storage.tables import Record, history, runs, subscriptions

_UNQUEUED = select(subscriptions.c.id, subscriptions.c.next_run_at).where(
    subscriptions.c.next_run_at <= bindparam("now"),
    ~exists().where(runs.c.subscription == subscriptions.c.id, runs.c.slot == subscriptions.c.next_run_at),
)
_ENQUEUE = insert(runs).from_select(["subscription", "slot"], _UNQUEUED)
_PENDING = select(runs).order_by(runs.c.slot)
_THIS_RUN = (runs.c.subscription == bindparam("wanted")) & (runs.c.slot == bindparam("at"))
_FIND = select(runs.c.subscription).where(_THIS_RUN)
_FINISH = delete(runs).where(_THIS_RUN)
_RECORD = insert(history)


def enqueue_due(db: Connection, now: datetime) -> Sequence[Record]:
    """Give each due subscription a run, and return all runs that have not ended.

    `next_run_at` moves only when a check ends, so any number of missed slots makes one run.
    """
    db.execute(_ENQUEUE, {"now": now})
    return db.execute(_PENDING).all()


def request(db: Connection, subscription: str, slot: datetime, asked_in: str) -> None:
    db.execute(insert(runs).values(subscription=subscription, slot=slot, asked_in=asked_in))


def requested(db: Connection) -> Sequence[Record]:
    return db.execute(_PENDING.where(runs.c.asked_in.is_not(None))).all()


def is_pending(db: Connection, subscription: str, slot: datetime) -> bool:
    return db.execute(_FIND, {"wanted": subscription, "at": slot}).first() is not None


def finish(db: Connection, subscription: str, slot: datetime) -> bool:
    """False if someone else has finished this run."""
    return bool(db.execute(_FINISH, {"wanted": subscription, "at": slot}).rowcount)


def record(db: Connection, values: Mapping[str, Any]) -> None:
    db.execute(_RECORD, values)


def latest(db: Connection, subscription: str, limit: int) -> Sequence[Record]:
    query = select(history.c.at, history.c.outcome, history.c.posted, history.c.reason)
    query = query.where(history.c.subscription == subscription)
    return db.execute(query.order_by(history.c.id.desc()).limit(limit)).all()


def snapshots(db: Connection, subscription: str) -> Sequence[Record]:
    """The checks that saw different rows, oldest first."""
    query = select(history.c.at, history.c.rows).where(history.c.subscription == subscription)
    return db.execute(query.where(history.c.rows.is_not(None)).order_by(history.c.id)).all()


def prune(db: Connection, *, uneventful_before: datetime, keep: int) -> None:
    """Drop old checks that saw nothing different and posted nothing, and keep the newest `keep` of the rest."""
    uneventful = history.c.rows.is_(None) & (history.c.posted == 0)
    db.execute(delete(history).where(uneventful, history.c.at < uneventful_before))
    age = func.row_number().over(partition_by=(history.c.subscription, uneventful), order_by=history.c.id.desc())
    ranked = select(history.c.id, age.label("age")).subquery()
    db.execute(delete(history).where(history.c.id.in_(select(ranked.c.id).where(ranked.c.age > keep))))
