"""Crawl code for a changelog or a page of advisories, where a record is a heading with all that follows it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from agents.crawl.dom.nodes import self_and_ancestors
from agents.crawl.dom.text import lines_of, spaced_text
from agents.crawl.induction.code import PageCall, Proposal
from agents.crawl.induction.field_names import SPARE_COLUMNS, is_dropped, spare_name, wanted_fields
from agents.crawl.induction.kinds.headings import narrowest_selector, texts_of
from agents.crawl.induction.lists.records import spread
from agents.crawl.induction.patterns import ADVISORY, DATE, SEVERITY, VERSION
from agents.crawl.page import Page
from agents.crawl.page.content import text_size
from agents.crawl.page.facts.neighbours import sibling, words_in
from agents.crawl.page.fields import Field
from agents.crawl.page.records import RecordReader
from agents.crawl.page.sections import HEADINGS, as_records, headings_of
from agents.crawl.rows import Value
from agents.crawl.target import Target
from agents.crawl.values.vocabulary import concept_of, is_identifier

_OF_RELEASES = re.compile(
    r"(?i)change-?\s?log|\bchanges\b|(?<!press )(?<!press-)(?<!news )(?<!news-)release|\bversion|what.?s.?new|history|"
    r"änderung|更新|版本|リリース|変更"
)
_RELEASED = r"^(?!\W*(?i:unreleased|upcoming|next release))"
_OPENING_VERSION = rf"^.{{0,50}}?{VERSION.pattern}"
_ANY_HEADING = ", ".join(HEADINGS)
_HEADS = (None, "summary", "dt", "p:has(> strong:first-child)", "p:has(> b:first-child)", "p:has(+ ul)")
_PLAINLY_MANY = 12
_SAMPLE = 30
_SCORE = 0.95
_FIXED_LABEL = re.compile(
    r"(?i)(?:versions? (?:fixed|patched)|(?:fixed|patched) (?:in(?: versions?)?|versions?|releases?)|fixed|patched)"
    r"(?= ?:|$)"
)
_SUMMARY_LABEL = re.compile(r"(?i)(?:summary|title|synopsis)(?= ?:|$)")
# What a user may call each value, where the vocabulary has no word for it or another meaning.
_CALLED = {
    "fixed_in": r"\bfix(?:ed|es|ing)? (?:in|versions?|them|it)|patched|^fix(?:ed)?$|修复",
    "cvss": r"cvss|score",
    "severity": r"severity|impact|risk|等级",
    "notes": r"notes?$|changes|what.*(?:changed|new)|changelog|fixes|highlights|内容",
    "version": r"^releases?(?: number| name)?$",
    "id": r"^cves?$",
}
_BY_CONCEPT = {"title": "title", "link": "link", "date": "date", "version": "version", "description": "notes"}


class _Heads(NamedTuple):
    css: str
    pattern: str
    are_advisories: bool = False


def propose(page: Page, target: Target) -> list[Proposal]:
    wanted = {name: _idea(field) for name, field in wanted_fields(target).items()}
    if target.form == "single" or None in wanted.values():
        return []
    heads = _advisories(page) or _releases(page, target)
    records = as_records(page, headings_of(page, heads.css, heads.pattern)) if heads else []
    # A page of downloads names a few versions too.
    size = sum(len(record.text(strip=True)) for record in records)
    if heads is None or (len(records) < _PLAINLY_MANY and size < 0.2 * text_size(page)):
        return []
    offered = _Values(page, spread(records, _SAMPLE), heads.are_advisories).fields(wanted.values())
    if heads.are_advisories and "summary" in offered:
        wanted = {name: "summary" if idea == "notes" else idea for name, idea in wanted.items()}
    if not set(wanted.values()) <= offered.keys() or (target.opens_links and "link" not in offered):
        return []
    call = PageCall("sections", (heads.css, heads.pattern), _columns(offered, wanted, target))
    every = replace(call, fields=_columns(offered, wanted, target.model_copy(update={"detailed": True, "without": ()})))
    signals = {"each heading names a release or advisory": 1.0}
    return [Proposal(call.code, call.run(page), _SCORE, signals=signals, shortlist=lambda: every)]


def _idea(field: str) -> str | None:
    concept = concept_of(field)
    if concept is None or concept.name not in ("date", "link"):
        for idea, words in _CALLED.items():
            if re.search(words, field.casefold()):
                return idea
    return "id" if is_identifier(field) else _BY_CONCEPT.get(concept.name if concept else "")


def _columns(offered: dict[str, Field], wanted: dict[str, str | None], target: Target) -> dict[str, Field]:
    """What was asked for, under the user's names, and the rest as far as there is room."""
    asked = {idea: name for name, idea in wanted.items()}
    spare = [idea for idea in offered if idea not in asked and not is_dropped(idea, target)]
    if wanted and not target.detailed:
        spare = spare[:SPARE_COLUMNS]
    return {
        asked.get(idea) or spare_name(idea, target): field
        for idea, field in offered.items()
        if idea in asked or idea in spare
    }


