"""One server as it is right now. Without the members intent no event tells of a changed role, so nothing is cached."""

from dataclasses import dataclass
from typing import Self

import discord
from discord.http import Route

from bot.discord.errors import unless_refused
from bot.discord.places import ServerChannel

Venue = ServerChannel | discord.Thread

_MOST_NAMESAKES = 100


@dataclass(frozen=True, slots=True)
class Server:
    client: discord.Client
    guild: discord.Guild

    @classmethod
    async def fetch(cls, client: discord.Client, server_id: int) -> Self:
        return cls(client, await client.fetch_guild(server_id, with_counts=False))

    async def member(self, user: int | str) -> discord.Member | None:
        return await unless_refused(self.guild.fetch_member(int(user))) if str(user).isdecimal() else None

    async def channel(self, channel_id: int | str) -> Venue | None:
        """None if it is gone, hidden from the bot, holds no messages, or is not this server's."""
        try:
            channel = await unless_refused(self.guild.fetch_channel(int(channel_id)))
        except discord.InvalidData:
            return None
        return channel if isinstance(channel, Venue) else None

    async def channels_called(self, name: str) -> list[Venue]:
        """Channels of that name or, if there is none, open threads."""
        found = [channel for channel in await self.guild.fetch_channels() if channel.name.casefold() == name]
        channels: list[Venue] = [channel for channel in found if isinstance(channel, ServerChannel)]
        return channels or [thread for thread in await self.guild.active_threads() if thread.name.casefold() == name]

    async def members_called(self, name: str) -> dict[str, str]:
        """Their ids and shown names. Searching needs no privileged intent, as listing would."""
        route = Route("GET", "/guilds/{guild_id}/members/search", guild_id=self.guild.id)
        called = {}
        for member in await self.client.http.request(route, params={"query": name, "limit": _MOST_NAMESAKES}):
            user = member["user"]
            names = list(filter(None, (member.get("nick"), user.get("global_name"), user["username"])))
            if name in map(str.casefold, names):
                called[user["id"]] = names[0]
        return called

    async def permissions(self, member: discord.Member, channel: Venue | None) -> discord.Permissions:
        """None at all for someone who cannot see the channel."""
        parent = await self.channel(channel.parent_id) if isinstance(channel, discord.Thread) else channel
        if parent is None or isinstance(parent, discord.Thread):
            return discord.Permissions.all() if member.guild_permissions.administrator else discord.Permissions.none()
        granted = granted_in(parent, member)
        if isinstance(channel, discord.Thread) and channel.is_private() and not granted.manage_threads:
            inside = await unless_refused(channel.fetch_member(member.id))
            return granted if inside else discord.Permissions.none()
        return granted


def granted_in(channel: ServerChannel, member: discord.Member) -> discord.Permissions:
    # A channel's own method also takes Embed Links from whoever may not send there, which is wrong for its threads.
    granted = discord.abc.GuildChannel.permissions_for(channel, member)
    return granted if granted.view_channel else discord.Permissions.none()
