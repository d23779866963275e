"""Finds well-known sources in a message, by name or by a page's address, and puts in the address that they publish."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from agents.crawl import directory
from agents.crawl.directory.entry import DirectoryEntry
from agents.requests.grammar.addresses import Address, find_addresses
from agents.requests.schedules import ParsedTiming, read_timing
from agents.subscriptions.spec import Source
from agents.wording import Phrase
from agents.wording import sources as wording

_MARKUP = re.compile(r"<[^<>\s]+>")
# Later pages exist only on the site's own pages, not in its feed.
_SEVERAL_PAGES = re.compile(r"(?i)\bpages\b|前.{1,3}页")


class _Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


@dataclass(frozen=True, slots=True)
class NamedSources:
    text: str  # the message, with addresses in the place of names and pages
    pages: Mapping[str, str] = field(default_factory=dict)  # by address: the page that it was derived from
    question: Phrase | None = None  # a site was named, and no address follows from that

    def applied_to(self, sources: Sequence[Source]) -> tuple[Source, ...]:
        return tuple(one.model_copy(update={"page": self.pages.get(one.url, one.page)}) for one in sources)


def find_named_sources(text: str, *, by_name: bool = True) -> NamedSources:
    """A message that holds any other address is about that one, so a site's name in it is a mere word."""
    addresses = [one for one in find_addresses(text) if not _is_site_name(text[one.start : one.end])]
    if addresses:
        return NamedSources(text) if _SEVERAL_PAGES.search(text) else _from_addresses(text, addresses)
    return _from_names(text) if by_name else NamedSources(text)


def within_limits(schedule: ParsedTiming, urls: Sequence[str], now: datetime) -> ParsedTiming:
    """The schedule, slowed to the shortest interval that its sources allow."""
    strictest = max(filter(None, map(directory.entry_for, urls)), key=lambda one: one.shortest_minutes, default=None)
    if strictest is None or schedule.timing is None:
        return schedule
    timing, minutes = schedule.timing, strictest.shortest_minutes
    gaps = (later - earlier for earlier, later in pairwise(timing.check.upcoming(now, 5)))
    if min(gaps, default=timedelta.max) >= timedelta(minutes=minutes):
        return schedule
    slowed = read_timing(f"every {minutes} minutes", now=now, zone=timing.check.zone, current=timing)
    said = wording.SLOWED.format(site=strictest.site, minutes=minutes)
    return replace(schedule, timing=slowed.timing, question=slowed.question, assumptions=(*schedule.assumptions, said))


def _from_addresses(text: str, addresses: Sequence[Address]) -> NamedSources:
    edits, pages = [], {}
    for address in addresses:
        for entry in directory.entries():
            parts = entry.parts_of(address.url, is_cued=bool(entry.cued_pages) and _is_cued(entry, text))
            if entry.address and parts is not None:
                derived = entry.filled(entry.address, parts)
                pages[derived] = address.url
                edits += [_Edit(address.start, address.end, f" {derived} "), *_mentions(entry, text, addresses)]
                edits += _item_words(entry, text)
                break
    return NamedSources(_edited(text, edits), pages)


def _from_names(text: str) -> NamedSources:
    plain = _MARKUP.sub(lambda found: " " * len(found[0]), text)
    question = None
    for entry in directory.entries():
        if entry.address and _is_cued(entry, plain) and (named := _names(entry, plain)):
            return _with_addresses(text, entry, entry.address, named)
        if question is None and any(_mentions(entry, plain)):
            if entry.address is None:
                return NamedSources(text, question=wording.NO_ROUTE.format(site=entry.site))
            if entry.example:
                question = wording.WHICH_ONE.format(site=entry.site, example=entry.example)
    return NamedSources(text, question=question)


def _with_addresses(text: str, entry: DirectoryEntry, template: str, named: Sequence[re.Match[str]]) -> NamedSources:
    extras = [found for pattern in entry.extras if (found := re.search(pattern, text, re.IGNORECASE))]
    shared = {name: value for found in extras for name, value in found.groupdict().items()}
    edits, pages = [], {}
    for found in named:
        parts = shared | found.groupdict()
        address = entry.filled(template, parts)
        edits.append(_Edit(*found.span(), f" {address} "))
        if entry.page:
            pages[address] = entry.filled(entry.page, parts)
    edits += [*(_Edit(*found.span()) for found in extras), *_mentions(entry, text), *_item_words(entry, text)]
    return NamedSources(_edited(text, edits), pages)


def _names(entry: DirectoryEntry, text: str) -> list[re.Match[str]]:
    """The matches of the first pattern that has any: one, or several that are listed together."""
    for pattern in entry.names:
        if found := list(re.finditer(pattern, text, re.IGNORECASE)):
            listed = found[:1]
            for one in found[1:]:
                if re.fullmatch(r"(?i)[\s,、和与&]*(?:and |or )?", text[listed[-1].end() : one.start()]):
                    listed.append(one)
            return listed
    candidates = list(re.finditer(entry.sole_name, text, re.IGNORECASE)) if entry.sole_name else []
    return candidates if len(candidates) == 1 else []


def _is_cued(entry: DirectoryEntry, text: str) -> bool:
    if entry.cue:
        return re.search(entry.cue, text, re.IGNORECASE) is not None
    return any(_mentions(entry, text))


def _is_site_name(typed: str) -> bool:
    return any(
        re.fullmatch(entry.called, typed, re.IGNORECASE) for entry in directory.entries() if "\\." in entry.called
    )


def _mentions(entry: DirectoryEntry, text: str, addresses: Sequence[Address] = ()) -> Iterator[_Edit]:
    """Where the site is named, with the small words that belong to the name."""
    name = rf"(?<![a-z0-9_.@-])(?:{entry.called})(?![a-z0-9_/-]|\.[a-z])"
    for found in re.finditer(name, text, re.IGNORECASE):
        if not any(one.start <= found.start() < one.end for one in addresses):
            before = re.search(r"(?i)(?:\b(?:on|from|via|in|at|to) (?:the )?|在\s*)$", text[: found.start()])
            after = re.match(r"['’]s|\s*[上里]", text[found.end() :])
            yield _Edit(before.start() if before else found.start(), found.end() + (after.end() if after else 0))


def _item_words(entry: DirectoryEntry, text: str) -> list[_Edit]:
    """Words for what every item of the source is, which would otherwise be read as a filter, or not at all."""
    found = re.finditer(rf"(?<![a-z0-9_./#@\"“-])(?:{entry.items})(?![a-z0-9_/-])", text, re.IGNORECASE)
    return [_Edit(*one.span()) for one in found] if entry.items else []


def _edited(text: str, edits: Sequence[_Edit]) -> str:
    pieces, position = [], 0
    for edit in sorted(edits):
        pieces += [text[position : edit.start], edit.text]
        position = max(position, edit.end)
    return "".join([*pieces, text[position:]])
