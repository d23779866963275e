from datetime import date
from typing import Literal

import pytest
from pydantic import BaseModel, Field, field_validator, model_validator

from agents.core.errors import ModelError
from agents.core.node import ActionNode


def note_tree():
    author = ActionNode("author", children=[ActionNode("name", str, "Who wrote it", "Ada"), ActionNode("age", int)])
    children = [ActionNode("title", str, "A headline", "Rain"), ActionNode("tags", list[str], example=["a"]), author]
    return ActionNode("Note", instruction="Describe the note.", children=children)


NOTE = {"title": "1984", "tags": ["x", "y"], "author": {"name": "Bo", "age": 3}}
AUTHOR = '{"name": "Bo", "age": 3}'


class Plan(BaseModel, strict=True):
    """Plan the digest."""

    first: int = Field(description="First hour", ge=0, examples=[9])
    last: int
    start: date | None = None
    label: str = "daily"

    @field_validator("first")
    @classmethod
    def _not_at_noon(cls, hour):
        if hour == 12:
            raise ValueError("noon is lunch")
        return hour

    @model_validator(mode="after")
    def _in_order(self):
        if self.last < self.first:
            raise ValueError("last is before first")
        return self


PLAN = ActionNode.from_model(Plan)


def test_equal_trees_give_the_same_class_and_others_do_not():
    assert note_tree().to_model() is note_tree().to_model()
    variants = [ActionNode("a"), ActionNode("a", int), ActionNode("a", str, "x"), ActionNode("a", str, "", "x")]
    assert len({ActionNode("T", children=[variant]).to_model() for variant in variants}) == 4


def test_a_tree_survives_the_trip_through_its_model():
    tree = ActionNode.from_model(note_tree().to_model())
    assert tree == note_tree()
    assert tree.children[2].children[0] == ActionNode("name", str, "Who wrote it", "Ada")


def test_a_model_becomes_a_tree_with_its_constraints():
    assert PLAN.to_model() is Plan
    with pytest.raises(ValueError, match="greater than or equal to 0"):
        PLAN.children[0].to_model()(first=-1)


def test_the_prompt_has_context_example_instructions_format_and_language():
    prompt = note_tree().compile("It rained.", mode="xml", language="Chinese", exclude=["tags"])
    for part in ["It rained.", "<title>Rain</title>", "Describe the note.", "- title: A headline", "Who wrote it"]:
        assert part in prompt
    assert "between tags" in prompt
    assert "Write in Chinese" in prompt
    assert '"tags"' not in prompt


@pytest.mark.parametrize(
    ("mode", "reply"),
    [
        ("json", NOTE),
        ("json", f'Here {{it}} is:\n```json\n{{"title": "1984", "tags": ["x", "y"], "author": {AUTHOR}}}\n```\nBye'),
        ("json", f'Sure! {{"title": "1984", "tags": ["x", "y"], "author": {AUTHOR}, "more": 1}} Enjoy.'),
        ("markdown", f'## title\n1984\n\n## tags\n["x", "y"]\n\n## author\n{AUTHOR}'),
        ("markdown", f"Sure.\r\n# Title:\r\n1984\r\n### tags\r\n- x\r\n- y\r\n## author\r\n```json\r\n{AUTHOR}\r\n```"),
        ("xml", f'<note><title>1984</title>\n<tags>["x", "y"]</tags><author>\n{AUTHOR}\n</author></note>'),
    ],
)
async def test_a_tree_is_filled_in_each_mode(server, model, mode, reply):
    server.script(reply)
    assert (await note_tree().fill(model, "context", mode=mode)).model_dump() == NOTE
    assert [("response_format" in request) for request in server.requests] == [mode == "json"]


@pytest.mark.parametrize(
    ("mode", "kind", "reply", "expected"),
    [
        ("code", str, "Try:\n```python\nif a:\n    b()\n```\nDone.", "if a:\n    b()"),
        ("code", str, '````\ns = """\n```\n"""\n````', 's = """\n```\n"""'),
        ("raw", str, ' "Quoted" {text} \n', '"Quoted" {text}'),
        ("raw", int, "42", 42),
        ("raw", str | None, "null", None),
        ("raw", Literal["1", "2"], "2", "2"),
        ("xml", str, "<value>a < b && c</value>", "a < b && c"),
        ("markdown", str, "## value\n```\n# value\n```", "```\n# value\n```"),
    ],
)
async def test_a_leaf_is_filled(server, model, mode, kind, reply, expected):
    server.script(reply)
    assert (await ActionNode("value", kind).fill(model, "context", mode=mode)).value == expected


class Lenient(BaseModel):
    value: list[int] = []


