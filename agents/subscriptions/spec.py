"""A request, understood: what to read, when, which rows count and where they go."""

from typing import Literal

from pydantic import Field

from agents.crawl.crawler import MAX_PAGES
from agents.crawl.target import Target
from agents.frozen import Frozen
from agents.subscriptions.conditions import Condition
from agents.subscriptions.schedule import Timing
from agents.wording import Language

MAX_SOURCES = 20

Mode = Literal["list", "new", "changes", "alert"]


class Source(Frozen):
    url: str = Field(pattern=r"^https?://\S+$")
    pages: int = Field(default=1, ge=1, le=MAX_PAGES)


class Sort(Frozen):
    field: str
    descending: bool = False


class Destination(Frozen):
    kind: Literal["here", "me", "channel"] = "here"
    channel: str | None = None  # as it was typed: "#news", or a platform's "<#C123>"


class Ping(Frozen):
    who: str  # as it was typed: "me", "@oncall", or a platform's "<@U123>"
    when: tuple[Condition, ...] = ()


class Ignored(Frozen):
    """Noise that the user has silenced."""

    fields: tuple[str, ...] = ()  # columns whose changes are no news
    items: tuple[str, ...] = ()  # links, or words from titles and lines, of rows that are never shown


class Spec(Frozen):
    language: Language = "en"
    sources: tuple[Source, ...] = Field(min_length=1, max_length=MAX_SOURCES)
    timing: Timing
    target: Target = Field(default_factory=Target)
    mode: Mode = "list"
    conditions: tuple[Condition, ...] = ()  # all must hold
    sort: Sort | None = None
    limit: int | None = Field(default=None, ge=1)
    ignored: Ignored = Field(default_factory=Ignored)
    destination: Destination = Field(default_factory=Destination)
    ping: Ping | None = None
    stale_after_days: int | None = Field(default=None, ge=1)  # say so when nothing has been new for this long
    judgement: str | None = None  # the user's words for what only a model can do: reasons, summaries, translation
    may_choose: bool = False  # the model is to choose among the rows, and not only write about them
    by_keyword: bool = False  # a topic ("about LLMs") stands in the conditions as mere words
