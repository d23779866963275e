"""Which rows meet a subscription's conditions."""

from calendar import month_name
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from enum import IntEnum

from agents.crawl.rows import REST, Row, Value, is_link, visible
from agents.crawl.target import column_name
from agents.crawl.values import severities, versions
from agents.crawl.values.currencies import is_same_currency, narrowed_currency
from agents.crawl.values.moments import moment_of
from agents.crawl.values.numbers import read_number
from agents.crawl.values.quantities import Quantity
from agents.crawl.values.stock import in_stock, stock_on_page
from agents.subscriptions.conditions import (
    COMPARE,
    AnyOf,
    Condition,
    Dated,
    Leaf,
    Matches,
    Mentions,
    Moves,
    Number,
    Release,
    Stock,
    Version,
    compiled,
    rewritten,
)
from agents.subscriptions.items import measures, urls
from agents.subscriptions.items.columns import is_date, link_column, title_column
from agents.subscriptions.items.keywords import mentions
from agents.subscriptions.spec import Ignored, Spec

_MONTHS = {name: number for number, name in enumerate(month_name) if name}


class Fit(IntEnum):
    """How a row stands to a condition. In this order, "and" is the least of its parts and "or" the greatest."""

    NO = 0
    MISSING = 1  # the row lacks the value: it is not chosen, and re-arms no alert
    NOT_COMPARED = 2  # it is in another currency, or what it says cannot be judged: it is shown apart
    YES = 3


def fit(conditions: Iterable[Condition], row: Row, now: datetime, before: Row | None = None) -> Fit:
    """`now` is in the subscription's zone. `before` has the values that a move is measured from."""
    return min((_fit(condition, row, now, before or {}) for condition in conditions), default=Fit.YES)


def meets(conditions: Iterable[Condition], row: Row, now: datetime, before: Row | None = None) -> bool | None:
    """None where the row does not decide it."""
    return {Fit.YES: True, Fit.NO: False}.get(fit(conditions, row, now, before))


def with_usual_units(spec: Spec, rows: Sequence[Row]) -> Spec:
    """Among monthly rents in pounds, "under 900" is £900 a month."""

    def complete(condition: Leaf) -> Leaf:
        if not isinstance(condition, Number):
            return condition
        amounts = [amount for row in rows if (amount := measures.quantity_in(row, condition.field))]
        currency = narrowed_currency(condition.currency, measures.usual_currency(amounts))
        period = condition.period or measures.implied_period(condition.value, amounts, condition.field)
        return condition.model_copy(update={"currency": currency, "period": period})

    return spec.model_copy(update={"conditions": rewritten(spec.conditions, complete)})


def _fit(condition: Condition, row: Row, now: datetime, before: Row) -> Fit:
    match condition:
        case Mentions():
            return _fit_words(condition, row)
        case Matches(pattern=pattern, field=field, negated=negated):
            return _decided(negated != any(compiled(pattern).search(text) for text in _texts(row, field)))
        case Number(field=field) if "cvss" in field:
            return _fit_cvss(condition, row)
        case Number():
            return _fit_number(condition, row)
        case Version(field=field, comparison=comparison, value=wanted):
            found, other = versions.version_key(measures.version_in(row, field) or ""), versions.version_key(wanted)
            return _decided(None if found is None or other is None else COMPARE[comparison](found, other))
        case Release():
            return _fit_release(condition, row)
        case Dated(field=field):
            return _decided(_is_within(condition, row.get(field), now), unread=row.get(field))
        case Stock(field=field, available=available) if field not in row and "text" in row:
            stocked = stock_on_page(str(row["text"]).splitlines())
            return _decided(None if stocked is None else stocked == available)
        case Stock(field=field, available=available):
            value = row.get(field)
            stocked = in_stock(value) if isinstance(value, str) else None if value is None else bool(value)
            return _decided(None if stocked is None else stocked == available, unread=value)
        case Moves(field=field):
            return _fit_move(condition, measures.quantity_in(before, field), measures.quantity_in(row, field))
        case AnyOf(options=options):
            return max(fit(option, row, now, before) for option in options)


def _decided(holds: bool | None, unread: Value = None) -> Fit:
    """Where nothing is decided, `unread` has the words that could not be read, such as "Ships in spring"."""
    if holds is None:
        return Fit.NOT_COMPARED if unread else Fit.MISSING
    return Fit.YES if holds else Fit.NO


def _fit_words(condition: Mentions, row: Row) -> Fit:
    if (levels := condition.levels) and condition.field:
        level = measures.severity_in(row, condition.field)
        if level is not None:
            return _decided(condition.negated != (level in levels))
        return Fit.YES if condition.negated else Fit.NOT_COMPARED
    return _decided(condition.negated != any(_says(row, condition.field, word) for word in condition.words))


