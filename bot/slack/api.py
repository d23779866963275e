"""Calls to Slack's Web API, with each way in which they fail turned into a ChatError."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, ParamSpec, TypeVar

import aiohttp
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from agents.subscriptions.chat import ChatError
from agents.wording import slack as say

Json = dict[str, Any]
P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

PAGE_SIZE = 200
LONGEST_PAUSE = 30  # seconds; a longer Retry-After is left to the caller, who can wait without holding anything up
MOST_PAUSES = 3

BAD_TOKEN = frozenset(
    {"invalid_auth", "not_authed", "account_inactive", "token_revoked", "token_expired", "not_allowed_token_type"}
)
BAD_BLOCKS = frozenset({"invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "block_mismatch"})

# By the start of Slack's error code, since `restricted_action` and `file_upload` each begin a family of them.
_PERMANENT = {
    ("channel_not_found",): say.CHANNEL_GONE,
    ("not_in_channel",): say.NOT_IN_CHANNEL,
    ("is_archived",): say.ARCHIVED,
    ("restricted_action", "posting_to_general", "ekm_access_denied", "cannot_reply_to_message"): say.RESTRICTED,
    ("user_not_", "user_disabled", "cannot_dm_bot", "messages_tab_disabled"): say.NO_DIRECT_MESSAGES,
    ("file_upload", "file_type_not_allowed", "storage_limit_reached"): say.FILE_REFUSED,
    (*BAD_BLOCKS, "msg_too_long"): say.MESSAGE_REFUSED,
}


class SlackError(ChatError):
    def __init__(self, code: str, retry_after: float | None = None) -> None:
        self.code = code
        lasting = next((reason for starts, reason in _PERMANENT.items() if code.startswith(starts)), None)
        if lasting:
            super().__init__(lasting, permanent=True)
        elif retry_after is not None:
            super().__init__(say.SLOW_DOWN, retry_after=retry_after)
        else:
            super().__init__((say.NEEDS_OPERATOR if self.needs_operator else say.UNAVAILABLE).format(code=code))

    @property
    def needs_operator(self) -> bool:
        return self.code in BAD_TOKEN or self.code == "missing_scope"


async def call(method: Callable[P, Awaitable[T]], *args: P.args, **kwargs: P.kwargs) -> T:
    """One attempt."""
    try:
        return await method(*args, **kwargs)
    except SlackApiError as error:
        raise _refusal(error.response) from error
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


def _refusal(response: AsyncSlackResponse | aiohttp.ClientResponse) -> SlackError:
    if isinstance(response, aiohttp.ClientResponse):
        return SlackError(f"HTTP {response.status}")
    body = response.data if isinstance(response.data, dict) else {}
    code = body.get("error") or f"HTTP {response.status_code}"
    if response.status_code == 429 or code in {"ratelimited", "rate_limited"}:
        wait = response.headers.get("Retry-After", "")
        return SlackError(code, retry_after=float(wait) if wait.isdecimal() else LONGEST_PAUSE)
    error = SlackError(code)
    if error.needs_operator:
        method = response.api_url.rpartition("/")[2]
        log.error("Slack refused %s: %s. Run `paperroute doctor` for the fix.", method, code)
    return error
