"""Loads and saves subscriptions, their ledgers and their history."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any
from urllib.parse import unquote, urlsplit

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json
from sqlalchemy import Connection

import storage.ledger
import storage.overview
import storage.runs
import storage.subscriptions
from agents.crawl.crawler import Crawler
from agents.crawl.rows import Row
from agents.masking import mask
from agents.subscriptions import outbox
from agents.subscriptions.checks import stage_runs
from agents.subscriptions.items.findings import SourceSnapshot
from agents.subscriptions.items.ledger import Entry, Ledger
from agents.subscriptions.items.urls import canonical
from agents.subscriptions.posts import Place
from agents.subscriptions.row_deltas import Delta, restored
from agents.subscriptions.subscription import Recipe, State, Subscription
from storage.tables import Record

_ENTRY = TypeAdapter(Entry)


def place_of(record: Record) -> Place:
    return Place(platform=record.platform, workspace=record.workspace, channel=record.channel, thread=record.thread)


def restore(record: Record) -> Subscription:
    return Subscription(
        id=record.id,
        name=record.name,
        owner=record.owner,
        home=place_of(record),
        recipe=Recipe.model_validate_json(record.recipe),
        state=State.model_validate_json(record.state),
        created_at=record.created_at,
        status=record.status,
        revision=record.revision,
        counter=record.counter,
        next_run_at=record.next_run_at,
        paused_until=record.paused_until,
        has_posted=record.has_posted,
    )


def load(db: Connection, subscription: str) -> Subscription | None:
    record = storage.subscriptions.get(db, subscription)
    return None if record is None else restore(record)


def find(db: Connection, /, **criteria: Any) -> list[Subscription]:
    return [restore(record) for record in storage.subscriptions.find(db, **criteria)]


def load_many(db: Connection, ids: Sequence[str]) -> list[Subscription]:
    """Those that still exist, in the order of `ids`."""
    records = storage.subscriptions.get_many(db, ids)
    return [restore(records[one]) for one in ids if one in records]


def add(db: Connection, subscriptions: Iterable[Subscription]) -> None:
    fixed = ("id", "counter", "created_at")
    rows = [{**{name: getattr(one, name) for name in fixed}, **_changed_columns(None, one)} for one in subscriptions]
    storage.subscriptions.add(db, rows)


def save(db: Connection, old: Subscription, new: Subscription) -> None:
    """Raises ConflictError if the stored subscription is no longer `old`."""
    save_many(db, [(old, new)])


def save_many(db: Connection, changes: Sequence[tuple[Subscription, Subscription]]) -> None:
    storage.subscriptions.change(db, ((old.id, old.counter, _changed_columns(old, new)) for old, new in changes))
    for old, new in changes:
        # The end of a pause, or a new version, is a reason to try again what was refused.
        if new.status != "paused" and (old.status == "paused" or old.revision != new.revision):
            outbox.retry_parked(db, new)


def _changed_columns(old: Subscription | None, new: Subscription) -> dict[str, Any]:
    plain = ("name", "owner", "status", "revision", "next_run_at", "paused_until", "has_posted")
    columns = {name: getattr(new, name) for name in plain if old is None or getattr(old, name) != getattr(new, name)}
    if old is None or old.home != new.home:
        columns |= new.home.model_dump()
    if old is None or old.recipe is not new.recipe:
        columns |= {"recipe": new.recipe.model_dump_json(), "posts_to": new.recipe.destination.channel}
        columns["sources"] = " ".join(_source(crawler, new.id) for crawler in new.recipe.crawlers)
        columns["search_text"] = _search_text(new.recipe)
    if old is None or (old.state is not new.state and old.state != new.state):
        columns["state"] = new.state.model_dump_json()
        if old is None or old.state.failing_since != new.state.failing_since:
            columns["failing_since"] = new.state.failing_since
    return columns


def _search_text(recipe: Recipe) -> str:
    """Hosts, and the words of the subject and of the paths. No query or number, which could give a secret away."""
    urls = [urlsplit(one.url) for one in recipe.spec.sources] + [urlsplit(one.url) for one in recipe.crawlers]
    text = " ".join([recipe.spec.target.subject, *(unquote(url.path) for url in urls)])
    words = re.findall(r"\b[^\W\d]+\b", text.casefold())
    return storage.overview.search_text([url.hostname for url in urls if url.hostname], words)


def _source(crawler: Crawler, subscription: str) -> str:
    """The same for checks that can share a fetch. One that carries a login is never shared."""
    return f"{crawler.url}#{subscription}" if crawler.login else crawler.url


def load_ledger(db: Connection, subscription: str, snapshots: Sequence[SourceSnapshot]) -> Ledger:
    """Only the entries that these rows, or the rows before them, could match: a check's cost does not grow with age."""
    identities = [identity for snapshot in snapshots for identity in snapshot.every_identity]
    # Rows without a link all carry their source's, so those are found by title. A whole page's title is empty.
    links = {identity.link for identity in identities} - {canonical(snapshot.source) for snapshot in snapshots}
    titles = {identity.title for identity in identities} | {""}
    return Ledger(map(_entry, storage.ledger.candidates(db, subscription, list(links), list(titles))))


