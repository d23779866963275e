"""`paperroute export` and `paperroute import`."""

import io
import json
import sys
from datetime import UTC, datetime
from typing import Annotated

import typer

from bot.errors import JobError


def export() -> None:
    """Print the approved subscriptions as JSON Lines, crawl code included."""
    from agents.subscriptions import store
    from agents.subscriptions.transfer import Line
    from bot.running import transact

    for subscription in transact(store.find):
        if subscription.revision:
            print(Line.of(subscription).model_dump_json())
        else:  # Importing it would approve it.
            print(f"Left out {subscription.name}, which is still waiting for review.", file=sys.stderr)


def import_(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="What `export` printed, or - for standard input.")],
    may_replace: Annotated[bool, typer.Option("--replace", help="Overwrite a subscription with the same id.")] = False,
) -> None:
    """Store exported subscriptions as approved. Nothing is fetched."""
    from agents.subscriptions.chat import Person
    from agents.subscriptions.transfer import TransferError, read_lines, store_lines
    from bot.running import transact
    from bot.terminal.adapter import login_name

    content, operator = file.read(), Person("operator", f"{login_name()} (operator)")
    try:
        lines = read_lines(io.TextIOWrapper(io.BytesIO(content), json.detect_encoding(content)))
        counts = transact(
            lambda db: store_lines(db, lines, operator, datetime.now(UTC), may_replace=may_replace), writes=True
        )
    except UnicodeDecodeError:
        raise JobError(f"{file.name} is not UTF-8 text. Nothing was imported.") from None
    except TransferError as error:
        raise JobError(f"{error} Nothing was imported.") from None
    print(", ".join(f"{count} {result}" for result, count in counts.items()) + ".")
