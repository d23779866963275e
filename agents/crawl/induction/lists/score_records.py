"""How likely a group of records is to be the list that the user means. Each signal adds to or takes from the odds."""

import math
import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from statistics import fmean, median

from agents.crawl.induction.field_names import MEETINGS
from agents.crawl.induction.lists.assign import ColumnAssignment
from agents.crawl.induction.lists.column import Column
from agents.crawl.induction.lists.elements import HEADINGS, Element
from agents.crawl.induction.lists.records import Group, spread
from agents.crawl.induction.lists.relevance import Relevance
from agents.crawl.induction.lists.score_boilerplate import ADVERT, score_boilerplate
from agents.crawl.induction.patterns import ADVISORY, opens_with_day
from agents.crawl.target import Target
from agents.crawl.values.numbers import has_currency

Signals = dict[str, float]

MOST_FROM_CONTENT = 6.0  # about the most that the best columns add
ASIDE = "menu, sidebar or advert"
FIELD_SIGNALS = ("has the fields", "lacks a field")
_EVEN_ODDS = 3.5  # the sum at which a list is as likely as not the one meant
_FULLEST_RECORD = 300  # characters; a longer record is no more of a record
_ADVISORIES = re.compile(r"(?i)\bcves?\b|vulnerab|\bsecurity\b|advisor(?:y|ies)|漏洞")
_STATUS = re.compile(r"(?i)\bstatus(?:es)?\b(?! (?:page|updates?))|状态")
_SERVICE_STATE = re.compile(
    r"(?i)(?:operational|degraded(?: performance)?|(?:partial|major) outage|under maintenance|healthy)$|正常$"
)
_COUNTED = re.compile(r".+[(（](?!(?:19|20)\d\d)[\d,.]+[)）]")  # "Leather (12)", but not "Heat (1995)"


class RecordScorer:
    """Weighs the groups of one page, in three steps of rising cost."""

    def __init__(self, page: list[Element], target: Target) -> None:
        self._has_fields = bool(target.fields)
        subject = target.subject or next((each.text for each in page if each.tag == "h1"), "")
        self._wants_meetings = MEETINGS.search(subject) is not None
        self._wants_advisories = _ADVISORIES.search(subject) is not None
        self._wants_states = _STATUS.search(target.subject) is not None
        self._relevance = Relevance(page, target)
        self._boilerplate = score_boilerplate(page)
        bodies = Counter(element.kind for element in page if element.is_post_body and element.size)
        self._post_kinds = {kind for kind, count in bodies.items() if count > 2}
        self._content = max(1.0, sum(element.own_size * (1 - self._boilerplate[element.start]) for element in page))

    def glance(self, group: Group) -> float:
        """A rough score that is cheap enough for every group in the page."""
        size = sum(min(member.bulk, _FULLEST_RECORD) for member in group.members)
        worth = math.log1p(size) + 0.5 * math.log(len(group.members)) - 3 * self._boilerplate[group.members[0].start]
        return worth + 10 * self._relevance.has_example(group)

    def structure(self, group: Group) -> Signals:
        """What can be told before the columns are known."""

        def mean(measure: Callable[[Element], float]) -> float:
            return fmean(map(measure, group.sample))

        first, count, size = group.members[0], len(group.members), mean(group.size_of)
        share = min(1.0, count * min(size, 2 * _FULLEST_RECORD) / self._content)
        return self._relevance.signals(group) | {
            "many records": 0.55 * math.log2(min(count, 40)) if count > 1 else -1.5,
            "much of the page's text": 2.5 * math.sqrt(share) * min(1.0, group.regularity / 0.8),
            "records say something": 0.45 * math.log2(min(max(size, 8), 120) / 30),
            "each gives a service's state": 7.0 * mean(_gives_a_state) if self._wants_states else 0.0,
            "built unalike": -3.0 * (1 - group.regularity),
            "mixes in other things": -3.0 * mean(lambda member: group.likeness(member) < 0.55),
            "leaves out its like": -2.5 * group.left_out,
            "shows records twice": -4.0 * group.copies,
            "each holds a list": -4.0 * mean(_holds_list),
            "each heads a list": -3.0 * mean(lambda member: any(map(_is_list_of_links, group.parts_of(member)[1:]))),
            "each has a table or a calendar": -4.0 * _share_in_tables(group),
            "halves of records": -4.0 * group.takes_turns,
            "its records start earlier": -5.0 * _starts_late(group),
            "only part of a record": -2.0 * (first.tag in ("td", "dd") and not _is_grid_row(first.parent)),
            "words in a sentence": -2.5 * mean(_is_in_a_sentence),
            "inside a post of a blog": -4.0 * (first.post is not None and first.post.kind in self._post_kinds),
            ASIDE: -3.5 * mean(lambda member: self._boilerplate[member.start]),
            "a filter's options": -2.5 * mean(_is_option),
            "paragraphs of prose": -4.0 * mean(_is_prose),
        }

    def content(self, group: Group, layout: ColumnAssignment) -> Signals:
        """What the columns add."""
        pieces = fmean(map(group.pieces_of, group.sample))
        signals = {
            "has the fields": 5.0 * (layout.found - 0.7) * self._has_fields,
            "lacks a field": -1.2 * bool(layout.missing),
            "more than a title": 0.4 * math.log2(min(4.0, max(1.0, pieces))),
        }
        dated = fmean(member.size < 600 and opens_with_day(member.text) for member in group.sample[:10])
        signals["dated, as meetings are"] = 1.2 * dated * self._wants_meetings
        if self._wants_advisories:
            signals["each names an advisory"] = 2.5 * fmean(_names_advisory(member) for member in group.sample[:10])
        if layout.title is None or (dated > 0.7 and layout.title.match_score < 1):
            return signals | ({"its dates serve as titles": 1.5} if dated > 0.7 else {"has no titles": -1.0})
        title, link = layout.title.column, layout.link.column if layout.link else None
        is_table = title.header is not None
        linked = link.coverage * link.variety if link else is_table  # a table is whole without links
        return signals | {
            "has titles": 0.7 * min(3.0, layout.title.match_score + is_table),
            "each holds several titles": -4.0 * _share_with_several(title),
            "titles are phrases": 0.6 * min(1.0, title.length / 25),
            # Whoever names the fields has said whether links matter.
            "has links": linked * (0.3 if self._has_fields else 1.4),
            "links only within the page": -1.5 * link.share(lambda href: href[0] == "#") if link else 0.0,
            "a menu's short links": -1.5 * (link is not None and title.length < 15 and pieces < 1.3),
            "starts mid-record": -1.5 * (title.position >= 1 and group.members[0].tag != "dt"),
        }

    def without_adverts(self, group: Group) -> Group:
        limit = max(ADVERT, median(self._boilerplate[member.start] for member in group.sample) + 0.3)
        kept = tuple(
            member
            for member in group.members
            if self._boilerplate[member.core.start] < limit and member not in group.strangers
        )
        is_thinned = 0.6 * len(group.members) < len(kept) < len(group.members)
        return Group(kept, adverts=frozenset(group.members).difference(kept)) if is_thinned else group


