"""Splits a schedule into tokens: numbers, times and dates by their shape, and words by the tables in `words/`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

from agents.requests.grammar.normalize import fold
from agents.requests.schedules.values import Hour, When, Zone
from agents.requests.schedules.words.en import NOT_MISTYPED, OFTEN_MISTYPED
from agents.requests.schedules.zones import OFFSET, ZONE_OF_ABBREVIATION, places, zone_named

Kinds = dict[str, Any]  # each thing that a token can be, with its value as that thing
Meaning = list[tuple[Kinds, bool]]  # the tokens that a word stands for, and whether each is firm


@dataclass(frozen=True, slots=True)
class ScheduleToken:
    kinds: Kinds
    start: int
    end: int
    firm: bool = False  # can only be about a schedule
    typos: tuple[tuple[str, str], ...] = ()  # as typed, and as read

    def is_a(self, kinds: str) -> bool:
        """Whether it is any of the space-separated kinds."""
        return not _set_of(kinds).isdisjoint(self.kinds)


@cache
def _set_of(kinds: str) -> frozenset[str]:
    return frozenset(kinds.split())


_CRON_NAME = "mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_CRON_ITEM = rf"(?:\*|\?|\d{{1,4}}[lw]?|lw?|{_CRON_NAME})"
_CRON_FIELD = rf"{_CRON_ITEM}(?:[-,/#]{_CRON_ITEM}){{0,60}}(?![a-z\d*])"
_AREAS = "africa|america|antarctica|arctic|asia|atlantic|australia|europe|indian|pacific|etc|us|canada"
_WORD = r"[a-zß]+"
_SHAPES = {
    "cron": rf"(?<![\d*,/-])(?<!\d:)(?=[\d*])(?=(?:[\d,/ lw#-]|{_CRON_NAME}){{0,200}}[*?])"
    rf"{_CRON_FIELD}(?: +{_CRON_FIELD}){{3,6}}"
    r"|@(?:hourly|daily|midnight|weekly|monthly|yearly|annually|reboot)\b",
    "source": r"\ufffc+",
    "zone": rf"(?:{_AREAS})/[a-z_]+(?:[/+-][a-z_\d]+){{0,3}}|{OFFSET}(?!\d)"
    r"|(?<=[\dm] )[a-z]{2,20}/[a-z]{2,20}_[a-z_]{2,30}"
    r"|(?<=:\d\d)z\b|\+\d\d:\d\d|\+0\d[03]0(?!\d)",
    "name": r"[#@][a-z][a-z\d_-]*|[$€£¥] ?\d[\d.,]*\d?|\d{1,3}(?:,\d{3})+(?!\d)|\d{5,}|\d{1,4}(?:\.\d+)? ?[%€]"
    r"|[a-z]{2,30}\.(?:com|org|net|io|dev|ai|co|cn)(?![a-z])",
    "iso": r"\d{4}[-/.]\d\d?[-/.]\d\d?(?!\d)(?:t(?=\d))?",
    "date": r"\d\d?/\d\d?(?:/\d{4}|/\d\d)?(?![\d/:])|\d\d?\.\d\d?\.(?:\d{4}|(?= (?:um|bis|\d)))",
    "clock": r"\d\d? ?[:;h] ?\d\d(?::00)?(?![\da-ln-z:])|\d\d?[:;]\d\d(?::00)?(?!:?\d)"
    r"|(?<=at )\d\d?:(?:\d|\d{3})(?![\d:])",
    "past": r"(?<![a-z\d])(?:xx?|hh)?:\d\d(?![\d:点时])",
    "meridiem": r"(?<=:\d\d)a\b|(?<=[ @]\d)a\b",
    "decimal": r"\d{1,4}\.\d{1,4}(?!\d)",
    "ordinal": r"\d\d?(?:st|nd|rd|th|er|eme|ere|e|o|°)(?![a-z'])",
    "number": r"\d{1,4}",
    "word": rf"every(?=(?:mon|tues|wednes|thurs|fri|satur|sun|week)day|morning|evening|month)|{_WORD}",
    "stop": r"\n",
    "sign": r"\S",
}
_ATOM = re.compile("|".join(f"(?P<{name}>{shape})" for name, shape in _SHAPES.items()), re.ASCII)
_PLAIN_ATOM = re.compile(rf"\d+/\d+|\d+|{_WORD}|\S")
_CHANCE = 2  # letters: "so" and "mo" alone do not make a text German
_LETTERS = {"en": "", "de": "äöüß", "es": "ñáíóú¿", "fr": "àèêç"}
_TELLING = frozenset({"EVERY", "WEEKDAY", "WORKDAY", "UNIT", "MONTH", "TODAY", "PART", "AT", "POST", "VAGUE", "AND"})
_TELLING |= {"HOUR_MARK", "NAMED_HOUR", "TIMES", "MERIDIEM", "THE", "WEEKEND", "IN", "ASIDE"}


@cache
def _table(language: str) -> dict[str, Meaning]:
    table: dict[str, Meaning] = {}
    for meaning, words in import_module(f"agents.requests.schedules.words.{language}").WORDS.items():
        tokens = [_token_of(symbol) for symbol in meaning.split()]
        for word in fold(words).split():
            key = _key(word.replace("_", " "))
            if len(tokens) == 1 and len(known := table.get(key, [])) == 1:
                table[key] = [(known[0][0] | tokens[0][0], known[0][1] or tokens[0][1])]
            else:
                table[key] = tokens
    return table


def _key(phrase: str) -> str:
    return phrase if phrase.isascii() and phrase.isalpha() else " ".join(_PLAIN_ATOM.findall(phrase))


def _token_of(symbol: str) -> tuple[Kinds, bool]:
    kind, _, value = symbol.rstrip("!").partition("=")
    return {kind: int(value) if value.lstrip("-").isdigit() else value or True}, symbol.endswith("!")


@cache
def _lexicon(language: str) -> tuple[dict[str, Meaning], set[str]]:
    """All the words that a text in the language may hold, and the beginnings of those that have several atoms."""
    lexicon: dict[str, Meaning] = {_key(name): [({"PLACE": place}, False)] for name, place in places().items()}
    lexicon |= {_key(name): [({"ZONE": Zone(zone, name)}, False)] for name, zone in ZONE_OF_ABBREVIATION.items()}
    for each in ("en", "zh", language):
        for key, meaning in _table(each).items():
            # "us" is a place too, where "time" or "holidays" follows.
            place = lexicon[key][0][0].get("PLACE") if key in lexicon and len(meaning) == 1 else None
            lexicon[key] = [(meaning[0][0] | {"PLACE": place}, meaning[0][1])] if place else meaning
    return lexicon, {key[:index] for key in lexicon if " " in key for index, sign in enumerate(key) if sign == " "}


def _word_table_for(text: str, folded: str) -> str:
    """The language of the time words, which may not be that of the message: "jeden Tag um 9 Uhr 热门新闻"."""
    if re.search(r"[ぁ-ゖ曜毎]|\d時間|平日.*時", text) and "每" not in text:
        return "ja"
    if re.search("[每点周天]", folded):
        return "zh"
    words = set(re.findall(_WORD, folded))

    def evidence(language: str) -> int:
        table = _table(language)
        known = sum(len(word) for word in words & table.keys() if not _TELLING.isdisjoint(table[word][0][0]))
        return max(known + 3 * any(letter in text for letter in _LETTERS[language]), _CHANCE)

    return max(_LETTERS, key=evidence)


def tokenize(text: str) -> list[ScheduleToken]:
    """The text's tokens, between two stops."""
    folded = fold(text)
    language = _word_table_for(text, folded)
    return [
        ScheduleToken({"STOP": True}, 0, 0),
        *_tokens(text, list(_ATOM.finditer(folded)), language),
        ScheduleToken({"STOP": True}, len(text), len(text)),
    ]


