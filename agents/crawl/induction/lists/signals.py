"""How likely a group of records is to be the list that the user means. Each signal adds to or takes from the odds."""

import math
import re
from bisect import bisect_left
from functools import lru_cache
from itertools import islice
from statistics import fmean, median

from agents.crawl.induction.lists.elements import HEADINGS, Element
from agents.crawl.induction.lists.groups import Group
from agents.crawl.induction.lists.layout import Layout
from agents.crawl.induction.vocabulary import affinity, concept_of, words_of
from agents.crawl.target import Target

Signals = dict[str, float]

# How surely each marks the page's furniture rather than its content.
_FURNITURE_TAGS = {"nav": 1.0, "footer": 1.0, "aside": 0.8, "header": 0.6, "dialog": 1.0}
_FURNITURE_ROLES = {
    "navigation": 1.0,
    "contentinfo": 1.0,
    "menu": 1.0,
    "complementary": 0.8,
    "banner": 0.6,
    "dialog": 1.0,
}
_FURNITURE_WORDS = {
    **dict.fromkeys(("nav", "navbar", "navigation", "menu", "submenu", "megamenu", "dropdown", "breadcrumb"), 0.9),
    **dict.fromkeys(("footer", "foot", "pagination", "pager", "cookie", "consent", "modal", "facet", "toc"), 0.9),
    **dict.fromkeys(
        (
            "sidebar",
            "aside",
            "related",
            "recommended",
            "recommendation",
            "advert",
            "advertisement",
            "sponsored",
            "promoted",
        ),
        0.7,
    ),
    **dict.fromkeys(
        ("filter", "refinement", "side", "header", "social", "share", "promo", "popular", "similar", "upsell"), 0.5
    ),
    **dict.fromkeys(("carousel", "slider", "swiper", "slick", "featured", "hero", "banner", "widget"), 0.35),
}
_VAGUE = frozenset(
    words_of("new latest recent top list item entry page only everything every current table row from with")
)
_EXCLUDED = re.compile(r"(?:\b(?:not|except|excluding|without)\b|不要|不是|不含|除了)([^,;)，；）]*)", re.IGNORECASE)
_ASIDE = re.compile(
    r"(?i)^(?:most (?:read|viewed|popular)|related|recommended|similar|sponsored|recently viewed|see also)\b|"
    r"\balso (?:like|bought|viewed)\b|^(?:热门|相关|推荐|猜你喜欢|友情链接)"
)
_COUNTED = re.compile(r".+[(（](?!(?:19|20)\d\d)[\d,.]+[)）]")  # "Leather (12)", but not "Heat (1995)"
_FULLEST_RECORD = 300  # characters; a longer record is no more of a record