def _advisories(page: Page) -> _Heads | None:
    for css in _HEADS:
        texts = texts_of(page, css or _ANY_HEADING)
        found = [node for node, text in texts if ADVISORY.search(text)]
        tags = {node.tag for node in found}
        # The headlines of a blog name an advisory now and then.
        if (
            len(found) > 1
            and len(found) >= 0.3 * sum(node.tag in tags for node, _ in texts)
            and not _are_headlines(found)
        ):
            return _Heads(narrowest_selector(page, found, ADVISORY.pattern, css), ADVISORY.pattern, are_advisories=True)
    return None


def _releases(page: Page, target: Target) -> _Heads | None:
    titles = [node.text() for node in page.tree.css("h1")[:2]]
    if not _OF_RELEASES.search(" ".join([target.subject, *target.fields, page.title, page.url, *titles])):
        return None
    for css in _HEADS:
        texts = texts_of(page, css or _ANY_HEADING)
        found = _release_headings(texts)
        if len(found) < 2 or _are_headlines(found):
            continue
        levels = Counter(node.tag for node in found)
        if css is not None:
            # Such lines head other things too, elsewhere in a manual.
            nodes = [node for node, _ in texts]
            texts = texts[nodes.index(found[0]) : nodes.index(found[-1])]
        others = [(node, text) for node, text in texts if levels[node.tag] > 1 and not _has_version(text)]
        others = [(node, text) for node, text in others if re.match(_RELEASED, text)]
        said = Counter(text for _, text in others)
        if sum(said[text] == 1 and _is_dated(node) for node, text in others) > 0.5 * len(others) > 0:
            # Not every entry has a number, but each has its date.
            found = [node for node in found if node.tag == levels.most_common(1)[0][0]]
            return _Heads(narrowest_selector(page, found, _RELEASED, css), _RELEASED)
        # "Added" and "Fixed" recur. Many other headings of the same rank mean that these are not the page's records.
        if len(said) <= max(8, len(found) / 2):
            selector = narrowest_selector(page, found, VERSION.pattern, css)
            # A paragraph of the manual may be built like a release's, and name a version in passing.
            opens_so = css is not None and all(re.search(_OPENING_VERSION, spaced_text(node)) for node in found)
            return _Heads(selector, _OPENING_VERSION if opens_so else VERSION.pattern)
    return None


def _release_headings(texts: list[tuple[LexborNode, str]]) -> list[LexborNode]:
    """The headings of each level that names releases. Another level may only speak of them: "Upgrading to 2.0"."""
    numbered = [(node, text) for node, text in texts if _has_version(text)]
    commonest = Counter(node.tag for node, _ in numbered).most_common(1)
    usual = Counter(_words_beside_version(text) for _, text in numbered).most_common(1)
    by_level: defaultdict[str | None, list[bool]] = defaultdict(list)
    for node, text in numbered:
        by_level[node.tag].append(len(_words_beside_version(text)) <= len(usual[0][0]))
    return [node for node, _ in numbered if node.tag == commonest[0][0] or fmean(by_level[node.tag]) > 0.5]


def _has_version(text: str) -> bool:
    return VERSION.search(re.sub(DATE, "", text)) is not None


def _is_dated(heading: LexborNode) -> bool:
    """Whether a date stands in the heading or right beside it."""
    boxes = [box for box in islice(self_and_ancestors(heading), 3) if len(box.css(str(heading.tag))) == 1]
    near = (sibling(box, side) for box in boxes for side in ("prev", "next"))
    beside = (words_in(node) for node in near if node and node.tag not in HEADINGS)
    texts = (spaced_text(heading), *(text for text in beside if len(text) < 60))
    return any(re.search(DATE, text) for text in texts)


def _are_headlines(headings: list[LexborNode]) -> bool:
    """Whether they are the linked titles of posts, among which the next may have no number."""
    anchors = (heading.css_first("a[href]:not([href^='#'])") or _link_round(heading) for heading in headings)
    captions = (ADVISORY.sub("", spaced_text(anchor)) for anchor in anchors if anchor)
    return sum(len(_words_beside_version(caption)) > 1 for caption in captions) > len(headings) / 2


def _words_beside_version(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d]+", VERSION.sub("", re.sub(DATE, "", text))))


