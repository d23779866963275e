"""A post, drawn for a terminal."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from agents.subscriptions.posts import SIGNS, Item, Post
from bot.terminal.tables import code_panel, plain

MAX_COLUMNS = 4
_COLOURS = {"review": "magenta", "digest": "green", "notice": "yellow", "question": "cyan", "reply": ""}
_MARK_COLOURS = {"added": "green", "changed": "yellow", "removed": "red", None: "dim"}


def draw(post: Post) -> RenderableType:
    spaced = [part for block in _blocks(post) for part in (Text(), block)]
    return Group(*spaced[1:])


def _blocks(post: Post) -> Iterator[RenderableType]:
    colour = _COLOURS[post.kind]
    heading = [(post.ping, "bold"), (post.title, f"bold {colour}"), (post.lead, "" if post.title else colour)]
    if lines := [plain(text, style) for text, style in heading if text]:
        yield Group(*lines)
    if post.items:
        yield _items(post.items)
    if post.facts:
        facts = Table.grid(padding=(0, 2))
        facts.add_column(style="dim", overflow="fold", max_width=32)
        facts.add_column(overflow="fold")
        for label, value in post.facts:
            facts.add_row(plain(label), plain(value))
        yield facts
    if post.notes:
        yield plain("\n".join(post.notes), "yellow")
    if post.code:
        yield code_panel(post.code)
    if post.closing:
        yield plain(post.closing, "cyan")


def _items(items: Sequence[Item]) -> Table:
    """Short values get columns. Descriptions and links stand under the title, where there is room for them."""
    columns = list(dict.fromkeys(label for item in items for label, _ in item.details if label))[:MAX_COLUMNS]
    table = Table(box=box.SIMPLE_HEAD, show_header=bool(columns), header_style="dim", pad_edge=False, show_edge=False)
    table.add_column(justify="right")
    for label in ("", *columns):
        table.add_column(plain(label), overflow="fold")
    for number, item in enumerate(items, 1):
        others = item.model_copy(update={"details": tuple(pair for pair in item.details if pair[0] not in columns)})
        lines = [(item.title, "bold"), (others.summary, ""), (item.link, "blue")]
        table.add_row(
            plain(SIGNS[item.mark] if item.mark else str(number), _MARK_COLOURS[item.mark]),
            Text("\n").join(plain(text, style) for text, style in lines if text),
            *(plain(dict(item.details).get(label, "")) for label in columns),
        )
    return table
