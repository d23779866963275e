"""The `paperroute` command."""

import sys

import typer

from bot.errors import JobError

app = typer.Typer(
    help="Say in one sentence what to read on the web and when. New here? Try: paperroute demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def _commands() -> None:
    pass


def main() -> None:
    try:
        app()
    except JobError as error:
        print(f"paperroute: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
