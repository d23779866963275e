"""The page that crawl code is given. Its methods take and return plain data, so that they can cross the sandbox."""

from functools import cached_property

from selectolax.lexbor import LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode

from agents.crawl.document import Document
from agents.crawl.page.fields import Field, Kind, parse_fields
from agents.crawl.page.links import Links
from agents.crawl.page.records import RecordReader, read_rows, read_value, select
from agents.crawl.page.text import text_of
from agents.crawl.rows import Row, Value
from agents.crawl.values.dates import read_date
from agents.crawl.values.numbers import read_number
from agents.crawl.values.stock import in_stock

METHODS = ("rows", "row", "value", "values")


class Page:
    """Crawl code may call the methods named in `METHODS`, which raise ValueError when they are misused."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.url = document.url

    def rows(self, css: str, /, **fields: object) -> list[Row]:
        """A row for each element that matches `css`."""
        if not isinstance(css, str):
            raise ValueError("page.rows takes a CSS selector first")
        return read_rows(self, select(self.root, css), parse_fields(fields))

    def row(self, /, **fields: object) -> Row:
        """One row from the whole page."""
        reader = RecordReader(self, [self.root])
        return {name: reader.column(field)[0] for name, field in parse_fields(fields).items()}

    def value(self, field: object, /) -> Value:
        """The field's first value in the page."""
        return self.row(value=field)["value"]

    def values(self, field: object, /) -> list[Value]:
        """All the field's values in the page."""
        parsed = Field.parse("the field", field)
        [matches] = RecordReader(self, [self.root]).matches(parsed)
        return [value for node in matches if (value := read_value(self, node, parsed)) is not None]

    @cached_property
    def source(self) -> str:
        return html_to_unicode(self.document.content_type, self.document.body)[1]

    @cached_property
    def tree(self) -> LexborHTMLParser:
        return LexborHTMLParser(self.source)

    @cached_property
    def root(self) -> LexborNode:
        root = self.tree.root
        assert root is not None  # the parser supplies <html> where the page does not
        return root

    @cached_property
    def title(self) -> str:
        node = self.tree.css_first("title")
        return "" if node is None else text_of(node)

    @cached_property
    def locale(self) -> str | None:
        """The language tag that the page declares, such as "de-DE"."""
        tag = self.root.attributes.get("lang") or self.root.attributes.get("xml:lang")
        if not tag and (
            meta := self.tree.css_first("meta[http-equiv='content-language' i], meta[property='og:locale']")
        ):
            tag = meta.attributes.get("content")
        return (tag or "").strip().replace("_", "-") or None

    @cached_property
    def links(self) -> Links:
        own = Links(self.url)
        base = self.tree.css_first("base[href]")
        url = None if base is None else own.absolute(base.attributes["href"] or "")
        return Links(url) if url else own

    def typed(self, kind: Kind, text: str) -> Value:
        """Text from this page as a value of the kind."""
        match kind:
            case "text":
                return text
            case "link":
                return self.links.absolute(text)
            case "number":
                return read_number(text, self.locale)
            case "date":
                # "3 days ago" and "28 Dec" name no day by themselves, but they still tell the reader something.
                return read_date(text, self.locale) or text
            case "stock":
                return in_stock(text)
