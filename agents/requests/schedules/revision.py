"""A reply such as "make it 8:30" laid over the clauses of the present timing, replacing only what it concerns."""

from dataclasses import replace

from agents.requests.schedules.context import Context, UnclearError, unplaced
from agents.requests.schedules.description import describe_minutes
from agents.requests.schedules.hours import minutes_of
from agents.requests.schedules.recurring import groups_of, is_about_times
from agents.requests.schedules.timing import split_roles
from agents.requests.schedules.values import Clause, Holidays, Hour, Hours, Length, When, is_interval, of_kind
from agents.subscriptions.recurrence import MINUTES_A_DAY
from agents.wording import schedules as say

_BOUNDS = ("START", "END", "DURATION", "RUNS", "DATES", "STRETCH")
_DAYS = ("PERIOD", "RATE", "DAYS", "DATE", "MONTHS", "ONCE")
_TIMES = ("TIME", "PART", "WINDOW", "MINUTES")
# The kinds of clause that a new clause of each kind takes the place of.
_REPLACES = {
    "CRON": (*_DAYS, *_TIMES),
    "DELAY": (*_DAYS, *_TIMES, *_BOUNDS, "SKIP"),
    "DATE": (*_DAYS, *_BOUNDS, "SKIP"),
    "DAYS": ("DAYS", "DATE", "ONCE"),
    "ONCE": (*_DAYS, *_BOUNDS, "SKIP"),
    "TIME": _TIMES,
    "PART": ("TIME", "WINDOW"),
    "ALL_DAY": ("WINDOW",),
    "DURATION": ("END",),
    "RUNS": ("END",),
    "DATES": ("START", "END"),
    "STRETCH": ("START", "END"),
    "SKIP": (),
    "QUIET_AT": (),
}


def is_whole(clauses: list[Clause]) -> bool:
    """Whether the reply is a schedule in itself."""
    has_days = of_kind(clauses, "PERIOD", "DAYS", "DATE")
    return bool(
        of_kind(clauses, "CRON", "DELAY") or any(map(is_interval, clauses)) or (has_days and of_kind(clauses, "TIME"))
    )


def revised(old: list[Clause], new: list[Clause], context: Context) -> list[Clause]:
    check, post = split_roles(old)
    new_check, new_post = split_roles(new)
    if not new_post:
        is_posting = _is_about_posting(new, check, post)
        shared = of_kind(new, *_BOUNDS, "ZONE", "QUIET_AT", "HUSH_AT", "CLEAR")
        new_check, new_post = (shared, [c for c in new if c not in shared]) if is_posting else (new, [])
    check, post = _overlaid(check, new_check, context), _overlaid(post, new_post, context)
    post = _cleared(post, new)
    return [replace(c, role="check") for c in check] + [replace(c, role="post") for c in post]


def _is_about_posting(new: list[Clause], check: list[Clause], post: list[Clause]) -> bool:
    roles = {clause.role for clause in new}
    if post:
        return "post" in roles or (
            "check" not in roles and not any(map(is_interval, new)) and not of_kind(new, "WINDOW")
        )
    # "Post at 5", said of hourly checks, keeps the checks.
    return "post" in roles and any(map(is_interval, check)) and bool(of_kind(new, "TIME"))


def _overlaid(old: list[Clause], new: list[Clause], context: Context) -> list[Clause]:
    old = _cleared(old, new)
    if shift := of_kind(new, "SHIFT_BY"):
        return _shifted(old, shift[0], context)
    new = [_nearest_reading(clause, old, context) for clause in _with_swap(new, old, context)]
    if swapped := of_kind(new, "OLD"):
        old, new = _swapped(old, swapped[0], new, context)
    if not new or not old:
        return old + new
    is_added = new[0].link == "and" and new[0].kind in ("TIME", "DAYS")
    has_both = bool(of_kind(new, "DAYS") and of_kind(new, "TIME"))
    said = [clause for clause in old if is_about_times(clause) or clause.kind in _DAYS]
    if is_added and has_both:
        return said + [clause for clause in old if clause not in said] + new
    if is_added:
        return _added(old, new)
    if len(groups_of(said)) > 1 and not is_whole(new) and any(is_about_times(c) or c.kind in _DAYS for c in new):
        raise UnclearError(say.CANNOT_REVISE)
    kept = [clause for clause in old if not any(_replaces(each, clause, new) for each in new)]
    return [replace(clause, link=None) if clause.kind == "WINDOW" else clause for clause in kept] + [
        replace(new[0], link=None),
        *new[1:],
    ]


def _replaces(new: Clause, old: Clause, reply: list[Clause]) -> bool:
    if is_interval(new):
        is_kept_step = new.kind == "MINUTES" and old.kind == "PERIOD"
        is_calendar = old.kind in ("PERIOD", "DATE", "ONCE") or (old.kind == "DAYS" and _is_monthly(old.value))
        return not is_kept_step and (is_interval(old) or old.kind == "TIME" or is_calendar)
    if new.kind in ("PERIOD", "RATE"):
        keeps_day = old.kind == "DAYS" and new.kind == "PERIOD" and _suits(old.value, new.value)
        sets_times = new.kind == "RATE" and new.value.unit == "day"
        if sets_times:
            return is_about_times(old) or old.kind in ("PERIOD", "DATE", "ONCE")
        return (old.kind in _DAYS and not keeps_day) or (is_about_times(old) and old.kind != "TIME")
    if new.kind in ("TIME", "CRON") and is_interval(old):
        return True
    if new.kind == "DAYS" and old.kind == "PERIOD" and not is_interval(old):
        return not _suits(new.value, old.value) or (new.firm and is_whole(reply))
    if new.kind == "DATE" and is_interval(old):
        return bool(of_kind(reply, "TIME"))
    if new.kind in ("QUIET_AT", "HUSH_AT"):
        return old.kind == "QUIET_AT" and isinstance(old.value[0], When) == isinstance(new.value[0], When)
    return old.kind in _REPLACES.get(new.kind, (new.kind,))


