"""Converts clauses such as "under $50" or "that mention Go" to conditions, and joins them by and/or."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from typing import Literal, NamedTuple

from agents.crawl.values.severities import CHINESE_LEVELS, LEVELS, level_named
from agents.requests.clauses.amounts import UnusableError, amount_of, currency_of, date_of, days_of, period_of
from agents.requests.fields import field_in, names_a
from agents.requests.grammar.sentence import Clause, Sentence
from agents.subscriptions.conditions import (
    COMPARE,
    AnyOf,
    Comparison,
    Condition,
    Dated,
    Matches,
    Mentions,
    Moves,
    Number,
    Release,
    Stock,
    Version,
)

NO_FIELD = ""  # the field of a number that came with none

_COMPARISONS: dict[str, Comparison] = {
    "or_less": "<=",
    "at_most": "<=",
    "or_more": ">=",
    "at_least": ">=",
    "below": "<",
    "above": ">",
    "older": "<",
    "newer": ">",
    "unequal": "!=",
    "equal": "=",
    "reaching": "<=",
    "released": ">=",
}
_OPPOSITE: dict[Comparison, Comparison] = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}


class Filter(NamedTuple):
    """What one clause asks of a row. Its fields are still as the user named them."""

    conditions: tuple[Condition, ...]
    clause: Clause


def comparison(clause: Clause) -> list[Condition]:
    field = "CVSS" if "cvss" in clause else _measured(clause)
    number = partial(Number, field=field, currency=currency_of(clause), period=period_of(clause))
    if "none_of" in clause:
        return [number(comparison="=", value=0)]
    if span := clause.get("range"):
        low, high = sorted(_ends(span))
        inside: list[Condition] = [
            number(comparison=">=", value=low),
            number(comparison="<=", value=high),
        ]
        outside = (number(comparison="<", value=low),), (number(comparison=">", value=high),)
        return [AnyOf(options=outside)] if _is_denied(clause) else inside
    return [number(comparison=_comparison(clause), value=amount_of(clause["amount"]))]


def version(clause: Clause) -> list[Condition]:
    value = clause["dotted_version"].key.removesuffix(".x")
    return [Version(field="version", comparison=_comparison(clause), value=value)]


def moves(clause: Clause) -> list[Condition]:
    down = any(rule in clause for rule in ("falls", "cheaper", "a_fall"))
    up = any(rule in clause for rule in ("rises", "dearer", "a_rise"))
    amount = clause.get("amount")
    direction: Literal["down", "up"] = "down" if down else "up"
    return [
        Moves(
            field="price" if "cheaper" in clause or "dearer" in clause else _measured(clause),
            direction="either" if down == up else direction,
            by=abs(amount_of(amount)) if amount else 0,
            percent="percent" in clause or "percent_word" in clause,
        )
    ]


def follows_telling(topic: Clause) -> bool:
    return topic.tokens[topic.parts[0][1] - 1].key in ("me", "us", "know", "hear")


def stock(clause: Clause) -> list[Condition]:
    """A size or a colour is a field of its own. Of several sizes, any will do."""
    available = ("sold_out" not in clause) != _is_denied(clause)
    sizes = [f"size {size.typed}" for size in clause.all("size_value")]
    colours = [f"colour {colour.typed}" for colour in (*clause.all("colour_value"), *clause.all("other_colour"))]
    groups = [fields for fields in (sizes, colours) if fields] or [["availability"]]
    return [_any_of([Stock(field=field, available=available) for field in fields]) for fields in groups]


def severity(clause: Clause) -> list[Condition]:
    """ "Medium or higher" is each level that it covers, by the user's own word where there is one."""
    levels = clause.all("level_word") or clause.all("level")
    typed = [word for level in levels for word in level.key.partition("-")[0].split("/")]
    if "threshold" not in clause:
        negated = _is_denied(clause) or "no_need" in clause
        return [Mentions(words=tuple(dict.fromkeys(typed)), field="severity", negated=negated)]
    sign = next((sign for rule, sign in _COMPARISONS.items() if rule in clause), ">=" if "or_worse" in clause else ">")
    compare, edge = COMPARE[_OPPOSITE[sign] if _is_denied(clause) else sign], level_named(typed[0])
    names = LEVELS if typed[0].isascii() else CHINESE_LEVELS
    covered = [typed[0] if level == edge else name for level, name in enumerate(names) if compare(level, edge)]
    if not covered:
        raise UnusableError(clause.typed)
    return [Mentions(words=tuple(covered), field="severity")]


