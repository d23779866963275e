"""The role that writes crawl code."""

from typing import NamedTuple
from urllib.parse import urlsplit

from agents.chains.chain import Chain, Stage, Unit
from agents.chains.executor import execute
from agents.chains.registry import Registry, Tool
from agents.core.action import Action
from agents.core.message import Message
from agents.core.role import Role
from agents.crawl.crawler import Crawler, Draft
from agents.crawl.errors import CrawlError
from agents.crawl.reader import Reader
from agents.crawl.rows import Row
from agents.crawl.target import Target
from agents.frozen import Frozen
from agents.roles.actions.requesting import Brief, ParseSubRequirement
from agents.roles.actions.revising import ReviseSubRequirement, SilenceItem
from agents.roles.counsel.coding import Coder
from agents.roles.turn import Turn
from agents.subscriptions import logins
from agents.subscriptions.posts import Place
from agents.subscriptions.spec import Source
from agents.wording import COMMA, Phrase
from agents.wording import reviews as wording


class CrawlerEngineer(Role):
    profile = "the engineer who writes crawl code"
    goal = "write short code that returns exactly the rows asked for, on selectors that survive a redesign"

    def __init__(self, turn: Turn, reader: Reader) -> None:
        super().__init__(
            actions=[WriteCrawlerCode(turn, reader)], watches=(ParseSubRequirement, ReviseSubRequirement, SilenceItem)
        )


class Written(Frozen):
    """The engineer's answer to a brief. All by source."""

    brief: Brief
    crawlers: dict[str, Crawler]
    rows: dict[str, list[Row]]
    missing: tuple[str, ...]
    failures: dict[str, Phrase]
    notes: tuple[Phrase, ...] = ()  # what the model had to do with the code


class Drafted(NamedTuple):
    draft: Draft
    note: Phrase | None


class WriteCrawlerCode(Action):
    def __init__(self, turn: Turn, reader: Reader) -> None:
        super().__init__()
        self._turn = turn
        self._registry = Registry([Tool("crawl::write", WriteForSource(turn, reader))])

    async def run(self, message: Message) -> Written:
        brief = message.payload_as(Brief)
        sources = [source for source in brief.spec.sources if source.url not in brief.crawlers]
        results = dict(zip((source.url for source in sources), await self._preview(brief, sources), strict=True))
        drafts = {url: result.draft for url, result in results.items() if isinstance(result, Drafted)}
        for result in results.values():
            if not isinstance(result, Drafted | CrawlError):
                raise result
        return Written(
            brief=brief,
            crawlers=brief.crawlers | {url: draft.crawler for url, draft in drafts.items()},
            rows=brief.rows | {url: draft.rows for url, draft in drafts.items()},
            missing=tuple(dict.fromkeys([*brief.missing, *(name for one in drafts.values() for name in one.missing)])),
            failures={url: result.reason for url, result in results.items() if isinstance(result, CrawlError)},
            notes=tuple(dict.fromkeys(one.note for one in results.values() if isinstance(one, Drafted) and one.note)),
        )

    async def _preview(self, brief: Brief, sources: list[Source]) -> list[Drafted | Exception]:
        if not sources:
            return []
        hosts = COMMA.join(dict.fromkeys(urlsplit(source.url).netloc for source in sources))
        self._turn.progress(self._turn.say(wording.READING.format(hosts=hosts)))
        shared = {"target": brief.spec.target, "channels": brief.channels, "subscription": brief.subscription}
        units = [Unit("crawl::write", {"source": source, **shared}, may_fail=True) for source in sources]
        chain = Chain([Stage("Write crawl code and try it", units)], source=self._turn.event.id, intent="preview")
        await execute(chain, self._registry)
        return chain.results("crawl::write")


class WriteForSource(Action):
    def __init__(self, turn: Turn, reader: Reader) -> None:
        super().__init__()
        self._turn = turn
        self._reader = reader

    async def run(self, source: Source, target: Target, channels: tuple[Place, ...], subscription: str) -> Drafted:
        login = await self._turn.database.read(logins.granted, channels, source.url)
        consultation = self._turn.consultation(subscription)
        coder = Coder(consultation) if consultation else None
        draft = await self._reader.write(source.url, target, pages=source.pages, login=login, adviser=coder)
        return Drafted(draft, coder.note(draft) if coder else None)
