"""What the manual tells people to say is understood in full."""

import re

from agents.requests.commands import read_command
from agents.requests.revision import revise
from tests.docs.pages import for_each
from tests.requests.support import NOW, read, spec_of

PROMPT = "you ▸ "
SOURCE = re.compile(r"https?://\w|\w::\w")
SHELL_OR_OUTPUT = re.compile(r"paperroute |[A-Z_]+=|\s|\S+$")


def typed_lines(page):
    """In a capture, what follows the prompt. Elsewhere, each line that is marked as a request or names a source."""
    for block in page.blocks("request"):
        yield from block.splitlines()
    for block in page.blocks("", "text"):
        if PROMPT in block:
            yield from re.findall(f"{PROMPT}(.+)", block)
        else:
            lines = (line.removeprefix("@paperroute ") for line in block.splitlines())
            yield from (line for line in lines if SOURCE.search(line) and not SHELL_OR_OUTPUT.match(line))


@for_each("line", typed_lines)
def test_an_example_is_a_command_or_a_whole_request(page, line):
    if SOURCE.search(line) or not read_command(line):
        reading = read(line)
        assert (reading.question, reading.unread) == (None, ())


@for_each("words", lambda page: page.column("say"))
def test_what_a_table_says_to_say_is_a_command_or_a_change(page, words):
    if not read_command(words):
        spec = spec_of("every hour tell me what changed at URL")
        reading = revise(spec, words, now=NOW)
        assert reading.unread == ()
        assert reading.spec not in (None, spec)


@for_each("words", lambda page: page.column("asked for with"))
def test_the_request_for_a_mode_is_read(page, words):
    request = words.replace("…", "URL") if "…" in words else f"check URL and {words}"
    assert f"| {spec_of(f'every hour {request}').mode} | `{words}`" in page.text


@for_each("phrase", lambda page: re.findall(r'paperroute plan "([^"]*[a-z][^"]*)"', page.text))
def test_an_example_for_plan_has_a_schedule(page, phrase):
    reading = read(phrase)
    assert reading.timing
    assert (reading.schedule_question, reading.unread) == (None, ())
