"""Words that look like timing but found no place in the schedule. Dropping them would be a silent guess."""

from agents.requests.schedules.layout import CLAUSES, DIVIDERS, GLUE, RECURRING, SAYS_WHEN, VERBS, Layout

_PIECES = "NUMBER DIAL ORDINAL UNIT LENGTH MERIDIEM OCLOCK HALF QUARTER HOLIDAYS EDGE NEXT SOME_TIMES YEAR"
_OPENERS = "UNTIL STARTING EXCEPT BETWEEN QUIET"
_RELATIVE = "AT AFTER BEFORE"
_NEAR, _FAR = 4, 8  # tokens


def first_stray(layout: Layout, *, revising: bool) -> tuple[int, int] | None:
    """The first and last token of the first such run of words."""
    for index in range(1, len(layout.tokens) - 1):
        if index not in layout.taken and (last := _stray_from(layout, index, revising)):
            return index, last
    return None


def _stray_from(layout: Layout, index: int, revising: bool) -> int | None:
    if layout.is_a(index, "VAGUE"):
        is_content = layout.describes_noun(index) or (revising and layout.is_attached(index))
        is_beside = layout.touches(index, -1) or layout.touches(index, 1)
        is_firm = layout.taken_of(RECURRING) or (layout.recurs and layout.taken_of("TIME"))
        is_settled = is_firm if is_beside else layout.taken_of(SAYS_WHEN)
        return None if is_content or is_settled else index
    if not layout.taken:
        return None
    if index in layout.found:
        return index if _is_stray_clause(layout, index) else None
    if layout.is_a(index, "EVERY APART"):
        is_near = not layout.taken.isdisjoint(range(index - 2, index + _NEAR + 1)) or layout.is_first(index)
        return _phrase_end(layout, index) if is_near and not layout.recurs and not layout.is_owned(index) else None
    if layout.is_a(index, _OPENERS) and not layout.is_a(index, "DASH"):
        return _unfinished_bound(layout, index)
    if layout.is_a(index, "UNIT LENGTH") and layout.is_a(index + 1, "BEFORE AFTER") and layout.touches(index + 1, 1):
        return index + 1  # "the day before the last day"
    if layout.is_a(index, f"{_RELATIVE} LATER BEFORE_AFTER"):
        return _unknown_time(layout, index)
    return index if layout.is_a(index, f"{_PIECES} OCCASION") and _is_stray_piece(layout, index) else None


def _phrase_end(layout: Layout, index: int) -> int:
    end = layout.nearest(index, 1, f"{DIVIDERS} {VERBS} {CLAUSES} SOURCE")
    return max(index, layout.past(end, -1, "AT ON IN THE"))


def _is_stray_clause(layout: Layout, index: int) -> bool:
    if not layout.found[index].firm or not layout.is_a(index, "TIME SKIP"):
        return False
    return not (layout.is_owned(index) or layout.is_in_condition(index) or layout.describes_noun(index))


def _unfinished_bound(layout: Layout, index: int) -> int | None:
    """As in "every day until the launch", where what follows the word could not be read."""
    last = _phrase_end(layout, index)
    hangs_on = layout.touches(index, -1) or layout.is_first(index)
    return last if hangs_on and not layout.is_a(layout.past(last, 1, GLUE), "SOURCE") else None


def _unknown_time(layout: Layout, index: int) -> int | None:
    """As in "every day after the standup" or 每天开完会后, where the only time given is one that is not known."""
    if layout.taken_of("TIME CRON DELAY") or layout.is_stepped or layout.taken.isdisjoint(range(index - _FAR, index)):
        return None
    if layout.is_a(index, _RELATIVE):
        before = layout.past(index, -1, f"{GLUE} LENGTH")
        is_read = layout.is_a(index + 1, "SOURCE") or layout.touches(index, 1)
        return _phrase_end(layout, index) if before in layout.taken and not is_read else None
    return index if layout.past(index, -1, "OTHER") in layout.taken and not layout.is_a(index + 1, "NUMBER") else None


def _is_stray_piece(layout: Layout, index: int) -> bool:
    is_amount = layout.is_a(index, "NUMBER ORDINAL") and not layout.is_first(index)  # "5 from URL", "top 5, daily"
    if layout.touches(index, -1):
        is_complete = layout.recurs and bool(layout.taken_of("TIME") or layout.is_stepped)
        if layout.describes_noun(layout.past(index, 1, _PIECES) - 1) and not layout.is_a(index + 1, "COUNT"):
            return layout.is_a(index, "OCCASION") and not is_complete
        return not (is_amount and layout.is_a(layout.past(index, 1, "NUMBER"), "FROM OF ON SOURCE"))
    is_free = not layout.is_attached(index) or layout.is_a(index - 1, "ORDINAL")
    return layout.touches(index, 1) and is_free and not is_amount
