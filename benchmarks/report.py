"""Prints each figure beside its target, and remembers whether any was missed."""

import math
import os
import platform
import sqlite3
from collections.abc import Sequence

import psutil


def percentile(values: Sequence[float], percent: int) -> float:
    """By nearest rank. With nothing measured it is infinite, so that it misses any target."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1] if values else math.inf


def machine() -> str:
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    return f"{system}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"


class Report:
    def __init__(self, title: str) -> None:
        self.misses = 0
        print(f"{title}\n{machine()}, load average {psutil.getloadavg()[0]:.2f}", flush=True)

    def heading(self, text: str) -> None:
        print(f"\n{text}", flush=True)

    def figure(self, name: str, value: float, unit: str = "", *, at_most: float | None = None) -> None:
        line = f"  {name:<36}{_shown(value):>8} {unit:<3}"
        if at_most is not None:
            missed = not value <= at_most
            self.misses += missed
            target = f"at most {at_most:g} {unit}"
            line += f"  {target:<16}{'MISSED' if missed else 'ok'}"
        print(line.rstrip(), flush=True)

    def close(self) -> int:
        """The exit status."""
        print(f"\nTargets missed: {self.misses}" if self.misses else "\nEvery target is met.")
        return 1 if self.misses else 0


def _shown(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:,.{2 if value < 10 else 1}f}"
