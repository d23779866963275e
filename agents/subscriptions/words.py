"""Comparing text the way people do."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

from agents.crawl.values.dates import is_relative_time, read_date, without_relative_times

# Scripts that are written without spaces: each character counts as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W\d_{_UNSPACED}]"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")
_TOKEN = re.compile(rf"[{_UNSPACED}]\s*|[^\s{_UNSPACED}]+\s*")
_QUOTES = str.maketrans("‘’“”–—", "''\"\"--", "\u200b\u00ad")
# In capitals these are names; in small letters they are in every other sentence.
_ALSO_PLAIN_WORDS = frozenset({"IT", "US", "WHO", "IS", "AM", "OR", "IN", "ON", "SO", "NO", "CAN", "LED"})
_ISSUE = re.compile(r"\d\.\d+\.\d|\bv\d|#\d|\d[月期]|\b20\d\d\b")
_STAMP = re.compile(
    r"\b(?:generated|rendered|served|loaded|cached|retrieved) (?:at|on|in)\b|\b(?:server|current|local) time\b"
    r"|time (?:is )?now|\blast (?:checked|refreshed)\b|生成时间|当前时间|服务器时间|页面(?:生成|执行)",
    re.IGNORECASE,
)
_CONTEXT_WORDS = 5


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_QUOTES).split())


def steady(text: str) -> str:
    """What remains the same however the text is spaced, and however long ago "5 minutes ago" has become."""
    return tidy(without_relative_times(text))


def has_only_aged(before: str, after: str) -> bool:
    """ "Posted 23 hours ago" becomes "Posted yesterday", and later "Posted on 3 May". A page's own clock ticks."""
    if _STAMP.search(before) and _STAMP.search(after) and len(after) < 120:
        return overlap(*(re.sub(r"\d", "", text) for text in (before, after))) >= 0.5
    for dated, other in ((before, after), (after, before)):
        label, words = words_of(steady(dated)), words_of(other)
        rest = " ".join(word for word in other.split() if not set(words_of(word)) <= set(label))
        is_a_time = not rest or is_relative_time(rest) or read_date(rest, "en") or read_date(f"{rest} 2000", "en")
        if steady(dated) != tidy(dated) and set(label) <= set(words) and is_a_time and len(rest.split()) <= 5:
            return True
    return False


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def overlap(one: str, other: str) -> float:
    """The share of the shorter text's words that the other has too."""
    first, second = set(words_of(one)), set(words_of(other))
    return len(first & second) / (min(len(first), len(second)) or 1)


def is_typo_fix(before: str, after: str) -> bool:
    old, new = words_of(before), words_of(after)
    differing = [pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]]
    if len(old) != len(new) or len(differing) > 1:
        return False
    return all(a.isalpha() and b.isalpha() and SequenceMatcher(None, a, b).ratio() >= 0.8 for a, b in differing)


def is_next_issue(before: str, after: str, *, on_another_day: bool) -> bool:
    """Titles that differ only in a version or a month. Other numbers get corrected, so they need a new day."""
    old, new = before.split(), after.split()
    differing = [word for pair in zip(old, new, strict=False) if pair[0] != pair[1] for word in pair]
    if len(old) != len(new) or not differing:
        return False
    return all(
        _ISSUE.search(word) or read_date(f"1 {word} 2000") or (on_another_day and re.search(r"\d", word))
        for word in differing
    )


def mentions(text: str, word: str) -> bool:
    """As a whole word, singular or plural: "AI" is not in "rail", nor "C" in "C++"."""
    return _pattern(word).search(tidy(text)) is not None


@lru_cache(maxsize=1024)
def _pattern(word: str) -> re.Pattern[str]:
    word = tidy(word)
    if word in _ALSO_PLAIN_WORDS:
        return re.compile(rf"(?<!{_LETTER}){word}(?!{_LETTER})")
    if re.search(r"[a-z]{2}[b-df-hj-np-tv-z](?:y|ies)$", word):
        stem, ending = re.sub(r"(?:y|ies)$", "", word), "(?:y|ies)"
    elif re.search(r"(?:[A-Z]{2}|[a-z]{2}[bd-gk-prt])s$", word):
        stem, ending = word[:-1], "s?"
    elif re.search(r"(?:[sxz]|[cs]h)$", word):
        stem, ending = word, "(?:es)?"
    else:
        stem, ending = word, "s?" if re.search(r"[A-Za-z]{3}$|[A-Z]{2}$", word) else ""
    body = r"[\s_-]?".join(map(re.escape, re.split(r"[\s-]", stem)))
    before = rf"(?<!{_LETTER})" if re.match(_LETTER, word) else r"(?<!\d)" if word[:1].isdigit() else ""
    after = rf"(?!{_LETTER}|[+#])" if re.match(_LETTER, word[-1:]) else r"(?!\d)" if word[-1:].isdigit() else ""
    return re.compile(before + body + ending + after, re.IGNORECASE)


def word_diff(before: str, after: str) -> str:
    """Only what changed, with a few words around it: "…a refund within [thirty → fourteen] days"."""
    old, new = _TOKEN.findall(before + " "), _TOKEN.findall(after + " ")
    pieces: list[str] = []
    for tag, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes():
        gone, come = "".join(old[old_start:old_end]), "".join(new[start:end])
        if tag == "equal":
            pieces.append(_shortened(new[start:end], head=bool(pieces), tail=(old_end, end) != (len(old), len(new))))
        else:
            change = {"replace": f"{gone.strip()} → {come.strip()}", "insert": f"+ {come}", "delete": f"− {gone}"}[tag]
            pieces.append(f"[{change.strip()}]" + " " * (come or gone).endswith(" "))
    return "".join(pieces).strip()


def _shortened(tokens: list[str], *, head: bool, tail: bool) -> str:
    first, last = tokens[: _CONTEXT_WORDS * head], tokens[len(tokens) - _CONTEXT_WORDS * tail :]
    if len(tokens) <= _CONTEXT_WORDS * (head + tail) + 1:
        return "".join(tokens)
    return "".join([*first, "… ", *last])


def longest_shared_run(before: str, after: str) -> str:
    """The longest stretch of words that a change left alone, by which the line can be known again."""
    old, new = _TOKEN.findall(before + " "), _TOKEN.findall(after + " ")
    run = SequenceMatcher(None, old, new, autojunk=False).find_longest_match()
    return "".join(old[run.a : run.a + run.size]).strip()
