"""Find every column of a group of records, by trying each selector on each record."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from agents.crawl.induction.lists.column import Column, Way
from agents.crawl.induction.lists.elements import Element
from agents.crawl.induction.lists.groups import Group
from agents.crawl.induction.lists.hooks import tag_hook
from agents.crawl.induction.lists.paths import Path, paths_within
from agents.crawl.induction.vocabulary import concept_of
from agents.crawl.page.fields import Field
from agents.crawl.page.tables import Table, read_table, table_of
from agents.crawl.page.text import after_label, clauses_of, lines_of, own_text

_LONGEST_VALUE = 3000
_MOST_WAYS = 12
_LABEL = re.compile(r"([^\W\d_][^:：\d]{0,28}?) ?(?:：|:(?: |$))|((?i:(?:(?:posted|written|submitted) )?by)) ")


class _Scope(NamedTuple):
    """A part of a record in which to look: the record itself, a sibling after it, or a table cell."""

    element: Element
    cost: float = 0.0
    lead: str = ""
    header: str | None = None


_Key = tuple[str | None, str, str | None]  # header, selector, attribute


def find_columns(group: Group) -> list[Column]:
    records = group.sample
    outer = frozenset(element.tag for element in (records[0], *records[0].ancestors()))
    found: dict[_Key, list[Element | None]] = {}
    costs: dict[_Key, float] = {}
    headers: dict[Element, str] = {}
    tables: dict[int, Table] = {}
    for place, record in enumerate(records):
        for scope in (_Scope(record), *_siblings(group.tails.get(record, [])), *_cells(record, tables)):
            for element, paths in ((scope.element, [(0.0, "")]), *paths_within(scope.element, outer)):
                if scope.header:
                    headers[element] = scope.header
                for key, cost in _keys(scope, element, paths):
                    if (cells := found.get(key)) is None:
                        cells = found[key] = [None] * len(records)
                        costs[key] = cost
                    cells[place] = cells[place] or element
    columns = _merge(records, found, costs, headers)
    parts = {(part.field.label, *part.values): part for column in columns for part in _parts(column)}
    labelled = {tuple(part.cells): part for part in parts.values() if part.field.label}
    return [*(column for column in columns if not _is_only_labelled(column, labelled)), *parts.values()]


def _is_only_labelled(column: Column, labelled: dict[tuple[Element | None, ...], Column]) -> bool:
    """Whether the column is another with its label in front: "by Ada" beside "Ada"."""
    part = labelled.get(tuple(column.cells))
    return (
        part is not None
        and part.coverage == column.coverage
        and column.length <= part.length + 3 * len(part.field.label or "") + 3
    )


def _siblings(tail: list[Element]) -> Iterator[_Scope]:
    for place, sibling in enumerate(tail):
        for step in (tag_hook(sibling.tag), *sibling.hooks[:1]):
            if sibling.size or sibling.links:
                yield _Scope(sibling, step.cost / 4 + (0.3 if place else 0), f"{'~' if place else '+'} {step.css} ")


def _cells(row: Element, tables: dict[int, Table]) -> Iterator[_Scope]:
    node = table_of(row.node)
    if node is None or row.parent is None:
        return
    if node.mem_id not in tables:
        tables[node.mem_id] = read_table(node)
    table = tables[node.mem_id]
    cells = table.body.get(row.node.mem_id, {})
    wanted = {cell.mem_id for cell in cells.values()}
    # A cell that spans rows belongs to a row further up.
    elements: dict[int, Element] = {}
    for place in range(row.place, max(-1, row.place - 200), -1):
        elements |= {cell.node.mem_id: cell for cell in row.parent.children[place].children}
        if wanted <= elements.keys():
            break
    for place, header in enumerate(table.headers):
        if header and place in cells and (element := elements.get(cells[place].mem_id)):
            yield _Scope(element, -0.5, header=header)


def _keys(scope: _Scope, element: Element, paths: list[Path]) -> Iterator[tuple[_Key, float]]:
    for attribute in _readable(element):
        for cost, css in paths if attribute in (None, "href") else paths[:3]:
            # A cell holds little, so there a tag is as sure as a class and lasts longer.
            is_plain = scope.header is not None and css.isalnum()
            yield (scope.header, (scope.lead + css).strip(), attribute), scope.cost + (cost / 4 if is_plain else cost)


def _readable(element: Element) -> Iterator[str | None]:
    """The attributes that may hold a value, and None for the element's text."""
    if 0 < element.size <= _LONGEST_VALUE:
        yield None
    for name, value in element.attributes.items():
        if not value or len(value) > 500:
            continue
        if name == "href":
            if element.href and element.href != "#" and not element.href.lower().startswith(("javascript:", "mailto:")):
                yield name
        elif (
            name in ("title", "alt", "aria-label", "content")
            or (name == "datetime" and not element.size)
            or (name in ("src", "data-src") and element.tag == "img" and not value.startswith("data:"))
            or (name.startswith("data-") and len(value) < 100 and concept_of(name[5:].rpartition("-")[2]))
        ):
            yield name


