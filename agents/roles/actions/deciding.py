"""Approving and rejecting."""

from agents.core.message import Message
from agents.roles import access
from agents.roles.summaries import moment
from agents.roles.turn import RefusedError, TurnAction
from agents.subscriptions import reviews, store
from agents.subscriptions.reviews import Review
from agents.subscriptions.subscription import Subscription
from agents.wording import reviews as wording
from agents.wording.managing import GONE


class _Deciding(TurnAction):
    async def _review(self) -> tuple[Subscription, Review]:
        """The exact version that the person had before them, if it is still open."""
        turn, press, read = self.turn, self.turn.event.press, self.turn.database.read
        subject = await access.meant(turn, self.command.name) if self.command.name else turn.thread.subject
        if press and subject:
            found = await read(reviews.find, subscription=subject.id, number=press.revision)
        elif turn.thread.review and not self.command.name:
            found = [turn.thread.review]
        else:
            found = await read(reviews.find, subscription=subject.id) if subject else []
            found.sort(key=lambda review: review.status != "open")
        if not found:
            raise RefusedError(GONE if press else wording.NO_REVIEW)
        review = found[0]
        if review.status != "open":
            raise RefusedError(wording.NO_LONGER_OPEN[review.status].format(who=review.decided_by))
        if review.opened_at > turn.received_at:
            raise RefusedError(wording.NO_LONGER_OPEN["superseded"])
        [subscription] = await read(store.find, id=review.subscription)
        turn.language = review.preview.recipe.spec.language
        return subscription, review


class AddSubscriptionTask(_Deciding):
    """Stores the approved version and returns. The runner, in this process or another, takes it from there."""

    async def run(self, message: Message) -> Message:
        turn = self.turn
        subscription, review = await self._review()
        await access.require_decider(turn, subscription, review, approving=True)
        spec = review.preview.recipe.spec
        first_run = moment(spec.timing.check.next_after(turn.now) or turn.now, spec.timing.check.zone)
        phrase = wording.APPROVED_BUT_PAUSED if subscription.status == "paused" else wording.APPROVED
        reply = turn.reply(phrase.format(name=subscription.name, when=first_run), subscription)
        return await turn.answer(reply, lambda db: reviews.approve(db, subscription, review, turn.person, turn.now))


class RejectReview(_Deciding):
    async def run(self, message: Message) -> Message:
        turn = self.turn
        subscription, review = await self._review()
        if turn.person.id not in (review.author, subscription.owner):  # Anyone may withdraw what is their own.
            await access.require_decider(turn, subscription, review, approving=False)
        phrase = wording.REJECTED_CHANGE if subscription.revision else wording.REJECTED
        return await turn.answer(
            turn.reply(phrase.format(name=subscription.name), subscription),
            lambda db: reviews.decline(db, subscription, review, "rejected", turn.person, turn.now),
        )
