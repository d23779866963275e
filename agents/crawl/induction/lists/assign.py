"""Assign a list's columns to the fields that the user asked for."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count, islice
from typing import NamedTuple

from agents.crawl.induction.field_names import (
    SPARE_COLUMNS,
    is_dropped,
    missing_fields,
    names_the_record,
    spare_name,
    wanted_fields,
)
from agents.crawl.induction.lists.attachments import as_link, attachment_for, attachments
from agents.crawl.induction.lists.column import Column
from agents.crawl.induction.lists.extra_columns import (
    other_values,
    table_columns,
    telling_values,
    title_name,
)
from agents.crawl.induction.lists.picks import Pick, pick_for
from agents.crawl.induction.lists.score_columns.titles import (
    echo_of,
    in_full,
    is_on_title,
    is_repeated,
    link_score,
    title_score,
    with_fewest_gaps,
)
from agents.crawl.induction.lists.score_columns.values import value_score
from agents.crawl.induction.patterns import ADVISORY, has_digits
from agents.crawl.rows import Kind
from agents.crawl.target import Target
from agents.crawl.values.vocabulary import concept_of, kind_of, words_of

_MOST_DETAILS = 8
_NAMED_OUTRIGHT = 0.8
_GUESS = 0.35
_WILL_DO = 0.05
_SURE_TITLE = 2.0


class _Offer(NamedTuple):
    """A column that could be the field of this name."""

    match_score: float
    name: str
    column: Column
    is_guess: bool


class ColumnAssignment:
    """The columns of one group of records, matched to a request."""

    def __init__(self, columns: list[Column], target: Target) -> None:
        self._columns = columns
        self._target = target
        self._wanted = {name: as_link(field, columns) for name, field in wanted_fields(target).items()}
        self._echoes = [echo_of(record) for record in columns[0].records]
        self._scores: dict[str, dict[Column, float]] = {}  # by field
        self.picks: dict[str, Pick] = {}  # for the fields that were asked for, by column name
        self.title = self._best_title("title")
        self._pick_title_and_values()
        self.link = self._best_link("link")
        for name, field in self._wanted.items():
            if kind_of(field) == "link" and (pick := attachment_for(field, self._columns, self._best_link(field))):
                self.picks[name] = pick
        self.missing = missing_fields(target, self.picks)

    def without(self, columns: list[Column]) -> "ColumnAssignment":
        return ColumnAssignment(
            [column for column in self._columns if column not in columns] or self._columns, self._target
        )

    def scores_for(self, name: str) -> dict[Column, float]:
        """How well each column fits the text or figure that was asked for under this name."""
        return self._scores.get(self._wanted[name], {})

    @property
    def found(self) -> float:
        """How surely the fields that were asked for are here, from 0 to 1."""
        match_scores = [
            min(1.0, 0.25 + 0.9 * pick.match_score) * pick.column.coverage**0.5 for pick in self.picks.values()
        ]
        return sum(match_scores) / len(self._wanted) if match_scores else 0.0

    @cached_property
    def row(self) -> dict[str, Pick]:
        """The row's columns in order: its title and link, what was asked for, then what else is worth having."""
        table = {} if self._wanted else dict(table_columns(self._columns, self.title, watched=self._target.detailed))
        if len(table) > 1:
            return self._kept(table) | self._own_link("url" if "link" in table else "link")
        asked = {name: self.picks[name] for name in self._wanted if name in self.picks}
        row: dict[str, Pick] = {}
        if self.title and not any(_stands_for(pick, self.title) for pick in asked.values()):
            row |= self._kept({spare_name(title_name(self.title.column), self._target): self.title})
        row |= {name: pick for name, pick in list(asked.items())[:1] if pick is self.title}
        links = [pick for name, pick in asked.items() if concept_of(self._wanted[name]) is concept_of("link")]
        # A link to a PDF or to the comments is not the one to open.
        lacks_own = self.link is not None and all(pick.column is not self.link.column for pick in links)
        if not links or (self._target.opens_links and lacks_own):
            row |= self._own_link("link")
        row |= asked
        room = _MOST_DETAILS if self._target.detailed else SPARE_COLUMNS + (len(self._wanted) or 1)
        for idea, pick in self._extras():
            name = spare_name(idea, self._target)
            if (
                len(row) < room
                and not (name in row and pick.every)  # the next of its tags
                and self._kept({name: pick})
                and not any(pick.column.overlaps(each.column) for each in row.values())
                and not (idea == "details" and any(pick.column.is_said_by(each.column) for each in row.values()))
            ):
                names = (name if number == 1 else f"{name}_{number}" for number in count(1))
                row[next(name for name in names if name not in row)] = pick
        return row

    def _own_link(self, name: str) -> dict[str, Pick]:
        """The link that a row gets unasked. A side link would only be one more thing that can break."""
        if self.link is None:
            return {}
        column = self.link.column
        if is_repeated(column, self._columns) or is_on_title(column, self.title.column if self.title else None):
            return self._kept({name: self.link})
        first = [(cost, way) for cost, way in column.ways if way.selector in (None, "a") and way.column is None]
        return self._kept({name: replace(self.link, column=replace(column, ways=first))}) if first else {}

    def _kept(self, picks: dict[str, Pick]) -> dict[str, Pick]:
        """Those that may be added unasked."""
        return {
            name: pick
            for name, pick in picks.items()
            if name not in self._wanted and not is_dropped(name, self._target)
        }

    def _extras(self) -> Iterator[tuple[str, Pick]]:
        spare = [
            column
            for column in self._columns
            if column.coverage >= 0.5
            and not column.is_address
            and (
                column.field.attr in (None, "datetime", "content")
                or column.is_icon_label
                or (column.full_dates and column.length < 40)
            )
            and not (self.title and column.overlaps(self.title.column))
            and not (self.title and column.is_whole and column.cells == self.title.column.cells)
        ]
        if self._target.detailed or not self._wanted:
            telling = list(telling_values(spare, description_first=self._target.detailed))
            yield from telling
            yield from attachments(self._columns)
            # A dropped column must not come back under another name.
            spare = [column for column in spare if not any(column.overlaps(pick.column) for _, pick in telling)]
        elif self.title and self.title.column.share(ADVISORY.fullmatch) > 0.8:
            # A number says nothing by itself.
            yield from islice(telling_values(spare, description_first=True), 1)
            yield from (each for each in table_columns(spare, None, watched=False) if each[1].column.wordy > 0.9)
        # Beside a field that was not found, what the records do have helps the user to name it.
        if self._target.detailed or self.missing or not self._wanted:
            yield from other_values([column for column in spare if column.field.attr in (None, "datetime", "content")])

    def _pick_title_and_values(self) -> None:
        title = self._name_of_title()
        values = {name: field for name, field in self._wanted.items() if name != title and kind_of(field) != "link"}
        offers = self._offers(values)
        # What the page names outright is settled first, so that a brand in a heading is not taken for the title.
        outright = [
            offer
            for offer in offers
            if offer.match_score >= _NAMED_OUTRIGHT
            and not offer.is_guess
            and not (title and self._costs_title(offer, title))
        ]
        self._take(outright, spare_the_title=False)
        if title and (pick := self._best_title(self._wanted[title])):
            self.picks[title] = self.title = pick
        stand_ins = [name for name, field in values.items() if names_the_record(field, self._target)]
        if stand_ins and not title:
            self._let_stand_for_title(stand_ins[0])
        is_sure = bool(title) or (self.title is not None and self.title.match_score > _SURE_TITLE)
        self._take([offer for offer in offers if offer.match_score >= _WILL_DO], spare_the_title=is_sure)

    def _offers(self, values: dict[str, str]) -> list[_Offer]:
        """The surest first. Guesses follow in the order of asking, so that no field takes one from those before it."""
        sure: list[_Offer] = []
        guesses: list[_Offer] = []
        for name, field in values.items():
            match_scores = {column: value_score(column, field, self._columns) for column in self._columns}
            self._scores.setdefault(field, match_scores)
            ranked = sorted(match_scores, key=lambda column: -match_scores[column])
            # Any long text fits a description well, so only the page's word for it makes one sure.
            is_any_text = concept_of(field) is concept_of("description") and ranked[0].named(field) < _GUESS
            for column in ranked:
                is_guess = is_any_text or match_scores[column] < _GUESS
                (guesses if is_guess else sure).append(_Offer(match_scores[column], name, column, is_guess))
        return sorted(sure, key=lambda offer: -offer.match_score) + guesses

    def _costs_title(self, offer: _Offer, title_column: str) -> bool:
        """One more field must not take the title's place, unless the page names it so and has another title."""
        column, field, title = offer.column, self._wanted[offer.name], self._wanted[title_column]
        if self.title is None or kind_of(field) not in (None, "text") or not column.overlaps(self.title.column):
            return False
        if column.header and words_of(column.header) == words_of(field):
            return False
        if column.named(field) <= max(0.6, column.named(title)):
            return True
        others = (other for other in self._columns if not other.overlaps(column))
        return all(title_score(other, title, self._echoes) < self.title.match_score / 2 for other in others)

    def _name_of_title(self) -> str | None:
        """In "name and job title" only one is the row's title. A "subject" is one only where nothing else could be."""
        titles = [name for name, field in self._wanted.items() if concept_of(field) is concept_of("title")]
        if len(titles) > 1 or any(names_the_record(field, self._target) for field in self._wanted.values()):
            titles = [name for name in titles if name != "subject"]
        return min(titles, key=lambda name: len(words_of(name)), default=None)

    def _let_stand_for_title(self, name: str) -> None:
        if self.title is None:
            return
        if name not in self.picks:
            if self._is_free(self.title.column):
                self.picks[name] = self.title
        elif title_score(self.picks[name].column, self._wanted[name], self._echoes) > self.title.match_score / 2:
            self.title = self.picks[name] = replace(self.picks[name], match_score=self.title.match_score)

    def _take(self, offers: list[_Offer], *, spare_the_title: bool) -> None:
        for match_score, name, column, _ in offers:
            if name in self.picks:
                continue
            pick = pick_for(self._wanted[name], column, match_score)
            # A number, date or version may be cut from a value that has another use. Text may not.
            is_cut = pick.pattern is not None or (pick.kind == "date" and column.length > 20)
            is_title = self.title is not None and column.overlaps(self.title.column)
            takes_title = is_title and (spare_the_title or (pick.kind == "text" and self._holds_title(column)))
            if is_cut or (self._is_free(column) and not takes_title):
                self.picks[name] = pick

    def _holds_title(self, column: Column) -> bool:
        """Whether the column is a linked title with something more."""
        if self.title is None or not self.title.column.in_link:
            return False
        pairs = zip(self.title.column.values, column.values, strict=True)
        return sum(bool(title) and title != value and title in value for title, value in pairs) > 0.3 * len(
            column.filled
        )

    def _is_free(self, column: Column) -> bool:
        return not any(
            ((pick.kind == "text" or column.values == pick.column.values) and column.overlaps(pick.column))
            or (pick.kind == "number" and column.is_nested_with(pick.column) and column.amounts == pick.column.amounts)
            for pick in self.picks.values()
            if pick.pattern is None
        )

    def _best_title(self, field: str) -> Pick | None:
        if field not in self._scores:
            self._scores[field] = {column: title_score(column, field, self._echoes) for column in self._columns}
        scores = self._scores[field]

        def match_score(column: Column) -> float:
            holds_another = column.pieces > 1.5 and any(column.overlaps(pick.column) for pick in self.picks.values())
            return scores[column] * self._is_free(column) * (0.4 if holds_another else 1)

        pick = self._best("text", match_score)
        return pick and replace(pick, column=in_full(with_fewest_gaps(pick.column, self._columns), self._columns))

    def _best_link(self, field: str) -> Pick | None:
        links = [column for column in self._columns if column.is_address]
        title = self.title.column if self.title else None
        return self._best("link", lambda column: link_score(column, field, title, links))

    def _best(self, kind: Kind, match_score: Callable[[Column], float]) -> Pick | None:
        best = max(
            (Pick(column, kind, match_score(column)) for column in self._columns), key=lambda pick: pick.match_score
        )
        return best if best.match_score > _WILL_DO else None


def _stands_for(pick: Pick, title: Pick) -> bool:
    """A case's number is part of its title, and leaves the parties unsaid."""
    if pick.kind != "text" or not pick.column.overlaps(title.column):
        return False
    return not (
        pick.column.filled and pick.column.share(has_digits) > 0.9 and 2 * pick.column.length < title.column.length
    )
