"""100,000 subscriptions, of which 10,000 at a time are due at once: time, memory, and how fast chat answers."""

import argparse
import asyncio
import json
import os
import re
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from aiohttp import web

from agents.subscriptions import store
from storage.tables import subscriptions
from tests.support import slack_driver
from tests.support.bot import Background, Command
from tests.support.fleet import listing, make_due, transact, watching
from tests.support.postgresql import Server

PAGE_BYTES = 20_000
ITEMS = 30


class Boards:
    """A page for each subscription. Each edition has one new item."""

    edition = 0

    async def page(self, request: web.Request) -> web.Response:
        titles = (f"{request.match_info['name']}-opening-{n}" for n in range(self.edition + ITEMS, self.edition, -1))
        items, filler = listing(titles), "<p class='aside'>Some <b>other</b> words, and <a href='/more'>a link</a>.</p>"
        return web.Response(text=items + filler * ((PAGE_BYTES - len(items)) // len(filler)), content_type="text/html")


def family(pid: int) -> list[int]:
    children = []
    with suppress(OSError):
        children = [int(one) for task in Path(f"/proc/{pid}/task").iterdir() for one in _children(task)]
    return [pid, *(descendant for child in children for descendant in family(child))]


def _children(task: Path) -> list[str]:
    return (task / "children").read_text().split()


def megabytes(pids: list[int]) -> int:
    """Proportional set size, so that what the processes share counts once."""
    total = 0
    for pid in pids:
        with suppress(OSError):
            total += sum(map(int, re.findall(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)))
    return total // 1024


def cpu_seconds(pids: list[int]) -> float:
    ticks = 0
    for pid in pids:
        with suppress(OSError):
            ticks += sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


async def burst(url: str, part: int, due: int, bots: list[Background], chat: slack_driver.Driver) -> dict[str, object]:
    def everyone() -> list[int]:
        return [pid for bot in bots for pid in family(bot.pid)]

    def outcomes() -> list[str]:
        return [line for bot in bots for line in bot.lines if line.startswith('{"type": "run"')]

    for bot in bots:
        bot.lines.clear()
    chosen = subscriptions.c.id.between(_name(part * due), _name((part + 1) * due - 1))
    await asyncio.to_thread(transact, url, make_due, chosen)
    started, cpu, waits, peak = time.monotonic(), cpu_seconds(everyone()), [], 0
    while len(outcomes()) < due:
        asked = time.monotonic()
        await chat.say("help")
        await chat.next_post()
        waits.append(time.monotonic() - asked)
        peak = max(peak, megabytes(everyone()))
        await asyncio.sleep(1.1)  # Slack takes one post a second in a channel
    return {
        "seconds": round(time.monotonic() - started, 1),
        "cpu seconds": round(cpu_seconds(everyone()) - cpu, 1),
        "posted": sum('"posted"' in line for line in outcomes()),
        "quiet": sum('"quiet"' in line for line in outcomes()),
        "peak MB, all processes": peak,
        "MB of serve afterwards": megabytes([bots[0].pid]),
        "chat seconds": {"median": round(median(waits), 2), "worst": round(max(waits), 2)},
        "load": round(os.getloadavg()[0], 1),
    }


def _name(number: int) -> str:
    return f"s{number:07}"


async def measure(command: Command, options: argparse.Namespace) -> None:
    boards, app, url = Boards(), web.Application(), command.env["PAPERROUTE_DATABASE_URL"]
    app.router.add_get("/board/{name}", boards.page)
    site = web.AppRunner(app, access_log=None)
    await site.setup()
    await web.TCPSite(site, "127.0.0.1", 0).start()
    for start in range(0, options.stored, options.due):
        names = map(_name, range(start, start + options.due))
        transact(
            url, store.add, [watching(f"http://127.0.0.1:{site.addresses[0][1]}/board/{one}", one) for one in names]
        )
    async with slack_driver.Driver() as chat:
        command.env |= chat.env
        bots = [command.start(role, "--json") for role in ("serve", *["worker"] * (options.workers or 0))]
        await chat.connected()
        # First checks, then the same bodies, then changed ones; and on through the rest, to see that memory stays flat.
        rounds = [("first", 0), ("same", 0), ("changed", 0)]
        rounds += [("first", part) for part in range(1, options.stored // options.due)]
        for case, part in rounds[: options.rounds]:
            boards.edition += case == "changed"
            print(json.dumps({"pages": case, **await burst(url, part, options.due, bots, chat)}), flush=True)
    await site.cleanup()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stored", type=int, default=100_000)
    parser.add_argument("--due", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--workers", type=int, help="use PostgreSQL, with this many workers beside `serve`")
    options = parser.parse_args()

    with ExitStack() as stack:
        command = Command(Path(stack.enter_context(TemporaryDirectory())))
        if options.workers is not None:
            command.env["PAPERROUTE_DATABASE_URL"] = stack.enter_context(Server(durable=True)).new_database()
        stack.callback(command.stop_all)
        asyncio.run(measure(command, options))


if __name__ == "__main__":
    main()
