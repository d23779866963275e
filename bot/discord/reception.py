"""What happens when Discord brings a message, a command, a press or a form."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Any, cast

import discord

from agents.subscriptions.chat import ChatError, ChatEvent, Delivery, Listener
from agents.subscriptions.posts import Place, Post
from agents.wording import Phrase
from agents.wording import discord as say
from agents.wording.forms import language_beside
from bot.discord import permissions, views
from bot.discord.client import bot_user
from bot.discord.errors import Code, as_chat_errors, unless_refused
from bot.discord.layout import lay_out
from bot.discord.markup import as_typed, without_mentions
from bot.discord.places import PLATFORM, Channel, ServerChannel, find_channel, place_of, start_thread
from bot.discord.sending import send
from bot.discord.server import granted_in
from bot.discord.views import Mark

log = logging.getLogger(__name__)

COMMAND = "paperroute"
SIGN_OF_LIFE = "👀"
CATCH_UP = timedelta(hours=1)
CATCH_UP_MESSAGES = 500  # in each channel
LONG_PASTE = "message.txt"  # what Discord's client makes of more than 2,000 characters
LARGEST_PASTE = 100_000


class Reception:
    def __init__(self, client: discord.Client, listener: Listener) -> None:
        self._client = client
        self._listener = listener

    async def open(self) -> None:
        for handler in (self.on_message, self.on_interaction, self.on_guild_available):
            self._client.event(handler)
        async with _excusing(f"register /{COMMAND}"):
            await self._register_command()

    async def on_message(self, message: discord.Message) -> None:
        if not message.author.bot and not message.is_system():
            async with _excusing("take in a message"):
                await self._hear(message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data, channel = cast(Mapping[str, Any], interaction.data or {}), interaction.channel
        if not isinstance(channel, Channel):
            return
        async with _excusing("answer a command or a press"):
            try:
                if interaction.type is discord.InteractionType.application_command and data["name"] == COMMAND:
                    await self._command(interaction, channel, views.typed_into(data.get("options", ())))
                else:
                    await self._press(interaction, channel, data)
            except discord.HTTPException as error:
                if error.code != Code.ALREADY_ANSWERED:  # a second copy of the event
                    raise

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Discord replays nothing to a new connection, so read what was said while the bot was away."""
        since = discord.utils.utcnow() - CATCH_UP
        channels: list[discord.TextChannel | discord.Thread] = [*guild.text_channels, *guild.threads]
        for channel in channels:
            is_active = discord.utils.snowflake_time(channel.last_message_id or 0) > since
            if is_active and _own_rights(channel).read_message_history:
                async with _excusing(f"catch up on #{channel.name}"):
                    history = channel.history(after=since, limit=CATCH_UP_MESSAGES, oldest_first=False)
                    for message in reversed([message async for message in history]):
                        if not any(reaction.me for reaction in message.reactions):
                            await self.on_message(message)

    async def _hear(self, message: discord.Message) -> None:
        me, role = bot_user(self._client), message.guild.self_role if message.guild else None
        is_named = me in message.mentions or role in message.role_mentions
        # Discord withholds the text of a message that names only the role, or that replies to a command's response.
        if isinstance(message.channel, discord.DMChannel) or (is_named and (message.content or message.attachments)):
            await self._take(message, as_typed(await _whole_text(message), [me.id, role.id] if role else [me.id]))
        elif is_named or await self._follows_a_question(message):
            place = place_of(await self._channel_of(message), message.author.id)
            await self._tell(place, message, say.CANNOT_READ.format(bot=me.name))

    async def _take(self, message: discord.Message, text: str) -> None:
        channel, own_post = await self._channel_of(message), self._own_post(_replied_to(message))
        granted = _own_rights(channel)
        # A reply to the bot goes on with something that began in the channel, so it is answered there.
        in_new_thread = own_post is None and permissions.may_start_thread(channel, granted)
        if obstacle := _obstacle(channel, granted, in_new_thread=in_new_thread):
            inbox = place_of(await message.author.create_dm(), message.author.id)
            await self._tell(inbox, message, say.SEND_AGAIN.format(reason=obstacle, text=text))
            await _mark_as_seen(message)
            return
        replying_to = await self._main_part(own_post) if own_post else None
        event = _event(message.id, channel, message.author, text=text, replying_to=replying_to)
        if not in_new_thread:
            if await self._listener.receive(event):
                await _mark_as_seen(message)
        elif await self._listener.receive(_under(message.id, event)):
            await asyncio.gather(_start_thread(channel, message.id, text), _mark_as_seen(message))

    async def _follows_a_question(self, message: discord.Message) -> bool:
        """Whether a message that the bot cannot read is likely to be the answer that it is waiting for."""
        before, thread = _replied_to(message), message.channel
        if before is None and isinstance(thread, discord.Thread) and thread.owner_id == bot_user(self._client).id:
            before = await anext(thread.history(limit=1, before=message), None)
        question = self._own_post(before)
        return question is not None and views.awaits_answer(question)

    def _own_post(self, message: discord.Message | None) -> discord.Message | None:
        return message if message and message.author == self._client.user else None

    async def _channel_of(self, message: discord.Message) -> Channel:
        known = message.channel
        return known if isinstance(known, Channel) else await find_channel(self._client, known.id)

    async def _command(self, interaction: discord.Interaction, channel: Channel, typed: str) -> None:
        """Discord does not show a command's text, so the bot repeats it, and answers under that message."""
        text = as_typed(typed, [bot_user(self._client).id])
        is_direct = isinstance(channel, discord.DMChannel)
        granted = permissions.NEEDED if is_direct else interaction.app_permissions
        in_new_thread = permissions.may_start_thread(channel, granted)
        if obstacle := _obstacle(channel, granted, in_new_thread=in_new_thread):
            refusal = say.SEND_AGAIN.format(reason=obstacle, text=text).say(language_beside(text))
            await interaction.response.send_message(embeds=_first_embeds(refusal), ephemeral=True)
            return
        echo = await interaction.response.send_message(embeds=_first_embeds(f"/{COMMAND} {text}"))
        event = _event(interaction.id, channel, interaction.user, text=text)
        if echo.message_id and in_new_thread:
            await self._listener.receive(_under(echo.message_id, event))
            await _start_thread(channel, echo.message_id, text)
        else:
            await self._listener.receive(event)

    async def _press(self, interaction: discord.Interaction, channel: Channel, data: Mapping[str, Any]) -> None:
        press, message = views.read_press(data.get("custom_id", "")), interaction.message
        if press is None:
            return
        if press.verb == "change" and interaction.type is discord.InteractionType.component:
            form = views.change_form(data["custom_id"], "zh" if interaction.locale.value.startswith("zh") else "en")
            await interaction.response.send_modal(form)
            return
        text = as_typed(views.typed_into(data.get("components", ())), [bot_user(self._client).id])
        replying_to = str(message.id) if message else None
        # Store, then acknowledge: if storing fails, Discord tells the person that the press did.
        await self._listener.receive(
            _event(interaction.id, channel, interaction.user, text=text, press=press, replying_to=replying_to)
        )
        await interaction.response.defer()

    async def _main_part(self, message: discord.Message) -> str:
        """A reply to any part of a long post means the part whose id `send` returned."""
        me = bot_user(self._client)
        mark = Mark.on(message, me)
        if mark and mark.part < mark.main:
            async for later in message.channel.history(after=message):
                if Mark.on(later, me) == mark._replace(part=mark.main):
                    return str(later.id)
        return str(message.id)

    async def _tell(self, place: Place, about: discord.Message, words: Phrase) -> None:
        post = Post(kind="reply", lead=words.say(language_beside(about.content)))
        await send(self._client, Delivery(f"about/{about.id}", place, post, first_tried_at=about.created_at))

    async def _register_command(self) -> None:
        option = {"type": discord.AppCommandOptionType.string.value, "name": "text", "max_length": views.LONGEST_TEXT}
        command = {"name": COMMAND, **_described(say.COMMAND), "options": [option | _described(say.COMMAND_TEXT)]}
        await self._client.http.upsert_global_command(self._client.application_id or 0, cast(Any, command))