def release(clause: Clause) -> list[Condition]:
    types = [one.meaning("type_") for one in clause.all("release_type")] or [clause.meaning("type_") or "patch"]
    negated = _is_denied(clause)
    releases: list[Condition] = [Release.model_validate({"type": one, "negated": negated}) for one in types]
    if stages := tuple(stage.typed for stage in clause.all("stage")):  # "no patch releases or betas"
        releases.append(Mentions(words=stages, negated=True))
    return releases if negated else [_any_of(releases)]


def cancelled(clause: Clause) -> list[Condition]:
    fates = [fate.typed for fate in (*clause.all("fate"), *clause.all("further_fate"))]
    return [Mentions(words=tuple(dict.fromkeys(fates)), negated=_is_denied(clause))]


def pattern(clause: Clause) -> list[Condition]:
    slashed, searched = clause.get("slashed"), clause.get("searched")
    typed = slashed.text[slashed.span[0] + 1 : slashed["closing_slash"].span[0]] if slashed else clause["quote"].typed
    try:
        return [Matches(pattern=typed, field=searched and _searched_field(searched), negated=_is_denied(clause))]
    except ValueError:
        raise UnusableError(clause.typed) from None


def words(clause: Clause) -> list[Condition]:
    searched = clause.get("searched") or clause.get("tested")
    field = None if searched is None else _searched_field(searched)
    negated = _is_denied(clause) != ("vanishes" in clause)
    terms = [keyword_in(term) if is_bare(clause) else term.typed for term in clause.all("term")]
    if "quote" not in clause:
        terms = [word for term in terms for word in _alternatives(term)]
    terms += [said.typed for said in (*clause.all("sentence_said"), *clause.all("field_value"))]
    if "person" in clause or "channel" in clause:
        terms = [term.lstrip("@#") or term for term in terms]
    joiners = clause.all("term_joiner")
    if not negated and joiners and "and" in joiners[-1] and "topic" not in clause and "only" not in clause:
        return [Mentions(words=(term,), field=field) for term in terms]
    return [Mentions(words=tuple(dict.fromkeys(terms)), field=field, negated=negated)]


def _alternatives(term: str) -> list[str]:
    """ "Rust/Go" is either of two words, where "CI/CD" and "r/rust" are one."""
    parts = term.split("/")
    return [term] if term.isupper() or " " in term or min(map(len, parts)) < 2 else parts


def is_bare(clause: Clause) -> bool:
    """Whether nothing like "that mention" says that its words are to be looked for."""
    return any(rule in clause for rule in ("excluded", "only", "byline"))


def keyword_in(term: Clause) -> str:
    """To skip "sponsored posts" is to skip what says "sponsored", but "boring posts" do not say so."""
    keyword, nouns = term.typed, term.all("rows_word")
    if nouns and nouns[-1].span[1] == term.span[1]:
        keyword = term.text[term.span[0] : nouns[-1].span[0]].strip()
    if "quote" not in term and (staged := Sentence(keyword).whole("staged_version")):  # "rc 版" is "7.4rc1" on the page
        keyword = staged["stage"].typed
    if "quote" not in term and names_a("no_keyword", keyword):
        raise UnusableError
    return keyword


def dated(clause: Clause, today: date) -> list[Condition]:
    name = clause.get("date_name")
    field = clause.meaning("as_") or (name.typed if name else "date")
    earliest, latest = _span_of_days(clause, today)
    if not _is_denied(clause):
        return [Dated(field=field, earliest=earliest, latest=latest)]
    before = [] if earliest is None else [Dated(field=field, latest=_shifted(earliest, -1))]
    after = [] if latest is None else [Dated(field=field, earliest=_shifted(latest, 1))]
    return [AnyOf(options=(tuple(before), tuple(after)))] if before and after else [*before, *after]


