"""Uploads, imports and undoes 25,000 and then 100,000 deals, while a table goes on saving."""

import asyncio
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from typing import Any

import httpx
import psutil

from benchmarks.client import Client
from benchmarks.report import Report
from benchmarks.usage import usage_of
from tools.site import Site

PLAYERS = 60
DEALS_A_GAME = 10
PATIENCE_SECONDS = 240
DEAL = {"declarer": 0, "friend": 1, "bid": 15, "trump": "hearts", "points": 16}

_FOUNDING = """
from clubs.access import token_digest
from clubs.models import User
from clubs.services.clubs import create_club
user = User.objects.create_user("secretary")
user.tokens.create(name="imports", digest=token_digest("mighty_secretary"))
create_club(owner=user, data={"name": "Aces", "slug": %r})
"""


def found_club(site: Site, slug: str) -> dict[str, str]:
    """The headers that act as its owner."""
    site.run("shell", "--verbosity", "0", "--command", _FOUNDING % slug).check_returncode()
    return {"Authorization": "Bearer mighty_secretary"}


def sheet(deals: int) -> Iterator[str]:
    chance = random.Random(1)
    yield ",".join(["Date", "Game", *(f"Player {number}" for number in range(PLAYERS))])
    for game in range(deals // DEALS_A_GAME):
        table = chance.sample(range(PLAYERS), 5)
        for _ in range(DEALS_A_GAME):
            stake = chance.randint(1, 9) * chance.choice((1, -1))
            scores = dict(zip(chance.sample(table, 5), (2 * stake, stake, -stake, -stake, -stake), strict=True))
            cells = [date(2015, 1, 1) + timedelta(game // 4), game + 1, *(scores.get(at, "") for at in range(PLAYERS))]
            yield ",".join(map(str, cells))


async def keep_saving(client: Client, times: list[float]) -> None:
    while True:
        game = await client.create("/api/v1/games/", {"players": list("ABCDE")})
        for number in range(1, 501):
            start = time.perf_counter()
            deal = {"key": f"d{number}", "number": number, **DEAL}
            await client.create(f"/api/v1/games/{game['id']}/deals/", deal, game["token"])
            times.append((time.perf_counter() - start) * 1000)
            await asyncio.sleep(0.5)


async def reach(api: httpx.AsyncClient, state: str) -> Any:
    while True:
        source = (await api.get("")).raise_for_status().json()["results"][0]
        if source["state"] == state:
            return source
        if source["failure"]:
            raise RuntimeError(source["failure"])
        await asyncio.sleep(0.5)


async def measure(report: Report, site: Site, deals: int) -> float:
    content = "\n".join(sheet(deals)).encode()
    url, headers = f"{site.url}/api/v1/clubs/aces/imports/", found_club(site, "aces")
    saves: list[float] = []
    async with (
        asyncio.timeout(PATIENCE_SECONDS),
        httpx.AsyncClient(base_url=url, headers=headers, timeout=60, trust_env=False) as api,
        usage_of(site.process.pid) as usage,
    ):
        table = asyncio.create_task(keep_saving(Client(site.port), saves))
        start = time.perf_counter()
        (await api.post("", files={"file": content})).raise_for_status()
        source = await reach(api, "preview")
        read = time.perf_counter() - start
        (await api.post(f"{source['id']}/start/")).raise_for_status()
        added = (await reach(api, "done"))["deals_added"]
        seconds, during = time.perf_counter() - start, len(saves)
        (await api.post(f"{source['id']}/undo/")).raise_for_status()
        await asyncio.sleep(5)
        if table.done():
            table.result()
        table.cancel()
    report.heading(f"{added:,} deals, {len(content) / 1e6:.1f} MB; load average {psutil.getloadavg()[0]:.2f}")
    report.figure("From upload to preview", read, "s")
    report.figure("From upload to imported", seconds, "s", at_most=60)
    report.figure("The server's memory, at its peak", usage.megabytes, "MB", at_most=500)
    report.figure("A save meanwhile, median", median(saves[:during]), "ms")
    report.figure("The slowest save meanwhile", max(saves[:during]), "ms", at_most=1000)
    report.figure("The slowest save while undoing", max(saves[during:]), "ms", at_most=1000)
    report.figure("Cores used by other programs", usage.other_cores)
    return seconds


def main() -> int:
    report = Report("Importing a sheet")
    seconds = []
    for deals in (25_000, 100_000):
        with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
            seconds.append(asyncio.run(measure(report, site, deals)))
    report.heading("Four times the deals")
    report.figure("Time per deal", seconds[1] / seconds[0] / 4, "×", at_most=1.25)
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
