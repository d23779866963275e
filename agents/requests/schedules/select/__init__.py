"""Selects which of the time expressions in a request are its schedule.

"Every Monday" always is. "This weekend", "for 3 days" or "at 5" may as well describe the rows, so such a clause counts
only where it joins a part of the schedule, or says something that the schedule lacks.
"""

from dataclasses import dataclass, field, replace

from agents.requests.schedules.select.leftovers import first_leftover
from agents.requests.schedules.select.token_line import DIVIDERS, GLUE, LEADS, SAYS_WHEN, VERBS, TokenLine
from agents.requests.schedules.tokens import ScheduleToken
from agents.requests.schedules.values import Length, ScheduleClause
from agents.wording import Phrase
from agents.wording import schedules as say

_MAX_CLAUSES = 100
_PARTICULAR = "DATE STRETCH DELAY DATES"
_SHORT_UNITS = {"minute", "hour"}


@dataclass(frozen=True, slots=True)
class Selection:
    clauses: list[ScheduleClause] = field(default_factory=list)
    spans: tuple[tuple[int, int], ...] = ()
    assumptions: list[Phrase] = field(default_factory=list)
    question: Phrase | None = None


def select(text: str, tokens: list[ScheduleToken], *, revising: bool) -> Selection:
    line = TokenLine(text, tokens)
    if len(line.found) > _MAX_CLAUSES:
        return Selection(question=say.TOO_INVOLVED)
    line.taken = {index for index in line.found if _is_sure(line, index)}
    while index := _next_to_take(line, revising):
        line.taken.add(index)
    if not revising and not line.taken_of(f"{SAYS_WHEN} WINDOW DATES ONCE"):
        line.taken.clear()
    order = sorted(line.taken)
    leftover = first_leftover(line, revising=revising)
    return Selection(
        [replace(line.found[index], link=line.link(index), role=line.role(index)) for index in order],
        _spans(line, leftover, revising),
        [assumption for index in order for assumption in _assumptions(line, index)],
        say.UNPLACED.format(words=line.words(*leftover)) if leftover else None,
    )


def _is_sure(line: TokenLine, index: int) -> bool:
    if not line.found[index].firm:
        return line.is_a(index, "CLEAR")
    if line.is_a(index, "PERIOD"):
        return not _is_adjective(line, index)
    if line.is_a(index, "TIME WINDOW START END") and line.is_attached(index):
        return False
    if line.is_a(index, "TIME") and line.is_a(index - 1, "THE"):
        return not line.describes_noun(index)  # "the 9 o'clock news"
    if line.is_a(index, "SKIP DAYS START END WINDOW ZONE"):
        return not line.is_owned(index) and (line.is_first(index) or not line.describes_noun(index))
    return True


def _is_adjective(line: TokenLine, index: int) -> bool:
    """As in "the weekly chart", 每日榜单 and "under 900 monthly"."""
    words = line.found[index].words
    if not (words.isalpha() and (words.isascii() or len(words) == 2)):
        return False
    if line.is_a(index - 1, "BIG_NUMBER THE A"):
        return True
    return line.describes_noun(index) and (words.isascii() or not line.is_first(index))


def _next_to_take(line: TokenLine, revising: bool) -> int | None:
    waiting = sorted(line.found.keys() - line.taken, key=lambda index: (not line.found[index].firm, index))
    joining = (index for index in waiting if _follows(line, index) or _precedes(line, index))
    return next(joining, None) or next((index for index in waiting if _fills_gap(line, index, revising)), None)


def _has_lead(line: TokenLine, index: int) -> bool:
    return line.is_a(index - 1, "ON IN AND ONLY") or not line.found[index].words.isascii()


def _follows(line: TokenLine, index: int) -> bool:
    """It comes right after a part of the schedule, and belongs there more than to the word that it comes before."""
    if not line.touches(index, -1):
        return False
    if not line.describes_noun(index):
        return True
    if line.is_a(index, "PERIOD") or line.is_a(index + 1, "POSSESSIVE"):
        return False
    if line.found[index].firm or (line.is_a(index, "PART") and _follows_every(line, index)):
        return True
    if line.has_comma(index, -1) or (line.is_a(index, _PARTICULAR) and line.recurs):
        return False
    is_complete = line.recurs and bool(line.taken_of("TIME"))
    return not (line.is_a(index, "DAYS MONTHS PART") and is_complete) or _has_lead(line, index)


def _follows_every(line: TokenLine, index: int) -> bool:
    return index - 1 in line.found and line.found[index - 1].words.casefold() in ("every", "each")


def _precedes(line: TokenLine, index: int) -> bool:
    """It comes right before a part of the schedule, and belongs there more than to the word that it comes after."""
    clause = line.found[index]
    if not line.touches(index, 1) or line.is_owned(index) or (clause.kind == "PERIOD" and clause.firm):
        return False
    if not line.is_attached(index):
        return True
    if clause.firm or clause.kind == "TIME":
        return not (line.has_comma(index, 1) and line.taken_of("TIME"))
    if line.has_comma(index, 1) or line.is_a(index, "DURATION DELAY WINDOW STRETCH COUNT START END"):
        return False
    if line.is_a(index, _PARTICULAR):
        return not line.recurs and not (clause.kind == "DATE" and len(clause.value.weekdays) > 1)
    return not (line.is_a(index, "DAYS MONTHS") and "day" in line.units and clause.words.isascii())