def combined(filters: Sequence[Filter]) -> tuple[Condition, ...]:
    """All must hold, except across an "or".

    It joins only its two neighbours ("in stock and under 50 or rated over 4"), unless a comma or an "and" on both
    sides shows that it parts whole groups.
    """
    ors = [index for index, one in enumerate(filters) if index and joined_by(one, "or")]
    loose = any(
        filters[index].clause.own[0].key == ","
        or (index > 1 and index + 1 < len(filters) and all(joined_by(filters[index + step], "and") for step in (-1, 1)))
        for index in ors
    )
    if loose:
        groups = [filters[start:end] for start, end in zip([0, *ors], [*ors, len(filters)], strict=True)]
        return (AnyOf(options=tuple(tuple(c for one in group for c in one.conditions) for group in groups)),)
    choices: list[list[tuple[Condition, ...]]] = []
    for index, one in enumerate(filters):
        if index not in ors:
            choices.append([])
        choices[-1].append(one.conditions)
    every = (options[0] if len(options) == 1 else (AnyOf(options=tuple(options)),) for options in choices)
    return tuple(dict.fromkeys(condition for conditions in every for condition in conditions))


def joined_by(one: Filter, joiner: str) -> bool:
    first = one.clause.get(joiner)
    return first is not None and first.span[0] == one.clause.span[0]


def _any_of(conditions: Sequence[Condition]) -> Condition:
    return AnyOf(options=tuple((one,) for one in conditions)) if len(conditions) > 1 else conditions[0]


def _is_denied(clause: Clause) -> bool:
    return sum(len(clause.all(rule)) for rule in ("exclusion", "denial", "afterthought")) % 2 == 1


def _comparison(clause: Clause) -> Comparison:
    found: Comparison = next((sign for rule, sign in _COMPARISONS.items() if rule in clause), "=")
    return _OPPOSITE[found] if _is_denied(clause) else found


def _measured(clause: Clause) -> str:
    named = clause.get("measure") or clause.get("known_measure") or clause.get("short_noun")
    unit = clause.get("unit") or clause.get("as_discount")
    if named and _is_for_sale(named, clause):
        return "price"
    if named and not (unit and names_a("tally_unit", unit.typed) and not names_a("measure_like", named.typed)):
        return field_in(named)
    if "money" in clause and "as_discount" not in clause:
        return "price"
    if "years" in clause:
        return "year"
    return field_in(unit) if unit else NO_FIELD


def _is_for_sale(named: Clause, clause: Clause) -> bool:
    """In "if the speaker goes below £40" the noun is a thing, and in "with a deposit under £40" it is a sum."""
    if "money" in clause and names_a("thing", named.typed):
        return True
    if names_a("measure_like", named.typed) or clause.own[0].key in ("with", "having", "whose", "where", "and"):
        return False
    is_falling = any(rule in clause for rule in ("below", "at_most", "or_less", "falls"))
    is_the_source = "source" in named.tokens[named.parts[0][2]].after
    return is_falling and ("money" in clause or (is_the_source and "percent" in clause and "moves" in clause))


def _ends(span: Clause) -> tuple[float, float]:
    low, high = amount_of(span["low"]), amount_of(span["high"])
    if "scale" in span["high"] and "scale" not in span["low"]:
        # "20-30k" starts at 20,000, and "500-2k" at 500.
        bare = amount_of(span["high"]["number"])
        if 0 < low <= bare:
            low *= high / bare
    return low, high


def _searched_field(searched: Clause) -> str | None:
    if searched.key in ("text", "body", "正文"):
        return None
    return "title" if searched.key in ("titles", "headline", "headlines", "标题") else searched.typed.lower()


def _span_of_days(clause: Clause, today: date) -> tuple[int | date | None, int | date | None]:
    if period := clause.get("period"):
        days = days_of(period)
        if "aged" in clause:
            return None, -days - 1
        looks_back = "past" in clause or ("soon" in clause and "date_of_past" in clause)
        return (-days, None) if looks_back else (0, days)
    if dates := [date_of(one, today) for one in clause.all("calendar_date")]:
        first, last = min(dates), max(dates)
        spans = {
            "after": (_shifted(last, 1), None),
            "since": (first, None),
            "before": (None, _shifted(first, -1)),
            "until": (None, last),
        }
        return next((span for rule, span in spans.items() if rule in clause), (first, last))
    for rule, day in (("yesterday", -1), ("today", 0), ("tomorrow", 1)):
        if rule in clause:
            return day, day
    days = 7 if "this_week" in clause else 30
    return (-days, None) if "date_of_past" in clause else (0, days - 1)


def _shifted(day: int | date, by: int) -> int | date:
    return day + by if isinstance(day, int) else day + timedelta(by)
