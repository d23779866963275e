"""Propose code for the lists and tables of an HTML page.

Find what repeats (`groups`), find the values in each repeat (`columns`), match them to the request (`layout`), weigh
the result (`signals`), and write selectors for the best (`selectors`).
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from agents.crawl.induction.code import Call
from agents.crawl.induction.lists.columns import find_columns
from agents.crawl.induction.lists.elements import Element, read_elements
from agents.crawl.induction.lists.groups import Group, find_groups, spread
from agents.crawl.induction.lists.layout import Layout
from agents.crawl.induction.lists.picks import Pick
from agents.crawl.induction.lists.selectors import record_selector
from agents.crawl.induction.lists.signals import Judge, Signals, likelihood
from agents.crawl.induction.proposal import Proposal
from agents.crawl.induction.vocabulary import affinity, concept_of
from agents.crawl.page import Page
from agents.crawl.page.fields import Field
from agents.crawl.page.records import RecordReader, read_rows, select
from agents.crawl.target import Target

# Each step costs more than the last, so each looks at fewer groups.
_WEIGHED = 80
_LAID_OUT = 9
_CUTS = 5
_MOST_FROM_CONTENT = 6.0  # about the most that good columns add to a group's signals
_WRITTEN = 3
_CHECKED_RECORDS = 150


@dataclass(frozen=True, slots=True)
class Candidate:
    group: Group
    layout: Layout
    signals: Signals


def propose(page: Page, target: Target) -> list[Proposal]:
    proposals: list[Proposal] = []
    written: list[Group] = []
    for candidate in find_candidates(page, target):
        if len(proposals) < _WRITTEN + target.skip and not any(candidate.group.repeats(group) for group in written):
            written.append(candidate.group)
            proposals += _write(page, candidate, target)
    return proposals


def find_candidates(page: Page, target: Target) -> list[Candidate]:
    """The page's likeliest lists, best first."""
    if page.format != "html" or target.form == "text" or page.tree.body is None:
        return []
    elements = read_elements(page.tree.body)
    judge = Judge(elements, target)
    groups = sorted(_groups(page, elements, target), key=judge.glance, reverse=True)[:_WEIGHED]
    groups = groups if target.selector else [judge.without_adverts(group) for group in groups]
    weighed = sorted(((group, judge.structure(group)) for group in groups), key=lambda each: -sum(each[1].values()))
    candidates: list[Candidate] = []
    best = -math.inf
    for group, signals in weighed:
        is_hopeless = not target.skip and len(candidates) > 1 and sum(signals.values()) + _MOST_FROM_CONTENT < best
        if is_hopeless or len(candidates) >= _LAID_OUT + 4 * target.skip:
            break
        # One list can be cut in many ways. A few are enough, and the other lists need their turn.
        rivals = sum(group.shares_ground_with(other.group) for other in candidates)
        if rivals >= _CUTS:
            continue
        records = group if target.selector else group.unwrapped()
        if columns := find_columns(records, page.tables):
            layout = Layout(columns, target)
            candidates.append(Candidate(records, layout, signals | judge.content(group, layout)))
            best = max(best, sum(candidates[-1].signals.values()))
    return sorted(candidates, key=lambda candidate: -sum(candidate.signals.values()))


def _groups(page: Page, elements: list[Element], target: Target) -> list[Group]:
    if target.selector:
        chosen = {node.mem_id for node in select(page.root, target.selector)}
        members = tuple(element for element in elements if element.node.mem_id in chosen)
        return [Group(members)] if members else []
    return find_groups(elements)


def _write(page: Page, candidate: Candidate, target: Target) -> Iterator[Proposal]:
    members = candidate.group.members
    picks = candidate.layout.row()
    if not picks:
        return
    nodes = [member.node for member in members]
    fields = {name: _soundest(page, nodes, name, pick) for name, pick in picks.items()}

    def count_rows(records: list[LexborNode]) -> int:
        return len(read_rows(page, records, fields))

    selector = target.selector
    if selector is None:
        title = candidate.layout.title and _soundest(page, nodes, "title", candidate.layout.title)
        if title:
            # What has no title is an advert, a header or a "load more" button among the records.
            titles = RecordReader(page, nodes).column(title)
            members = tuple(member for member, value in zip(members, titles, strict=True) if value) or members
        selector = record_selector(
            page.root, members, title.selector if title and not title.options else None, count_rows
        )
    call = Call("rows", (selector,), fields)
    if rows := call.run(page):
        yield Proposal(call.code, rows, likelihood(candidate.signals), candidate.layout.missing, "list", selector)


def _soundest(page: Page, records: list[LexborNode], name: str, pick: Pick) -> Field:
    """The ways to read a column agree on the sample. Take the most durable that also holds on the other records."""
    reader = RecordReader(page, spread(records, _CHECKED_RECORDS))
    sample = RecordReader(page, [record.node for record in pick.column.records])
    ways = [way for _, way in sorted(pick.column.ways, key=lambda way: way[0] - _aptness(name, way[1]))]
    expected = [page.typed(ways[0].kind, value) if value else None for value in pick.column.values]
    best, most = ways[0], -1
    for way in ways:
        if sample.column(way) != expected:
            continue
        values = reader.column(way)
        if (filled := len(values) - values.count(None)) > most:
            best, most = way, filled
        if filled == len(values):
            break
    return pick.typed(best)


def _aptness(name: str, way: Field) -> float:
    """A selector that says what it selects reads better, and is the last that a site renames."""
    selector = way.selector or ""
    is_headline = (way.kind == "link" or concept_of(name) is concept_of("title")) and re.match(r"h[1-6]\b", selector)
    return 1.0 if is_headline or way.label or way.column else 0.9 * (affinity(name, selector) > 0.3)
