"""Wall time of each feature through each interface, at a usual size and at ten times it."""

import asyncio
import os
import subprocess
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from importlib import import_module
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from agents.subscriptions import store
from agents.subscriptions.identity import identify
from agents.subscriptions.ledger import Entry, Ledger
from agents.subscriptions.transfer import Line
from benchmarks.measuring import PAPERROUTE, environment, measure
from benchmarks.pages import SAVED_PAGES
from bot.settings import Settings
from bot.wiring import open_service
from tests.support.bot import Bot
from tests.support.pages import jobs
from tests.support.site import Site
from tests.support.specs import spec_of, subscription_of
from tests.support.talk import ask, request

PLATFORMS = ("terminal", "slack", "discord")
LARGE_PAGE = SAVED_PAGES / "files" / "github-trending-2023.html"
ROWS, LEDGER, SUBSCRIPTIONS, SOURCES, CHECKS = 100, 2_000, 9, 2, 50
STORED = 1_000  # for the commands

Table = defaultdict[str, dict[str, list[float]]]


def board(rows: int, *more: str) -> str:
    return jobs(*more, titles=[f"Deck hand of the {number}th class" for number in range(rows)])


@asynccontextmanager
async def running(platform: str) -> AsyncIterator:
    with TemporaryDirectory() as folder:
        async with import_module(f"tests.support.{platform}_driver").Driver() as chat:
            with patch.dict(os.environ, environment(Path(folder)) | chat.env, clear=True):
                settings = Settings(_env_file=None)
            async with open_service(settings, Bot.terminal(), settings.platforms) as chat.service:
                if platform == "terminal":
                    chat.attach(chat.service)
                serving = asyncio.create_task(chat.service.serve())
                await chat.connected()
                yield chat
                serving.cancel()
                await asyncio.wait([serving])


def age(db, name: str, scale: int) -> None:
    """Give a subscription a past, and its owner more subscriptions."""
    [one], now = store.find(db, name=name), datetime.now(UTC)
    url, ledger = one.spec.sources[0].url, Ledger()
    for identity in identify(url, [{"title": f"Old {n}", "link": f"{url}/{n}"} for n in range(LEDGER * scale)]):
        ledger.add(Entry(identity, now, now))
    store.save_ledger(db, one.id, ledger)
    for hours in range(CHECKS * scale, 0, -1):
        rows = [{"title": f"Old {n}", "link": f"{url}/{n}", "points": n + hours} for n in range(30)]
        store.record_check(db, one.id, now - timedelta(hours=hours), "quiet", rows={url: rows})
    others = [replace(one, id=f"other-{n}", name=f"other-{n}") for n in range(SUBSCRIPTIONS * scale)]
    store.add(db, others)


async def converse(platform: str, scale: int, site: Site, table: Table) -> None:
    async def timed(feature: str, step: Callable[..., Awaitable], *arguments: object, **where: object) -> object:
        started = time.perf_counter()
        result = await step(chat, *arguments, **where)
        table[feature].setdefault(platform, []).append(time.perf_counter() - started)
        return result

    async with running(platform) as chat:
        if scale == 1:
            large = site.serve("/trending", LARGE_PAGE.read_bytes())
            await timed(
                "first request to review, 616 KB page", request, f"Mondays at 9am post the top 5 repos of {large}"
            )
            await timed(
                "later request to review, 616 KB page", request, f"Fridays at 9am post the top 5 repos of {large}"
            )
        url = site.serve("/jobs", board(ROWS * scale))
        review = await timed(f"request to review, {ROWS} rows", request, f"Mondays at 9am post new jobs from {url}")
        review = await timed("change", request, "make it 8:30am", under=review)
        await timed("approve", ask, "approve", "Approved.", under=review)
        urls = " and ".join(site.serve(f"/more/{n}", board(ROWS)) for n in range(SOURCES * scale))
        await timed(f"request to review, {SOURCES} sources", request, f"Mondays at 9am post new jobs from {urls}")

        await chat.service.database.write(age, "jobs", scale)
        await timed(f"list, {SUBSCRIPTIONS + 1} subscriptions", ask, "list", "other-0")
        await timed(f"chart, {CHECKS} checks", ask, "chart jobs", "lowest")
        await timed("history", ask, "history jobs", "the latest checks")
        await timed("why", ask, "why didn't you post Astronaut?", "was not on the page")
        site.serve("/jobs", board(ROWS * scale, "Cook"))
        await timed(f"run now, {LEDGER:,} in the ledger", ask, "run jobs", "jobs: 1 new")
        await timed("edit, with its replay", request, "edit jobs: make it 7am")
        await timed("pause", ask, "pause jobs", "Paused")


def commands(scale: int, site: Site, table: Table) -> None:
    with TemporaryDirectory() as name:
        folder, url = Path(name), site.serve("/jobs", board(ROWS * scale))

        def timed(feature: str, *arguments: str, lines: str = "", times: int = 3) -> None:
            walls = [measure([PAPERROUTE, *arguments], folder, lines).wall for _ in range(times)]
            table[feature].setdefault("command", []).append(median(walls))

        if scale == 1:
            timed("`plan`", "plan", f"every weekday at 9 post the top 5 stories from {url}", "--json", times=9)
            timed("`list`, empty", "list", "--json", times=9)
        timed(f"`crawl`, {ROWS} rows", "crawl", url, "jobs", "--json")
        stored = (Line.of(subscription_of(spec_of(), f"s{n}")).model_dump_json() for n in range(STORED * scale))
        timed(f"`import`, {STORED:,} subscriptions", "import", "-", lines="\n".join(stored), times=1)
        timed(f"`list`, {STORED:,} subscriptions", "list", "--json")
        timed(f"`export`, {STORED:,} subscriptions", "export")


async def idle_megabytes() -> float:
    slack, discord = (import_module(f"tests.support.{platform}_driver").Driver() for platform in PLATFORMS[1:])
    with TemporaryDirectory() as folder:
        async with slack, discord:
            env = environment(Path(folder)) | slack.env | discord.env
            measure([PAPERROUTE, "list"], Path(folder))  # so that the migration's imports are not counted
            serve = await asyncio.create_subprocess_exec(
                PAPERROUTE, "serve", env=env, cwd=folder, stderr=subprocess.DEVNULL
            )
            await asyncio.gather(slack.connected(), discord.connected(), asyncio.sleep(5))
            status = await asyncio.to_thread(Path(f"/proc/{serve.pid}/status").read_text)
            serve.terminate()
            await serve.wait()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def main() -> None:
    table: Table = defaultdict(dict)
    with Site() as site:
        for scale in (1, 10):
            for platform in PLATFORMS:
                asyncio.run(converse(platform, scale, site, table))
            commands(scale, site, table)
    columns = (*PLATFORMS, "command")
    print(f"| ms, usual size / ten times it | {' | '.join(columns)} |\n{'| --- ' * (len(columns) + 1)}|")
    for feature, times in table.items():
        cells = (" / ".join(f"{seconds * 1000:,.0f}" for seconds in times.get(column, ())) for column in columns)
        print(f"| {feature} | {' | '.join(cells)} |")
    print(f"\nAn idle `serve` with both adapters: {asyncio.run(idle_megabytes()):.0f} MB")


if __name__ == "__main__":
    main()
