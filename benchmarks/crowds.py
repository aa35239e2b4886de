"""What a large tournament, a hall of phones and a run on result cards cost: `python -m benchmarks.crowds`.

While each thing is done to the large event, an unrelated game saves ten deals a second and someone watches it. The
director's requests carry one-time keys, as a browser's do, so each holds the database until it has its answer.
"""

import argparse
import asyncio
import secrets
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx
import psutil

from benchmarks.client import FAILURES, Client
from benchmarks.imports import DEAL, found_club
from benchmarks.report import Report
from benchmarks.tables import SHEET, Stage, Table, Watcher
from tools.site import Site

LONGEST_WAIT_MS = 1000
READERS = 24
PHONES = 200
HALL = 65
PARTS = ("seats", "standings", "bracket", "projector")
LANGUAGES = ("en", "ko")
PATIENCE_SECONDS = 600
FAMILY, GIVEN = "김이박최정강조윤장임한오서신권황안송류홍", "민서지현수준예도하주윤은시우채영태성재아"

# Straight into the database, since saving thousands of deals one request at a time is not what is measured here.
_PLAYING = """
import random
from django.db import transaction
from scoring.services.deals import record_deal
from tournaments.models import Table
dice = random.Random(1)
with transaction.atomic():
    for table in Table.objects.filter(round__tournament=%d, round__state="released").select_related("game"):
        while table.game.deal_count < table.game.length - %d:
            number, (declarer, friend) = table.game.row_count + 1, dice.sample(range(5), 2)
            deal = {"declarer": declarer, "friend": friend, "bid": dice.randint(13, 17), "points": dice.randint(11, 20)}
            deal |= {"key": f"d{number}", "number": number, "trump": "hearts", "playing": [0, 1, 2, 3, 4]}
            record_deal(game=table.game, data=deal)
"""


class Event:
    """A tournament, directed through the API."""

    def __init__(self, site: Site, web: httpx.AsyncClient, owner: dict[str, str]) -> None:
        self.site, self.web, self.owner = site, web, owner
        self.base = "/api/v1/clubs/aces/tournaments/"
        self.open_tables: list[Any] = []

    async def call(self, method: str, path: str = "", body: object = None) -> Any:
        headers = self.owner | {"Idempotency-Key": secrets.token_hex(16)}
        url = path if path.startswith("/") else self.base + path
        answer = (await self.web.request(method, url, json=body, headers=headers)).raise_for_status()
        return answer.json() if answer.content else None

    async def create(self, entrants: int, rounds: int) -> None:
        stages = [{"kind": "rounds", "rounds": rounds}, {"kind": "final"}]
        made = await self.call("POST", "", {"name": "Open", "expected": entrants, "stages": stages, "seed": 1})
        self.id, self.key, self.base = made["id"], made["key"], f"{self.base}{made['id']}/"

    async def paste(self, count: int) -> list[int]:
        people = [{"name": _name(n), "team": f"제{n % max(8, count // 20) + 1}대학교"} for n in range(count)]
        return [one["id"] for one in (await self.call("POST", "entrants/", {"entrants": people}))["added"]]

    async def register(self, numbers: range) -> list[int]:
        path = f"/api/v1/tournaments/{self.key}/register/"
        return [
            one["id"] for one in await asyncio.gather(*(self.call("POST", path, {"name": _name(n)}) for n in numbers))
        ]

    async def draw(self) -> None:
        drawn = await self.call("POST", "rounds/", {})
        while drawn["state"] == "drawing":
            await asyncio.sleep(1)
            drawn = await self.call("GET", f"rounds/{drawn['number']}/")

    async def play(self, number: int, *, but: int = 0) -> None:
        command = ("shell", "--verbosity", "0", "--command", _PLAYING % (self.id, but))
        (await asyncio.to_thread(self.site.run, *command)).check_returncode()
        tables = (await self.call("GET", f"rounds/{number}/"))["tables"]
        self.open_tables = [table for table in tables if not table["over"]]

    async def save_a_deal(self) -> None:
        table = self.open_tables.pop()
        deal = {"key": "last", "number": table["deals"] + 1, "playing": [0, 1, 2, 3, 4], **DEAL}
        await Client(self.site.port).create(f"/api/v1/games/{table['game']['id']}/deals/", deal, table["game"]["token"])

    async def crowd(self, path: str, count: int) -> None:
        for answer in await asyncio.gather(*(self.web.get(path) for _ in range(count))):
            answer.raise_for_status()

    async def follow(self, part: str, language: str, heard: asyncio.Queue[int]) -> None:
        """Reports each event with the bytes that the stream has had on the wire so far."""
        headers = {"Accept-Language": language}
        async with self.web.stream("GET", f"/t/{self.key}/live/{part}/", headers=headers) as answer:
            tail = b""
            async for piece in answer.raise_for_status().aiter_bytes():
                *events, tail = (tail + piece).split(b"\n\n")
                for event in events:
                    if not event.startswith(b":"):
                        heard.put_nowait(answer.num_bytes_downloaded)


