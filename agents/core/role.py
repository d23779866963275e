"""Roles: the members of a team."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from pydantic import BaseModel

from agents.core.action import Action, Cause, UserRequirement, name_of
from agents.core.environment import Environment
from agents.core.memory import Memory
from agents.core.message import EVERYONE, Message
from agents.core.model import Model
from agents.core.persona import Persona, speaking_as


class Role:
    """Observes messages, thinks which action each one calls for, acts, and publishes what came of it.

    `name`, `profile` and `goal` can be class attributes or arguments. `watches` lists the causes that the role reacts
    to, or maps each of them to its action. A subclass overrides `think`, `act` or both.
    """

    name: str = ""
    profile: str = ""
    goal: str = ""

    def __init__(
        self,
        *,
        name: str = "",
        profile: str = "",
        goal: str = "",
        actions: Iterable[Action] = (),
        watches: Iterable[Cause] | Mapping[Cause, Action] = (UserRequirement,),
        memory: Memory | None = None,
        model: Model | None = None,
    ) -> None:
        self.name = name or self.name or type(self).__name__
        self.profile = profile or self.profile
        self.goal = goal or self.goal
        self.watches = frozenset(map(name_of, [watches] if isinstance(watches, str) else watches))
        self._reactions = {name_of(c): action for c, action in watches.items()} if isinstance(watches, Mapping) else {}
        self.actions = [*actions, *self._reactions.values()]
        self.memory = memory or Memory()
        self.model = model
        self.colleagues: Sequence[Role] = ()
        self._inbox: list[Message] = []
        self.join(Environment())

    def join(self, environment: Environment) -> None:
        environment.listen(self.name, self._inbox.append, broadcasts=True)
        self.environment = environment

    @property
    def introduction(self) -> str:
        who = ", ".join(filter(None, [self.name, self.profile]))
        return f"{who}. Goal: {self.goal}" if self.goal else f"{who}."

    @property
    def system_prompt(self) -> str:
        others = [f"- {role.introduction}" for role in self.colleagues if role is not self]
        return "\n".join([f"You are {self.introduction}", *(["You work with:", *others] if others else [])])

    def observe(self) -> bool:
        """Drain the inbox into memory, and say whether there is anything to act on."""
        for message in self._inbox:
            if self._wants(message):
                self.memory.add(message, pending=True)
        self._inbox.clear()
        return bool(self.memory.pending)

    async def think(self, message: Message) -> Action | None:
        """Choose the action that a message calls for, or None to let it pass."""
        if message.cause_by in self._reactions:
            return self._reactions[message.cause_by]
        if len(self.actions) > 1:
            raise LookupError(
                f"{self.name} has several actions and none is for {message.cause_by}. "
                "Map that cause to an action in `watches`, or override `think`."
            )
        return self.actions[0] if self.actions else None

    async def act(self, action: Action, message: Message) -> None:
        """Run the action on the message and publish what it returns: None, text, a payload, a message or a list."""
        result = await action.run(message)
        for item in result if isinstance(result, list) else [result]:
            if isinstance(item, Message):
                cause = item.cause_by if "cause_by" in item.model_fields_set else action
                self.publish(item.content, cause_by=cause, payload=item.payload, send_to=item.send_to)
            elif isinstance(item, BaseModel):
                self.publish(cause_by=action, payload=item)
            elif item is not None:
                self.publish(item, cause_by=action)

    def publish(
        self,
        content: str = "",
        *,
        cause_by: Cause,
        payload: BaseModel | None = None,
        send_to: str | Collection[str] = EVERYONE,
    ) -> None:
        message = Message(content=content, payload=payload, cause_by=cause_by, sent_from=self.name, send_to=send_to)
        self.memory.add(message, pending=self._wants(message))
        self.environment.publish(message)

    async def react(self) -> None:
        """Think and act on each observed message. One whose action raises stays pending, for the next call."""
        with speaking_as(Persona(self.system_prompt, self.model)):
            # What the role sends itself meanwhile waits for the next round, so that the round limit ends a loop.
            for message in [self.memory.messages[key] for key in self.memory.pending]:
                if action := await self.think(message):
                    await self.act(action, message)
                self.memory.pending.remove(message.id)

    def _wants(self, message: Message) -> bool:
        return self.name in message.send_to or (message.cause_by in self.watches and message.send_to >= EVERYONE)
