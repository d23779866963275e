import asyncio

import pytest

from agents.chains.chain import Chain, Stage, Unit
from agents.chains.checkpoints import UnknownOutcomeError
from agents.chains.executor import execute
from agents.chains.registry import PlanError, Registry, Tool
from agents.core.action import Action


class CrashError(BaseException):
    pass


class Journal:
    def __init__(self):
        self.stored = {}

    async def load(self):
        return list(self.stored.values())

    async def save(self, checkpoints):
        self.stored |= {(one.key, one.name): one for one in checkpoints}


class World:
    """A page that differs at each look, a paid translation of each word on it, and a letter for each."""

    def __init__(self, crash_in=None):
        self.done, self.crash_in, self.journal = [], crash_in, Journal()
        self.registry = Registry(
            [
                Tool("t::read", self._action("read"), returns=str),
                Tool("t::pay", self._action("pay"), returns=str, is_costly=True),
                Tool("t::send", self._action("send"), returns=str, has_effects=True),
                Tool("t::end", self._action("end")),
            ]
        )

    def _action(self, verb):
        world = self

        class Do(Action):
            async def run(self, what=""):
                world.done.append(f"{verb} {what}".strip())
                await asyncio.sleep(0)
                if world.done[-1] == world.crash_in:
                    world.crash_in = None
                    raise CrashError
                return f"{verb}{len(world.done)}"

        return Do()

    async def run(self, letters="ab"):
        self.chain = Chain(
            [
                Stage("read", [Unit("t::read")]),
                Stage("pay", [Unit("t::pay", fill=lambda chain: {"what": chain.results("t::read")[0]})]),
                Stage("send", [Unit("t::send", each=lambda _: {one: {"what": one} for one in letters}, may_fail=True)]),
                Stage("end", [Unit("t::end")]),
            ]
        )
        await execute(self.chain, self.registry, self.journal)


@pytest.mark.parametrize(
    ("crash_in", "after"),
    [
        ("read", ["read", "pay read2", "send a", "send b", "end"]),
        ("pay read1", ["read", "pay read3", "send a", "send b", "end"]),
        ("send a", ["send b", "end"]),
        ("send b", ["end"]),
        ("end", ["end"]),
    ],
)
async def test_a_resumed_chain_repeats_nothing_that_was_paid_for_or_may_have_been_done(crash_in, after):
    world = World(crash_in)
    with pytest.raises(CrashError):
        await world.run()
    before = len(world.done)
    await world.run()
    assert world.done[before:] == after


async def test_an_effect_that_a_crash_cut_short_has_an_unknown_outcome():
    world = World("send b")
    with pytest.raises(CrashError):
        await world.run("abc")
    await world.run("abc")
    [sent] = world.chain.results("t::send")
    assert (sent["a"], type(sent["b"]), sent["c"]) == ("send3", UnknownOutcomeError, "send5")
    assert [record.is_recalled for record in world.chain.history] == [True, True, True, True, False, False]


async def test_a_chain_that_costs_nothing_writes_nothing():
    world = World()
    await execute(Chain([Stage("read", [Unit("t::read")])]), world.registry, world.journal)
    assert (world.done, world.journal.stored) == (["read"], {})


async def test_an_effect_whose_start_cannot_be_written_down_is_not_started():
    async def refuse(checkpoints):
        raise OSError("disk full")

    world = World()
    world.journal.save = refuse
    with pytest.raises(OSError, match="disk full"):
        await execute(Chain([Stage("send", [Unit("t::send", may_fail=True)])]), world.registry, world.journal)
    assert world.done == []


def test_a_tool_that_needs_a_checkpoint_has_to_name_its_result_type():
    with pytest.raises(PlanError, match="what type it returns"):
        Registry([Tool("t::send", Action(), has_effects=True)])
