"""The message catalogue: all that the bot says, in English and Chinese, in one module for each topic."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Language = Literal["en", "zh"]


@dataclass(frozen=True, slots=True)
class Phrase:
    """One thing to say, in every language, so that the code that says it need not know who is reading."""

    en: str
    zh: str

    def say(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en

    def format(self, **values: object) -> "Phrase":
        """Fill the placeholders. A value that is itself a phrase goes in in the matching language."""
        return Phrase(
            self.en.format_map({name: _said(value, "en") for name, value in values.items()}),
            self.zh.format_map({name: _said(value, "zh") for name, value in values.items()}),
        )

    def join(self, parts: Iterable["Phrase | str"]) -> "Phrase":
        listed = list(parts)
        return Phrase(
            self.en.join(str(_said(part, "en")) for part in listed),
            self.zh.join(str(_said(part, "zh")) for part in listed),
        )


def _said(value: object, language: Language) -> object:
    return value.say(language) if isinstance(value, Phrase) else value


COMMA = Phrase(", ", "、")
SEMICOLON = Phrase("; ", "；")
SPACE = Phrase(" ", "")  # between sentences
NEW_LINE = Phrase("\n", "\n")
