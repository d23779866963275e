"""One way to read a page, with what it gives."""

from dataclasses import dataclass

from agents.crawl.crawler import Form
from agents.crawl.rows import Row


@dataclass(frozen=True, slots=True)
class Proposal:
    code: str
    rows: list[Row]  # exactly what the code returns
    score: float  # 0 to 1: under 0.3 is a last resort, 0.5 is plausible, and over 0.8 is plainly what was meant
    missing: tuple[str, ...] = ()  # the fields that the user named and the page does not have
    form: Form = "list"
    selector: str | None = None  # the records' CSS selector, if they have one