def _says(row: Row, field: str | None, word: str) -> bool:
    # "2.0rc1" is a release candidate, and 2.0 is no beta for having notes that speak of one.
    if (stages := versions.stages_named(word)) and field in (None, "title", "version") and measures.version_in(row):
        return any(not stages.isdisjoint(versions.stages_in(label)) for label in measures.release_labels(row))
    if any(mentions(text, word) for text in _texts(row, field)):
        return True
    return field is None and (_says_in_column(row, word) or _is_dated_in(row, word))


def _is_dated_in(row: Row, word: str) -> bool:
    """Events "in March" have the month in a date, and no longer as a word."""
    if word not in _MONTHS:
        return False
    return any(is_date(cell) and int(str(cell)[5:7]) == _MONTHS[word] for cell in visible(row).values())


def _says_in_column(row: Row, phrase: str) -> bool:
    """ "Riverside county" is "Riverside" under the heading County, and "ward 5" is 5 under Ward."""
    words = phrase.split()
    if len(words) < 2:
        return False
    cells = ((row.get(column_name(words[-1])), words[:-1]), (row.get(column_name(words[0])), words[1:]))
    return any(cell is not None and mentions(str(cell), " ".join(rest)) for cell, rest in cells)


def _texts(row: Row, field: str | None) -> list[str]:
    if field is None:
        cells = [*visible(row).items(), (REST, row.get(REST))]
        return [value for name, value in cells if isinstance(value, str) and (name == "text" or not is_link(value))]
    if field == "title" and field not in row:
        field = title_column(row) or field
    if field not in row:  # The page has no such column, so the words may stand in any.
        return _texts(row, None)
    return [] if row[field] is None else [str(row[field])]


def _fit_number(limit: Number, row: Row) -> Fit:
    amount = measures.quantity_in(row, limit.field)
    if amount is None:
        # With no such column at all, to hold the row back would be to stay silent for ever.
        return Fit.MISSING if limit.field in row else Fit.NOT_COMPARED
    if not is_same_currency(limit.currency, amount.currency):
        return Fit.NOT_COMPARED
    period = limit.period or measures.implied_period(limit.value, [amount], limit.field)
    amount = amount.per(period, is_pay=measures.is_pay(limit.field))
    # A range meets a limit if any part of it does.
    nearest = min(max(limit.value, amount.low), amount.high)
    return _decided(any(COMPARE[limit.comparison](one, limit.value) for one in (amount.low, nearest, amount.high)))


def _fit_cvss(limit: Number, row: Row) -> Fit:
    """A row that has only a word for its severity is judged by the scores that the word stands for."""
    compare = COMPARE[limit.comparison]
    if (score := measures.cvss_in(row, limit.field)) is not None:
        return _decided(compare(score, limit.value))
    level = measures.severity_in(row, limit.field)
    scores = [tenths / 10 for tenths in range(101) if severities.level_of_score(tenths / 10) == level]
    verdicts = {compare(score, limit.value) for score in scores}
    return _decided(verdicts.pop()) if len(verdicts) == 1 else Fit.NOT_COMPARED


def _fit_release(condition: Release, row: Row) -> Fit:
    if condition.type == "stable":
        return _decided(condition.negated == any(map(versions.stages_in, measures.release_labels(row))))
    step = versions.step_of(measures.version_in(row) or "")
    return Fit.NOT_COMPARED if step is None else _decided(condition.negated != (step == condition.type))


def _is_within(span: Dated, value: Value, now: datetime) -> bool | None:
    moment = moment_of(value, now) if isinstance(value, str) else None
    if moment is None:
        return None
    ends = (span.earliest, span.latest)
    earliest, latest = (now.date() + timedelta(end) if isinstance(end, int) else end for end in ends)
    return (earliest or date.min) <= moment.date() <= (latest or date.max)


def _fit_move(move: Moves, before: Quantity | None, after: Quantity | None) -> Fit:
    if before is None or after is None:
        return Fit.MISSING
    if not is_same_currency(before.currency, after.currency):
        return Fit.NOT_COMPARED
    old, new = before.per(after.period, is_pay=measures.is_pay(move.field)).low, after.low
    distance = {"down": old - new, "up": new - old, "either": abs(new - old)}[move.direction]
    needed = abs(old) * move.by / 100 if move.percent else move.by
    # Rounded, because 10% off 59.90 is a hair short of 5.99 in binary.
    return _decided(distance > 0 and round(distance - needed, 9) >= 0)


def number_in(value: Value) -> float | None:
    if isinstance(value, str):
        return None if is_date(value) or is_link(value) else read_number(value)
    return None if isinstance(value, bool) else value


def is_ignored(row: Row, ignored: Ignored) -> bool:
    if not ignored.items:
        return False
    link, title = link_column(row), title_column(row)
    return any(
        bool(link) and urls.canonical(item) == urls.canonical(str(row[link or ""]))
        if is_link(item)
        else mentions(str(row[title]) if title else "", item)
        for item in ignored.items
    )
