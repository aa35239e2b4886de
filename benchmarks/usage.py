"""What the server takes from the machine while a block runs."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import psutil

if sys.platform != "win32":
    import resource


@dataclass
class Usage:
    megabytes: float = 0  # the peak, resident
    threads: int = 0  # the peak
    connections: int = 0  # to SQLite, at the end
    server_cores: float = 0
    other_cores: float = 0  # neither the server nor the benchmark: a figure taken beside much of this is suspect


@asynccontextmanager
async def usage_of(pid: int) -> AsyncIterator[Usage]:
    server, benchmark, usage = psutil.Process(pid), psutil.Process(), Usage()
    processes = [server, *server.children()]

    async def sample() -> None:
        while True:
            usage.megabytes = max(usage.megabytes, sum(one.memory_info().rss for one in processes) / 1e6)
            usage.threads = max(usage.threads, sum(one.num_threads() for one in processes))
            await asyncio.sleep(0.5)

    def clocks() -> tuple[float, float, float, float]:
        served = sum(sum(one.cpu_times()[:2]) for one in processes)
        return time.monotonic(), served, sum(benchmark.cpu_times()[:2]), psutil.cpu_times().idle

    before = clocks()
    sampling = asyncio.create_task(sample())
    try:
        yield usage
    finally:
        sampling.cancel()
    seconds, served, own, idle = (end - start for start, end in zip(before, clocks(), strict=True))
    usage.server_cores = served / seconds
    usage.other_cores = max(0.0, (os.cpu_count() or 1) - (idle + served + own) / seconds)
    # Each connection opens the write-ahead log for itself.
    usage.connections = sum(file.path.endswith("-wal") for file in server.open_files())


def allow_open_files(count: int) -> None:
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))