def _tokens(text: str, atoms: list[re.Match[str]], language: str) -> Iterator[ScheduleToken]:
    lexicon, beginnings = _lexicon(language)
    index = 0
    while index < len(atoms):
        atom = atoms[index]
        typed = text[atom.start() : atom.end()]
        meaning, length = _longest(atoms, index, lexicon, beginnings)
        typos: tuple[tuple[str, str], ...] = ()
        if atom.lastgroup == "meridiem":
            meaning = lexicon["a . m"]
        elif language != "en" and len(typed) > 2 and typed.isupper() and atom[0] in ZONE_OF_ABBREVIATION:
            meaning = _lexicon("en")[0][atom[0]]  # French "cet" is a word, but "CET" is not
        elif not meaning and atom.lastgroup == "word" and language == "en" and (meant := _meant(atom[0])):
            meaning, typos = lexicon[meant], ((typed, meant),)
        elif language == "de" and atom.lastgroup == "number" and text.startswith(". ", atom.end()):
            meaning, length = [({"ORDINAL": int(atom[0])}, False)], 2
        for kinds, firm in meaning or [(_by_shape(atom, typed, language), False)]:
            yield ScheduleToken(kinds, atom.start(), atoms[index + length - 1].end(), firm, typos)
        index += length


def _longest(
    atoms: list[re.Match[str]], index: int, lexicon: dict[str, Meaning], beginnings: set[str]
) -> tuple[Meaning, int]:
    key, length = atoms[index][0], 1
    found = lexicon.get(key, []), 1
    while key in beginnings and index + length < len(atoms):
        key, length = f"{key} {atoms[index + length][0]}", length + 1
        if key in lexicon:
            found = lexicon[key], length
    return found


