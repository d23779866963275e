"""`paperroute serve`: run the bot."""

import sys
from contextlib import suppress

from bot.commands.options import AsJson


def serve(as_json: AsJson = False) -> None:
    """Run the bot: Slack and Discord if they are set up, the schedule, and the checks."""
    from bot.running import StoppedError, run_job

    with suppress(StoppedError, KeyboardInterrupt):  # Being stopped is how a service ends.
        run_job(_serve(as_json))


async def _serve(as_json: bool) -> None:
    from bot.settings import load_settings
    from bot.terminal.adapter import Terminal
    from bot.terminal.screens import screen_for
    from bot.wiring import open_service

    settings = load_settings()
    async with open_service(settings, Terminal(screen_for(as_json)), settings.platforms) as service:
        places = ", ".join([*(platform.title() for platform in settings.platforms), "the terminal"])
        print(f"Serving {places}, from {service.database.path}. Ctrl-C stops.", file=sys.stderr)
        await service.serve()
