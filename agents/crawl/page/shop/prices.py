"""The price to pay, among the old prices, savings, instalments and delivery charges that stand around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Literal

from selectolax.lexbor import LexborNode

from agents.crawl.page.records import select
from agents.crawl.page.shop.surroundings import is_hidden, lineage, names_of, texts_in
from agents.crawl.page.text import UNSEEN, is_struck
from agents.crawl.values.numbers import Figure, Number, figures, has_currency, is_current, is_former

if TYPE_CHECKING:
    from agents.crawl.page import Page

# "former" is only named so: shops keep a class such as regular-price on a price that is not reduced.
Role = Literal["current", "plain", "former", "struck", "other"]

PRICE_NAME = re.compile(r"price|pricing|preis|prix|precio|prezzo|preco|prijs|pris\b|\bcena|fiyat|\bcost\b|money|jiage")

_LONGEST_TAG = 100  # characters; more is a sentence that mentions money
_DIGIT = re.compile(r"\d")
_CENTS = re.compile(r"\d\d(?!\d)\s*\D{0,4}")
_CURRENT_NAME = re.compile(r"\b(?:sale|special|now|current|final|new|actual|reduced|discounted|our|promo)(?:price)?\b")
_FORMER_NAME = re.compile(
    r"\b(?:old|was|regular|original|compare|before|previous|prev|former|rrp|msrp|uvp|crossed|barre|streich|ancien|"
    r"antes|market|list-price|price-list|retail|standard)(?:price)?\b"
)
_OTHER_NAME = re.compile(
    r"\b(?:sav(?:e|ings?)|shipping|delivery|postage|versand\w*|instal+ments?|monthly|financ\w+|klarna|afterpay|parcel\w+|"
    r"(?:unit|per)-price|price-(?:per|unit)|grundpreis|(?:ex|excl|excluding|without)-?(?:vat|tax)|price-tax|"
    r"discount-(?:amount|percent\w*|value)|coupon|warranty|deposit|points|ecotax|eco-?part\w*)\b"
)
_OTHER_LEAD = re.compile(
    r"(?:\b(?:sav(?:e|ings?)|shipping|delivery|postage|over|above|under|spend|up to|payments? of|instal+ments? of|"
    r"deposit|fee|extra|ex(?:cl)?\.? (?:vat|tax)|versand\w*|lieferung|spar(?:en|st)|ersparnis|livraison|économi\w+|dès|"
    r"dont|env[ií]o|ahorr\w+|spedizione|risparmi\w*|frete|economize|verzend\w+|bespaar|dostawa|doprava|доставка|"
    r"скидка|экономия)\b[^\d.!|]{0,12}|运费|立省|节省|[满减+]|\d ?[x×](?: de)?)[\s:：]*$",
    re.IGNORECASE,
)
_OTHER_TAIL = re.compile(
    r"\s*(?:(?:/|per |a |pro |par |al |por )\s*(?:mo\b|month|mth|week|monat|mois|m[eê]s|мес|\d* ?(?:kg|g|ml|l|oz)\b)|"
    r"off\b|monthly|mtl|shipping|delivery|postage|deposit|cashback|versand|rabatt|gespart|de (?:réduction|remise)|"
    r"\(?ex(?:cl)?\.? ?(?:vat|tax|btw)|HT\b|bez dph|/?[月期])",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class PriceTag:
    node: LexborNode
    value: Number
    role: Role
    text: str
    is_named: bool  # the markup calls it a price
    is_hidden: bool


def price(page: "Page", css: str, /) -> Number | None:
    """The price to pay in the elements that match `css`."""
    if not isinstance(css, str):
        raise ValueError("page.price takes a CSS selector")
    tags = list(islice(price_tags(page, select(page.root, css)), 20))
    usable = [tag for tag in tags if is_payable(tag)]
    # What is hidden counts only when nothing shows, and a charge only when it is all there is, as a plan's fee is.
    shown = [tag for tag in usable if not tag.is_hidden] or usable
    if shown:
        return current_price([tag for tag in shown if tag.is_named] or shown).value
    return next((tag.value for tag in tags if is_subscription(tag)), None)


def is_payable(tag: PriceTag) -> bool:
    return tag.role not in ("struck", "other")


def is_subscription(tag: PriceTag) -> bool:
    """A price that is itself by the month or by weight. Beside a plain price, it would be an instalment."""
    return tag.role == "other" and tag.is_named and re.search(r"/|\bper\b", tag.text) is not None


def current_price(tags: list[PriceTag]) -> PriceTag:
    """The first tag, unless one beside it has replaced it."""
    first, *later = tags[:4]
    around = {node.mem_id for node in islice(lineage(first.node), 4)}
    for tag in later:
        is_near = any(node.mem_id in around for node in islice(lineage(tag.node), 4))
        if is_near and 0 < tag.value < first.value and _replaces(tag, first):
            return tag
    return first


def _replaces(lower: PriceTag, higher: PriceTag) -> bool:
    if lower.role != higher.role:
        return higher.role == "former" or lower.role == "current"
    # Of two like prices side by side, a style sheet strikes out the higher.
    are_siblings = lower.node.parent is not None and lower.node.parent == higher.node.parent
    return are_siblings and lower.value > higher.value / 4 and _shape(lower) == _shape(higher)


def _shape(tag: PriceTag) -> str:
    return re.sub(r"[\d\s.,]+", "", tag.text)


def price_tags(page: "Page", scopes: list[LexborNode]) -> Iterator[PriceTag]:
    """The amounts of money that are not another product's, in the page's order."""
    done: set[int] = set()
    for node, text in texts_in(scopes, _DIGIT):
        if len(text.strip()) > _LONGEST_TAG or any(part.mem_id in done for part in islice(lineage(node), 4)):
            continue
        if (found := _amounts(page, node)) and not page.surroundings.is_foreign(node):
            holder, written, amounts = found
            done.add(holder.mem_id)
            yield from _tags(page, node, holder, written, amounts)


def _amounts(page: "Page", node: LexborNode) -> tuple[LexborNode, str, list[Figure]] | None:
    """Widens to take in the currency, the cents and the label, which shops set in elements of their own."""
    best = None
    for part in islice(lineage(node), 4):
        written = _written(part, keep=node)
        if written is None or (best and part.mem_id in page.surroundings.spine):
            break
        is_bare = not has_currency(written) and ",-" not in written
        if is_bare and not (len(written) < 20 and PRICE_NAME.search(names_of(part)) and "%" not in written):
            continue
        every = list(figures(written, page.locale))
        amounts = [figure for figure in every if figure.is_money or (is_bare and len(every) == 1)]
        if best and (len(every) != 1 or not amounts or not _is_label_only(written, best[1])):
            break
        if amounts:
            best = part, written, amounts
    return best


def _is_label_only(wider: str, narrower: str) -> bool:
    return len(wider) - len(narrower) <= 24


def _written(node: LexborNode, keep: LexborNode) -> str | None:
    """The text with split amounts put together, so that $229<sup>99</sup> is $229.99. None if it is long."""
    kept = {part.mem_id for part in islice(lineage(keep), 4)}
    text = ""
    stack = [node]
    while stack:
        part = stack.pop()
        if part.is_text_node:
            if piece := " ".join((part.text_content or "").split()):
                text += _joint(text, piece) + piece
            if len(text) > _LONGEST_TAG:
                return None
        elif part.mem_id in kept or not (part.tag in UNSEEN or is_struck(part)):
            stack += list(islice(part.iter(include_text=True), 40))[::-1]
    return text


def _joint(text: str, piece: str) -> str:
    if not text or (text[-1].isdigit() and piece[0] in ".,") or (piece[0].isdigit() and re.search(r"\d[.,]$", text)):
        return ""
    if text[-1].isdigit() and _CENTS.fullmatch(piece) and "%" not in piece and not re.search(r"\d[.,]\d\d?$", text):
        return "," if re.search(r"\.\d{3}$", text) else "."
    return " "


def _tags(
    page: "Page", node: LexborNode, holder: LexborNode, written: str, amounts: list[Figure]
) -> Iterator[PriceTag]:
    around = [part for part in islice(lineage(node), 6) if part.mem_id not in page.surroundings.spine] or [node]
    depth = next((place for place, part in enumerate(around) if part.mem_id == holder.mem_id), 0)
    names = [names_of(part) for part in around]
    is_named = any(PRICE_NAME.search(name) for name in names[: depth + 3])
    marked = "struck" if any(map(is_struck, around[: depth + 2])) else _role_in_markup(names[: depth + 1])
    for figure in amounts:
        role = marked if marked == "struck" else _role_in_words(figure, written) or marked
        yield PriceTag(holder, figure.value, role, written, is_named, is_hidden(node))


def _role_in_markup(names: list[str]) -> Role:
    for name in names:
        if _OTHER_NAME.search(name):
            return "other"
        if _FORMER_NAME.search(name):
            return "former"
        if _CURRENT_NAME.search(name):
            return "current"
    return "plain"


def _role_in_words(figure: Figure, written: str) -> Role | None:
    if figure.value < 0 or _OTHER_TAIL.match(written, figure.end) or _OTHER_LEAD.search(written[: figure.start]):
        return "other"
    return "former" if is_former(figure) else "current" if is_current(figure) else None
