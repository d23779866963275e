"""Which of the clauses in a request are its schedule.

"Every Monday" always is. "This weekend", "for 3 days" or "at 5" may as well describe the rows, so such a clause counts
only where its neighbours allow it and the schedule has room for it. What looks like timing and fits nowhere is asked
about.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from agents.requests.schedules.context import UnclearError
from agents.requests.schedules.grammar.rule import BREAK
from agents.requests.schedules.tokens import Token
from agents.requests.schedules.values import Clause, Link, Role, is_interval
from agents.wording import Phrase
from agents.wording import schedules as say

MAX_CLAUSES = 100


def _kinds(names: str) -> frozenset[str]:
    return frozenset(names.split())


_CLAUSES = _kinds(
    "CRON PERIOD RATE MINUTES TIME WINDOW PART DAYS DATE DATES MONTHS STRETCH DELAY SHIFT_BY DURATION COUNT RUNS ONCE "
    "START END SKIP QUIET_AT HUSH_AT ZONE OWN_ZONE ALL_DAY CLEAR OLD NOW"
)
_ALWAYS = _kinds("CLEAR")
_LEADS = _kinds("AT ON IN THE ONLY FILLER ALSO")
_GLUE = _LEADS | _kinds("AND COMMA BUT OF POSSESSIVE DASH FOR")
_VERBS = _kinds("CHECK POST")
_BOUNDARY = _kinds("STOP COMMA AND BUT SOURCE ASIDE BECOMES DIGEST TO") | _VERBS
_OWNERS = _kinds("OWNER FOR FROM OF RECENT")
_BREAK = frozenset(BREAK.split("|")) | _kinds("UNTIL_AFTER TOTAL") | _CLAUSES
_DIVIDERS = _kinds("STOP COMMA AND BUT")
_RECURRING = _kinds("CRON PERIOD RATE MINUTES")
_SAYS_WHEN = _RECURRING | _kinds("TIME DAYS DATE DELAY SHIFT_BY PART")
_MAY_DESCRIBE = _kinds("SKIP DAYS START END WINDOW ZONE")
_LOOSE_ENDS = _kinds(
    "NUMBER DIAL ORDINAL UNIT LENGTH MERIDIEM OCLOCK HALF QUARTER EVERY APART HOLIDAYS UNTIL STARTING EXCEPT EDGE NEXT "
    "SOME_TIMES QUIET YEAR BETWEEN"
)


@dataclass(frozen=True, slots=True)
class Selection:
    clauses: list[Clause]
    spans: tuple[tuple[int, int], ...]
    assumptions: list[Phrase]
    doubt: UnclearError | None


def select(text: str, tokens: list[Token], *, revising: bool) -> Selection:
    return _Selector(text, tokens, revising).select()


class _Selector:
    def __init__(self, text: str, tokens: list[Token], revising: bool) -> None:
        self.text, self.tokens, self.revising = text, tokens, revising
        self.found = {
            index: Clause(kind, value, self._words(index, index), token.firm)
            for index, token in enumerate(tokens)
            for kind, value in token.kinds.items()
            if kind in _CLAUSES
        }
        self.taken: set[int] = set()
        self.assumptions: list[Phrase] = []

    def select(self) -> Selection:
        if len(self.found) > MAX_CLAUSES:
            return Selection([], (), [], UnclearError(say.TOO_INVOLVED))
        self.taken = {index for index in self.found if self._is_sure(index)}
        while (index := self._next_to_take()) is not None:
            self.taken.add(index)
        if not self.revising and not self._has(_SAYS_WHEN | _kinds("WINDOW DATES ONCE")):
            self.taken.clear()
        order = sorted(self.taken)
        for index in order:
            self._note_guesses(index)
        clauses = [self._clause(index, before) for index, before in zip(order, [None, *order], strict=False)]
        stray = next(self._strays(), None)
        doubt = UnclearError(say.UNPLACED, words=self._words(*stray)) if stray else None
        return Selection(clauses, self._spans(order, stray), self.assumptions, doubt)

    def _words(self, first: int, last: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[last].end].replace("\ufffc", "").strip()

    def _is(self, index: int, kinds: frozenset[str]) -> bool:
        return self.tokens[index].is_a(kinds)

    def _past(self, index: int, step: int, kinds: frozenset[str]) -> int:
        """The nearest token in that direction that is a clause, or none of the kinds."""
        index += step
        while self._is(index, kinds) and index not in self.found:
            index += step
        return index

    def _has(self, kinds: frozenset[str]) -> bool:
        return any(self.found[index].kind in kinds for index in self.taken)

    def _recurs(self) -> bool:
        return self._has(_RECURRING) or any(self.found[i].kind == "DAYS" and self.found[i].firm for i in self.taken)

    # What stands around a clause

    def _is_attached(self, index: int) -> bool:
        """It follows an ordinary word, as in "events on Friday", or an article, as in "the Friday"."""
        before = self._past(index, -1, _LEADS)
        if before in self.found and before not in self.taken:
            return not self.found[before].firm and self._is_attached(before)
        return before not in self.found and not self._is(before, _BOUNDARY)

    def _is_owned(self, index: int) -> bool:
        """A word before it claims it for the rows: "posted today", "events for tomorrow"."""
        before = self._past(index, -1, _LEADS)
        if before in self.found:
            return before not in self.taken and not self.found[before].firm and self._is_owned(before)
        is_schedule_for = self._is(before - 1, _CLAUSES | _kinds("ASIDE STOP"))
        return self._is(before, _OWNERS) and not is_schedule_for

    def _describes_noun(self, index: int) -> bool:
        after = index + 1
        while after in self.found and not self.found[after].firm and after not in self.taken:
            after += 1
        after += self._is(after, _kinds("POSSESSIVE"))
        return not self._is(after, _BREAK)

    def _is_in_condition(self, index: int) -> bool:
        return self._is(self._nearest(index, -1, _kinds("IF") | _DIVIDERS | _VERBS), _kinds("IF"))

    def _nearest(self, index: int, step: int, kinds: frozenset[str]) -> int:
        index += step
        while not self._is(index, kinds):
            index += step
        return index

    def _is_first(self, index: int) -> bool:
        return self._is(self._past(index, -1, _LEADS | _kinds("ASIDE")), _kinds("STOP"))

    def _touches(self, index: int, step: int) -> tuple[bool, bool]:
        """Whether only little words lie between it and a part of the schedule, and whether a comma is among them."""
        other = self._past(index, step, _GLUE)
        between = range(index + step, other, step)
        return other in self.taken, any(self._is(each, _kinds("COMMA")) for each in between)

    # Choosing

    def _is_sure(self, index: int) -> bool:
        clause = self.found[index]
        if not clause.firm:
            return clause.kind in _ALWAYS
        if clause.kind == "PERIOD":
            return not self._is_adjective(index)
        if clause.kind in ("TIME", "WINDOW") and (self._is_attached(index) or self._is_owned(index)):
            return False
        describes = clause.kind in _MAY_DESCRIBE and self._describes_noun(index) and not self._is_first(index)
        return not describes and not (clause.kind in _MAY_DESCRIBE and self._is_owned(index))

    def _is_adjective(self, index: int) -> bool:
        """ "The weekly chart", 每日榜单, or an amount such as "under 900 monthly"."""
        words = self.found[index].words
        if not (words.isalpha() and (words.isascii() or len(words) == 2)):
            return False
        if self._is(index - 1, _kinds("BIG_NUMBER")):
            return True
        return self._describes_noun(index) and (words.isascii() or not self._is_first(index))

    def _next_to_take(self) -> int | None:
        waiting = sorted((i for i in self.found if i not in self.taken), key=lambda i: not self.found[i].firm)
        return next(filter(self._joins, waiting), None) or next(filter(self._fills_gap, waiting), None)

    def _joins(self, index: int) -> bool:
        """It stands right beside a part of the schedule, and belongs there more than to its other neighbour."""
        clause = self.found[index]
        is_dated = clause.kind in ("DATE", "STRETCH", "DELAY", "DATES") and self._recurs()
        left, comma = self._touches(index, -1)
        if left and not self._describes_noun(index):
            return True
        if left and clause.kind != "PERIOD" and not is_dated and not self._is(index + 1, _kinds("POSSESSIVE")):
            is_second_day = clause.kind in ("DAYS", "MONTHS", "PART") and self._is_complete()
            return (clause.firm or not comma) and (clause.firm or not is_second_day or self._has_lead(index))
        right, comma = self._touches(index, 1)
        if not right or self._is_owned(index) or (clause.kind == "PERIOD" and clause.firm):
            return False
        if not self._is_attached(index):
            return True
        if clause.firm or clause.kind == "TIME":
            return not (comma and self._has(_kinds("TIME")))
        is_amount = clause.kind in ("DURATION", "DELAY", "WINDOW", "STRETCH", "COUNT")
        is_second_day = clause.kind in ("DAYS", "MONTHS") and self._is_daily()
        return not (comma or is_amount or is_dated or (is_second_day and clause.words.isascii()))

    def _has_lead(self, index: int) -> bool:
        return self._is(index - 1, _kinds("ON IN AND ONLY")) or not self.found[index].words.isascii()

    def _is_daily(self) -> bool:
        return any(self.found[i].kind == "PERIOD" and self.found[i].value.unit == "day" for i in self.taken)

    def _is_complete(self) -> bool:
        return self._has(_kinds("TIME")) and self._recurs()

    def _fills_gap(self, index: int) -> bool:
        """It stands apart, but says something that the schedule lacks."""
        clause = self.found[index]
        if clause.kind == "PERIOD":
            return clause.firm and self._period_fits(index)
        is_free = not self._is_attached(index)
        if self._is_owned(index) or (self._describes_noun(index) and not self._may_precede_noun(index)):
            return False
        recurs, timed = self._recurs(), self._has(_kinds("TIME CRON"))
        stepped = any(is_interval(self.found[i]) for i in self.taken)
        is_open = not recurs and not self.revising and not self._has(_kinds("DATE DELAY DAYS"))
        is_added = self._is(self._past(index, -1, _kinds("AT ON")), _kinds("AND ALSO"))
        fits = {
            "TIME": is_added or self._is_posting_time(index) or (not timed and not stepped),
            "WINDOW": (is_free and (recurs or self.revising)) or (stepped and clause.firm),
            "PART": is_free and not stepped,
            "DAYS": clause.firm or is_open or (is_free and not (self._is_daily() and self._is(index - 1, _VERBS))),
            "DATE": is_open or (is_free and (self.revising or self._wants_date())),
            "DELAY": is_open and not timed,
            "SHIFT_BY": is_open or self.revising,
            "COUNT": recurs or timed or (self.revising and is_free),
            "ONCE": not recurs and (timed or is_free),
            "OLD": bool(self.taken) or self.revising,
            "NOW": False,
        }
        if clause.kind == "DAYS" and not is_free and not is_open and not clause.firm:
            return not self.revising and not self._has(_kinds("DAYS")) and self._wants_day(index)
        return fits.get(clause.kind, clause.firm or (is_free and (bool(self.taken) or self.revising)))

    def _may_precede_noun(self, index: int) -> bool:
        """At the head of a sentence, or in Chinese, the next word is as likely a verb that the table lacks."""
        clause = self.found[index]
        if self._is(index + 1, _kinds("POSSESSIVE")):
            return False
        if clause.kind == "TIME":
            return clause.firm
        return self._is_first(index) and (clause.firm or clause.kind in ("DATE", "DELAY") or self._has_lead(index))

    def _wants_date(self) -> bool:
        return any(self.found[i].kind in ("PERIOD", "RATE") and self.found[i].value.unit == "year" for i in self.taken)

    def _wants_day(self, index: int) -> bool:
        periods = [self.found[i].value.unit for i in self.taken if self.found[i].kind in ("PERIOD", "RATE")]
        is_part_of_week = len(self.found[index].value.weekdays) > 1
        return "day" not in periods and (is_part_of_week or not {"minute", "hour"} & set(periods))

    def _period_fits(self, index: int) -> bool:
        if self._is(index + 1, _kinds("DIGEST")):
            others = [self.found[i] for i in self.taken if self.found[i].kind == "PERIOD"]
            unit = self.found[index].value.unit
            agrees = all(is_interval(other) or other.value.unit == unit for other in others)
            return agrees and not self._has(_kinds("DATE DELAY")) and (unit == "week" or not self._has(_kinds("DAYS")))
        dated = any(clause.kind in ("DATE", "DELAY") and i in self.taken for i, clause in self.found.items())
        return not self._recurs() and not dated and not (self.revising and self._is_attached(index))

    def _is_posting_time(self, index: int) -> bool:
        role = self._role(index)
        others = {self._role(other) for other in self.taken if self.found[other].kind in _SAYS_WHEN}
        is_beside_verb = not self._is_attached(index) or self._is(index + 1, _VERBS)
        return role is not None and role not in others and (is_beside_verb or "check" in others)

    # The result

    def _role(self, index: int) -> Role | None:
        """Whether the verb of its part of the sentence is about checking or about posting."""
        ends = [self._nearest(index, step, _DIVIDERS | _VERBS | _kinds("DIGEST")) for step in (-1, 1)]
        if self._is(ends[0], _kinds("COMMA")) and self._words(ends[0], ends[0]) in ":：":
            ends[0] -= 1
        for end in sorted(ends, key=lambda end: abs(end - index)):
            if self._is(end, _VERBS | _kinds("DIGEST")):
                return "check" if self._is(end, _kinds("CHECK")) else "post"
        return None

    def _clause(self, index: int, before: int | None) -> Clause:
        clause, link = self.found[index], None
        lead = range(self._past(index, -1, _GLUE) + 1, index)
        if any(self._is(each, _kinds("AND ALSO")) for each in lead) or self._is(index + 1, _kinds("ALSO")):
            link = "and"
        elif before is not None and any(self._is(each, _DIVIDERS) for each in range(before + 1, index)):
            link = "comma"
        return Clause(clause.kind, clause.value, clause.words, clause.firm, link, self._role(index))

    def _note_guesses(self, index: int) -> None:
        clause = self.found[index]
        self.assumptions += [say.MISTYPED.format(typed=typed, meant=meant) for typed, meant in self.tokens[index].typos]
        is_alone = not self._touches(index, -1)[0] and not self._touches(index, 1)[0]
        may_filter = clause.kind in ("DAYS", "DATE", "START", "END", "WINDOW") and self._is_attached(index)
        if is_alone and may_filter:
            self.assumptions.append(say.TAKEN_AS_TIMING.format(words=clause.words))

    def _spans(self, order: list[int], stray: tuple[int, int] | None) -> tuple[tuple[int, int], ...]:
        used = set(range(stray[0], stray[1] + 1)) if stray else set()
        for index in order:
            first = self._past(index, -1, _GLUE if self._touches(index, -1)[0] else _LEADS) + 1
            last = self._past(index, 1, _kinds("FILLER ALSO")) - 1
            last += self._is(last + 1, _kinds("ONLY")) and self._is(last + 2, _DIVIDERS)
            used.update(range(first, last + 1))
        spans: list[tuple[int, int]] = []
        for index in sorted(used):
            start = spans.pop()[0] if index - 1 in used else self.tokens[index].start
            spans.append((start, self.tokens[index].end))
        return tuple(spans)

    def _strays(self) -> Iterator[tuple[int, int]]:
        """Runs of tokens that look like timing and were not placed."""
        for index, token in enumerate(self.tokens[1:-1], 1):
            if index in self.taken:
                continue
            touches = self._touches(index, -1)[0] or self._touches(index, 1)[0]
            if index in self.found:
                if self._is_stray_clause(index):
                    yield index, index
            elif "VAGUE" in token.kinds and not self._describes_noun(index):
                if not self._has(_SAYS_WHEN) and not (self.revising and self._is_attached(index)):
                    yield index, index
            elif "OCCASION" in token.kinds and touches and not self._is_noun_phrase(index):
                yield index, index
            elif self.taken and token.is_a(_LOOSE_ENDS) and (last := self._loose_end(index)):
                yield index, last

    def _is_noun_phrase(self, index: int) -> bool:
        return self._describes_noun(index) and self._is_complete()

    def _is_stray_clause(self, index: int) -> bool:
        clause = self.found[index]
        if not self.taken or self._is_owned(index) or self._is_in_condition(index):
            return False
        return clause.firm and clause.kind in ("TIME", "SKIP") and not self._describes_noun(index)

    def _loose_end(self, index: int) -> int | None:
        """Where the unplaced words that start with this token end, if they hang on to the schedule."""
        left, right = self._touches(index, -1)[0], self._touches(index, 1)[0]
        after = min(index + 1, len(self.tokens) - 2)
        if self._is(index, _kinds("EVERY APART")):
            is_near = not self.taken.isdisjoint(range(index - 2, index + 5)) or self._is_first(index)
            return after if is_near and not self._recurs() and not self._is_owned(index) else None
        if self._is(index, _kinds("UNTIL STARTING EXCEPT BETWEEN QUIET")) and not self._is(index, _kinds("DASH")):
            is_alone = self._is(self._past(index, -1, _LEADS), _DIVIDERS) and not self._is(index, _kinds("EXCEPT"))
            end = self._nearest(index, 1, _DIVIDERS | _VERBS | _CLAUSES | _kinds("SOURCE"))
            hangs_on = left or (is_alone and self._is_first(index)) or (end in self.taken and self._is_first(index))
            return end - 1 if hangs_on and not self._is(end, _kinds("SOURCE")) else None
        if left and (not self._describes_noun(index) or self._is(index + 1, _LOOSE_ENDS)):
            return index if not self._is(index + 1, _kinds("FROM OF SOURCE")) or not self._is_amount(index) else None
        return index if right and not self._is_attached(index) and not self._is_amount(index) else None

    def _is_amount(self, index: int) -> bool:
        return self._is(index, _kinds("NUMBER ORDINAL")) and not self._is_first(index)
