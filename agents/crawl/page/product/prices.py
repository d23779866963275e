"""The price to pay, among the old prices, savings, instalments and delivery charges that stand around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Literal

from selectolax.lexbor import LexborNode

from agents.crawl.dom.nodes import is_hidden, names_of, self_and_ancestors, texts_in
from agents.crawl.dom.text import UNSEEN, is_struck
from agents.crawl.page.parsed import ParsedPage
from agents.crawl.page.product.offers import is_second_hand
from agents.crawl.page.records import select
from agents.crawl.values import old_prices
from agents.crawl.values.numbers import Figure, Number, figures, has_currency, is_current, is_former

# "former" is only named so: shops keep a class such as regular-price on a price that is not reduced.
# "partial" is by the month, by weight or before tax, which is the price only where there is no other.
Role = Literal["current", "plain", "former", "partial", "struck", "other"]
PAYABLE: frozenset[Role] = frozenset({"current", "plain", "former", "partial"})

PRICE_NAME = re.compile(r"price|pricing|preis|prix|precio|prezzo|preco|prijs|pris\b|\bcena|fiyat|\bcost\b|money|jiage")

_MOST_NUMBERS = 10_000  # a product's own price does not stand behind more than these
_LONGEST_TAG = 100  # characters; more is a sentence that mentions money
_LONGEST_LABEL = 24
_DIGIT = re.compile(r"\d")
_CENTS = re.compile(r"\d\d(?!\d)\s*\D{0,4}")
_CURRENT_NAME = re.compile(r"\b(?:sale|special|now|current|final|new|actual|reduced|discounted|our|promo)(?:price)?\b")
_FORMER_NAME = re.compile(rf"\b(?:{'|'.join(old_prices.IN_MARKUP)})(?:price)?\b")
_OTHER_NAME = re.compile(
    r"\b(?:sav(?:e|ings?)|shipping|delivery|postage|versand\w*|instal+ments?|financ\w+|klarna|afterpay|parcel\w+|"
    r"discount-(?:amount|percent\w*|value)|coupon|warranty|deposit|points|ecotax|eco-?part\w*)\b"
)
_OTHER_LEAD = re.compile(
    r"(?:\b(?:sav(?:e|ings?)|(?<!free )(?:shipping|delivery|postage)|over|above|under|spend|up to|payments? of|"
    r"instal+ments? of|deposit|fee|extra|versand\w*|lieferung|spar(?:en|st)|ersparnis|livraison|économi\w+|"
    r"(?:offerte|gratuite) dès|dont|env[ií]o|ahorr\w+|spedizione|risparmi\w*|frete|economize|verzend\w+|bespaar|"
    r"dostawa|doprava|доставка|скидка|экономия)\b[^\d.!|]{0,12}|运费|立省|节省|[满减+]|\d ?[x×](?: de)?)[\s:：]*$",
    re.IGNORECASE,
)
_OTHER_TAIL = re.compile(
    r"\s*(?:off\b|shipping|delivery|postage|deposit|cashback|versand(?:kosten)?\b|rabatt|gespart|"
    r"de (?:réduction|remise))",
    re.IGNORECASE,
)
_PARTIAL_NAME = re.compile(
    r"\b(?:monthly|(?:unit|per)-price|price-(?:per|unit|tax)|grundpreis|(?:ex|excl|excluding)-?(?:vat|tax))\b"
)
_BEFORE_TAX = r"\(?(?:ex(?:cl|cluding)?\.? ?(?:vat|tax|btw|gst)|HT|netto|bez dph|sin iva|\+ ?(?:vat|iva))\b"
_PARTIAL_LEAD = re.compile(rf"(?<!\w){_BEFORE_TAX}[\s:)]*$", re.IGNORECASE)
_PARTIAL_TAIL = re.compile(
    r"\s*(?:(?:/|per |a |pro |par |al |por )\s*(?:mo\b|month|mth|week|monat|mois|m[eê]s|мес|\d* ?(?:kg|g|ml|l|oz)\b)|"
    rf"monthly|mtl|/?[月期]|{_BEFORE_TAX})",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class PriceTag:
    node: LexborNode  # has the digits
    holder: LexborNode  # has the whole amount and its label
    value: Number
    role: Role
    text: str
    is_named: bool  # the markup calls it a price
    is_hidden: bool


def price(page: ParsedPage, css: str, /, *, used: bool = True) -> Number | None:
    """The price to pay in the elements that match `css`. Without `used`, only a new article's counts."""
    if not isinstance(css, str):
        raise ValueError("page.price takes a CSS selector")
    tags = [tag for tag in islice(price_tags(page, select(page.root, css)), 20) if tag.role in PAYABLE]
    # Shops print 0.00 for a product that has no price just now.
    tags = [tag for tag in tags if tag.value and (used or not is_second_hand(page, tag.holder))]
    tags = [tag for tag in tags if not tag.is_hidden] or tags
    tags = [tag for tag in tags if tag.role != "partial"] or tags
    if not tags:
        return None
    paid = current_price([tag for tag in tags if tag.is_named] or tags)
    page.trail.numbers.append(paid.holder)
    return paid.value


def current_price(tags: list[PriceTag]) -> PriceTag:
    """The first tag, unless one beside it has replaced it."""
    first, *later = tags[:4]
    around = {node.mem_id for node in islice(self_and_ancestors(first.holder), 4)}
    for tag in later:
        is_near = any(node.mem_id in around for node in islice(self_and_ancestors(tag.holder), 4))
        if is_near and 0 < tag.value < first.value and _replaces(tag, first):
            return tag
    return first


