"""The data that a page carries for its scripts: JSON in script tags and attributes, and `var x = {…}`."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from selectolax.lexbor import LexborHTMLParser

from agents.crawl.page.data.formats import json_at
from agents.crawl.page.data.paths import Json

_MOST_ASSIGNMENTS = 50  # in one script; one that has more is a program, not data
_PROPS = ("data-page", "data-props", "data-react-props", "data-state", "data-json")
_STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
_ASSIGNMENT = re.compile(rf"""=\s*(?:JSON\.parse\(\s*(?P<string>{_STRING})|(?=\{{\s*["'\w]|\[\s*\{{))""")
_ASSIGNED_NAME = re.compile(r"""([\w$]+)(?:["']\])?\s*$""")
_TOKEN = re.compile(
    rf"(?:\s+|//[^\n]*|/\*.*?\*/)*+(?:(?P<string>{_STRING})|(?P<word>![01]|[\w$.+-]+)(?P<colon>\s*:)?|(?P<mark>[][{{}}:,]))",
    re.DOTALL,
)
_ESCAPE = re.compile(r"""\\x([\da-fA-F]{2})|\\(.)|\"""", re.DOTALL)
_WORDS = {"undefined": "null", "!0": "true", "!1": "false"}


def embedded_data(tree: LexborHTMLParser) -> dict[str, Json]:
    """By the script's id or the variable's name. Values that share a name make a list."""
    found: dict[str, list[Json]] = {}
    for script in tree.css("script:not([src]):not([type*='ld+json' i])"):
        attributes, code = script.attributes, script.text().strip().removeprefix("<!--")
        if "json" in (attributes.get("type") or "").lower():
            # An id with a number in it is made anew for each response.
            name = re.sub(r".*\d.*", "", attributes.get("id") or "") or "script"
            with suppress(ValueError):
                found.setdefault(name, []).append(literal_at(code, 0))
        else:
            for name, value in _assignments(code):
                found.setdefault(name, []).append(value)
    for name in _PROPS:
        for node in tree.css(f"[{name}^='{{']"):
            with suppress(ValueError):
                found.setdefault(name, []).append(literal_at(node.attributes[name] or "", 0))
    return {name: values[0] if len(values) == 1 else values for name, values in found.items() if values}


def literal_at(code: str, at: int) -> Json:
    """The JSON, or else the JavaScript literal, that starts at a place. Nothing is run."""
    try:
        return json_at(code, at)[0]
    except ValueError:
        return json_at(_as_json(code, at), 0)[0]


def _assignments(code: str) -> Iterator[tuple[str, Json]]:
    for match in islice(_ASSIGNMENT.finditer(code), _MOST_ASSIGNMENTS):
        if name := _ASSIGNED_NAME.search(code, max(0, match.start() - 60), match.start()):
            with suppress(ValueError):
                text, at = (json_at(_json_string(match["string"]), 0)[0], 0) if match["string"] else (code, match.end())
                yield name[1], literal_at(text, at)


def _as_json(code: str, at: int) -> str:
    """Quotes bare keys, and drops comments and trailing commas."""
    parts: list[str] = []
    depth = 0
    while token := _TOKEN.match(code, at):
        at = token.end()
        if token["string"]:
            parts.append(_json_string(token["string"]))
        elif word := token["word"]:
            parts.append(f'"{word}":' if token["colon"] else _WORDS.get(word, word))
        else:
            mark = token["mark"]
            depth += (mark in "[{") - (mark in "]}")
            if mark in "]}" and parts[-1:] == [","]:
                parts.pop()
            parts.append(mark)
        if depth <= 0:
            break
    return "".join(parts)


def _json_string(quoted: str) -> str:
    def escape(match: re.Match[str]) -> str:
        if match[1]:
            return f"\\u00{match[1]}"
        return match[0] if match[2] and match[2] in "bfnrtu" else json.dumps(match[2] or '"')[1:-1]

    return f'"{_ESCAPE.sub(escape, quoted[1:-1])}"'
