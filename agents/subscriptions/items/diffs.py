"""A word-by-word diff of two versions of a text, at a cost that grows no faster than the text."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from agents.subscriptions.items.similarity import UNSPACED

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
# A date is one word, since "[4 → 11] May" reads worse than "[4 May → 11 May]".
_DATE = rf"(?:{_MONTH}\s{_DAY}|{_DAY}\.?\s{_MONTH})(?:,?\s\d{{4}}\b)?"
_TOKEN = re.compile(rf"[{UNSPACED}]\s*|(?:{_DATE}|[^\s{UNSPACED}])[^\s{UNSPACED}]*\s*")
_CONTEXT_WORDS = 5
# Aligning costs the length times the edits. With more edits than this the text is another one, and shown as such.
_MOST_EDITS = 2_000


class Segment(NamedTuple):
    kind: Literal["same", "old", "new"]
    text: str  # with the space that follows it


def segments(before: str, after: str) -> list[Segment]:
    """Both texts whole, in reading order. Where words were replaced, the old ones come first."""
    found = []
    for is_same, old, new in _aligned(_tokens(before), _tokens(after)):
        gone, come = "".join(old), "".join(new)
        found += [Segment("same", come)] if is_same else [Segment("old", gone), Segment("new", come)]
    return [segment for segment in found if segment.text]


def changed_segments(before: str, after: str) -> list[Segment]:
    """As `segments`, but of what stayed the same only a few words beside each change, and "… " for the rest."""
    found = segments(before, after)
    return [
        Segment("same", _shortened(text, head=place > 0, tail=place < len(found) - 1))
        if kind == "same"
        else Segment(kind, text)
        for place, (kind, text) in enumerate(found)
    ]


def word_diff(before: str, after: str) -> str:
    """The changed segments as plain text: "…a refund within [thirty → fourteen] days"."""
    pieces = []
    for is_same, run in groupby(changed_segments(before, after), lambda segment: segment.kind == "same"):
        first, *rest = run
        if is_same:
            pieces.append(first.text)
        elif rest:
            pieces.append(f"[{first.text.strip()} → {rest[0].text.strip()}]{_space_after(rest[0].text)}")
        else:
            pieces.append(f"[{'+' if first.kind == 'new' else '−'} {first.text.strip()}]{_space_after(first.text)}")
    return "".join(pieces).strip()


def longest_shared_run(before: str, after: str) -> str:
    """The longest stretch of words that a change left alone, by which the line can be known again."""
    return max((text for kind, text in segments(before, after) if kind == "same"), key=len, default="").strip()


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text + " ")


def _aligned(old: list[str], new: list[str]) -> Iterator[tuple[bool, list[str], list[str]]]:
    """Stretches of both texts, which are the same and differ by turns."""
    from rapidfuzz.distance import Levenshtein

    old_words, new_words = ([token.rstrip() for token in tokens] for tokens in (old, new))
    edits = Levenshtein.distance(old_words, new_words, score_cutoff=_MOST_EDITS)
    if edits > _MOST_EDITS:
        yield False, old, new
        return
    steps = Levenshtein.opcodes(old_words, new_words, score_hint=edits)
    for is_same, group in groupby(steps, lambda step: step.tag == "equal"):
        run = list(group)
        yield is_same, old[run[0].src_start : run[-1].src_end], new[run[0].dest_start : run[-1].dest_end]


def _shortened(text: str, *, head: bool, tail: bool) -> str:
    tokens = _TOKEN.findall(text)
    first, last = tokens[:_CONTEXT_WORDS] if head else [], tokens[-_CONTEXT_WORDS:] if tail else []
    return text if len(tokens) <= len(first) + len(last) + 1 else "".join([*first, "… ", *last])


def _space_after(text: str) -> str:
    return text[len(text.rstrip()) :]
