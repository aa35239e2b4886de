"""A club of 500 players and 100,000 deals: how long its pages and its ratings take."""

import json
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any
from urllib.request import ProxyHandler, build_opener

from benchmarks.report import Report
from tools.site import ROOT, Site

READINGS = 21
LIMITS = {
    "The club's home": 150,
    "This season": 100,
    "All time": 150,
    "The busiest player, this season": 150,
    "The busiest player, all time": 150,
}


def prepare(site: Site, seasons: int) -> Any:
    site.run("migrate").check_returncode()
    code = f"from benchmarks.big_club import prepare; prepare(seasons={seasons})"
    done = site.run("shell", "--verbosity", "0", "--pythonpath", str(ROOT), "--command", code)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout)


def milliseconds(*urls: str, cookie: str) -> list[float]:
    """The median for each. They are read by turns, so that a busy moment falls on all alike."""
    opener = build_opener(ProxyHandler({}))
    opener.addheaders = [("Cookie", cookie)]
    times: list[list[float]] = [[] for _ in urls]
    for _ in range(READINGS):
        for url, readings in zip(urls, times, strict=True):
            start = time.perf_counter()
            with opener.open(url, timeout=30) as response:
                response.read()
            readings.append((time.perf_counter() - start) * 1000)
    return [median(readings) for readings in times]


def main() -> int:
    report = Report("A club of 500 players and 100,000 deals")
    with tempfile.TemporaryDirectory() as folder:
        young_site, old_site = Site(Path(folder) / "young"), Site(Path(folder) / "old")
        young, old = prepare(young_site, seasons=2), prepare(old_site, seasons=11)
        with young_site, old_site:
            report.heading(f"{old['deals']:,} deals in 11 seasons; the busiest player has {old['busiest']:,}")
            for name, path in old["paths"].items():
                [taken] = milliseconds(old_site.url + path, cookie=old["cookie"])
                report.figure(name, taken, "ms", at_most=LIMITS.get(name))
            report.figure("Recomputing every rating", old["ratings"], "s", at_most=2)

            report.heading("This season's page")
            urls = [site.url + old["paths"]["This season"] for site in (young_site, old_site)]
            one, ten = milliseconds(*urls, cookie=old["cookie"])
            report.figure("After one past season", one, "ms")
            report.figure("After ten", ten, "ms")
            report.figure("Ten against one", ten / one, "×", at_most=2)

            report.heading("Queries after ten past seasons, against those after one")
            for name, queries in old["queries"].items():
                report.figure(name, queries, at_most=young["queries"][name])
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