def _fills_gap(line: TokenLine, index: int, revising: bool) -> bool:
    """It stands apart, but says something that the schedule lacks."""
    clause = line.found[index]
    if clause.kind == "PERIOD":
        return clause.firm and _period_fits(line, index, revising)
    if line.is_owned(index) or (line.describes_noun(index) and not _may_precede_word(line, index)):
        return False
    if clause.kind == "TIME" and not clause.firm and line.is_in_condition(index):
        return False  # "when it trades at 12"
    is_free = not line.is_attached(index)
    is_timed = bool(line.taken_of("TIME CRON"))
    lacks_day = not (line.recurs or revising or line.taken_of("DATE DELAY DAYS"))
    gives_day = lacks_day and (is_free or (is_timed and not _is_topical(clause)))
    is_wanted = is_free and (bool(line.taken) or revising)
    is_bound = clause.firm and not line.is_in_condition(index) and (is_free or not _is_time_only(clause))
    fits = {
        "TIME": not (is_timed or line.is_stepped) or _is_further_time(line, index),
        "WINDOW": (is_free and (line.recurs or revising)) or (line.is_stepped and clause.firm),
        "PART": (is_free or line.is_a(index + 1, "DIGEST")) and not line.is_stepped,
        "DAYS": clause.firm or gives_day or (is_free if revising else _days_fit(line, index)),
        "DATE": gives_day or (is_free and (revising or "year" in line.units)),
        "DELAY": lacks_day and (is_free or not is_timed),
        "SHIFT_BY": lacks_day or revising,
        "START": is_bound or (is_wanted and line.is_set_off(index)),
        "END": is_bound or (is_wanted and line.is_set_off(index)),
        "COUNT": (line.recurs or is_timed) and (not clause.words.isascii() or line.is_a(index + 1, DIVIDERS)),
        "ONCE": not line.recurs and (is_timed or is_free),
        "OLD": bool(line.taken) or revising,
        "NOW": False,
    }
    return fits.get(clause.kind, clause.firm or is_wanted)


def _is_topical(clause: ScheduleClause) -> bool:
    """After a noun, "today" and "this weekend" nearly always say which rows are wanted."""
    return clause.kind == "DATE" and (len(clause.value.weekdays) > 1 or clause.value.ahead == Length(0, "day"))


def _is_time_only(clause: ScheduleClause) -> bool:
    return clause.kind in ("START", "END") and not clause.value.when and not clause.value.delay


def _may_precede_word(line: TokenLine, index: int) -> bool:
    """At the head of a sentence, or in Chinese, the next word is as likely a verb that the table lacks."""
    if line.is_a(index + 1, "POSSESSIVE"):
        return False
    if line.is_a(index, "PART") and line.is_a(index + 1, "DIGEST"):
        return True
    if line.is_a(index, "TIME"):
        return line.found[index].firm or (line.is_first(index) and line.is_a(index - 1, "AT"))
    return line.is_first(index) and (line.is_a(index, "DATE DELAY DURATION") or _has_lead(line, index))


def _days_fit(line: TokenLine, index: int) -> bool:
    if not line.is_attached(index):
        return not ("day" in line.units and line.is_a(index - 1, VERBS))
    if line.found[index].kind != "DAYS" or line.taken_of("DAYS") or "day" in line.units or not line.taken:
        return False
    return len(line.found[index].value.weekdays) > 1 or line.units.isdisjoint(_SHORT_UNITS)


def _period_fits(line: TokenLine, index: int, revising: bool) -> bool:
    if line.taken_of("DATE DELAY"):
        return False
    if line.is_a(index + 1, "DIGEST"):
        unit = line.found[index].value.unit
        days = [clause.value for clause in line.taken_of("DAYS")]
        suits_days = all(bool(when.nth or when.month_days) == (unit != "week") and unit != "day" for when in days)
        return line.units <= {unit, *_SHORT_UNITS} and suits_days
    return not line.recurs and not (revising and line.is_attached(index))


def _is_further_time(line: TokenLine, index: int) -> bool:
    """As in "and at 5pm", or the time to post where the schedule so far is for checking."""
    if line.is_a(line.past(index, -1, "AT ON"), "AND ALSO"):
        return True
    role = line.role(index)
    others = {line.role(other) for other in line.taken if line.is_a(other, SAYS_WHEN)}
    is_beside_verb = not line.is_attached(index) or line.is_a(index + 1, VERBS)
    return role is not None and role not in others and (is_beside_verb or "check" in others)


def _assumptions(line: TokenLine, index: int) -> list[Phrase]:
    assumptions = [say.MISTYPED.format(typed=typed, meant=meant) for typed, meant in line.tokens[index].typos]
    is_apart = not line.touches(index, -1) and not line.touches(index, 1)
    is_loose = is_apart and line.is_a(index, "DAYS DATE DELAY START END WINDOW") and line.is_attached(index)
    # Unlike "for the next 30 days", a bare "next 30 days" may as well say which rows are wanted.
    is_bare_span = line.is_a(index, "DURATION") and line.found[index].words.lower().startswith(("next", "the next"))
    if is_loose or is_bare_span:
        assumptions.append(say.TAKEN_AS_TIMING.format(words=line.found[index].words))
    return assumptions


def _spans(line: TokenLine, leftover: tuple[int, int] | None, revising: bool) -> tuple[tuple[int, int], ...]:
    used = set(range(leftover[0], leftover[1] + 1)) if leftover else set()
    leads = f"{LEADS} CHANGE BECOMES TO FOR CLOCK_WORD" if revising else LEADS
    for index in line.taken:
        first = line.past(index, -1, GLUE if line.touches(index, -1) else leads) + 1
        last = line.past(index, 1, "FILLER ALSO") - 1
        last += line.is_a(last + 1, "ONLY") and line.is_a(last + 2, DIVIDERS)
        used.update(range(first, last + 1))
    spans: list[tuple[int, int]] = []
    for index in sorted(used):
        start = spans.pop()[0] if index - 1 in used else line.tokens[index].start
        spans.append((start, line.tokens[index].end))
    return tuple(spans)
