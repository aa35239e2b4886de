"""Keeps processes running: several web processes on one listening socket, or a worker."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess

from django.db import connections

CHECK_SECONDS = 1
STOP_SECONDS = 5  # longer than a server gives its open requests
STOPS = (signal.SIGINT, signal.SIGTERM)

logger = logging.getLogger(__name__)


def supervise(
    count: int,
    serve: Callable[[], None],
    when_started: Callable[[], None],
    *,
    kind: str = "web process",
    stop_seconds: float | None = STOP_SECONDS,
) -> None:
    """Until Ctrl-C or SIGTERM. It forks, so the caller must have started no thread."""
    connections.close_all()  # or the children would share one
    for stop in STOPS:  # a shell starts its background jobs with SIGINT ignored
        signal.signal(stop, signal.default_int_handler)
    children: list[BaseProcess] = []
    try:
        with suppress(KeyboardInterrupt):
            children.extend(_start(serve) for _ in range(count))
            when_started()
            while True:
                time.sleep(CHECK_SECONDS)
                for place, child in enumerate(children):
                    if not child.is_alive():
                        logger.warning("A %s ended with status %s. Starting another.", kind, child.exitcode)
                        children[place] = _start(serve)
    finally:
        for child in children:
            child.terminate()
        with suppress(KeyboardInterrupt):  # a second one ends the wait
            for child in children:
                child.join(stop_seconds)
        for child in children:
            child.kill()


def _start(serve: Callable[[], None]) -> BaseProcess:
    child = multiprocessing.get_context("fork").Process(target=_run_child, args=[serve])
    # Python forgets a signal that reaches a child in its first moments, so they wait until it is ready.
    signal.pthread_sigmask(signal.SIG_BLOCK, STOPS)
    try:
        child.start()
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPS)
    return child


def _run_child(serve: Callable[[], None]) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPS)
    threading.Thread(target=_stop_with_parent, name="parent", daemon=True).start()
    with suppress(KeyboardInterrupt):
        serve()


def _stop_with_parent() -> None:
    """An orphan would keep the port, and the site could not be started again."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
