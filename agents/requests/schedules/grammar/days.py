"""Days of the week and of the month, and dates."""

from dataclasses import replace

from agents.requests.schedules.grammar.numbers import length, through
from agents.requests.schedules.grammar.rule import BREAK, Rule, joined, many
from agents.requests.schedules.values import Dates, Length, Unit, When

_LARGE_UNIT = "UNIT=week|UNIT=month|UNIT=quarter|UNIT=year"
_DAY_NUMBER = "MONTH_DAY|ORDINAL|NUMBER"

Numbers = int | tuple[int, ...]


def _date(months: Numbers, days: Numbers) -> When:
    return When(months=many(months), month_days=many(days))


def _ahead(count: int, unit: Unit) -> When:
    return When(ahead=length(count, unit))


def _days_of_month(first: Numbers, last: Numbers) -> tuple[int, ...] | None:
    return through(first, last, 31, 1) if 0 < many(first)[-1] < many(last)[0] <= 31 else None


def _within(days: When, stretch: When) -> When:
    return replace(days, ahead=stretch.ahead, months=stretch.months or days.months, year=stretch.year)


def _on_weekday(days: When, date: When) -> When | None:
    is_one_weekday = len(days.weekdays) == 1 and not days.nth
    return replace(date, weekdays=days.weekdays) if is_one_weekday and date.month_days else None


def _up_to(day: Numbers, date: When) -> Dates | None:
    return Dates(replace(date, month_days=many(day)), date) if date.months else None


def _year(date: When, year: int) -> When | None:
    return replace(date, year=year) if 1990 <= year <= 2199 and date.months else None


def _edge(edge: int, stretch: When) -> When:
    """The start, middle or end of a week, a month or a year."""
    unit = stretch.ahead.unit if stretch.ahead else "month"
    if unit == "week":
        return replace(stretch, weekdays=({1: 0, 15: 2, -1: 6}[edge],), guessed=True)
    months = ({1: 1, 15: 6, -1: 12}[edge],) if unit == "year" else stretch.months
    return replace(stretch, month_days=(edge,), months=months, guessed=edge != -1)


def _run_of_days(side: int, count: Length) -> When | None:
    if count.unit != "day" or side not in (1, -1) or count.count > 31:
        return None
    return When(month_days=tuple(side * day for day in range(1, int(count.count) + 1)))


