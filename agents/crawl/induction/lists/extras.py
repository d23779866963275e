"""The columns that nobody asked for by name, and what to call them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from agents.crawl.induction.lists.column import Column
from agents.crawl.induction.lists.fits.values import value_fit
from agents.crawl.induction.lists.picks import Pick, pick_as_shown, pick_for
from agents.crawl.induction.vocabulary import head_concept, words_of
from agents.crawl.page.fields import Field
from agents.crawl.target import column_name

_TELLING = ("price", "date", "availability", "points", "rating", "stars", "status", "location", "company", "author")
_OWNED_NAME = re.compile(r"[\w.-]+ ?/ ?[\w.-]+")  # owner/project


def title_name(column: Column) -> str:
    words = {word for clue in column.clues if clue.weight > 0.8 for word in words_of(clue.name)}
    is_name = column.share(_OWNED_NAME.fullmatch) > 0.8 or ("name" in words and not words & {"title", "headline"})
    return "name" if is_name else "title"


def table_columns(columns: list[Column]) -> Iterator[tuple[str, Pick]]:
    """Every column of a table, under its header."""
    cells = [
        (column.header, column)
        for column in columns
        if column.header and column.field == Field("text", column=column.header)
    ]
    for header, column in sorted(cells, key=lambda each: each[1].place):
        if column.pieces > 1.5 and all(value.startswith(f"{header} ") for _, _, value in column.filled):
            # Tables made for narrow screens repeat the header in every cell.
            values = [value.removeprefix(header).strip() for value in column.values]
            column = replace(column, values=values, ways=[(0.0, Field("text", column=header, label=header))])
        yield column_name("rank" if header == "#" else header), pick_as_shown(header, column)


def telling_values(columns: list[Column], *, description_first: bool) -> Iterator[tuple[str, Pick]]:
    """The values that most readers look for, where the page is clear about them."""
    for field in ("description", *_TELLING) if description_first else (*_TELLING, "description"):
        fits = {
            column: value_fit(column, field, columns)
            for column in columns
            if field == "description" or column.length < 50
        }
        best = max(fits, key=fits.__getitem__, default=None)
        if best and fits[best] > (0.4 if field in ("description", "date") else 0.7):
            yield field, pick_for(field, best, fits[best])


def other_values(columns: list[Column]) -> Iterator[tuple[str, Pick]]:
    """Whatever else tells the records apart, under the page's own word for it."""
    rest = [column for column in columns if column.pieces < 2.5 and column.in_button < 0.5 and _is_news(column)]
    for column in sorted(
        rest, key=lambda each: (-round(each.soundness, 1), each.pieces > 1.3, each.length > 60, each.position)
    ):
        if name := _own_name(column):
            yield column_name(name), pick_as_shown(name, column)


def _is_news(column: Column) -> bool:
    # The few records of a short list may agree by chance, so there a name of its own is enough.
    return column.sameness < 0.9 or (len(column.records) < 5 and not column.in_link and column.cost < 1.5)


def _own_name(column: Column) -> str | None:
    clues = [clue for clue in column.clues if clue.weight > 0.85 or (clue.weight > 0.65 and head_concept(clue.name))]
    for clue in sorted(clues, key=lambda clue: (not (clue.shown and clue.weight >= 1), not head_concept(clue.name))):
        if (concept := head_concept(clue.name)) and concept.name in ("title", "image", "rank"):
            return None
        words = re.findall(r"[a-zA-ZÀ-ž]{3,}|[^\W\da-zA-ZÀ-ž_]{2,}", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", clue.name))
        if words and not (concept and concept.name == "link"):
            words = [word for word in words if head_concept(word)] if concept and not clue.shown else words
            return " ".join(words[:3] if clue.shown else words[-1:])
    return "details" if column.share(lambda value: any(map(str.isalnum, value))) > 0.5 else None