def _name(number: int) -> str:
    mixed = number * 2459 % 8000  # 2459 is prime, so no two are the same
    return FAMILY[mixed % 20] + GIVEN[mixed // 20 % 20] + GIVEN[mixed // 400]


@asynccontextmanager
async def beside_a_game(site: Site, stage: Stage) -> AsyncIterator[None]:
    done = asyncio.Event()

    async def keep_score() -> None:
        while not done.is_set():
            watcher = Watcher(table := await Table.start(Client(site.port), 1), SHEET)
            opened, watching = time.perf_counter(), asyncio.create_task(watcher.watch(stage))
            await caught_up(watcher, watching)
            stage.delays.append((time.perf_counter() - opened) * 1000)
            ready.set()
            while table.rows < 50 and not done.is_set():  # then a new game, so that opening a stream is timed too
                try:
                    stage.saves.append(await table.save())
                except FAILURES as error:
                    stage.errors.append(f"a save failed: {error!r}")
                await asyncio.sleep(0.1)
            await caught_up(watcher, watching)
            watching.cancel()

    async def caught_up(watcher: Watcher, watching: asyncio.Task[None]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while watcher.seen < watcher.table.revision and not watching.done():
                await asyncio.sleep(0.01)

    ready = asyncio.Event()
    async with asyncio.TaskGroup() as group:
        group.create_task(keep_score())
        await ready.wait()
        yield
        done.set()


async def timed_case(report: Report, site: Site, name: str, work: Callable[[], Awaitable[Any]]) -> Any:
    stage = Stage()
    async with beside_a_game(site, stage):
        start = time.perf_counter()
        outcome = await work()
        seconds = time.perf_counter() - start
    report.heading(f"{name}: {seconds:.2f} s")
    report.figure("the longest save", max(stage.saves, default=0.0), "ms", at_most=LONGEST_WAIT_MS)
    report.figure("a watcher's longest wait", max(stage.delays), "ms", at_most=LONGEST_WAIT_MS)
    if stage.errors:
        report.figure(stage.errors[0], len(stage.errors), at_most=0)
    return outcome


async def cards(report: Report, site: Site) -> None:
    """Every card is a different one, so each has to be drawn."""
    client, paths = Client(site.port), []
    for number in range(PHONES // len(LANGUAGES)):
        players = [_name(5 * number + seat) for seat in range(5)]
        game = await client.create("/api/v1/games/", {"players": players})
        deal = {"key": "first", "number": 1, **DEAL}
        await client.create(f"/api/v1/games/{game['id']}/deals/", deal, game["token"])
        paths += [f"{urlsplit(game['watch_url']).path}card.png?lang={language}" for language in LANGUAGES]
    await timed_case(report, site, "Before anyone asks for a card", lambda: asyncio.sleep(2))
    for name in (f"{PHONES} phones ask for a different card each", "They ask again"):
        await timed_case(report, site, name, lambda: asyncio.gather(*map(client.read, paths)))


async def large_event(report: Report, event: Event, entrants: int, rounds: int) -> None:
    case = partial(timed_case, report, event.site)

    async def step(number: int, name: str, work: Callable[[], Awaitable[Any]]) -> None:
        """Only the last round is reported, since it has the most history behind it."""
        await (case(f"{name} round {number}", work) if number == rounds else work())

    async def check_in(ids: list[int]) -> None:
        await event.call("POST", "check-in/", {"entrants": ids})

    async def one_by_one(ids: list[int]) -> None:
        for one in ids:
            await check_in([one])

    async def read_after_deals(path: str) -> None:
        for _ in range(3):
            await event.save_a_deal()
            await event.crowd(path, READERS)

    async def follow_every_topic() -> None:
        topics = [(part, language, asyncio.Queue[int]()) for part in PARTS for language in LANGUAGES]
        async with asyncio.TaskGroup() as group:
            streams = [group.create_task(event.follow(*topic)) for topic in topics]
            for deal in range(4):
                if deal:
                    await event.save_a_deal()
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await asyncio.gather(*(heard.get() for *_, heard in topics))
            for stream in streams:
                stream.cancel()

    async def hide_a_name() -> None:
        player = await event.call("POST", "/api/v1/clubs/aces/players/", {"name": _name(0)})
        await event.call("PATCH", f"/api/v1/clubs/aces/players/{player['id']}/", {"hidden": True})

    async def delete() -> None:
        await event.call("DELETE")
        await asyncio.sleep(5)  # while the job deletes its games

    await case("Nothing", lambda: asyncio.sleep(2))
    await event.create(entrants, rounds)
    late = entrants // 20
    pasted = await case(f"Pasting {entrants - late:,} entrants", lambda: event.paste(entrants - late))
    ids = await case(f"{late} more register at once", lambda: event.register(range(entrants - late, entrants))) + pasted
    await case(f"Checking in {entrants - 2 * late:,}", lambda: check_in(ids[2 * late :]))
    for number in range(1, rounds + 1):
        await step(number, "Drawing", event.draw)
        await step(number, "Releasing", lambda: event.call("POST", f"rounds/{number}/release/", {}))  # noqa: B023
        if number < rounds:
            await event.play(number)
            await event.call("POST", f"rounds/{number}/confirm/", {})
    last = f"rounds/{rounds}/"
    await case("Taking it back", lambda: event.call("DELETE", last))
    await event.draw()
    await event.call("POST", last + "release/", {})
    await case("Starting the clock", lambda: event.call("PUT", last + "clock/", {"running": True}))
    await case(f"Checking in {late} latecomers at once", lambda: check_in(ids[:late]))
    await case(f"Checking in {late} latecomers one by one", lambda: one_by_one(ids[late : 2 * late]))
    await event.play(rounds, but=1)
    public, api = f"/t/{event.key}/", f"/api/v1/tournaments/{event.key}/"
    await case(f"{READERS} open the standings, after each of 3 deals", lambda: read_after_deals(public + "standings/"))
    await case(f"{READERS} read them as JSON, after each of 3 deals", lambda: read_after_deals(api + "standings/"))
    await case("Downloading every deal", lambda: event.crowd(public + "deals.xlsx", 1))
    await case("All eight topics follow 3 deals", follow_every_topic)
    await case("Hiding a name", hide_a_name)
    amendment = {"totals": [4, -1, -1, -1, -1], "reason": "Copied wrongly"}
    await case("Amending a table of round 1", lambda: event.call("POST", "rounds/1/tables/1/amend/", amendment))
    await case(f"Confirming round {rounds}", lambda: event.call("POST", last + "confirm/", {"override": True}))
    await case("Deleting the event", delete)


async def hall(report: Report, event: Event) -> None:
    await event.create(HALL, 4)
    await event.call("POST", "check-in/", {"entrants": await event.paste(HALL)})
    for number in (1, 2, 3):
        await event.draw()
        await event.call("POST", f"rounds/{number}/release/", {})
        await event.play(number, but=int(number == 3))
        if number < 3:
            await event.call("POST", f"rounds/{number}/confirm/", {})

    async def cost(path: str) -> float:
        """After a deal, so that the seats are made anew."""
        await event.save_a_deal()
        before = sum(server.cpu_times()[:2])
        await event.crowd(path, PHONES)
        return (sum(server.cpu_times()[:2]) - before) * 1000

    report.heading(f"{PHONES} phones at once, in an event of {HALL}; the server's processor time, median of 3")
    server = psutil.Process(event.site.process.pid)
    turns = [(await cost("/sign-in/"), await cost(f"/t/{event.key}/")) for _ in range(3)]
    sign_in, seats = (sorted(column)[1] for column in zip(*turns, strict=True))
    report.figure("the sign-in page", sign_in, "ms")
    report.figure("the seats", seats, "ms")
    report.figure("the seats against the sign-in page", seats / sign_in, "x", at_most=2)

    for language in LANGUAGES:
        report.heading(f"A follower of its standings ({language}), the worst of 3 deals")
        heard, sizes, delays = asyncio.Queue[int](), [], []
        following = asyncio.create_task(event.follow("standings", language, heard))
        async with asyncio.timeout(PATIENCE_SECONDS):
            received = await heard.get()
            for _ in range(3):
                start = time.perf_counter()
                await event.save_a_deal()
                sizes.append(-received + (received := await heard.get()))
                delays.append((time.perf_counter() - start) * 1000)
        following.cancel()
        report.figure("on the wire for a deal", max(sizes), "B", at_most=2500)
        report.figure("from Save to the follower", max(delays), "ms", at_most=500)


async def measure(report: Report, site: Site, entrants: int, rounds: int, *, only_cards: bool) -> None:
    owner, limits = found_club(site, "aces"), httpx.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx.AsyncClient(base_url=site.url, timeout=PATIENCE_SECONDS, limits=limits, trust_env=False) as web:
        await cards(report, site)
        if only_cards:
            return
        await hall(report, Event(site, web, owner))
        if entrants:
            await large_event(report, Event(site, web, owner), entrants, rounds)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.crowds", description=__doc__)
    sizes = [0, *range(100, 2001, 100)]
    parser.add_argument(
        "--entrants",
        type=int,
        choices=sizes,
        default=2000,
        metavar="100-2000",
        help="in hundreds; 0 for no large event",
    )
    parser.add_argument("--rounds", type=int, choices=range(2, 50), default=4, metavar="2-49", help="4 unless given")
    parser.add_argument("--only-cards", action="store_true", help="only the crowd that asks for result cards")
    given = parser.parse_args()
    events = f", a hall of {HALL}, and an event of {given.entrants:,} entrants and {given.rounds} rounds"
    report = Report("Result cards" + ("" if given.only_cards else events))
    with tempfile.TemporaryDirectory(prefix="mighty-benchmark-") as folder:
        with Site(Path(folder)) as site:
            asyncio.run(measure(report, site, given.entrants, given.rounds, only_cards=given.only_cards))
        report.heading("The server's log")
        report.figure("lines", len((log := site.log.read_text()).splitlines()), at_most=0)
        print(log, end="")
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
