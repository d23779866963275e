"""Write crawl code for one document, and prove it in the sandbox. Runs in a worker."""

from collections.abc import Sequence

from agents.crawl.crawler import MAX_ROWS, Crawler, Draft
from agents.crawl.diagnosis.columns import describe_columns
from agents.crawl.diagnosis.emptiness import find_container, has_no_entries, says_it_is_empty
from agents.crawl.diagnosis.scene import SHORT, Scene
from agents.crawl.diagnosis.walls import find_wall
from agents.crawl.document import Document
from agents.crawl.errors import CrawlError
from agents.crawl.extraction import extract
from agents.crawl.induction import propose
from agents.crawl.induction.proposal import Proposal
from agents.crawl.page import Page
from agents.crawl.pagination import feed_url, has_load_more, next_page_url
from agents.crawl.sandbox.jobs import Attempt
from agents.crawl.target import Target, column_name
from agents.wording import crawl as wording

PLAUSIBLE = 0.5
_TRIES = 3


def write_code(document: Document, target: Target) -> Attempt:
    scene = Scene(Page(document))
    if target.code is None:
        return try_proposals(scene, target, propose(scene.page, target))
    try:
        draft = _prove(scene, target, Crawler(url=document.url, code=target.code))
    except CrawlError as error:
        return Attempt(error, needs_browser=error.outcome == "broken" and scene.is_shell)
    return Attempt(draft, score=1, next_url=next_page_url(scene), has_load_more=has_load_more(scene))


def try_proposals(scene: Scene, target: Target, proposals: Sequence[Proposal]) -> Attempt:
    """The first proposal that holds up, and other places to look unless it is plainly what was meant."""
    best = proposals[0] if proposals else None
    is_good = best is not None and best.score >= PLAUSIBLE and (best.form == "list" or target.form == best.form)
    # The induction finds some list or text on nearly any page, so a weak find is no proof of a real one.
    if not is_good and (wall := find_wall(scene)) and (best is None or best.form == "list" or target.form is None):
        return Attempt(wall)
    if not is_good and target.form in (None, "list") and (empty := _empty_for_now(scene, target)):
        return Attempt(empty, needs_browser=scene.is_shell)
    result, score = _first_proven(scene, target, proposals)
    if isinstance(result, CrawlError) and result.outcome != "broken":
        return Attempt(result)
    is_found = isinstance(result, Draft) and is_good
    is_thin = scene.is_shell or (scene.has_scripts and (best is None or (best.form != "text" and not is_found)))
    lacks_fields = isinstance(result, Draft) and bool(result.missing) and scene.has_scripts and scene.length < SHORT
    return Attempt(
        result,
        score,
        next_url=next_page_url(scene),
        has_load_more=has_load_more(scene),
        needs_browser=lacks_fields or (is_thin and (not is_found or (best is not None and best.form == "text"))),
        feed_url=None if is_found or target.form not in (None, "list") or target.selector else feed_url(scene),
    )


def _first_proven(scene: Scene, target: Target, proposals: Sequence[Proposal]) -> tuple[Draft | CrawlError, float]:
    errors = []
    for proposal in proposals[:_TRIES]:
        crawler = Crawler(url=scene.page.url, code=proposal.code, selector=proposal.selector, columns={})
        try:
            return _prove(scene, target, crawler, proposal), proposal.score
        except CrawlError as error:
            errors.append(error)
            if error.outcome != "broken" or len(proposal.rows) > MAX_ROWS:
                break  # a lesser list is no stand-in for one that is too long
    return errors[0] if errors else CrawlError("broken", wording.NOTHING_FOUND), 0


def _prove(scene: Scene, target: Target, crawler: Crawler, proposal: Proposal | None = None) -> Draft:
    run = extract(scene, crawler)
    form = proposal.form if proposal else run.form
    selector = crawler.selector or next((call.selector for call in run.calls if call.method == "rows"), None)
    learnt = {
        "form": form,
        "selector": selector,
        "container": find_container(scene, selector) if selector and form == "list" else None,
        "columns": describe_columns(run.rows, form, set(map(column_name, target.fields))) if run.rows else None,
    }
    title = scene.page.title if scene.medium != "json" else ""
    return Draft(crawler.model_copy(update=learnt), run.rows, proposal.missing if proposal else (), title)


def _empty_for_now(scene: Scene, target: Target) -> CrawlError | None:
    if scene.medium != "html":
        return CrawlError("broken", wording.NO_ENTRIES) if has_no_entries(scene) and not target.fields else None
    statement = says_it_is_empty(scene) if target.form == "list" or scene.length < SHORT else None
    return CrawlError("broken", wording.EMPTY_FOR_NOW.format(words=statement[:120])) if statement else None
