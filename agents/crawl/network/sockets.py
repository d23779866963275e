"""The address guard, applied at the last moment: to DNS answers, as they are about to be used."""

import asyncio
import socket
from typing import TYPE_CHECKING

from agents.crawl.network.failures import PrivateAddressError
from agents.crawl.network.guard import ANYWHERE, Reach, may_connect

if TYPE_CHECKING:
    from aiohttp import AddrInfoType


def guarded_socket(reach: Reach, address: "AddrInfoType") -> socket.socket:
    family, kind, protocol, _, endpoint = address
    if not may_connect(endpoint[0], reach):
        raise PrivateAddressError
    return socket.socket(family, kind, protocol)


async def resolve(host: str) -> list[str]:
    answers = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return [str(endpoint[0]) for *_, endpoint in answers]


async def vet_for_proxy(host: str, reach: Reach) -> None:
    """A proxy picks the address itself, so every address that the host has must pass."""
    if reach is not ANYWHERE and not all(may_connect(address, reach) for address in await resolve(host)):
        raise PrivateAddressError
