"""Tables that an API sends without repeating its keys, turned into ordinary records."""

from agents.crawl.page.data.paths import Json

_HEADER_KEYS = ("columns", "fields", "headers", "header", "column_names")
_DEEPEST = 3


def tabulated(data: Json, header: Json = None, depth: int = 0) -> Json:
    """Reads rows as arrays under a header, and columns as arrays of one length."""
    if isinstance(data, list):
        return _from_rows(data, header) if data and all(map(_is_flat, data)) else data
    if not isinstance(data, dict) or depth == _DEEPEST:
        return data
    are_columns = len(data) > 1 and all(_is_flat(value) and value for value in data.values())
    if are_columns and len(set(map(len, data.values()))) == 1:
        return [dict(zip(data, row, strict=True)) for row in zip(*data.values(), strict=True)]
    header = next((data[key] for key in _HEADER_KEYS if _is_flat(data.get(key))), None)
    return {key: tabulated(value, header, depth + 1) for key, value in data.items()}


def _from_rows(rows: list[list[Json]], header: list[Json] | None) -> Json:
    if header is None and len(rows) > 1 and _is_all_words(rows[0]) and not _is_all_words(rows[1]):
        header, *rows = rows
    names = list(map(str, header or range(len(rows[0]))))
    return [dict(zip(names, row, strict=False)) for row in rows]


def _is_all_words(row: list[Json]) -> bool:
    return all(isinstance(cell, str) and cell[:1].isalpha() for cell in row)


def _is_flat(value: Json) -> bool:
    return isinstance(value, list) and not any(isinstance(one, dict | list) for one in value)
