"""Decide which columns a list's rows get, and what they are called."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from agents.crawl.induction.lists.column import Column
from agents.crawl.induction.lists.elements import Element
from agents.crawl.induction.lists.fits import VERSION, YEAR, is_former_price, link_fit, title_fit, value_fit
from agents.crawl.induction.vocabulary import (
    SPARE_COLUMNS,
    affinity,
    concept_of,
    head_concept,
    is_dropped,
    kind_of,
    names_the_record,
    wanted_fields,
    words_of,
)
from agents.crawl.page.fields import Field, Kind
from agents.crawl.target import Target, column_name

_MOST_DETAILS = 8
_TELLING = ("price", "date", "availability", "points", "stars", "rating", "status", "company", "location", "author")


@dataclass(frozen=True, slots=True)
class Pick:
    column: Column
    kind: Kind
    fit: float
    pattern: str | None = None
    every: bool = False
    struck: bool = False

    def typed(self, way: Field) -> Field:
        return replace(way, kind=self.kind, pattern=self.pattern or way.pattern, every=self.every, struck=self.struck)


class Layout:
    def __init__(self, columns: list[Column], target: Target) -> None:
        self._columns = columns
        self._target = target
        self._wanted = wanted_fields(target)
        self._echoes = [_echo(record) for record in columns[0].records]
        self.picks: dict[str, Pick] = {}
        self.title = self._best_title("title")
        self.link: Pick | None = None
        self._pick_wanted()
        self.missing = tuple(field for name, field in self._wanted.items() if name not in self.picks)

    @property
    def found(self) -> float:
        """How surely the fields that were asked for are here, from 0 to 1."""
        fits = [min(1.0, 0.25 + 0.9 * pick.fit) * pick.column.coverage**0.5 for pick in self.picks.values()]
        return sum(fits) / len(self._wanted) if fits else 0.0

    def complete(self) -> dict[str, Pick]:
        """The row's columns in order: its title and link, what was asked for, then what else is worth having."""
        asked = {name: self.picks[name] for name in self._wanted if name in self.picks}
        if not self._wanted and (table := self._whole_table()):
            return table
        row: dict[str, Pick] = {}
        if self.title and not any(
            pick.column.overlaps(self.title.column) and pick.kind == "text" for pick in asked.values()
        ):
            self._offer(row, _title_name(self.title.column), self.title)
        row |= {name: pick for name, pick in asked.items() if pick is self.title and name == next(iter(asked))}
        if self.link and not any(pick.kind == "link" and name != "image" for name, pick in asked.items()):
            self._offer(row, "link", self.link)
        row |= asked
        if self._target.detailed or self.missing or not self._wanted:
            room = _MOST_DETAILS if self._target.detailed else SPARE_COLUMNS + (len(self._wanted) or 1)
            for name, pick in self._extras():
                if len(row) < room and not any(pick.column.overlaps(taken.column) for taken in row.values()):
                    self._offer(row, name, pick)
        return row

    def _offer(self, row: dict[str, Pick], name: str, pick: Pick) -> None:
        if name not in row and name not in self._wanted and not is_dropped(name, self._target):
            row[name] = pick

    def _pick_wanted(self) -> None:
        titles = {name: field for name, field in self._wanted.items() if concept_of(field) is concept_of("title")}
        # In "name and job title" only one is the row's title.
        titles = dict(sorted(titles.items(), key=lambda each: len(words_of(each[1])))[:1])
        links = {name: field for name, field in self._wanted.items() if kind_of(field) == "link"}
        values = {name: field for name, field in self._wanted.items() if name not in titles and name not in links}
        # What the page names outright is settled first, so that a brand in a heading is not taken for the title.
        self._pick_values(values, at_least=0.8)
        for name, field in titles.items():
            if pick := self._best_title(field):
                self.picks[name] = self.title = pick
        for name, field in values.items():
            if (
                self.title
                and name not in self.picks
                and self._is_free(self.title.column)
                and names_the_record(field, self._target)
            ):
                self.picks[name] = self.title
        self._pick_values(values, at_least=0.05, beside=self.title)
        self.link = self._best_link("link")
        for name, field in links.items():
            if pick := self._best_link(field):
                self.picks[name] = pick

    def _pick_values(self, fields: dict[str, str], *, at_least: float, beside: Pick | None = None) -> None:
        offers = [
            (fit, name, column)
            for name, field in fields.items()
            if name not in self.picks
            for column in self._columns
            if (fit := value_fit(column, field, kind_of(field), self._columns)) >= at_least
            and not (
                kind_of(field) in (None, "text")
                and concept_of(field) is not concept_of("version")
                and self._holds_title(column)
            )
        ]
        for fit, name, column in sorted(offers, key=lambda offer: -offer[0]):
            if name in self.picks:
                continue
            pick = _typed(column, fields[name], fit)
            # A number, date or version may be cut from a value that has another use. Text may not.
            is_cut = pick.pattern is not None or (pick.kind == "date" and column.length > 20)
            if is_cut or (self._is_free(column) and not (beside and column.overlaps(beside.column))):
                self.picks[name] = pick

    def _holds_title(self, column: Column) -> bool:
        titles = self.title.column.values if self.title and self.title.column.in_link else []
        held = sum(
            bool(title) and title != value and title in value
            for title, value in zip(titles, column.values, strict=False)
        )
        return held > 0.3 * len(column.filled) and self.title is not None and column.is_nested_with(self.title.column)

    def _is_free(self, column: Column) -> bool:
        return not any(
            column.overlaps(pick.column) and (column.values == pick.column.values or pick.kind == "text")
            for pick in self.picks.values()
            if pick.pattern is None
        )

    def _best_title(self, field: str) -> Pick | None:
        def fit(column: Column) -> float:
            holds_another = any(column.pieces > 1.5 and column.overlaps(pick.column) for pick in self.picks.values())
            return title_fit(column, field, self._echoes) * self._is_free(column) * (0.4 if holds_another else 1)

        pick = self._best("text", fit)
        return pick and self._in_full(pick)

    def _in_full(self, title: Pick) -> Pick:
        """A title that the page cuts short with dots usually stands whole in an attribute."""
        shown = title.column
        if not any(value.endswith(("..", "…")) for value in shown.values):
            return title
        starts = [value.rstrip(".… ") for value in shown.values]
        for column in self._columns:
            if column.field.attr and column.values != shown.values and all(map(str.startswith, column.values, starts)):
                return replace(title, column=column)
        return title

    def _best_link(self, field: str) -> Pick | None:
        links = [column for column in self._columns if column.is_address]
        title = self.title.column if self.title else None
        return self._best("link", lambda column: link_fit(column, field, title, links))

    def _best(self, kind: Kind, fit: Callable[[Column], float]) -> Pick | None:
        best = max((Pick(column, kind, fit(column)) for column in self._columns), key=lambda pick: pick.fit)
        return best if best.fit > 0.05 else None

    def _whole_table(self) -> dict[str, Pick]:
        row: dict[str, Pick] = {}
        cells = [
            column for column in self._columns if column.field == Field("text", column=column.header) and column.header
        ]
        for column in sorted(cells, key=lambda column: column.position):
            header = column.header or ""
            if column.pieces > 1.5 and all(value.startswith(f"{header} ") for _, _, value in column.filled):
                column = _without_header(column, header)
            self._offer(row, column_name("rank" if header == "#" else header), _typed(column, header, 1.0, whole=True))
        if row and self.link:
            self._offer(row, "url" if "link" in row else "link", self.link)
        return row if len(cells) > 1 else {}

    def _extras(self) -> Iterator[tuple[str, Pick]]:
        """Values that nobody asked for by name, the most telling first."""
        known = ("description", *_TELLING) if self._target.detailed else (*_TELLING, "description")
        usable = [
            column
            for column in self._columns
            if column.coverage >= 0.5
            and not column.is_address
            and column.field.attr in (None, "datetime", "content")
            and not (self.title and column.overlaps(self.title.column))
        ]
        for field in () if self.missing and not self._target.detailed else known:
            fit, column = max(
                ((value_fit(column, field, kind_of(field), usable), column) for column in usable),
                key=lambda offer: offer[0],
                default=(0.0, None),
            )
            is_short = column is not None and (field == "description" or column.length < 50)
            if column and is_short and fit > (0.4 if field in ("description", "date") else 0.75):
                yield field, _typed(column, field, fit)
        rest = [column for column in usable if column.pieces < 2.5 and _is_news(column)]
        for column in sorted(
            rest, key=lambda column: (-round(column.coverage * column.purity, 1), column.length > 60, column.cost)
        ):
            if name := _own_name(column):
                yield column_name(name), _typed(column, name, 0.0, whole=True)


