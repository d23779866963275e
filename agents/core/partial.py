"""An answer that is still arriving."""

from types import SimpleNamespace
from typing import Any

from pydantic_core import from_json


class Partial(SimpleNamespace):
    """The fields so far, at any depth, not yet validated. One that has not begun is None."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return None


def read_partial(text: str) -> Partial:
    """Read the start of a JSON object. Text that is none gives no fields; the complete reply is judged later."""
    _, brace, rest = text.partition("{")
    try:
        partial: Partial = _wrap(from_json(brace + rest, allow_partial="trailing-strings"))
    except ValueError:
        return Partial()
    return partial


def _wrap(value: object) -> Any:
    if isinstance(value, dict):
        return Partial(**{key: _wrap(item) for key, item in value.items()})
    return [_wrap(item) for item in value] if isinstance(value, list) else value
