"""A tool's result as plain JSON."""

from typing import TYPE_CHECKING

from pydantic import JsonValue
from pydantic_core import from_json

if TYPE_CHECKING:
    from mcp.types import CallToolResult


def answer_of(result: "CallToolResult") -> JsonValue:
    structured: JsonValue = result.structured_content
    match structured:
        case None:
            blocks = [_parsed(text) for text in texts_of(result)]
            return blocks[0] if len(blocks) == 1 else blocks or None
        # The SDK's servers wrap whatever is not an object, and many of their tools return JSON as text.
        case {"result": value, **others} if not others:
            return _parsed(value) if isinstance(value, str) and value.lstrip().startswith(("{", "[")) else value
    return structured


def texts_of(result: "CallToolResult") -> list[str]:
    """Pictures, sound and binary resources have none."""
    texts = []
    for block in result.content:
        if block.type == "text":
            texts.append(block.text)
        elif block.type == "resource_link":
            texts.append(block.model_dump_json(include={"name", "title", "uri", "description"}, exclude_none=True))
        elif block.type == "resource" and hasattr(block.resource, "text"):
            texts.append(block.resource.text)
    return texts


def _parsed(text: str) -> JsonValue:
    try:
        value: JsonValue = from_json(text, allow_inf_nan=False)
    except ValueError:
        return text
    return value
