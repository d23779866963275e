"""Numbers, lengths of time, and the Chinese and Japanese days and months that are written with numbers."""

from typing import Literal

from agents.requests.schedules.grammar.rule import Rule, joined, many
from agents.requests.schedules.values import Hour, Length, Unit

_COUNTED = "OCLOCK|TIMES|COUNTER|DAY_MARK|MONTH_MARK|UNIT|HALF"
_NOT_A_DAY = "OCLOCK|TIMES|COUNTER|UNIT=minute|UNIT=hour"
_AMOUNT = "NUMBER|BIG_NUMBER|DECIMAL"


def length(count: float, unit: Unit | Literal["fortnight"], *, guessed: bool = False) -> Length:
    return Length(count * 2, "week", guessed) if unit == "fortnight" else Length(count, unit, guessed)


def through(first: int | tuple[int, ...], last: int | tuple[int, ...], size: int, base: int = 0) -> tuple[int, ...]:
    """Both lists and all that lies between them, going round the end of the week, month or year if need be."""
    low, high = many(first)[-1], many(last)[0]
    between = ((low - base + step) % size + base for step in range(1, (high - low) % size))
    return (*many(first), *between, *many(last))


def _compound(tens: int, ones: int) -> int | None:
    return tens + ones if 0 < ones < 10 else None


def _in_each_quarter(nth: int) -> tuple[int, ...] | None:
    return tuple(range(nth % 4, 13, 3)) if nth in (1, 2, 3, -1) else None


def _sum(first: Length, second: Length) -> Length | None:
    if first.unit == "hour" and second.unit == "minute":
        return Length(first.count * 60 + second.count, "minute")
    return None


def _as_length(clock: Hour) -> Length | None:
    return Length(clock.hour * 60 + clock.minute, "minute") if clock.exact and clock.hour < 6 else None


