"""The role that makes a check and writes its digest. The runner calls it directly, with no team around it."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from agents.chains.chain import Chain, Stage
from agents.chains.checkpoints import Journal
from agents.chains.executor import execute
from agents.chains.mcp.toolbox import Toolbox
from agents.chains.registry import Registry
from agents.core.persona import Persona, speaking_as
from agents.core.role import Role
from agents.crawl.reader import Reader
from agents.roles.counsel.budget import Counsel
from agents.roles.counsel.judgement import Judged
from agents.roles.stages import calling, concluding, following, reading, reporting
from agents.roles.stages.job import Job, Kit, looks_of
from agents.roles.stages.record import stage_runs
from agents.subscriptions.bindings import Binding
from agents.subscriptions.conclusion import conclude, rescheduled
from agents.subscriptions.errands import Progress
from agents.subscriptions.journal import OvertakenError, journal_of
from agents.subscriptions.looks import Fault, Looks
from agents.subscriptions.report import Report, Run
from agents.subscriptions.subscription import Subscription
from storage.database import Database, StorageError

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Rehearsal:
    """What a preview found."""

    looks: Looks
    judged: Judged
    bindings: Mapping[str, Binding]
    calls: Sequence[Progress]  # one for each of the judged findings, if there are steps


class Editor(Role):
    profile = "the editor who checks sources and writes digests"
    goal = "post what is news, once, and say so when a source cannot be read"

    def __init__(
        self,
        database: Database,
        reader: Reader,
        counsel: Counsel | None = None,
        toolbox: Toolbox | None = None,
        host_delay: float = 1,
    ) -> None:
        super().__init__()
        self.kit = kit = Kit(database, reader, toolbox or Toolbox({}), host_delay)
        self.registry = Registry(
            [*reading.tools(kit), *following.tools(kit), *concluding.tools(kit), *calling.tools(), *reporting.tools()]
        )
        self._counsel = counsel
        self._persona = Persona(self.system_prompt)

    async def check(self, subscription: Subscription, run: Run, now: datetime) -> Report:
        try:
            if not subscription.recipe.is_costly:
                return await self._check(Job(subscription, run, now), None)
            consultation = self._counsel.consult(subscription.home, subscription.id) if self._counsel else None
            async with journal_of(self.kit.database, subscription, run, now) as journal:
                report = await self._check(Job(subscription, journal.run, journal.now, consultation), journal)
            if journal.now == now:
                return report
            # It has resumed as an earlier run, and stands for all the slots that were missed since.
            return replace(report, subscription=rescheduled(report.subscription, now))
        except (StorageError, OvertakenError):
            raise
        except Exception as error:
            # A fault of ours must not let a watch die unseen.
            log.exception("A check failed.", extra={"subscription": subscription.id})
            looks = dict.fromkeys(subscription.recipe.by_source, Fault.unexpected(error))
            return conclude(subscription, run, looks, None, now).report

    async def _check(self, job: Job, journal: Journal | None) -> Report:
        chain = _chain(job, "check", [*_stages(job), reporting.stage()])
        await self._execute(chain, job, journal)
        report: Report = chain.result
        return replace(report, stages=stage_runs(chain.reset()))

    async def preview(self, job: Job, journal: Journal | None) -> Rehearsal:
        """The stages of a check, at once, on the rows that the engineer has read. Raises ToolError."""
        chain = _chain(job, "preview", _stages(job))
        await self._execute(chain, job, journal)
        calls = list(calling.round_of(chain).values()) if job.spec.steps else []
        return Rehearsal(looks_of(chain), concluding.judged_of(chain), calling.bindings_of(chain), calls)

    async def _execute(self, chain: Chain, job: Job, journal: Journal | None) -> None:
        registry = Registry([*self.registry, *calling.tools_for(self.kit, job)]) if job.recipe.tools else self.registry
        with speaking_as(self._persona):
            await execute(chain, registry, journal)


def _stages(job: Job) -> list[Stage]:
    return [
        *calling.source_stages(job),
        reading.read_stage(job),
        *following.stages(job),
        *reading.transform_stages(job),
        *concluding.stages(job),
        *calling.step_stages(job),
    ]


def _chain(job: Job, intent: str, stages: list[Stage]) -> Chain:
    subscription = job.subscription
    return Chain(
        stages,
        id=subscription.id,
        source=subscription.owner,
        intent=intent,
        reason="it is due" if job.run.scheduled_for else "someone asked",
        description=subscription.name,
        parameters={"job": job},
    )
