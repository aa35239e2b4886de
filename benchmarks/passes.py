"""How soon a hall of passes hears of a round, and what they cost those who save: `python -m benchmarks.passes`.

Half of the passes are in Korean. As in `benchmarks.crowds`, an unrelated game saves ten deals a second throughout.
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx

from benchmarks.client import Client
from benchmarks.crowds import LANGUAGES, LONGEST_WAIT_MS, PATIENCE_SECONDS, Event, timed_case
from benchmarks.imports import DEAL, found_club
from benchmarks.report import Report
from tools.site import Site

PASSES = 500
ROUNDS = 3
TO_REACH_ALL_MS = 2000
SECONDS_BETWEEN_TABLES = 0.1  # a real table takes minutes over a deal


class Pass:
    def __init__(self, client: Client, path: str) -> None:
        self.client, self.path = client, path
        self.shown, self.heard_at = b"", 0.0

    async def follow(self) -> None:
        await self.client.read(self.path)
        async for event in self.client.events(self.path + "live/"):
            self.shown, self.heard_at = event, time.perf_counter()


async def until_all(passes: list[Pass], test: Callable[[bytes], bool]) -> float:
    """When the last of them heard."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not all(test(one.shown) for one in passes):
            await asyncio.sleep(0.05)
    return max(one.heard_at for one in passes)


def has_a_table(shown: bytes) -> bool:
    return b"my-table" in shown


async def hall(report: Report, event: Event) -> None:
    case = partial(timed_case, report, event.site)
    clients = [Client(event.site.port, language) for language in LANGUAGES]
    await event.create(PASSES, ROUNDS)
    await event.call("POST", "check-in/", {"entrants": await event.paste(PASSES)})
    links = (await event.call("GET", f"entrants/?page_size={PASSES}"))["results"]
    passes = [Pass(clients[n % len(clients)], urlsplit(one["url"]).path) for n, one in enumerate(links)]
    assert len(passes) == PASSES

    async def release(number: int) -> float:
        start = time.perf_counter()
        await event.call("POST", f"rounds/{number}/release/", {})
        return (await until_all(passes, has_a_table) - start) * 1000

    async def save(table: Any, after: float) -> float:
        await asyncio.sleep(after)
        deal = {"key": "first", "number": 1, "playing": [0, 1, 2, 3, 4], **DEAL}
        start = time.perf_counter()
        await clients[0].create(f"/api/v1/games/{table['game']['id']}/deals/", deal, table["game"]["token"])
        return (time.perf_counter() - start) * 1000

    async def every_table_saves() -> list[float]:
        tables = (await event.call("GET", f"rounds/{ROUNDS}/"))["tables"]
        return await asyncio.gather(*(save(table, n * SECONDS_BETWEEN_TABLES) for n, table in enumerate(tables)))

    async with asyncio.TaskGroup() as group:
        streams = [group.create_task(one.follow()) for one in passes]
        await case(f"{PASSES} passes open at once", lambda: until_all(passes, bool))
        for number in range(1, ROUNDS + 1):
            await event.draw()
            waited = await case(f"Releasing round {number}", partial(release, number))
            report.figure("from Release to the last pass", waited, "ms", at_most=TO_REACH_ALL_MS)
            if number < ROUNDS:
                await event.play(number)
                await event.call("POST", f"rounds/{number}/confirm/", {})
                await until_all(passes, lambda shown: not has_a_table(shown))
        before = sum(one.received for one in clients)
        saves = await case("Every table saves a deal, ten tables a second", every_table_saves)
        report.figure("the longest of the tables' saves", max(saves), "ms", at_most=LONGEST_WAIT_MS)
        report.figure("on the wire to a pass", (sum(one.received for one in clients) - before) // PASSES, "B")
        for stream in streams:
            stream.cancel()


async def measure(report: Report, site: Site) -> None:
    owner, limits = found_club(site, "aces"), httpx.Limits(max_keepalive_connections=0)
    async with httpx.AsyncClient(base_url=site.url, timeout=PATIENCE_SECONDS, limits=limits, trust_env=False) as web:
        await hall(report, Event(site, web, owner))


def main() -> int:
    report = Report(f"{PASSES} passes")
    with tempfile.TemporaryDirectory(prefix="mighty-benchmark-") as folder:
        with Site(Path(folder)) as site:
            asyncio.run(measure(report, site))
        report.heading("The server's log")
        report.figure("lines", len((log := site.log.read_text()).splitlines()), at_most=0)
        print(log, end="")
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
