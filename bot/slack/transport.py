"""The two ways in which Slack's payloads reach the Bolt app. Each runs until it is cancelled."""

import asyncio
import logging

from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.adapter.socket_mode.async_handler import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp

from bot.errors import UsageError
from bot.slack.errors import SlackError
from bot.slack.workspace import TIMEOUT, Workspace

log = logging.getLogger(__name__)

HTTP_PATH = "/slack/events"
NO_TRANSPORT = (
    "Slack has no way to reach the bot. Set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP."
)

CHECK_EVERY = 2.0  # seconds
LONGEST_BACKOFF = 60.0


async def listen_on_socket(app: AsyncApp, workspace: Workspace, app_token: str) -> None:
    """The SDK renews a healthy socket. After a failure it would retry a spent address or a dead token for ever."""
    backoff = CHECK_EVERY
    while True:
        handler = AsyncSocketModeHandler(app, app_token)
        try:
            handler.client.wss_uri = await workspace.socket_url(app_token)
            async with asyncio.timeout(TIMEOUT):
                await handler.client.connect()  # type: ignore[no-untyped-call]
            log.info("Listening to the Slack workspace %s over Socket Mode", workspace.name)
            backoff = CHECK_EVERY
            await _until_lost(handler)
        except (SlackError, TimeoutError) as error:
            pause = getattr(error, "retry_after", None) or backoff
            log.warning("Could not connect to Slack; trying again in %.0f s. %s", pause, error)
            backoff = min(backoff * 2, LONGEST_BACKOFF)
        else:
            pause = 0
        finally:
            await handler.client.close()  # type: ignore[no-untyped-call]
        await asyncio.sleep(pause)


async def _until_lost(handler: AsyncSocketModeHandler) -> None:
    misses = 0
    while misses < 2:  # one miss may be the SDK in the middle of a renewal
        await asyncio.sleep(CHECK_EVERY)
        misses = 0 if await handler.client.is_connected() else misses + 1


async def listen_on_http(app: AsyncApp, host: str, port: int) -> None:
    async def handle(request: web.Request) -> web.Response:
        try:
            parsed = await to_bolt_request(request)
        except (ValueError, TypeError, AttributeError):  # Bolt parses a body before it checks the signature
            raise web.HTTPBadRequest(text="This is not a request from Slack.") from None
        return await to_aiohttp_response(await app.async_dispatch(parsed))

    server = web.Application()
    server.router.add_post(HTTP_PATH, handle)
    runner = web.AppRunner(server, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise UsageError(
                f"Can't listen for Slack on {host}:{port} ({error.strerror}). "
                "Change PAPERROUTE_SLACK_HTTP_HOST or PAPERROUTE_SLACK_HTTP_PORT."
            ) from None
        log.info("Listening for Slack at http://%s:%d%s", host, runner.addresses[0][1], HTTP_PATH)
        await asyncio.Event().wait()
    finally:
        await runner.cleanup()
