"""One topic's trouble touches no other. Time-outs here only stop a failing test from hanging."""

import asyncio
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial

import pytest

from common.live import FEEDS, Feed, Topic
from mighty_site.server import hub, renderers

PARTS = ["seats", "standings", "bracket", "projector"]


class World:
    """Every topic is at revision 2, and its watchers have seen 1."""

    def __init__(self):
        self.slow, self.broken, self.renders = set(), set(), Counter()
        self.go_on = threading.Event()
        self.hub = hub.Hub()
        for part in PARTS:
            Feed(part, partial(self.revisions, part), partial(self.render, part))

    def revisions(self, part, keys):
        if part in self.broken:
            raise ZeroDivisionError
        return dict.fromkeys(keys, 2)

    def render(self, part, key):
        self.renders[part, key] += 1
        if (part, key) in self.broken:
            raise MemoryError
        if (part, key) in self.slow:
            self.go_on.wait(30)
        return 2, key

    @asynccontextmanager
    async def running(self):
        self.tasks = [asyncio.create_task(self.hub.run())]
        try:
            yield
        finally:
            self.go_on.set()
            self.hub.close()
            await asyncio.gather(*self.tasks)

    def watch(self, part, key, language="en", viewer=""):
        heard = asyncio.Queue()
        following = self.hub.follow(Topic(part, language, key), 1, lambda event: heard.put(event.plain), viewer)
        self.tasks.append(asyncio.create_task(following))
        return heard


async def next_of(heard):
    return await asyncio.wait_for(heard.get(), 10)


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():
            await asyncio.sleep(0.005)


@pytest.fixture
def world(monkeypatch):
    monkeypatch.setattr(hub, "POLL_SECONDS", 0.005)
    monkeypatch.setattr(hub, "RETRY_SECONDS", 0.005)
    monkeypatch.setattr(renderers, "PATIENCE_SECONDS", 0.01)
    yield World()
    for part in PARTS:
        del FEEDS[part]


@pytest.mark.parametrize("trouble", [("seats", "bad"), "seats"], ids=["rendering", "reading revisions"])
def test_a_topic_that_fails_stops_no_other_and_falls_silent_until_it_is_mended(world, monkeypatch, caplog, trouble):
    world.broken.add(trouble)

    async def visit():
        async with world.running():
            bad = world.watch("seats", "bad")
            await until(lambda: caplog.records)
            assert await next_of(good := world.watch("standings", "good")) == b"data: good\n\n"
            monkeypatch.setattr(hub, "HEARTBEAT_SECONDS", 0)
            assert {await next_of(good) for _ in range(10)} == {hub.HEARTBEAT}
            assert bad.empty()
            monkeypatch.setattr(hub, "HEARTBEAT_SECONDS", 60)
            world.broken.clear()
            assert await next_of(bad) == b"data: bad\n\n"

    asyncio.run(visit())
    [logged_once] = caplog.records
    assert "bad" not in logged_once.getMessage()


@pytest.mark.parametrize(
    ("slow", "other"), [(PARTS, ("seats", "small")), (["standings"], ("seats", "big"))], ids=["event", "page"]
)
def test_slow_topics_keep_no_other_waiting_and_their_threads_end_afterwards(world, monkeypatch, slow, other):
    world.slow.update((part, "big") for part in slow)

    def threads():
        return sum(thread.name.startswith("render") for thread in set(threading.enumerate()) - before)

    async def visit():
        async with world.running():
            waiting = [world.watch(part, "big", language) for part in slow for language in ("en", "ko")]
            await until(lambda: world.renders.total() >= 2)
            assert await next_of(world.watch(*other)) == f"data: {other[1]}\n\n".encode()
            assert all(heard.empty() for heard in waiting)
            world.go_on.set()
            assert {await next_of(heard) for heard in waiting} == {b"data: big\n\n"}
            monkeypatch.setattr(hub, "HEARTBEAT_SECONDS", 0)
            await until(lambda: threads() == 1)

    before = set(threading.enumerate())
    asyncio.run(visit())


def test_watchers_who_connect_together_share_one_rendering(world):
    together = threading.Barrier(4)
    world.slow.add(("seats", "big"))
    Feed("seats", lambda keys: (together.wait(10), {"big": 2})[1], partial(world.render, "seats"))
    threading.Timer(0.1, world.go_on.set).start()
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(Topic.read, [Topic("seats", "en", "big")] * 4)) == {(2, b"data: big\n\n")}
    assert world.renders.total() == 1


def test_a_viewer_of_a_personal_feed_hears_only_their_own_changes_and_is_let_go_when_they_are_gone(world):
    states = [{"a": ("table ", "1"), "b": ("table ", "1")}]
    Feed("seats", lambda keys: dict.fromkeys(keys, len(states) + 1), lambda key: (len(states) + 1, states[-1]))

    async def story():
        async with world.running():
            a, b = world.watch("seats", "cup", viewer="a"), world.watch("seats", "cup", viewer="b")
            assert [await next_of(a), await next_of(b)] == [b"data: table 1\n\n"] * 2
            states.append({"a": ("table ", "2"), "b": ("table ", "1")})
            assert await next_of(a) == b"data: table 2\n\n"
            states.append({"b": ("table ", "3")})
            assert await next_of(b) == b"data: table 3\n\n"
            await until(world.tasks[1].done)
            assert a.empty()

    asyncio.run(story())
