"""Actions: the things that roles and chains do."""

from typing import Any, TypeAlias

from agents.core.formats import read_text
from agents.core.model import Model
from agents.core.node import ActionNode
from agents.core.persona import current_persona
from agents.core.prompt import paragraphs


class Action:
    """One piece of work: a subclass with a `run` of its own, or an instruction or a node for a model."""

    name: str = "Action"
    instruction: str = ""
    node: ActionNode[Any] | None = None
    model: Model | None = None
    """When None, the model of the role that is acting."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" not in vars(cls):
            cls.name = cls.__name__

    def __init__(
        self, *, name: str = "", instruction: str = "", node: ActionNode[Any] | None = None, model: Model | None = None
    ) -> None:
        self.name = name or self.name
        self.instruction = instruction or self.instruction
        self.node = node or self.node
        self.model = model or self.model

    async def run(self, *args: Any, **kwargs: Any) -> Any:
        """Give the arguments to the model as context. Returns the filled node, or text if there is no node."""
        if not (self.instruction or self.node):
            raise NotImplementedError(f"{self.name} needs an instruction, a node or a run method.")
        persona = current_persona()
        if not (model := self.model or persona.model):
            raise ValueError(f"{self.name} needs a model. Give one to the action or to its role.")
        context = paragraphs(*map(str, args), *(f"{name}: {value}" for name, value in kwargs.items()))
        prompt = paragraphs(context, self.instruction)
        return await (self.node.fill(model, prompt) if self.node else model.ask(persona.lines(prompt), read_text))


class UserRequirement(Action):
    """The cause of every message that comes from a person."""


Cause: TypeAlias = Action | type[Action] | str


def name_of(cause: Cause) -> str:
    return cause if isinstance(cause, str) else cause.name
