"""The chat action that previews a version and posts its review or, for a one-off question, its rows."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import zip_longest

from sqlalchemy import Connection

import storage.subscriptions
from agents.chains.mcp.errors import ToolError
from agents.core.message import Message
from agents.crawl.crawler import Choice
from agents.crawl.values.severities import names_severity
from agents.requests.evidence import weigh
from agents.roles.actions.request import CrawlRequest
from agents.roles.editor import PreviewResult
from agents.roles.engineer import CrawlResult
from agents.roles.stages.context import CheckContext, PreviewInput
from agents.roles.stages.screenshots import is_public, screenshot_warnings
from agents.roles.turn import PartsOffered, RefusedError, TurnAction, Waiting
from agents.roles.views.choices import choices_heading, offers
from agents.roles.views.one_off import one_off_post
from agents.roles.views.review import request_post
from agents.subscriptions import reviews, store
from agents.subscriptions.checks.source_results import EnrichedRows, SourceFailure
from agents.subscriptions.conditions import Moves, Number
from agents.subscriptions.delivery.naming import suggested_name
from agents.subscriptions.history import replay
from agents.subscriptions.news.detect import local_time
from agents.subscriptions.news.filters import with_usual_units
from agents.subscriptions.permissions import audit
from agents.subscriptions.posts import Post
from agents.subscriptions.report import Run
from agents.subscriptions.reviews import Preview
from agents.subscriptions.spec import Spec
from agents.subscriptions.subscription import Recipe, SourceState, State, Subscription, unused_name
from agents.wording import NEW_LINE, Phrase
from agents.wording import reviews as wording
from agents.wording.llm import ALTERS_ROWS, PLAN_DROPPED
from agents.wording.manage import GONE
from agents.wording.stages import NEEDS_A_REVIEW


class PostReview(TurnAction):
    async def run(self, message: Message) -> CrawlRequest | Message:
        turn, crawled = self.turn, message.payload_as(CrawlResult)
        if crawled.failures:
            return await self._give_up(crawled, *crawled.failures)
        if crawled.request.shows_choices and all(choice.is_chosen for choice in crawled.choices):
            return await self._give_up(crawled, wording.NO_OTHER_PART)
        request = _weighed(crawled, turn.now)
        crawled = crawled.model_copy(update={"request": request})
        proposed = self._proposed(crawled)
        if proposed.recipe.tools_with_effects and request.at_once:
            return await self._give_up(crawled, NEEDS_A_REVIEW)
        if proposed.recipe.tools_with_effects and turn.event.direct and not turn.person.admin:
            return await self._give_up(crawled, wording.NOBODY_HERE_DECIDES)
        preview_input = PreviewInput(crawled.rows, crawled.cells, is_final=request.at_once)
        context = CheckContext(proposed, Run(proposed.id), turn.now, turn.model_session(proposed.id), preview_input)
        try:
            previewed = await turn.editor.preview(context, turn.journal(request.spec))
        except ToolError as error:
            return await self._give_up(crawled, error.reason)
        if failures := [
            result.reason for result in previewed.source_results.values() if isinstance(result, SourceFailure)
        ]:
            return await self._give_up(crawled, *dict.fromkeys(failures))
        preview = _preview(crawled, proposed.recipe, previewed, has_browser=turn.services.fetcher.has_browser)
        if request.unplanned and request.spec.transform != request.unplanned.spec.transform and not _only_adds(preview):
            return await self._give_up(crawled, ALTERS_ROWS)
        if request.at_once:
            return await turn.answer(
                one_off_post(preview, previewed.judged, previewed.calls, turn.now, has_model=bool(turn.services.model))
            )
        return await turn.answer(None, lambda db: self._open_review(db, crawled, proposed, preview, previewed))

    async def _give_up(self, crawled: CrawlResult, *reasons: Phrase) -> CrawlRequest | Message:
        request = crawled.request
        if unplanned := request.unplanned:
            note = PLAN_DROPPED.format(reason=reasons[0]).say(request.spec.language)
            return unplanned.model_copy(update={"notes": (note,)})
        if crawled.choices and not (request.earlier or crawled.crawlers):
            return await self._ask_which_part(crawled)
        outcome = [] if request.at_once else [wording.NOTHING_CHANGED if request.earlier else wording.NOTHING_STORED]
        reply = self.turn.reply(NEW_LINE.join([*reasons, *outcome]))
        return await self.turn.answer(reply.model_copy(update={"is_refusal": not request.at_once}))

    async def _ask_which_part(self, crawled: CrawlResult) -> Message:
        turn, request = self.turn, crawled.request
        question = Post(
            kind="question",
            lead=turn.say(wording.WHICH_PART.format(url=request.spec.sources[0].url)),
            is_refusal=True,
            choices_heading=turn.say(choices_heading(turn.event.place)),
            choices=offers(crawled.choices, turn.language, request.subscription),
        )
        parts = tuple(choice.part for choice in crawled.choices)
        offered = PartsOffered(request=request.model_dump(mode="json"), parts=parts)
        return await turn.answer(question, waiting=Waiting(offered=offered))

    def _proposed(self, crawled: CrawlResult) -> Subscription:
        """The subscription as it would be, with what the version before it had learnt."""
        request = crawled.request
        recipe = Recipe(
            spec=request.spec,
            crawlers=tuple(crawled.crawlers[source.url] for source in request.spec.sources),
            destination=request.destination,
            ping=request.ping,
            linked=crawled.linked,
            tools=crawled.tools,
        )
        known = {url: SourceState(visits=pages) for url, pages in request.visits.items()}
        state, name = State(sources=known, verdict=request.verdict), suggested_name(recipe)
        return Subscription(request.subscription, name, self.turn.person.id, request.home, recipe, state, self.turn.now)

    def _open_review(
        self, db: Connection, crawled: CrawlResult, proposed: Subscription, preview: Preview, previewed: PreviewResult
    ) -> None:
        turn, earlier = self.turn, crawled.request.earlier
        subscription = _revised(db, proposed.id, preview) if earlier else _add(db, proposed, preview)
        replayed = None
        if subscription.revision and preview.recipe.reads_as(subscription.recipe):
            replayed = replay(subscription.recipe, preview.recipe, store.snapshots(db, subscription.id), turn.now)
        post = request_post(
            subscription,
            preview,
            previewed.judged,
            previewed.calls,
            turn.now,
            earlier=earlier,
            replay=replayed,
            has_model=bool(turn.services.model),
            shows_choices=crawled.request.shows_choices or not preview.is_sure,
        )
        kind: reviews.Kind = "edit" if subscription.revision else "new"
        place, author = turn.event.place, turn.person
        reviews.open_review(db, subscription.id, kind, preview, post, place=place, author=author, now=turn.now)
        audit.log(db, author, "proposed a change to" if earlier else "requested", subscription, turn.now)


def _weighed(crawled: CrawlResult, now: datetime) -> CrawlRequest:
    """The request in the light of the page, of which a keyword may only be the name."""
    request, language = crawled.request, crawled.request.spec.language
    names = [name for crawler in crawled.crawlers.values() for name in (crawler.site_name, crawler.page_name)]
    rows = [row for rows in crawled.rows.values() for row in rows]
    weighed = weigh(
        request.spec, request.suggestions, request.unread, names=names, rows=rows, now=local_time(request.spec, now)
    )
    changes = {
        "spec": weighed.spec,
        "suggestions": weighed.suggestions,
        "unread": weighed.unread,
        "assumptions": (*request.assumptions, *(one.say(language) for one in weighed.assumptions)),
        "warnings": tuple(one.say(language) for one in weighed.warnings),
    }
    return request.model_copy(update=changes)


def _preview(crawled: CrawlResult, recipe: Recipe, previewed: PreviewResult, *, has_browser: bool) -> Preview:
    request, results = crawled.request, previewed.source_results
    enriched = {url: result for url, result in results.items() if isinstance(result, EnrichedRows)}
    rows = {url: result.rows or [] for url, result in results.items() if not isinstance(result, SourceFailure)}
    is_all_compared = not any(finding.not_compared for finding in previewed.judged.findings)
    spec = with_usual_units(recipe.spec, [row for found in rows.values() for row in found])
    return Preview(
        recipe=recipe.model_copy(update={"spec": spec, "tools": dict(previewed.bindings)}),
        rows=rows,
        read={url: result.read for url, result in enriched.items()},
        visits={url: result.visits for url, result in enriched.items()},
        assumptions=request.assumptions,
        schedule_assumptions=request.schedule_assumptions,
        unread=request.unread,
        # A severity is also found in a title or a badge.
        missing=tuple(name for name in crawled.missing if not (is_all_compared and names_severity(name))),
        code_notes=(*request.notes, *(note.say(request.spec.language) for note in crawled.notes)),
        verdict=previewed.judged.verdict,
        warnings=(*request.warnings, *screenshot_warnings(recipe, has_browser=has_browser)),
        suggestions=request.suggestions,
        choices=_usable(crawled.choices, spec),
        is_sure=crawled.is_sure,
        can_be_outlined=has_browser and is_public(recipe) and any(choice.selector for choice in crawled.choices),
    )


def _usable(choices: Sequence[Choice], spec: Spec) -> tuple[Choice, ...]:
    """Lines of text have no price to hold against a limit, so whoever picked them would never hear anything."""
    needs_numbers = not spec.linked and any(isinstance(one, Number | Moves) for one in spec.conditions)
    return tuple(one for one in choices if one.is_chosen or not (needs_numbers and one.part.kind == "text"))


def _only_adds(preview: Preview) -> bool:
    """Whether the transform keeps every row and cell, and works out something more."""
    pairs = [pair for url, rows in preview.rows.items() for pair in zip_longest(preview.read[url], rows)]
    if not all(before and after and before.items() <= after.items() for before, after in pairs):
        return False
    linked = preview.recipe.spec.linked_columns
    return any(after[name] is not None for before, after in pairs for name in after.keys() - {*before, *linked})


def _add(db: Connection, proposed: Subscription, preview: Preview) -> Subscription:
    taken = storage.subscriptions.names(db, proposed.home.platform, proposed.home.workspace, starting=proposed.name)
    subscription = replace(proposed, name=unused_name(proposed.name, taken), recipe=preview.recipe, state=State())
    store.add(db, [subscription])
    return subscription


def _revised(db: Connection, subscription_id: str, preview: Preview) -> Subscription:
    subscription = store.load(db, subscription_id)
    if subscription is None or subscription.status in storage.subscriptions.DISCARDED:
        raise RefusedError(GONE)
    if subscription.status == "pending":
        store.save(db, subscription, replace(subscription, recipe=preview.recipe))
    return subscription