class Judge:
    def __init__(self, page: list[Element], target: Target) -> None:
        self._target = target
        self._furniture = _furniture(page)
        self._content = max(1.0, sum(element.own_size * (1 - self._furniture[element.start]) for element in page))
        self._headings = [each for each in page if each.size and (each.tag in HEADINGS or each.tag == "caption")]
        self._heading_starts = [heading.start for heading in self._headings]
        self._content_start = next((each.start for each in self._headings if each.tag == "h1"), 0)
        self._examples = _places_of(target.example, page) if target.example else []
        self._meant = frozenset(words_of(_EXCLUDED.sub(" ", target.subject))) - _VAGUE
        self._excluded = frozenset(words_of(" ".join(_EXCLUDED.findall(target.subject)))) - _VAGUE - self._meant

    def glance(self, group: Group) -> float:
        """A rough score that is cheap enough for every group in the page."""
        members = group.members
        size = sum(min(member.bulk, _FULLEST_RECORD) for member in members)
        return (
            math.log(size)
            + 0.5 * math.log(len(members))
            - 3 * self._furniture[members[0].start]
            + 10 * self._has_example(group)
        )

    def structure(self, group: Group) -> Signals:
        """What can be told before the columns are known."""
        count = len(group.members)
        size = fmean(map(group.size_of, group.sample))
        share = min(1.0, count * min(size, 2 * _FULLEST_RECORD) / self._content)
        return {
            "many records": 0.55 * math.log2(min(count, 40)) - (1.5 if count == 1 else 0),
            "much of the page's text": 2.5 * math.sqrt(share),
            "records say something": 0.45 * math.log2(min(max(size, 8), 120) / 30),
            "built alike": 3.0 * (group.regularity - 1),
            "mixes in other things": -2.0 * fmean(group.likeness(member) < 0.55 for member in group.sample),
            "speaks of the fields": 0.8 * self._mentions(group),
            "menu, sidebar or advert": -3.5 * fmean(self._furniture[member.start] for member in group.sample),
            "leaves out its like": -2.5 * group.left_out,
            "each holds a list": -3.0 * fmean(map(_holds_list, group.sample)),
            "a filter's options": -2.5
            * fmean(each.size < 50 and _COUNTED.fullmatch(each.text) is not None for each in group.sample),
            "paragraphs of prose": -4.0 * fmean(map(_is_prose, group.sample)),
            "named by the page": 0.15 * all(member.is_named for member in group.sample),
            "only part of a record": -2.0 * (group.members[0].tag in ("td", "dd")),
            "shows records twice": -4.0 * group.copies,
            "has the user's example": 8.0 * self._has_example(group),
            **self._subject(group),
        }

    def content(self, group: Group, layout: Layout) -> Signals:
        title, link = layout.title, layout.link
        pieces = fmean(map(group.pieces_of, group.sample))
        is_table = title is not None and title.column.header is not None
        return {
            "has titles": 0.7 * min(3.0, title.fit + is_table) if title else -1.0,
            "titles are phrases": 0.6 * min(1.0, title.column.length / 25) if title else 0.0,
            "has links": (0.3 if self._target.fields else 1.4) * link.column.coverage * link.column.variety
            if link
            else (0.3 if self._target.fields else 1.4) * is_table,
            "links only within the page": -1.5 * link.column.share(lambda href: href[0] == "#") if link else 0.0,
            "a menu's short links": -1.5 * bool(link and title and title.column.length < 15 and pieces < 1.3),
            "starts mid-record": -1.5
            * (title is not None and title.column.position >= 1 and group.members[0].tag != "dt"),
            "has the fields": 5.0 * (layout.found - 0.7) if self._target.fields else 0.0,
            "more than a title": 0.4 * math.log2(min(4.0, max(1.0, pieces))),
        }

    def without_adverts(self, group: Group) -> Group:
        usual = median(self._furniture[member.start] for member in group.sample)
        kept = tuple(member for member in group.members if self._furniture[member.core.start] < max(0.7, usual + 0.3))
        return Group(kept) if 0.6 * len(group.members) < len(kept) < len(group.members) else group

    def _has_example(self, group: Group) -> bool:
        """Whether the user's example stands among the records, or in the heading just before them."""
        first, last = group.members[0], group.members[-1]
        heading = self._heading_before(first)
        return any(
            first.start <= example.start < last.end + 2 * len(last.children)
            or (heading is not None and heading.holds(example) and first.start - heading.end < 20)
            for example in self._examples
        )

    def _mentions(self, group: Group) -> float:
        parts = (part for member in group.sample[:2] for part in member.subtree(80))
        names = {name for part in parts for name in part.names}
        fields = [
            field for field in self._target.fields if concept_of(field) not in (concept_of("title"), concept_of("link"))
        ]
        return fmean(max((affinity(field, name) for name in names), default=0.0) for field in fields) if fields else 0.0

    def _subject(self, group: Group) -> Signals:
        sections = [self._section_words(member, group) for member in group.sample]
        first = group.members[0]
        heading = self._heading_before(first)
        names = (name for element in (first, first.core, *list(first.ancestors())[:3]) for name in element.names)
        marked = {word for name in names for word in words_of(name)}
        asks_for_table = re.search(r"\btable\b|表格", self._target.subject) is not None
        return {
            "under the heading meant": 1.2 * fmean(_overlap(self._meant, words) for words in sections),
            "under the page's own heading": 0.5 * (heading is not None and heading.tag == "h1"),
            "above the page's own heading": (-2.5 if first.pieces < 3 else -0.7)
            * (group.members[-1].end <= self._content_start),
            "under a side heading": -1.5
            * bool(heading and _ASIDE.search(heading.text) and not _overlap(self._meant, sections[0]) > 0.9),
            "marked as what is meant": 0.6 * _overlap(self._meant, marked),
            "what the user ruled out": -4.0 * fmean(_overlap(self._excluded, words | marked) for words in sections),
            "the table that was asked for": 1.5 * (asks_for_table and first.tag == "tr"),
        }

    def _section_words(self, member: Element, group: Group) -> frozenset[str]:
        """The words of the heading that the record's part of the list stands under."""
        first = next(each for each in group.sample if each.parent is member.parent)
        heading = self._heading_before(first)
        return frozenset(words_of(heading.text[:100]) if heading else ())

    def _heading_before(self, element: Element) -> Element | None:
        place = bisect_left(self._heading_starts, element.start)
        return self._headings[place - 1] if place else None


