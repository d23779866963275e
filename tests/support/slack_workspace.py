"""A small Slack workspace, and the Web API methods that read and change it."""

import itertools
import time
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from tests.support.slack_blocks import check_message, check_view, nodes, require

TEAM = "T1"
BOT = "UBOT"
MANIFEST = yaml.safe_load((Path(__file__).parents[2] / "deploy/slack-manifest.yaml").read_text())
PAGE = 3  # far fewer than were asked for, as Slack may give


def user_id(name):
    return f"U{name.upper()}"


def channel_id(name):
    """From a name such as "general", or "dm:ben" for the bot's direct messages with ben."""
    return f"D{name[3:].upper()}" if name.startswith("dm:") else f"C{name.upper()}"


@dataclass
class Channel:
    name: str
    members: set[str]
    kind: str = "channels"  # as in the names of scopes: channels, groups, im or mpim
    extra: dict = field(default_factory=dict)
    messages: list[dict] = field(default_factory=list)

    @property
    def id(self):
        return channel_id(self.name)

    @property
    def info(self):
        private, member = self.kind != "channels", BOT in self.members
        return {"id": self.id, "name": self.name, "is_private": private, "is_member": member, **self.extra}

    def find(self, ts):
        return next((message for message in self.messages if message["ts"] == ts), None)


