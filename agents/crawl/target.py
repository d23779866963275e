"""What a user wants from a page."""

import keyword
import re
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
    name = re.sub(r"\W+", "_", field.casefold()).strip("_") or "value"
    if name[0].isdigit():
        name = f"_{name}"
    return f"{name}_" if keyword.iskeyword(name) else name
