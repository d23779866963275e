"""The role that people talk to."""

from agents.core.action import Action, UserRequirement
from agents.core.message import Message
from agents.core.role import Role
from agents.requests.commands import ALL, Command, Verb, read_command
from agents.requests.reading import could_be_request, is_request, read_request
from agents.roles import access
from agents.roles.actions import administering, deciding, explaining, managing, requesting, revising
from agents.roles.actions.reviewing import PostReview
from agents.roles.engineer import WriteCrawlerCode
from agents.roles.turn import USER, RefusedError, Turn, TurnAction
from agents.subscriptions.chat import ChatError

ACTIONS: dict[Verb, type[TurnAction]] = {
    "approve": deciding.AddSubscriptionTask,
    "reject": deciding.RejectReview,
    "change": revising.ReviseSubRequirement,
    "silence": revising.SilenceItem,
    "run": managing.RunNow,
    "pause": managing.Pause,
    "resume": managing.Resume,
    "rename": managing.Rename,
    "hand over": managing.HandOver,
    "delete": managing.AskToDelete,
    "confirm": managing.Delete,
    "cancel": managing.Cancel,
    "help": explaining.Help,
    "list": explaining.ListSubscriptions,
    "show": explaining.Show,
    "history": explaining.ShowHistory,
    "csv": explaining.ExportHistory,
    "chart": explaining.Chart,
    "cost": explaining.ShowCost,
    "why": explaining.ExplainWhy,
    "zone": administering.SetTimeZone,
    "audit": administering.ShowAuditLog,
    "rules": administering.ShowRules,
    "let request": administering.SetRule,
    "let decide": administering.SetRule,
    "second person": administering.SetRule,
    "no second person": administering.SetRule,
    "reset rules": administering.ResetRules,
}
NO_COMMAND = Command("help")


class SubscriptionAssistant(Role):
    profile = "the assistant who reads requests and holds their reviews"
    goal = "understand every word of a request, and let nothing run that a person has not approved"

    def __init__(self, turn: Turn) -> None:
        super().__init__(watches=(UserRequirement, WriteCrawlerCode))
        self._turn = turn

    async def think(self, message: Message) -> Action:
        turn, thread = self._turn, self._turn.thread
        if message.caused_by(WriteCrawlerCode):
            return PostReview(turn, NO_COMMAND)
        if command := await self._command(message.content):
            return ACTIONS[command.verb](turn, command)
        if thread.waiting and thread.waiting.request:
            return requesting.ParseSubRequirement(turn, NO_COMMAND)
        if thread.subject and not self._starts_afresh(message.content):
            return revising.ReviseSubRequirement(turn, Command("change", argument=message.content))
        return requesting.ParseSubRequirement(turn, NO_COMMAND)

    async def act(self, action: Action, message: Message) -> None:
        try:
            await super().act(action, message)
        except (RefusedError, ChatError) as refusal:
            if isinstance(refusal, ChatError) and not refusal.permanent:
                raise  # The turn is taken again.
            answer = await self._turn.inform(self._turn.reply(refusal.reason))
            self.publish(answer.content, cause_by=action, send_to=USER)

    def _starts_afresh(self, text: str) -> bool:
        """A new request, as against a change to the subscription that was last spoken of."""
        turn = self._turn
        if not (turn.event.addressed and could_be_request(text)):
            return False
        if is_request(text) or not (turn.thread.review or turn.event.is_in_thread):
            return True
        return read_request(text, now=turn.now, zone=turn.zone).spec is not None

    async def _command(self, text: str) -> Command | None:
        event, thread = self._turn.event, self._turn.thread
        if event.press:
            return Command(event.press.verb, argument=text)
        command = read_command(text) if text.strip() else NO_COMMAND
        if command is None:
            return None
        if command.verb == "yes" and thread.waiting and thread.waiting.delete:
            return Command("confirm")
        # "ok" or "no" between colleagues in a thread decides nothing.
        if command.verb in ("yes", "cancel", "help") and not (event.addressed or thread.waiting):
            return None
        if command.verb == "yes":
            return None if thread.waiting else Command("approve")
        # "Show author" and "check hourly" only look like commands, unless something has that name.
        could_be_reply = command.verb in ("show", "run", "delete", "change") and (thread.review or thread.waiting)
        if command.name not in ("", ALL) and (could_be_reply or command.verb == "change" or is_request(text)):
            return command if await access.by_name(self._turn, command.name) else None
        return command
