"""Where the values came from in one run of crawl code, for what has to be known of them and is in no cell."""

from dataclasses import dataclass, field

from selectolax.lexbor import LexborNode

from agents.crawl.page.data.paths import Json


@dataclass(slots=True)
class Trail:
    records: list[LexborNode] | list[Json] = field(default_factory=list)  # one for each row of the last list
    numbers: list[LexborNode | str] = field(default_factory=list)  # what each number was read from
