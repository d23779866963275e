"""The actions that chains may use, by key."""

import re
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass

from agents.chains.chain import Fill
from agents.core.action import Action

_KEY = re.compile(r"[\w.-]+::[\w.-]+")


class PlanError(ValueError):
    """A chain or a registry asks for something that cannot be run."""


@dataclass(frozen=True, slots=True)
class Tool:
    key: str
    """`location::name`."""
    action: Action
    _: KW_ONLY
    io_bound: bool = True
    """True: it runs on the event loop. False: it computes for long, and runs in a thread with a loop of its own."""
    requires: tuple[str, ...] = ()
    """Keys that must have run in an earlier stage."""
    fill: Fill | None = None
    """Late parameters for every unit with this key, also one that the planner inserts. A unit's own come first."""


class Registry:
    def __init__(self, tools: Iterable[Tool] = ()) -> None:
        self._tools: dict[str, Tool] = {}
        for tool in tools:
            self.add(tool)

    def add(self, tool: Tool) -> None:
        if not _KEY.fullmatch(tool.key):
            raise PlanError(f"The key {tool.key!r} is not of the form location::name.")
        if tool.key in self._tools:
            raise PlanError(f"The key {tool.key} is registered twice.")
        self._tools[tool.key] = tool

    def __getitem__(self, key: str) -> Tool:
        try:
            return self._tools[key]
        except KeyError:
            known = ", ".join(sorted(self._tools)) or "none"
            raise PlanError(f"Nothing is registered as {key!r}. Known keys: {known}.") from None
