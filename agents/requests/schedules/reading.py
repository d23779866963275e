"""The schedule in a request, read from end to end: words, clauses, the choice among them, and the timing."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from agents.requests.schedules.context import Context, UnclearError, unplaced
from agents.requests.schedules.dates import dates_of, later_by
from agents.requests.schedules.description import describe_timing
from agents.requests.schedules.grammar import parse
from agents.requests.schedules.one_offs import instants_of
from agents.requests.schedules.revision import is_whole, revised
from agents.requests.schedules.selection import select
from agents.requests.schedules.timing import timing_of
from agents.requests.schedules.values import Clause, Length, of_kind
from agents.subscriptions.recurrence import DAY
from agents.subscriptions.schedule import Timing
from agents.wording import Phrase
from agents.wording import schedules as say


@dataclass(frozen=True, slots=True)
class TimingReading:
    """A timing, or a question, or neither where the text holds no schedule."""

    timing: Timing | None = None
    spans: tuple[tuple[int, int], ...] = ()  # the characters that were used, or that the question is about
    assumptions: tuple[Phrase, ...] = ()
    question: Phrase | None = None


def read_timing(text: str, *, now: datetime, zone: str, current: Timing | None = None) -> TimingReading:
    """Read the schedule in a request whose URLs, mentions and quotations are masked by U+FFFC.

    With `current`, the text is a revision of that timing, and the result is the whole revised timing.
    """
    selection = select(text, parse(text), revising=current is not None)
    if selection.doubt or not selection.clauses:
        return TimingReading(spans=selection.spans, question=selection.doubt.question if selection.doubt else None)
    context = Context(now.astimezone(UTC), ZoneInfo(zone), selection.assumptions)
    try:
        if current:
            timing = _revised(current, selection.clauses, context)
        else:
            timing = timing_of([_as_delay(clause) for clause in selection.clauses], context)
    except UnclearError as error:
        return TimingReading(spans=selection.spans, question=error.question)
    return TimingReading(timing, selection.spans, tuple(context.assumptions))


def _as_delay(clause: Clause) -> Clause:
    """With no timing to move, "an hour later" counts from now."""
    if clause.kind != "SHIFT_BY":
        return clause
    if clause.value.count < 0:
        raise unplaced(clause)
    return replace(clause, kind="DELAY")


def _revised(current: Timing, reply: list[Clause], context: Context) -> Timing:
    # The restatement is the timing as clauses, which is the form in which a reply can replace a part of it.
    restated = describe_timing(current).en
    old = select(restated, parse(restated), revising=False).clauses
    if not of_kind(reply, "OWN_ZONE"):
        context.zone = ZoneInfo(current.check.zone)
    old = [clause for clause in old if clause.kind != "ZONE"]
    # Read at the time of its first run, since a one-off or an end may have passed by now.
    first = min([context.now, *current.check.once, current.check.end or context.now]) - 400 * DAY
    unchanged = Context(first, ZoneInfo(current.check.zone))
    with suppress(UnclearError):
        if describe_timing(timing_of(old, unchanged)).en != restated:
            old = []
    if not old and not is_whole(reply):
        raise UnclearError(say.CANNOT_REVISE)
    timing = timing_of(revised(old, reply, context), context)
    context.assumptions = [each for each in context.assumptions if each not in unchanged.assumptions]
    return timing


def read_moment(text: str, *, now: datetime, zone: str) -> datetime | None:
    """The instant in "Monday", "until tomorrow 9am" or "for 2 weeks". A day alone begins at midnight."""
    context = Context(now.astimezone(UTC), ZoneInfo(zone))
    clauses = []
    for token in parse(text):
        kind = next((kind for kind in _MOMENT_KINDS if kind in token.kinds), None)
        if kind:
            clauses += _plain(Clause(kind, token.kinds[kind]))
        elif not token.is_a(_MOMENT_GLUE):
            return None
    try:
        return _moment(clauses, context)
    except UnclearError:
        return None


_MOMENT_KINDS = ("END", "DATE", "DAYS", "STRETCH", "MONTHS", "TIME", "PART", "ZONE", "LENGTH", "DURATION", "DELAY")
_MOMENT_GLUE = frozenset({"STOP", "COMMA", "AT", "ON", "IN", "THE", "FOR", "UNTIL", "FILLER", "ASIDE", "POSSESSIVE"})


def _plain(clause: Clause) -> list[Clause]:
    if clause.kind == "END":
        when, hour = clause.value.when, clause.value.hour
        return [Clause("DATE", when)] * bool(when) + [Clause("TIME", (hour,))] * bool(hour)
    if isinstance(clause.value, Length):
        return [replace(clause, kind="DELAY")]
    return [replace(clause, kind="DATE") if clause.kind in ("DAYS", "STRETCH", "MONTHS") else clause]


def _moment(clauses: list[Clause], context: Context) -> datetime | None:
    for clause in of_kind(clauses, "ZONE"):
        if not clause.value.name:
            return None
        context.zone = ZoneInfo(clause.value.name)
    match [clause for clause in clauses if clause.kind != "ZONE"]:
        case []:
            return None
        case [Clause(kind="DATE") as day]:
            instant = context.at(dates_of(day.value, day, context, since=context.today + DAY)[0])
        case [Clause(kind="DELAY") as delay]:
            instant = later_by(context.now, delay.value, delay, context)
        case _:
            instant = instants_of(clauses, context)[0]
    return instant if instant > context.now else None
