"""Turn a group of records and its layout into fields and a selector, trying each on the page itself."""

import re

from selectolax.lexbor import LexborNode

from agents.crawl.induction.lists.groups import Group, spread
from agents.crawl.induction.lists.layout import Layout
from agents.crawl.induction.lists.picks import Pick
from agents.crawl.induction.lists.selectors import record_selector
from agents.crawl.induction.vocabulary import affinity, concept_of
from agents.crawl.page import Page
from agents.crawl.page.fields import Field
from agents.crawl.page.records import RecordReader, read_rows

_CHECKED_RECORDS = 150
_HEADING = re.compile(r"h[1-6]\b")


def write_fields(page: Page, group: Group, layout: Layout) -> dict[str, Field]:
    records = [member.node for member in spread(group.members, _CHECKED_RECORDS)]
    reader = RecordReader(page, records)
    picks = layout.row()
    fields = {name: _soundest(page, records, name, pick) for name, pick in picks.items()}
    title = next((fields[name] for name, pick in picks.items() if pick is layout.title), None)
    for name, pick in picks.items():
        if title and title.selector and pick.kind == "link":
            # A link that is found by way of the title reads better, and breaks only when the title does.
            ways = (Field("link", css, column=title.column) for css in (f"{title.selector} a", title.selector))
            links = reader.column(fields[name])
            fields[name] = next((way for way in ways if reader.column(way) == links), fields[name])
    return fields


def write_selector(page: Page, group: Group, layout: Layout, fields: dict[str, Field]) -> str:
    members, title_selector = group.members, None
    if layout.title:
        # What has no title is an advert, a header or a "load more" button among the records.
        records = [member.node for member in members]
        title = _soundest(page, spread(records, _CHECKED_RECORDS), "title", layout.title)
        titles = RecordReader(page, records).column(title)
        members = tuple(member for member, value in zip(members, titles, strict=True) if value) or members
        title_selector = None if title.options else title.selector
    return record_selector(page.root, members, title_selector, lambda nodes: len(read_rows(page, nodes, fields)))


def _soundest(page: Page, records: list[LexborNode], name: str, pick: Pick) -> Field:
    """Of the ways to read a column, the most durable that gives its values on the sample and holds beyond it."""
    sample, reader = RecordReader(page, [record.node for record in pick.column.records]), RecordReader(page, records)
    ways = [way for _, way in sorted(pick.column.ways, key=lambda way: way[0] - _aptness(name, way[1]))]
    expected = [page.typed(ways[0].kind, value) if value else None for value in pick.column.values]
    best, fewest_gaps = ways[0], len(records) + 1
    for way in ways:
        if sample.column(way) == expected and (gaps := reader.column(way).count(None)) < fewest_gaps:
            best, fewest_gaps = way, gaps
        if not fewest_gaps:
            break
    return pick.typed(best)


def _aptness(name: str, way: Field) -> float:
    """A selector that says what it selects reads better, and is the last that a site renames."""
    selector = way.selector or ""
    is_headline = (way.kind == "link" or concept_of(name) is concept_of("title")) and _HEADING.match(selector)
    return 1.0 if is_headline or way.label or way.column else 0.9 * (affinity(name, selector) > 0.3)
