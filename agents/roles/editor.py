"""The role that makes a check and writes its digest. The runner calls it directly, with no team around it."""

import logging
from dataclasses import replace
from datetime import datetime

from agents.chains.chain import Chain, Stage, Unit
from agents.chains.executor import execute
from agents.chains.registry import Registry, Tool
from agents.core.action import Action
from agents.core.persona import Persona, speaking_as
from agents.core.role import Role
from agents.crawl.crawler import Harvest
from agents.crawl.errors import CrawlError
from agents.crawl.network.login import Login
from agents.crawl.reader import Reader
from agents.roles.counsel.budget import Counsel
from agents.roles.counsel.judgement import Judged, judge, with_room_to_choose
from agents.roles.review_post import repair_post
from agents.subscriptions import logins, store
from agents.subscriptions.digest import digest
from agents.subscriptions.ledger import Ledger
from agents.subscriptions.news import News, find_news, worth_comparing
from agents.subscriptions.posts import Post
from agents.subscriptions.report import Conclusion, Fault, Looks, Report, Run, conclude, sightings_of
from agents.subscriptions.reviews import Preview
from agents.subscriptions.subscription import Subscription, audience
from agents.wording import digests as wording
from storage.database import Database, StorageError

log = logging.getLogger(__name__)


class Editor(Role):
    profile = "the editor who checks sources and writes digests"
    goal = "post what is news, once, and say so when a source cannot be read"

    def __init__(self, database: Database, reader: Reader, counsel: Counsel | None = None) -> None:
        super().__init__()
        self._registry = Registry(
            [
                Tool("crawl::read", ReadSource(database, reader)),
                Tool("crawl::repair", ProposeRepair(database, reader)),
                Tool("ledger::compare", FindNews(database, has_model=counsel is not None), requires=("crawl::read",)),
                Tool("report::conclude", Conclude(), requires=("ledger::compare",)),
                Tool("digest::write", WriteDigest(counsel), requires=("report::conclude",)),
            ]
        )

    async def check(self, subscription: Subscription, run: Run, now: datetime) -> Report:
        urls = list(subscription.recipe.by_source)
        about = {"subscription": subscription, "now": now}

        def looks(chain: Chain) -> dict[str, object]:
            return {"looks": dict(zip(urls, chain.results("crawl::read"), strict=True))}

        def news(chain: Chain) -> dict[str, object]:
            return {**looks(chain), "found": chain.results("ledger::compare")[0]}

        def conclusion(chain: Chain) -> dict[str, object]:
            return {"conclusion": chain.results("report::conclude")[0]}

        reads = [Unit("crawl::read", {"subscription": subscription, "url": url}, correct=_repair) for url in urls]
        stages = [
            Stage("Read the sources", reads),
            Stage("Find what is news", [Unit("ledger::compare", about, fill=looks)]),
            Stage("Decide what to say now", [Unit("report::conclude", {**about, "run": run}, fill=news)]),
            Stage("Write the digest", [Unit("digest::write", {"now": now}, fill=conclusion)]),
        ]
        with speaking_as(Persona(self.system_prompt)):
            report: Report = await execute(Chain(stages, id=subscription.id, intent="check"), self._registry)
        return report


def _repair(unit: Unit) -> Unit | None:
    """A page that has changed shape gets one offer of new code."""
    fault = unit.result
    if not (isinstance(fault, Fault) and fault.error.outcome == "broken"):
        return None
    health = unit.parameters["subscription"].state.of(unit.parameters["url"]).health
    return None if health and health.repair_offered else Unit("crawl::repair", {**unit.parameters, "fault": fault})


class _SourceAction(Action):
    def __init__(self, database: Database, reader: Reader) -> None:
        super().__init__()
        self._database = database
        self._reader = reader

    async def _login(self, subscription: Subscription, url: str) -> Login | None:
        """Looked up at every check, so that taking a grant away takes effect at once."""
        crawler = subscription.recipe.by_source[url]
        if crawler.login is None:
            return None
        channels = audience(subscription.spec, subscription.home, subscription.recipe.destination)
        if login := await self._database.read(logins.granted, channels, crawler.url, crawler.login):
            return login
        raise CrawlError("blocked", wording.LOGIN_GONE.format(login=crawler.login))


