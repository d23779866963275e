"""What of a row counts when it differs: not counters, ranks, stamps, ageing times, or what the user has silenced."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from agents.crawl.rows import UNSEEN_CELLS, Row, Value, column_names, is_link
from agents.crawl.target import column_name
from agents.crawl.values.counters import without_counters
from agents.subscriptions.items.findings import SourceSnapshot
from agents.subscriptions.items.link_parts import lasting_link
from agents.subscriptions.items.similarity import has_only_aged, steady
from agents.subscriptions.spec import Spec

_SENTENCE = re.compile(r"(?<=[a-z\d][.。])\s+(?=[A-Z©])|\s[|·•]\s")
_COUNT = re.compile(r"^(?:num|number_of|total)_|_(?:count|total|today)$")
_SCORES = ("points", "score")  # on a forum these are counters, and in a league table they are the news


@dataclass(frozen=True)
class Watched:
    spec: Spec
    snapshot: SourceSnapshot

    def differs(self, column: str, old: Value, new: Value) -> bool:
        if old == new or column in self.silent_columns:
            return False
        if isinstance(old, str) and isinstance(new, str) and has_only_aged(old, new):
            return False
        return self._comparable(column, old) != self._comparable(column, new)

    def wording(self, text: str) -> str:
        """What is left of a text to compare."""
        text = self._without_silenced(text)
        return steady(" ".join(map(without_counters, _SENTENCE.split(without_counters(text)))))

    @cached_property
    def silent_columns(self) -> set[str]:
        old, new = self.snapshot.previous or [], self.snapshot.rows
        counters = set() if self.snapshot.form == "single" else _counter_columns(new) - self._named
        is_about_status = self._named == {"status"} or self.spec.target.subject.casefold() == "status"
        if is_about_status and any(row.get("status") for row in new):
            counters |= _figure_columns(new) - self._named
        # A detail page is read once, so its cells only ever go from empty to filled.
        silenced = {*self.spec.ignored.fields, *self.spec.linked_columns}
        return {*silenced, *UNSEEN_CELLS, *counters, *(_rank_columns(old) & _rank_columns(new))}

    def _comparable(self, column: str, value: Value) -> Value:
        if not isinstance(value, str):
            return value
        if is_link(value):
            return lasting_link(value, self.snapshot.noise)
        is_asked_for = column in self._named or self.snapshot.form == "single"
        return (steady(self._without_silenced(value)) if is_asked_for else self.wording(value)) or None

    @cached_property
    def _named(self) -> set[str]:
        return set(map(column_name, self.spec.target.fields))

    def _without_silenced(self, text: str) -> str:
        for pattern in self._silenced_words:
            text = pattern.sub("", text)
        return text

    @cached_property
    def _silenced_words(self) -> list[re.Pattern[str]]:
        """What is ignored need not be a column: it may be the words of a badge."""
        phrases = (re.findall(r"[^\W_]+", field) for field in self.spec.ignored.fields)
        return [re.compile(r"(?i)\W?\b" + r"\W{1,3}".join(words) + r"\b[)\]]?") for words in phrases if words]


def _counter_columns(rows: Sequence[Row]) -> set[str]:
    numeric = {name for row in rows for name, value in row.items() if type(value) is int}
    fractions = {name for row in rows for name in numeric if type(row.get(name)) is float}  # as "4.5" stars are
    counters = {name for name in numeric - fractions if not without_counters(f"{_COUNT.sub('', name)}: 1")}
    return counters | numeric.intersection(_SCORES) if counters else counters


def _figure_columns(rows: Sequence[Row]) -> set[str]:
    worded = {name for row in rows for name, value in row.items() if any(map(str.isalpha, str(value or "")))}
    return set(column_names(rows)) - worded


def _rank_columns(rows: Sequence[Row]) -> set[str]:
    """Columns that only count 1, 2, 3 down the page: order is not news."""
    if len(rows) < 3:
        return set()
    return {name for name in rows[0] if all(str(row.get(name)).strip("#.") == str(n) for n, row in enumerate(rows, 1))}