@lru_cache(maxsize=1024)
def _meant(word: str) -> str | None:
    """The timing word of which this one is a misspelling."""
    if not 4 <= len(word) <= 12 or word in NOT_MISTYPED.split():
        return None
    alike = [known for known in OFTEN_MISTYPED.split() if known[0] == word[0] and abs(len(known) - len(word)) <= 2]
    likeness, known = max(((SequenceMatcher(None, word, known).ratio(), known) for known in alike), default=(0, ""))
    return known if likeness >= (0.8 if sorted(word) == sorted(known) else 0.83) else None


def _by_shape(atom: re.Match[str], typed: str, language: str) -> Kinds:
    text = atom[0]
    digits = re.findall("[0-9]+", text)
    match atom.lastgroup:
        case "cron":
            return {"CRON": text}
        case "source" | "stop":
            return {atom.lastgroup.upper(): True}
        case "zone":
            return {"NAMED_ZONE": Zone(zone_named("utc" if text == "z" else re.sub(r"^\+", "utc+", text)))}
        case "iso":
            return {"DATE": When(year=int(digits[0]), months=(int(digits[1]),), month_days=(int(digits[2]),))}
        case "date":
            return {"DATE": _numeric_date(*map(int, digits), order_is_known="." in text or language != "en")}
        case "past":
            return {"PAST_MINUTE": int(digits[0])}
        case "ordinal":
            return {"ORDINAL": int(digits[0])}
        case "clock" | "decimal" | "number":
            return _numeric(text, digits, language)
    if text.endswith(("day", "days")):
        return {"OCCASION": True}
    return {"ACRONYM": True} if re.fullmatch("[A-Z]{2,3}T", typed) else {"OTHER": True}


def _numeric_date(day: int, month: int, year: int | None = None, *, order_is_known: bool) -> When:
    either_order = not order_is_known and day != month and max(day, month) <= 12
    if month > 12:
        day, month = month, day
    return When(month_days=(day,), months=(month,), year=year and 2000 + year % 2000, either_order=either_order)


def _numeric(text: str, digits: list[str], language: str) -> Kinds:
    exact = text.startswith("0")
    if "." in text:
        dial = {"DIAL": Hour(int(digits[0]), int(digits[1]), exact=True)} if len(digits[1]) == 2 else {}
        return {"DECIMAL": float(text), **dial}
    if len(digits) > 1:
        exact = exact or "h" in text or language in ("de", "fr", "ja")
        minute = int(digits[1]) if len(digits[1]) == 2 else 60  # "7:5" is no time, and so gets a question
        return {"CLOCK": Hour(int(digits[0]), minute, exact=exact, padded=len(digits[0]) == 2 or language != "en")}
    if len(text) > 2:
        hour, minute = divmod(int(text), 100)
        dial = {"DIAL": Hour(hour, minute, exact=len(text) == 4)} if hour <= 24 and minute < 60 else {}
        return {"BIG_NUMBER": int(text), **dial}
    return {"NUMBER": int(text), **({"DIAL": Hour(int(text), exact=True)} if exact else {})}
