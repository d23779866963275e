import pytest

from agents.chains.chain import Chain, Stage, Unit
from agents.chains.planner import plan
from agents.chains.registry import PlanError, Registry, Tool
from agents.core.action import Action

# Each letter is a tool, with the letters that it requires.
REQUIRES = {"a": "", "b": "", "c": "ab", "d": "c", "e": "a", "x": "y", "y": "x", "s": "s", "u": "z"}
REGISTRY = Registry(
    Tool(f"t::{name}", Action(), requires=tuple(f"t::{need}" for need in needs)) for name, needs in REQUIRES.items()
)


def chain_of(stages):
    return Chain([Stage("work", [Unit(f"t::{name}") for name in names], number) for number, names in stages])


@pytest.mark.parametrize(
    ("proposed", "planned"),
    [
        pytest.param([(7, "b"), (3, "a")], ["a", "b"], id="gaps and disorder"),
        pytest.param([(5, "b"), (None, "e"), (0, "a")], ["a", "b", "e"], id="an unnumbered stage keeps its place"),
        pytest.param([(1, ""), (2, "a")], ["a"], id="an empty stage"),
        pytest.param([(1, "d")], ["ab", "c", "d"], id="prerequisites of prerequisites"),
        pytest.param([(1, "a"), (2, "c")], ["a", "b", "c"], id="only what is missing"),
        pytest.param([(1, "e"), (2, "c")], ["a", "e", "b", "c"], id="a shared prerequisite runs once"),
    ],
)
def test_stages_are_completed_and_numbered_from_one(proposed, planned):
    chain = plan(plan(chain_of(proposed), REGISTRY), REGISTRY)
    found = [(stage.number, "".join(unit.key[-1] for unit in stage.units)) for stage in chain.stages]
    assert found == list(enumerate(planned, 1))


@pytest.mark.parametrize(
    ("proposed", "message"),
    [
        pytest.param([(4, "a"), (5, "z")], "Nothing is registered as 't::z'", id="an unknown key"),
        pytest.param([(4, "u")], "Nothing is registered as 't::z'", id="an unknown prerequisite"),
        pytest.param([(4, "x")], "cycle: t::. -> t::. -> t::.", id="a cycle"),
        pytest.param([(4, "s")], "cycle: t::s -> t::s", id="a tool that requires itself"),
        pytest.param([(4, "ae")], "Move t::a to a stage before", id="a prerequisite beside its user"),
        pytest.param([(4, "e"), (5, "a")], "Move t::a to a stage before", id="a prerequisite after its user"),
        pytest.param([(4, "")], "no units", id="nothing to do"),
    ],
)
def test_a_plan_that_cannot_run_is_refused_untouched(proposed, message):
    chain = chain_of(proposed)
    with pytest.raises(PlanError, match=message):
        plan(chain, REGISTRY)
    assert [stage.number for stage in chain.stages] == [number for number, _ in proposed]


@pytest.mark.parametrize(("keys", "message"), [(["read"], "location::name"), (["t::a", "t::a"], "twice")])
def test_a_bad_key_is_refused(keys, message):
    with pytest.raises(PlanError, match=message):
        Registry(Tool(key, Action()) for key in keys)
