"""One linked page and its code, to a row or the reason why this is not the item's page."""

from agents.crawl.crawler import Crawler
from agents.crawl.diagnosis.arrival import leads_back
from agents.crawl.diagnosis.scene import Scene
from agents.crawl.diagnosis.walls import find_wall
from agents.crawl.document import Document
from agents.crawl.errors import CrawlError
from agents.crawl.extraction import open_scene
from agents.crawl.rows import Row
from agents.crawl.sandbox.program import run_code
from agents.wording import crawl as wording

TEXT = "text"


def read_details(link: str, document: Document, crawler: Crawler, source: str, *, is_rendered: bool) -> Row:
    return row_of(open_linked(link, document, source), crawler, is_rendered=is_rendered)


def open_linked(link: str, document: Document, source: str) -> Scene:
    scene = open_scene(document)
    if leads_back(link, document.url, source):
        raise find_wall(scene) or CrawlError("unreachable", wording.LINK_LEADS_BACK.format(url=document.url))
    return scene


def row_of(scene: Scene, crawler: Crawler, *, is_rendered: bool) -> Row:
    try:
        rows = run_code(crawler.code, scene.page).rows
    except CrawlError as error:
        raise find_wall(scene) or error from None
    if len(rows) > 1:
        raise CrawlError("broken", wording.NOT_ONE_ROW.format(count=len(rows)))
    given = rows[0] if rows else {}
    row = {name: None if given.get(name) == "" else given.get(name) for name in crawler.columns or given}
    # Any page has text, so only the other values speak for its being the item's.
    values: Row = {name: value for name, value in row.items() if value is not None and name != TEXT}
    if wall := find_wall(scene, [values] if values else [], "single"):
        raise wall
    if not values and not is_rendered and scene.is_shell:
        raise CrawlError("broken", wording.NEEDS_SCRIPTS)
    return row
