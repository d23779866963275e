"""The grammar files hold no rule twice, none that is missing or out of reach, and no example that has gone stale."""

import re
from pathlib import Path

import pytest

import agents.requests
from agents.requests.grammar.rules import PLACES, files_of, grammar_of
from agents.requests.grammar.sentence import Sentence
from agents.requests.grammar.tokens import KINDS
from agents.requests.revision import revise
from tests.requests.support import NOW, URL, read, spec_of

LANGUAGES = ["en", "zh"]
PACKAGE = Path(agents.requests.__file__).parent
CODE = "".join(path.read_text(encoding="utf-8") for path in (*PACKAGE.glob("*.py"), *PACKAGE.glob("clauses/*.py")))


def text_of(language):
    return "\n".join(path.read_text(encoding="utf-8") for path in files_of(language))


def named_in(language):
    return set(re.findall(r"<(\w+)>", " ".join(grammar_of(language).definitions.values())))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_rule_that_a_rule_names_exists_once(language):
    defined = re.findall(r"(?m)^(\w+) = ", text_of(language))
    assert len(defined) == len(set(defined))
    assert named_in(language) - set(defined) - KINDS - PLACES.keys() == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_rule_is_named_by_a_rule_or_by_the_code(language):
    by_code = {*re.findall(r'"(\w+)"', CODE), "filler", "in_length_units", "in_area_units"}
    assert grammar_of(language).definitions.keys() - named_in(language) - by_code == set()


def test_every_rule_that_the_code_asks_for_exists():
    asked = set(re.findall(r'(?:names_a|\.has|\.find|\.take|\.whole|_cue|_filter)\("(\w+)"', CODE))
    assert len(asked) > 100
    assert asked - grammar_of("en").definitions.keys() - grammar_of("zh").definitions.keys() - KINDS == set()


def test_a_rule_that_one_language_lacks_matches_nothing_there():
    assert Sentence("degraded").has("service_state")
    assert not Sentence("分红").has("service_state")


def test_both_languages_keep_a_rule_in_the_same_file():
    english, chinese = (
        {
            rule: path.name
            for path in files_of(language)
            for rule in re.findall(r"(?m)^(\w+) = ", path.read_text("utf-8"))
        }
        for language in LANGUAGES
    )
    assert {rule for rule in english.keys() & chinese.keys() if english[rule] != chinese[rule]} == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_example_is_matched_by_the_rule_under_it(language, monkeypatch):
    spec = spec_of("hourly post the 3 cheapest from URL that mention Go, under $5, and call c::d with project=OPS")
    matched, find = set(), Sentence.find

    def noting(sentence, rule):
        clauses = list(find(sentence, rule))
        matched.update(name for clause in clauses for name, _, _ in clause.parts)
        return iter(clauses)

    def is_matched(example, rule):
        matched.clear()
        read(example)
        revise(spec, example.replace("URL", URL), now=NOW)
        return rule in matched or Sentence(example.replace("URL", URL)).has(rule)

    monkeypatch.setattr(Sentence, "find", noting)
    examples = re.findall(r"(?m)^# Such as: (.+)\n(\w+) = ", text_of(language))
    assert examples
    assert [pair for pair in examples if not is_matched(*pair)] == []
