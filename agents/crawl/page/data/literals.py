"""JSON, and the looser literals that JavaScript and people write. Nothing is run."""

import json
import re

from agents.crawl.page.data.paths import Json

STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
_TOKEN = re.compile(
    rf"(?:\s+|//[^\n]*|/\*.*?\*/)*+(?:(?P<string>{STRING})|(?P<word>![01]|[\w$.+-]+)(?P<colon>\s*:)?|(?P<mark>[][{{}}:,]))",
    re.DOTALL,
)
_ESCAPE = re.compile(r"""\\x([\da-fA-F]{2})|\\(.)|\"""", re.DOTALL)
_WORDS = {"undefined": "null", "!0": "true", "!1": "false"}


def literal_at(code: str, at: int) -> tuple[Json, int]:
    """The value that starts at a place in a text, and where it ends."""
    try:
        try:
            return _DECODER.raw_decode(code, at)
        except ValueError:
            strict, end = _as_json(code, at)
            return _DECODER.decode(strict), end
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise ValueError("the body is not valid JSON") from error


def _as_json(code: str, at: int) -> tuple[str, int]:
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
    return "".join(parts), at


def _json_string(quoted: str) -> str:
    def escape(match: re.Match[str]) -> str:
        if match[1]:
            return f"\\u00{match[1]}"
        return match[0] if match[2] and match[2] in "bfnrtu" else json.dumps(match[2] or '"')[1:-1]

    return f'"{_ESCAPE.sub(escape, quoted[1:-1])}"'
