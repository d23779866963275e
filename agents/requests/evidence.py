"""Weighs the keywords of a request against the page that was read: its names, and what its rows say."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from agents.crawl.rows import Row, visible
from agents.requests.grammar.sentence import Sentence
from agents.subscriptions.conditions import Condition, Leaf, Mentions, leaves, rewritten
from agents.subscriptions.items.columns import is_wording, title_column
from agents.subscriptions.items.keywords import mentions
from agents.subscriptions.items.urls import host_of
from agents.subscriptions.news.filters import meets
from agents.subscriptions.spec import Spec
from agents.subscriptions.suggestion import Suggestion
from agents.wording import Phrase
from agents.wording import suggestions as say
from agents.wording.requests import QUALIFIER_FILTERS

_BESIDE_A_NAME = 20  # characters, in a cell that says little else
_HAN = re.compile("[\u3400-\u9fff]")
_NAME_AND_NOUN = re.compile(r"(.+) [a-z]+s")


class Weighed(NamedTuple):
    spec: Spec
    suggestions: tuple[Suggestion, ...]  # those that are still worth asking about
    unread: tuple[str, ...]  # without the words that the page has explained
    assumptions: tuple[Phrase, ...]
    warnings: tuple[Phrase, ...]


def weigh(
    spec: Spec,
    suggestions: Sequence[Suggestion],
    unread: Sequence[str] = (),
    *,
    names: Sequence[str],
    rows: Sequence[Row],
    now: datetime,
) -> Weighed:
    """`names` are those of the sites and pages, and `rows` all that was read, before any condition."""
    page = _Evidence(" / ".join([*names, *(host_of(source.url) for source in spec.sources)]), rows, now)
    asked = _sought(spec.conditions)
    own_names = [word for word in spec.implied if page.is_named(word)]
    idle = [*own_names, *filter(page.is_in_another_script, spec.implied)]
    open_names = tuple(word for word in spec.implied if word not in (*idle, *asked))
    row_names = [word for word in open_names if page.has_rows_called(word, is_one=spec.mode in ("changes", "alert"))]
    offered = (one.keyword for one in suggestions if one.keyword and one.keyword not in (*asked, *row_names))
    row_names += filter(page.names_a_series, offered)
    shorter = {
        phrase: name for one in _searches(spec.conditions) for phrase in one.words if (name := page.name_in(phrase))
    }

    def revised(one: Leaf) -> Leaf | None:
        if any(one == Mentions(words=(word,)) for word in idle):
            return None
        if isinstance(one, Mentions) and not one.negated:
            return one.model_copy(update={"words": tuple(shorter.get(word, word) for word in one.words)})
        return one

    conditions = (*(Mentions(words=(word,)) for word in row_names), *rewritten(spec.conditions, revised))
    unread = [words for words in unread if not any(_ends_with(words, name) for name in row_names)]
    # On a text or a single value, a name waits for the list that the user may yet pick.
    waiting = open_names if len(page.items) < 2 else ()
    return Weighed(
        spec.model_copy(update={"conditions": conditions, "implied": waiting}),
        _worth_asking(suggestions, unread, _sought(conditions), page),
        tuple(unread),
        (
            *(say.NAMES_THE_PAGE.format(words=word) for word in own_names if word in asked),
            *(QUALIFIER_FILTERS.format(subject=spec.target.subject, words=word) for word in row_names),
            *(QUALIFIER_FILTERS.format(subject=phrase, words=name) for phrase, name in shorter.items()),
        ),
        # An alert waits for what is not there yet, and a page's changes need not resemble it.
        _found_nowhere(conditions, page) if rows and spec.mode in ("list", "new") and not spec.linked else (),
    )


class _Evidence:
    def __init__(self, names: str, rows: Sequence[Row], now: datetime) -> None:
        self._names, self.rows, self._now = names, rows, now
        # The lines of a text need not repeat whom they are about.
        self.items = [(row, column) for row in rows if (column := title_column(row)) and column != "text"]

    def is_named(self, word: str) -> bool:
        return mentions(self._names, word)

    def count(self, sought: Mentions | str) -> int:
        condition = Mentions(words=(sought,)) if isinstance(sought, str) else sought
        return sum(bool(meets([condition], row, self._now)) for row in self.rows)

    def has_rows_called(self, name: str, *, is_one: bool) -> bool:
        """Whether some items are called so and others are not. With `is_one`, it is the name of one thing."""

        def is_called(row: Row, title: str) -> bool:
            cells = [str(cell) for cell in visible(row).values() if is_wording(cell)]
            if name.islower() and not is_one:  # "for work" is no filter because a headline has the word
                return name in map(str.casefold, cells)
            labels = (cell for cell in cells if len(cell) <= len(name) + _BESIDE_A_NAME)
            return any(mentions(cell, name) for cell in (str(row[title]), *labels))

        return 0 < sum(is_called(*item) for item in self.items) < len(self.items)

    def names_a_series(self, name: str) -> bool:
        """Whether a full name, which has nothing of the page's own, is in several titles and not in most."""
        words = name.split()
        if len(words) < 2 or not all(word[0].isupper() for word in words) or any(map(self.is_named, words)):
            return False
        return 1 < sum(mentions(str(row[title]), name) for row, title in self.items) <= len(self.items) / 2

    def is_in_another_script(self, word: str) -> bool:
        """Whoever asks in Chinese for the internships on an English page is looking for no Chinese word."""
        cells = (str(cell) for row in self.rows for cell in visible(row).values())
        return bool(self.rows and _HAN.search(word)) and not any(map(_HAN.search, cells))

    def name_in(self, phrase: str) -> str | None:
        """What the rows say in its place: "Python projects" are listed as "Python", and "civil cases" as "Civil"."""
        found = _NAME_AND_NOUN.fullmatch(phrase)
        if found is None or self.count(phrase):
            return None
        name = found[1]
        return name if (self.has_rows_called(name, is_one=False) if name.islower() else self.count(name)) else None


