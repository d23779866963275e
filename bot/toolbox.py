"""The toolbox that the settings describe."""

from agents.chains.mcp.servers import read_servers
from agents.chains.mcp.toolbox import Toolbox
from bot.errors import UsageError
from bot.settings import Settings


def open_toolbox(settings: Settings) -> Toolbox:
    try:
        servers = read_servers(settings.mcp_config.expanduser()) if settings.mcp_config else {}
    except ValueError as error:
        raise UsageError(f"PAPERROUTE_MCP_CONFIG: {error}") from None
    return Toolbox(servers, timeout=settings.tool_timeout)
