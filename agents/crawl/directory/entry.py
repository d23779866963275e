"""One entry of the source directory: how a source is named, the address that it publishes, and its columns."""

import re
from collections.abc import Mapping
from typing import Literal, Self
from urllib.parse import quote, unquote_plus

from pydantic import ConfigDict, Field, ValidationInfo, model_validator

from agents.crawl.rows import Kind
from agents.frozen import Frozen

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_EMPTY_PARAMETER = re.compile(r"&\w+=(?=&|$)")


class KnownColumn(Frozen):
    path: str  # from the record, as in `page.records`
    kind: Kind = "text"
    prefix: str | None = None  # makes a link of an id
    shown: bool = True  # if not, it is read only on request


class RecordLayout(Frozen):
    """Where an API's answer has its records, and what is worth reading in them."""

    records: str = ""
    columns: dict[str, KnownColumn] = Field(min_length=1)


class DirectoryEntry(Frozen):
    """docs/reference/sources.md explains the keys. Patterns ignore case, and their named groups fill the address."""

    model_config = ConfigDict(extra="forbid")

    site: str
    called: str  # the site's name in a sentence
    cue: str | None = None  # what a sentence must hold for `names` and `cued_pages` to count; else the site's name
    names: tuple[str, ...] = ()
    sole_name: str | None = None  # counts where none of `names` does, if it matches just once
    extras: tuple[str, ...] = ()
    items: str = ""  # what people call all its items
    pages: tuple[str, ...] = ()
    cued_pages: tuple[str, ...] = ()
    values: dict[str, dict[str, str]] = Field(default_factory=dict)  # by group: what a word stands for; "" if unsaid
    lowercase: bool = False
    space: str = " "  # what the site writes between the words of a name

    address: str | None = Field(default=None, pattern=r"^https?://\S+$")  # None: the site has no keyless route
    page: str | None = Field(default=None, pattern=r"^https?://\S+$")  # where people see the same
    is_page: bool = False  # the address is an ordinary page, which robots.txt governs
    example: str = ""  # an address to send, for one who has named the site and no more
    mode: Literal["new", "changes"] = "new"
    shortest_minutes: int = Field(default=1, ge=1, le=1440)
    layout: RecordLayout | None = None

    @model_validator(mode="after")
    def _has_sound_patterns(self, info: ValidationInfo) -> Self:
        if not info.context:  # the built-in ones are tested, and compiling them all would slow every start
            return self
        in_sentences = (self.called, self.cue or "", self.sole_name or "", self.items, *self.names, *self.extras)
        for pattern in (*in_sentences, *self.pages, *self.cued_pages):
            try:
                re.compile(pattern)
            except re.error as error:
                raise ValueError(f"{pattern!r} is no regular expression: {error}") from None
        return self

    def filled(self, template: str, parts: Mapping[str, str | None]) -> str:
        """An address with these parts in it. A query parameter that stays empty is left out."""

        def part(placeholder: re.Match[str]) -> str:
            name, is_in_query = placeholder[1], "?" in template[: placeholder.start()]
            said = (parts.get(name) or "").strip("\"'“”「」 ")
            value = self.values.get(name, {}).get(said.casefold(), said.lower() if self.lowercase else said)
            return quote(value.replace(" ", self.space), safe="" if is_in_query else "/:@+(),")

        return _EMPTY_PARAMETER.sub("", PLACEHOLDER.sub(part, template))

    def parts_of(self, url: str, *, is_cued: bool) -> dict[str, str] | None:
        """What the address of one of the site's pages says, or None if it is no such page."""
        bare = re.sub(r"(?i)^https?://(?:www\.|m\.)?", "", url)
        for pattern in (*self.pages, *(self.cued_pages if is_cued else ())):
            if found := re.fullmatch(rf"(?:{pattern})/?(?:\?utm_[^#]*)?(?:#.*)?", bare, re.IGNORECASE):
                return {name: _decoded(found, name) for name, value in found.groupdict().items() if value}
        return None

    def publishes(self, url: str) -> bool:
        """Whether this is the entry's address, with any parts and any query."""
        if self.address is None or not url.startswith(self.address.partition("{")[0].partition("?")[0]):
            return False
        fixed = PLACEHOLDER.split(self.address.partition("?")[0])[::2]
        return re.fullmatch(r"[^?#]*".join(map(re.escape, fixed)), url.partition("?")[0]) is not None


def _decoded(found: re.Match[str], name: str) -> str:
    is_in_query = "?" in found.string[: found.start(name)]
    return unquote_plus(found[name] if is_in_query else found[name].replace("+", "%2B"))
