"""The parts of a schedule: on which days it runs, and at what times on those days."""

from bisect import bisect_right
from calendar import monthrange
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal, Self, get_args
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, AwareDatetime, Field, model_validator

from agents.frozen import Frozen

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
WORKING_WEEK = WEEKDAYS[:5]
CycleUnit = Literal["day", "week", "month", "year"]

MINUTES_A_DAY = 24 * 60
MINUTE = timedelta(minutes=1)
DAY = timedelta(days=1)


def minute_of_day(clock: time | datetime) -> int:
    return clock.hour * 60 + clock.minute


def clock_at(minute: int) -> time:
    return time(*divmod(minute % MINUTES_A_DAY, 60))


def instant_at(day: date, minute: int, zone: ZoneInfo) -> datetime:
    """The instant of a wall-clock time: the first of two in a fold, and the end of the gap in a gap."""
    wall = datetime.combine(day, time(), zone) + minute * MINUTE
    while wall.astimezone(UTC).astimezone(zone) != wall:
        wall += MINUTE
    return wall.astimezone(UTC)


def _whole_minute(clock: time) -> time:
    if clock.second or clock.microsecond or clock.tzinfo:
        raise ValueError("a time of day has only hours and minutes: the limit is one check a minute")
    return clock


def _not_zero(position: int) -> int:
    if not position:
        raise ValueError("positions count from 1, or from -1 at the end of the month")
    return position


def _in_utc(instant: datetime) -> datetime:
    if not 1970 <= instant.year < 2200:
        raise ValueError("an instant must lie between the years 1970 and 2199")
    return instant.astimezone(UTC)


Instant = Annotated[AwareDatetime, AfterValidator(_in_utc)]
Clock = Annotated[time, AfterValidator(_whole_minute)]
Position = Annotated[int, Field(ge=-31, le=31), AfterValidator(_not_zero)]


class Cycle(Frozen):
    """Every `length`-th day, week, month or year, counted from the one that holds `anchor`. Weeks start on Monday."""

    length: int = Field(ge=2, le=366)
    unit: CycleUnit
    anchor: date

    def includes(self, day: date) -> bool:
        return (self._number(day) - self._number(self.anchor)) % self.length == 0

    def _number(self, day: date) -> int:
        match self.unit:
            case "day":
                return day.toordinal()
            case "week":
                return (day.toordinal() - 1) // 7
            case "month":
                return day.year * 12 + day.month
            case "year":
                return day.year


class Days(Frozen):
    """The days that meet every field that is set."""

    weekdays: tuple[Weekday, ...] = ()
    nth: tuple[Position, ...] = ()  # which of the month's `weekdays`: 2 with Tuesday is its second Tuesday
    month_days: tuple[Position, ...] = ()  # -1 is the last day
    months: tuple[Annotated[int, Field(ge=1, le=12)], ...] = ()
    cycle: Cycle | None = None

    @model_validator(mode="after")
    def _nth_counts_weekdays(self) -> Self:
        if self.nth and not self.weekdays:
            raise ValueError("nth needs weekdays to count")
        return self

    def includes(self, day: date, is_holiday: Callable[[date], bool] = lambda _: False) -> bool:
        if self.months and day.month not in self.months:
            return False
        if self.weekdays and WEEKDAYS[day.weekday()] not in self.weekdays:
            return False
        if self.month_days and {day.day, day.day - _month_length(day) - 1}.isdisjoint(self.month_days):
            return False
        if self.cycle and not self.cycle.includes(day):
            return False
        return not self.nth or self._is_nth(day, is_holiday)

    def between(self, first: date, last: date, is_holiday: Callable[[date], bool]) -> Iterator[date]:
        """Both ends included. A month that is not among `months` is passed in one step."""
        number = first.toordinal()
        while number <= last.toordinal():
            day = date.fromordinal(number)
            if self.includes(day, is_holiday):
                yield day
            number += _month_length(day) - day.day + 1 if self.months and day.month not in self.months else 1

    def _is_nth(self, day: date, is_holiday: Callable[[date], bool]) -> bool:
        month = (day.replace(day=number) for number in range(1, _month_length(day) + 1))
        counted = [other for other in month if WEEKDAYS[other.weekday()] in self.weekdays]
        if len(self.weekdays) > 1:
            # The first working day moves past a holiday, but the first Monday does not become the second.
            counted = [other for other in counted if other == day or not is_holiday(other)]
        index = counted.index(day)
        return index + 1 in self.nth or index - len(counted) in self.nth


def _month_length(day: date) -> int:
    return monthrange(day.year, day.month)[1]


class Interval(Frozen):
    """Steps on the wall clock from `first` up to and including `last`, which may lie past midnight."""

    minutes: int = Field(ge=1, lt=MINUTES_A_DAY)
    first: Clock = time(0, 0)
    last: Clock = time(23, 59)

    @property
    def steps(self) -> range:
        first = minute_of_day(self.first)
        return range(first, first + (minute_of_day(self.last) - first) % MINUTES_A_DAY + 1, self.minutes)


class Pulse(Frozen):
    """Steps of elapsed time, for lengths that do not fit into a day evenly, such as five hours."""

    minutes: int = Field(ge=1, le=366 * MINUTES_A_DAY)
    anchor: Instant

    def first_after(self, instant: datetime) -> datetime:
        step = self.minutes * MINUTE
        return self.anchor + ((instant - self.anchor) // step + 1) * step


Times = Annotated[tuple[Clock, ...], Field(min_length=1, max_length=MINUTES_A_DAY)] | Interval | Pulse


class Rule(Frozen):
    days: Days = Field(default_factory=Days)
    times: Times

    @property
    def minutes(self) -> range | list[int]:
        """The rising wall-clock times, in minutes from midnight. A pulse has none."""
        if isinstance(self.times, Pulse):
            return []
        return self.times.steps if isinstance(self.times, Interval) else sorted(map(minute_of_day, self.times))

    def first_after(self, instant: datetime, days: Iterator[date], zone: ZoneInfo) -> datetime | None:
        """The first run after the instant that belongs to one of the rising `days`."""
        local, minutes = instant.astimezone(zone), self.minutes
        for day in days:
            if isinstance(self.times, Pulse):
                run = self.times.first_after(max(instant, instant_at(day, 0, zone) - timedelta.resolution))
                if run.astimezone(zone).date() == day:
                    return run
                continue
            passed = (local.date() - day).days * MINUTES_A_DAY + minute_of_day(local)
            for minute in minutes[bisect_right(minutes, passed) :]:
                # In the second pass through a fold, later clock times have already had their run.
                if (run := instant_at(day, minute, zone)) > instant:
                    return run
        return None
