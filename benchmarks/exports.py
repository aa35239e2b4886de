"""Downloading every deal of a club: the wait for the first byte, and how time and memory grow with the file."""

import sys
import tempfile
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from urllib.request import ProxyHandler, Request, build_opener

import psutil

from benchmarks.report import Report
from tools.site import ROOT, Site

SMALL, LARGE = 10_000, 100_000


@dataclass
class Download:
    first_byte: float = 0  # of the file itself, so a bare gzip header does not count
    seconds: float = 0
    cpu_seconds: float = 0  # the server's, which other programs disturb less than they do the clock
    size: int = 0
    growth: int = 0  # of the server's resident memory, at its peak


def prepare(site: Site) -> None:
    site.run("migrate").check_returncode()
    code = (
        "from benchmarks.big_club import fill, bring_up_to_date\n"
        f"for deals in {SMALL}, {LARGE}:\n"
        "    bring_up_to_date(fill(f'of-{deals}', players=500, seasons=10, deals_a_season=deals // 10))"
    )
    done = site.run("shell", "--verbosity", "0", "--pythonpath", str(ROOT), "--command", code)
    if done.returncode:
        raise RuntimeError(done.stderr)


@contextmanager
def watching(server: psutil.Process, memory: int, found: Download) -> Iterator[None]:
    """From another thread, because a workbook takes its memory before the first byte arrives."""
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.02):
            found.growth = max(found.growth, server.memory_info().rss - memory)

    (thread := threading.Thread(target=watch)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def download(site: Site, path: str) -> Download:
    server, found = psutil.Process(site.process.pid), Download()
    memory, cpu, start = server.memory_info().rss, sum(server.cpu_times()[:2]), time.perf_counter()
    request = Request(site.url + path, headers={"Accept-Encoding": "gzip"})
    with watching(server, memory, found), build_opener(ProxyHandler({})).open(request, timeout=300) as response:
        unzip = zlib.decompressobj(wbits=31).decompress if response.headers["Content-Encoding"] else bytes
        while piece := response.read1():
            found.size += len(unzip(piece))
            if found.size and not found.first_byte:
                found.first_byte = time.perf_counter() - start
    found.seconds, found.cpu_seconds = time.perf_counter() - start, sum(server.cpu_times()[:2]) - cpu
    return found


def main() -> int:
    report = Report("Exporting a club's deals")
    with tempfile.TemporaryDirectory() as folder:
        prepare(site := Site(Path(folder)))
        with site:
            download(site, f"/c/of-{SMALL}/table.csv")  # the first request loads the site's code
            for kind in ("csv", "xlsx"):
                # The small file is read before and after, so that a busy moment falls on both sizes alike.
                sizes = (SMALL, SMALL, SMALL, LARGE, SMALL, SMALL, SMALL)
                smalls = [download(site, f"/c/of-{deals}/deals.{kind}") for deals in sizes]
                large = smalls.pop(sizes.index(LARGE))
                for deals, one in ((SMALL, smalls[0]), (LARGE, large)):
                    report.heading(f"{deals:,} deals as {kind}, {one.size / 1e6:.1f} MB")
                    if kind == "csv":  # a workbook sends nothing until it is done
                        report.figure("First byte", one.first_byte, "s", at_most=0.5)
                    report.figure("The whole file", one.seconds, "s")
                    report.figure("Growth of the server's memory", one.growth / 1e6, "MB", at_most=25)
                slower = (large.cpu_seconds / LARGE) / (mean(one.cpu_seconds for one in smalls) / SMALL)
                report.figure(f"CPU per deal, against {SMALL:,}", slower, "×", at_most=1.25)
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
