"""Where discord.py must not try again by itself.

Its retries cannot be switched off, but an error that is raised while a request is traced passes them by.
"""

import re
from http import HTTPStatus

import aiohttp
import discord

LONGEST_WAIT_SECONDS = 30

_FORUM_POSTS = re.compile(r"/channels/[0-9]+/threads$")

_Outcome = aiohttp.TraceRequestEndParams | aiohttp.TraceRequestExceptionParams


def retry_guard() -> aiohttp.TraceConfig:
    trace = aiohttp.TraceConfig()
    trace.on_request_end.extend((_leave_long_waits, _never_repeat_a_forum_post))
    trace.on_request_exception.append(_never_repeat_a_forum_post)
    return trace


async def _leave_long_waits(_session: object, _context: object, request: aiohttp.TraceRequestEndParams) -> None:
    """To the outbox, which can wait without holding anything up."""
    # The SDK's `max_ratelimit_timeout` would also refuse a request whose allowance is far from used up, if that is
    # renewed only after the timeout. The allowance for starting threads is renewed after minutes.
    if request.response.status == HTTPStatus.TOO_MANY_REQUESTS:
        wait = request.response.headers.get("Retry-After", "")
        if wait.isdecimal() and int(wait) > LONGEST_WAIT_SECONDS:
            request.response.close()
            raise discord.RateLimited(int(wait))


async def _never_repeat_a_forum_post(_session: object, _context: object, request: _Outcome) -> None:
    """It may have gone through, and it has no nonce by which Discord could drop the copy."""
    if request.method != "POST" or not _FORUM_POSTS.search(request.url.path):
        return
    if isinstance(request, aiohttp.TraceRequestEndParams):
        if request.response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            request.response.close()
            raise aiohttp.ServerConnectionError
    elif isinstance(request.exception, aiohttp.ClientOSError):
        raise aiohttp.ServerConnectionError