def _typed(column: Column, field: str, fit: float, *, whole: bool = False) -> Pick:
    """The column as the type that its name implies or, failing that, its values show.

    With `whole`, the name is the page's and not the user's, so no value may be lost to it.
    """
    concept = concept_of(field)
    name = concept.name if concept else ""
    kind = kind_of(field)
    if whole or kind is None:
        return Pick(column, _kind_of_values(column, kind), fit)
    if (
        name == "version"
        and not (column.header or column.field.label)
        and column.share(re.compile(VERSION).fullmatch) < 0.5
    ):
        return Pick(column, kind, fit, VERSION if column.share(re.compile(VERSION).search) > 0.5 else None)
    if name == "year" and column.length > 6:
        return Pick(column, kind, fit, YEAR)
    if kind == "number" and name not in ("price", "rating"):
        return Pick(column, kind, fit, _unit_pattern(column, field))
    return Pick(column, kind, fit, every=name == "tags", struck=name == "price" and is_former_price(field))


def _kind_of_values(column: Column, implied: Kind | None) -> Kind:
    values = [value for value in column.values if any(map(str.isalnum, value))]
    amounts = sum(bool(re.fullmatch(r"[^\w]{0,3}(?!0\d)\d[\d,.' ]*(?:[^\d:/-]{0,16})", value)) for value in values)
    if column.full_dates > 0.8 and column.length < 32:
        return "date"
    is_code = implied == "text" or column.share(re.compile(r"\d\.\d+\.\d{1,2}\b").search)
    is_worded = (
        implied != "number"
        and column.wordy > 0.5
        and not any(clue.shown for clue in column.clues[bool(column.header) :])
    )
    return (
        "number" if values and amounts >= 0.9 * len(values) and not (is_code or is_worded or column.dates) else "text"
    )


