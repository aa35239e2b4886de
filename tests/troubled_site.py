"""`mighty`, with some more kinds of job. Each run adds a line to a file in the data folder that is named for it."""

import os
import signal
import sys
import time
from datetime import timedelta
from functools import partial
from pathlib import Path

from tests.databases import database_of
from tools.site import ROOT

COMMAND = [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(ROOT)!r}); import {__name__} as it; it.main()"]


def ask_for(site, task, argument=1):
    long_ago = "'2020-01-01 00:00:00'"
    with database_of(site) as database:
        database.execute(
            "INSERT INTO clubs_job (task, argument, due_at, waits_from, started, running, tries, failure, set_aside)"
            f" VALUES ('{task}', {argument}, {long_ago}, {long_ago}, false, false, 0, '', false)"
        )


def _linger():
    for _ in range(1200):
        if Path("enough").exists():
            return
        time.sleep(0.05)


TROUBLES = {
    "succeed": lambda: None,
    "exhaust": lambda: bytearray(sys.maxsize // 2),  # more than any machine has, so it fails at once
    "end-the-worker": sys.exit,
    "kill": lambda: os.kill(os.getpid(), signal.SIGKILL),
    "linger": _linger,
}


def _run(name, argument):
    with Path(f"{name}-{argument}").open("a") as runs:
        runs.write("run\n")
    TROUBLES[name]()


def main():
    import django  # noqa: PLC0415

    from mighty_site import celery, cli  # noqa: F401, PLC0415

    django.setup()
    from clubs import jobs  # noqa: PLC0415

    jobs.LEASE = timedelta(seconds=2)
    for name in TROUBLES:
        jobs.Task(name, partial(_run, name))
    cli.main()