def _replaces(lower: PriceTag, higher: PriceTag) -> bool:
    if lower.role != higher.role:
        return lower.role != "partial" and (higher.role == "former" or lower.role == "current")
    # Of two like prices side by side, a style sheet strikes out the higher.
    are_siblings = lower.holder.parent is not None and lower.holder.parent == higher.holder.parent
    return are_siblings and lower.value > higher.value / 4 and _shape(lower) == _shape(higher)


def _shape(tag: PriceTag) -> str:
    return re.sub(r"[\d\s.,]+", "", tag.text)


def price_tags(page: ParsedPage, scopes: list[LexborNode]) -> Iterator[PriceTag]:
    """The amounts of money that are not another product's, in the page's order."""
    done: set[tuple[int, int]] = set()
    might_hold_money = cache(_might_hold_money)
    for node, text in islice(texts_in(scopes, _DIGIT), _MOST_NUMBERS):
        is_likely = len(text.strip()) <= _LONGEST_TAG and any(
            map(might_hold_money, islice(self_and_ancestors(node), 4))
        )
        if is_likely and not page.subject.is_foreign(node) and (found := _amounts(page, node)):
            holder, written, amounts = found
            fresh = [figure for figure in amounts if (holder.mem_id, figure.start) not in done]
            done.update((holder.mem_id, figure.start) for figure in fresh)
            if fresh:
                yield from _tags(page, node, holder, written, fresh)


def _might_hold_money(node: LexborNode) -> bool:
    """A quick look, since most numbers on a page are not money."""
    text = node.text(strip=True, separator=" ")
    is_short = len(text) < 10 * _LONGEST_TAG
    return is_short and (has_currency(text) or ",-" in text or PRICE_NAME.search(names_of(node)) is not None)


def _amounts(page: ParsedPage, node: LexborNode) -> tuple[LexborNode, str, list[Figure]] | None:
    """Widens to take in the currency, the cents and the label, which shops set in elements of their own."""
    best: tuple[LexborNode, str, list[Figure]] | None = None
    for part in islice(self_and_ancestors(node), 4):
        written, start, end = _written(part, node)
        if not written or (best and part.mem_id in page.subject.heading_path):
            break
        is_named = len(written) < 20 and "%" not in written and PRICE_NAME.search(names_of(part)) is not None
        if not (is_named or has_currency(written) or ",-" in written):
            continue
        every = list(figures(written, page.locale))
        own = [figure for figure in every if figure.start < end and start < figure.end]
        amounts = [figure for figure in own if figure.is_money or (is_named and len(every) == 1)]
        is_alone = len(every) == 1 or sum(figure.is_money for figure in every) == 1
        is_only_a_label = is_alone and best is not None and len(written) - len(best[1]) <= _LONGEST_LABEL
        if best and best[2][0].is_money and not is_only_a_label:
            break
        if amounts:
            best = part, written, amounts
    return best


def _written(holder: LexborNode, node: LexborNode) -> tuple[str, int, int]:
    """The holder's text, in which $229<sup>99</sup> is $229.99, and the node's span in it. Empty if it is long."""
    kept = {part.mem_id for part in islice(self_and_ancestors(node), 4)}
    text, places = "", []
    stack = [(holder, False)]
    while stack:
        part, is_own = stack.pop()
        if not part.is_text_node:
            if part.mem_id in kept or not (part.tag in UNSEEN or is_struck(part)):
                children = list(islice(part.iter(include_text=True), 40))[::-1]
                stack += [(child, part.mem_id == node.mem_id) for child in children]
        elif piece := " ".join((part.text_content or "").split()):
            text += _joint(text, piece) + piece
            if len(text) > _LONGEST_TAG:
                return "", 0, 0
            if is_own:
                places += [len(text) - len(piece), len(text)]
    return text, min(places, default=0), max(places, default=0)


def _joint(text: str, piece: str) -> str:
    if not text or (text[-1].isdigit() and piece[0] in ".,") or (piece[0].isdigit() and re.search(r"\d[.,]$", text)):
        return ""
    if text[-1].isdigit() and _CENTS.fullmatch(piece) and "%" not in piece and not re.search(r"\d[.,]\d\d?$", text):
        return "," if re.search(r"\.\d{3}$", text) else "."
    return " "


def _tags(
    page: ParsedPage, node: LexborNode, holder: LexborNode, written: str, amounts: list[Figure]
) -> Iterator[PriceTag]:
    around = [part for part in islice(self_and_ancestors(node), 6) if part.mem_id not in page.subject.heading_path] or [
        node
    ]
    depth = next((place for place, part in enumerate(around) if part.mem_id == holder.mem_id), 0)
    names = [names_of(part) for part in around]
    is_named = any(PRICE_NAME.search(name) for name in names[: depth + 3])
    marked = "struck" if any(map(is_struck, around[: depth + 2])) else _role_in_markup(names[: depth + 1])
    for figure in amounts:
        role = marked if marked == "struck" else _role_in_words(figure, written) or marked
        yield PriceTag(node, holder, figure.value, role, written, is_named, is_hidden(node))


def _role_in_markup(names: list[str]) -> Role:
    for name in names:
        if _OTHER_NAME.search(name):
            return "other"
        if _PARTIAL_NAME.search(name):
            return "partial"
        if _FORMER_NAME.search(name):
            return "former"
        if _CURRENT_NAME.search(name):
            return "current"
    return "plain"


def _role_in_words(figure: Figure, written: str) -> Role | None:
    if figure.value < 0 or _OTHER_TAIL.match(written, figure.end) or _OTHER_LEAD.search(written[: figure.start]):
        return "other"
    if _PARTIAL_TAIL.match(written, figure.end) or _PARTIAL_LEAD.search(written[: figure.start]):
        return "partial"
    return "former" if is_former(figure) else "current" if is_current(figure) else None
