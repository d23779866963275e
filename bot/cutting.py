"""Long text, in pieces that fit a platform's limits."""

from collections.abc import Iterator


def cut(text: str, longest: int) -> Iterator[str]:
    """Pieces that add up to `text`, ending at a line or a word where one is near."""
    start = 0
    while len(text) - start > longest:
        near = (start + longest // 2, start + longest)
        end = text.rfind("\n", *near) + 1 or text.rfind(" ", *near) + 1 or start + longest
        yield text[start:end]
        start = end
    if text:
        yield text[start:]
