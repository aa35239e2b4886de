"""A night of 100 people at 20 tables: `python -m benchmarks.nights`."""

import asyncio
import json
import random
import sys
import tempfile
import time
from collections.abc import Awaitable
from pathlib import Path

import httpx

from benchmarks.client import TIMEOUT_SECONDS, Client
from benchmarks.report import Report, percentile
from benchmarks.tables import Table
from tools.site import Site

PEOPLE = 100
METHODS = ("mix", "mix", "level", "spread", "mix")
DEALS_A_GAME = 2
READINGS = 20
CLUB = "/api/v1/clubs/aces/"

_FOUND_THE_CLUB = f"""
import json
from django.test import Client
from clubs.access import as_administrator, token_digest
from clubs.models import PersonalToken, User
from clubs.services.clubs import create_club
host = User.objects.create_user("host")
create_club(owner=host, data={{"name": "Aces", "slug": "aces"}})
PersonalToken.objects.create(user=host, name="benchmark", digest=token_digest("mighty_benchmark"))
players = [as_administrator("aces").club.players.create(name=f"Player {{n}}").pk for n in range({PEOPLE})]
browser = Client()
browser.force_login(host)
print(json.dumps([players, {{name: cookie.value for name, cookie in browser.cookies.items()}}]))
"""


async def timed(request: Awaitable[httpx.Response]) -> tuple[httpx.Response, float]:
    began = time.perf_counter()
    return (await request).raise_for_status(), (time.perf_counter() - began) * 1000


async def seat_and_play(report: Report, site: Site, host: httpx.AsyncClient, night: str) -> list[Table]:
    report.heading(f"Seating {PEOPLE} people")
    tables: list[Table] = []
    for number, method in enumerate(METHODS, 1):
        answer, took = await timed(host.post(night + "tables/", json={"method": method, "seed": number}))
        report.figure(f"seating {number}, {method}", took, "ms", at_most=1000)
        tables = [Table(Client(site.port), table["game"]) for table in answer.json()["tables"]]
        for table in tables * DEALS_A_GAME:
            await table.save()
    return tables


async def read_the_desk(report: Report, host: httpx.AsyncClient, desk: str, tables: int) -> None:
    report.heading(f"The desk with {tables} tables")
    await host.get(desk)  # which compiles its templates
    times = [(await timed(host.get(desk)))[1] for _ in range(READINGS)]
    report.figure(f"the page, median of {READINGS}", percentile(times, 50), "ms")
    report.figure("the page, p95", percentile(times, 95), "ms", at_most=150)


async def follow_deals(report: Report, host: httpx.AsyncClient, desk: str, tables: list[Table]) -> None:
    """As the desk's script does: it waits for an event, and then fetches the page."""
    report.heading("From Save to the desk")
    dice, delays = random.Random(0), []
    async with host.stream("GET", desk + "live/") as stream:
        events = (line async for line in stream.aiter_lines() if line.startswith("data: "))
        await anext(events)
        for saved, table in enumerate(tables, 1):
            await asyncio.sleep(dice.random() / 5)  # so that saves never keep step with the server's polling
            began = time.perf_counter()
            await table.save()
            while True:
                await anext(events)
                if (await host.get(desk)).text.count(f">Deal {DEALS_A_GAME + 2}") == saved:
                    break
            delays.append((time.perf_counter() - began) * 1000)
    report.figure(f"median of {len(delays)}", percentile(delays, 50), "ms")
    report.figure("the longest", max(delays), "ms", at_most=1000)


async def run(report: Report, site: Site, players: list[int], cookies: dict[str, str]) -> None:
    headers = {"Authorization": "Bearer mighty_benchmark"}
    async with httpx.AsyncClient(
        base_url=site.url, headers=headers, cookies=cookies, timeout=TIMEOUT_SECONDS, trust_env=False
    ) as host:
        night_id = (await host.post(CLUB + "nights/", json={})).raise_for_status().json()["id"]
        night, desk = f"{CLUB}nights/{night_id}/", f"/c/aces/nights/{night_id}/desk/"
        (await host.post(night + "arrivals/", json={"players": players})).raise_for_status()
        tables = await seat_and_play(report, site, host, night)
        await read_the_desk(report, host, desk, len(tables))
        async with asyncio.timeout(TIMEOUT_SECONDS + len(tables)):
            await follow_deals(report, host, desk, tables)


def main() -> int:
    report = Report(f"A night of {PEOPLE} people")
    with tempfile.TemporaryDirectory(prefix="mighty-benchmark-") as folder:
        with Site(Path(folder)) as site:
            founded = site.run("shell", "--no-imports", "--command", _FOUND_THE_CLUB)
            if founded.returncode:
                sys.exit(founded.stderr)
            asyncio.run(run(report, site, *json.loads(founded.stdout.splitlines()[-1])))
        report.heading("The server's log")
        report.figure("lines", len((log := site.log.read_text()).splitlines()), at_most=0)
        print(log, end="")
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
