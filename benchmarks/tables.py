"""A hall full of tables, and a crowd that watches them: `python -m benchmarks.tables`.

Every stage saves at the same pace, so the only thing that differs between stages is who is watching.
"""

import argparse
import asyncio
import random
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice, product
from pathlib import Path
from typing import Any, Self

from benchmarks.client import FAILURES, TIMEOUT_SECONDS, Client
from benchmarks.report import Report, percentile
from benchmarks.usage import Usage, allow_open_files, usage_of
from tools.site import Site

TABLES = 40
WATCHERS = 1000
SECONDS_PER_DEAL = 10
DEALS_BEFORE = 30  # the watch page shows this many, so its events are full size from the start
PLAYERS = ["민아", "준호", "소라", "현우", "다미"]


@dataclass(frozen=True)
class Stream:
    suffix: str  # after `live_url`
    revision: re.Pattern[bytes]  # finds how far an event has got


TOTALS = Stream("", re.compile(rb'"revision":(\d+)'))
SHEET = Stream("sheet/", re.compile(rb"revision (\d+)"))  # the note of the newest deal, which is on top


@dataclass
class Table:
    client: Client
    game: dict[str, Any]
    rows: int = 0
    revision: int = 1
    sent_at: dict[int, float] = field(default_factory=dict)  # by the revision that the save made

    @classmethod
    async def start(cls, client: Client, deals: int) -> Self:
        table = cls(client, await client.create("/api/v1/games/", {"players": PLAYERS}))
        for _ in range(deals):
            await table.save()
        return table

    async def save(self) -> float:
        """Adds the next deal, and says how many milliseconds that took."""
        number, revision = self.rows + 1, self.revision + 1
        dice = random.Random(number)
        declarer, friend = dice.sample(range(len(PLAYERS)), 2)
        deal = {"key": f"deal-{number}", "number": number, "note": f"revision {revision}"}
        deal |= {"declarer": declarer, "friend": friend, "bid": dice.randint(13, 17), "points": dice.randint(11, 20)}
        deal |= {"trump": dice.choice(["spades", "diamonds", "hearts", "clubs", "none"])}
        self.sent_at[revision] = time.perf_counter()
        saved = await self.client.create(f"/api/v1/games/{self.game['id']}/deals/", deal, self.game["token"])
        self.rows, self.revision = number, saved["revision"]
        return _since(self.sent_at[revision])


@dataclass
class Stage:
    saves: list[float] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)


@dataclass
class Watcher:
    table: Table
    stream: Stream
    seen: int = 0

    @property
    def current(self) -> bool:
        return self.seen == self.table.revision

    async def watch(self, stage: Stage) -> None:
        try:
            async for event in self.table.client.events(self.table.game["live_url"] + self.stream.suffix):
                if not (found := self.stream.revision.search(event)):
                    stage.errors.append("an event showed no deal")
                    return
                revision = int(found[1])
                if self.seen:  # a deal that was skipped counts as seen only now
                    stage.delays += [_since(self.table.sent_at[new]) for new in range(self.seen + 1, revision + 1)]
                self.seen = revision
            stage.errors.append("a stream ended")
        except FAILURES as error:
            stage.errors.append(f"a stream failed: {error!r}")


async def play(tables: Sequence[Table], deals: int, stage: Stage) -> None:
    """Each table saves at some moment within its own slot, so that saves never keep step with the server's polling."""
    dice, start = random.Random(0), time.monotonic()

    async def keep_score(table: Table, moments: list[float]) -> None:
        for moment in moments:
            await asyncio.sleep(start + moment * SECONDS_PER_DEAL - time.monotonic())
            try:
                stage.saves.append(await table.save())
            except FAILURES as error:
                stage.errors.append(f"a save failed: {error!r}")

    async with asyncio.TaskGroup() as group:
        for slot, table in enumerate(tables):
            group.create_task(keep_score(table, [deal + (slot + dice.random()) / len(tables) for deal in range(deals)]))


