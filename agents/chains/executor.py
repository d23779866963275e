"""Runs chains."""

import asyncio
import time
from typing import Any

from agents.chains.chain import Chain, Record, Unit
from agents.chains.planner import plan
from agents.chains.registry import Registry, Tool

MAX_CORRECTIONS = 3


async def execute(chain: Chain, registry: Registry) -> Any:
    """Plan the chain, run it stage by stage and return its result.

    When a unit fails that may not, the rest of its stage still ends; then its exception is raised.
    """
    if chain.status != "waiting":
        raise RuntimeError(f"The chain {chain.id} has been started before. Reset it to run it again.")
    plan(chain, registry)
    chain.status = "running"
    try:
        for number, stage in enumerate(chain.stages, 1):
            chain.current = number
            await _run_stage(stage.units, chain, registry)
    except BaseException:
        chain.status = "failed"
        raise
    chain.status, chain.result = "succeeded", chain.stage.units[-1].final.result
    return chain.result


async def _run_stage(units: list[Unit], chain: Chain, registry: Registry) -> None:
    if len(units) == 1:  # The usual case, and a task costs more than all the rest of a stage.
        await _run_corrected(units[0], chain, registry)
    else:
        runs = [_run_corrected(unit, chain, registry) for unit in units]
        for error in await asyncio.gather(*runs, return_exceptions=True):
            if error is not None:
                raise error
    for unit in units:
        if not unit.may_fail and unit.final.status == "failed":
            raise unit.final.result


async def _run_corrected(unit: Unit, chain: Chain, registry: Registry) -> None:
    await _run(unit, registry[unit.key], chain)
    for _ in range(MAX_CORRECTIONS):
        if unit.correct is None or (correction := unit.correct(unit)) is None:
            return
        unit.correction = correction  # Cleared by `_run` if the unit itself is tried again.
        unit = correction
        await _run(unit, registry[unit.key], chain)


async def _run(unit: Unit, tool: Tool, chain: Chain) -> None:
    started, clock = time.time(), time.perf_counter()
    unit.status, unit.correction = "running", None
    try:
        parameters = {
            **(tool.fill(chain) if tool.fill else {}),
            **(unit.fill(chain) if unit.fill else {}),
            **unit.parameters,
        }
        if tool.io_bound:
            unit.result = await tool.action.run(**parameters)
        else:
            unit.result = await asyncio.to_thread(lambda: asyncio.run(tool.action.run(**parameters)))
        unit.status = "succeeded"
    except BaseException as error:
        unit.status, unit.result = "failed", error
        if not isinstance(error, Exception):  # Cancellation ends the chain, whatever the unit is allowed.
            raise
    finally:
        reason = f"{type(unit.result).__name__}: {unit.result}" if unit.status == "failed" else None
        chain.history.append(Record(chain.current, unit.key, unit.status, started, time.perf_counter() - clock, reason))
