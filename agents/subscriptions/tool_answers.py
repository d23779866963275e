"""A tool's answer, as cells for a step's row or as a document for a source."""

import json
import re

from pydantic import JsonValue

from agents.chains.mcp.conversion import as_text
from agents.chains.mcp.errors import shortened
from agents.crawl.document import Document
from agents.crawl.rows import Row, Value

_MOST_CELLS = 4
_LONGEST_CELL = 200
_LONGEST_LINK = 2000
_TELLING = re.compile(r"(.*_)?(id|key|number|url|link|permalink)")


def cells_of(key: str, answer: JsonValue) -> Row:
    """A few short cells, each named after the tool: `create_id`, or `create` for a plain value."""
    tool = snake_case(key.partition("::")[2])
    values = _values(answer)
    kept = sorted(values, key=lambda name: not _TELLING.fullmatch(name))[:_MOST_CELLS]
    return {f"{tool}_{name}" if name else tool: _short(values[name]) for name in values if name in kept}


def document_of(key: str, answer: JsonValue) -> Document:
    if isinstance(answer, str):
        return Document(url=key, body=answer.encode(), content_type="text/plain; charset=utf-8")
    return Document(url=key, body=json.dumps(answer, ensure_ascii=False).encode(), content_type="application/json")


def snake_case(name: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z0-9])(?=[A-Z])", "_", name).strip("_").lower()


def _values(answer: JsonValue) -> Row:
    """The answer's own values. One that only wraps a record, or lists several, stands for the first of them."""
    if not isinstance(answer, dict):
        records = [part for part in answer if isinstance(part, dict)] if isinstance(answer, list) else []
        return _values(records[0]) if records else _values({"": answer})
    values = {snake_case(name): value for name, part in answer.items() if (value := _plain(part)) not in (None, "")}
    inner = [part for part in answer.values() if part and isinstance(part, dict | list) and _plain(part) is None]
    if len(inner) == 1 and not any(map(_TELLING.fullmatch, values)) and not _is_nested_list(inner[0]):
        return values | _values(inner[0])
    return values


def _is_nested_list(part: JsonValue) -> bool:
    return isinstance(part, list) and not any(isinstance(item, dict) for item in part)


def _plain(part: JsonValue) -> Value:
    if isinstance(part, list) and not any(isinstance(item, dict | list) for item in part):
        return ", ".join(as_text(item) for item in part if item is not None)
    return None if isinstance(part, dict | list) else part


def _short(value: Value) -> Value:
    if not isinstance(value, str):
        return value
    return shortened(value, _LONGEST_LINK if re.fullmatch(r"https?://\S+", value) else _LONGEST_CELL)
