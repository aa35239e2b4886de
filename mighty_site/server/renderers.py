"""The threads that render live topics. One does it all, until a slow topic holds it up and another is started."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from common.live import Personal, Topic
from mighty_site.server.compression import Packed
from mighty_site.server.lanes import Queues

PATIENCE_SECONDS = 0.2  # after which the next topic stops waiting for this one
MAX_THREADS = 10
MAX_FOR_KEY = 3  # one game or tournament; a slow page in both languages leaves room for a third topic


class Renderers:
    def __init__(self) -> None:
        self._idle: list[ThreadPoolExecutor] = []
        self._threads = asyncio.Semaphore(MAX_THREADS)
        self._threads_of_key = Queues(MAX_FOR_KEY)
        self._turn = asyncio.Semaphore()
        self._turn_of_key = Queues(1)

    async def read(self, topic: Topic) -> tuple[int, Packed | Personal] | None:
        async with self._threads_of_key[topic.key], self._threads:
            # Only one topic of a key queues with the rest, so a large event costs them its patience once.
            async with self._turn_of_key[topic.key], self._turn:
                thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, thread_name_prefix="render")
                reading = asyncio.get_running_loop().run_in_executor(thread, _read, topic)
                reading.add_done_callback(lambda _: self._idle.append(thread))
                await asyncio.wait([reading], timeout=PATIENCE_SECONDS)
            return await reading

    def end_spare_threads(self) -> None:
        while len(self._idle) > 1:
            thread = self._idle.pop(0)
            thread.submit(drop_connection)
            thread.shutdown(wait=False)


def drop_connection() -> None:
    connection.close()  # looked up here, since each thread has its own


def _read(topic: Topic) -> tuple[int, Packed | Personal] | None:
    try:
        latest = topic.read()
    except Exception:
        drop_connection()  # which may be what failed
        raise
    if latest is None:
        return None
    revision, event = latest
    return revision, Packed.of(event) if isinstance(event, bytes) else event
