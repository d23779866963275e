"""Queries on the tools that the operator has granted to channels."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select

from storage.tables import Record, grants


def save(db: Connection, channel: str, tool: str, *, read_only: bool) -> None:
    remove(db, channel=channel, tool=tool)
    db.execute(insert(grants).values(channel=channel, tool=tool, read_only=read_only))


def remove(db: Connection, /, **equal: object) -> bool:
    return bool(db.execute(delete(grants).filter_by(**equal)).rowcount)


def find(db: Connection, /, **equal: object) -> Sequence[Record]:
    return db.execute(select(grants).filter_by(**equal).order_by(grants.c.tool, grants.c.channel)).all()
