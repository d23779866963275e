"""Times of day, lists of them, and stretches of the day."""

from dataclasses import replace

from agents.requests.schedules.grammar.numbers import LENGTH_RULES
from agents.requests.schedules.grammar.rule import BREAK, Rule, joined, many
from agents.requests.schedules.values import Hour, Hours, Length, Part, Zone

_BARE = "DIAL|NUMBER"
_ANY = "TIME|DIAL|NUMBER"
_AFTER_A_TIME = f"{BREAK}|WEEKDAY|WORKDAY|WEEKEND|TODAY|PLACE|NEXT|THIS|UNTIL_AFTER|HABIT|COUNT"


Said = int | Hour | tuple[Hour, ...]


def hours(said: Said) -> tuple[Hour, ...]:
    return (Hour(said),) if isinstance(said, int) else many(said)


def _hour(said: Said) -> Hour:
    return hours(said)[0]


def _moved(said: Said, minutes: int) -> tuple[Hour] | None:
    hour = _hour(said)
    return None if hour.minute else (replace(hour, minute=minutes),)


def _short_of(minutes: int, said: Said) -> tuple[Hour] | None:
    return _moved(said, -minutes)


def _named(name: str) -> tuple[Hour]:
    return (Hour(12, meridiem="pm") if name == "noon" else Hour(12, part="midnight"),)


def in_parts(parts: Part | tuple[Part, ...], said: Said) -> tuple[Hour, ...]:
    """The hours in those parts of the day: "morning and evening at 8" is two times."""
    listed = hours(said)
    if len(many(parts)) == len(listed):
        return tuple(replace(hour, part=hour.part or part) for part, hour in zip(many(parts), listed, strict=True))
    return tuple(replace(hour, part=hour.part or part) for part in many(parts) for hour in listed)


def _parts(first: Part | tuple[Part, ...], second: Part) -> tuple[Part, ...]:
    # 夜里凌晨两点 names one part of the day twice over.
    return (second,) if second == "dawn" else tuple(dict.fromkeys(joined(first, second)))


def _window(first: Said, last: Said) -> Hours | None:
    if len(hours(first)) > 1 or len(hours(last)) > 1:
        return None
    return Hours(_hour(first), _hour(last))


def _bare_window(first: Said, last: Said) -> Hours | None:
    return _window(first, last) if max(_hour(first).hour, _hour(last).hour) <= 24 else None


def _list(first: Said, second: Said) -> tuple[Hour, ...]:
    return hours(first) + hours(second)


def _unknown_zone() -> Zone:
    return Zone(None)


def _spoken(said: Said, minutes: int) -> tuple[Hour] | None:
    return _moved(said, minutes) if minutes >= 10 else None


