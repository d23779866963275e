"""The entries of an RSS, Atom or JSON feed, under the same names whichever it is."""

from typing import TYPE_CHECKING
from urllib.parse import urljoin

from agents.crawl.page.data import plain_text, read_records
from agents.crawl.page.data.paths import TEXT, Json, spread
from agents.crawl.page.fields import parse_fields
from agents.crawl.rows import Row

if TYPE_CHECKING:
    from agents.crawl.page import Page

_UNTITLED_LENGTH = 120
_PUBLISHED = ("published", "pubdate", "date_published", "dc:date", "issued", "atom:published")
_UPDATED = ("updated", "date_modified", "atom:updated", "a10:updated", "modified")
_SUMMARY = ("summary", "description", "itunes:summary", "media:description")
_CONTENT = ("content:encoded", "content", "content_text", "content_html")
_AUTHOR = ("dc:creator", "author", "authors", "itunes:author")


def feed_rows(page: "Page", /, **fields: object) -> list[Row]:
    """A row for each entry.

    Every entry has title, link, guid, published, updated, author, summary, content, tags, enclosure and image. Its
    other elements keep their own names, as in `text("itunes:duration")`.
    """
    if page.entries is None:
        raise ValueError("the body is not a feed")
    return read_records(page, page.entries, parse_fields(fields))


def read_entries(page: "Page") -> list[dict[str, Json]] | None:
    """None if the body is no feed."""
    if (channel := _channel(page)) is None:
        return None
    found = spread([channel.get("item"), channel.get("entry"), channel.get("items") if page.format == "json" else None])
    return [_entry(entry, channel) for entry in found if isinstance(entry, dict)]


def feed_title(page: "Page") -> str:
    """Empty if the body is no feed, or a malformed one."""
    try:
        return plain_text(_first(_channel(page) or {}, ("title",)) or "")
    except ValueError:
        return ""


def _channel(page: "Page") -> dict[str, Json] | None:
    if page.format not in ("xml", "json") or not isinstance(page.data, dict):
        return None
    if page.format == "json":
        return page.data if "jsonfeed.org" in str(page.data.get("version")) else None
    [(name, content)] = page.data.items()
    root = _folded(content)
    return root | _folded(root.get("channel")) if name.lower() in ("rss", "feed", "rdf") else None


def _entry(given: dict[str, Json], channel: dict[str, Json]) -> dict[str, Json]:
    entry = _folded(given.get("media:group")) | _folded(given)
    links = [_folded(link) for link in spread([entry.get("link"), entry.get("atom:link")])]
    files = [link for link in links if link.get("rel") == "enclosure"]
    files += map(_folded, spread([entry.get("enclosure"), entry.get("attachments"), entry.get("media:content")]))
    pictures = [file for file in files if "image" in f"{file.get('type')} {file.get('medium')}"]
    summary, content = _first(entry, _SUMMARY), _first(entry, _CONTENT)
    base = _joined(channel.get("base"), entry.get("base"))
    return given | {
        "title": _first(entry, ("title", "dc:title")) or _opening(summary or content),
        "link": _joined(base, link) if (link := _link(entry, links) or _address(files)) else None,
        "guid": _guid(entry),
        "published": _first(entry, _PUBLISHED + _UPDATED),
        "updated": _first(entry, _UPDATED + _PUBLISHED),
        "author": _author(_first(entry, _AUTHOR) or _first(channel, _AUTHOR)),
        "summary": summary or content,
        "content": content or summary,
        "tags": [
            _first(_folded(tag), ("label", "term", TEXT))
            for tag in spread([entry.get("category"), entry.get("tags"), entry.get("dc:subject")])
        ],
        "enclosure": _address(files),
        "image": _address(
            spread([entry.get("media:thumbnail"), entry.get("itunes:image"), entry.get("image"), pictures])
        ),
    }


def _folded(element: Json) -> dict[str, Json]:
    if isinstance(element, dict):
        return {key.lower(): value for key, value in element.items()}
    return {TEXT: element} if isinstance(element, str) else {}


def _first(element: dict[str, Json], keys: tuple[str, ...]) -> str | None:
    for key in keys:
        if key in element:
            for value in spread([element[key]]):
                text = value.get(TEXT) or value.get("name") if isinstance(value, dict) else value
                if text and isinstance(text, str):
                    return text
    return None


def _link(entry: dict[str, Json], links: list[dict[str, Json]]) -> str | None:
    pages = [link for link in links if link.get("rel", "alternate") == "alternate"]
    pages.sort(key=lambda link: "html" not in str(link.get("type", "html")))
    if address := _address(pages) or _first(entry, ("url", "external_url")):
        return address
    guid = _folded(entry.get("guid") or entry.get("id"))
    address = str(guid.get(TEXT))
    return address if address.startswith(("http://", "https://")) and guid.get("ispermalink") != "false" else None


def _guid(entry: dict[str, Json]) -> str | None:
    guid = entry["id"] if isinstance(entry.get("id"), int) else _first(entry, ("guid", "id", "rdf:about", "about"))
    return None if guid is None else str(guid).strip()


def _address(elements: list[Json]) -> str | None:
    return next(filter(None, (_first(_folded(element), ("href", "url", TEXT)) for element in elements)), None)


def _joined(base: Json, address: Json) -> str:
    """Applies xml:base. What is still relative afterwards starts from the feed's own address."""
    if not base:
        return str(address or "")
    try:
        return urljoin(str(base), str(address or ""))
    except ValueError:
        return ""


def _author(author: str | None) -> str | None:
    """RSS asks for "address (Name)"."""
    address, _, name = (author or "").partition(" (")
    return name.removesuffix(")") if name and "@" in address else author


def _opening(text: str | None) -> str:
    """Microblog posts have no title."""
    words = plain_text(text or "")
    return words if len(words) <= _UNTITLED_LENGTH else f"{words[:_UNTITLED_LENGTH].rstrip()}…"
