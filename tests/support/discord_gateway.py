"""The WebSocket side of a simulated Discord."""

import contextlib

from aiohttp import web

from tests.support.discord_guild import BOT, GUILD, user

TOKEN = "discord.test.token"
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15


class Gateway:
    def __init__(self, guild):
        self.guild = guild
        self.socket = None  # of the bot that is listening
        self.sessions = 0
        self.refusals = 0  # how many of the next connections to turn away
        self.closing_code = None  # the answer to any attempt to identify
        self._events = []  # of the session, for a bot that resumes it

    async def handle(self, request):
        if self.refusals:
            self.refusals -= 1
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with contextlib.suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                await self._answer(socket, frame.json(), f"ws://{request.host}/gateway")
        if self.socket is socket:
            self.socket = None
        return socket

    async def dispatch(self, name, data):
        self._events.append({"op": 0, "t": name, "d": data, "s": len(self._events) + 1})
        if self.socket is not None:
            with contextlib.suppress(ConnectionError):
                await self.socket.send_json(self._events[-1])

    async def hang_up(self, code=4000):
        socket, self.socket = self.socket, None
        if socket is not None:
            await socket.close(code=code)

    async def _answer(self, socket, frame, address):
        if frame["op"] == 1:
            await socket.send_json({"op": 11})
        elif frame["d"].get("token") != TOKEN:
            await socket.close(code=4004)
        elif frame["op"] == 6:
            for event in self._events[frame["d"]["seq"] :]:
                await socket.send_json(event)
            self.socket = socket
            await self.dispatch("RESUMED", {})
        elif self.closing_code or frame["d"]["intents"] & PRIVILEGED_INTENTS:
            await socket.close(code=self.closing_code or 4014)
        else:
            await self._start_session(socket, address)

    async def _start_session(self, socket, address):
        self.socket, self._events = socket, []
        self.sessions += 1
        session = {"session_id": str(self.sessions), "resume_gateway_url": address}
        await self.dispatch("READY", session | {"user": user(BOT), "guilds": [{"id": GUILD, "unavailable": True}]})
        contents = {
            "unavailable": False,
            "members": [self.guild.members[BOT]],
            "channels": self.guild.own_channels(threads=False),
            "threads": self.guild.own_channels(threads=True),
        }
        await self.dispatch("GUILD_CREATE", self.guild.payload | contents)