def load_ledgers(db: Connection, wanted: Sequence[tuple[str, Sequence[SourceSnapshot]]]) -> list[Ledger]:
    return [load_ledger(db, subscription, snapshots) for subscription, snapshots in wanted]


def search_ledger(db: Connection, subscription: str, words: str, limit: int) -> list[Entry]:
    return [_entry(record) for record in storage.ledger.search(db, subscription, words, limit)]


def save_ledger(db: Connection, subscription: str, ledger: Ledger) -> None:
    save_ledgers(db, {subscription: ledger})


def save_ledgers(db: Connection, ledgers: Mapping[str, Ledger]) -> None:
    changed = ((subscription, entry) for subscription, ledger in ledgers.items() for entry in ledger.changed)
    storage.ledger.save(db, [(entry.id, _entry_columns(subscription, entry)) for subscription, entry in changed])


def _entry(record: Record) -> Entry:
    entry = _ENTRY.validate_json(record.entry)
    entry.id = record.id
    return entry


def _entry_columns(subscription: str, entry: Entry) -> dict[str, str]:
    stored = _ENTRY.dump_json(entry, exclude={"id"}).decode()
    return {"subscription": subscription, "link": entry.identity.link, "title": entry.identity.title, "entry": stored}


Snapshot = tuple[datetime, dict[str, list[Row]]]


def history_row(
    subscription: str,
    at: datetime,
    outcome: str,
    rows: Mapping[str, Delta],
    posted: int = 0,
    reason: str | None = None,
    stages: Sequence[stage_runs.StageRun] = (),
) -> dict[str, object]:
    """`rows`: those of each source that differ from its last check's."""
    seen = to_json(rows).decode() if rows else None
    return {
        "subscription": subscription,
        "at": at,
        "outcome": outcome,
        "posted": posted,
        "reason": reason and mask(reason),
        "rows": seen,
        "stages": stage_runs.stored(stages),
    }


def record_check(db: Connection, subscription: str, at: datetime, outcome: str, *, rows: dict[str, list[Row]]) -> None:
    storage.runs.record(db, [history_row(subscription, at, outcome, rows)])


def snapshots(db: Connection, subscription: str) -> list[Snapshot]:
    found: list[Snapshot] = []
    latest: dict[str, list[Row]] = {}
    for record in storage.runs.snapshots(db, subscription):
        deltas = from_json(record.rows).items()
        if changed := {url: rows for url, delta in deltas if (rows := restored(latest.get(url), delta)) is not None}:
            found.append((record.at, changed))
            latest |= changed
    return found
