"""Puts the parts together from the settings."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from agents.crawl.network.fetcher import Fetcher
from agents.crawl.reader import Reader
from bot.settings import Settings


@asynccontextmanager
async def open_reader(settings: Settings) -> AsyncIterator[Reader]:
    fetcher = Fetcher(
        allow_hosts=settings.allow_hosts,
        host_delay=settings.host_delay,
        robots_exempt=settings.robots_exempt,
        proxy=settings.proxy,
        chromium=settings.chromium,
    )
    async with fetcher, Reader(fetcher) as reader:
        yield reader
