"""A ticket tracker on the real MCP SDK. It runs as a process of its own, and is steered through files in a folder."""

import asyncio
import fcntl
import json
import os
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any, Literal

PAGE_SIZE = 3  # so that every listing has a second page


class Tickets:
    """On stdio the client starts the server. Over HTTP one that has died stays dead until `start()`."""

    def __init__(self, folder: Path, transport: Literal["stdio", "http"] = "stdio") -> None:
        self.folder = Path(folder) / "tickets"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.config = self.folder / "mcp.json"
        self._command = [sys.executable, __file__, str(self.folder)]
        self._process = None
        self._port = None
        if transport == "http":
            with socket.create_server(("127.0.0.1", 0)) as free:
                self._port = free.getsockname()[1]
            self.entry = {"type": "http", "url": f"http://127.0.0.1:{self._port}/mcp"}
        else:
            self.entry = {"command": self._command[0], "args": self._command[1:]}
        self.config.write_text(json.dumps({"mcpServers": {"tickets": self.entry}}))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def calls(self) -> list[tuple[str, dict]]:
        """Each tool and its arguments as they were sent, without defaults."""
        return [tuple(json.loads(line)) for line in _lines(self.folder / "calls")]

    @property
    def starts(self) -> int:
        return len(_lines(self.folder / "starts"))

    @property
    def is_running(self) -> bool:
        with (self.folder / "alive").open("a") as alive:
            try:
                fcntl.flock(alive, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False

    def set_rows(self, rows: list[dict]) -> None:
        self._set("rows", rows)

    def behave(self, tool: str, behaviour: Literal["ok", "error", "hang", "die"]) -> None:
        self._set(f"behaviour-{tool}", behaviour)

    def answer(self, tool: str, result: dict) -> None:
        """Have the tool give this `CallToolResult`, as it is written on the wire."""
        self._set(f"answer-{tool}", result)

    def change_schema(self) -> None:
        """`create` gains the required parameter `owner`."""
        self._set("changed", True)

    def start(self) -> None:
        (self.folder / "stopped").unlink(missing_ok=True)
        if self._port and not self.is_running:
            self._reap()
            with socket.create_server(("127.0.0.1", self._port)) as listener:
                command = [*self._command, str(listener.fileno())]
                self._process = subprocess.Popen(command, pass_fds=[listener.fileno()], stdout=subprocess.PIPE)
            assert self._process.stdout.readline(), "The MCP server did not start."

    def stop(self) -> None:
        self._set("stopped", True)
        while self.is_running:
            time.sleep(0.01)
        self._reap()

    def _reap(self) -> None:
        if self._process:
            self._process.communicate()
            self._process = None

    def _set(self, name: str, value: object) -> None:
        draft = self.folder / "draft"
        draft.write_text(json.dumps(value))
        draft.replace(self.folder / name)


def _lines(path: Path) -> list[str]:
    return path.read_text().splitlines() if path.exists() else []


def _append(path: Path, value: object) -> None:
    with path.open("a") as file:
        file.write(json.dumps(value) + "\n")


def _get(folder: Path, name: str, default: object = None) -> Any:
    return json.loads((folder / name).read_text()) if (folder / name).exists() else default


def _tracker(folder: Path):
    from mcp.server.mcpserver import MCPServer
    from mcp.types import ToolAnnotations

    tracker = MCPServer("tickets", log_level="CRITICAL")
    reads = ToolAnnotations(read_only_hint=True)

    def next_id(tool: str) -> dict[str, Any]:
        return {"id": sum(json.loads(line)[0] == tool for line in _lines(folder / "calls"))}

    @tracker.tool(annotations=reads)
    async def search(query: str = "", limit: int = 50) -> list[dict[str, Any]]:
        """Find tickets."""
        return _get(folder, "rows", [])[:limit]

    @tracker.tool(annotations=reads)
    async def lookup(title: str) -> dict[str, Any]:
        """Say which team a title belongs to."""
        return {"team": f"Team {title[:1].upper()}"}

    @tracker.tool()
    async def create(title: str, url: str = "", project: str = "GENERAL") -> dict[str, Any]:
        """Open a ticket."""
        return next_id("create")

    @tracker.tool()
    async def file(title: str, priority: Literal["low", "high"]) -> dict[str, Any]:
        """Open a ticket with a priority."""
        return next_id("file")

    return tracker


def _server(folder: Path):
    """The tracker, behind a server that pages its list, logs each call and misbehaves on request."""
    from mcp.server import Server
    from mcp.types import CallToolResult, ListToolsResult

    tracker = _tracker(folder)

    async def list_tools(_, params):
        tools = [tool.model_copy(deep=True) for tool in await tracker.list_tools()]
        if _get(folder, "changed"):
            schema = next(tool.input_schema for tool in tools if tool.name == "create")
            schema["properties"]["owner"] = {"type": "string"}
            schema["required"].append("owner")
        start = int(params.cursor) if params and params.cursor else 0
        end = start + PAGE_SIZE
        return ListToolsResult(tools=tools[start:end], next_cursor=str(end) if end < len(tools) else None)

    async def call_tool(_, params):
        _append(folder / "calls", [params.name, params.arguments or {}])
        while (behaviour := _get(folder, f"behaviour-{params.name}")) == "hang":  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        if behaviour == "die":
            os._exit(1)
        if behaviour == "error":
            return CallToolResult(content=[{"type": "text", "text": "The tracker is out of order."}], is_error=True)
        if answer := _get(folder, f"answer-{params.name}"):
            return CallToolResult.model_validate(answer)
        return await tracker.call_tool(params.name, params.arguments or {})

    return Server("tickets", on_list_tools=list_tools, on_call_tool=call_tool)


async def _serve(folder: Path, listener: int | None) -> None:
    server = _server(folder)
    if listener is None:
        from mcp.server.stdio import stdio_server

        async with stdio_server() as streams:
            await server.run(*streams, server.create_initialization_options())
    else:
        import uvicorn

        config = uvicorn.Config(server.streamable_http_app(), log_level="critical")
        print("ready", flush=True)
        await uvicorn.Server(config).serve([socket.socket(fileno=listener)])


def _main(folder: Path, listener: int | None) -> None:
    def exit_when_stopped(parent: int) -> None:
        # On stdio it is the client's job to end the server, and the tests check that it does.
        while not (folder / "stopped").exists() and (listener is None or os.getppid() == parent):
            time.sleep(0.02)
        os._exit(0)

    with (folder / "alive").open("a") as alive:
        fcntl.flock(alive, fcntl.LOCK_SH)
        threading.Thread(target=exit_when_stopped, args=[os.getppid()], daemon=True).start()
        _append(folder / "starts", os.getpid())
        asyncio.run(_serve(folder, listener))
        os._exit(0)


if __name__ == "__main__":
    _main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else None)