RULES = (
    Rule("NUMBER=12|CLOCK? (NAMED_HOUR)", "TIME!", _named),
    # Minutes past each hour, before "15 past" can look for an hour to follow.
    Rule("<AT|AND|COMMA (NUMBER) UNIT=minute? PAST THE UNIT=hour", "PAST_MINUTE!"),
    Rule(f"<AT|AND|COMMA (NUMBER) UNIT=minute? PAST >!{_ANY}|CLOCK", "PAST_MINUTE"),
    Rule("(NUMBER) UNIT=minute? TO|BEFORE THE UNIT=hour", "PAST_MINUTE!", lambda minutes: (60 - minutes) % 60),
    Rule("<AT (NUMBER) UNIT=minute? TO >STOP|COMMA|CHECK|POST", "PAST_MINUTE", lambda minutes: (60 - minutes) % 60),
    Rule(f"A? QUARTER PAST THE? UNIT=hour? >!{_ANY}", "PAST_MINUTE", lambda: 15),
    Rule(f"A? QUARTER TO THE? UNIT=hour? >!{_ANY}", "PAST_MINUTE", lambda: 45),
    Rule(f"HALF PAST THE? UNIT=hour? >!{_ANY}", "PAST_MINUTE", lambda: 30),
    Rule("<AT|ON UNIT=minute (NUMBER)", "PAST_MINUTE"),
    Rule("<EVERY <UNIT=hour POSSESSIVE? NTH? (NUMBER) UNIT=minute", "PAST_MINUTE"),
    Rule("POSSESSIVE? NTH (NUMBER) UNIT=minute", "PAST_MINUTE"),
    Rule("(ON_THE_HOUR)", "PAST_MINUTE"),
    Rule("(PAST_MINUTE) AND|COMMA AT? (PAST_MINUTE)", "PAST_MINUTE", joined),
    Rule("(PAST_MINUTE) AND (NUMBER) UNIT=minute", "PAST_MINUTE", joined),
    Rule("<AT (NUMBER) AND (PAST_MINUTE)", "PAST_MINUTE", joined),
    Rule("(PAST_MINUTE)", "MINUTES", many),
    # 9:30, 7点半, 18 Uhr, half past seven
    Rule("(CLOCK|DIAL) HOUR_MARK|DIAL_MARK >!OF", "TIME!", lambda hour: (replace(hour, exact=True),)),
    Rule("<AT (CLOCK) OCLOCK|UNIT=minute?", "TIME!", hours),
    Rule("(CLOCK) OCLOCK|UNIT=minute?", "TIME", hours),
    Rule("(NUMBER) OCLOCK HALF", "TIME!", lambda hour: _moved(hour, 30)),
    Rule("(NUMBER) OCLOCK (NUMBER) QUARTER", "TIME!", lambda hour, quarters: _moved(hour, 15 * quarters)),
    Rule("(NUMBER) OCLOCK SHORT_OF (NUMBER) QUARTER", "TIME!", lambda hour, quarters: _moved(hour, -15 * quarters)),
    Rule("(NUMBER) OCLOCK SHORT_OF (NUMBER) UNIT=minute?", "TIME!", lambda hour, minutes: _moved(hour, -minutes)),
    Rule("SHORT_OF (NUMBER) QUARTER (NUMBER) OCLOCK", "TIME!", lambda quarters, hour: _moved(hour, -15 * quarters)),
    Rule("SHORT_OF (NUMBER) UNIT=minute (NUMBER) OCLOCK", "TIME!", _short_of),
    Rule("(NUMBER) OCLOCK (NUMBER) MINUTES_SHORT", "TIME!", lambda hour, minutes: _moved(hour, -minutes)),
    Rule("(NUMBER) OCLOCK PAST? (NUMBER) UNIT=minute", "TIME!", _moved),
    Rule("(NUMBER) OCLOCK (NUMBER) >!COUNTER|TIMES|OCLOCK|UNIT", "TIME!", _moved),
    Rule("<OTHER|CHECK|POST DIGIT=1 OCLOCK", "OTHER"),  # 一点 is also "a little"
    Rule(f"({_BARE}) OCLOCK", "TIME!", hours),
    Rule(f"(NUMBER) HOUR_MARK (NUMBER) >{BREAK}", "TIME!", lambda hour, minute: (Hour(hour, minute, exact=True),)),
    Rule("<AT (NUMBER) DIAL_MARK >!EVERY_AFTER", "TIME", lambda hour: (Hour(hour, exact=True),)),
    Rule("<!HALF_TO (NUMBER) HOUR_MARK >!EVERY_AFTER", "TIME", lambda hour: (Hour(hour, exact=True),)),
    Rule(f"<AT (NUMBER) (NUMBER) >{BREAK}|MERIDIEM", "TIME", _spoken),
    Rule("<AT OH? (NUMBER) HUNDRED DIAL_MARK?", "TIME", lambda hour: (Hour(hour, exact=True),)),
    Rule("(NUMBER) OH (NUMBER)", "TIME", _moved),
    Rule("(NUMBER) (NUMBER) >MERIDIEM", "TIME", lambda hour, minute: _moved(hour, minute) if minute > 12 else None),
    Rule(f"({_ANY}) (MERIDIEM)", "TIME!", lambda said, meridiem: (replace(_hour(said), meridiem=meridiem),)),
    Rule("(MERIDIEM_FIRST) (TIME)", "TIME!", lambda meridiem, said: (replace(_hour(said), meridiem=meridiem),)),
    Rule("(MERIDIEM_FIRST)", "PART", lambda meridiem: "morning" if meridiem == "am" else "afternoon"),
    Rule(f"HALF PAST ({_ANY})", "TIME!", lambda hour: _moved(hour, 30)),
    Rule("<AT HALF (NUMBER)", "TIME", lambda hour: _moved(hour, 30)),
    Rule(f"HALF_TO ({_ANY}) HOUR_MARK?", "TIME!", lambda hour: _moved(hour, -30)),
    Rule(f"A? QUARTER PAST ({_ANY})", "TIME!", lambda hour: _moved(hour, 15)),
    Rule(f"A? QUARTER TO|BEFORE ({_ANY})", "TIME!", lambda hour: _moved(hour, -15)),
    Rule(f"<!EVERY (NUMBER) UNIT=minute? PAST ({_ANY})", "TIME", lambda minutes, hour: _moved(hour, minutes)),
    Rule(f"<AT (NUMBER=5|NUMBER=10|NUMBER=20|NUMBER=25) UNIT=minute? TO|BEFORE ({_ANY})", "TIME", _short_of),
    Rule(f"<!FROM|BETWEEN|POST|ASIDE|OTHER (SPOKEN_MINUTES) TO ({_ANY}) >!OTHER|UNIT|FROM|OF", "TIME", _short_of),
    Rule("(TIME|NUMBER) AND HALF >!UNIT", "TIME", lambda hour: _moved(hour, 30)),
    Rule("(TIME|NUMBER) AND QUARTER", "TIME", lambda hour: _moved(hour, 15)),
    Rule("(TIME|NUMBER) MINUS THE? QUARTER", "TIME", lambda hour: _moved(hour, -15)),
    Rule("(TIME|NUMBER) MINUS (NUMBER)", "TIME", lambda hour, minutes: _moved(hour, -minutes)),
    Rule(f"<AT ({_BARE}) >!UNIT|TIMES|COUNTER", "TIME", hours),
    Rule("(TIME) (MINUTES)", "TIME", lambda time, minutes: time if minutes == (0,) else None),  # "a las 9 en punto"
    *LENGTH_RULES,
    # "morgen" and "mañana" are a part of the day after an article or a day, and tomorrow elsewhere.
    Rule("<EVERY|THE|THIS|ON|TODAY|WEEKDAY (PART)", "PART"),
    Rule("(TODAY)", "TODAY"),
    Rule("<TODAY|UNIT DIGIT=1 (PART=morning)", "PART"),  # 明天一早
    Rule("EDGE=-1 OF >EVERY >WORKDAY|WEEKDAY|UNIT=day", "PART", lambda: "closing"),
    Rule("THIS >PART", "TODAY", lambda: 0),
    Rule("EVERY >PART", "PERIOD!", lambda: Length(1, "day")),
    Rule("<!TIME <!IN|OF (PART) AND? IN? THE? (PART)", "PART", _parts),
    Rule(f"({_ANY}) IN|OF|AT THE? (PART) >!TIME", "TIME!", lambda said, part: in_parts(part, said)),
    Rule("(PART) POSSESSIVE|AT? (TIME)", "TIME!", in_parts),
    Rule(f"(PART) ({_BARE}) >{_AFTER_A_TIME}", "TIME", in_parts),
    Rule("(OFFICE_HOURS)", "WINDOW", lambda _: Hours(Hour(9, exact=True), Hour(17, exact=True), guessed=True)),
    Rule("(NAMED_ZONE) CLOCK_WORD?", "ZONE!"),
    Rule("(ZONE) CLOCK_WORD", "ZONE!"),
    Rule("(PLACE) POSSESSIVE? CLOCK_WORD", "ZONE!", lambda place: Zone(place.zone)),
    Rule("CLOCK_WORD OF|COMMA|IN|TO? (PLACE)", "ZONE", lambda place: Zone(place.zone)),
    Rule("CLOCK_WORD COMMA|TO? (ZONE)", "ZONE!"),
    Rule(f"<TIME IN|FILLER? (PLACE) >{BREAK}", "ZONE", lambda place: place.zone and Zone(place.zone, guessed=True)),
    Rule("<TIME OTHER OTHER? CLOCK_WORD", "ZONE", _unknown_zone),
    Rule("<TIME <COMMA OTHER OTHER? CLOCK_WORD >STOP|COMMA", "ZONE", _unknown_zone),
    Rule("<TIME IN|FILLER? OTHER SLASH OTHER OTHER? OTHER? >STOP|COMMA|FILLER|EVERY", "ZONE", _unknown_zone),
    Rule(f"<TIME ACRONYM >{BREAK}", "ZONE", _unknown_zone),
    Rule("<STOP|COMMA|ON|FILLER|UNIT OTHER OTHER? OTHER? OTHER? CLOCK_WORD >TIME|EVERY|FILLER", "ZONE", _unknown_zone),
)

