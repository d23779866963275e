"""Calls to Slack's Web API, with each way in which they fail turned into a ChatError."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, ParamSpec, TypeVar

import aiohttp
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.slack.errors import SlackError, refusal

Json = dict[str, Any]
P = ParamSpec("P")
T = TypeVar("T")

PAGE_SIZE = 200
LONGEST_PAUSE = (
    60  # seconds. Slack counts calls by the minute, so a long list may have to wait that long between pages.
)
MOST_PAUSES = 3


async def call(method: Callable[P, Awaitable[T]], *args: P.args, **kwargs: P.kwargs) -> T:
    """One attempt."""
    try:
        return await method(*args, **kwargs)
    except SlackApiError as error:
        raise refusal(error.response) from error
    # The SDK raises AttributeError when something other than Slack answers 200 in plain text.
    except (aiohttp.ClientError, SlackClientError, TimeoutError, AttributeError) as error:
        raise SlackError(type(error).__name__) from error


async def patiently(method: Callable[P, Awaitable[T]], *args: P.args, **kwargs: P.kwargs) -> T:
    """Sit out short rate limits, where giving up would throw away the calls made so far."""
    for _ in range(MOST_PAUSES):
        try:
            return await call(method, *args, **kwargs)
        except SlackError as error:
            if error.retry_after is None or error.retry_after > LONGEST_PAUSE:
                raise
            await asyncio.sleep(error.retry_after)
    return await call(method, *args, **kwargs)


async def each(field: str, method: Callable[..., Awaitable[AsyncSlackResponse]], **kwargs: Any) -> AsyncIterator[Json]:
    """The entries of `field` on every page. Only an empty cursor ends the list: a short page does not."""
    cursor = None
    while True:
        page = await patiently(method, cursor=cursor, limit=PAGE_SIZE, **kwargs)
        for entry in page[field]:
            yield entry
        if not (cursor := (page.get("response_metadata") or {}).get("next_cursor")):
            return
