import pkgutil
from importlib import import_module
from string import Formatter

import pytest

import agents.wording
from agents.wording import Phrase


def phrases_in(value):
    if isinstance(value, Phrase):
        yield value
    elif isinstance(value, dict | tuple | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from phrases_in(part)


def placeholders(template):
    # English says "3rd" where Chinese says "第3".
    return {name.replace("ordinal", "number") for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("topic", [module.name for module in pkgutil.iter_modules(agents.wording.__path__)])
def test_both_languages_say_the_same_things(topic):
    names = vars(import_module(f"agents.wording.{topic}"))
    phrases = list(phrases_in([value for name, value in names.items() if not name.startswith("__")]))
    assert phrases
    assert [phrase for phrase in phrases if placeholders(phrase.en) != placeholders(phrase.zh)] == []


def test_a_value_is_never_read_as_a_template():
    inner = Phrase("“{words}”", "「{words}」").format(words="{secret}")
    assert Phrase("Not read: {inner}", "未读：{inner}").format(inner=inner) == Phrase(
        "Not read: “{secret}”", "未读：「{secret}」"
    )