def _share_with_several(title: Column) -> float:
    """Where a month's box holds several headed entries, its first heading would stand for them all."""

    def has_peer(record: Element, cell: Element) -> bool:
        peers = cell.parent.children if cell.parent and cell is not record and record.holds(cell) else ()
        return cell.tag in HEADINGS and sum(peer.tag == cell.tag and peer.kind == cell.kind for peer in peers) > 1

    return fmean(has_peer(record, cell) for record, cell, _ in title.filled)


def left_out_by(narrow: Group, wide: Group) -> bool:
    """Whether the wide group has all the narrow one's records, and more that are built like them."""
    if len(wide.members) <= len(narrow.members) or wide.leads or wide.copies > narrow.copies + 0.1:
        return False
    if not set(narrow.members) <= set(wide.members):
        return False
    known = {*narrow.members, *narrow.adverts}
    # A table's first row may be its header.
    others = spread(
        [member for member in wide.members if member not in known and (member.place or member.tag != "tr")], 24
    )
    if narrow.members[0].tag in HEADINGS:  # a heading has no build to compare
        return bool(others) and all(
            other.tag + other.kind == narrow.members[0].tag + narrow.members[0].kind for other in others
        )
    is_one_table = narrow.members[0].tag == "tr" and narrow.members[0].parent is wide.members[-1].parent
    cells = len(narrow.members[0].children)
    return bool(others) and all(
        len(other.children) == cells > 2 if is_one_table else narrow.likeness(other) > 0.7 for other in others
    )


def likelihood(signals: Signals) -> float:
    return 1 / (1 + math.exp((_EVEN_ODDS - sum(signals.values())) / 2))


def _starts_late(group: Group) -> bool:
    """Whether each member only carries on from a linked title before it, as a row of details does."""
    openers = [element for element in group.opening if element.links]
    if not openers or group.members[0].tag in HEADINGS:
        return False
    gaps = [member.page[member.end : following.start] for member, following in pairwise(group.members[:10])]
    return all(any(element.kind == openers[0].kind for element in gap) for gap in gaps)


