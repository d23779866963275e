"""One-offs, starts and ends, exceptions, quiet hours, and the words of a revision."""

from dataclasses import replace

from agents.requests.schedules.grammar.rule import Rule, many
from agents.requests.schedules.values import Dates, Holidays, Hour, Hours, Length, Moment, When

_DAY = "DATE|DAYS|STRETCH|MONTHS"
_LEAD = "ON|IN|AT|FOR|FROM? THE|A?"
_SKIPPABLE = "DAYS|DATE|DATES|MONTHS|STRETCH|HOLIDAYS|WINDOW|PART|TIME"
_WHOLE_DAYS = "DAYS|DATE|DATES|MONTHS|STRETCH|HOLIDAYS"
_HUSHABLE = f"{_WHOLE_DAYS}|WINDOW|PART"


def _moment(when: When | None, times: tuple[Hour, ...] | None = None) -> Moment | None:
    if when and len(when.weekdays) > 1 and not when.nth:
        return None
    return Moment(when, times[0] if times else None) if len(times or ()) < 2 else None


def _at(times: tuple[Hour, ...]) -> Moment | None:
    return _moment(None, times)


def _add(listed: tuple[object, ...], item: object) -> tuple[object, ...]:
    return (*listed, item)


def _one(item: object) -> tuple[object]:
    return (item,)


def _each(period: Length, listed: tuple[object, ...]) -> tuple[object, ...] | None:
    """The days, if the period adds nothing to them: "the first Monday of the month", 每月1号."""
    days = listed[-1]
    if not isinstance(days, When) or period.count != 1:
        return None
    unit = "year" if days.months else "month" if days.month_days or days.nth else "week"
    return listed if period.unit == unit else None


def _counted_from(delay: Length, date: When) -> Length | None:
    """As in "a month from today" and "two weeks from tomorrow"."""
    if date.ahead == Length(0, "day"):
        return delay
    if date.ahead and date.ahead.unit == "day" and delay.unit in ("day", "week"):
        return Length(date.ahead.count + delay.count * (7 if delay.unit == "week" else 1), "day")
    return None


def _shift(amount: Length, direction: int) -> Length:
    return replace(amount, count=amount.count * direction)


