"""The real site as a child process on loopback, for tests, benchmarks and checks."""

import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, Self

ROOT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, str(ROOT / "manage.py"))
# Left out, or a benchmark would write its games into the database that the shell points at.
_OWN_SETTINGS = ("MIGHTY_", "DJANGO_", "DATABASE_URL", "CELERY_")


class Site:
    """Keeps its port and its data across restarts, as a laptop would."""

    # Gives an empty, migrated database for a new site to copy, which takes seconds less than migrating its own.
    blank_database: ClassVar[Callable[[], Path] | None] = None

    def __init__(self, folder: Path, env: Mapping[str, str] | None = None, command: Sequence[str] = MANAGE) -> None:
        self.folder = folder
        self.command = command
        self.port = 0
        self.options: Sequence[str] = ()  # for `serve`
        self.log = folder / "server.log"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(_OWN_SETTINGS)}
        self.env = {**inherited, "MIGHTY_DATA_DIR": str(folder), **(env or {})}

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def start(self) -> Self:
        self.folder.mkdir(parents=True, exist_ok=True)
        database = self.folder / "mighty.sqlite3"
        if Site.blank_database and "DATABASE_URL" not in self.env and not database.exists():
            shutil.copy(Site.blank_database(), database)
        with self.log.open("a") as log:
            arguments = [*self.command, "serve", "--port", str(self.port), *self.options]
            self.process = subprocess.Popen(
                arguments, cwd=self.folder, env=self.env, stdout=subprocess.PIPE, stderr=log, text=True
            )
        assert self.process.stdout
        if not (address := re.search(r"127\.0\.0\.1:(\d+)/", self.process.stdout.readline())):
            self.kill()
            raise RuntimeError(f"The site did not start:\n{self.log.read_text()}")
        self.port = int(address[1])
        return self

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        if self.process.returncode is None:
            # Windows cannot send Ctrl-C to one child alone. There SIGTERM ends a process at once.
            self.process.send_signal(signal.SIGTERM if sys.platform == "win32" else how)
            self.process.communicate(timeout=20)

    def kill(self) -> None:
        """As a power cut would."""
        if self.process.returncode is None:
            self.process.kill()
            self.process.communicate(timeout=20)

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Another command, on the same data."""
        self.folder.mkdir(parents=True, exist_ok=True)
        command = [*self.command, *arguments]
        return subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, text=True, check=False)

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.stop()
