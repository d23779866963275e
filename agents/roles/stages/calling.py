"""Calling tools on MCP servers: once for a source, and for a step, once for each row that is posted."""

from collections.abc import Callable, Mapping

from pydantic import JsonValue

from agents.chains.chain import Chain, Stage, Unit
from agents.chains.checkpoints import UnknownOutcomeError
from agents.chains.mcp.errors import ToolError
from agents.chains.registry import Tool
from agents.core.action import Action
from agents.crawl.rows import Row
from agents.roles.counsel.parameters import fill_parameters
from agents.roles.stages.concluding import judged_of
from agents.roles.stages.job import Job, Kit, KitAction, job_of, result_of, stage_of, with_looks
from agents.roles.tooling import bound_step, current_signature
from agents.subscriptions import errands
from agents.subscriptions.bindings import Binding
from agents.subscriptions.digest import row_of
from agents.subscriptions.errands import Answer, Errand, Round
from agents.subscriptions.looks import Fault, Looks
from agents.subscriptions.spec import Step
from agents.wording import stages as wording

TRIED_IN_A_REVIEW = 3

Bindings = Mapping[str, Binding]


def tools() -> list[Tool]:
    return [
        Tool("tools::bind", BindSteps(), requires=("crawl::read",), fill=with_looks),
        Tool("model::fill", FillParameters(), returns=Answer, is_costly=True, fill=_purpose),
    ]


def tools_for(kit: Kit, job: Job) -> list[Tool]:
    """The tools that this one subscription was approved to call."""
    return [
        Tool(
            key,
            CallTool(kit, key),
            kind="mcp",
            returns=Answer,
            is_costly=True,
            has_effects=not (binding.signature.read_only or job.trial),
            fill=lambda chain: {"bindings": bindings_of(chain)},
        )
        for key, binding in job.recipe.tools.items()
    ]


def source_stages(job: Job) -> list[Stage]:
    units = [Unit(source.url, name=f"{job.version} {source.url}") for source in job.spec.sources if source.is_tool]
    return [stage_of(*units)] if units and not job.trial else []


def step_stages(job: Job) -> list[Stage]:
    stages = [stage_of(Unit("tools::bind"))] if job.trial and job.spec.steps else []
    for step in job.spec.steps:
        if job.consultation and (job.trial or job.recipe.tools[step.tool].from_model):
            stages.append(Stage(wording.CALL.format(tool=step.tool).en, [Unit("model::fill", each=_to_fill(step))]))
        stages.append(stage_of(Unit(step.tool, each=_to_call(step), may_fail=True)))
    return stages


def bindings_of(chain: Chain) -> Bindings:
    bindings: Bindings | None = result_of(chain, "tools::bind")
    return bindings or job_of(chain).recipe.tools


def round_of(chain: Chain) -> Round:
    """How far each errand has come, in the steps that have run so far."""
    job = job_of(chain)
    progress = errands.begin(
        job.spec, () if job.trial else job.subscription.state.owed, judged_of(chain).findings, job.now
    )
    for step in job.spec.steps:
        if (results := result_of(chain, step.tool)) is not None:
            progress = errands.after_step(
                job.spec, progress, step, {name: _answer(one) for name, one in results.items()}
            )
    return progress


def _answer(result: Answer | Exception) -> Answer:
    if isinstance(result, UnknownOutcomeError):
        return Answer(trouble="unknown", reason=wording.CUT_SHORT)
    if isinstance(result, Exception):
        raise result
    return result


def _due(chain: Chain, step: Step) -> dict[str, Errand]:
    trial = job_of(chain).trial
    return errands.calls_due(round_of(chain), step, TRIED_IN_A_REVIEW if trial and not trial.is_final else step.cap)


def _purpose(chain: Chain) -> dict[str, object]:
    return {"purpose": chain.stage.purpose}


def _to_fill(step: Step) -> Callable[[Chain], dict[str, dict[str, object]]]:
    def each(chain: Chain) -> dict[str, dict[str, object]]:
        binding = bindings_of(chain)[step.tool]
        due = {name: one for name, one in _due(chain, step).items() if set(binding.from_model) - one.filled.keys()}
        return {f"{step.tool} {name}": {"binding": binding, "row": row_of(one.finding)} for name, one in due.items()}

    return each


