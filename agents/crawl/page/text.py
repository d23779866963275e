"""The text of an element as a reader sees it."""

import re
from collections.abc import Callable

from selectolax.lexbor import LexborNode

UNSEEN = frozenset({"script", "style", "template", "noscript", "svg", "iframe", "select", "-comment"})
BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "br", "caption", "dd", "details", "div", "dl", "dt", "figcaption"}
    | {"figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main", "nav", "ol"}
    | {"p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"}
)
_BREAK = "\0"  # the parser never leaves one in a text node
_DIVIDER = re.compile(r" [|·•] ")
_STRUCK_TAGS = frozenset({"del", "s", "strike"})
_STRUCK_STYLE = re.compile(r"line-through|strike", re.IGNORECASE)


def text_of(node: LexborNode, without: Callable[[LexborNode], bool] | None = None) -> str:
    """The text on one line. `without` says which descendants to leave out."""
    child = node.first_child
    if child is not None and child.next is None and child.is_text_node:
        return " ".join(node.text().split())
    return " ".join(_flow(node, without).replace(_BREAK, " ").split())


def own_text(node: LexborNode) -> str:
    return " ".join(node.text(deep=False, separator=" ").split())


def lines_of(node: LexborNode) -> list[str]:
    return [" ".join(words) for line in _flow(node, None).split(_BREAK) if (words := line.split())]


def clauses_of(lines: list[str]) -> list[str]:
    """The lines, cut again where bars or dots set several values side by side."""
    return [clause for line in lines for clause in _DIVIDER.split(line)]


def after_label(lines: list[str], label: str) -> str:
    """What follows the label on its line, or the next line when the label stands alone."""
    start = re.compile(rf"{re.escape(label)}(?![a-z0-9])\s*[:：]?\s*", re.IGNORECASE)
    clauses = clauses_of(lines)
    for place, clause in enumerate(clauses):
        if found := start.match(clause):
            return clause[found.end() :] or "".join(clauses[place + 1 : place + 2])
    return ""


def is_struck(node: LexborNode) -> bool:
    if node.tag in _STRUCK_TAGS:
        return True
    attributes = node.attributes
    return bool(_STRUCK_STYLE.search(f"{attributes.get('class')} {attributes.get('style')}"))


def _flow(node: LexborNode, without: Callable[[LexborNode], bool] | None) -> str:
    # A stack, not recursion: pages nest deeper than Python's call stack.
    parts: list[str] = []
    resume: list[tuple[LexborNode | None, str]] = []
    current = node.first_child
    while current is not None or resume:
        if current is None:
            current, edge = resume.pop()
            parts.append(edge)
        elif (tag := current.tag) == "-text":
            parts.append(current.text_content or "")
            current = current.next
        elif tag in UNSEEN or (without is not None and without(current)):
            current = current.next
        else:
            edge = _BREAK if tag in BLOCKS else ""
            parts.append(edge)
            resume.append((current.next, edge))
            current = current.first_child
    return "".join(parts)
