"""What can be told of crawl code by reading it."""

import ast
import re
from collections.abc import Iterator

from agents.crawl.page import METHODS
from agents.crawl.page.fields import KINDS

_BY_POSITION = re.compile(r":(?:nth|first|last|only)-")


def literals(code: str) -> set[object]:
    """The constants that could end up in a row: not selectors, keys, indices or what values are compared with."""
    return set(_constants(_parsed(code)))


def definition(code: str, column: str) -> str:
    """The expression that gives a column, as in `stars=…` or `"stars": …`."""
    for node in ast.walk(_parsed(code)):
        if isinstance(node, ast.keyword) and node.arg == column:
            return ast.unparse(node.value)
        if isinstance(node, ast.Dict):
            for key, value in zip(node.keys, node.values, strict=True):
                if isinstance(key, ast.Constant) and key.value == column:
                    return ast.unparse(value)
    return ""


def picks_by_position(code: str, selector: str | None) -> bool:
    """Whether it takes records for their place in the list, which says nothing of what they are."""
    has_slice = any(isinstance(node, ast.Slice | ast.Break) for node in ast.walk(_parsed(code)))
    return has_slice or _BY_POSITION.search(selector or "") is not None


def _parsed(code: str) -> ast.Module:
    return ast.parse(code.removeprefix("\ufeff"))


def _constants(module: ast.Module) -> Iterator[object]:
    stack: list[ast.AST] = [module]
    while stack:
        match node := stack.pop():
            case ast.Constant(value=value) if not isinstance(value, bool):
                yield value
            case ast.Dict(values=values):
                stack += values
            case ast.Subscript(value=inner):
                stack.append(inner)
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in (*KINDS, *METHODS):
                pass
            case ast.Compare():
                pass
            case _:
                stack += ast.iter_child_nodes(node)
