"""Tell what a body is, and read JSON and XML into the same plain data."""

import json
import re
from typing import TYPE_CHECKING, Literal

from agents.crawl.page.data.paths import TEXT, Json

if TYPE_CHECKING:
    from lxml.etree import _Element

Format = Literal["html", "json", "xml", "text"]

_OPENING = 4096  # characters that decide the format
_JSON_START = re.compile(r"""\s*(?:\)\]\}',?\s*)?(?=\{\s*["}]|\[\s*(?:[\[\]{"]|-?[\d.]+\s*,))""")
_ROOT = re.compile(r"<!--.*?-->|<(?P<root>!doctype html|html|body|rss|(?:\w+:)?(?:feed|rdf))[\s>]", re.I | re.S)
_MARKUP = re.compile(r"</[a-z]\w*>|<(?:br|p|li|div|meta)\b[^@>]*>", re.IGNORECASE)
_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)

_PROLOGUE = re.compile(
    r"<!--.*?(?:-->|\Z)|<!DOCTYPE[^\[>]*(?:\[.*?(?:\]\s*>|\Z)|>)|<(?P<root>[a-z_][\w:.-]*)", re.I | re.S
)
_UNTOUCHED = r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)"
_PROSE = re.compile(
    rf"{_UNTOUCHED}|(<(title|description|summary|content(?::encoded)?)(?:\s[^<>]*)?(?<!/)>)([^<]*+.*?)(</\2\s*>|\Z)",
    re.IGNORECASE | re.DOTALL,
)
_AMPERSAND = re.compile(rf"{_UNTOUCHED}|&(?!(?:amp|lt|gt|quot|apos);)(#\d{{1,7}};|#x[\da-fA-F]{{1,6}};)?", re.DOTALL)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_UP_TO_LAST_ENTRY = re.compile(r".*</(?:item|entry)>", re.IGNORECASE | re.DOTALL)


def format_of(source: str, content_type: str) -> Format:
    """Goes by the body, since servers often name the wrong type."""
    opening = source.lstrip()[:_OPENING]
    if _JSON_START.match(opening):
        return "json"
    if content_type.lower().startswith("text/plain") and not opening.startswith("<"):
        return "text"
    if root := _root_in(opening):
        return "html" if root["root"].lower() in ("!doctype html", "html", "body") else "xml"
    if opening.startswith("<?xml") or re.match(r"\w+/(?:\w+\+)?(?<!xhtml\+)xml", content_type):
        return "xml" if opening.startswith("<") else "text"
    return "html" if opening.startswith("<") or _MARKUP.search(opening) else "text"


def read_json(source: str) -> Json:
    """One JSON value, or a list of them if the body is JSON Lines."""
    start = _JSON_START.match(source)
    values, at = [], start.end() if start else 0
    while at < len(source):
        value, at = json_at(source, at)
        values.append(value)
        at = gap.end() if (gap := _SPACE.match(source, at)) else at
    return values[0] if len(values) == 1 else values


def json_at(source: str, at: int) -> tuple[Json, int]:
    """The JSON value that starts at a place in a text, and where it ends."""
    try:
        return _DECODER.raw_decode(source, at)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise ValueError(f"the body is not valid JSON: {error}") from error


def read_xml(source: str) -> dict[str, Json]:
    """{root's name: its content}. Attributes and children are keys, and a repeated child is a list."""
    from lxml import etree

    # The doctype is left behind with the rest of the prologue, so no entity is ever defined, let alone fetched.
    start = _root_in(source[:_OPENING]) or next((m for m in _PROLOGUE.finditer(source) if m["root"]), None)
    if start is None:
        raise ValueError("the XML has no elements")
    body = _mended(source[start.start() :], start["root"])
    root = etree.fromstring(body.encode(errors="replace"), etree.XMLParser(recover=True, resolve_entities=False))
    if root is None:
        raise ValueError("the body is not XML")
    return {_name(root, root.prefix): _content(root, root.prefix)}


def _root_in(opening: str) -> re.Match[str] | None:
    return next((match for match in _ROOT.finditer(opening) if match["root"]), None)


def _mended(body: str, root: str) -> str:
    """Feeds are often pasted together from strings, and the parser's own recovery would drop text without a word."""
    if f"</{root}".lower() not in body[-_OPENING:].lower():
        if not (whole := _UP_TO_LAST_ENTRY.match(body)):
            raise ValueError("the XML is cut off")
        body = whole[0]
    if _ROOT.match(f"<{root}>"):
        body = _PROSE.sub(_shielded, body)
    return _AMPERSAND.sub(lambda m: m[0] if m[0][0] == "<" or m[1] else "&amp;", _CONTROL.sub("", body))


def _shielded(match: re.Match[str]) -> str:
    """Makes HTML that was left unescaped in a title or description into text."""
    inner = match[3] or ""
    return f"{match[1]}<![CDATA[{inner}]]>{match[4]}" if "<" in inner and "]]>" not in inner else match[0]


def _name(element: "_Element", own_prefix: str | None) -> str:
    name = str(element.tag).rpartition("}")[2]
    return name if element.prefix in (None, own_prefix) else f"{element.prefix}:{name}"


def _content(element: "_Element", own_prefix: str | None) -> Json:
    text = (element.text or "").strip()
    content: dict[str, Json] = {str(name).rpartition("}")[2]: value for name, value in element.items()}
    if not content and not len(element):
        return text
    for child in element.iterchildren("*"):
        name, value = _name(child, own_prefix), _content(child, own_prefix)
        if name not in content:
            content[name] = value
        elif isinstance(content[name], list):
            content[name].append(value)
        else:
            content[name] = [content[name], value]
    if text:
        content[TEXT] = "".join(element.itertext()).strip() if len(element) else text
    return content
