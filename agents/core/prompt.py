"""The lines of a conversation with a model, and how they go on the wire."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, Literal

from agents.frozen import Frozen


class Line(Frozen):
    role: Literal["system", "user", "assistant"]
    text: str
    images: tuple[str, ...] = ()
    """Addresses that the server can fetch, or `data:` URLs."""


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def sections(parts: Mapping[str, str]) -> str:
    return paragraphs(*(f"# {title}\n{text}" for title, text in parts.items() if text))


def estimate_tokens(texts: Iterable[str]) -> int:
    """Each server has a tokenizer of its own. Three bytes a token is near for Chinese and JSON, and high for prose."""
    return sum(len(text.encode(errors="replace")) // 3 + 4 for text in texts)


def to_messages(lines: Sequence[Line], *, system_role: str | None, assistant_role: str) -> list[dict[str, Any]]:
    """Put the lines in the form that every back end reads in full.

    Gemini drops a system message that does not come first, so later ones are sent as the user's. Many chat templates
    insist that speakers alternate, so one speaker's adjacent lines are joined.
    """
    roles = [assistant_role if line.role == "assistant" else "user" for line in lines]
    if system_role and lines and lines[0].role == "system":
        roles[0] = system_role
    runs = groupby(zip(roles, lines, strict=True), key=lambda pair: pair[0])
    return [{"role": role, "content": _content([line for _, line in run])} for role, run in runs]


def _content(lines: list[Line]) -> str | list[dict[str, Any]]:
    text = paragraphs(*(line.text for line in lines))
    images = [{"type": "image_url", "image_url": {"url": url}} for line in lines for url in line.images]
    return [{"type": "text", "text": text}, *images] if images else text
