import asyncio
from datetime import date

import pytest
from pydantic import BaseModel, Field, computed_field

from agents.core.action import Action, UserRequirement
from agents.core.environment import Environment
from agents.core.memory import Memory
from agents.core.message import Message
from agents.core.node import ActionNode
from agents.core.role import Role
from agents.core.team import Team


class Issue(BaseModel, strict=True, extra="forbid"):
    day: date = Field(alias="Day")

    @computed_field
    @property
    def year(self) -> int:
        return self.day.year


ISSUE = Issue(Day=date(2030, 1, 2))


class Shout(Action):
    async def run(self, message):
        return message.content.upper()


class Exclaim(Action):
    async def run(self, message):
        return message.content + "!"


class Give(Action):
    def __init__(self, result):
        self.result = result

    async def run(self, message):
        if isinstance(self.result, Exception):
            raise self.result
        return self.result


def said(team):
    return [message.content for message in team.environment.history]


def test_a_message_survives_json():
    message = Message(content="hi", payload=ISSUE, cause_by=Shout, send_to="ann")
    loaded = Message.model_validate_json(message.model_dump_json())
    assert (loaded.id, loaded.cause_by, loaded.send_to) == (message.id, "Shout", {"ann"})
    assert loaded.payload_as(Issue) == ISSUE
    assert loaded.model_dump_json() == message.model_dump_json()


def test_the_wrong_payload_is_named():
    with pytest.raises(TypeError, match="Shout carries no payload, not Issue"):
        Message(cause_by=Shout()).payload_as(Issue)


@pytest.mark.parametrize(
    ("send_to", "received", "warning"),
    [("ann", 1, None), ("bob", 0, "sent to bob"), ({"ann", "bob"}, 1, "sent to bob"), ("*", 0, "sent to everyone")],
)
def test_a_listener_gets_what_is_addressed_to_it_and_a_miss_is_a_warning(caplog, send_to, received, warning):
    environment, inbox = Environment(), []
    environment.listen("ann", inbox.append)
    environment.publish(Message(send_to=send_to))
    assert len(inbox) == received
    assert warning in caplog.text if warning else not caplog.text


def test_two_roles_cannot_share_a_name():
    with pytest.raises(ValueError, match="'Role' is taken"):
        Team([Role(), Role()])


async def test_roles_pass_work_on_by_cause():
    team = Team([Role(name="b", watches=[Shout], actions=[Exclaim()]), Role(name="a", actions=[Shout()])])
    assert await team.run("hi") == "idle"
    assert said(team) == ["hi", "HI", "HI!"]


async def test_a_role_picks_its_action_by_cause_and_remembers_what_it_said():
    role = Role(watches={UserRequirement: Shout(), Shout: Exclaim()})
    team = Team([role])
    await team.run("hi")
    assert said(team) == ["hi", "HI", "HI!"]
    assert [message.content for message in role.memory.messages.values()] == said(team)


async def test_a_choice_of_actions_is_not_guessed():
    with pytest.raises(LookupError, match="none is for UserRequirement"):
        await Team([Role(actions=[Shout(), Exclaim()])]).run("hi")


async def test_an_addressed_message_reaches_only_its_role_and_only_once():
    team = Team([Role(name="a", watches=[], actions=[Shout()]), Role(name="b", actions=[Exclaim()])])
    message = Message(content="hi", send_to="a")
    await team.run(message)
    await team.run(message)
    assert said(team) == ["hi", "HI", "hi"]


@pytest.mark.parametrize(
    ("result", "published"),
    [
        (None, []),
        (ISSUE, [("", ISSUE, "Give")]),
        (["a", Message(content="b")], [("a", None, "Give"), ("b", None, "Give")]),
        (Message(content="c", cause_by=Shout), [("c", None, "Shout")]),
    ],
)
async def test_an_act_publishes_none_one_or_several(result, published):
    team = Team([Role(actions=[Give(result)])])
    await team.run("go")
    assert [(m.content, m.payload, m.cause_by) for m in team.environment.history[1:]] == published


async def test_a_failure_propagates_and_the_role_resumes_from_stored_memory():
    failing = Role(name="a", actions=[Give(OSError("disk full"))])
    team = Team([failing, Role(name="b", actions=[Exclaim()])])
    with pytest.raises(OSError, match="disk full"):
        await team.run("hi")
    assert said(team) == ["hi", "hi!"]
    resumed = Team([Role(actions=[Shout()], memory=Memory.model_validate_json(failing.memory.model_dump_json()))])
    await resumed.run()
    assert said(resumed) == ["HI"]


async def test_the_roles_of_a_round_work_side_by_side():
    barrier = asyncio.Barrier(2)

    class Meet(Action):
        async def run(self, message):
            await asyncio.wait_for(barrier.wait(), 10)

    assert await Team([Role(name=name, actions=[Meet()]) for name in "ab"]).run("go") == "idle"


async def test_the_round_limit_ends_a_loop():
    team = Team([Role(watches=[UserRequirement, Exclaim], actions=[Exclaim()])])
    assert await team.run("hi", rounds=3) == "rounds"
    assert said(team)[-1] == "hi!!!"


async def test_the_budget_stops_a_team_in_mid_action_and_it_can_go_on(server):
    server.script("", "Done.")
    team = Team([Role(actions=[Action(instruction="Answer.")], model=server.model(input_price=10_000))])
    assert await team.run("hi", budget=0.5) == "budget"
    assert len(server.requests) == 1
    assert await team.run() == "idle"
    assert said(team) == ["hi", "Done."]


async def test_an_action_speaks_under_its_roles_prompt_which_names_the_others(server, model):
    server.script({"score": 4})
    rate = Action(instruction="Rate it.", node=ActionNode("score", int))
    critic = Role(name="Cy", profile="a critic", goal="rate issues", actions=[rate], model=model)
    team = Team([critic, Role(name="Di", profile="a writer", watches=[])])
    await team.run(Message(payload=ISSUE))
    system = server.requests[0]["messages"][0]["content"]
    assert system == "You are Cy, a critic. Goal: rate issues\nYou work with:\n- Di, a writer."
    assert "2030-01-02" in server.prompt()
    assert "Rate it." in server.prompt()
    assert team.environment.history[-1].payload.score == 4


async def test_an_action_says_what_it_lacks():
    with pytest.raises(NotImplementedError, match="needs an instruction"):
        await Action().run("hi")
    with pytest.raises(ValueError, match="needs a model"):
        await Action(instruction="Answer.").run("hi")