RULES = (
    Rule("(PLACE)? POSSESSIVE? HOLIDAY", "HOLIDAYS", lambda place: Holidays(place and place.country)),
    Rule("HOLIDAYS IN|OF THE? (PLACE)", "HOLIDAYS", lambda place: Holidays(place.country)),
    Rule("HOLIDAYS FILLER (PLACE) FILLER", "HOLIDAYS", lambda place: Holidays(place.country)),
    Rule("INCLUDING ON? DAYS", "ALL_DAY"),
    # Lengths that say how long, or how much later
    Rule("FOR THE? NEXT|THIS? (LENGTH)", "DURATION"),
    Rule("IN|RECENT? THE? NEXT POSSESSIVE? (LENGTH) WITHIN?", "DURATION"),
    Rule("FOR THE (STRETCH)", "DURATION", lambda next_one: next_one.ahead if next_one.ahead.count else None),
    Rule("FOR THE NEXT (UNIT)", "DURATION", lambda unit: Length(1, unit)),
    Rule("TOTAL (LENGTH)", "DURATION"),
    Rule("(LENGTH|DURATION) TOTAL", "DURATION"),
    Rule("UNTIL (LENGTH)", "DURATION"),
    Rule("(LENGTH) (SHIFT)", "SHIFT_BY", _shift),
    Rule("(SHIFT) AT? (LENGTH)", "SHIFT_BY", lambda direction, amount: _shift(amount, direction)),
    Rule("IN|AFTER AT? (LENGTH) POSSESSIVE? LATER?", "DELAY"),
    Rule("(LENGTH) LATER", "DELAY"),
    Rule("(LENGTH) FROM (DATE)", "DELAY", _counted_from),
    Rule("TOTAL|FOR|UNTIL THE? NEXT? POST? (COUNT) TOTAL?", "RUNS"),
    Rule("(COUNT) COMMA? TOTAL|UNTIL_AFTER", "RUNS"),
    Rule("(COUNT) LATER UNTIL_AFTER", "RUNS"),
    # Starts and ends
    Rule("FROM|BETWEEN? THE? (DATE) ONWARDS? TO THE? (DATE) UNTIL_AFTER|WITHIN?", "DATES", Dates),
    Rule("BETWEEN THE? (DATE) AND THE? (DATE)", "DATES", Dates),
    Rule("FROM? (DATES) FILLER|COMMA? INCLUSIVE=1|WITHIN?", "DATES"),
    Rule(f"STARTING {_LEAD} ({_DAY}) AT? (TIME)?", "START!", _moment),
    Rule(f"STARTING {_LEAD} (TIME) ON? (DATE)", "START!", lambda times, date: _moment(date, times)),
    Rule(f"STARTING {_LEAD} (TIME)", "START!", _at),
    Rule("STARTING (DELAY)", "START!", lambda delay: Moment(delay=delay)),
    Rule(f"FROM? ({_DAY}) (TIME)? ONWARDS", "START!", _moment),
    Rule("FROM? (TIME) ONWARDS", "START!", _at),
    Rule("FROM THE? (DATE|STRETCH) ON?", "START", _moment),
    Rule("AFTER THE? (DATE)", "START", lambda date: Moment(date, inclusive=False)),
    Rule(f"UNTIL {_LEAD} ({_DAY}) (TIME) UNTIL_AFTER", "END!", _moment),
    Rule(f"UNTIL {_LEAD} ({_DAY}) AT? (TIME)? UNTIL_AFTER?", "END!", _moment),
    Rule(f"UNTIL {_LEAD} (TIME) ON? (DATE)", "END!", lambda times, date: _moment(date, times)),
    Rule(f"UNTIL {_LEAD} (TIME) UNTIL_AFTER?", "END!", _at),
    Rule(f"({_DAY}) (TIME)? LATER? UNTIL_AFTER", "END!", _moment),
    Rule("(TIME) UNTIL_AFTER", "END!", _at),
    Rule("BEFORE THE? (DATE)", "END", lambda date: Moment(date, inclusive=False)),
    Rule("(DATE) BEFORE_AFTER", "END", _moment),
    Rule(
        "(END) FILLER|COMMA? (INCLUSIVE) FILLER? UNTIL_AFTER?",
        "END",
        lambda end, last: replace(end, inclusive=bool(last)),
    ),
    Rule("FROM|AFTER THE? (TIME)", "WINDOW", lambda times: Hours(times[0], None)),
    Rule("(TIME) LATER", "WINDOW", lambda times: Hours(times[0], None)),
    Rule("BEFORE (TIME)", "WINDOW", lambda times: Hours(None, times[0], inclusive=False)),
    Rule("(TIME) BEFORE_AFTER >HUSH|QUIET", "WINDOW", lambda times: Hours(None, times[0], inclusive=False)),
    Rule("(TIME) BEFORE_AFTER", "TIME"),
    Rule(
        "(WINDOW) AND|OR|COMMA? (WINDOW)",
        "WINDOW",
        lambda one, other: (
            Hours(one.first or other.first, one.last or other.last)
            if (one.first, other.last) == (None, None) or (one.last, other.first) == (None, None)
            else None
        ),
    ),
    # Quiet hours
    Rule(f"QUIET OWNER|COMMA|TO|OF|BECOMES? {_LEAD} ({_HUSHABLE})", "QUIET_AT!", _one),
    Rule(f"({_HUSHABLE}) ASIDE|COMMA? QUIET ASIDE?", "QUIET_AT!", _one),
    Rule(f"(QUIET_AT) AND|OR {_LEAD} (DAYS|WINDOW)", "QUIET_AT", _add),
    Rule(f"HUSH|NOT POST ASIDE? ASIDE? {_LEAD} ({_HUSHABLE})", "HUSH_AT!", _one),
    Rule(f"HUSH {_LEAD} ({_HUSHABLE}) >!OTHER", "HUSH_AT!", _one),
    Rule(f"(HUSH_AT) AND|OR {_LEAD} ({_HUSHABLE}) >!AT|TIME", "HUSH_AT", _add),
    Rule(f"({_HUSHABLE}) ONLY|FILLER? HUSH ASIDE? ASIDE? POST|CHECK? ASIDE|DIGEST? >!OTHER", "HUSH_AT!", _one),
    Rule(f"<!TIME ({_WHOLE_DAYS}) AND (HUSH_AT)", "HUSH_AT", lambda item, listed: _add(listed, item)),
    # Exceptions
    Rule(f"BUT? EXCEPT|NOT {_LEAD} ({_SKIPPABLE})", "SKIP!", _one),
    Rule(f"ALL_BUT THE? ({_WHOLE_DAYS}) >!ONLY", "SKIP!", _one),
    Rule("EXCEPT|NOT (PERIOD) POSSESSIVE? (DAYS|DATE)", "SKIP!", lambda period, days: _each(period, (days,))),
    Rule("(SKIP) OF (PERIOD)", "SKIP", lambda listed, period: _each(period, listed)),
    Rule("(SKIP) (PERIOD)", "SKIP", lambda listed, period: _each(period, listed) if period.unit == "month" else None),
    Rule(f"(SKIP) COMMA? AND|OR NOT? {_LEAD} ({_WHOLE_DAYS})", "SKIP", _add),
    Rule(f"(SKIP) COMMA ({_WHOLE_DAYS}) >STOP|AND|OR|COMMA", "SKIP", _add),
    Rule(f"(SKIP) COMMA? AND|OR NOT? {_LEAD} ({_WHOLE_DAYS})", "SKIP", _add),
    Rule("(SKIP) BESIDES|EXCEPT_AFTER", "SKIP"),
    Rule(f"({_SKIPPABLE}) EXCEPT_AFTER|BESIDES", "SKIP_AFTER!", _one),
    Rule("(DAYS|DATE|HOLIDAYS) AND? (SKIP_AFTER) >!OTHER", "SKIP_AFTER", lambda item, listed: _add(listed, item)),
    Rule("(SKIP_AFTER)", "SKIP"),
    # "at 9 instead of 8", 把8点改成9点
    Rule(f"INSTEAD {_LEAD} (TIME|DAYS|PERIOD|NUMBER)", "OLD"),
    Rule("<TIME <COMMA NOT (NUMBER) >STOP", "OLD"),
    Rule("(TIME|DAYS|PERIOD) BECOMES", "OLD"),
    Rule("(PART)", "PART", many),
)