def _to_call(step: Step) -> Callable[[Chain], dict[str, dict[str, object]]]:
    def each(chain: Chain) -> dict[str, dict[str, object]]:
        filled = {name: answer for stage in chain.results("model::fill") for name, answer in stage.items()}
        return {
            name: {
                "step": step,
                "row": row_of(errand.finding),
                "filled": filled.get(f"{step.tool} {name}") or Answer(value=errand.filled),
            }
            for name, errand in _due(chain, step).items()
        }

    return each


class BindSteps(Action):
    """In a preview: where each step's parameters will come from, now that the rows' columns are known."""

    async def run(self, job: Job, looks: Looks) -> Bindings:
        rows = [row for look in looks.values() if not isinstance(look, Fault) for row in look.rows or ()]
        bindings = job.recipe.tools
        return bindings | {
            step.tool: bound_step(job, step, bindings[step.tool].signature, rows) for step in job.spec.steps
        }


class FillParameters(Action):
    async def run(self, job: Job, purpose: str, binding: Binding, row: Row) -> Answer:
        assert job.consultation  # without one there is no such stage
        if (values := await fill_parameters(job.consultation, purpose, job.spec, binding, row)) is not None:
            return Answer(value=values)
        error = job.consultation.error
        # A row that the model cannot answer for would otherwise use up the cap of every later check.
        is_about_the_row = error and error.kind in ("invalid", "refused", "too_long", "cut_off")
        return Answer(trouble="skipped" if is_about_the_row else "unavailable", reason=error.reason if error else None)


class CallTool(KitAction):
    """Made for one check, in which it stops calling a server that has stopped answering."""

    def __init__(self, kit: Kit, key: str) -> None:
        super().__init__(kit)
        self._key = key
        self._outage: Answer | None = None

    async def run(
        self,
        job: Job,
        bindings: Bindings,
        step: Step | None = None,
        row: Row | None = None,
        filled: Answer | None = None,
    ) -> Answer:
        binding, row = bindings[self._key], row or {}
        if filled and filled.trouble:
            return filled
        values = filled.value if filled and isinstance(filled.value, dict) else {}
        if binding.from_model and not job.consultation:
            return Answer(trouble="unavailable", reason=wording.NO_MODEL)
        if step and (absent := [name for name in errands.answered_columns(job.spec, step) if name not in row]):
            return Answer(trouble="skipped", reason=wording.NOT_ANSWERED.format(column=absent[0]))
        try:
            arguments = binding.arguments(row, values)
        except ToolError as error:
            return Answer(trouble="skipped", reason=error.reason)
        if job.trial and not binding.signature.read_only:
            return Answer(value=arguments, trouble="withheld")
        answer = self._outage or await self._call(job, binding, arguments)
        return answer.model_copy(update={"value": values}) if answer.trouble in errands.OWED else answer

    async def _call(self, job: Job, binding: Binding, arguments: dict[str, JsonValue]) -> Answer:
        approved = binding.signature
        try:
            current = await current_signature(self.kit, job.channels, self._key)
        except ToolError as error:
            self._outage = Answer(trouble="refused" if error.kind == "missing" else "unavailable", reason=error.reason)
            return self._outage
        if current.parameters != approved.parameters or (approved.read_only and not current.read_only):
            self._outage = Answer(trouble="refused", reason=wording.TOOL_CHANGED, changed_to=current)
            return self._outage
        try:
            return Answer(value=await self.kit.toolbox.call(self._key, arguments))
        except ToolError as error:
            if error.kind in ("failed", "invalid"):
                return Answer(trouble="failed", reason=error.reason)
            self._outage = Answer(trouble="unavailable", reason=error.reason)
            is_in_doubt = error.kind == "unknown" and not approved.read_only
            return Answer(trouble="unknown", reason=error.reason) if is_in_doubt else self._outage
