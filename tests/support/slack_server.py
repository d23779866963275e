"""Slack on loopback: the Web API and Socket Mode, with faults on demand."""

import asyncio
import json
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.support.slack_blocks import RefusalError, require
from tests.support.slack_workspace import Workspace

BOT_TOKEN = "xoxb-test"
APP_TOKEN = "xapp-test"


@dataclass
class Fault:
    """`error`: refuse the call. `retry_after`: answer 429. Otherwise do the work, then drop or hold the connection."""

    after: int = 0  # calls to let through first
    times: int = 1
    error: str | None = None
    retry_after: int | None = None
    hold: bool = False
    channel: str | None = None  # only calls about this one count
    struck: asyncio.Event = field(default_factory=asyncio.Event)


class SlackServer:
    def __init__(self, on_post):
        self.workspace = Workspace(on_post)
        self.tokens = {BOT_TOKEN, APP_TOKEN}
        self.calls = []  # method names, in order
        self.sockets = []
        self.responses = []  # what was sent to a command's response_url
        self._faults = defaultdict(list)
        self._tickets = set()
        self._acks = {}
        self._closing = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(client_max_size=20 * 2**20)
        app.router.add_route("*", "/api/{method}", self._api)
        app.router.add_post("/upload/{file}", self._upload)
        app.router.add_post("/respond", self._respond)
        app.router.add_get("/socket/{ticket}", self._socket)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        self._closing.set()
        self.cut_sockets()
        await self._runner.cleanup()

    def fail(self, method, **how):
        fault = Fault(**how)
        self._faults[method].append(fault)
        return fault

    def cut_sockets(self):
        for _, transport in self.sockets:
            transport.abort()

    async def push(self, kind, payload, patience):
        """Send an envelope. Returns the acknowledgement's payload, or None if there was no acknowledgement."""
        if not self.sockets:
            return None
        envelope = self.workspace.new_id("envelope-")
        ack = self._acks[envelope] = asyncio.get_running_loop().create_future()
        try:
            await self.sockets[-1][0].send_json({"envelope_id": envelope, "type": kind, "payload": payload})
            return await asyncio.wait_for(ack, patience)
        except (ConnectionError, TimeoutError):
            return None
        finally:
            del self._acks[envelope]

    async def _api(self, request):
        method = request.match_info["method"]
        args = await _arguments(request)
        self.calls.append(method)
        fault = self._next_fault(method, args.get("channel"))
        if fault and fault.retry_after is not None:
            fault.struck.set()
            wait = {"Retry-After": str(fault.retry_after)}
            return web.json_response({"ok": False, "error": "ratelimited"}, status=429, headers=wait)
        try:
            require(not (fault and fault.error), fault and fault.error)
            token = args.pop("token", None) or request.headers.get("Authorization", "").removeprefix("Bearer ")
            answer = {"ok": True, **self._perform(method, token, args)}
        except RefusalError as refusal:
            answer = {"ok": False, "error": str(refusal)}
        if fault:
            fault.struck.set()
            if fault.hold:
                await self._closing.wait()
            elif not fault.error:
                request.transport.abort()
        return web.json_response(answer, headers={"x-oauth-scopes": ",".join(sorted(self.workspace.scopes))})

    def _perform(self, method, token, args):
        require(token in self.tokens, "invalid_auth")
        require((token == APP_TOKEN) == (method == "apps.connections.open"), "not_allowed_token_type")
        if method == "apps.connections.open":
            self._tickets.add(ticket := self.workspace.new_id("ticket-"))
            return {"url": f"ws://{self.address}/socket/{ticket}"}
        if method == "files.getUploadURLExternal":
            file = self.workspace.start_upload(args)
            return {"file_id": file, "upload_url": f"http://{self.address}/upload/{file}"}
        perform = getattr(self.workspace, method.replace(".", "_").lower(), None)
        require(perform, "unknown_method")
        return perform(args)

    def _next_fault(self, method, channel):
        for fault in (fault for fault in self._faults[method] if fault.channel in (None, channel)):
            if fault.after:
                fault.after -= 1
            elif fault.times:
                fault.times -= 1
                return fault
        return None

    async def _upload(self, request):
        self.workspace.uploads[request.match_info["file"]]["data"] = await request.read()
        return web.Response(text="OK")

    async def _respond(self, request):
        self.responses.append((await request.json())["text"])
        return web.Response(text="ok")

    async def _socket(self, request):
        if request.match_info["ticket"] not in self._tickets:
            raise web.HTTPUnauthorized
        self._tickets.remove(request.match_info["ticket"])
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello", "num_connections": 1})
        self.sockets.append(entry := (socket, request.transport))
        try:
            async for frame in socket:
                if frame.type == WSMsgType.TEXT:
                    ack = frame.json()
                    if (waiting := self._acks.get(ack["envelope_id"])) and not waiting.done():
                        waiting.set_result(ack.get("payload", {}))
        finally:
            self.sockets.remove(entry)
        return socket


async def _arguments(request):
    if request.content_type == "application/json" and request.can_read_body:
        return {**request.query, **await request.json()}
    args = {**request.query, **await request.post()}
    return {name: json.loads(value) if name in {"files", "view"} else value for name, value in args.items()}
