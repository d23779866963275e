"""The toolbox that the settings describe."""

import os
from pathlib import Path

from dotenv import dotenv_values

from agents.chains.mcp.servers import Server, read_servers
from agents.chains.mcp.toolbox import Toolbox
from bot.errors import UsageError
from bot.settings import Settings


def open_toolbox(settings: Settings) -> Toolbox:
    return Toolbox(_servers(settings.mcp_config) if settings.mcp_config else {}, timeout=settings.tool_timeout)


def _servers(path: Path) -> dict[str, Server]:
    # `${NAME}` is looked up where the settings are: in the environment, and then in .env.
    saved = {name: value for name, value in dotenv_values(".env", encoding="utf-8-sig").items() if value is not None}
    try:
        return read_servers(path.expanduser(), saved | dict(os.environ))
    except ValueError as error:
        raise UsageError(f"PAPERROUTE_MCP_CONFIG: {error}") from None