def _event(snowflake: int, channel: Channel, user: discord.abc.Snowflake, **said: Any) -> ChatEvent:
    place, is_direct = place_of(channel, user.id), isinstance(channel, discord.DMChannel)
    return ChatEvent(id=f"{PLATFORM}/{snowflake}", place=place, user=str(user.id), direct=is_direct, **said)


def _under(message_id: int, event: ChatEvent) -> ChatEvent:
    return event.model_copy(update={"place": event.place.model_copy(update={"thread": str(message_id)})})


def _replied_to(message: discord.Message) -> discord.Message | None:
    quoted = message.reference.resolved if message.reference else None
    return quoted if isinstance(quoted, discord.Message) else None


def _own_rights(channel: Channel) -> discord.Permissions:
    """As the gateway last told them. Where it has not yet, the bot tries its luck."""
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if isinstance(parent, ServerChannel) and parent.guild.me and not parent.guild.unavailable:
        return granted_in(parent, parent.guild.me)
    return permissions.NEEDED


def _obstacle(channel: Channel, granted: discord.Permissions, *, in_new_thread: bool) -> Phrase | None:
    """Why the bot could not answer there, if it could not."""
    needed = permissions.to_answer(channel)
    needed.send_messages &= not in_new_thread
    missing = permissions.lacking(needed, granted)
    if missing is None or isinstance(channel, discord.DMChannel):
        return None
    return say.I_LACK.format(channel=f"#{channel.name}", permissions=missing)


async def _whole_text(message: discord.Message) -> str:
    pastes = [file for file in message.attachments if file.filename == LONG_PASTE and file.size <= LARGEST_PASTE]
    return "\n".join([message.content, *[(await file.read()).decode(errors="replace") for file in pastes]])


async def _start_thread(channel: Channel, message_id: int, text: str) -> None:
    if isinstance(channel, discord.TextChannel):
        await start_thread(channel, message_id, without_mentions(text))


async def _mark_as_seen(message: discord.Message) -> None:
    await unless_refused(message.add_reaction(SIGN_OF_LIFE))


def _first_embeds(text: str) -> list[discord.Embed]:
    return views.embeds(lay_out(Post(kind="reply", lead=text), main_first=True).parts[0], "reply")


def _described(phrase: Phrase) -> dict[str, Any]:
    return {"description": phrase.en, "description_localizations": {"zh-CN": phrase.zh}}


@asynccontextmanager
async def _excusing(errand: str) -> AsyncIterator[None]:
    """Discord's refusals and outages get one line in the log. Any other error keeps its traceback."""
    try:
        async with as_chat_errors():
            yield
    except ChatError as error:
        log.warning("Could not %s on Discord: %s", errand, error)
