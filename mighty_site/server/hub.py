"""Keeps every live stream of this process current. Its own thread only reads revisions, and renders nothing.

It asks the database rather than listening to writers, so changes made by other processes show too.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from common.live import FEEDS, Personal, Topic, event_of
from mighty_site.server.compression import Packed
from mighty_site.server.renderers import Renderers, drop_connection

POLL_SECONDS = 0.2
RETRY_SECONDS = 1
MAX_REST_SECONDS = 1
HEARTBEAT_SECONDS = 10
HEARTBEAT = b": still here\n\n"
_PACKED_HEARTBEAT = Packed.of(HEARTBEAT)

logger = logging.getLogger(__name__)


@dataclass
class _Channel:
    revision: int
    event: Packed | Personal | None = None
    gone: bool = False
    failing: bool = False  # it gets no heartbeat meanwhile, so its watchers soon say that they are stale
    watchers: set[asyncio.Event] = field(default_factory=set)

    def wake(self) -> None:
        for watcher in self.watchers:
            watcher.set()


class Hub:
    def __init__(self) -> None:
        self._channels: dict[Topic, _Channel] = {}
        self._reader = ThreadPoolExecutor(1, thread_name_prefix="live")
        self._renderers = Renderers()
        self._publishing: dict[Topic, asyncio.Task[None]] = {}
        self._failing_feeds: set[str] = set()
        self._closed = False

    async def follow(
        self, topic: Topic, revision: int, write: Callable[[Packed], Awaitable[None]], viewer: str = ""
    ) -> None:
        """Writes each state after `revision`, until the topic or viewer is gone. A slow one skips to the latest."""
        channel = self._channels.setdefault(topic, _Channel(revision))
        if channel.event is None:
            channel.revision = min(channel.revision, revision)
        woken, own = asyncio.Event(), None
        channel.watchers.add(woken)
        try:
            while not (channel.gone or self._closed):
                if (event := channel.event) is not None and channel.revision > revision:
                    revision = channel.revision
                    if isinstance(event, Packed):
                        await write(event)
                    elif viewer not in event:
                        return
                    elif event[viewer] != own:
                        own = event[viewer]
                        await write(Packed.of(event_of(*own)))
                    continue
                woken.clear()
                await woken.wait()
                if channel.revision <= revision:
                    await write(_PACKED_HEARTBEAT)
        finally:
            channel.watchers.discard(woken)
            if not channel.watchers:
                del self._channels[topic]

    def close(self) -> None:
        self._closed = True
        for channel in self._channels.values():
            channel.wake()
        for publishing in self._publishing.values():
            publishing.cancel()

    async def run(self) -> None:
        last_heartbeat = time.monotonic()
        while not self._closed:
            await asyncio.sleep(POLL_SECONDS)
            by_feed = defaultdict(list)
            for topic in self._channels.keys() - self._publishing.keys():
                by_feed[topic.feed].append(topic)
            for feed, topics in by_feed.items():
                await self._look_for_changes(feed, topics)
            if time.monotonic() - last_heartbeat >= HEARTBEAT_SECONDS:
                last_heartbeat = time.monotonic()
                self._renderers.end_spare_threads()
                for topic, channel in self._channels.items():
                    if not (channel.failing or topic.feed in self._failing_feeds):
                        channel.wake()

    async def _look_for_changes(self, feed: str, topics: list[Topic]) -> None:
        loop, keys = asyncio.get_running_loop(), {topic.key for topic in topics}
        try:
            revisions = await loop.run_in_executor(self._reader, FEEDS[feed].revisions, keys)
        except Exception:
            if feed not in self._failing_feeds:
                logger.exception("The live streams of %s cannot be brought up to date.", feed)
            self._failing_feeds.add(feed)
            self._reader.submit(drop_connection)
            return
        self._failing_feeds.discard(feed)
        for topic in topics:
            if (channel := self._channels.get(topic)) and revisions.get(topic.key) != channel.revision:
                self._publishing[topic] = asyncio.create_task(self._publish(topic, channel))

    async def _publish(self, topic: Topic, channel: _Channel) -> None:
        began = time.monotonic()
        try:
            latest = await self._renderers.read(topic)
        except Exception:
            if not channel.failing:
                logger.exception("A live stream of %s cannot be rendered.", topic.feed)  # its key is a secret
            channel.failing = True
            await asyncio.sleep(RETRY_SECONDS)
        else:
            channel.failing = False
            if latest is None:
                channel.gone = True
            else:
                channel.revision, channel.event = latest
            channel.wake()
            if isinstance(channel.event, Mapping):
                # It changes with every viewer's deal, and rendering it back to back would starve those very saves.
                await asyncio.sleep(min(time.monotonic() - began, MAX_REST_SECONDS))
        finally:
            del self._publishing[topic]
