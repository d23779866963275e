"""What Discord's client shows for a text. Whatever it takes for formatting disappears or changes, as it does there."""

import re

_TOKEN = re.compile(
    r"""
    \\(?P<escaped>[^0-9A-Za-z\s])
    | ```(?:\w+\n)?(?P<fenced>.+?)\n?```
    | `(?P<code>[^`]+)`
    | \[(?P<label>[^\[\]]+)\]\((?P<target>[^\s()]+)\)
    | <(?P<quiet>[^\s:<>]+:/[^\s>]+)>
    | (?P<bare>https?://[^\s<]+)
    | (?P<pill><(?:@[!&]?|\#|t:|a?:\w+:)[0-9]+(?::\w)?>|@everyone|@here|:[a-z_]+:)
    | (?P<pair>\*\*|__|~~|\|\||\*)(?P<styled>(?:\\.|[^\\])+?)(?P=pair)
    | _(?P<italic>(?:\\.|[^\\_])+?)_(?![A-Za-z0-9])
    | ^[ ]*(?:\#{1,3}|-\#|>|>>>|[-*]|[0-9]+\.)[ ]
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def shown(markdown, links=None):
    """A link with a label reads "label (target)". `links` collects every target that can be clicked."""
    links = [] if links is None else links

    def show(token):
        if token["label"] and re.search(r"https?://\w", token["label"]):
            return token[0]
        if token["label"]:
            links.append(token["target"])
            # A backslash is an ordinary character inside a label.
            label = shown(token["label"].replace("\\", "\0")).replace("\0", "\\")
            return f"{label} ({token['target']})"
        if address := token["quiet"] or token["bare"]:
            links.append(address)
            return address
        if inner := token["styled"] or token["italic"]:
            return shown(f"\0{inner}", links)[1:]
        return "▣" if token["pill"] else token["escaped"] or token["fenced"] or token["code"] or ""

    return _TOKEN.sub(show, markdown)
