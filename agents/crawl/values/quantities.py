"""A number with what its words say of it: the currency, the period that it is paid for, and a range's upper end."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from agents.crawl.values.currencies import currency_as_written
from agents.crawl.values.numbers import Figure, figures, has_currency, read_number

Period = Literal["hour", "day", "week", "fortnight", "month", "quarter", "year"]

_IN_A_YEAR: dict[Period, int] = {"week": 52, "fortnight": 26, "month": 12, "quarter": 4, "year": 1}
_WORKED = _IN_A_YEAR | {"hour": 2080, "day": 260}  # full time
_LIVED = _IN_A_YEAR | {"hour": 8760, "day": 365}

# For each period: the nouns that follow "per" or a slash, and the words that say it alone.
_PERIOD_WORDS: dict[Period, tuple[str, str]] = {
    "hour": (
        "hour|hr|h|stunde|std|heure|hora|ora|uur|timme|godz|час|小时|小時|時間|时|時",
        r"hourly|p\.?h|stündlich|stundenlohn|时薪|時薪|時給",
    ),
    "day": (
        "day|night|tag|nacht|jour|nuit|d[ií]a|noche|giorno|notte|dag|день|сутки|天|日|晚",
        r"daily|nightly|p\.?d|pppn|day rate|täglich|日薪|日租|日給",
    ),
    "week": (
        "week|wk|w|woche|semaine|semana|settimana|vecka|неделю|周|週|星期",
        r"weekly|p\.?w|pppw|wöchentlich|周薪|周租",
    ),
    "fortnight": ("fortnight", "fortnightly|bi-?weekly"),
    "month": (
        "(?:calendar )?month|mo|mth|mnth|m(?![²³2])|monat|mois|m[eê]s|mese|maand|mnd|mån(?:ad)?|mies|мес(?:яц)?|个?月",
        r"monthly|p\.?c\.?m|pm|monatlich|mtl|mensuel|mensual|mensal|mensile|月薪|月租|月給|月額|\d\d薪",
    ),
    "quarter": ("quarter|qtr|quartal|trimestre|季度?", "quarterly"),
    "year": (
        "year|yr|y|annum|a|jahr|an|année|a[ñn]o|anno|jaar|år|rok|год|年",
        r"yearly|annual(?:ly)?|p\.?a|lpa|jährlich|annuel|anual|annui|年薪|年租|年収",
    ),
}
_PER = r"(?:[/／每] ?|(?<![^\W\d])(?:per|an?|each|every|pro|im|par|por|al|ao|all['’]|в|за) ?\b)"
_TO = re.compile(r"(?i)(?:\D{0,12}?(?:[-–—~～〜至到]|\b(?:to|and|bis|à|a|tot)\b))\s*[A-Z]{0,2}")
_PENSION_PLAN = re.compile(r"(?i)(?<![\d$€£¥,.–-])\b40[13] ?\(?[kb]\b\)?")
_FIGURES = re.compile(r"\d+")
_CLAUSE_END = re.compile(r"[(（;|]|\b(?:plus|with|and)\b")


class Quantity(NamedTuple):
    low: float
    high: float
    currency: str | None = None
    period: Period | None = None

    def per(self, period: Period | None, *, is_pay: bool) -> "Quantity":
        """Pay is earned in working hours and days, and a rent is owed for all of them."""
        if period is None or self.period in (None, period):
            return self
        in_a_year = _WORKED if is_pay else _LIVED
        factor = in_a_year[self.period or period] / in_a_year[period]
        return Quantity(round(self.low * factor, 6), round(self.high * factor, 6), self.currency, period)


@lru_cache(maxsize=8192)
def read_quantity(text: str, number: float | None = None, *, is_pay: bool = False) -> Quantity | None:
    """`number` is what was read from these words in the page's own language, where that is known."""
    text = _PENSION_PLAN.sub("", text)
    stated = read_number(text)
    if stated is None:
        return None
    found = list(figures(text))
    at = next((at for at, figure in enumerate(found) if figure.value == stated), None)
    if at is None:  # "Free"
        return Quantity(stated, stated)
    first, *later = found[at:]
    last = later.pop(0) if later and _is_range(text, first, later[0]) else first
    start = found[at - 1].end if at else 0
    end = next((figure.start for figure in later if figure.is_money), len(text))
    following = _CLAUSE_END.split(text[last.end : end].lstrip(" (（"))[0]
    own_words = f"{text[first.start : last.end]} {following}"
    period = period_in(own_words) or period_in(text[start : first.start])
    currency = currency_as_written(text[start : first.start] + own_words)
    if is_pay and not (currency or period or stated >= 1000) and len(text.split()) > 2:
        return None  # "Competitive, with 25 days off"
    low = stated if number is None else number
    return Quantity(low, low if last is first else last.value * low / stated, currency, period)


@cache  # slow to compile, and most requests do not need it
def _period() -> re.Pattern[str]:
    return re.compile(
        "|".join(
            rf"(?P<{period}>{_PER}(?:{nouns})|(?<![a-z])(?:{alone}))(?![a-zà-ž])"
            for period, (nouns, alone) in _PERIOD_WORDS.items()
        ),
        re.IGNORECASE,
    )


def period_in(text: str) -> Period | None:
    found = _period().search(text)
    return next((period for period in _PERIOD_WORDS if found and found[period]), None)


def has_units(text: str) -> bool:
    """Whether the words hold something that their bare number loses."""
    return _PENSION_PLAN.search(text) is not None or _has_units(_FIGURES.sub("1", text))


@lru_cache(maxsize=1024)
def _has_units(shape: str) -> bool:
    """A column's cells differ in little but their figures, so most are looked up."""
    return has_currency(shape) or period_in(shape) is not None or re.search(r"1k? ?(?:[-–~]|to) ?1", shape) is not None


def _is_range(text: str, first: Figure, second: Figure) -> bool:
    return 0 < first.value < second.value and _TO.fullmatch(text, first.end, second.start) is not None
