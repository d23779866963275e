"""`kill -9` at random while checks and deliveries run, and count the items that were lost or doubled."""

import argparse
import asyncio
import json
import os
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, text

from tests.support import discord_driver, slack_driver
from tests.support.bot import Command
from tests.support.fleet import Fleet, transact
from tests.support.postgresql import Server
from tests.support.site import Site

CRASH_EVERY = 25


def picked_jobs(db: Connection) -> int:
    return db.execute(text("SELECT count(*) FROM pgqueuer WHERE status = 'picked'")).scalar_one()


def interrupted_posts(db: Connection) -> int:
    """Shows that the kills did land in mid-send."""
    return db.execute(text("SELECT count(*) FROM outbox WHERE attempts > 1 AND platform <> 'terminal'")).scalar_one()


async def takeover(fleet: Fleet) -> float:
    """Seconds from the death of all who are making checks, to the end of those checks."""
    await fleet.settle()
    await fleet.publish()
    while not transact(fleet.url, picked_jobs):  # noqa: ASYNC110
        await asyncio.sleep(0.005)
    started = time.monotonic()
    for victim in list(fleet.running):
        fleet.replace(victim)
    await fleet.wait_until_idle()
    return round(time.monotonic() - started, 1)


async def storm(command: Command, site: Site, server: Server | None, options: argparse.Namespace) -> dict[str, object]:
    async with slack_driver.Driver() as slack, discord_driver.Driver() as discord:
        fleet, more = Fleet(command, site, {"slack": slack, "discord": discord}, options.boards), {}
        await fleet.start("serve", *(("worker", "worker") if server else ()))
        for number in range(1, options.kills + 1):
            await fleet.kill_one()
            if server and number % CRASH_EVERY == 0:
                await asyncio.to_thread(server.crash)
                await asyncio.to_thread(server.start)
        if server:
            more = {"server crashes": options.kills // CRASH_EVERY, "takeover seconds": await takeover(fleet)}
        await fleet.settle()
        more["chat posts interrupted"] = transact(fleet.url, interrupted_posts)
        return {
            "kills": sum(one.returncode < 0 for one in fleet.ended),
            **await fleet.tally(),
            **more,
            "load": round(os.getloadavg()[1], 1),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--boards", type=int, default=4, help="subscriptions for each of three platforms")
    parser.add_argument("--postgresql", action="store_true", help="with two workers, on a server that also crashes")
    options = parser.parse_args()

    with ExitStack() as stack:
        command = Command(Path(stack.enter_context(TemporaryDirectory())))
        server = stack.enter_context(Server(durable=True)) if options.postgresql else None
        stack.callback(command.stop_all)
        if server:
            command.env["PAPERROUTE_DATABASE_URL"] = server.new_database()
        result = asyncio.run(storm(command, stack.enter_context(Site()), server, options))
    print(json.dumps(result))
    raise SystemExit(bool(result["lost"] or result["doubled"]))


if __name__ == "__main__":
    main()
