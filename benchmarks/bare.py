"""A save against a bare Django view that inserts one row, on the same server: `python -m benchmarks.bare`."""

import argparse
import asyncio
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.client import Client
from benchmarks.report import Report, percentile
from benchmarks.tables import Table
from tools.site import Site

WARM_UP = 20
MAX_SECONDS = 12


async def compare(report: Report, site: Site, count: int) -> None:
    """The two take turns, so that whatever else slows the machine slows both."""
    client = Client(site.port)
    table = await Table.start(client, WARM_UP)
    saves, inserts = [], []
    deadline = time.monotonic() + MAX_SECONDS
    for number in range(count):
        saves.append(await table.save())
        start = time.perf_counter()
        await client.create("/api/bare/", number)
        inserts.append((time.perf_counter() - start) * 1000)
        if time.monotonic() > deadline:
            break
    report.figure(f"save, median of {len(saves)}", save := percentile(saves, 50), "ms")
    report.figure(f"bare view, median of {len(inserts)}", insert := percentile(inserts, 50), "ms")
    report.figure("save against the bare view", save / insert, "x")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bare", description=__doc__)
    parser.add_argument(
        "--saves", type=int, choices=range(1, 401), default=300, metavar="1-400", help="300 unless given"
    )
    count = parser.parse_args().saves
    report = Report("A save, and a bare view that inserts one row")
    with (
        tempfile.TemporaryDirectory(prefix="mighty-benchmark-") as folder,
        Site(Path(folder), {"DJANGO_SETTINGS_MODULE": "benchmarks.bare_settings"}) as site,
    ):
        asyncio.run(compare(report, site, count))
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
