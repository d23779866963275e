"""The actions that chains may use, by key."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from agents.chains.chain import Fill
from agents.chains.keys import KEY
from agents.core.action import Action

Kind = Literal["built-in", "program", "mcp"]
"""A program is generated code, and its action is the sandbox's launcher."""


class PlanError(ValueError):
    """A chain or a registry asks for something that cannot be run."""


@dataclass(frozen=True, slots=True)
class Tool:
    key: str
    """`location::name`."""
    action: Action
    _: KW_ONLY
    kind: Kind = "built-in"
    description: str = ""
    """For a model that proposes a chain. It is not offered a tool that has none."""
    io_bound: bool = True
    """True: it runs on the event loop. False: it computes for long, and runs in a thread with a loop of its own."""
    requires: tuple[str, ...] = ()
    """Keys that must have run in an earlier stage."""
    fill: Fill | None = None
    """Late parameters for every unit with this key, also one that the planner inserts. A unit's own come first."""
    at_once: int = 4
    """How many parts of a unit with `each` run side by side."""
    returns: Any = None
    """The type of its result, for a checkpoint to be read as. Without one, it runs again when its chain resumes."""
    is_costly: bool = False
    """Its result is written to the journal at once."""
    has_effects: bool = False
    """So is its start, and what has started is never run again."""


class Registry:
    def __init__(self, tools: Iterable[Tool] = ()) -> None:
        self._tools: dict[str, Tool] = {}
        for tool in tools:
            self.add(tool)

    def add(self, tool: Tool) -> None:
        if not re.fullmatch(KEY, tool.key):
            raise PlanError(f"The key {tool.key!r} is not of the form location::name.")
        if tool.key in self._tools:
            raise PlanError(f"The key {tool.key} is registered twice.")
        if (tool.is_costly or tool.has_effects) and tool.returns is None:
            raise PlanError(f"{tool.key} needs a checkpoint, so it has to say what type it returns.")
        self._tools[tool.key] = tool

    def __contains__(self, key: str) -> bool:
        return key in self._tools

    def __iter__(self) -> Iterator[Tool]:
        return iter(self._tools.values())

    def __getitem__(self, key: str) -> Tool:
        try:
            return self._tools[key]
        except KeyError:
            known = ", ".join(sorted(self._tools)) or "none"
            raise PlanError(f"Nothing is registered as {key!r}. Known keys: {known}.") from None