def _link_round(heading: LexborNode) -> LexborNode | None:
    return next((part for part in self_and_ancestors(heading) if part.tag == "a" and "href" in part.attributes), None)


class _Values:
    """The fields that most of a page's sections have."""

    def __init__(self, page: Page, records: list[LexborNode], are_advisories: bool) -> None:
        self._records = records
        self._reader = RecordReader(page, records)
        self._are_advisories = are_advisories

    def fields(self, asked: Collection[str | None]) -> dict[str, Field]:
        """By idea, in the order of a row's columns. One that repeats another is there only if it was asked for."""
        ways = self._of_advisories() if self._are_advisories else self._of_releases()
        repeated = "id" if self._are_advisories else None if self._have_titles() else "title"
        found = {idea: self._best(*fields) for idea, fields in ways.items() if idea != repeated or idea in asked}
        return {idea: field for idea, field in found.items() if field}

    def _of_releases(self) -> dict[str, list[Field]]:
        return {
            "title": [Field("text", "header")],
            "version": [Field("text", "header", pattern=VERSION.pattern)],
            "date": self._dates(),
            "link": self._links(),
            "notes": [self._notes()],
        }

    def _of_advisories(self) -> dict[str, list[Field]]:
        severity = rf"(?i)\b({SEVERITY})\b"
        return {
            "title": [Field("text", "header")],
            "id": [Field("text", "header", pattern=rf".*({ADVISORY.pattern})")],
            "link": [Field("link", "header a:not([href^='#']):last-child"), *self._links()],
            "summary": [Field("text", "main", label=label) for label in self._labels(_SUMMARY_LABEL)],
            "severity": [
                Field("text", "header", pattern=rf"(?i)(?:^|[(\[])({SEVERITY})\b"),
                Field("text", "main", pattern=rf"(?i)(?:severity|impact|risk|cvss).{{0,40}}?\b({SEVERITY})\b"),
                Field("text", "[class*=severity]", pattern=severity),
            ],
            "cvss": [Field("number", "main", pattern=r"(?i)cvss.{0,40}?(?<![v:\d.])(?<!cvss )(\d\d?\.\d)\b(?!\.\d)")],
            "fixed_in": [
                *(Field("text", "main", label=label) for label in self._labels(_FIXED_LABEL)),
                Field("text", "h1", pattern=r"(?i)fixed in (.+)", above=True),
                Field("text", "main", pattern=rf"(?i)(?:fixed in|upgrade to)\D{{0,40}}({VERSION.pattern})"),
            ],
            "date": [*self._dates()[:3], Field("date", "h1", pattern=DATE, above=True)],
            "notes": [Field("text", "main", lines=True)],
        }

    def _dates(self) -> list[Field]:
        first_lines = [Field("date", "main", line=line, pattern=DATE) for line in (1, 2)]
        return [Field("date", "header", pattern=DATE), Field("date", "time"), *first_lines]

    def _links(self) -> list[Field]:
        return [Field("link", "header a:not([href^='#'])"), Field("link", "header a")]

    def _notes(self) -> Field:
        notes = Field("text", "main", lines=True)
        firsts = self._reader.column(Field("text", "main", line=1))
        is_dated = sum(len(str(line)) < 60 and bool(re.search(DATE, str(line))) for line in firsts) > 0.8 * len(firsts)
        return replace(notes, pattern=r"(?s)^(?:[^\n]{0,40}\d{4}[^\n]{0,20}\n)?(.*)") if is_dated else notes

    def _have_titles(self) -> bool:
        """Whether the headings say more than a version and a date."""
        titles = self._reader.column(Field("text", "header"))
        rests = {_words_beside_version(str(title)) for title in titles}
        return len(rests) > max(2, 0.3 * len(titles)) or not all(VERSION.search(str(title)) for title in titles)

    def _labels(self, pattern: re.Pattern[str]) -> Iterator[str]:
        lines = (line for record in self._records for line in lines_of(record))
        labels = Counter(found[0] for found in map(pattern.match, lines) if found)
        return (label for label, _ in labels.most_common(1))

    def _best(self, *fields: Field) -> Field | None:
        """The first of those that fill about the most records, without a pattern that it does not need."""
        filled = {field: _count(self._reader.column(field)) for field in fields}
        most = max(filled.values(), default=0)
        best = next((field for field in fields if filled[field] >= 0.8 * most), None)
        if best is None or most < min(3, len(self._records) / 2):
            return None
        plain = replace(best, pattern=None)
        return plain if best.kind == "date" and self._reader.column(plain) == self._reader.column(best) else best


def _count(values: list[Value]) -> int:
    return len(values) - values.count(None)
