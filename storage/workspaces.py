"""Queries on a workspace's preferences and audit log."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from storage.tables import Record, audit, preferences


def preference(db: Connection, platform: str, workspace: str, scope: str, name: str) -> str | None:
    query = select(preferences.c.value).filter_by(platform=platform, workspace=workspace, scope=scope, name=name)
    value: str | None = db.scalar(query)
    return value


def set_preference(db: Connection, platform: str, workspace: str, scope: str, name: str, value: str | None) -> None:
    key = {"platform": platform, "workspace": workspace, "scope": scope, "name": name}
    db.execute(delete(preferences).filter_by(**key))
    if value is not None:
        db.execute(insert(preferences).values(**key, value=value))


def log(db: Connection, entries: Sequence[Mapping[str, Any]]) -> None:
    if entries:
        db.execute(insert(audit), entries)


def read_log(db: Connection, /, limit: int, **equal: object) -> Sequence[Record]:
    """Newest first."""
    return db.execute(select(audit).filter_by(**equal).order_by(audit.c.id.desc()).limit(limit)).all()
