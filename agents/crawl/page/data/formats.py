"""Tell what a body is, and read JSON."""

import re
from typing import Literal

from agents.crawl.page.data.literals import literal_at
from agents.crawl.page.data.paths import Json

Format = Literal["html", "json", "xml", "text"]

_OPENING = 4096  # characters that decide the format
# Before the value may stand a guard against script inclusion, a comment, or the fence of a pasted snippet.
_JSON_START = re.compile(
    r"""\s*(?:(?:\)\]\}',?|//[^\n]*\n|```(?:json)?)\s*)*+(?=\{\s*["}]|\[\s*(?:[\[\]{"]|-?[\d.]+\s*,))"""
)
_ROOT = re.compile(r"<!--.*?-->|<(?P<root>!doctype html|html|body|rss|(?:\w+:)?(?:feed|rdf))[\s>]", re.I | re.S)
_MARKUP = re.compile(r"</[a-z]\w*>|<(?:br|p|li|div|meta)\b[^@>]*>", re.IGNORECASE)
_SPACE = re.compile(r"[\s`]*")


def format_of(source: str, content_type: str) -> Format:
    """Goes by the body, since servers often name the wrong type."""
    opening = source.lstrip()[:_OPENING]
    if _JSON_START.match(opening):
        return "json"
    if content_type.lower().startswith("text/plain") and not opening.startswith("<"):
        return "text"
    if root := known_root(opening):
        return "html" if root["root"].lower() in ("!doctype html", "html", "body") else "xml"
    if opening.startswith("<?xml") or re.match(r"\w+/(?:\w+\+)?(?<!xhtml\+)xml", content_type):
        return "xml" if opening.startswith("<") else "text"
    return "html" if opening.startswith("<") or _MARKUP.search(opening) else "text"


def read_json(source: str) -> Json:
    """One JSON value, or a list of them if the body is JSON Lines."""
    start = _JSON_START.match(source)
    values, at = [], start.end() if start else 0
    while at < len(source):
        value, at = literal_at(source, at)
        values.append(value)
        at = gap.end() if (gap := _SPACE.match(source, at)) else at
    return values[0] if len(values) == 1 else values


def known_root(source: str) -> re.Match[str] | None:
    """The tag that opens a web page or a feed, which a server's warnings may come before."""
    return next((match for match in _ROOT.finditer(source, 0, _OPENING) if match["root"]), None)
