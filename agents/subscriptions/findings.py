"""What a check has to work with, and what it finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from pydantic import Field

from agents.crawl.rows import Row
from agents.frozen import Frozen
from agents.subscriptions.identity import Identity, identify
from agents.subscriptions.posts import Mark


@dataclass(frozen=True)
class Sighting:
    """One source's rows at one check."""

    source: str
    form: str
    rows: Sequence[Row]
    previous: Sequence[Row] | None = None  # at its last good check
    relinked_at: datetime | None = None

    @cached_property
    def identities(self) -> list[Identity]:
        if self.form == "single":  # A single row is a new item whenever any of it is new.
            return identify(self.source, [{"title": " ".join(map(str, row.values()))} for row in self.rows])
        return identify(self.source, self.rows)


class Finding(Frozen):
    source: str
    row: Row
    mark: Mark | None = None
    before: Row = Field(default_factory=dict)  # the earlier values of the cells that changed
    note: str = ""  # what a model has written about it