async def run_stage(site: Site, tables: Sequence[Table], deals: int, count: int, streams: Sequence[Stream]) -> Stage:
    stage = Stage()
    watchers = [Watcher(table, stream) for table, stream in islice(cycle(product(tables, streams)), count)]
    watching = [asyncio.create_task(watcher.watch(stage)) for watcher in watchers]
    await _catch_up(watchers, stage)
    async with usage_of(site.process.pid) as stage.usage:
        await play(tables, deals, stage)
        await _catch_up(watchers, stage)
    for task in watching:
        task.cancel()
    await asyncio.gather(*watching, return_exceptions=True)
    return stage


async def _catch_up(watchers: Sequence[Watcher], stage: Stage) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while (behind := sum(not watcher.current for watcher in watchers)) and time.monotonic() < deadline:
        await asyncio.sleep(0.1)
    stage.errors += ["a watcher never caught up"] * behind


def show(report: Report, stage: Stage, idle: Stage | None = None, few: Stage | None = None) -> None:
    median = percentile(stage.saves, 50)
    report.figure(f"save, median of {len(stage.saves)}", median, "ms")
    report.figure("save, p95", percentile(stage.saves, 95), "ms")
    if idle:
        report.figure("median against no watchers", median / percentile(idle.saves, 50), "x", at_most=2)
        report.figure(f"watchers' delay, p95 of {len(stage.delays):,}", percentile(stage.delays, 95), "ms", at_most=500)
    report.figure("errors", len(stage.errors), at_most=0)
    for error in sorted(set(stage.errors)):
        report.figure(f"  {error}", stage.errors.count(error))
    report.figure("memory", stage.usage.megabytes, "MB", at_most=200)
    report.figure("threads", stage.usage.threads, at_most=few.usage.threads if few else None)
    report.figure("database connections", stage.usage.connections, at_most=few.usage.connections if few else None)
    report.figure("cores busy with the server", stage.usage.server_cores)
    report.figure("cores busy with other programs", stage.usage.other_cores)


async def crowd(report: Report, site: Site, deals: int) -> None:
    # All at once, which also starts every thread of the server's fixed pool before any are counted.
    tables = await asyncio.gather(*(Table.start(Client(site.port), DEALS_BEFORE) for _ in range(TABLES)))
    report.heading("No watchers")
    show(report, idle := await run_stage(site, tables, deals, 0, []))
    report.heading(f"{2 * TABLES} watchers, one on each stream of each table")
    show(report, few := await run_stage(site, tables, deals, 2 * TABLES, [TOTALS, SHEET]), idle)
    for name, stream in (("live_url", TOTALS), ("the watch page's stream", SHEET)):
        report.heading(f"{WATCHERS:,} watchers on {name}")
        show(report, await run_stage(site, tables, deals, WATCHERS, [stream]), idle, few)


async def long_game(report: Report, site: Site) -> None:
    """Short and long games take turns, so that whatever else slows the machine slows both."""
    report.heading("A long game")
    client = Client(site.port)
    pairs = [(await Table.start(client, 10 - 3), await Table.start(client, 200 - 3)) for _ in range(8)]
    times = [(await short.save(), await long.save()) for short, long in pairs for _ in range(5)]
    early, late = (statistics.median(column) for column in zip(*times, strict=True))
    report.figure(f"deals 8 to 12, median of {len(times)}", early, "ms")
    report.figure(f"deals 198 to 202, median of {len(times)}", late, "ms")
    report.figure("deal 200 against deal 10", late / early, "x", at_most=2)


def _since(moment: float) -> float:
    return (time.perf_counter() - moment) * 1000


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tables", description=__doc__)
    parser.add_argument(
        "--deals", type=int, choices=range(1, 31), default=3, metavar="1-30", help="per table and stage; 3 unless given"
    )
    deals = parser.parse_args().deals
    allow_open_files(2 * WATCHERS)
    report = Report(f"{TABLES} tables, each saving a deal every {SECONDS_PER_DEAL} s")
    with tempfile.TemporaryDirectory(prefix="mighty-benchmark-") as folder:
        with Site(Path(folder)) as site:
            asyncio.run(crowd(report, site, deals))
            asyncio.run(long_game(report, site))
        report.heading("The server's log")
        report.figure("lines", len((log := site.log.read_text()).splitlines()), at_most=0)
        print(log, end="")
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
