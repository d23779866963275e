"""Propose code for the lists and tables of an HTML page.

Find what repeats (`records`), find the values in each repeat (`find_columns`), match them to the request (`assign`),
weigh the result (`score_records`), and write selectors for the best (`emit`).
"""

from dataclasses import dataclass, replace
from functools import partial

from agents.crawl.induction.code import PageCall, Proposal
from agents.crawl.induction.lists.assign import ColumnAssignment
from agents.crawl.induction.lists.column import Column
from agents.crawl.induction.lists.doubts import field_doubts, with_rivals
from agents.crawl.induction.lists.elements import Element, read_elements
from agents.crawl.induction.lists.emit import made_readable, write_fields, write_selector
from agents.crawl.induction.lists.excluded_records import without_outsiders
from agents.crawl.induction.lists.featured import with_featured
from agents.crawl.induction.lists.find_columns import find_columns
from agents.crawl.induction.lists.records import Group, find_groups
from agents.crawl.induction.lists.score_records import (
    ASIDE,
    FIELD_SIGNALS,
    MOST_FROM_CONTENT,
    RecordScorer,
    Signals,
    left_out_by,
    likelihood,
)
from agents.crawl.induction.lists.shortlist import shortlist
from agents.crawl.page import Page
from agents.crawl.page.records import select
from agents.crawl.target import Target

# Each step costs more than the last, so each looks at fewer groups.
_WEIGHED = 80
_LED = 8
_LAID_OUT = 9
_WRITTEN = 3
_OTHER_LISTS = 3
_MOST_LIFT = 2.5
_LOOSE = "no selector reads just these records"
_CUTS = 5  # one list can be cut into records in many ways, and the other lists need their turn


@dataclass(frozen=True, slots=True)
class Candidate:
    group: Group
    layout: ColumnAssignment
    signals: Signals
    columns: list[Column]

    @property
    def worth(self) -> float:
        return sum(self.signals.values())


def propose(page: Page, target: Target, *, widely: bool = False) -> list[Proposal]:
    proposals: list[Proposal] = []
    written: list[Group] = []
    for candidate in find_candidates(page, target, widely=widely):
        group = candidate.group
        room = _WRITTEN + (_OTHER_LISTS if widely and not any(map(group.shares_ground_with, written)) else 0)
        if len(written) >= room or any(map(group.repeats, written)):
            continue
        if proposal := _write(page, target, candidate):
            proposals.append(proposal)
            # Cut at another level, the same list may have a selector.
            if not proposal.signals[_LOOSE]:
                written.append(group)
    return with_rivals(proposals)


def _write(page: Page, target: Target, candidate: Candidate) -> Proposal | None:
    group, layout = candidate.group, made_readable(page, candidate.layout)
    if not (fields := write_fields(page, group, layout)):
        return None
    selector = target.selector or without_outsiders(page, group, write_selector(page, group, layout, fields), target)
    call = PageCall("rows", (selector,), fields)
    if not (rows := call.run(page)):
        return None
    goes_on = any(box.is_cut_short for box in group.members[-1].ancestors())
    signals = candidate.signals | {
        _LOOSE: -3.0 * (len(rows) > 1.2 * len(group.members) + 1 and not goes_on),
        "a field that no selector reads": -2.5 * (len(layout.missing) > len(candidate.layout.missing)),
    }
    score = 1.0 if target.selector and len(rows) > 1 else likelihood(signals)
    doubts = tuple(field_doubts(layout, rows))
    offered = partial(shortlist, page, call, candidate.columns, target)
    return Proposal(call.code, rows, score, layout.missing, "list", selector, signals, doubts, offered)