@pytest.mark.parametrize(
    ("mode", "reply"),
    [
        pytest.param("json", "{'value': [1 + 1]}", id="Python is not evaluated"),
        pytest.param("xml", "<value>[1 + 1]</value>", id="nor inside tags"),
        pytest.param("json", {"other": [1]}, id="a default does not stand in"),
        pytest.param("json", '[{"value": [1]}]', id="a list of objects"),
        pytest.param("json", '{"value": [1]} {"value": [2]}', id="two objects"),
        pytest.param("json", '{"value": ' + "[" * 5000 + "}", id="endless nesting"),
        pytest.param("markdown", "no headings", id="no sections"),
        pytest.param("xml", "<value>[1]</value><value>[2]</value>", id="a field twice"),
        pytest.param("raw", " ", id="nothing"),
    ],
)
async def test_a_bad_reply_is_an_error(server, mode, reply):
    server.script(reply)
    with pytest.raises(ModelError) as caught:
        await ActionNode.from_model(Lenient).fill(server.model(attempts=1), "context", mode=mode)
    assert caught.value.kind == "invalid"


@pytest.mark.parametrize("bad", ["x = 0", "```\nx = 0", "```\nx = 0\n```\nor\n```\nx = 2\n```"])
async def test_code_must_come_in_one_whole_block(server, model, bad):
    server.script(bad, "```\nx = 1\n```")
    assert (await ActionNode("code").fill(model, "context", mode="code")).code == "x = 1"


async def test_images_go_with_the_prompt(server, model):
    server.script("a cat")
    await ActionNode("seen").fill(model, "context", mode="raw", images=["data:image/png;base64,AA=="])
    assert server.prompt()[1] == {"type": "image_url", "image_url": {"url": "data:image/png;base64,AA=="}}


async def test_excluded_fields_are_neither_asked_for_nor_taken(server, model):
    server.script(NOTE, {"first": 1, "last": 2, "label": "sneaked in"})
    assert (await note_tree().fill(model, "", exclude=["tags"])).model_dump() == {**NOTE, "tags": None}
    assert list(server.requests[0]["response_format"]["json_schema"]["schema"]["properties"]) == ["title", "author"]
    assert await PLAN.fill(model, "", exclude=["label"]) == Plan(first=1, last=2)


async def test_child_by_child_shows_earlier_answers_and_keeps_the_models_rules(server, model):
    server.script("12", "9", "17", "2030-01-02", "work")
    plan = await PLAN.fill(model, "context", mode="raw", child_by_child=True)
    assert plan == Plan(first=9, last=17, start=date(2030, 1, 2), label="work")
    assert "noon is lunch" in server.prompt(1)
    assert '{"first":9,"last":17}' in server.prompt(3)


async def test_a_callers_check_sends_the_model_back(server, model):
    def check(plan):
        if plan.last > 20:
            raise ValueError("too late")

    server.script({"first": 1, "last": 23}, {"first": 1, "last": 5})
    assert (await PLAN.fill(model, "context", check=check)).last == 5
    assert "too late" in server.prompt()


async def test_a_model_reviews_and_revises_only_the_fields_commented_on(server, model):
    plan = Plan(first=9, last=17)
    server.script(
        {"comments": [{"field": "colour", "comment": "no such field"}]},
        {"comments": [{"field": "last", "comment": "Too late."}, {"field": "label", "comment": " "}]},
        {"last": 3},
        {"first": 1, "last": 15, "label": "meddled"},
    )
    comments = await PLAN.review(model, plan, "We leave at three.")
    assert comments == {"last": "Too late."}
    assert await PLAN.revise(model, plan, comments) == Plan(first=9, last=15)
    assert "Too late." in server.prompt(2)
    assert "last is before first" in server.prompt(3)


async def test_a_person_reviews_and_rules_revise():
    async def person(plan):
        return {"first": f"{plan.first} is early", "last": ""}

    plan = Plan(first=9, last=17)
    comments = await PLAN.review(person, plan)
    assert comments == {"first": "9 is early"}
    assert await PLAN.revise(lambda *_: {"first": 10, "last": 11}, plan, comments) == Plan(first=10, last=17)


async def test_a_persons_own_words_are_sorted_into_fields(server, model):
    server.script({"comments": [{"field": "first", "comment": "Start at 8."}]})
    assert await PLAN.review(model, Plan(first=9, last=17), feedback="make it 8") == {"first": "Start at 8."}
    assert "make it 8" in server.prompt()


async def test_a_revision_must_answer_every_comment_and_none_costs_nothing(server, model):
    plan = Plan(first=9, last=17)
    assert await PLAN.revise(model, plan, {}) is plan
    assert not server.requests
    server.script({"first": 8}, {"first": 8, "label": "early"})
    revised = await PLAN.revise(model, plan, {"first": "earlier", "label": "say so"})
    assert revised == Plan(first=8, last=17, label="early")


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: PLAN.compile("", exclude=["frist"]), "no field frist"),
        (lambda: PLAN.compile("", exclude=Plan.model_fields), "no field left"),
        (lambda: PLAN.compile("", mode="code"), "fills one field"),
        (lambda: PLAN.compile("", mode="yaml"), "json, markdown"),
        (lambda: ActionNode("T", children=[ActionNode("a"), ActionNode("a", int)]), "two children named a"),
        (lambda: ActionNode("T", int, children=[ActionNode("a")]), "not both"),
    ],
)
def test_misuse_is_named(misuse, message):
    with pytest.raises(ValueError, match=message):
        misuse()
