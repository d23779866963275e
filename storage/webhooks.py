"""Queries on the secrets that webhooks are signed with."""

from sqlalchemy import Connection, delete, insert, select

from storage.tables import webhooks


def secret(db: Connection, subscription: str, url: str) -> str | None:
    """None if there is none, or it was made for another address."""
    found: str | None = db.scalar(select(webhooks.c.secret).filter_by(subscription=subscription, url=url))
    return found


def save(db: Connection, subscription: str, url: str, secret: str) -> None:
    remove(db, subscription)
    db.execute(insert(webhooks).values(subscription=subscription, url=url, secret=secret))


def remove(db: Connection, subscription: str) -> None:
    db.execute(delete(webhooks).filter_by(subscription=subscription))