def find_candidates(page: Page, target: Target, *, widely: bool = False) -> list[Candidate]:
    """The page's likeliest lists, best first, each with the signals that say why."""
    if page.format != "html" or target.form == "text" or page.tree.body is None:
        return []
    elements = read_elements(page.tree.body)
    judge = RecordScorer(elements, target)
    groups = _selected(page, elements, target.selector) if target.selector else _promising(elements, judge)
    weighed = sorted(((group, judge.structure(group)) for group in groups), key=lambda each: -sum(each[1].values()))
    candidates: list[Candidate] = []
    others = 0  # lists that cannot win, and are laid out only to be offered
    for group, signals in weighed:
        is_beaten = any(other.worth > sum(signals.values()) + MOST_FROM_CONTENT for other in candidates)
        is_settled = len(candidates) >= _LAID_OUT or (is_beaten and len(candidates) > 1)
        if is_settled and (not widely or others >= _OTHER_LISTS or sum(signals.values()) < 0):
            break
        taken = _distinct_groups(candidates) if is_settled else [other.group for other in candidates]
        if sum(map(group.shares_ground_with, taken)) >= (1 if is_settled else _CUTS):
            continue
        others += is_settled
        candidates += _laid_out(page, target, judge, group, signals)
    if best := max(candidates, key=lambda each: each.worth, default=None):
        wider = [(group, signals) for group, signals in weighed if left_out_by(best.group, group)]
        if wider and not any(left_out_by(best.group, each.group) for each in candidates):
            candidates += _laid_out(page, target, judge, *wider[0])
    candidates = [_with_shared_fields(each, candidates) for each in candidates]
    return sorted((_above_its_parts(each, candidates) for each in candidates), key=lambda each: -each.worth)


def _distinct_groups(candidates: list[Candidate]) -> list[Group]:
    """One that only adds a few records to the best is never offered, so those few may still be a list of their own."""
    best = max(candidates, key=lambda each: each.worth).group
    return [best, *(each.group for each in candidates if not each.group.repeats(best))]


def _laid_out(page: Page, target: Target, judge: RecordScorer, group: Group, signals: Signals) -> list[Candidate]:
    """The group with its columns, if it has any."""
    records = group if target.selector else group.unwrapped()
    if not (columns := find_columns(records, page.tables)):
        return []
    layout = ColumnAssignment(columns, target)
    return [Candidate(records, layout, signals | judge.content(group, layout), columns)]


def _above_its_parts(candidate: Candidate, candidates: list[Candidate]) -> Candidate:
    """The shaded rows of a table, or those with a link, are a tidier list than all of them, and not the one meant."""
    leads = [
        other.worth - candidate.worth
        for other in candidates
        if candidate.signals[ASIDE] > other.signals[ASIDE] - 0.1
        if len(candidate.layout.missing) <= len(other.layout.missing) and left_out_by(other.group, candidate.group)
    ]
    lift = max((lead + 0.1 for lead in leads if 0 <= lead < _MOST_LIFT), default=0.0)
    return replace(candidate, signals=candidate.signals | {"has all of a likely list, and more like it": lift})


def _with_shared_fields(candidate: Candidate, candidates: list[Candidate]) -> Candidate:
    """The fields say which list is meant, but not how much of it: one that only some records have loses no others."""
    kin = [
        other for other in candidates if other.group.includes(candidate.group) or candidate.group.includes(other.group)
    ]
    kin = [other for other in kin if len(other.group.members) > 0.15 * len(candidate.group.members)]
    best = {name: max(each.signals[name] for each in (candidate, *kin)) for name in FIELD_SIGNALS}
    return replace(candidate, signals=candidate.signals | best)


def _promising(elements: list[Element], judge: RecordScorer) -> list[Group]:
    groups = sorted(find_groups(elements), key=judge.glance, reverse=True)
    groups = [judge.without_adverts(group) for group in groups[:_WEIGHED]]
    return [*groups, *filter(None, map(with_featured, groups[:_LED]))]


def _selected(page: Page, elements: list[Element], css: str) -> list[Group]:
    chosen = {node.mem_id for node in select(page.root, css)}
    members = tuple(element for element in elements if element.node.mem_id in chosen)
    return [Group(members)] if members else []
