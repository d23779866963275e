"""How well a column fits a field. Each fit is a sum of signals; above zero, the column will do."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean

from agents.crawl.induction.lists.column import Column, is_date
from agents.crawl.induction.lists.hooks import GENERIC
from agents.crawl.induction.vocabulary import Concept, affinity, concept_of, head_concept, words_of
from agents.crawl.values.numbers import read_number
from agents.crawl.values.stock import in_stock

VERSION = r"(?<![\d.])v?\d+(?:\.\d+)+(?:[-+]?[a-zA-Z][\w.]*)?"
YEAR = r"\b(?:1[89]|20)\d\d\b"

_STRESS = frozenset({"em", "mark", "b", "strong", "i", "code", "sub", "sup"})
_FORMER = frozenset({"old", "was", "original", "compare", "msrp", "rrp", "before", "previous", "strike", "原价"})
_SAVING = frozenset({"save", "saving", "off", "shipping", "delivery", "unit", "per", "installment", "month", "monthly"})
_CURRENT = frozenset({"sale", "current", "now", "special", "final", "actual", "现价"})
# What values of a kind look like, for pages whose markup does not say.
_LOOKS = {
    "author": re.compile(r"^(?:[Bb]y |@\w+$|[A-ZÀ-Ž][\w'’.-]+(?: (?:[A-ZÀ-Ž][\w'’.-]*|van|von|de|and)){1,4}$)"),
    "location": re.compile(r"^[^\d,]{2,30}, ?[A-Z][^\d]{1,30}$|(?i:\b(?:remote|hybrid|online)\b)|^\w{1,8}[市省区县]$"),
    "salary": re.compile(r"[$€£¥]\s?\d|\d ?[kK万€]"),
    "duration": re.compile(r"^\d+(?::\d\d){1,2}$|\d ?(?:h|hours?|min|minutes|weeks?|分钟|小时)\b"),
    "version": re.compile(VERSION),
    "year": re.compile(rf"^\(?{YEAR}\)?$"),
    "rating": re.compile(r"^\d(?:[.,]\d\d?)(?:$| ?/| out of)"),
    "status": re.compile(
        r"(?i)^\W*(?:operational|degraded.*|.*outage|maintenance|up|down|ok|open|closed|(?:in)?active|pending|on time|"
        r"delayed|cancell?ed|resolved|passed|failed|正常|异常|已\w{2}|\w{2}中)$"
    ),
    "rank": re.compile(r"^#?\d{1,3}\.$|^#\d+$"),
}
_IDENTIFIER_FIELD = re.compile(r"(?i)\b(?:number|no\.?|id|code|reference|sku|isbn|cve)$|[编文型]号$|代码$")
_IDENTIFIER = re.compile(r"#?(?=.*\d)[A-Z\d][A-Za-z\d./:-]{3,30}")
# Short free text that often has no name in the markup. It is guessed from the order of the record's spare values.
_GUESSABLE = frozenset({"company", "brand", "category", "venue", "location", "source", "author", "artist"})


def title_fit(column: Column, field: str, echoes: Sequence[str]) -> float:
    """`echoes` holds, for each record, the letters of its links and picture captions, which tend to repeat a title."""
    if column.is_address:
        return 0.0
    echoed = fmean(_is_echoed(value, echo) for value, echo in zip(column.values, echoes, strict=True) if value)
    named = max(column.named(field), 0.9 * column.named("title"))
    signals = (
        1.0,
        0.9 * named,
        0.8 * column.in_heading,
        0.2 * column.in_bold,
        0.6 * column.in_link,
        0.5 * echoed,
        0.7 * min(1.0, column.length / 35),  # longer than a tag or a name
        -0.6 * max(0.0, math.log2(column.length / 110)),  # and shorter than a summary
        -0.55 * math.log2(column.pieces),
        -1.0 * _holds_other_values(column),
        -0.6 * column.fragments * (not named),
        0.3 * column.opens - 0.3 * column.position,
        -0.9 * _named_otherwise(column, concept_of("title"), concept_of(field)),
        -1.0 * max(column.dates if column.length < 32 else 0, column.money if column.length < 25 else 0),
        -0.9 * column.share(_is_mostly_digits),
        -1.4 * bool(column.field.attr and column.records[0].size),  # what a reader sees comes first
        -0.3 * bool(column.field.own or column.field.line > 1 or column.field.part),
        -1.5 * bool(column.field.above or column.field.pattern or column.field.beside),
        -1.0 * bool(column.field.label and not named),
    )
    # Titles differ, though a shop may sell one name in several colours.
    variety = column.variety ** (0.2 if named > 0.8 else 0.5)
    return sum(signals) * _durability(column) * _soundness(column) ** 1.5 * (0.25 + 0.75 * variety)


def link_fit(column: Column, field: str, title: Column | None, links: Sequence[Column]) -> float:
    if not column.is_address or _is_image(column) != (concept_of(field) is concept_of("image")):
        return 0.0
    which = " ".join(word for word in words_of(field) if word not in ("link", "url", "page", "链接", "网址"))
    twins = sum(other.values == column.values and other.cells != column.cells for other in links)
    signals = (
        1.0,
        1.5 * (title is not None and column.is_nested_with(title)),
        2.2 * (column.named(which) if which else 0.0),  # "apply link", "link to the PDF"
        0.4 * min(twins, 1),  # a card links to its own page from its picture too
        0.3 * column.named("bookmark"),
        0.3 * (len({cell.text for _, cell, _ in column.filled}) > 1),  # not a button that says the same each time
        -0.3 * column.position,
        -0.6 * _named_otherwise(column, concept_of("title"), concept_of("link"), concept_of("image")),
    )
    return sum(signals) * _durability(column) * _soundness(column) * (0.1 + 0.9 * column.variety)


def value_fit(column: Column, field: str, kind: str | None, others: Sequence[Column]) -> float:
    """The fit for any field but a title or a link."""
    if column.is_address or not (column.header or column.share(re.compile(r"\w").search)):
        return 0.0
    concept = concept_of(field)
    name = concept.name if concept else ""
    named = column.named(field)
    if name == "price":
        evidence = _price(column, field, named, others)
    elif kind == "date":
        evidence = _date(column, named)
    elif kind == "number":
        evidence = _number(column, name, named)
    elif kind == "stock":
        evidence = column.share(lambda value: not value.isdecimal() and in_stock(value) is not None) * (1 + named)
    elif name == "description":
        evidence = _description(column, named)
    else:
        evidence = _text(column, field, name, named)
    if evidence <= 0 or (column.field.above and kind != "date" and named < 0.6):
        return 0.0
    signals = (
        evidence,
        -0.5 * _named_otherwise(column, concept) * (named < 0.9),
        -(0.0 if name == "description" else 0.3 if kind in (None, "text") else 0.12) * math.log2(column.pieces),
        -0.3 * bool(column.field.attr),
        -0.1 * bool(column.field.options.keys() & {"own", "line", "part", "above"}),
        -0.05 * column.position,
    )
    mixed = name == "price"  # a sale price and a plain one stand in different places
    return sum(signals) * _durability(column) * (column.coverage if mixed else _soundness(column)) ** 0.7


def is_former_price(field: str) -> bool:
    return not {*_FORMER, "list", "regular"}.isdisjoint(words_of(field))


def _price(column: Column, field: str, named: float, others: Sequence[Column]) -> float:
    priced = max(column.money, column.numbers * (named > 0.5))
    if priced < 0.4:
        return 0.0
    words = {word for clue in column.clues if clue.weight > 0.8 for word in words_of(clue.name)}
    former = max(bool(words & _FORMER) * (column.pieces < 2), 1 - sum(map(bool, column.figures)) / len(column.filled))
    if is_former_price(field):
        return former * (1 + named)
    signals = (
        0.8 * priced + 0.4 * column.money,
        0.6 * named,
        0.2 * bool(words & _CURRENT),
        -1.0 * former,
        -0.6 * bool(words & _SAVING - set(words_of(field))),
        -0.8 * _undercut(column, others),
        -0.8 * _lacks_cents(column, others),
        -0.3 * (column.length > 40),
        -0.4 * (not column.is_whole),  # only an element's markup shows what is struck out
    )
    return sum(signals)


def _undercut(column: Column, others: Sequence[Column]) -> float:
    """How often the record shows a somewhat lower price too, which makes this one the price before a sale."""
    rivals = [
        other
        for other in others
        if not other.is_address
        and not other.field.attr
        and other.money > 0.8
        and other.length < 25
        and not any(_SAVING & set(words_of(clue.name)) for clue in other.clues)
    ]
    return fmean(
        any(0.35 * _amount(value) < _amount(rival.figures[place]) <= _amount(value) - 1 for rival in rivals)
        for place, value in enumerate(column.figures)
        if column.values[place]
    )


def _lacks_cents(column: Column, others: Sequence[Column]) -> bool:
    """Shops set the cents apart, so an element may hold the whole units alone."""
    return any(
        0 < _amount(theirs) - _amount(mine) < 1 and _amount(mine) % 1 == 0
        for other in others
        if other.money > 0.5 and not other.is_address
        for mine, theirs in zip(column.figures, other.figures, strict=True)
    )


@lru_cache(maxsize=1024)
def _amount(text: str) -> float:
    return read_number(text) or 0.0


def _date(column: Column, named: float) -> float:
    if column.dates < 0.5 and not (named > 0.7 and column.length < 50 and column.share(_has_digit) > 0.5):
        return 0.0
    timed = column.share(re.compile(r"\d:\d\d").search) * column.full_dates
    return (
        0.6 * column.dates
        + 0.4 * column.full_dates
        + 0.7 * named
        + 0.1 * column.variety
        + 0.15 * timed
        - column.length / 300
    )


def _number(column: Column, name: str, named: float) -> float:
    looks = column.share(_LOOKS[name].search) if name in _LOOKS else 0.0
    if name == "year" and column.share(re.compile(YEAR).search) > 0.7:
        return 0.5 + looks + named
    if name == "rating" and column.share(lambda value: _amount(value) > 100) > 0.1:
        return 0.0  # how many people rated it
    if column.share(_has_digit) < 0.4 or column.length > 120 or (named < 0.25 and looks < 0.6):
        return 0.0
    return 1.2 * named + 0.6 * looks + 0.4 * column.numbers + 0.2 * (column.variety > 0) - 0.5 * column.dates


def _description(column: Column, named: float) -> float:
    if column.variety < 0.5 or (column.length < 25 and named < 0.5):
        return 0.0
    is_paragraph = fmean(cell.tag == "p" or cell.core.tag == "p" for _, cell, _ in column.filled)
    # Prose comes in long runs. A box of many short values can be as long in all.
    prose = min(1.0, column.length / column.pieces / 60)
    return 0.8 * named + 0.9 * prose + 0.3 * is_paragraph - 0.5 * column.dates - 0.4 * column.in_heading - 0.2


def _text(column: Column, field: str, name: str, named: float) -> float:
    looks = column.share(_LOOKS[name].search) if name in _LOOKS else 0.0
    if column.variety == 0 and (column.in_button > 0.5 or affinity(field, column.filled[0][2]) > 0.9):
        return 0.0  # a button's caption, or the label itself
    if named >= 0.3:
        is_other_type = bool(name) and name != "duration" and column.dates > 0.8 and column.length < 25
        return 1.3 * named + 0.3 * looks + 0.2 * (column.variety > 0) - 0.3 * (column.length > 100) - is_other_type
    if not name and _IDENTIFIER_FIELD.search(field):
        return 0.5 * column.share(_IDENTIFIER.fullmatch) * column.variety * (1 - column.dates)
    if name == "version":
        return looks * (0.5 + 0.3 * column.in_heading) if looks > 0.6 else 0.0
    plain = (
        column.wordy
        * (1 - max(column.dates, column.money))
        * (column.length < 60)
        * (not (column.field.attr or column.field.above))
    )
    guess = 0.3 * plain * (column.variety > 0) - 0.1 * column.position if name in _GUESSABLE else 0.0
    return guess + (0.5 * looks if looks > 0.4 and (column.variety > 0 or name == "status") else 0.0)


def _named_otherwise(column: Column, *own: Concept | None) -> float:
    """How clearly the page says that the column is some other thing."""
    strongest = max(
        (clue.weight for clue in column.clues if head_concept(clue.name) in own and head_concept(clue.name)), default=0
    )
    other = max((clue.weight for clue in column.clues if head_concept(clue.name) not in (None, *own)), default=0)
    return max(0.0, min(1.0, other) - strongest / 2) if other > 0.75 else 0.0


def _holds_other_values(column: Column) -> bool:
    """Whether a part of the text is something else: a date, a badge that recurs, or a value with a name of its own."""
    if not column.is_whole:
        return False
    parts = [
        part
        for _, cell, _ in column.filled
        for part in cell.subtree(12)[1:]
        if part.size and part.core is part and part.tag not in _STRESS
    ]
    own = (None, concept_of("title"), concept_of("link"))
    named = sum(any(head_concept(name) not in own for name in part.names) for part in parts)
    dated = sum(is_date(part.text) and part.size < 22 for part in parts)
    recurring = len(parts) - len({part.text for part in parts})
    return max(named, dated) > len(parts) / 3 or recurring >= max(1, len(parts) / 2)


def _soundness(column: Column) -> float:
    """The share of records for which the column gives the right thing, less those for which it gives another."""
    return column.coverage * max(0.05, 1 - 0.9 * (1 - column.purity))


def _durability(column: Column) -> float:
    """Slightly under 1, so that of two columns that fit alike the one with the better selector wins."""
    return 1 - 0.005 * column.cost - 0.01 * max(0.0, column.cost - GENERIC)


def _is_image(column: Column) -> bool:
    return column.filled[0][1].tag == "img"


def _has_digit(value: str) -> bool:
    return any(map(str.isdigit, value))


def _is_mostly_digits(value: str) -> bool:
    return sum(map(str.isdigit, value)) >= sum(map(str.isalpha, value))


def _is_echoed(value: str, echo: str) -> bool:
    words = re.findall(r"[^\W_]+", value[:150].casefold())
    return len(value) > 3 and sum(word in echo for word in words) > 0.6 * len(words)
