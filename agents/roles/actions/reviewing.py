"""Putting a version up for review."""

from dataclasses import replace

from sqlalchemy import Connection

import storage.subscriptions
from agents.core.message import Message
from agents.roles.actions.requesting import Brief
from agents.roles.counsel.judgement import Judged, judge, with_room_to_choose
from agents.roles.engineer import Written
from agents.roles.review_post import request_post
from agents.roles.turn import RefusedError, TurnAction
from agents.subscriptions import audit, reviews, store
from agents.subscriptions.hindsight import replay
from agents.subscriptions.news import matching_now
from agents.subscriptions.reviews import Preview
from agents.subscriptions.subscription import Recipe, State, Subscription, suggested_name, unused_name
from agents.wording import NEW_LINE
from agents.wording import reviews as wording
from agents.wording.managing import GONE


class PostReview(TurnAction):
    async def run(self, message: Message) -> Message:
        turn, written = self.turn, message.payload_as(Written)
        brief = written.brief
        if written.failures:
            reasons = [wording.CANNOT_READ.format(url=url, reason=reason) for url, reason in written.failures.items()]
            outcome = wording.NOTHING_CHANGED if brief.earlier else wording.NOTHING_STORED
            return await turn.answer(turn.reply(NEW_LINE.join([*reasons, outcome])))

        urls = [source.url for source in brief.spec.sources]
        crawlers = tuple(written.crawlers[url] for url in urls)
        preview = Preview(
            recipe=Recipe(spec=brief.spec, crawlers=crawlers, destination=brief.destination, ping=brief.ping),
            rows={url: written.rows[url] for url in urls},
            assumptions=brief.assumptions,
            schedule_assumptions=brief.schedule_assumptions,
            unread=brief.unread,
            missing=written.missing,
            code_notes=tuple(note.say(brief.spec.language) for note in written.notes),
        )

        judged = await self._judge(brief, preview)
        preview = preview.model_copy(update={"verdict": judged.verdict})

        def open_review(db: Connection) -> None:
            subscription = (
                self._revised(db, brief.subscription, preview)
                if brief.earlier
                else self._add(db, brief.subscription, preview)
            )
            replayed = None
            if subscription.revision and preview.recipe.crawlers == subscription.recipe.crawlers:
                replayed = replay(subscription.recipe, preview.recipe, store.snapshots(db, subscription.id), turn.now)
            post = request_post(
                subscription,
                preview,
                judged,
                turn.now,
                earlier=brief.earlier,
                replay=replayed,
                has_model=bool(turn.counsel),
            )
            kind: reviews.Kind = "edit" if subscription.revision else "new"
            place, author = turn.event.place, turn.person
            reviews.open_review(db, subscription.id, kind, preview, post, place=place, author=author, now=turn.now)
            audit.log(db, author, "proposed a change to" if brief.earlier else "requested", subscription, turn.now)

        return await turn.answer(None, open_review)

    async def _judge(self, brief: Brief, preview: Preview) -> Judged:
        """The rows that would be posted now, with the model's part in them if it has one."""
        spec, now = brief.spec, self.turn.now
        consultation = self.turn.consultation(brief.subscription) if spec.judgement else None
        matching = matching_now(with_room_to_choose(spec) if consultation else spec, preview.sightings, now)
        return (
            await judge(consultation, spec, matching, brief.verdict) if consultation and matching else Judged(matching)
        )

    def _add(self, db: Connection, subscription_id: str, preview: Preview) -> Subscription:
        home, name = self.turn.event.place, suggested_name(preview.recipe.spec)
        taken = storage.subscriptions.names(db, home.platform, home.workspace, starting=name)
        subscription = Subscription(
            id=subscription_id,
            name=unused_name(name, taken),
            owner=self.turn.person.id,
            home=home,
            recipe=preview.recipe,
            state=State(),
            created_at=self.turn.now,
        )
        store.add(db, [subscription])
        return subscription

    def _revised(self, db: Connection, subscription_id: str, preview: Preview) -> Subscription:
        subscription = store.load(db, subscription_id)
        if subscription is None or subscription.status in storage.subscriptions.DISCARDED:
            raise RefusedError(GONE)
        if subscription.status == "pending":
            store.save(db, subscription, replace(subscription, recipe=preview.recipe))
        return subscription
