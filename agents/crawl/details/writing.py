"""Write one piece of code for several linked pages, and keep only what holds on all of them."""

from agents.crawl.crawler import Column, Crawler
from agents.crawl.details.reading import TEXT, open_linked, row_of
from agents.crawl.diagnosis.scene import Scene
from agents.crawl.document import Document
from agents.crawl.errors import CrawlError
from agents.crawl.induction.code import literal
from agents.crawl.induction.single.named import Named
from agents.crawl.sandbox.jobs import Study
from agents.crawl.target import column_name


def write_details(samples: dict[str, Document], fields: tuple[str, ...], source: str, *, is_rendered: bool) -> Study:
    scenes, cells, failures = {}, {}, {}
    for link, document in samples.items():
        try:
            scenes[link] = open_linked(link, document, source)
        except CrawlError as error:
            failures[link] = error
    calls = {column_name(field): _call(field, list(scenes.values())) for field in fields}
    lines = "".join(f"        {literal(column)}: {call},\n" for column, call in calls.items())
    crawler = Crawler(
        url=source,
        code=f"def parse(page):\n    return {{\n{lines}    }}\n",
        form="single",
        columns=dict.fromkeys(calls, Column(kind="text")),
    )
    for link, scene in scenes.items():
        try:
            cells[link] = row_of(scene, crawler, is_rendered=is_rendered)
        except CrawlError as error:
            failures[link] = error
    return Study(crawler, cells, failures, any(scene.has_scripts for scene in scenes.values()))


def _call(field: str, scenes: list[Scene]) -> str:
    if field == TEXT:
        return '" ".join(row["text"] for row in page.paragraphs())[:2000]'
    return next((found.code for scene in scenes if (found := Named(scene.page, "").find(field))), "None")
