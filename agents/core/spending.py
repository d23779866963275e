"""Who pays for model calls, and who may refuse them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Protocol, TypeVar


@dataclass(frozen=True, slots=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0.0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cost + other.cost,
        )


class Account(Protocol):
    """Is asked before each request to a model, retries included, and told afterwards what it used."""

    async def can_spend(self) -> bool: ...

    async def record(self, usage: Usage) -> None: ...


@dataclass(slots=True)
class Meter:
    """An account in memory, with an optional budget in the currency of the model's prices."""

    budget: float | None = None
    usage: Usage = Usage()

    async def can_spend(self) -> bool:
        return self.budget is None or self.usage.cost < self.budget

    async def record(self, usage: Usage) -> None:
        self.usage += usage


AnyAccount = TypeVar("AnyAccount", bound=Account)

open_accounts: ContextVar[tuple[Account, ...]] = ContextVar("open_accounts", default=())


@contextmanager
def charged_to(account: AnyAccount) -> Iterator[AnyAccount]:
    """Charge the model calls made in this block, and in tasks that it starts, to `account` and to any outer ones."""
    token = open_accounts.set((*open_accounts.get(), account))
    try:
        yield account
    finally:
        open_accounts.reset(token)