def _worth_asking(
    suggestions: Sequence[Suggestion], unread: Sequence[str], applied: Sequence[str], page: _Evidence
) -> tuple[Suggestion, ...]:
    def is_telling(word: str) -> bool:
        # A name that no row has yet may still be waited for. An ordinary word then only describes the list.
        matches = page.count(word)
        is_idle = matches == len(page.rows) or (matches == 0 and word.islower())
        return word not in applied and not page.is_named(word) and not (page.rows and is_idle)

    named = [name for name in _names_in(unread) if 0 < 2 * page.count(name) <= len(page.rows)]
    offered = dict.fromkeys([*suggestions, *map(Suggestion.of_keyword, named[:1])])
    return tuple(one for one in offered if one.keyword is None or is_telling(one.keyword))


def _names_in(unread: Sequence[str]) -> Iterator[str]:
    """But for those among words that may ask to be rid of them."""
    for words in map(Sentence, unread):
        if not words.has("negative_remark"):
            yield from (name.typed for name in words.find("proper_name") if name.span[0])


def _found_nowhere(conditions: Sequence[Condition], page: _Evidence) -> tuple[Phrase, ...]:
    return tuple(
        say.NOWHERE.format(count=len(page.rows), words=" / ".join(one.words))
        for one in _searches(conditions)
        if not page.count(one)
    )


def _searches(conditions: Sequence[Condition]) -> list[Mentions]:
    return [one for one in leaves(conditions) if isinstance(one, Mentions) and not one.negated]


def _sought(conditions: Sequence[Condition]) -> list[str]:
    return [word for one in leaves(conditions) if isinstance(one, Mentions) for word in one.words]


def _ends_with(words: str, name: str) -> bool:
    """A noun may follow, as in "at the Northgate branch"."""
    return re.search(rf"{re.escape(name)}(?: \w+)?$", words) is not None
