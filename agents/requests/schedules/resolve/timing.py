"""Builds a whole `Timing` from its clauses: the zone, when to check, when to post, and the quiet hours."""

from dataclasses import dataclass, replace
from datetime import datetime
from zoneinfo import ZoneInfo

from agents.requests.schedules.context import Context, UnclearError, only, unplaced
from agents.requests.schedules.resolve.hours import hours_of, window_of
from agents.requests.schedules.resolve.schedule import schedule_of
from agents.requests.schedules.values import (
    Dates,
    Holidays,
    Hour,
    Hours,
    Part,
    ScheduleClause,
    When,
    Zone,
    is_interval,
    of_kind,
)
from agents.requests.schedules.zones import zone_label
from agents.subscriptions.schedule import Quiet, Timing, Window
from agents.subscriptions.schedule.recurrence import WEEKDAYS, clock_at
from agents.wording import schedules as say

_OF_THE_CHECKS = ("ZONE", "START", "END", "DURATION", "DATES", "STRETCH", "RUNS")
_SEVERAL_REGIONS = ("cst", "ist", "bst")
_MORNING = Hour(7)  # when "no posts after 10pm" ends


@dataclass(frozen=True, slots=True)
class Opposite:
    """The rest of the day."""

    hours: Hours


def timing_of(clauses: list[ScheduleClause], context: Context) -> Timing:
    if zone := only([replace(clause, value=_zone(clause, context)) for clause in of_kind(clauses, "ZONE")]):
        context.zone = ZoneInfo(zone.value)
    check, post = split_roles(_with_quiet_times_placed(clauses))
    quiet = _quiet(of_kind(check + post, "QUIET_AT"), context)
    if of_kind(check, "PERIOD") and not of_kind(post, "DATE", "DAYS"):  # "check hourly, post once at 5pm" is daily
        post = [clause for clause in post if not (clause.kind == "COUNT" and clause.value == 1)] or post
    return Timing(check=schedule_of(check, context), post=schedule_of(post, context) if post else None, quiet=quiet)


def _zone(clause: ScheduleClause, context: Context) -> str:
    zone: Zone = clause.value
    if not zone.name:
        raise UnclearError(say.UNKNOWN_ZONE, words=clause.words)
    letters = zone.abbreviation or ""
    year = context.now.year
    if letters in _SEVERAL_REGIONS:
        own = {datetime(year, month, 1, tzinfo=context.zone).tzname() for month in (1, 7)}
        name = context.zone.key if letters.upper() in own else zone.name
    else:
        name = zone.name
    # "EST" in July could also mean what it says: five hours behind UTC.
    is_off_season = len(letters) > 2 and letters.endswith("t") and letters != "gmt"
    is_off_season = is_off_season and context.now.astimezone(ZoneInfo(name)).tzname() != letters.upper()
    if zone.assumed or is_off_season or letters in _SEVERAL_REGIONS:
        context.read_as(clause, zone_label(name))
    return name


def _with_quiet_times_placed(clauses: list[ScheduleClause]) -> list[ScheduleClause]:
    """ "Don't post at night" holds posts back. "Don't post on Sundays" does too, if checking is named apart."""
    checks_apart = any(clause.role == "check" and is_interval(clause) for clause in clauses)
    result = []
    for clause in clauses:
        if clause.kind != "NO_POSTS_AT":
            result.append(clause)
            continue
        for item in clause.value:
            holds = isinstance(item, Hours | str) or (checks_apart and _is_weekdays(item))
            result.append(replace(clause, kind="QUIET_AT" if holds else "SKIP", value=(item,)))
    return result


def _is_weekdays(item: object) -> bool:
    return isinstance(item, When) and bool(item.weekdays) and not (item.nth or item.month_days or item.ahead)


def _says_how_often(clauses: list[ScheduleClause]) -> bool:
    return bool(of_kind(clauses, "PERIOD", "RATE", "CRON", "MINUTES")) or any(c.firm for c in of_kind(clauses, "DAYS"))


