"""Checks that a model's reading holds only the user's own words, names and numbers. Each raises ValueError."""

import re
from collections.abc import Iterable, Iterator

from agents.crawl.values.numbers import figures
from agents.requests.grammar.addresses import find_addresses
from agents.requests.notation import read_conditions
from agents.roles.llm.reading.message import UserMessage, letters
from agents.roles.llm.reading.schema import Reading
from agents.subscriptions.conditions import Leaf, Matches, Mentions, Moves, Number, Version, leaves
from agents.subscriptions.items.keywords import mentions

# These may follow from the message as a whole.
_NEED_NO_PASSAGE = ("mode", "subject", "part", "file_type")


def check_facts(reading: Reading, message: UserMessage) -> None:
    _check_passages(reading, message.text)
    changed = reading.differing_from(message.current)
    # In a reply, one change may bring another with it, such as the end of a sort whose field is dropped.
    given = [name for name in changed if getattr(reading, name) and name not in _NEED_NO_PASSAGE]
    if unasked := [name for name in given if not reading.words_for(name)]:
        raise ValueError(f"No passage gives: {', '.join(unasked)}. Name the words that ask for it, or leave it out.")
    _check_quotations(reading, message)
    _check_recipients(reading, message)
    _check_numbers(reading, message)


def _check_passages(reading: Reading, text: str) -> None:
    whole = letters(text)
    is_covered = [False] * len(whole)
    for passage in reading.passages:
        words = letters(passage.words)
        places = [found.start() for found in re.finditer(f"(?={re.escape(words)})", whole)]
        if not places:
            raise ValueError(f"“{passage.words}” is not in the message. Copy each passage letter for letter.")
        start = next((at for at in places if not any(is_covered[at : at + len(words)])), places[0])
        is_covered[start : start + len(words)] = [True] * len(words)
    if left := "".join(" " if covered else letter for letter, covered in zip(whole, is_covered, strict=True)).split():
        raise ValueError(f"The passages must hold the whole message. They lack: {', '.join(left)}.")


def _check_quotations(reading: Reading, message: UserMessage) -> None:
    known = list(_quotations(message.current))
    said = " ".join([message.text, *known])
    for words in _quotations(reading):
        if letters(words) not in letters(said) and not mentions(said, words):
            raise ValueError(f"“{words}” is not in the message. Copy the user's own words, untranslated.")
    for word in (word for one in _conditions(reading) if isinstance(one, Mentions) for word in one.words):
        if not mentions(said, word) and (whole := _completed(word, said)):
            raise ValueError(f"“{word}” would not find “{whole}”, for only whole words are sought.")


def _completed(stem: str, text: str) -> str | None:
    """The word of which it is the beginning, unless it stands whole in the text too."""
    endings = (
        re.findall(rf"(?i)\b{re.escape(stem)}([a-z]*)", text) if stem[-1:].isascii() and stem[-1:].isalpha() else []
    )
    return stem + endings[0] if endings and not {"", "s", "es"} & set(endings) else None


def _quotations(reading: Reading) -> Iterator[str]:
    yield from filter(None, (reading.subject, reading.title, reading.template, *reading.ignored_items))
    if reading.judgement:
        yield from reading.judgement.wish.split(";")
    for condition in _conditions(reading):
        if isinstance(condition, Mentions) and not condition.levels:
            yield from condition.words
        elif isinstance(condition, Matches):
            yield condition.pattern
        elif isinstance(condition, Version):
            yield condition.value


def _check_recipients(reading: Reading, message: UserMessage) -> None:
    known = _recipients(message.current)
    for name, mark in _recipients(reading).items():
        is_typed = re.search(rf"(?<![a-z0-9.]){re.escape(name)}(?![a-z0-9_-]|\.[a-z])", message.text, re.IGNORECASE)
        if name not in known and not (is_typed and mark in name):
            raise ValueError(f"The message does not name {name}. Copy it as it was typed, with its {mark}.")
    read = {message.source_at(one.address).url for one in reading.sources}
    is_new_webhook = reading.webhook and reading.webhook != message.current.webhook
    webhook = message.source_at(reading.webhook).url if reading.webhook and is_new_webhook else None
    if read & {webhook, message.by_rules.spec and message.by_rules.spec.webhook}:
        raise ValueError("An address that posts are sent to is no source.")
    if message.before is None:
        for found in find_addresses(" ".join(reading.words_for("sources"))):
            if message.source_at(found.url).url not in (*read, webhook):
                raise ValueError(f"The sources lack {found.url}.")
        if message.by_rules.sources and not read:
            raise ValueError("The sources lack the address that the message gives.")


def _recipients(reading: Reading) -> dict[str, str]:
    """Each with the sign that it must hold."""
    who = reading.ping.who if reading.ping else ""
    marks = {reading.destination or "": "#", who: "!" if who.startswith("<!") else "@"}
    return {name: mark for name, mark in marks.items() if name not in ("", "me", "here")} | dict.fromkeys(
        reading.emails, "@"
    )


def _check_numbers(reading: Reading, message: UserMessage) -> None:
    """A number in words cannot be checked in every language. It passes where no figure is left that it could replace.

    The review then says that the model read it so.
    """
    stated = _numbers(reading)
    known = _numbers(message.current), _numbers(message.rules_reading)
    used = _figures(f"{reading.schedule} {' '.join(_quotations(reading))}").union(*stated.values())
    for name, numbers in stated.items():
        words = " ".join(reading.words_for(name))
        typed = _figures(re.sub(r"\S+://\S+", " ", words))
        invented = numbers.difference(typed, *(one[name] for one in known))
        if name == "stale_after_days":
            invented -= {days * count for days in (7, 30) for count in (1, *typed)}
        if invented and (typed - used or (message.is_known_to_rules(reading) and invented - {0, 1})):
            raise ValueError(f"“{words}” does not give the number {min(invented):g}.")


def _numbers(reading: Reading) -> dict[str, set[float]]:
    def amounts(conditions: Iterable[Leaf]) -> list[float]:
        return [
            abs(one.value) if isinstance(one, Number) else one.by
            for one in conditions
            if isinstance(one, Number) or (isinstance(one, Moves) and one.by)
        ]

    return {
        "sources": {one.pages for one in reading.sources if one.pages and one.pages > 1},
        "conditions": set(amounts(_read(reading.conditions))),
        "ping": set(amounts(_read(reading.ping and reading.ping.when))),
        "limit": set() if reading.limit is None else {reading.limit},
        "stale_after_days": set() if reading.stale_after_days is None else {reading.stale_after_days},
    }


def _figures(text: str) -> set[float]:
    """Each both with its scale and without: "5k" may be a price or a race."""
    bare = (float(digits.replace(",", ".")) for digits in re.findall(r"\d+(?:[.,]\d{1,2}(?!\d))?", text))
    return {*bare, *(abs(float(figure.value)) for figure in figures(text))}


def _conditions(reading: Reading) -> list[Leaf]:
    return [*_read(reading.conditions), *_read(reading.ping and reading.ping.when)]


def _read(notation: object) -> list[Leaf]:
    return leaves(read_conditions(notation)) if isinstance(notation, str) else []