# These wait for dates and periods, which have first call on a bare number.
LATE_RULES = (
    Rule("FROM|STARTING? AT|THE? (TIME) ONWARDS|COMMA? TO|UNTIL AT|THE? (TIME) UNTIL_AFTER?", "WINDOW!", _window),
    Rule("BETWEEN THE? (TIME) AND THE? (TIME)", "WINDOW!", _window),
    Rule(f"BETWEEN THE? ({_ANY}) AND|TO THE? ({_ANY}) >!OTHER|COUNTER|UNIT", "WINDOW", _bare_window),
    Rule(f"FROM|STARTING? AT|THE? ({_ANY}) TO THE? ({_ANY}) >!COUNTER|UNIT|TIMES", "WINDOW", _bare_window),
    Rule("BETWEEN? (WINDOW) POSSESSIVE? WITHIN?", "WINDOW"),
    Rule("(WINDOW) FILLER|COMMA? (INCLUSIVE)", "WINDOW", lambda window, last: replace(window, inclusive=bool(last))),
    Rule("(PART) (WINDOW)", "WINDOW", lambda part, said: replace(said, first=in_parts(part, said.first)[0])),
    Rule("<STOP NOT AT? (TIME) COMMA|BUT BUT? >AT|TIME", "OLD"),  # "not at 9, at 11"
    Rule(f"<PERIOD|RATE|DAYS|DATE ({_BARE}) >STOP|COMMA|AND|CHECK|POST|ZONE|ASIDE", "TIME", hours),
    Rule(f"<RATE <COMMA ({_BARE}) >COMMA|AND >{_ANY}", "TIME", hours),
    Rule(f"<!OTHER|TO ({_BARE}) COMMA|AND (TIME)", "TIME", _list),
    Rule(f"(TIME) COMMA|AND AND? ({_BARE}) >{_AFTER_A_TIME}", "TIME", _list),
    Rule("(TIME) COMMA? AND? ALSO? AT|ON|IN? THE? (TIME)", "TIME", _list),
    Rule(f"(TIME) COMMA|AND AND? ({_BARE}) >{_AFTER_A_TIME}", "TIME", _list),
)
