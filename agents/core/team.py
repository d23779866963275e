"""A team: roles that share an environment and work in rounds."""

import asyncio
from collections.abc import Iterable
from typing import Literal

from agents.core.environment import Environment
from agents.core.errors import ModelError
from agents.core.message import Message
from agents.core.role import Role
from agents.core.spending import Meter, charged_to

Ending = Literal["idle", "rounds", "budget"]


class Team:
    def __init__(self, roles: Iterable[Role] = (), *, environment: Environment | None = None) -> None:
        self.environment = environment or Environment()
        self.roles: list[Role] = []
        self.hire(*roles)

    def hire(self, *roles: Role) -> None:
        for role in roles:
            role.join(self.environment)
            role.colleagues = self.roles
            self.roles.append(role)

    async def run(
        self, requirement: Message | str | None = None, *, rounds: int = 20, budget: float | None = None
    ) -> Ending:
        """Work until nobody has anything to do or a limit is reached. With no requirement, go on from the last run."""
        if requirement is not None:
            self.environment.publish(Message(content=requirement) if isinstance(requirement, str) else requirement)
        with charged_to(Meter(budget)) as meter:
            while busy := [role for role in self.roles if role.observe()]:
                if not await meter.can_spend():
                    return "budget"
                if rounds <= 0:
                    return "rounds"
                rounds -= 1
                # Every role ends its turn before an error is raised, so that none is left running unattended.
                for error in await asyncio.gather(*(role.react() for role in busy), return_exceptions=True):
                    # A role that this run's budget stopped keeps its message, and the loop ends above.
                    stopped = isinstance(error, ModelError) and error.kind == "budget" and not await meter.can_spend()
                    if error is not None and not stopped:
                        raise error
        return "idle"
