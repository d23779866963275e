"""Queries on the ledger of items that a subscription has seen. Nothing leaves it while the subscription exists."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, union_all, update

from storage.tables import Record, ledger

_BATCH = 5_000  # well under SQLite's limit on the parameters of one statement

_OWN = select(ledger.c.id, ledger.c.entry).where(ledger.c.subscription == bindparam("subscription"))
_CANDIDATES = union_all(
    _OWN.where(ledger.c.link_hash.in_(bindparam("links", expanding=True))),
    _OWN.where(ledger.c.title_hash.in_(bindparam("titles", expanding=True))),
)
_ADD = insert(ledger)
_UPDATE = update(ledger).where(ledger.c.id == bindparam("wanted"))


def candidates(db: Connection, subscription: str, links: Sequence[str], titles: Sequence[str]) -> list[Record]:
    """The entries that have one of the links or one of the titles, oldest first. Once in a long while, another too."""
    link_hashes, title_hashes = list(map(_hash, links)), list(map(_hash, titles))
    found: dict[int, Record] = {}
    for start in range(0, max(len(links), len(titles)), _BATCH):
        batch = {"links": link_hashes[start : start + _BATCH], "titles": title_hashes[start : start + _BATCH]}
        records = db.execute(_CANDIDATES, {"subscription": subscription, **batch}).all()
        found.update((record.id, record) for record in records)
    return [found[key] for key in sorted(found)]


def search(db: Connection, subscription: str, words: str, limit: int) -> Sequence[Record]:
    """The newest entries with these words in their title or link."""
    mentioned = ledger.c.title.icontains(words, autoescape=True) | ledger.c.link.icontains(words, autoescape=True)
    query = _OWN.where(mentioned).order_by(ledger.c.id.desc()).limit(limit)
    return db.execute(query, {"subscription": subscription}).all()


def save(db: Connection, entries: Sequence[tuple[int | None, Mapping[str, Any]]]) -> None:
    """Add the entries that have no id, and overwrite those that have one."""
    if added := [_with_hashes(values) for key, values in entries if key is None]:
        db.execute(_ADD, added)
    if changed := [{**_with_hashes(values), "wanted": key} for key, values in entries if key is not None]:
        db.execute(_UPDATE, changed)


def _with_hashes(values: Mapping[str, Any]) -> dict[str, Any]:
    return {**values, "link_hash": _hash(values["link"]), "title_hash": _hash(values["title"])}


def _hash(text: str) -> int:
    return zlib.crc32(text.encode()) >> 1  # to fit a signed column
