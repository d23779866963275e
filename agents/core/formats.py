"""The forms in which a model can be asked to write fields, and how each is read back. Readers raise ValueError."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from textwrap import dedent
from typing import Any, Literal, get_args

from pydantic_core import from_json, to_json

Mode = Literal["json", "markdown", "xml", "code", "raw"]

Types = Mapping[str, Any]
"""The type of each field that was asked for, by key."""

_FENCE = r"^[ \t]*(?P<fence>`{3,})[^`\n]*\n(?P<code>.*?)^[ \t]*(?P=fence)[ \t\r]*$"
_FENCED = re.compile(_FENCE, re.MULTILINE | re.DOTALL)
_BULLET = re.compile(r"^[ \t]*(?:[-*•]|\d+[.)])[ \t]+", re.MULTILINE)
_VALUES = "Write text as it is, with no quotes or escapes, and any other value as JSON."


@dataclass(frozen=True, slots=True)
class Format:
    rule: str
    write: Callable[[Mapping[str, Any]], str]
    read: Callable[[str, Types], dict[str, Any]]
    holds_one_field: bool = False


def as_text(value: object) -> str:
    return value if isinstance(value, str) else to_json(value).decode()


def read_text(text: str) -> str:
    if not text.strip():
        raise ValueError("The reply is empty.")
    return text.strip()


def read_json(text: str) -> dict[str, Any]:
    """Read the one object in a reply. Servers that enforce no format let a fence or a sentence stand around it."""
    text = text.strip()
    if not text.startswith("{") and len(blocks := _code_blocks(text)) == 1:
        text = blocks[0]
    start, end = text.find("{"), text.rfind("}")
    if not 0 <= start < end or text[:start].rstrip().endswith("["):
        raise ValueError("The reply must be one JSON object.")
    fields: dict[str, Any] = from_json(text[start : end + 1], allow_inf_nan=False)
    return fields


def _code_blocks(text: str) -> list[str]:
    return [dedent(match["code"]).strip("\r\n") for match in _FENCED.finditer(text)]


def _read_markdown(text: str, types: Types) -> dict[str, Any]:
    keys = {key.casefold(): key for key in types}
    # Fences are matched only to be passed over: a comment in code looks like a heading.
    pattern = rf"{_FENCE}|^#+[ \t]*(?P<key>{'|'.join(map(re.escape, types))})[ \t\r:]*$"
    headings = [match for match in re.finditer(pattern, text, _FENCED.flags | re.IGNORECASE) if match["key"]]
    ends = [*(heading.start() for heading in headings), len(text)][1:]
    found = [(keys[h["key"].casefold()], text[h.end() : end]) for h, end in zip(headings, ends, strict=True)]
    return _decode_all(found, types)


def _read_xml(text: str, types: Types) -> dict[str, Any]:
    # No XML parser: models leave `<` and `&` unescaped, above all in code.
    return _decode_all(re.findall(rf"<({'|'.join(map(re.escape, types))})>(.*?)</\1>", text, re.DOTALL), types)


def _read_code(text: str, types: Types) -> dict[str, Any]:
    blocks = _code_blocks(text)
    if len(blocks) != 1 or not blocks[0].strip():
        raise ValueError("The reply must hold exactly one fenced code block, with the code in it.")
    return dict.fromkeys(types, blocks[0])


def _read_raw(text: str, types: Types) -> dict[str, Any]:
    return _decode_all([(key, read_text(text)) for key in types], types)


def _decode_all(found: list[tuple[str, str]], types: Types) -> dict[str, Any]:
    fields = {key: _decode(text.strip(), types[key]) for key, text in found}
    if len(fields) < len(found):
        raise ValueError("Each field must be given once only.")
    return fields


def _decode(text: str, kind: Any) -> Any:
    """Turn a field's text into plain data. What does not fit the type is left for validation to name."""
    options = (kind, *get_args(kind))
    if text == "null" and type(None) in options:
        return None
    if kind in (str, str | None) or text in options:
        return text
    blocks = _code_blocks(text)
    try:
        return from_json(blocks[0] if len(blocks) == 1 else text)
    except ValueError:
        return [item.strip() for item in _BULLET.split(text)[1:]] if _BULLET.match(text) else text


FORMATS: dict[Mode, Format] = {
    "json": Format("Reply with one JSON object and nothing else.", as_text, lambda text, _: read_json(text)),
    "markdown": Format(
        f"Reply with a Markdown section for each field, headed `## ` and the field's name. {_VALUES}",
        lambda fields: "\n\n".join(f"## {key}\n{as_text(value)}" for key, value in fields.items()),
        _read_markdown,
    ),
    "xml": Format(
        f"Reply with each field between tags of its name, as in <name>value</name>. {_VALUES}",
        lambda fields: "\n".join(f"<{key}>{as_text(value)}</{key}>" for key, value in fields.items()),
        _read_xml,
    ),
    "code": Format(
        "Reply with the code in exactly one fenced code block.",
        lambda fields: f"```\n{as_text(*fields.values())}\n```",
        _read_code,
        holds_one_field=True,
    ),
    "raw": Format(
        "Reply with the answer alone.", lambda fields: as_text(*fields.values()), _read_raw, holds_one_field=True
    ),
}
