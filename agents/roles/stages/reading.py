"""From each source to its rows: the crawl code, a repair where it no longer fits, and the transform."""

import logging
from dataclasses import replace

from agents.chains.chain import Chain, Stage, Unit
from agents.chains.registry import Tool
from agents.crawl.crawler import Harvest
from agents.crawl.document import Validators
from agents.crawl.errors import CrawlError
from agents.crawl.rows import Row
from agents.roles.stages.job import Job, Kit, KitAction, result_of, stage_of, with_looks
from agents.subscriptions.errands import Answer
from agents.subscriptions.looks import Fault, Looks, Refined
from agents.subscriptions.tool_answers import document_of
from agents.wording.stages import TRANSFORM_FAILED
from storage.database import StorageError

log = logging.getLogger(__name__)

READS = "Read the rows of the sources."
TRANSFORMS = "Compute new columns from the rows, with `code` that defines `transform(rows)` and returns the rows."


def tools(kit: Kit) -> list[Tool]:
    return [
        Tool("crawl::read", ReadSource(kit), kind="program", description=READS, returns=Harvest | Fault),
        Tool("crawl::repair", ProposeRepair(kit)),
        Tool(
            "rows::transform",
            Transform(kit),
            kind="program",
            description=TRANSFORMS,
            requires=("crawl::read",),
            fill=with_looks,
            returns=Refined | Harvest | Fault,
        ),
    ]


def read_stage(job: Job) -> Stage:
    def unit(url: str, is_tool: bool) -> Unit:
        def answer(chain: Chain) -> dict[str, object]:
            return {"answer": result_of(chain, url)}

        name = f"{job.version} {url}"
        return Unit("crawl::read", {"url": url}, name=name, fill=answer if is_tool else None, correct=_repair)

    return stage_of(*(unit(source.url, source.is_tool) for source in job.spec.sources))


def transform_stages(job: Job) -> list[Stage]:
    urls = job.recipe.by_source
    return (
        [stage_of(*(Unit("rows::transform", {"url": url}, name=f"{job.version} {url}") for url in urls))]
        if job.spec.transform
        else []
    )


def _repair(unit: Unit) -> Unit | None:
    fault = unit.result
    if isinstance(fault, Fault) and fault.outcome == "broken":
        return Unit("crawl::repair", {**unit.parameters, "fault": fault}, name=unit.name, fill=unit.fill)
    return None


class ReadSource(KitAction):
    async def run(self, job: Job, url: str, answer: Answer | None = None) -> Harvest | Fault:
        crawler, reader = job.recipe.by_source[url], self.kit.reader
        if job.trial:
            return Harvest(job.trial.rows[url], Validators())
        if answer and answer.reason:
            return Fault("blocked" if answer.trouble == "refused" else "unreachable", answer.reason)
        try:
            if answer:
                return Harvest(await reader.parse(document_of(url, answer.value), crawler), Validators())
            login = await self.login(job, crawler.login, crawler.url)
            return await reader.read(crawler, validators=job.subscription.state.of(url).validators, login=login)
        except CrawlError as error:
            return Fault.of(error)
        except StorageError:
            raise
        except Exception as error:
            # A fault of ours must not stop the other sources.
            log.exception("Reading %s for %s failed.", url, job.subscription.id)
            return Fault.unexpected(error)


class ProposeRepair(KitAction):
    """A page that has changed shape gets one offer of new code."""

    async def run(self, job: Job, url: str, fault: Fault, answer: Answer | None = None) -> Fault:
        crawler, known = job.recipe.by_source[url], job.subscription.state.of(url)
        if known.health and known.health.repair_offered:
            return fault
        try:
            draft = await self.kit.reader.repair(
                crawler,
                job.spec.list_target,
                known.as_read or [],
                login=await self.login(job, crawler.login, crawler.url),
                document=document_of(url, answer.value) if answer else None,
            )
            if draft and job.spec.transform:
                # The ledger is carried over by matching these with rows that have been through the transform.
                blank: Row = dict.fromkeys(job.spec.linked_columns)
                rows = await self.kit.reader.transform(job.spec.transform, [row | blank for row in draft.rows])
                draft = replace(draft, rows=rows)
        except StorageError:
            raise
        except Exception:
            # The break is still told, though no repair came of it.
            log.exception("Repairing %s for %s failed.", url, job.subscription.id)
            return fault
        return replace(fault, repair_sought=True, repair=draft)


class Transform(KitAction):
    async def run(self, job: Job, url: str, looks: Looks) -> Harvest | Fault:
        look = looks[url]
        if isinstance(look, Fault) or look.rows is None:
            return look
        try:
            rows = await self.kit.reader.transform(job.spec.transform or "", look.rows)
        except CrawlError as error:
            return Fault(error.outcome, TRANSFORM_FAILED.format(reason=error.reason))
        return replace(look, rows=rows) if isinstance(look, Refined) else Refined(rows, look.validators, look.rows)
