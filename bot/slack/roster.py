"""Looking up people, groups and channels, as Slack describes them."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from slack_sdk.web.async_client import AsyncWebClient

from bot.slack.api import Json, each, patiently
from bot.slack.errors import SlackError

# Slack lets an app list all users or all groups only 20 times a minute. Nothing else that gives a right is kept.
LIST_LIFETIME = 10


class Roster:
    def __init__(self, client: AsyncWebClient) -> None:
        self._client = client
        self.users = _Recent(self._list_users)
        self.groups = _Recent(self._list_groups)

    async def channel_of(self, user: str, field: str, wanted: str) -> Json | None:
        # A person is in far fewer channels than a large channel has people.
        types = "public_channel,private_channel,mpim"
        async for channel in each("channels", self._client.users_conversations, user=user, types=types):
            if channel.get(field) == wanted:
                return channel
        return None

    async def profile(self, user: str) -> Json | None:
        try:
            profile: Json = (await patiently(self._client.users_info, user=user))["user"]
        except SlackError as error:
            if error.code == "user_not_visible":  # someone from another organisation
                return {"id": user, "name": user}
            if error.code == "user_not_found":
                return None
            raise
        return None if profile.get("deleted") else profile

    async def conversation(self, channel: str) -> Json | None:
        try:
            return dict((await patiently(self._client.conversations_info, channel=channel))["channel"])
        except SlackError as error:
            if error.code == "channel_not_found":
                return None
            raise

    async def _list_users(self) -> list[Json]:
        return [user async for user in each("members", self._client.users_list) if not user.get("deleted")]

    async def _list_groups(self) -> list[Json]:
        try:
            return list((await patiently(self._client.usergroups_list, include_users=True))["usergroups"])
        except SlackError as error:
            if error.code in {"plan_upgrade_required", "paid_teams_only"}:
                return []
            raise


class _Recent:
    """A list that is fetched again once it is LIST_LIFETIME seconds old."""

    def __init__(self, fetch: Callable[[], Awaitable[list[Json]]]) -> None:
        self._fetch = fetch
        self._entries: list[Json] = []
        self._expires = 0.0
        self._lock = asyncio.Lock()

    async def __call__(self) -> list[Json]:
        async with self._lock:
            if time.monotonic() >= self._expires:
                self._entries = await self._fetch()
                self._expires = time.monotonic() + LIST_LIFETIME
            return self._entries