class Workspace:
    """Each method named like an API method takes its arguments, and returns its answer or raises RefusalError."""

    def __init__(self, on_post):
        self.on_post = on_post
        self.scopes = set(MANIFEST["oauth_config"]["scopes"]["bot"])
        self.users, self.channels = {}, {}
        self.groups = [{"id": "SONCALL", "handle": "oncall", "name": "On call", "users": [user_id("cy")]}]
        self.triggers = set()
        self.modals = {}  # trigger id: the view that it opened
        self.homes = {}  # user id: view
        self.uploads = {}
        self._clock = 0
        self._serial = itertools.count(1)
        self.add_user("ada", is_admin=True)
        self.add_user("ben")
        self.add_user("cy")
        self.add_user("gil", is_restricted=True)
        self.add_user("bot", is_bot=True)
        self.add_channel("general", "ada ben cy gil bot")
        self.add_channel("news", "ada ben cy gil bot")
        self.add_channel("secret", "ada ben bot", kind="groups")

    def add_user(self, name, **fields):
        user = {"id": user_id(name), "team_id": TEAM, "name": name, "real_name": name, "tz": "Europe/Berlin"}
        self.users[user["id"]] = user | {"profile": {"display_name": name}} | fields
        self.add_channel(f"dm:{name}", f"{name} bot", kind="im")

    def add_channel(self, name, members, kind="channels", **extra):
        self.channels[channel_id(name)] = Channel(name, set(map(user_id, members.split())), kind, extra)

    def new_ts(self):
        self._clock = max(self._clock + 1, time.time_ns() // 1000)
        return f"{self._clock // 10**6}.{self._clock % 10**6:06}"

    def new_id(self, prefix):
        return f"{prefix}{next(self._serial)}"

    def add_message(self, channel, user, thread_ts=None, **fields):
        message = {"type": "message", "user": user, "ts": self.new_ts(), **fields}
        if root := channel.find(thread_ts):
            message["thread_ts"] = root.setdefault("thread_ts", root["ts"])
        channel.messages.append(message)
        if user == BOT:
            message["bot_id"] = "B1"
            self.on_post(channel, message)
        return message

    def auth_test(self, _):
        return {"team_id": TEAM, "team": "Acme", "user_id": BOT, "user": "paperroute", "bot_id": "B1"}

    def chat_postmessage(self, args):
        channel = self._writable(args["channel"], "chat:write")
        check_message(args.get("text", ""), args.get("blocks", []))
        is_closed = args.get("thread_ts") and channel.extra.get("is_non_threadable")
        require(not is_closed, "restricted_action_non_threadable_channel")
        require("." not in args.get("metadata", {}).get("event_type", ""), "invalid_metadata_schema")
        fields = {name: value for name, value in args.items() if name != "channel"}
        return {
            "channel": channel.id,
            "ts": self.add_message(channel, BOT, fields.pop("thread_ts", None), **fields)["ts"],
        }

    def chat_update(self, args):
        require(not self._channel(args["channel"]).extra.get("is_archived"), "is_inactive")
        message = self._writable(args["channel"], "chat:write").find(args["ts"])
        require(message, "message_not_found")
        require(message["user"] == BOT, "cant_update_message")
        text, blocks = args.get("text", ""), args.get("blocks", [])
        check_message(text, blocks)
        require(any(nodes(blocks, "rich_text")) or not any(nodes(message["blocks"], "rich_text")), "block_mismatch")
        message.update(text=text, blocks=blocks)
        return {"ts": message["ts"]}

    def reactions_add(self, args):
        message = self._writable(args["channel"], "reactions:write").find(args["timestamp"])
        require(message, "message_not_found")
        require(args["name"] not in message.setdefault("reactions", []), "already_reacted")
        message["reactions"].append(args["name"])
        return {}

    def conversations_history(self, args):
        messages = self._readable(args["channel"]).messages
        return self._messages([m for m in reversed(messages) if m.get("thread_ts", m["ts"]) == m["ts"]], args)

    def conversations_replies(self, args):
        channel = self._readable(args["channel"])
        require(channel.find(args["ts"]), "thread_not_found")
        return self._messages([m for m in channel.messages if m.get("thread_ts", m["ts"]) == args["ts"]], args)

    def conversations_info(self, args):
        channel = self._channel(args["channel"])
        self._need(f"{channel.kind}:read")
        return {"channel": channel.info}

    def conversations_open(self, args):
        self._need("im:write")
        user = self.users.get(args["users"])
        require(user, "user_not_found")
        require(not user.get("deleted"), "user_disabled")
        require(not user.get("is_bot"), "cannot_dm_bot")
        return {"channel": {"id": channel_id(f"dm:{user['name']}")}}

    def users_conversations(self, args):
        kinds = {"public_channel": "channels", "private_channel": "groups", "mpim": "mpim", "im": "im"}
        wanted = {kinds[name] for name in args.get("types", "public_channel").split(",")}
        self._need(*(f"{kind}:read" for kind in wanted))
        user = args.get("user", BOT)
        theirs = [channel for channel in self.channels.values() if channel.kind in wanted and user in channel.members]
        shown = [channel.info for channel in theirs if channel.kind == "channels" or BOT in channel.members]
        return _page("channels", [{k: v for k, v in info.items() if k != "is_member"} for info in shown], args)

    def users_info(self, args):
        self._need("users:read")
        require(args["user"] in self.users, "user_not_found")
        return {"user": self.users[args["user"]]}

    def users_list(self, args):
        self._need("users:read")
        return _page("members", [user for user in self.users.values() if user["team_id"] == TEAM], args)

    def usergroups_list(self, args):
        self._need("usergroups:read")
        hidden = () if args.get("include_users") == "1" else ("users",)
        return {"usergroups": [{k: v for k, v in group.items() if k not in hidden} for group in self.groups]}

    def views_open(self, args):
        require(args["trigger_id"] not in self.modals, "exchanged_trigger_id")
        require(args["trigger_id"] in self.triggers, "invalid_trigger_id")
        check_view(args["view"])
        self.modals[args["trigger_id"]] = args["view"] | {"id": self.new_id("V")}
        return {}

    def views_publish(self, args):
        check_view(args["view"])
        self.homes[args["user_id"]] = args["view"]
        return {}

    def start_upload(self, args):
        self._need("files:write")
        require(int(args["length"]) > 0, "missing_argument")
        file = {"id": self.new_id("F"), "name": args["filename"], "size": int(args["length"])}
        self.uploads[file["id"]] = file
        return file["id"]

    def files_completeuploadexternal(self, args):
        channel = self._writable(args["channel_id"], "files:write")
        files = [self.uploads[file["id"]] | {"title": file["title"]} for file in args["files"]]
        require(all(len(self.uploads[file["id"]].get("data", b"")) == file["size"] for file in files), "file_not_found")
        files = [{k: v for k, v in file.items() if k != "data"} for file in files]
        self.add_message(channel, BOT, args.get("thread_ts"), text="", files=files)
        return {"files": files}

    def _need(self, *scopes):
        require(self.scopes.issuperset(scopes), "missing_scope")

    def _channel(self, name):
        channel = self.channels.get(name)
        require(channel and (channel.kind == "channels" or BOT in channel.members), "channel_not_found")
        return channel

    def _readable(self, name):
        channel = self._channel(name)
        self._need(f"{channel.kind}:history")
        require(BOT in channel.members, "not_in_channel")
        return channel

    def _writable(self, name, scope):
        self._need(scope)
        channel = self._channel(name)
        require(BOT in channel.members, "not_in_channel")
        require(not channel.extra.get("is_archived"), "is_archived")
        return channel

    def _messages(self, messages, args):
        hidden = () if args.get("include_all_metadata") == "1" else ("metadata",)
        recent = [message for message in messages if float(message["ts"]) > float(args.get("oldest", 0))]
        return _page("messages", [{k: v for k, v in message.items() if k not in hidden} for message in recent], args)


def _page(name, entries, args):
    start = int(args.get("cursor") or 0)
    cursor = str(start + PAGE) if start + PAGE < len(entries) else ""
    return {name: entries[start : start + PAGE], "response_metadata": {"next_cursor": cursor}}
