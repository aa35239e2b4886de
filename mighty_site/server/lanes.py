"""Shares out Django's threads, so that no crowd takes them all. A request waits here, where waiting costs nothing."""

import asyncio
import re
from collections.abc import AsyncIterator, Hashable
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from clubs.sharing.card import PICTURE

THREADS = 8
MAX_BESIDE_SAVES = THREADS - 2
MAX_PAGES = MAX_BESIDE_SAVES - 1  # the last is for forms, and for watchers who connect
MAX_FOR_SUBJECT = 3  # one game, club or tournament
MAX_FOR_PATH = 2
GIVE_WAY_SECONDS = 1

_SUBJECT = re.compile(r"(/api/v1)?(/[^/]*){,2}")
_GAMES = ("/api/v1/games/", "/g/")


class Queues:
    """A semaphore for each key, which lasts while anyone holds it or waits for it."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._queues: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Semaphore:
        return self._queues.setdefault(key, asyncio.Semaphore(self._places))


class Lanes:
    def __init__(self) -> None:
        self._paths = Queues(MAX_FOR_PATH)
        self._subjects = Queues(MAX_FOR_SUBJECT)
        self._pages = asyncio.Semaphore(MAX_PAGES)
        self._pictures = asyncio.Semaphore(1)
        self._beside_saves = asyncio.Semaphore(MAX_BESIDE_SAVES)
        self._saves: set[asyncio.Future[None]] = set()

    @asynccontextmanager
    async def thread_for(self, method: str, path: str) -> AsyncIterator[None]:
        """The narrowest queue comes first, so that only a few of any crowd stand in the queues that others share."""
        writes = method not in ("GET", "HEAD", "OPTIONS")
        subject = found[0] if (found := _SUBJECT.match(path)) else path
        draws = not writes and path.endswith(f"/{PICTURE}")  # these queue apart, or they would hold up their pages
        async with self._paths[writes, path], self._subjects[writes, draws, subject], AsyncExitStack() as held:
            if draws:
                await held.enter_async_context(self._pictures)
                await self._give_way_to_saves()
            if writes and path.startswith(_GAMES):
                await held.enter_async_context(self._saving())
            else:
                if writes:
                    await self._give_way_to_saves()
                elif "/live/" not in path:
                    await held.enter_async_context(self._pages)
                await held.enter_async_context(self._beside_saves)
            yield

    def thread_for_download(self) -> asyncio.Semaphore:
        """A download keeps its thread for minutes, so it must not use up the places of its club's pages."""
        return self._beside_saves

    @asynccontextmanager
    async def _saving(self) -> AsyncIterator[None]:
        self._saves.add(done := asyncio.get_running_loop().create_future())
        try:
            yield
        finally:
            self._saves.remove(done)
            done.set_result(None)

    async def _give_way_to_saves(self) -> None:
        """SQLite keeps no queue: a save that sleeps between tries could lose the lock to each form of a crowd."""
        if self._saves:
            await asyncio.wait(self._saves, timeout=GIVE_WAY_SECONDS)
