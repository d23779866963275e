"""When a subscription is checked, and when what it finds may be posted."""

from collections.abc import Container, Iterator
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from itertools import filterfalse, pairwise
from typing import Annotated, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, model_validator

from agents.frozen import Frozen
from agents.subscriptions.schedule.cron import cron_from_rules
from agents.subscriptions.schedule.recurrence import (
    DAY,
    MINUTE,
    MINUTES_A_DAY,
    WEEKDAYS,
    Clock,
    Days,
    Instant,
    Rule,
    Weekday,
    instant_at,
    minute_of_day,
)

MAX_RULES = 24
# How far a search for the next run looks. The longest wait for a 29 February is eight years.
HORIZON_DAYS = 10 * 366


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(f"unknown time zone {name!r}") from None
    return name


@lru_cache(maxsize=256)
def public_holidays(country: str, year: int) -> Container[date]:
    """The nationwide holidays of a country, given by its ISO 3166 code. Raises ValueError if they are not known."""
    import holidays

    # Britain's national calendar leaves out Easter Monday and the summer bank holiday, which only Scotland lacks.
    region = "ENG" if country == "GB" else None
    try:
        return frozenset(holidays.country_holidays(country, subdiv=region, years=year))
    except NotImplementedError:
        raise ValueError(f"the public holidays of {country!r} are not known") from None


def _known_country(country: str) -> str:
    public_holidays(country, datetime.now(UTC).year)
    return country


class DateSpan(Frozen):
    first: date
    last: date


class Schedule(Frozen):
    """Runs at each instant in `once`, and whenever a rule says so between `start` and `end`, both included."""

    zone: Annotated[str, AfterValidator(_known_zone)]
    rules: tuple[Rule, ...] = Field(default=(), max_length=MAX_RULES)
    once: tuple[Instant, ...] = ()
    start: Instant | None = None
    end: Instant | None = None
    skip: tuple[Days | DateSpan, ...] = Field(default=(), max_length=MAX_RULES)
    skip_holidays: Annotated[str, Field(pattern="^[A-Z]{2}$"), AfterValidator(_known_country)] | None = None

    @model_validator(mode="after")
    def _can_run(self) -> Self:
        if bool(self.rules) == bool(self.once):
            raise ValueError("a schedule has either rules or single instants")
        if self.start and self.end and self.end < self.start:
            raise ValueError("the schedule ends before it starts")
        if any(later - earlier < MINUTE for earlier, later in pairwise(sorted(self.once))):
            raise ValueError("the limit is one check a minute")
        return self

    @property
    def cron(self) -> str | None:
        if self.start or self.end or self.skip or self.skip_holidays:
            return None
        return cron_from_rules(self.rules)

    def next_after(self, instant: datetime) -> datetime | None:
        """The first run that is strictly later, in UTC."""
        instant = instant.astimezone(UTC)
        if self.start:
            instant = max(instant, self.start - timedelta.resolution)
        zone = ZoneInfo(self.zone)
        today = instant.astimezone(zone).date()
        best = min((run for run in self.once if run > instant), default=None)
        for rule in self.rules:
            limit = best or self.end
            last = limit.astimezone(zone).date() if limit else date.max
            # Yesterday counts too, since its window may reach past midnight.
            run = rule.first_after(instant, self._days(rule.days, today - DAY, last), zone)
            if run and (not limit or run <= limit):
                best = run
        return best

    def upcoming(self, after: datetime, count: int) -> list[datetime]:
        runs: list[datetime] = []
        while len(runs) < count and (run := self.next_after(runs[-1] if runs else after)):
            runs.append(run)
        return runs

    def _days(self, days: Days, first: date, last: date) -> Iterator[date]:
        within = days.between(first, first + min(last - first, HORIZON_DAYS * DAY), self._is_holiday)
        return filterfalse(self._is_skipped, within)

    def _is_skipped(self, day: date) -> bool:
        return any(
            skip.includes(day) if isinstance(skip, Days) else skip.first <= day <= skip.last for skip in self.skip
        ) or self._is_holiday(day)

    def _is_holiday(self, day: date) -> bool:
        return self.skip_holidays is not None and day in public_holidays(self.skip_holidays, day.year)


class Window(Frozen):
    """From `start` up to but not including `end`, which may lie past midnight."""

    start: Clock
    end: Clock

    @model_validator(mode="after")
    def _has_length(self) -> Self:
        if self.start == self.end:
            raise ValueError("a window cannot start and end at the same time")
        return self


class Quiet(Frozen):
    """When nothing is posted: during `hours` on every day, and all day on `weekdays`."""

    hours: Window | None = None
    weekdays: tuple[Weekday, ...] = Field(default=(), max_length=6)

    def end_after(self, instant: datetime, zone: ZoneInfo) -> datetime:
        """The instant itself if it is not quiet then, or else the time at which the quiet ends."""
        local = instant.astimezone(zone)
        day, minute = local.date(), minute_of_day(local)
        while wait := self._minutes_left(day, minute):
            days, minute = divmod(minute + wait, MINUTES_A_DAY)
            day += days * DAY
        return max(instant, instant_at(day, minute, zone))

    def _minutes_left(self, day: date, minute: int) -> int:
        if WEEKDAYS[day.weekday()] in self.weekdays:
            return MINUTES_A_DAY - minute
        if not self.hours:
            return 0
        start, end = minute_of_day(self.hours.start), minute_of_day(self.hours.end)
        is_inside = (minute - start) % MINUTES_A_DAY < (end - start) % MINUTES_A_DAY
        # Stopping at midnight lets the next day be looked at, which may be quiet all through.
        return min((end - minute) % MINUTES_A_DAY, MINUTES_A_DAY - minute) if is_inside else 0


class Timing(Frozen):
    check: Schedule
    post: Schedule | None = None  # without one, what a check finds is posted at once
    quiet: Quiet | None = None  # on the clock of the check's zone

    def release_at(self, instant: datetime) -> datetime:
        """The earliest time at which something found at the instant may be posted."""
        if self.post:
            # Once the posting schedule has ended, holding anything back would lose it.
            instant = self.post.next_after(instant - timedelta.resolution) or instant
        return self.quiet.end_after(instant, ZoneInfo(self.check.zone)) if self.quiet else instant
