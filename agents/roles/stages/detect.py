"""The stages that find what is news, decide what is due now, and have a model judge it."""

import asyncio
import hashlib
from collections.abc import Callable, Sequence
from typing import ParamSpec, TypeVar

from pydantic_core import to_json

from agents.chains.chain import Stage, Unit
from agents.chains.registry import Tool
from agents.chains.results import Key
from agents.core.action import Action
from agents.roles.llm.judgement import Judged, judge, with_room_to_choose
from agents.roles.services import ServiceAction, Services
from agents.roles.stages.context import READ, CheckContext, stage_of
from agents.subscriptions import store
from agents.subscriptions.checks.conclusion import Conclusion, Found, conclude, snapshots_of
from agents.subscriptions.items.findings import Finding, SourceSnapshot
from agents.subscriptions.items.ledger import Ledger
from agents.subscriptions.news.detect import (
    News,
    find_news,
    in_units_of,
    is_worth_a_look,
    matching_now,
    with_archive,
    worth_comparing,
)
from agents.subscriptions.spec import Spec

COMPARE = Key[Found]("ledger::compare")
CONCLUDE = Key[Conclusion]("report::conclude")
SELECT = Key[list[Finding]]("rows::select")
JUDGE = Key[dict[str, Judged]]("model::judge")

# Up to here, old and new rows together, handing over to a thread costs more than most comparisons.
_FEW_ROWS = 120
_FEW_BYTES = 40_000

P = ParamSpec("P")
T = TypeVar("T")

JUDGE_DESCRIPTION = "Have a model choose among the rows, summarise or translate them, as the words say."


def tools(services: Services) -> list[Tool]:
    return [
        Tool(COMPARE, FindNews(services), requires=(READ,)),
        Tool(CONCLUDE, Conclude(), requires=(COMPARE,)),
        # Sorting and matching thousands of rows would keep the loop from answering anyone else.
        Tool(SELECT, SelectRows(), io_bound=False, requires=(READ,)),
        Tool(JUDGE, Judge(), description=JUDGE_DESCRIPTION, returns=Judged, is_costly=True),
    ]


def stages(context: CheckContext) -> list[Stage]:
    units = [Unit(SELECT)] if context.preview else [Unit(COMPARE), Unit(CONCLUDE)]
    if context.spec.judgement and context.model_session:
        units.append(Unit(JUDGE, each=lambda _: _to_judge(context)))
    return [stage_of(unit) for unit in units]


def _due(context: CheckContext) -> Sequence[Finding]:
    return context.results[SELECT] if context.preview else context.results[CONCLUDE].due


def _to_judge(context: CheckContext) -> dict[str, dict[str, object]]:
    """Named for what is judged, so that a checkpoint never stands in for the judgement of other rows."""
    due = _due(context)
    return {hashlib.sha256(to_json([context.version, due])).hexdigest(): {"findings": due}} if due else {}


def judged_of(context: CheckContext) -> Judged:
    """What is to be posted, with the model's part in it if it had one."""
    judged = context.results.get(JUDGE) if context.model_session else None
    return next(iter(judged.values())) if judged else Judged(_due(context))


class FindNews(ServiceAction):
    """A large page is compared in a thread, since it would keep the loop from answering anyone else."""

    async def run(self, context: CheckContext) -> Found:
        subscription, ledger = context.subscription, Ledger()
        snapshots = snapshots_of(subscription, context.source_results)
        spec = in_units_of(context.spec, snapshots)  # while they still have all their rows
        if subscription.state.settled and not is_worth_a_look(spec, snapshots):
            return Found(News(), ledger, snapshots)
        compute = _on_the_loop if _is_small(snapshots) else asyncio.to_thread
        snapshots, narrowed = await compute(_prepare, context, spec, snapshots)
        if spec.mode != "changes" and any(snapshot.every_identity for snapshot in narrowed):
            ledger = await self.services.database.read_in_bulk(store.load_ledgers, (subscription.id, narrowed))
        spec = with_room_to_choose(spec) if context.model_session else spec
        return Found(await compute(find_news, spec, narrowed, ledger, context.now), ledger, snapshots)


def _is_small(snapshots: Sequence[SourceSnapshot]) -> bool:
    rows = [row for snapshot in snapshots for row in (*snapshot.rows, *(snapshot.previous or ()))]
    return len(rows) <= _FEW_ROWS and len(to_json(rows)) <= _FEW_BYTES


async def _on_the_loop(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    return work(*args, **kwargs)


def _prepare(
    context: CheckContext, spec: Spec, snapshots: Sequence[SourceSnapshot]
) -> tuple[list[SourceSnapshot], list[SourceSnapshot]]:
    """The snapshots with what they have shown, and the part of them that is to be compared."""
    learnt = [with_archive(spec, snapshot.with_links_learnt(context.now), context.now) for snapshot in snapshots]
    narrowed = worth_comparing(spec, learnt) if context.subscription.state.settled else learnt
    if spec.mode != "changes":
        for snapshot in narrowed:
            _ = snapshot.every_identity  # worked out here, and not in the database's thread
    return learnt, narrowed


class Conclude(Action):
    async def run(self, context: CheckContext) -> Conclusion:
        found = context.results[COMPARE]
        return conclude(context.subscription, context.run, context.source_results, found, context.now)


class SelectRows(Action):
    """In a preview: the rows that match now, seen or not."""

    async def run(self, context: CheckContext) -> list[Finding]:
        is_sample = not (context.preview and context.preview.is_final)
        spec = with_room_to_choose(context.spec, is_sample=is_sample) if context.model_session else context.spec
        return matching_now(spec, snapshots_of(context.subscription, context.source_results), context.now)


class Judge(Action):
    async def run(self, context: CheckContext, findings: Sequence[Finding]) -> Judged:
        assert context.model_session  # without one there is no such stage
        return await judge(context.model_session, context.spec, findings, context.subscription.state.verdict)