def likelihood(signals: Signals) -> float:
    return 1 / (1 + math.exp(-(sum(signals.values()) - 3.5) / 2))


def _places_of(words: str, page: list[Element]) -> list[Element]:
    wanted = " ".join(words.casefold().split())
    found = (
        each
        for each in page
        if each.own_size and len(wanted) / 2 <= each.size < 1000 and wanted in each.text.casefold()
    )
    return list(islice(found, 20))


def _overlap(meant: frozenset[str], words: frozenset[str] | set[str]) -> float:
    # Chinese is not cut into words, so a part of one counts.
    found = sum(
        word in words or (not word.isascii() and any(_share_a_pair(word, other) for other in words)) for word in meant
    )
    return math.sqrt(found / len(meant)) if meant else 0.0


def _share_a_pair(one: str, other: str) -> bool:
    return any(one[place : place + 2] in other for place in range(len(one) - 1))


def _furniture(page: list[Element]) -> list[float]:
    """For each element, how surely it is part of a menu, sidebar, footer or advert."""
    marks = [0.0] * len(page)
    for element in page[1:]:
        assert element.parent is not None
        role = element.attributes.get("role") or ""
        if element.tag == "main" or role == "main":
            continue
        own = max(_FURNITURE_TAGS.get(element.tag, 0.0), _FURNITURE_ROLES.get(role, 0.0))
        # "has-sidebar" on a box round most of the page describes the layout, not the box.
        smallness = min(1.0, (0.6 - element.size / (page[0].size or 1)) / 0.3)
        own = max([own, *(smallness * _furniture_name(name) for name in element.names)])
        if element.is_hidden:
            own = max(own, 0.5)
        marks[element.start] = max(own, marks[element.parent.start])
    return marks


@lru_cache(maxsize=4096)
def _furniture_name(name: str) -> float:
    words = words_of(name)
    if {"has", "with", "no", "without"} & set(words):
        return 0.0
    if words[:1] in (("ad",), ("ads",)) or words[-1:] in (("ad",), ("ads",)):
        return 0.7
    return max((_FURNITURE_WORDS.get(word, 0.0) for word in words), default=0.0)


def _holds_list(record: Element) -> bool:
    """Whether most of the record is a run of linked items, which makes it a section and them the records."""
    for box in record.subtree(40):
        if box.size < 0.6 * record.size or len(box.children) < 2 or box.tag == "tr":
            continue
        items = [child for child in box.children if child.links and child.size > 10]
        alike = [item for item in items[:20] if item.kind == items[-1].kind and item.resembles(items[-1].shape) > 0.5]
        needed = 2 if alike and (alike[0].tag in ("li", "article") or alike[0].pieces > 2 and alike[0].hooks) else 3
        if len(alike) >= needed and sum(item.size for item in (*alike, *items[20:])) > 0.6 * record.size:
            return True
    return False


def _is_prose(record: Element) -> bool:
    return (
        record.tag == "p"
        and record.own_size > 0.6 * record.size
        and not any(child.tag == "br" for child in record.children)
    )
