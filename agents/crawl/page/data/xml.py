"""XML as the same plain data that JSON gives, even when it is as sloppy as feeds often are."""

import html
import re
from typing import TYPE_CHECKING

from agents.crawl.page.data.formats import known_root
from agents.crawl.page.data.paths import TEXT, Json

if TYPE_CHECKING:
    from lxml.etree import _Element

_UNTOUCHED = r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)"
_PROLOGUE = re.compile(rf"{_UNTOUCHED}|<(?P<root>[^\W\d][\w:.-]*)", re.DOTALL)
_PROSE = re.compile(
    rf"{_UNTOUCHED}|(<(title|description|summary|content(?::encoded)?)(?:\s[^<>]*)?(?<!/)>)([^<]*+.*?)(</\2\s*>|\Z)",
    re.IGNORECASE | re.DOTALL,
)
_AMPERSAND = re.compile(rf"{_UNTOUCHED}|&(?:#?\w{{1,31}};)?", re.DOTALL)
_TAG = re.compile(rf"{_UNTOUCHED}|<(?P<end>/)?(?P<name>[^\W\d][\w:.-]*+)[^<>]*>|(?P<stray><)", re.DOTALL)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_UP_TO_LAST_ENTRY = re.compile(r".*</(?:item|entry)>", re.IGNORECASE | re.DOTALL)
_DEEPEST = 250  # the parser goes no deeper


def read_xml(source: str) -> dict[str, Json]:
    """{root's name: its content}. Attributes and children are keys, and a repeated child is a list."""
    from lxml import etree

    # The doctype is left behind with the rest of the prologue, so no entity is ever defined, let alone fetched.
    feed = known_root(source)
    start = feed or next((match for match in _PROLOGUE.finditer(source) if match["root"]), None)
    if start is None:
        raise ValueError("the XML has no elements")
    body = _PROSE.sub(_shielded, source[start.start() :]) if feed else source[start.start() :]
    try:
        root = etree.fromstring(body.encode(), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        root = etree.fromstring(_mended(body, start["root"]).encode(), etree.XMLParser(recover=True))
    if root is None:
        raise ValueError("the body is not XML")
    return {_name(root, root.prefix): _content(root, root.prefix)}


def _shielded(match: re.Match[str]) -> str:
    """Makes HTML that was left unescaped in a title or description into text."""
    inner = match[3] or ""
    return f"{match[1]}<![CDATA[{inner}]]>{match[4]}" if "<" in inner and "]]>" not in inner else match[0]


def _mended(body: str, root: str) -> str:
    """Left to recover by itself, the parser drops named entities and swallows all that follows an unclosed tag."""
    if f"</{root.lower()}" not in body.lower():
        if not (whole := _UP_TO_LAST_ENTRY.match(body)):
            raise ValueError("the XML is cut off")
        body = whole[0]
    return _balanced(_AMPERSAND.sub(_by_number, _CONTROL.sub("", body)))


def _by_number(match: re.Match[str]) -> str:
    if match[0].startswith("<"):
        return match[0]
    return "".join(f"&#{ord(character)};" for character in html.unescape(match[0]) if not _CONTROL.match(character))


def _balanced(body: str) -> str:
    """A tag that is never closed becomes an empty element, and an end tag that closes nothing is dropped."""
    parts: list[str] = []
    opened: list[tuple[str, int]] = []  # a name, and its tag's place in `parts`
    at = 0
    for tag in _TAG.finditer(body):
        parts += [body[at : tag.start()], "&#60;" if tag["stray"] else tag[0]]
        at, name = tag.end(), (tag["name"] or "").lower()
        if tag["end"] and all(name != other for other, _ in reversed(opened)):
            parts.pop()
        elif tag["end"]:
            while (inner := opened.pop())[0] != name:
                parts[inner[1]] = f"{parts[inner[1]][:-1]}/>"
        elif name and not tag[0].endswith("/>"):
            opened.append((name, len(parts) - 1))
            if len(opened) > _DEEPEST:
                raise ValueError("the XML is nested too deeply")
    return "".join(parts)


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
