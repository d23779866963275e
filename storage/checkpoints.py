"""Queries on the checkpoints of unfinished chains."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, insert, select

from storage.tables import Record, checkpoints, subscriptions

_c = checkpoints.c


def of_chain(db: Connection, chain: str) -> Sequence[Record]:
    return db.execute(select(checkpoints).filter_by(chain=chain)).all()


def save(db: Connection, chain: str, entries: Mapping[str, str], now: datetime) -> None:
    db.execute(delete(checkpoints).where(_c.chain == chain, _c.unit.in_(entries)))
    rows = [{"chain": chain, "unit": unit, "at": now, "entry": entry} for unit, entry in entries.items()]
    db.execute(insert(checkpoints), rows)


def clear(db: Connection, chains: Sequence[str]) -> None:
    if chains:
        db.execute(delete(checkpoints).where(_c.chain == bindparam("ended")), [{"ended": chain} for chain in chains])


def prune(db: Connection, before: datetime) -> None:
    """Those of a subscription stay for as long as it does: they may be all that keeps a call from being made twice."""
    db.execute(delete(checkpoints).where(_c.at < before, _c.chain.not_in(select(subscriptions.c.id))))
