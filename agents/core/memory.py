"""What a role knows, in a form that can be stored and resumed from."""

from pydantic import BaseModel, ConfigDict, Field

from agents.core.message import Message


class Memory(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    messages: dict[str, Message] = Field(default_factory=dict)
    """By id, oldest first."""
    pending: list[str] = Field(default_factory=list)
    """The ids of messages that were observed and are not yet acted on."""

    def add(self, message: Message, *, pending: bool = False) -> None:
        """Remember a message, unless it was seen before."""
        if message.id not in self.messages:
            self.messages[message.id] = message
            if pending:
                self.pending.append(message.id)
