"""Web processes and a worker on PostgreSQL and Redis, under many tables and watchers: `python -m benchmarks.hosted`."""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

import psycopg

from benchmarks.client import Client
from benchmarks.imports import found_club
from benchmarks.report import Report, percentile
from benchmarks.tables import PLAYERS, SECONDS_PER_DEAL, SHEET, TOTALS, Stage, Table, run_stage
from benchmarks.usage import allow_open_files
from tools.hosted import Worker
from tools.servers import Postgres, Redis
from tools.site import Site

DEALS_BEFORE = 3
STARTING_AT_ONCE = 16


async def start_tables(site: Site, count: int) -> list[Table]:
    """Games of a club, so that their saves give the worker ratings to compute."""
    token = found_club(site, "aces")["Authorization"].removeprefix("Bearer ")
    client, turns = Client(site.port), asyncio.Semaphore(STARTING_AT_ONCE)
    await client.create("/api/v1/clubs/", {"name": "Hall", "slug": "hall", "public": True}, token)  # anyone may watch
    tables = [Table(client, await client.create("/api/v1/clubs/hall/games/", _game(n), token)) for n in range(count)]

    async def warm_up(table: Table) -> None:
        async with turns:
            for _ in range(DEALS_BEFORE):
                await table.save()

    await asyncio.gather(*map(warm_up, tables))
    return tables


def _game(number: int) -> dict[str, list[str]]:
    return {"players": [f"{name} {number}" for name in PLAYERS]}


def show(report: Report, site: Site, stage: Stage, idle: Stage | None = None) -> None:
    median = percentile(stage.saves, 50)
    report.figure(f"save, median of {len(stage.saves)}", median, "ms")
    report.figure("save, p95", percentile(stage.saves, 95), "ms")
    if idle:
        report.figure("median against no watchers", median / percentile(idle.saves, 50), "x", at_most=2)
        report.figure(
            f"watchers' delay, p95 of {len(stage.delays):,}", percentile(stage.delays, 95), "ms", at_most=1000
        )
    report.figure("errors", len(stage.errors), at_most=0)
    for error in sorted(set(stage.errors)):
        report.figure(f"  {error}", stage.errors.count(error))
    report.figure("memory of the web processes", stage.usage.megabytes, "MB")
    report.figure("cores busy with the web processes", stage.usage.server_cores)
    report.figure("cores busy with all else", stage.usage.other_cores)
    report.figure("database connections", _count(site, "pg_stat_activity WHERE backend_type = 'client backend'") - 1)


def _count(site: Site, rows: str) -> int:
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        [(count,)] = database.execute(f"SELECT COUNT(*) FROM {rows}").fetchall()
    return int(count)


async def crowd(report: Report, site: Site, given: argparse.Namespace) -> None:
    tables = await start_tables(site, given.tables)
    report.heading("No watchers")
    show(report, site, idle := await run_stage(site, tables, 1, 0, []))
    report.heading(f"{given.watchers:,} watchers, half on each stream")
    show(report, site, await run_stage(site, tables, given.deals, given.watchers, [TOTALS, SHEET]), idle)
    report.heading("Afterwards")
    unmatched = abs(sum(table.rows for table in tables) - _count(site, "scoring_deal"))
    report.figure("deals lost or doubled", unmatched, at_most=0)
    report.figure("clubs that the worker never rated", int(not _count(site, "leaderboards_ratings")), at_most=0)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hosted", description=__doc__)
    for name, default, most in (("tables", 200, 500), ("watchers", 2000, 5000), ("deals", 3, 30), ("processes", 2, 8)):
        limits = range(1, most + 1)
        parser.add_argument(
            f"--{name}", type=int, choices=limits, default=default, metavar=f"1-{most}", help=f"{default} unless given"
        )
    given = parser.parse_args()
    allow_open_files(given.watchers + 1000)
    report = Report(f"{given.processes} web processes; {given.tables} tables, each saving every {SECONDS_PER_DEAL} s")
    with (
        tempfile.TemporaryDirectory(prefix="mighty-benchmark-") as folder,
        Postgres(durable=True) as postgres,
        Redis() as redis,
    ):
        site = Site(Path(folder), {"DATABASE_URL": postgres.url, "CELERY_BROKER_URL": redis.url})
        site.env["PYTHONWARNINGS"] = "ignore:You're running the worker with superuser"  # no fault of the site's
        site.options = ["--processes", str(given.processes)]
        with Worker(site) as worker, site:
            asyncio.run(crowd(report, site, given))
        report.figure(
            "lines logged", len((log := site.log.read_text() + worker.log.read_text()).splitlines()), at_most=0
        )
        print(log, end="")
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