def split_roles(clauses: list[ScheduleClause]) -> tuple[list[ScheduleClause], list[ScheduleClause]]:
    """The clauses about checking and those about posting. The latter are none where one schedule serves for both."""
    role = next((clause.role for clause in clauses if clause.role), None)
    check: list[ScheduleClause] = []
    post: list[ScheduleClause] = []
    for index, clause in enumerate(clauses):
        if index == 0 and is_interval(clause) and not clause.role:
            role = "check"
        role = clause.role or role
        (post if role == "post" and clause.kind not in _OF_THE_CHECKS else check).append(clause)
    if not of_kind(check, "PERIOD", "RATE", "CRON", "MINUTES", "TIME", "DAYS"):
        check, post = _split_at_posting_time(clauses)

    is_stepped = any(map(is_interval, check)) or bool(of_kind(check, "CRON", "RATE"))
    if is_stepped and (of_kind(post, "TIME", "PART", "PERIOD", "RATE", "CRON")):
        return check, post
    if is_stepped and any(clause.role == "check" for clause in check) and of_kind(post, "DAYS", "WINDOW"):
        return check + [_as_quiet(clause) for clause in post], []
    if _says_how_often(check) and _says_how_often(post) and of_kind(check, "PERIOD"):
        return check, post
    if of_kind(check, "TIME") and of_kind(post, "TIME"):
        days = [] if of_kind(post, "PERIOD", "DAYS", "DATE") else of_kind(check, "PERIOD", "DAYS", "DATE")
        return check, days + post
    return clauses, []


def _split_at_posting_time(clauses: list[ScheduleClause]) -> tuple[list[ScheduleClause], list[ScheduleClause]]:
    """ "Every hour list new jobs, and send a digest at 5" names no check, but steps and a set time are two things."""
    cut = next((index for index, clause in enumerate(clauses) if clause.link and clause.role == "post"), 0)
    before, after = clauses[:cut], clauses[cut:]
    if any(map(is_interval, before)) and of_kind(after, "TIME") and not any(map(is_interval, after)):
        return before + of_kind(after, *_OF_THE_CHECKS), [c for c in after if c.kind not in _OF_THE_CHECKS]
    return clauses, []


def _as_quiet(clause: ScheduleClause) -> ScheduleClause:
    """ "Post only from 9 to 5" is quiet from 5 to 9."""
    if clause.kind == "WINDOW":
        return replace(clause, kind="QUIET_AT", value=(Opposite(clause.value),))
    if clause.kind == "DAYS":
        if not _is_weekdays(clause.value):
            raise unplaced(clause)
        others = tuple(day for day in range(7) if day not in clause.value.weekdays)
        return replace(clause, kind="QUIET_AT", value=(When(weekdays=others),) if others else ())
    return clause


def _quiet(clauses: list[ScheduleClause], context: Context) -> Quiet | None:
    windows: list[ScheduleClause] = []
    weekdays: set[int] = set()
    for clause in clauses:
        for item in clause.value:
            if not isinstance(item, When | Dates | Holidays):
                windows.append(replace(clause, value=_quiet_hours(item, clause, context)))
            elif isinstance(item, When) and _is_weekdays(item) and len(weekdays.union(item.weekdays)) < 7:
                weekdays.update(item.weekdays)
            else:
                raise unplaced(clause)
    if not windows and not weekdays:
        return None
    window = only(windows)
    return Quiet(hours=window.value if window else None, weekdays=tuple(WEEKDAYS[day] for day in sorted(weekdays)))


def _quiet_hours(item: Hours | Opposite | Part, clause: ScheduleClause, context: Context) -> Window:
    if isinstance(item, Opposite):
        end, start = window_of(item.hours, clause, context)
    else:
        hours = hours_of(item) if isinstance(item, str) else item
        if not hours.last:
            hours = replace(hours, last=_MORNING, assumed=True)
        start, end = window_of(hours, clause, context, at_night=True)
    if start == end:
        raise unplaced(clause)
    return Window(start=clock_at(start), end=clock_at(end))
