"""Rows and code, drawn for a terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.panel import Panel
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from agents.crawl.rows import Row, column_names
from bot.terminal.output import harmless

PIPE_WIDTH = 1_000  # Each cell is padded to its column's widest, so there has to be some bound.


def print_drawn(drawing: RenderableType) -> None:
    """A pipe gets long lines, so that a link stays in one piece."""
    console = Console()
    if console.is_terminal:
        console.print(drawing)
        return
    for line in console.render_lines(drawing, console.options.update(width=PIPE_WIDTH), pad=False):
        print("".join(segment.text for segment in line).rstrip())


def plain(text: str, style: str = "") -> Text:
    """Text that is never read as markup."""
    return Text(harmless(text), style=style)


def rows_table(rows: Sequence[Row]) -> Table:
    columns = column_names(rows)
    table = Table(box=box.SIMPLE_HEAD, header_style="bold", pad_edge=False, show_edge=False)
    for name in columns:
        numeric = all(isinstance(row.get(name), int | float | None) for row in rows)
        table.add_column(plain(name), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(plain("" if row.get(name) is None else str(row[name])) for name in columns))
    return table


def code_panel(code: str) -> Panel:
    syntax = Syntax(harmless(code.rstrip()), "python", theme="ansi_dark", word_wrap=True)
    return Panel(syntax, border_style="dim", expand=False)
