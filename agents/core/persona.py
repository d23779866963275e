"""Who is acting. It travels with the task, so that one action or node can serve many roles at once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from agents.core.model import Model
from agents.core.prompt import Line


class Persona(NamedTuple):
    system_prompt: str = ""
    model: Model | None = None

    def lines(self, prompt: str, images: Sequence[str] = ()) -> list[Line]:
        asked = Line(role="user", text=prompt, images=tuple(images))
        return [Line(role="system", text=self.system_prompt), asked] if self.system_prompt else [asked]


_current: ContextVar[Persona] = ContextVar("persona")


def current_persona() -> Persona:
    return _current.get(Persona())


@contextmanager
def speaking_as(persona: Persona) -> Iterator[None]:
    token = _current.set(persona)
    try:
        yield
    finally:
        _current.reset(token)