RULES = (
    Rule("HEADLINE_DAY >!TIME|PART|ONWARDS|POSSESSIVE|NUMBER", "OTHER"),  # 今日榜单
    Rule("(TODAY|HEADLINE_DAY)", "DATE", lambda days: _ahead(days, "day")),
    Rule("(WEEKDAY) STOP >TIME|AND|TO|COMMA|AT", "WEEKDAY"),
    Rule("(MONTH) STOP >NUMBER|ORDINAL", "MONTH"),
    Rule("(WEEKDAY) POSSESSIVE >AT|AND|TIME", "WEEKDAY"),
    Rule("FROM? (WEEKDAY) TO THE? (WEEKDAY) UNTIL_AFTER?", "WEEKDAY!", lambda first, last: through(first, last, 7)),
    Rule("BETWEEN (WEEKDAY) AND (WEEKDAY)", "WEEKDAY!", lambda first, last: through(first, last, 7)),
    Rule("(WEEKDAY) COMMA? AND? ON|THE? (WEEKDAY)", "WEEKDAY", joined),
    Rule("FROM? (MONTH) TO (MONTH) >!NUMBER|MONTH_DAY|ORDINAL", "MONTH", lambda a, b: through(a, b, 12, 1)),
    Rule("BETWEEN (MONTH) AND (MONTH) >!NUMBER|ORDINAL", "MONTH", lambda a, b: through(a, b, 12, 1)),
    Rule("(MONTH) COMMA? AND? (MONTH)", "MONTH", joined),
    # "every second Tuesday" is every other one, unless a month is named.
    Rule("<EVERY ORDINAL=2 >WEEKDAY|WORKDAY|WEEKEND >!OF|IN", "SECOND"),
    Rule(
        "<EVERY (ORDINAL) (UNIT) >!OF",
        "LENGTH",
        lambda count, unit: length(count, unit) if count > 1 else None,
    ),
    Rule("(ORDINAL) COMMA? AND? ON? THE? (ORDINAL)", "ORDINAL", joined),
    Rule("(NUMBER|MONTH_DAY) AND|COMMA (MONTH_DAY)", "MONTH_DAY", joined),
    Rule("<!MONTH FROM? THE? (NUMBER|MONTH_DAY) TO (MONTH_DAY)", "MONTH_DAY", _days_of_month),
    Rule("<!MONTH FROM? THE? (ORDINAL) TO THE? (ORDINAL) >!MONTH", "ORDINAL", _days_of_month),
    Rule("(WORKDAY)", "DAYS", lambda working: When((0, 1, 2, 3, 4), pooled=True, working=bool(working))),
    Rule("WEEKEND", "DAYS", lambda: When((5, 6))),
    Rule("(WEEKDAY)", "DAYS", lambda days: When(many(days))),
    Rule("<!MONTH (ORDINAL) POSSESSIVE? (DAYS)", "DAYS", lambda nth, days: replace(days, nth=many(nth))),
    Rule("(ORDINAL) (LENGTH) >OF", "DAYS", _run_of_days),
    Rule("(ORDINAL) POSSESSIVE? UNIT=day", "MONTH_DAY"),
    Rule("<!EVERY|PERIOD|A|PER UNIT=day (NUMBER)", "MONTH_DAY"),
    Rule("(MONTH_DAY) AND THE? (MONTH_DAY|ORDINAL)", "MONTH_DAY", joined),
    Rule("<THE|ON (NUMBER|MONTH_DAY) AND THE? (NUMBER) >OF", "MONTH_DAY", joined),
    Rule("(MONTH_DAY) AND THE? (NUMBER) >OF", "MONTH_DAY", joined),
    # Dates
    Rule(f"(MONTH) THE|POSSESSIVE? ({_DAY_NUMBER}) >!MONTH|TIMES|COUNTER|DAYS", "DATE", _date),
    Rule(f"({_DAY_NUMBER}) OF? (MONTH)", "DATE", lambda days, months: _date(months, days)),
    Rule("(MONTH) WITHIN?", "MONTHS", lambda months: When(months=many(months))),
    Rule("(DATE) COMMA|OF? (BIG_NUMBER)", "DATE", _year),
    Rule("(MONTHS) OF? (BIG_NUMBER)", "STRETCH", _year),
    Rule("(YEAR) (DATE)", "DATE", lambda year, date: _year(date, year)),
    Rule("(YEAR) (MONTHS)", "STRETCH", lambda year, months: _year(months, year)),
    Rule("<EDGE <OF (BIG_NUMBER)", "STRETCH", lambda year: _year(When(months=(12,)), year)),
    Rule(
        f"(DATE) TO ({_DAY_NUMBER}) >{BREAK}|WITHIN|EXCEPT_AFTER|UNTIL_AFTER",
        "DATES",
        lambda date, day: Dates(date, replace(date, month_days=many(day))) if date.months else None,
    ),
    Rule("BETWEEN THE? (NUMBER|ORDINAL) AND THE? (DATE)", "DATES", _up_to),
    Rule("(NUMBER|ORDINAL) TO (DATE)", "DATES", _up_to),
    Rule(
        "(DATE) AND (NUMBER|ORDINAL) >STOP|COMMA|AT|TIME",
        "DATE",
        lambda date, day: replace(date, month_days=joined(date.month_days, day)) if date.months else None,
    ),
    Rule(f"THIS ({_LARGE_UNIT})", "STRETCH", lambda unit: _ahead(0, unit)),
    Rule(f"NEXT ({_LARGE_UNIT})", "STRETCH", lambda unit: _ahead(1, unit)),
    Rule(f"({_LARGE_UNIT}) NEXT_AFTER", "STRETCH", lambda unit: _ahead(1, unit)),
    Rule(f"(STEP) ({_LARGE_UNIT})", "STRETCH", _ahead),
    Rule("(STEP) (DAYS)", "DATE", lambda weeks, days: None if days.nth else replace(days, ahead=Length(weeks, "week"))),
    Rule("THIS (DAYS)", "DATE", lambda days: replace(days, upcoming=True)),
    Rule("NEXT (DAYS)", "DATE", lambda days: replace(days, upcoming=True, guessed=True)),
    Rule("(DAYS) NEXT_AFTER", "DATE", lambda days: replace(days, upcoming=True, guessed=True)),
    Rule("(STRETCH) (DATE)", "DATE", lambda year, date: replace(date, ahead=year.ahead) if date.months else None),
    Rule("(DAYS) COMMA? THE? (DATE)", "DATE", _on_weekday),
    Rule("(DATE) FILLER (DAYS) FILLER", "DATE", lambda date, days: _on_weekday(days, date)),
    # The start and end of a month
    Rule("(EDGE) OF|DASH? (STRETCH|MONTHS)", "DATE", _edge),
    Rule(
        "(STRETCH|MONTHS) POSSESSIVE? UNIT=month? (EDGE) >!AT|ON|DATE|TIME",
        "DATE",
        lambda when, edge: _edge(edge, when),
    ),
    Rule(
        f"<UNTIL|STARTING|BEFORE THE? (EDGE) OF? THE? ({_LARGE_UNIT})",
        "DATE",
        lambda edge, unit: _edge(edge, _ahead(int(edge == 1), unit)),
    ),
    Rule(f"<UNTIL|FROM ({_LARGE_UNIT}) (EDGE)", "DATE", lambda unit, edge: _edge(edge, _ahead(int(edge == 1), unit))),
    Rule(f"(EDGE) >OF|DASH >EVERY|THE|{_LARGE_UNIT}", "ROUGH_DAY"),
    Rule("<AND UNIT=month (EDGE)", "ROUGH_DAY"),
    Rule("<UNIT=month|UNIT=quarter|UNIT=year POSSESSIVE? UNIT=month|UNIT=quarter? (EDGE) >!ON|DATE", "ROUGH_DAY"),
    Rule("ROUGH_DAY POSSESSIVE? (MONTH_DAY)", "MONTH_DAY"),  # 月末最后一天
    Rule("(ROUGH_DAY)", "DAYS", lambda day: When(month_days=(day,), guessed=True)),
    # A day of the month without its month
    Rule("<!ON|AND|COMMA <THE ORDINAL >POST >ON|OF|FROM|IN", "OTHER"),  # "the last post on …"
    Rule(f"<THE|ON|EVERY|UNIT|AND|POSSESSIVE (ORDINAL) >{BREAK}", "MONTH_DAY"),
    Rule("<!OTHER (ORDINAL|NUMBER) >OF >EVERY|THE >UNIT=month", "MONTH_DAY"),
    Rule("<!OTHER (ORDINAL|NUMBER) >OF >UNIT=month|STRETCH", "MONTH_DAY"),
    Rule("(ORDINAL) >EVERY >UNIT=month", "MONTH_DAY"),
    Rule("<UNIT=month <ON|THE (NUMBER)", "MONTH_DAY"),
    Rule("(DAYS) THE (MONTH_DAY)", "DAYS", lambda days, day: replace(days, month_days=many(day))),
    Rule("(MONTH_DAY) EVERY (DAYS)", "DAYS", lambda day, days: replace(days, month_days=many(day))),
    Rule("(MONTH_DAY)", "DAYS", lambda days: When(month_days=many(days))),
    Rule("<!EVERY (DAYS) OF|IN? (STRETCH)", "DATE", _within),
    Rule("(STRETCH) ON|POSSESSIVE? (DAYS)", "DATE", lambda stretch, days: _within(days, stretch)),
    Rule("(DAYS) OF (MONTHS)", "DATE", lambda days, months: _within(days, months) if days.nth else None),
)
