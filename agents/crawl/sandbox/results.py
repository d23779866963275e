"""Accept what crawl code returns only if it is rows that can be stored and sent."""

import math

from agents.crawl.crawler import MAX_ROWS
from agents.crawl.errors import CrawlError
from agents.crawl.rows import Row
from agents.wording import crawl as wording

# Rows can share one huge string, which costs the sandbox nothing and everyone after it a copy each.
MAX_CHARACTERS = 5_000_000
_CELL_COST = 8
_LARGEST_NUMBER = 10**100


def checked_rows(result: object) -> list[Row]:
    rows = [result] if isinstance(result, dict) else result
    if not isinstance(rows, list):
        raise CrawlError("broken", wording.NOT_ROWS.format(found=_named(rows)))
    if len(rows) > MAX_ROWS:
        raise CrawlError("broken", wording.TOO_MANY_ROWS.format(limit=MAX_ROWS))
    size = 0
    for row in rows:
        if not isinstance(row, dict):
            raise CrawlError("broken", wording.NOT_ROWS.format(found=f"[{_named(row)}]"))
        for column, value in row.items():
            if not isinstance(column, str):
                raise CrawlError("broken", wording.NOT_ROWS.format(found=f"{{{_named(column)}: …}}"))
            size += len(column) + _CELL_COST
            if isinstance(value, str):
                size += len(value)
                if not value.isascii() or "\0" in value:
                    row[column] = storable(value)
            elif not (value is None or (isinstance(value, int | float) and abs(value) < _LARGEST_NUMBER)):
                raise CrawlError("broken", wording.NOT_A_VALUE.format(found=_named(value), column=column[:80]))
            if size > MAX_CHARACTERS:
                raise CrawlError("broken", wording.RESULT_TOO_LARGE.format(limit=MAX_CHARACTERS))
    return rows


def storable(text: str) -> str:
    """JSON can spell half of an emoji, which UTF-8 cannot hold, and NUL, which PostgreSQL cannot."""
    return text.encode(errors="replace").decode().replace("\0", "")


def _named(value: object) -> str:
    is_special = value is None or (isinstance(value, float) and not math.isfinite(value))
    return repr(value) if is_special else type(value).__name__
