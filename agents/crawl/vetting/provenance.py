"""Whether the values in a draft come from the page."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import Any
from urllib.parse import urlsplit

from agents.crawl.crawler import Draft
from agents.crawl.page import METHODS, Page
from agents.crawl.rows import Value, column_names
from agents.crawl.values.numbers import read_number
from agents.crawl.vetting.source import literals
from agents.crawl.vetting.whereabouts import is_link
from agents.wording import Phrase
from agents.wording import coding as wording

_WORD = re.compile(r"[^\W\d_]+|\d+")
_FIGURE = re.compile(r"-?\d[\d.,]*")
_ISO_DATE = re.compile(r"(\d{4})-\d\d-\d\d(?:T[\d:.+Z-]+)?")
_ADDRESS = re.compile(r"\S*[/?#.]\S*")
_MOST_SEARCHES = 200  # each reads the whole page


class WatchedPage(Page):
    """The same page, which remembers all that it has handed to crawl code."""

    def __init__(self, page: Page) -> None:
        vars(self).update(vars(page))  # with what has been parsed so far
        self.handed: dict[int, object] = {}
        for method in METHODS:
            setattr(self, method, partial(self._hand, getattr(page, method)))

    def _hand(self, method: Any, /, *args: object, **kwargs: object) -> object:
        result = method(*args, **kwargs)
        self.handed[id(result)] = result
        return result


def invented(page: WatchedPage, draft: Draft) -> Iterator[Phrase]:
    """At most one complaint a column."""
    sources, constants = _Sources(page), literals(draft.crawler.code)
    constant_rows = [row for row in draft.rows if all(value in constants for value in row.values() if value)]
    for column in column_names(draft.rows):
        values = list(dict.fromkeys(value for row in draft.rows if (value := row.get(column)) not in (None, "")))
        written = values if constants.issuperset(values) else [row[column] for row in constant_rows if row.get(column)]
        if written:
            yield wording.WRITTEN_IN.format(column=column[:40], value=str(written[0])[:60])
        elif (stray := next((value for value in values if not sources.has(value)), None)) is not None:
            yield wording.NOT_IN_PAGE.format(column=column[:40], value=str(stray)[:100])


class _Sources:
    def __init__(self, page: WatchedPage) -> None:
        self._page = page
        self._handed = {*_scalars(list(page.handed.values())), page.title}
        self._searches = 0

    def has(self, value: Value) -> bool:
        """Code may cut, join and convert what it was handed, but not add to it."""
        if isinstance(value, str):
            return self._has_link(value) if is_link(value) else self._has_text(value)
        # Data often gives money in cents.
        return isinstance(value, bool) or value in self._numbers or round((value or 0) * 100, 6) in self._numbers

    def _has_text(self, text: str) -> bool:
        if text in self._handed:
            return True
        if date := _ISO_DATE.fullmatch(text):
            return date[1] in self._words
        return all(word in self._words or self._search(word, self._text) for word in _WORD.findall(text.casefold()))

    def _has_link(self, link: str) -> bool:
        if link in self._links:
            return True
        # One that was cut out of a script, or has lost its query.
        origin = "{}://{}/".format(*urlsplit(self._page.url))
        path = link[len(origin) - 1 :] if link.startswith(origin) else link
        return self._search(rf"(?:{re.escape(link)}|(?<![\w/]){re.escape(path)})(?![\w/-]|\.\w)", self._page.source)

    def _search(self, pattern: str, text: str) -> bool:
        """Code that has been right about so many is taken to be right about the rest."""
        self._searches += 1
        return self._searches > _MOST_SEARCHES or re.search(pattern, text) is not None

    @cached_property
    def _text(self) -> str:
        return "\n".join(map(str, self._handed)).casefold()

    @cached_property
    def _words(self) -> set[str]:
        return set(_WORD.findall(self._text))

    @cached_property
    def _numbers(self) -> set[object]:
        figures = set(_FIGURE.findall(self._text))
        read = {read_number(figure, locale) for figure in figures for locale in (self._page.locale, "en")}
        return self._handed | read | {abs(number) for number in read if number}

    @cached_property
    def _links(self) -> set[str | None]:
        page = self._page
        written: list[object] = [page.url]
        with suppress(ValueError):
            written += _scalars([page.data, page.entries])
        hrefs: set[str] = set()
        if page.format == "html":
            for node in page.root.traverse():
                written += node.attributes.values()
                hrefs.add(node.attributes.get("href") or node.attributes.get("src") or "")
        texts = {text.strip().replace("&amp;", "&") for text in written if isinstance(text, str)}
        return set(map(page.links.absolute, hrefs | set(filter(_ADDRESS.fullmatch, texts))))


def _scalars(data: list[object]) -> Iterator[object]:
    while data:
        match value := data.pop():
            case dict():
                data += [*value, *value.values()]
            case list():
                data += value
            case _:
                yield value
