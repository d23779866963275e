"""The place where messages travel."""

import logging
from collections.abc import Callable

from agents.core.message import EVERYONE, Message

log = logging.getLogger(__name__)

Receiver = Callable[[Message], object]


class Environment:
    def __init__(self) -> None:
        self.history: list[Message] = []
        self._receivers: dict[str, Receiver] = {}
        self._hear_everything: list[str] = []

    def listen(self, address: str, receive: Receiver, *, broadcasts: bool = False) -> None:
        """Call `receive` with each message sent to `address`, and with `broadcasts` also those sent to everyone."""
        if address in self._receivers:
            raise ValueError(f"The address {address!r} is taken. Give each role and listener its own name.")
        self._receivers[address] = receive
        if broadcasts:
            self._hear_everything.append(address)

    def publish(self, message: Message) -> None:
        self.history.append(message)
        named = message.send_to - EVERYONE
        addresses = named.intersection(self._receivers)
        if message.send_to >= EVERYONE:
            addresses = addresses.union(self._hear_everything)
        if not addresses or not named <= addresses:
            missed = ", ".join(sorted(named - addresses)) or "everyone"
            log.warning("Nobody receives the %s message sent to %s.", message.cause_by, missed)
        for address in sorted(addresses):
            self._receivers[address](message)