def _merge(
    records: list[Element],
    found: dict[_Key, list[Element | None]],
    costs: dict[_Key, float],
    headers: dict[Element, str],
) -> list[Column]:
    """Selectors that match the same elements are ways to read one column."""
    keys: defaultdict[tuple[str | None, tuple[Element | None, ...]], list[_Key]] = defaultdict(list)
    for key, cells in found.items():
        if len(cells) - cells.count(None) >= min(2, len(records) / 4):
            keys[key[2], tuple(cell and cell.core if key[2] is None else cell for cell in cells)].append(key)
    columns = []
    for (attribute, matched), same in keys.items():
        is_address = attribute in ("href", "src", "data-src")
        ways = [(costs[key], _field(key, is_address)) for key in sorted(same, key=costs.__getitem__)[:_MOST_WAYS]]
        values = [_value(cell, attribute) for cell in matched]
        if any(values):
            header = headers.get(next(filter(None, matched)))
            columns.append(Column(records, list(matched), values, ways, is_address, header))
    return columns


def _field(key: _Key, is_address: bool) -> Field:
    header, css, attribute = key
    implied = attribute in ("href", "src")
    return Field("link" if is_address else "text", css or None, column=header, attr=None if implied else attribute)


def _value(cell: Element | None, attribute: str | None) -> str:
    if cell is None:
        return ""
    return cell.text if attribute is None else " ".join((cell.attributes[attribute] or "").split())


def _parts(column: Column) -> Iterator[Column]:
    """Values that have no element of their own: loose text beside other elements, a line, or what follows a label."""
    if column.is_address or column.field.attr or column.purity < 0.7:
        return
    loose = [cell for _, cell, _ in column.filled if cell.own_size or _holds_label(cell)]
    if len(loose) < len(column.filled) / 2:
        return
    own = [own_text(cell.node) if cell and cell.own_size < cell.size else "" for cell in column.cells]
    if sum(map(bool, own)) >= len(column.filled) / 2:
        yield _part(column, [own_text(cell.node) if cell else "" for cell in column.cells], 0.6, own=True)
    lines = [[] if cell is None else lines_of(cell.node) if cell.pieces > 1 else [cell.text] for cell in column.cells]
    if sum(len(each) > 1 for each in lines) >= len(column.filled) / 2:
        for line in (1, 2, 3):
            if any(values := ["".join(each[line - 1 : line]) for each in lines]):
                yield _part(column, values, 0.5 * line, line=line)
    labels = Counter(label for each in lines for label in dict.fromkeys(_labels(each)))
    labels.update(
        term.text
        for _, cell, _ in column.filled
        for term in cell.children
        if term.tag == "dt" and 0 < term.size < 30 and not term.text.endswith((":", "："))
    )
    for label, count in labels.most_common(12):
        if count >= max(2, len(column.filled) / 3) and any(values := [after_label(each, label) for each in lines]):
            yield _part(column, values, -0.2, label=label)


def _holds_label(cell: Element) -> bool:
    return any(
        child.tag == "dt" or (0 < child.size < 30 and child.text.endswith((":", "："))) for child in cell.children
    )


def _labels(lines: list[str]) -> Iterator[str]:
    return (found[1] or found[2] for clause in clauses_of(lines[:30]) if (found := _LABEL.match(clause)))


def _part(
    whole: Column, values: list[str], cost: float, *, own: bool = False, line: int = 0, label: str | None = None
) -> Column:
    ways: list[Way] = [(base + cost, replace(field, own=own, line=line, label=label)) for base, field in whole.ways]
    if label:
        # A label finds its value from anywhere in the record, so it needs no selector that could break.
        ways.insert(0, (0.8, Field("text", label=label)))
    return Column(whole.records, whole.cells, values, ways, header=whole.header)