class ReadSource(_SourceAction):
    async def run(self, subscription: Subscription, url: str) -> Harvest | Fault:
        crawler, known = subscription.recipe.by_source[url], subscription.state.of(url)
        try:
            login = await self._login(subscription, url)
            return await self._reader.read(crawler, validators=known.validators, login=login)
        except CrawlError as error:
            return Fault(error)
        except StorageError:
            raise
        except Exception as error:
            # A fault of ours must not let a watch die unseen, nor stop the other sources.
            log.exception("Reading %s for %s failed.", url, subscription.id)
            return Fault(CrawlError("unreachable", wording.UNEXPECTED.format(error=type(error).__name__)))


class ProposeRepair(_SourceAction):
    async def run(self, subscription: Subscription, url: str, fault: Fault) -> Fault:
        crawler, last_good = subscription.recipe.by_source[url], subscription.state.of(url).rows or []
        try:
            login = await self._login(subscription, url)
            draft = await self._reader.repair(crawler, subscription.spec.target, last_good, login=login)
        except StorageError:
            raise
        except Exception:
            # The break is still told, though no repair came of it.
            log.exception("Repairing %s for %s failed.", url, subscription.id)
            return fault
        return replace(fault, repair=draft)


class FindNews(Action):
    def __init__(self, database: Database, *, has_model: bool) -> None:
        super().__init__()
        self._database = database
        self._has_model = has_model

    async def run(self, subscription: Subscription, looks: Looks, now: datetime) -> tuple[News, Ledger]:
        spec, sightings = subscription.spec, sightings_of(subscription, looks)
        if subscription.state.settled:
            sightings = worth_comparing(spec, sightings)
        needs_ledger = spec.mode != "changes" and any(sighting.rows for sighting in sightings)
        ledger = await self._database.read(store.load_ledger, subscription.id, sightings) if needs_ledger else Ledger()
        return find_news(with_room_to_choose(spec) if self._has_model else spec, sightings, ledger, now), ledger


class Conclude(Action):
    async def run(
        self, subscription: Subscription, run: Run, looks: Looks, found: tuple[News, Ledger], now: datetime
    ) -> Conclusion:
        news, ledger = found
        conclusion = conclude(subscription, run, looks, news, now)
        report = replace(conclusion.report, ledger=ledger, repair=_offer(subscription, looks, now))
        return replace(conclusion, report=report)


def _offer(subscription: Subscription, looks: Looks, now: datetime) -> tuple[Preview, Post] | None:
    drafts = {url: look.repair for url, look in looks.items() if isinstance(look, Fault) and look.repair}
    if not drafts:
        return None
    old = subscription.recipe
    crawlers = tuple(drafts[url].crawler if url in drafts else one for url, one in old.by_source.items())
    preview = Preview(
        recipe=old.model_copy(update={"crawlers": crawlers}),
        rows={url: draft.rows for url, draft in drafts.items()},
        missing=tuple(name for draft in drafts.values() for name in draft.missing),
    )
    return preview, repair_post(subscription, preview, now)


class WriteDigest(Action):
    def __init__(self, counsel: Counsel | None) -> None:
        super().__init__()
        self._counsel = counsel

    async def run(self, conclusion: Conclusion, now: datetime) -> Report:
        report, judged = conclusion.report, Judged(conclusion.due)
        subscription = report.subscription
        if conclusion.due and self._counsel and subscription.spec.judgement:
            consultation = self._counsel.consult(subscription.home, subscription.id)
            judged = await judge(consultation, subscription.spec, conclusion.due, subscription.state.verdict)
        if judged.verdict:
            state = subscription.state.model_copy(update={"verdict": judged.verdict})
            report = replace(report, subscription=replace(subscription, state=state))
        if not judged.findings:
            return report
        notes = [*conclusion.notes, *filter(None, [judged.caveat])]
        return report.with_digest(digest(subscription, judged.findings, judged.summary, notes, now))
