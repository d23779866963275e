"""Slack's angle-bracket syntax for links and mentions."""

import re
from typing import Literal, NamedTuple
from urllib.parse import unquote
from xml.sax.saxutils import unescape

_LINK = re.compile(r"<(?P<target>[a-zA-Z][^<>|]*)(?:\|(?P<label>[^<>]*))?>(?=(?P<next>\w)?)")
MENTION = re.compile(
    r"<(?:@(?P<user>\w+)|#(?P<channel>\w+)|!subteam\^(?P<usergroup>\w+)|!(?P<broadcast>here|channel|everyone))"
    r"(?:\|[^<>]*)?>"
)


class Mention(NamedTuple):
    kind: Literal["user", "channel", "usergroup", "broadcast"]
    id: str


def read_mention(typed: str) -> Mention | None:
    if match := MENTION.fullmatch(typed.strip()):
        return next(Mention(kind, found) for kind, found in match.groupdict().items() if found)  # type: ignore[arg-type]
    return None


def mentions(text: str, user: str) -> bool:
    return _mention_of(user).search(text) is not None


def as_typed(text: str, bot_user: str) -> str:
    """What a person wrote to the bot. Mentions of others stay in Slack's form."""
    text = _mention_of(bot_user).sub("", text)
    # Slack escapes &, < and > and nothing else; html.unescape would also turn "?a=1&copy=2" into "?a=1©=2".
    return unescape(_LINK.sub(_address, text)).strip()


def _mention_of(user: str) -> re.Pattern[str]:
    return re.compile(rf"<@{user}(?:\|[^<>]*)?>[:,：，]?[^\S\n]?")


def _address(link: re.Match[str]) -> str:
    target, label = link["target"], link["label"]
    # Slack links whatever looks like a host, an address or a number: "socket.io", or "a.link" in pasted code.
    # It may also encode the Chinese words that follow an address as part of it. The label is what was typed.
    if label and (unquote(target) in {label, f"http://{label}"} or target.startswith(("mailto:", "tel:"))):
        return label
    return f"{target} " if link["next"] else target
