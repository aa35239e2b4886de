"""Keeps every live stream of this process current, with one thread and one database connection.

It reads revisions from the database rather than listening to writers, so changes made by other processes show too.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from django.db import connection

from common.live import FEEDS, Topic

POLL_SECONDS = 0.2
HEARTBEAT_SECONDS = 10
HEARTBEAT = b": still here\n\n"

logger = logging.getLogger(__name__)


@dataclass
class _Channel:
    revision: int
    event: bytes = b""
    gone: bool = False
    watchers: set[asyncio.Event] = field(default_factory=set)

    def wake(self) -> None:
        for watcher in self.watchers:
            watcher.set()


class Hub:
    def __init__(self) -> None:
        self._channels: dict[Topic, _Channel] = {}
        self._reader = ThreadPoolExecutor(1, thread_name_prefix="live")
        self._closed = False

    async def follow(self, topic: Topic, revision: int, write: Callable[[bytes], Awaitable[None]]) -> None:
        """Write each state after `revision`, until the topic is gone. A slow watcher skips to the latest."""
        channel = self._channels.setdefault(topic, _Channel(revision))
        if not channel.event:
            channel.revision = min(channel.revision, revision)
        woken = asyncio.Event()
        channel.watchers.add(woken)
        try:
            while not (channel.gone or self._closed):
                if channel.revision > revision:
                    revision = channel.revision
                    await write(channel.event)
                    continue
                woken.clear()
                await woken.wait()
                if channel.revision <= revision:
                    await write(HEARTBEAT)
        finally:
            channel.watchers.discard(woken)
            if not channel.watchers:
                del self._channels[topic]

    def close(self) -> None:
        self._closed = True
        self._wake_all()

    async def run(self) -> None:
        last_heartbeat = time.monotonic()
        while not self._closed:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self._publish_changes()
            except Exception:
                # No heartbeat goes out meanwhile, so watchers soon say that they are stale.
                logger.exception("Live streams cannot be brought up to date.")
                await asyncio.get_running_loop().run_in_executor(self._reader, _drop_connection)
                await asyncio.sleep(1)
                continue
            if time.monotonic() - last_heartbeat >= HEARTBEAT_SECONDS:
                last_heartbeat = time.monotonic()
                self._wake_all()

    async def _publish_changes(self) -> None:
        if not self._channels:
            return
        loop = asyncio.get_running_loop()
        known = {topic: channel.revision for topic, channel in self._channels.items()}
        for topic in await loop.run_in_executor(self._reader, _changed, known):
            latest = await loop.run_in_executor(self._reader, topic.read)
            if channel := self._channels.get(topic):
                if latest is None:
                    channel.gone = True
                else:
                    channel.revision, channel.event = latest
                channel.wake()

    def _wake_all(self) -> None:
        for channel in self._channels.values():
            channel.wake()


def _changed(known: Mapping[Topic, int]) -> list[Topic]:
    keys = defaultdict(set)
    for topic in known:
        keys[topic.feed].add(topic.key)
    revisions = {feed: FEEDS[feed].revisions(keys[feed]) for feed in keys}
    return [topic for topic, revision in known.items() if revisions[topic.feed].get(topic.key) != revision]


def _drop_connection() -> None:
    connection.close()
