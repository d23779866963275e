"""The data that a page carries for its scripts: JSON in script tags and attributes, and `var x = {…}`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from selectolax.lexbor import LexborHTMLParser

from agents.crawl.page.data.literals import STRING, literal_at
from agents.crawl.page.data.paths import Json

_MOST_ASSIGNMENTS = 50  # in one script; one that has more is a program, not data
_PROPS = ("data-page", "data-props", "data-react-props", "data-state", "data-json")
_ASSIGNMENT = re.compile(rf"""=\s*(?:JSON\.parse\(\s*(?P<string>{STRING})|(?=\{{\s*["'\w]|\[\s*\{{))""")
_ASSIGNED_NAME = re.compile(r"""([\w$]+)(?:["']\])?\s*$""")


def embedded_data(tree: LexborHTMLParser) -> dict[str, Json]:
    """By the script's id or the variable's name. Values that share a name make a list."""
    found: dict[str, list[Json]] = {}
    for script in tree.css("script:not([src]):not([type*='ld+json' i])"):
        attributes, code = script.attributes, script.text().strip().removeprefix("<!--")
        if "json" in (attributes.get("type") or "").lower():
            # An id with a number in it is made anew for each response.
            name = re.sub(r".*\d.*", "", attributes.get("id") or "") or "script"
            with suppress(ValueError):
                found.setdefault(name, []).append(literal_at(code, 0)[0])
        else:
            for name, value in _assignments(code):
                found.setdefault(name, []).append(value)
    for name in _PROPS:
        for node in tree.css(f"[{name}^='{{']"):
            with suppress(ValueError):
                found.setdefault(name, []).append(literal_at(node.attributes[name] or "", 0)[0])
    return {name: values[0] if len(values) == 1 else values for name, values in found.items() if values}


def _assignments(code: str) -> Iterator[tuple[str, Json]]:
    for match in islice(_ASSIGNMENT.finditer(code), _MOST_ASSIGNMENTS):
        if name := _ASSIGNED_NAME.search(code, max(0, match.start() - 60), match.start()):
            with suppress(ValueError):
                text, at = (literal_at(match["string"], 0)[0], 0) if match["string"] else (code, match.end())
                yield name[1], literal_at(text, at)[0]