def _holds_list(record: Element) -> bool:
    """Whether most of the record is a run of linked items, which makes it a section and them the records."""
    if _is_grid_row(record) or _is_row_of_cards(record):
        return True
    for box in record.subtree(40):
        is_written = (box.is_post_body and box is not record) or box.post is not record.post
        if box.size < 0.6 * record.size or box.tag == "tr" or (is_written and record.tag == "article"):
            continue
        items = [child for child in box.children if child.links and child.size > (10 if child.href else 2)]
        alike = [item for item in items[:20] if item.kind == items[-1].kind and item.resembles(items[-1].shape) > 0.5]
        # Two boxes that look alike may be two fields, unless they lead to the same sort of page.
        are_records = any(
            item.tag in ("li", "article") or (item.pieces > 2 and item.selector_parts) for item in alike[:1]
        ) or _link_alike(alike)
        if (
            len(alike) >= (2 if are_records else 3)
            and sum(item.size for item in alike + items[20:]) > 0.6 * record.size
        ):
            # What has a price of its own is a product, and the list in it is of its colours or sizes.
            return record.size > 3000 or not has_currency(record.text.replace(box.text, ""))
    return False


def _share_in_tables(group: Group) -> float:
    """How much of the records' text is in runs of table rows or dated lines, which are the real records."""
    parts = [part for member in group.sample[:8] for part in group.parts_of(member)]
    boxes = (box for part in parts for box in part.subtree(150) if len(box.children) > 1 and box.tag != "tr")
    held = sum(box.size for box in boxes if sum(map(_is_entry, box.children[:5])) > (1 if box.tag == "tbody" else 2))
    return min(1.0, 2 * held / max(1, sum(part.size for part in parts)))


def _is_entry(line: Element) -> bool:
    if line.tag == "tr" and len(line.children) > 2 and line.pieces > 2:
        return True
    return line.tag in ("tr", "li", "p") and 10 < line.size < 200 and opens_with_day(line.text)


def _is_row_of_cards(row: Element) -> bool:
    """Whether it is only a few boxes of one build that each have a heading, linked or not."""
    cards = [child for child in row.children if child.size]
    return len(cards) > 1 and all(
        card.kind == cards[0].kind
        and card.resembles(cards[0].shape) > 0.8
        and card.pieces > 1
        and any(part.tag in HEADINGS for part in card.subtree(12))
        for card in cards[:6]
    )


def _is_grid_row(row: Element | None) -> bool:
    """Whether a table's row has a whole record in each cell, as the product grids of older shops do."""
    cells = [cell for cell in row.children if cell.size] if row and row.tag == "tr" else []
    return len(cells) > 1 and all(
        cell.links and cell.pieces > 1 and cell.resembles(cells[0].shape) > 0.8 for cell in cells
    )


def _link_alike(items: list[Element]) -> bool:
    hrefs = [item.first_href for item in items]
    folders = {href.rstrip("/").rpartition("/")[0] for href in hrefs}
    return len(set(hrefs)) == len(items) and len(folders) == 1 and all(item.selector_parts for item in items)


def _is_list_of_links(box: Element) -> bool:
    parts = box.subtree(100)
    linked = sum(part.size for part in parts if part.href)
    return linked > 0.5 * sum(part.own_size for part in parts) and _holds_list(box)


def _names_advisory(record: Element) -> bool:
    return record.pieces > 1 and record.size < 2000 and ADVISORY.search(record.text) is not None


def _gives_a_state(record: Element) -> bool:
    return record.pieces > 1 and record.size < 120 and _SERVICE_STATE.search(record.text) is not None


def _is_option(record: Element) -> bool:
    return record.size < 50 and _COUNTED.fullmatch(record.text) is not None


def _is_prose(record: Element) -> bool:
    has_lines = any(child.tag == "br" for child in record.children)
    is_running_text = record.tag == "p" and record.own_size > 0.6 * record.size and not has_lines
    return is_running_text and not _opens_like_an_entry(record)


def _opens_like_an_entry(paragraph: Element) -> bool:
    """A line of a calendar starts with its date, and one of a docket with its link."""
    first = next((child for child in paragraph.children if child.size), None)
    if first is not None and first.href and paragraph.text.startswith(first.text):
        return True
    return paragraph.size < 120 and opens_with_day(paragraph.text)


def _is_in_a_sentence(record: Element) -> bool:
    around = record.parent
    if around is None or around.tag != "p" or any(child.tag == "br" for child in around.children[:20]):
        return False
    return around.own_size > 0.5 * around.size
