"""Actions: the things that roles and chains do."""

from typing import Any, TypeAlias


class Action:
    """One piece of work. Subclass it and write `run` with whatever parameters the work needs."""

    name: str = "Action"
    instruction: str = ""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" not in vars(cls):
            cls.name = cls.__name__

    def __init__(self, *, name: str = "", instruction: str = "") -> None:
        self.name = name or self.name
        self.instruction = instruction or self.instruction

    async def run(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError(f"{self.name} has no run method.")


class UserRequirement(Action):
    """The cause of every message that comes from a person."""


Cause: TypeAlias = Action | type[Action] | str


def name_of(cause: Cause) -> str:
    return cause if isinstance(cause, str) else cause.name
