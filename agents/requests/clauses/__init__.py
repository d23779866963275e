"""The clauses of a message, as the parsers in this folder collect them. What it does not say stays unset."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pydantic import JsonValue

from agents.requests.clauses.conditions import Filter
from agents.requests.grammar.sentence import Clause
from agents.subscriptions.spec import USUAL_CALLS, Destination, Presentation, Sort, Source, Step
from agents.subscriptions.suggestion import Suggestion
from agents.wording import Language

EVERY_SOURCE = "*"


@dataclass
class Clauses:
    urls: list[str] = field(default_factory=list)  # and the names of the tools that are read
    pages: dict[str, int] = field(default_factory=dict)  # by address
    steps: list[str] = field(default_factory=list)  # the tools to call for each row
    arguments: dict[str, dict[str, JsonValue]] = field(default_factory=dict)  # for every tool, read or called
    caps: dict[str, int] = field(default_factory=dict)  # by step
    repeated: list[str] = field(default_factory=list)  # tools that one message names twice
    queries: dict[str, str] = field(default_factory=dict)  # by tool: what is sought, with no argument named for it
    webhook: str | None = None
    emails: tuple[str, ...] = ()
    presentation: Presentation = field(default_factory=Presentation)
    code: str | None = None
    transform: str | None = None
    language: Language | None = None
    destination: Destination | None = None
    ping: Clause | None = None
    stale_after_days: int | None = None
    judgements: list[Clause] = field(default_factory=list)
    chooses: bool = False
    filters: list[Filter] = field(default_factory=list)
    sort: Sort | None = None
    sort_is_assumed: bool = False
    sort_clause: Clause | None = None
    limit: int | None = None
    limit_clause: Clause | None = None
    single_item: str | None = None  # "the top story"
    partly_read: list[str] = field(default_factory=list)  # clauses that were applied beside words that were not read
    subject: str = ""
    qualifiers: list[str] = field(default_factory=list)  # "remote" in "remote jobs"
    scope: list[str] = field(default_factory=list)  # "curl" in "CVEs for curl"
    counted: str | None = None  # "how many jobs"
    fields: list[str] = field(default_factory=list)
    field_clauses: list[tuple[Clause, list[str]]] = field(default_factory=list)  # each with its fields
    doubtful_fields: list[str] = field(default_factory=list)  # "with parking" may as well be a condition
    detail_fields: list[str] = field(default_factory=list)  # those that are said to be on each item's detail page
    without: list[str] = field(default_factory=list)
    ignored_fields: list[str] = field(default_factory=list)
    suggestions: list[Suggestion] = field(default_factory=list)
    cues: dict[str, int] = field(default_factory=dict)  # where the first clause of each kind starts

    def note(self, rule: str, matches: Iterable[Clause]) -> None:
        for clause in matches:
            self.cues.setdefault(rule, clause.span[0])

    @property
    def most_pages(self) -> int:
        return max(self.pages.values(), default=1)

    def sources(self) -> tuple[Source, ...]:
        return tuple(map(self.source, self.urls))

    def source(self, url: str, pages: int = 1) -> Source:
        if url in self.arguments:
            return Source(url=url, arguments=self.arguments[url])
        return Source(url=url, pages=self.pages.get(url) or self.pages.get(EVERY_SOURCE, pages))

    def calls(self) -> tuple[Step, ...]:
        return tuple(
            Step(tool=tool, arguments=self.arguments[tool], cap=self.caps.get(tool, USUAL_CALLS)) for tool in self.steps
        )

    @property
    def judgement(self) -> str | None:
        return "; ".join(clause.typed for clause in sorted(self.judgements, key=lambda one: one.span)) or None
