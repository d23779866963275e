import json
import threading
from contextlib import aclosing

import pytest
from pydantic import BaseModel

from agents.core.agent import Agent
from agents.core.errors import ModelError
from agents.core.history import History
from agents.core.partial import Partial, read_partial
from agents.core.prompt import estimate_tokens
from agents.core.spending import Meter, charged_to
from tests.support.model_server import Say


class Question(BaseModel):
    text: str


class Answer(BaseModel):
    text: str
    sure: bool


HELLO = Question(text="hello")
REPLY = {"text": "A long enough answer.", "sure": True}


def roles(server):
    return [message["role"] for message in server.requests[-1]["messages"]]


def held_after(pieces, release):
    return Say(json.dumps(REPLY), before_piece=lambda number: number < pieces or release.wait(20))


@pytest.fixture
def agent(server, model):
    server.script(REPLY)
    return Agent(model, Question, Answer, instructions="Be brief.")


def test_the_sync_form_can_be_called_again_and_again(server, agent):
    assert [agent.run_sync(HELLO), agent.run_sync(HELLO)] == [Answer(**REPLY)] * 2
    assert roles(server) == ["system", "user", "assistant", "user"]


async def test_context_providers_are_asked_at_each_run(server, agent):
    rows = iter(["first rows", "second rows"])
    agent.context = {"Rows": lambda: next(rows)}
    await agent.run(HELLO)
    assert await agent.run(HELLO) == Answer(**REPLY)
    assert server.requests[1]["messages"][0]["content"].startswith("Be brief.\n\n# Rows\nsecond rows")


async def test_a_stream_yields_partials_and_only_the_complete_answer_is_remembered(server, agent):
    release = threading.Event()
    server.script(held_after(2, release))
    stream = agent.stream(HELLO)
    while (first := await anext(stream)).text is None:
        pass
    assert (first, first.sure, agent.history.turns) == (Partial(text="A long"), None, [])
    release.set()
    assert [item async for item in stream][-1] == Answer(**REPLY)
    [turn] = agent.history.turns
    assert json.loads(turn.lines[1].text) == REPLY


def test_the_sync_stream_does_the_same(server, agent):
    release = threading.Event()
    server.script(held_after(2, release))
    with charged_to(Meter()) as meter:
        stream = agent.stream_sync(HELLO)
        assert next(stream) == Partial(text="A long")
        release.set()
        assert list(stream)[-1] == Answer(**REPLY)
    assert (len(agent.history.turns), meter.usage.output_tokens) == (1, 20)


async def test_an_abandoned_stream_is_paid_for_and_forgotten(server, agent):
    server.script(held_after(2, server.stopping))
    with charged_to(Meter()) as meter:
        async with aclosing(agent.stream(HELLO)) as stream:
            await anext(stream)
    assert (agent.history.turns, meter.usage.calls) == ([], 1)


def test_an_abandoned_sync_stream_is_forgotten_too(server, agent):
    server.script(held_after(2, server.stopping))
    with charged_to(Meter()) as meter:
        stream = agent.stream_sync(HELLO)
        next(stream)
        stream.close()
    assert (agent.history.turns, meter.usage.calls) == ([], 1)


async def test_a_stream_that_keeps_breaking_leaves_no_trace(server, agent):
    server.script(Say(json.dumps(REPLY), before_piece=lambda number: number < 2))
    with pytest.raises(ModelError):
        _ = [item async for item in agent.stream(HELLO)]
    assert agent.history.turns == []


async def test_retries_stay_out_of_the_history(server, agent):
    def check(answer):
        if not answer.sure:
            raise ValueError("be sure")

    agent.check = check
    server.script("garbage", {**REPLY, "sure": False}, REPLY)
    assert (await agent.run(HELLO)).sure
    assert [line.role for turn in agent.history.turns for line in turn.lines] == ["user", "assistant"]


async def test_a_history_is_saved_and_loaded_with_its_ids(server, model, agent):
    await agent.run(Question(text="我叫小明"))
    loaded = History.model_validate_json(agent.history.model_dump_json())
    assert loaded == agent.history
    await Agent(model, Question, Answer, history=loaded).run(HELLO)
    assert "我叫小明" in server.requests[-1]["messages"][1]["content"]


async def test_old_turns_are_dropped_whole_to_make_room_for_the_input(server, agent):
    agent.token_budget = estimate_tokens([agent.system_prompt]) + 400
    for letter in "abcd":
        await agent.run(Question(text=letter * 300))
    sent = [message["content"] for message in server.requests[-1]["messages"]]
    assert roles(server) == ["system", "user", "assistant", "user", "assistant", "user"]
    assert [json.loads(text)["text"][0] for text in sent[1::2]] == ["b", "c", "d"]
    assert estimate_tokens(sent) <= agent.token_budget
    assert len(agent.history.turns) == 3


async def test_an_input_that_cannot_fit_costs_no_call_and_no_history(server, agent):
    await agent.run(HELLO)
    with pytest.raises(ModelError) as caught:
        await agent.run(Question(text="x" * 100_000))
    assert (caught.value.kind, len(server.requests), len(agent.history.turns)) == ("too_long", 1, 1)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, ["system", "user", "assistant", "user"]),
        ({"assistant_role": "model", "system_role": "developer"}, ["developer", "user", "model", "user"]),
        ({"system_role": None}, ["user", "assistant", "user"]),
    ],
)
async def test_roles_are_remapped_and_nothing_is_lost(server, agent, settings, expected):
    agent.model = server.model(**settings)
    await agent.run(HELLO)
    agent.history.note("The page changed.")
    await agent.run(HELLO)
    assert roles(server) == expected
    assert server.requests[-1]["messages"][0]["content"].startswith("Be brief.")
    assert server.prompt().startswith("The page changed.")


async def test_an_agent_runs_without_input(server, agent):
    assert await agent.run() == Answer(**REPLY)
    assert roles(server) == ["system", "user"]


async def test_the_wrong_input_type_is_named(agent):
    with pytest.raises(TypeError, match="takes a Question, not a str"):
        await agent.run("hello")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sure, ", Partial()),
        ('```json\n{"a": "he', Partial(a="he")),
        ('{"picks": [{"id": 1}, {"why": "be', Partial(picks=[Partial(id=1), Partial(why="be")])),
    ],
)
def test_the_start_of_an_object_is_read(text, expected):
    assert read_partial(text) == expected