def _unit_pattern(column: Column, field: str) -> str | None:
    """Where a value has several numbers, a pattern for the one beside the field's word: "12 points, 3 comments"."""
    if column.share(re.compile(r"\d[^\d]*[^\d.,\s][^\d]*\d").search) < 0.5:
        return None
    words = dict.fromkeys(word for value in column.values[:5] for word in re.findall(r"[^\W\d_]+", value))
    for word in sorted(
        (word for word in words if affinity(field, word) > 0.3), key=lambda word: -affinity(field, word)
    ):
        stem = word.removesuffix("ies").removesuffix("s")  # "1 reply" is written without them
        before, after = rf"(\d[\d.,]*[kKM万]?) ?{stem}", rf"{stem}\D{{0,4}}(\d[\d.,]*[kKM万]?)"
        for pattern in (before, after) if column.share(lambda value: value[-1].isdigit()) < 0.5 else (after, before):
            if column.share(re.compile(pattern).search) > 0.5:
                return pattern
    return None


def _without_header(column: Column, header: str) -> Column:
    """Tables made for narrow screens repeat the header in every cell."""
    values = [value.removeprefix(header).strip() for value in column.values]
    return replace(column, values=values, ways=[(0.0, Field("text", column=header, label=header))])


def _is_news(column: Column) -> bool:
    """Whether the column tells records apart, as a button's caption does not. A short list may agree by chance."""
    commonest = max(Counter(filter(None, column.values)).values())
    return commonest < 0.9 * len(column.filled) or (
        len(column.records) < 5 and not column.in_link and column.cost < 1.5
    )


def _own_name(column: Column) -> str | None:
    """What to call a column that nobody asked for: the page's own word for it."""
    for clue in sorted((clue for clue in column.clues if clue.weight > 0.85), key=lambda clue: not clue.shown):
        concept = head_concept(clue.name)
        if concept and concept.name in ("title", "link", "image", "rank"):
            return None
        if words := re.findall(r"[^\W\d_]{2,}", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", clue.name)):
            return " ".join(words[:3] if clue.shown else words[-1:])
    return "details" if column.wordy and column.cost < 4 else None


def _title_name(column: Column) -> str:
    words = {word for clue in column.clues if clue.weight > 0.8 for word in words_of(clue.name)}
    is_path = column.share(re.compile(r"[\w.-]+ ?/ ?[\w.-]+").fullmatch) > 0.8  # owner/project
    return "name" if is_path or ("name" in words and not words & {"title", "headline"}) else "title"


def _echo(record: Element) -> str:
    parts = (element.href or element.attributes.get("alt") or "" for element in record.subtree(100))
    return " ".join(parts).casefold()
