"""Who gets one of the eight threads while a crowd is waiting. No request here ends until the test lets it."""

import asyncio

import pytest

from mighty_site.server import gate, hub, lanes

SAVE = ("POST", "/api/v1/games/abc/deals/")
WATCHER = ("GET", "/w/abc/live/sheet/")
PAGE = ("GET", "/c/aces/")


class Server:
    def __init__(self):
        self.gate = gate.Gate(self.django, hub.Hub())
        self.running, self.visits = [], []

    async def django(self, scope, receive, send):
        self.running.append(mine := (scope["method"], scope["path"], asyncio.Event()))
        await mine[2].wait()
        self.running.remove(mine)
        await send({"type": "http.response.start", "status": 200, "headers": []})

    async def arrive(self, *requests):
        """Gives those that have a thread afterwards."""

        async def receive():
            return {"type": "http.request"}

        for number, (method, path) in enumerate(requests):
            scope = {"method": method, "path": path, "headers": [], "client": (str(number), 1)}
            self.visits.append(asyncio.create_task(self.gate(scope, receive, asyncio.Queue().put)))
        for _ in range(20):
            await asyncio.sleep(0)
        return [one[:2] for one in self.running]

    async def finish(self, request):
        next(one for one in self.running if one[:2] == request)[2].set()
        return await self.arrive()


def with_a_thread(*requests):
    return asyncio.run(Server().arrive(*requests))


@pytest.mark.parametrize(
    "crowd",
    [
        [("GET", "/t/big/standings/")] * 24,
        [("GET", f"/t/big/{part}/") for part in ("standings", "bracket", "projector", "live/seats")] * 6,
        [("POST", "/sign-in/")] * 24,
        [("POST", f"/api/v1/clubs/big/tournaments/1/entrants/{number}/") for number in range(100)],
        [("GET", "/c/aces/deals.csv")] * 3 + [("GET", "/t/big/standings/")] * 24,
    ],
    ids=["one page", "one event", "signing in", "checking in", "downloads too"],
)
@pytest.mark.parametrize("other", [SAVE, WATCHER, PAGE])
def test_a_crowd_leaves_a_thread_for_anything_else(crowd, other):
    running = with_a_thread(*crowd, other)
    assert other in running
    assert len(running) <= 8


def test_a_crowd_gets_its_pictures_one_at_a_time_and_holds_up_nothing_else():
    pictures = [("GET", f"/c/{club}/players/{number}/card.png") for club in ("aces", "kings") for number in range(20)]
    assert set(with_a_thread(*pictures, SAVE, WATCHER, PAGE)) == {pictures[0], SAVE, WATCHER, PAGE}


def test_a_picture_waits_for_a_save_that_is_under_way():
    async def arrive():
        server = Server()
        return await server.arrive(SAVE, picture), await server.finish(SAVE)

    picture = ("GET", "/w/abc/card.png")
    assert asyncio.run(arrive()) == ([SAVE], [picture])


def test_a_crowd_on_one_page_leaves_room_for_the_same_events_watchers():
    assert ("GET", "/t/big/live/seats/") in with_a_thread(
        *[("GET", "/t/big/standings/")] * 24, ("GET", "/t/big/live/seats/")
    )


def test_all_the_readers_together_leave_a_thread_for_a_watcher_and_two_for_saves():
    readers = [("GET", f"/t/{number}/standings/") for number in range(50)]
    running = with_a_thread(*readers, *[WATCHER] * 9, SAVE, ("POST", "/g/abc/penalties/"))
    assert (len(running), running.count(WATCHER), [method for method, _ in running].count("POST")) == (8, 1, 2)


def test_a_newcomer_does_not_queue_behind_whole_crowds():
    crowds = [("GET", f"/t/{name}/standings/") for name in "abc"]

    async def visit():
        server = Server()
        assert PAGE not in await server.arrive(*crowds * 50, PAGE)
        await server.finish(crowds[0])
        return await server.finish(crowds[1])

    assert PAGE in asyncio.run(visit())


def test_a_form_waits_for_the_saves_before_it_but_not_for_later_ones():
    form, later = ("POST", "/t/big/register/"), ("POST", "/api/v1/games/other/deals/")

    async def visit():
        server = Server()
        assert await server.arrive(SAVE, form, later) == [SAVE, later]
        return await server.finish(SAVE)

    assert asyncio.run(visit()) == [later, form]


def test_a_save_that_hangs_does_not_hold_forms_up_for_good(monkeypatch):
    monkeypatch.setattr(lanes, "GIVE_WAY_SECONDS", 0)
    assert with_a_thread(SAVE, ("POST", "/sign-in/")) == [SAVE, ("POST", "/sign-in/")]
