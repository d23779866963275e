import asyncio
import threading

import pytest

from agents.chains.chain import Chain, Stage, Unit
from agents.chains.executor import MAX_CORRECTIONS, execute
from agents.chains.registry import Registry, Tool
from agents.core.action import Action


class Echo(Action):
    async def run(self, value=None, wait=None):
        if wait:
            await asyncio.wait_for(wait(), 10)
        if isinstance(value, Exception):
            raise value
        return value


class WhichThread(Action):
    async def run(self):
        return threading.get_ident()


REGISTRY = Registry(
    [
        Tool("t::echo", Echo()),
        Tool("t::other", Echo()),
        Tool("t::gather", Echo(), fill=lambda chain: {"value": chain.results("t::echo")}),
        Tool("t::io", WhichThread()),
        Tool("t::compute", WhichThread(), io_bound=False),
    ]
)


def echo(value, **options):
    return Unit("t::echo", {"value": value}, **options)


def then_gather(*units):
    return Chain([Stage("read", list(units)), Stage("gather", [Unit("t::gather")])])


async def test_the_units_of_a_stage_run_side_by_side_and_results_keep_their_order():
    barrier = asyncio.Barrier(3)
    chain = then_gather(*(Unit("t::echo", {"value": number, "wait": barrier.wait}) for number in range(3)))
    assert await execute(chain, REGISTRY) == [0, 1, 2]
    assert (chain.status, chain.current, chain.result) == ("succeeded", 2, [0, 1, 2])


async def test_the_next_stage_sees_the_exception_of_a_unit_that_may_fail():
    error = OSError("down")
    chain = then_gather(echo(error, may_fail=True), echo(1, may_fail=True))
    assert await execute(chain, REGISTRY) == [error, 1]
    assert [(record.stage, record.status, record.result) for record in chain.history] == [
        (1, "failed", error),
        (1, "succeeded", 1),
        (2, "succeeded", [error, 1]),
    ]


async def test_any_other_failure_ends_the_chain_after_its_stage():
    chain = then_gather(echo(OSError("down")), echo(1))
    with pytest.raises(OSError, match="down"):
        await execute(chain, REGISTRY)
    assert (chain.status, chain.current) == ("failed", 1)
    assert [unit.status for stage in chain.stages for unit in stage.units] == ["failed", "succeeded", "waiting"]


async def test_a_units_own_late_parameters_come_before_its_tools():
    unit = Unit("t::gather", fill=lambda chain: {"value": (chain.stage.purpose, chain.results("t::echo"))})
    assert await execute(Chain([Stage("read", [echo(1)]), Stage("sum up", [unit])]), REGISTRY) == ("sum up", [1])


async def test_only_work_that_is_not_io_bound_leaves_the_loops_thread():
    chain = Chain([Stage("both", [Unit("t::io"), Unit("t::compute")])])
    await execute(chain, REGISTRY)
    assert chain.results("t::io") == [threading.get_ident()] != chain.results("t::compute")


@pytest.mark.parametrize(
    ("first", "expected"), [(OSError(), "fixed"), ([], "fixed"), ("fine", "fine")], ids=["failed", "empty", "good"]
)
async def test_a_corrective_unit_stands_in(first, expected):
    def correct(unit):
        return Unit("t::other", {"value": "fixed"}) if unit.status == "failed" or not unit.result else None

    assert await execute(then_gather(echo(first, correct=correct)), REGISTRY) == [expected]


@pytest.mark.parametrize("same_unit", [False, True])
async def test_corrections_do_not_go_on_for_ever(same_unit):
    def again(unit):
        return unit if same_unit else echo(OSError("still down"), correct=again)

    chain = then_gather(echo(OSError("down"), correct=again))
    with pytest.raises(OSError, match="down"):
        await execute(chain, REGISTRY)
    assert len(chain.history) == 1 + MAX_CORRECTIONS


async def test_cancellation_ends_the_chain_even_in_a_unit_that_may_fail():
    started = asyncio.Event()

    async def hang():
        started.set()
        await asyncio.Future()

    chain = then_gather(Unit("t::echo", {"wait": hang}, may_fail=True))
    task = asyncio.create_task(execute(chain, REGISTRY))
    await started.wait()
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert (chain.status, chain.current) == ("failed", 1)


async def test_a_chain_runs_again_only_after_a_reset():
    chain = then_gather(echo(1))
    await execute(chain, REGISTRY)
    with pytest.raises(RuntimeError, match="Reset it"):
        await execute(chain, REGISTRY)
    assert [record.key for record in chain.reset()] == ["t::echo", "t::gather"]
    assert (chain.status, chain.history, chain.results("t::echo")) == ("waiting", [], [])
    assert await execute(chain, REGISTRY) == [1]


async def test_a_unit_runs_once_for_each_thing_that_an_earlier_stage_found():
    barrier = asyncio.Barrier(2)

    def each(chain):
        return {word: {"value": word.upper(), "wait": barrier.wait} for word in chain.results("t::echo")[0]}

    chain = Chain([Stage("find", [echo(["a", "b"])]), Stage("open", [Unit("t::other", each=each)])])
    assert await execute(chain, REGISTRY) == {"a": "A", "b": "B"}