RULES = (
    # 周一三五 comes before the numerals, since 周二十点 is Tuesday at ten.
    Rule(f"WEEK_MARK (DAY_DIGIT) >!{_NOT_A_DAY}", "NUMBERED_DAY"),
    Rule(f"WEEK_MARK (NUMBER) >!{_COUNTED}|OTHER", "NUMBERED_DAY", lambda day: day - 1 if 1 <= day <= 7 else None),
    Rule(f"(NUMBERED_DAY) TO (DAY_DIGIT) >!{_NOT_A_DAY}", "NUMBERED_DAY", lambda a, b: through(a, b, 7)),
    Rule(f"(NUMBERED_DAY) AND|COMMA? (DAY_DIGIT) >!{_NOT_A_DAY}", "NUMBERED_DAY", joined),
    Rule(
        f"(NUMBERED_DAY) TO (NUMBER) >!{_COUNTED}",
        "NUMBERED_DAY",
        lambda first, last: through(first, last - 1, 7) if 1 <= last <= 7 else None,
    ),
    Rule(
        f"(NUMBERED_DAY) AND|COMMA (NUMBER) >!{_COUNTED}|TO|TEN|AND|MERIDIEM",
        "NUMBERED_DAY",
        lambda days, day: joined(days, day - 1) if 1 <= day <= 7 else None,
    ),
    Rule("(NUMBERED_DAY)", "WEEKDAY"),
    Rule(f"WEEK_MARK NUMBER=8|NUMBER=9 >!{_COUNTED}|TEN|OTHER", "OCCASION"),
    Rule("(DIGIT)? TEN (DIGIT)?", "NUMBER", lambda tens, ones: (tens or 1) * 10 + (ones or 0)),
    Rule("DIGIT=0 (DIGIT)", "NUMBER"),
    Rule("(TENS) DASH? (NUMBER)", "NUMBER", _compound),
    Rule("(TENS) DASH? (ORDINAL) >!WEEKDAY|WORKDAY", "ORDINAL", _compound),
    Rule("NTH (NUMBER) >!UNIT=minute", "ORDINAL"),
    Rule("FROM_END (ORDINAL)", "ORDINAL", lambda position: -position),
    Rule("(ORDINAL) DASH? TO? DASH? ORDINAL=-1", "ORDINAL", lambda place: -place if 1 < place <= 31 else None),
    Rule("(ORDINAL) COUNTER >WEEKDAY|WORKDAY|WEEKEND|UNIT|AND", "ORDINAL"),
    # 1月13日
    Rule("(BIG_NUMBER) YEAR_MARK", "YEAR"),
    Rule("<!EVERY|APART (NUMBER) MONTH_MARK", "MONTH"),
    Rule("(NUMBER) UNIT=day >PER|NUMBER >NUMBER|TIMES >!OCLOCK|DIGIT|TEN", "LENGTH", lambda days: Length(days, "day")),
    Rule("<!MONTH|AT|THE|ON (NUMBER) AND (MONTH)", "MONTH", joined),
    Rule("<!MONTH|AT|THE (NUMBER) TO (MONTH) >!NUMBER", "MONTH", lambda first, last: through(first, last, 12, 1)),
    Rule("<UNIT=quarter POSSESSIVE? (ORDINAL) MONTH_MARK", "MONTH", _in_each_quarter),
    Rule("<MONTH (NUMBER) DAY_MARK", "MONTH_DAY"),
    Rule("<!EVERY|APART|RECENT (NUMBER) DAY_MARK >!LATER|EVERY_AFTER|APART_AFTER|WITHIN", "MONTH_DAY"),
    # 月水金
    Rule("(DAY_LETTER) TO (DAY_LETTER|WEEKDAY)", "WEEKDAY", lambda first, last: through(first, last, 7)),
    Rule("(DAY_LETTER) AND? (DAY_LETTER|WEEKDAY)", "WEEKDAY", joined),
    Rule("(WEEKDAY) AND? (DAY_LETTER)", "WEEKDAY", joined),
    # An hour's mark is a unit after "every" or "in" ("toutes les 2 heures"), and a clock's mark elsewhere.
    Rule("<EVERY|IN (CLOCK) UNIT=minute?", "LENGTH", _as_length),
    Rule("<EVERY (ORDINAL=2) >AND|COMMA >ORDINAL", "ORDINAL"),  # "every second and fourth Monday"
    Rule("<EVERY UNIT=second >STOP|COMMA|AND|CHECK|POST|ASIDE", "LENGTH", lambda: Length(1, "second")),
    Rule("A? QUARTER OF? A? DASH? UNIT=hour", "LENGTH", lambda: Length(15, "minute")),
    Rule("<!OCLOCK|SHORT_OF (DIGIT) QUARTER", "LENGTH", lambda quarters: Length(15 * quarters, "minute")),
    Rule("(NUMBER) AND? A? COUNTER? HALF (UNIT)", "LENGTH", lambda count, unit: length(count + 0.5, unit)),
    Rule("A|NUMBER=1? HALF DASH|A|COUNTER? (UNIT)", "LENGTH", lambda unit: length(0.5, unit)),
    Rule(f"<EVERY|APART|IN|AFTER|FOR|NEXT|RECENT|ORDINAL=-1 ({_AMOUNT}) (UNIT=hour)", "LENGTH", length),
    Rule(f"({_AMOUNT}) (UNIT=hour) >LATER|SHIFT|AGO", "LENGTH", length),
)

# These wait for the clock rules, which have first call on "8 heures" and "8点30分".
LENGTH_RULES = (
    Rule(f"({_AMOUNT}) DASH|COUNTER? (UNIT)", "LENGTH", length),
    Rule("(FEW) COUNTER? (UNIT)", "LENGTH", lambda count, unit: length(count, unit, guessed=True)),
    Rule("<!TIMES A (UNIT)", "LENGTH", lambda unit: length(1, unit)),
    Rule("<EVERY|IN (UNIT=hour) >AND >A|HALF", "LENGTH", lambda unit: length(1, unit)),
    Rule("(LENGTH) AND? A? HALF", "LENGTH", lambda whole: Length(whole.count + 0.5, whole.unit)),
    Rule("(LENGTH) AND? (LENGTH)", "LENGTH", _sum),
    # Spans that look back, and limits, are conditions on the rows: "from the last 7 days", "under 30 minutes".
    Rule("RECENT|ORDINAL=-1 LENGTH >!OF", "OTHER"),
    Rule("<!AND RECENT|ORDINAL=-1 UNIT=hour|UNIT=week|UNIT=month|UNIT=quarter|UNIT=year >!OF", "OTHER"),
    Rule("LENGTH AGO", "OTHER"),
)
