"""What a page says of its own product's stock."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from selectolax.lexbor import LexborNode

from agents.crawl.page.records import select
from agents.crawl.page.shop.surroundings import is_hidden, lineage, names_of, texts_in
from agents.crawl.page.text import text_of
from agents.crawl.values.stock import DISABLED, in_stock

if TYPE_CHECKING:
    from agents.crawl.page import Page

STOCK_NAME = re.compile(r"stock|availab|inventory|sold-?out|verfuegbar|lieferbar|lager|disponib|voorraad")

_LETTER = re.compile(r"[^\W\d]")
_LONGEST = 100
_VARIANT_NAME = re.compile(r"size|swatch|variant|option|colou?r|store|pick-?up|collect|review")

NAMED, BARE, BUTTON, MENTION = 4, 3, 2, 1  # how far a statement is trusted


@dataclass(frozen=True, slots=True)
class Statement:
    node: LexborNode
    text: str
    weight: int


def availability(page: "Page", css: str, /) -> str | None:
    """The words about stock in the elements that match `css`, such as "Only 2 left"."""
    if not isinstance(css, str):
        raise ValueError("page.availability takes a CSS selector")
    found = statements(page, select(page.root, css))
    best = max(islice(found, 50), key=lambda statement: statement.weight, default=None)
    return best.text if best else None


def statements(page: "Page", scopes: list[LexborNode]) -> Iterator[Statement]:
    """Shops keep both "In stock" and "Sold out" in the markup and show one, so what is hidden does not count."""
    said = [(node, text_of(node)) for node, text in texts_in(scopes, _LETTER) if len(text.strip()) <= _LONGEST]
    for scope in scopes:
        said += [(node, node.attributes.get("value") or "") for node in select(scope, "input[type='submit' i]")]
    for node, text in said:
        # "Not <b>in stock</b>" must be read whole.
        if node.tag in ("b", "strong", "em", "i") and node.parent and len(whole := text_of(node.parent)) < 40:
            text = whole
        if len(text) < 4 or len(text) > _LONGEST or text.casefold() in ("true", "false") or in_stock(text) is None:
            continue
        if not (is_hidden(node) or page.surroundings.is_foreign(node)):
            yield _weighed(page, node, text)


def _weighed(page: "Page", node: LexborNode, text: str) -> Statement:
    around = [part for part in islice(lineage(node), 3) if part.mem_id not in page.surroundings.spine]
    names = " ".join(map(names_of, around))
    button = next((part for part in around if part.tag in ("button", "input", "a")), None)
    if button is not None and (button.tag != "a" or re.search("btn|button|cart|basket", names)):
        is_disabled = "disabled" in button.attributes or "disabled" in names.split()
        is_disabled = is_disabled or button.attributes.get("aria-disabled") == "true"
        text = f"{text} {DISABLED}" if is_disabled and in_stock(text) else text
        return Statement(button, text, MENTION if _VARIANT_NAME.search(names_of(button)) else BUTTON)
    if button is not None or _VARIANT_NAME.search(names) or any(part.tag == "label" for part in around):
        return Statement(node, text, MENTION)
    return Statement(node, text, NAMED if STOCK_NAME.search(names) else BARE if len(text) <= 24 else MENTION)
