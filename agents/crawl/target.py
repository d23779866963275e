"""What a user wants from a page."""

import keyword
import re
import unicodedata
from typing import Literal

from agents.frozen import Frozen


class Target(Frozen):
    subject: str = ""  # the user's words for the rows: "stories", "the table", "今日榜单"
    fields: tuple[str, ...] = ()  # as the user named them; the column is `column_name(field)`
    without: tuple[str, ...] = ()  # "drop the date"
    form: Literal["list", "single", "text"] | None = None  # None: whichever the page suits best
    detailed: bool = False  # words are searched or changes compared, so a row should carry all that its record says
    example: str | None = None  # "I mean the one with …"
    skip: int = 0  # how often the user has said "the other list"
    selector: str | None = None  # an expert's CSS selector for the records
    code: str | None = None  # an expert's own crawl code


def column_name(field: str) -> str:
    """The user's name for a field as a Python identifier, which crawl code can use as a keyword argument."""
    # Python reads identifiers in NFKC, so any other form would come back from the code under a different name.
    letters = unicodedata.normalize("NFKC", field.casefold())
    name = "_".join("".join(c if f"_{c}".isidentifier() else " " for c in letters).split()).strip("_") or "value"
    if not name.isidentifier():
        name = f"_{name}"
    return f"{name}_" if keyword.iskeyword(name) else name


_OPENER = re.compile(r"\s+(?:with|including|showing|and (?:their|its))\s+|\s*[:：]\s*|[，,]?\s*(?:包括|包含|及其)")
_SEPARATOR = re.compile(r"\s*(?:[,;，、；]|\band\b|\bplus\b|&|以及|和|与|及)\s*")
_ASIDE = re.compile(r"\s*[(（](?!not |except |excluding |不)[^)）]*[)）]")  # but "(not the archive)" picks the list
_PADDING = re.compile(r"^(?:(?:just|only|the|their|its|an?|each|every|all|this|these)\s+)+|\s+only$", re.IGNORECASE)


def read_target(words: str) -> Target:
    """Read what to take from a page: "the top stories with their title, link and points"."""
    words = _ASIDE.sub("", " ".join(words.split())).strip(" .。")
    subject, *rest = _OPENER.split(words, maxsplit=1)
    if not rest and _SEPARATOR.search(words):
        subject, *rest = words.rsplit("的", 1) if "的" in words else _SEPARATOR.split(words, maxsplit=1)
    fields = (_PADDING.sub("", field) for field in _SEPARATOR.split("".join(rest)))
    return Target(subject=subject.strip(" ,，"), fields=tuple(dict.fromkeys(filter(None, fields))))
