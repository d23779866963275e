"""Resolves the clauses about days to the days on which a recurrence rule fires."""

from dataclasses import replace
from datetime import date

from agents.requests.schedules.context import Context, conflict, only, unplaced
from agents.requests.schedules.describe import describe_days, describe_period
from agents.requests.schedules.resolve.dates import MONTHS_IN, in_order, pattern_of, too_far, whole
from agents.requests.schedules.values import Length, Rate, ScheduleClause, When, is_interval, of_kind
from agents.subscriptions.schedule.recurrence import WEEKDAYS, Cycle, Days
from agents.wording import schedules as say

# A cycle's real anchor is its first run, which is known only once the whole schedule is.
UNANCHORED = date.min

_UNITS = ("day", "week", "month", "quarter", "year")
_LONGEST_CYCLE = {"day": 366, "week": 366, "month": 120, "year": 9}
_SPREAD = {
    ("week", 2): When(weekdays=(0, 3)),
    ("week", 3): When(weekdays=(0, 2, 4)),
    ("week", 4): When(weekdays=(0, 1, 2, 3)),
    ("week", 5): When(weekdays=(0, 1, 2, 3, 4)),
    ("week", 6): When(weekdays=(0, 1, 2, 3, 4, 5)),
    ("month", 2): When(month_days=(1, 15)),
    ("month", 3): When(month_days=(1, 11, 21)),
    ("month", 4): When(month_days=(1, 8, 15, 22)),
    **{("year", times): When(month_days=(1,), months=tuple(range(1, 13, 12 // times))) for times in (2, 3, 4, 6)},
}


def days_of(clauses: list[ScheduleClause], context: Context) -> list[Days]:
    named = of_kind(clauses, "DAYS", "DATE")
    whens = _merged(named)
    months = tuple(month for clause in of_kind(clauses, "MONTHS") for month in clause.value.months)
    period = _period(clauses, named)
    length = period.value if period and period.kind == "PERIOD" else Length(1, period.value.unit if period else "day")
    if period and period.kind == "RATE" and length.unit != "day":
        whens = _at_rate(period, whens, named, context)
    if months and length.unit not in ("quarter", "year"):
        context.assume(say.EVERY_YEAR)

    patterns = []
    for said in whens or [When()]:
        source = (named or clauses or [ScheduleClause("DAYS", said)])[0]
        when = _completed(replace(said, months=said.months or months), length, period or source)
        days = pattern_of(when, source)
        if when.month_days != said.month_days or when.weekdays != said.weekdays or _lacks_month(said, months, length):
            context.assume(say.NO_DAY, days=describe_days(days))
        elif when.nth == (-1,) and not (period or source.firm or when.months):
            raise unplaced(source)  # "last Friday" is more often the one that has passed
        elif when.assumed or (when.nth and not period):
            context.read_as(source, describe_days(days))
        if max(days.month_days, default=0) > 28 and not days.months:
            context.assume(say.SHORT_MONTHS)
        patterns.append(days.model_copy(update={"cycle": _cycle(length, when, period)}) if period else days)
    if period and period.kind == "PERIOD" and length.assumed:
        context.read_as(period, describe_period(int(length.count), length.unit))
    return patterns


def _lacks_month(said: When, months: tuple[int, ...], length: Length) -> bool:
    return length.unit == "year" and not (said.months or months)


def _names_the_same_days(one: When, other: When) -> bool:
    """As in "every working day (Mon to Fri)"."""
    return replace(one, pooled=other.pooled, working=other.working) == other


def _merged(clauses: list[ScheduleClause]) -> list[When]:
    """One pattern for all the plain weekdays, one for the days of the month, and one for each other pattern."""
    merged: dict[tuple[object, ...], When] = {}
    for index, clause in enumerate(clauses):
        said: When = clause.value
        if index and not clause.link and not _names_the_same_days(clauses[index - 1].value, said):
            raise conflict(clauses[index - 1], clause)
        # "The first Monday and Friday" is two days, but "the first weekday" is one.
        parts = [replace(said, weekdays=(day,)) for day in said.weekdays] if said.nth and not said.pooled else [said]
        for when in parts:
            key = (when.months, when.weekdays if when.nth or when.month_days else None, bool(when.month_days))
            known = merged.get(key, When())
            merged[key] = replace(
                when,
                weekdays=known.weekdays + when.weekdays,
                month_days=known.month_days + when.month_days,
                nth=known.nth + when.nth,
            )
    # "1 January and 1 July" is the 1st of two months.
    by_day: dict[tuple[When, bool], tuple[int, ...]] = {}
    for when in merged.values():
        day = replace(when, months=()), bool(when.months)
        by_day[day] = by_day.get(day, ()) + when.months
    return [replace(when, months=months) for (when, _), months in by_day.items()]


def _period(clauses: list[ScheduleClause], named: list[ScheduleClause]) -> ScheduleClause | None:
    periods = [clause for clause in of_kind(clauses, "PERIOD", "RATE") if not is_interval(clause)]
    periods = [_in_whole_units(clause) if clause.kind == "PERIOD" else clause for clause in periods]
    if len(periods) > 1:
        # In "every morning, every other Friday" the short period only introduces the days or the times.
        longest = max(
            periods, key=lambda clause: (_UNITS.index(clause.value.unit), getattr(clause.value, "count", 1.5))
        )
        periods = [longest, *(other for other in periods if not _is_implied(other, longest, named))]
    if periods and periods[0].value == Length(1, "day") and named and named[0].link == "and":
        raise conflict(periods[0], named[0])
    return only(periods)


def _is_implied(period: ScheduleClause, longest: ScheduleClause, named: list[ScheduleClause]) -> bool:
    if period.kind == "RATE":
        return bool(period.value.unit == "day")
    return bool(period.value.count == 1 and (named or period.value.unit == longest.value.unit))


def _in_whole_units(clause: ScheduleClause) -> ScheduleClause:
    length: Length = clause.value
    if (length.unit in ("quarter", "year") and length.count != int(length.count)) or (
        length.unit == "quarter" and length.count > 1
    ):
        length = Length(length.count * MONTHS_IN[length.unit], "month")
    if length == Length(0.5, "month"):
        return replace(clause, kind="RATE", value=Rate(2, "month"))
    whole(length.count, clause)
    return replace(clause, value=length)


def _at_rate(rate: ScheduleClause, whens: list[When], named: list[ScheduleClause], context: Context) -> list[When]:
    if not whens:
        if not (spread := _SPREAD.get((rate.value.unit, rate.value.times))):
            raise unplaced(rate)
        context.assume(say.NO_DAY, days=describe_days(pattern_of(spread, rate)))
        return [spread]
    count = sum(len(set(when.nth or when.month_days or when.weekdays)) * (len(when.months) or 1) for when in whens)
    if count != rate.value.times and not rate.value.assumed:
        raise conflict(rate, named[0])
    return whens


def _completed(when: When, length: Length, source: ScheduleClause) -> When:
    """Fill in what the period needs and the user left out: a weekday for weeks, a day for months, months for years."""
    is_placed = bool(when.month_days or when.nth)
    if length.unit in ("day", "week"):
        if is_placed and (length.count > 1 or (length.unit == "week" and source.kind != "DAYS")):
            raise unplaced(source)
        return replace(when, weekdays=(0,)) if length.unit == "week" and not when.weekdays else when
    if not is_placed:
        if len(when.weekdays) > 1:
            raise unplaced(source)
        when = replace(when, nth=(1,), assumed=True) if when.weekdays else replace(when, month_days=(1,))
    if length.unit == "month" or when.months:
        return when
    positions = when.month_days or when.nth
    if min(positions) < 0 < max(positions):
        raise unplaced(source)
    size = MONTHS_IN[length.unit]
    first = size if positions[0] < 0 else (size + 1) // 2 if when.assumed and positions == (15,) else 1
    return replace(when, months=tuple(range(first, 13, size)))


def _cycle(length: Length, when: When, source: ScheduleClause) -> Cycle | None:
    if length.count == 1 or (length.unit == "month" and len(when.months) * length.count == 12):
        return None
    if length.count > _LONGEST_CYCLE[length.unit]:
        raise too_far(source)
    return Cycle.model_validate({"length": int(length.count), "unit": length.unit, "anchor": UNANCHORED})


def day_after(days: Days) -> Days | None:
    """The days that follow these, if a pattern can say that."""
    if days.nth or days.months or (days.cycle and (days.cycle.unit != "week" or "sun" in days.weekdays[1:])):
        return None
    if any(day >= 28 for day in days.month_days):
        return None
    weekdays = sorted((WEEKDAYS.index(day) + 1) % 7 for day in days.weekdays)
    month_days = in_order(tuple(day + 1 or 1 for day in days.month_days))
    return days.model_copy(update={"weekdays": tuple(WEEKDAYS[day] for day in weekdays), "month_days": month_days})
