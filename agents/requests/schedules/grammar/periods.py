"""How often: "every 2 hours", "twice a day", "every other Tuesday"."""

from dataclasses import replace

from agents.requests.schedules.grammar.numbers import length
from agents.requests.schedules.grammar.rule import Rule
from agents.requests.schedules.values import Length, Rate

_MONTH_OR_MORE = "UNIT=month|UNIT=quarter|UNIT=year"


def _apart(gap: Length) -> Length:
    """每隔一天 leaves a day out, but 每隔两小时 is every two hours, and people use 每隔两天 both ways."""
    return gap if gap.minutes is not None else replace(gap, count=max(gap.count, 2), guessed=True)


def _rate(times: int, period: Length) -> Rate | None:
    return Rate(times, period.unit) if period.count == 1 else None


RULES = (
    Rule("CRON_WORD? CRON_WORD? COMMA? FILLER? (CRON)", "CRON!"),
    Rule("(FEW) TIMES", "SOME_TIMES"),
    Rule("(NUMBER|BIG_NUMBER) DASH? TIMES", "COUNT"),
    Rule("FOR? THE? NEXT POSSESSIVE? (NUMBER) COUNTER? >DAYS", "RUNS!"),
    Rule("EVERY SECOND (UNIT)", "PERIOD!", lambda unit: length(2, unit)),
    Rule("EVERY SECOND >PART", "PERIOD!", lambda: Length(2, "day")),
    Rule("EVERY NUMBER|SECOND COUNTER? (DAYS)", "OCCASION", lambda days: days.pooled or None),  # "every 5 weekdays"
    Rule("EVERY SECOND >DAYS", "PERIOD!", lambda: Length(2, "week")),
    Rule("APART >DAYS", "PERIOD!", lambda: Length(2, "week")),
    Rule("APART NUMBER=1 >DAYS", "PERIOD!", lambda: Length(2, "week")),
    Rule("EVERY (NUMBER) COUNTER? >DAYS", "PERIOD!", lambda weeks: Length(weeks, "week")),
    Rule("(LENGTH) ONE_IN_TWO", "PERIOD!", lambda one: replace(one, count=2)),
    Rule("A >DAYS >ONE_IN_TWO", "PERIOD!", lambda: Length(2, "week")),
    Rule("(DAYS) ONE_IN_TWO", "DAYS"),
    Rule("(BI)", "PERIOD!", lambda unit: length(2, unit, guessed=True)),
    Rule("EVERY (LENGTH)", "PERIOD!"),
    Rule("EVERY COUNTER? (UNIT)", "PERIOD!", lambda unit: length(1, unit)),
    Rule("(LENGTH) EVERY_AFTER", "PERIOD!"),
    Rule("ON A (PERIOD) BASIS", "PERIOD"),
    Rule("(UNIT) EVERY_AFTER", "PERIOD!", lambda unit: length(1, unit)),
    Rule("APART (LENGTH)", "PERIOD!", _apart),
    Rule("APART COUNTER? (UNIT)", "PERIOD!", lambda unit: length(2, unit)),
    Rule("(LENGTH) APART_AFTER", "PERIOD!", _apart),
    Rule(f"<DAYS OF|IN|DASH THE|A? ({_MONTH_OR_MORE})", "PERIOD!", lambda unit: length(1, unit)),
    Rule(f"<!STEP ({_MONTH_OR_MORE}) >DAYS", "PERIOD", lambda unit: length(1, unit)),  # 月底
    Rule("EVERY|HABIT (DAYS)", "DAYS!"),
    Rule("EVERY >DATE|MONTHS", "PERIOD!", lambda: Length(1, "year")),
    # "twice a day", 一天两次
    Rule("(COUNT) A|PER|AND|IN THE? (UNIT)", "RATE!", lambda times, unit: _rate(times, length(1, unit))),
    Rule("COUNT=1 A|PER UNIT=fortnight", "PERIOD!", lambda: Length(2, "week")),
    Rule("(COUNT) (PERIOD)", "RATE!", lambda times, period: _rate(times, period) if times > 1 else None),
    Rule("(SOME_TIMES) A|PER THE? (UNIT)", "RATE!", lambda times, unit: Rate(times, unit, guessed=True)),
    Rule("(SOME_TIMES) (PERIOD)", "RATE!", lambda times, period: Rate(times, period.unit, guessed=True)),
    Rule("(PERIOD|LENGTH) PER? (SOME_TIMES)", "RATE!", lambda period, times: Rate(times, period.unit, guessed=True)),
    Rule("(LENGTH) PER? COUNT=1", "PERIOD!"),
    Rule("(LENGTH) >CHECK|POST >COUNT=1", "PERIOD!"),
    Rule("(LENGTH) >CHECK|POST >COUNT", "PERIOD!", lambda one: one if one.count == 1 else None),
    Rule("(LENGTH) PER? (COUNT)", "RATE!", lambda period, times: _rate(times, period)),
    Rule("(UNIT) PER? (COUNT)", "RATE!", lambda unit, times: _rate(times, length(1, unit))),
    Rule("(RATE)", "PERIOD!", lambda rate: Length(1, rate.unit) if rate.times == 1 else None),
    Rule("COUNT=1 (PERIOD)", "PERIOD"),
)
