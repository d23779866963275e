"""What roles say to each other."""

from typing import Any, TypeVar
from uuid import uuid4

from pydantic import BaseModel, Field, RootModel, field_serializer, field_validator

from agents.core.action import Action, Cause, UserRequirement, name_of
from agents.core.prompt import paragraphs
from agents.frozen import Frozen

EVERYONE = frozenset({"*"})

Payload = TypeVar("Payload", bound=BaseModel)


class StoredPayload(RootModel[Any]):
    """A payload read back from JSON. The reader names its type, so stored data never chooses a class to import."""


class Message(Frozen):
    id: str = Field(default_factory=lambda: uuid4().hex)
    content: str = ""
    payload: BaseModel | None = None
    cause_by: str = UserRequirement.name
    sent_from: str = ""
    send_to: frozenset[str] = EVERYONE

    def __str__(self) -> str:
        """The message as a model reads it."""
        return paragraphs(self.content, "" if self.payload is None else self.payload.model_dump_json())

    def caused_by(self, *causes: Cause) -> bool:
        return any(self.cause_by == name_of(cause) for cause in causes)

    def payload_as(self, kind: type[Payload]) -> Payload:
        if isinstance(self.payload, kind):
            return self.payload
        if isinstance(self.payload, StoredPayload):
            return kind.model_validate_json(self.payload.model_dump_json())
        found = "no payload" if self.payload is None else type(self.payload).__name__
        raise TypeError(f"The message from {self.cause_by} carries {found}, not {kind.__name__}.")

    @field_validator("payload", mode="before")
    @classmethod
    def _keep_stored_data(cls, value: object) -> object:
        return value if value is None or isinstance(value, BaseModel) else StoredPayload(value)

    @field_validator("cause_by", mode="before")
    @classmethod
    def _name_the_action(cls, value: object) -> object:
        if isinstance(value, Action) or (isinstance(value, type) and issubclass(value, Action)):
            return value.name
        return value

    @field_validator("send_to", mode="before")
    @classmethod
    def _accept_one_address(cls, value: object) -> object:
        return {value} if isinstance(value, str) else value

    @field_serializer("payload", when_used="unless-none")
    def _as_its_own_type_reads_it(self, payload: BaseModel) -> Any:
        return payload.model_dump(mode="json", by_alias=True, round_trip=True)

    @field_serializer("send_to", when_used="json")
    def _in_a_stable_order(self, addresses: frozenset[str]) -> list[str]:
        return sorted(addresses)