def _is_monthly(days: When) -> bool:
    return bool(days.nth or days.month_days)


def _suits(days: When, period: Length) -> bool:
    if period.unit == "week":
        return not _is_monthly(days) and (len(days.weekdays) == 1 or period.count > 1)
    return period.unit != "day" and (_is_monthly(days) or len(days.weekdays) == 1)


def _cleared(old: list[Clause], new: list[Clause]) -> list[Clause]:
    cleared = {clause.value for clause in of_kind(new, "CLEAR")}
    return [
        clause
        for clause in old
        if clause.kind not in cleared
        and not (clause.kind == "QUIET_AT" and "QUIET" in cleared)
        and not (clause.kind == "SKIP" and isinstance(clause.value[0], Holidays) and "HOLIDAYS" in cleared)
    ]


def _added(old: list[Clause], new: list[Clause]) -> list[Clause]:
    """Put "also on Saturdays" beside the days that are there."""
    places = [index for index, clause in enumerate(old) if clause.kind == new[0].kind]
    if new[0].kind == "DAYS" and not places:
        return old
    cut = places[-1] + 1 if places else len(old)
    return old[:cut] + new + old[cut:]


def _exact(minutes: list[int]) -> tuple[Hour, ...]:
    return tuple(Hour(*divmod(minute % MINUTES_A_DAY, 60), exact=True) for minute in minutes)


def _old_minutes(old: list[Clause], context: Context) -> list[int]:
    quiet = Context(context.now, context.zone)
    return [minute for clause in of_kind(old, "TIME") for minute in minutes_of(clause.value, clause, quiet)]


def _nearest_reading(clause: Clause, old: list[Clause], context: Context) -> Clause:
    """ "Make it 8", said of 19:30, is 20:00."""
    minutes = _old_minutes(old, context)
    if clause.kind != "TIME" or len(clause.value) > 1 or len(minutes) != 1 or clause.link == "and":
        return clause
    hour: Hour = clause.value[0]
    if hour.exact or hour.meridiem or hour.part or not 1 <= hour.hour < 12 or abs(hour.minute) > 59:
        return clause
    morning = hour.hour * 60 + hour.minute
    if minutes[0] < 16 * 60 or abs(morning - minutes[0]) <= abs(morning + 720 - minutes[0]):
        return clause
    context.read_as(clause, describe_minutes([morning + 720]))
    return replace(clause, value=_exact([morning + 720]))


def _with_swap(new: list[Clause], old: list[Clause], context: Context) -> list[Clause]:
    """ "From 9 to 10", said of a set time, is a move and not a window."""
    windows = of_kind(new, "WINDOW")
    if not windows or any(map(is_interval, old + new)):
        return new
    hours: Hours = windows[0].value
    if not (hours.first and hours.last):
        raise unplaced(windows[0])
    move = [
        replace(windows[0], kind="OLD", value=(hours.first,)),
        replace(windows[0], kind="TIME", value=(hours.last,)),
    ]
    return [clause for clause in new if clause.kind != "WINDOW"] + move


def _swapped(old: list[Clause], gone: Clause, new: list[Clause], context: Context) -> tuple[list[Clause], list[Clause]]:
    """ "6pm instead of 5pm" changes one time among several, and "Friday instead of Thursday" one day."""
    new = [clause for clause in new if clause.kind != "OLD"]
    times, days = of_kind(new, "TIME"), of_kind(new, "DAYS")
    result, found = [], False
    for clause in old:
        if clause.kind == "TIME" and times and isinstance(gone.value, tuple | int):
            hour = gone.value[0] if isinstance(gone.value, tuple) else Hour(gone.value)
            minutes = _old_minutes([clause], context)
            size = MINUTES_A_DAY if hour.meridiem or hour.part or hour.exact else 720
            (wanted,) = minutes_of((hour,), gone, Context(context.now, context.zone))
            if (rest := [minute for minute in minutes if (minute - wanted) % size]) != minutes:
                added = minutes_of(times[0].value, times[0], context)
                clause, found = replace(clause, value=_exact(rest + added)), True
        elif clause.kind == "DAYS" and days and isinstance(gone.value, When):
            if (rest := [day for day in clause.value.weekdays if day not in gone.value.weekdays]) != list(
                clause.value.weekdays
            ):
                clause, found = (
                    replace(clause, value=replace(clause.value, weekdays=(*rest, *days[0].value.weekdays))),
                    True,
                )
        result.append(clause)
    if not found:
        return old, new
    done = "DAYS" if isinstance(gone.value, When) else "TIME"
    return result, [clause for clause in new if clause.kind != done]


def _shifted(old: list[Clause], shift: Clause, context: Context) -> list[Clause]:
    by = shift.value.minutes
    minutes = _old_minutes(old, context)
    if not minutes or by is None or by % 1 or not all(0 <= minute + by < MINUTES_A_DAY for minute in minutes):
        raise unplaced(shift)
    return [
        replace(clause, value=_exact([minute + int(by) for minute in _old_minutes([clause], context)]))
        if clause.kind == "TIME"
        else clause
        for clause in old
    ]
