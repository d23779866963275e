"""Versions, ordered as their authors mean them: 1.9 < 1.10rc1 < 1.10 < 1.10.post1."""

import re

VersionKey = tuple[tuple[int, ...], int, int]

VERSION = r"\d+(?:\.\d+)+(?:-?(?:alpha|beta|rc|a|b)\.?\d*\b)?"  # a pattern that cuts one out of a text

_STAGES = {"dev": -4, "snapshot": -4, "nightly": -4, "canary": -4, "alpha": -3, "a": -3, "beta": -2, "b": -2}
_STAGES |= {"preview": -2, "pre": -2, "rc": -1, "post": 1, "patch": 1, "p": 1}
_STAGE = rf"(?:[-._ ]?(?P<stage>{'|'.join(_STAGES)})(?![a-z])[-._]?(?P<step>\d{{1,18}})?)?"
_DOTTED = re.compile(rf"(?<![\d.])(?P<release>\d{{1,18}}(?:\.\d{{1,18}})+){_STAGE}", re.IGNORECASE)
_WHOLE = re.compile(rf"(?<!\d)(?P<release>\d{{1,18}}){_STAGE}", re.IGNORECASE)


def version_key(text: str) -> VersionKey | None:
    """A sort key for the version in a text such as "Release v2.1.0-rc.1". 2.1 and 2.1.0 have the same key."""
    match = _DOTTED.search(text) or _WHOLE.search(text)
    if not match:
        return None
    release = [int(part) for part in match["release"].split(".")]
    while len(release) > 1 and release[-1] == 0:
        release.pop()
    return tuple(release), _STAGES.get((match["stage"] or "").lower(), 0), int(match["step"] or 0)
