"""The people, roles, channels and messages of a simulated Discord, in the shapes that its API gives them."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime

VIEW, SEND, MANAGE_MESSAGES, EMBED, ATTACH, HISTORY, EVERYONE = (1 << bit for bit in (10, 11, 13, 14, 15, 16, 17))
ADMINISTRATOR, MANAGE_SERVER, REACT, MANAGE_THREADS = (1 << bit for bit in (3, 5, 6, 34))
START_THREADS, SEND_IN_THREADS = 1 << 35, 1 << 38
ORDINARY = VIEW | SEND | EMBED | ATTACH | HISTORY | REACT | START_THREADS | SEND_IN_THREADS
TEXT, DIRECT, VOICE, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 0, 1, 2, 11, 12, 15
RESPONSE = 20  # the type of a message that responds to a command

_PEOPLE = ("bot", "ada", "ben", "cy", "gil")
_ROLES = ("botrole", "mods", "oncall", "staff")
_NAMES = ("guild", "elsewhere", *_PEOPLE, *_ROLES, "general", "news", "secret", "forum", "voice", "abroad")
IDS = {name: str(800_000_000_000_000_000 + number) for number, name in enumerate(_NAMES)}
NAMES = {snowflake: name for name, snowflake in IDS.items()}
GUILD, BOT = IDS["guild"], IDS["bot"]


def now():
    return datetime.now(UTC).isoformat()


def user(snowflake):
    name = "paperroute" if snowflake == BOT else NAMES[snowflake]
    return {"id": snowflake, "username": name, "discriminator": "0", "avatar": None, "bot": snowflake == BOT}


@dataclass(eq=False)
class Channel:
    id: str
    name: str
    type: int = TEXT
    guild: str | None = GUILD
    parent: "Channel | None" = None
    owner: str | None = None  # who started the thread, or whose direct messages these are
    overwrites: dict = field(default_factory=dict)  # id of a role or a member: (allow, deny)
    members: set = field(default_factory=set)  # of a private thread
    archived: bool = False
    locked: bool = False
    required_tags: list = field(default_factory=list)
    messages: dict = field(default_factory=dict)

    @property
    def payload(self):
        common = {"id": self.id, "type": self.type, "last_message_id": max(self.messages, key=int, default=None)}
        if self.type == DIRECT:
            return common | {"recipients": [user(self.owner)]}
        common |= {"guild_id": self.guild, "name": self.name}
        if self.parent:
            state = {"archived": self.archived, "locked": self.locked}
            metadata = state | {"auto_archive_duration": 1440, "archive_timestamp": now()}
            counts = {"message_count": len(self.messages), "member_count": 1}
            return common | counts | {"parent_id": self.parent.id, "owner_id": self.owner, "thread_metadata": metadata}
        overwrites = [
            {
                "id": who,
                "type": int(NAMES[who] in _PEOPLE),
                "allow": str(yes),
                "deny": str(no),
            }
            for who, (yes, no) in self.overwrites.items()
        ]
        tags = [
            {"id": tag, "name": "news", "moderated": False, "emoji_id": None, "emoji_name": None}
            for tag in self.required_tags
        ]
        particular = {"bitrate": 64000, "user_limit": 0, "available_tags": tags, "flags": 16 if tags else 0}
        return common | particular | {"position": 0, "permission_overwrites": overwrites}


class Guild:
    """ada owns it, ben and cy are moderators, gil is a plain member. The bot has what its invite link asks for."""

    def __init__(self):
        self._last_id = 0
        self.roles = {
            GUILD: _role(GUILD, "@everyone", ORDINARY),
            IDS["botrole"]: _role(IDS["botrole"], "paperroute", ORDINARY, managed=True, tags={"bot_id": BOT}),
            IDS["mods"]: _role(IDS["mods"], "mods", MANAGE_MESSAGES),
            IDS["oncall"]: _role(IDS["oncall"], "oncall", 0, mentionable=True),
            IDS["staff"]: _role(IDS["staff"], "staff", 0),
        }
        held = {"bot": ["botrole"], "ada": [], "ben": ["mods"], "cy": ["mods", "oncall"], "gil": []}
        self.members = {
            IDS[name]: {"user": user(IDS[name]), "roles": [IDS[role] for role in roles], "flags": 0, "joined_at": now()}
            for name, roles in held.items()
        }
        private = {GUILD: (0, VIEW), **{IDS[name]: (VIEW, 0) for name in ("ada", "ben", "bot")}}
        channels = (
            Channel(IDS["general"], "general"),
            Channel(IDS["news"], "news"),
            Channel(IDS["secret"], "secret", overwrites=private),
            Channel(IDS["forum"], "forum", FORUM),
            Channel(IDS["voice"], "voice", VOICE),
            Channel(IDS["abroad"], "abroad", guild=IDS["elsewhere"]),
        )
        self.channels = {channel.id: channel for channel in channels}

    @property
    def payload(self):
        return {"id": GUILD, "name": "Tea Room", "owner_id": IDS["ada"], "roles": list(self.roles.values())}

    def own_channels(self, *, threads):
        here = [one for one in self.channels.values() if one.guild == GUILD and not one.archived]
        return [one.payload for one in here if bool(one.parent) == threads]

    def new_id(self):
        self._last_id = max(self._last_id + 1, int(datetime.now(UTC).timestamp() * 1000 - 1_420_070_400_000) << 22)
        return str(self._last_id)

    def direct_channel(self, user_id):
        name = f"dm:{NAMES[user_id]}"
        channel_id = str(int(user_id) + 1000)
        return self.channels.setdefault(channel_id, Channel(channel_id, name, DIRECT, guild=None, owner=user_id))

    def permissions(self, user_id, channel):
        if channel.guild != GUILD:
            return ORDINARY
        if user_id not in self.members:
            return 0
        roles, overwrites = self.members[user_id]["roles"], (channel.parent or channel).overwrites
        granted = _union(int(self.roles[role]["permissions"]) for role in (GUILD, *roles))
        if user_id == IDS["ada"] or granted & ADMINISTRATOR:
            return (1 << 50) - 1
        for tier in ([GUILD], roles, [user_id]):
            rules = [overwrites[who] for who in tier if who in overwrites]
            granted = granted & ~_union(deny for _, deny in rules) | _union(allow for allow, _ in rules)
        is_outside = channel.type == PRIVATE_THREAD and user_id not in channel.members and not granted & MANAGE_THREADS
        return granted if granted & VIEW and not is_outside else 0

    def add_message(self, channel, author, content="", /, **rest):
        named = {"mentions": [user(one) for one in re.findall(r"<@!?(\d+)>", content) if one in self.members]}
        message = {
            "id": self.new_id(),
            "channel_id": channel.id,
            "author": user(author),
            "type": 0,
            "content": content,
            "timestamp": now(),
            "edited_timestamp": None,
            "mention_roles": re.findall(r"<@&(\d+)>", content),
            **{key: [] for key in ("embeds", "components", "attachments", "reactions")},
            **named,
            **rest,
        }
        channel.messages[message["id"]] = message
        channel.archived = False
        return message

    def as_bot_sees(self, message):
        """Without the message content intent."""
        is_direct = self.channels[message["channel_id"]].type == DIRECT
        is_pinged = user(BOT) in message["mentions"] and message.get("referenced_message", {}).get("type") != RESPONSE
        is_readable = is_direct or is_pinged or message["author"]["id"] == BOT or f"<@{BOT}>" in message["content"]
        return message if is_readable else message | {"content": "", "embeds": [], "attachments": []}

    def notified(self, channel, body):
        """Whom a message of the bot's would ping."""
        content = body.get("content") or ""
        allowed = body.get("allowed_mentions") or {"parse": ["users", "roles", "everyone"]}
        may_ping_all = self.permissions(BOT, channel) & EVERYONE

        def lets(kind, snowflake):
            return kind in allowed.get("parse", ()) or snowflake in map(str, allowed.get(kind, ()))

        users = [one for one in re.findall(r"<@!?(\d+)>", content) if lets("users", one)]
        roles = [one for one in re.findall(r"<@&(\d+)>", content) if lets("roles", one) and one in self.roles]
        roles = [role for role in roles if may_ping_all or self.roles[role]["mentionable"]]
        crowds = re.findall(r"@(everyone|here)", content) if may_ping_all and lets("everyone", None) else []
        return sorted([*(NAMES[one] for one in (*users, *roles)), *crowds])


def _role(snowflake, name, permissions, **rest):
    return {"id": snowflake, "name": name, "permissions": str(permissions), "mentionable": False, **rest}


def _union(masks):
    union = 0
    for mask in masks:
        union |= mask
    return union
