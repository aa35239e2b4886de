"""A separate worker beside the real site, for tests and benchmarks of the hosted set-up."""

import subprocess
from typing import Self

from tools.site import Site


class Worker:
    """Has the site's settings and its data folder."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.log = site.folder / "worker.log"

    def __enter__(self) -> Self:
        site = self.site
        site.folder.mkdir(parents=True, exist_ok=True)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*site.command, "worker"], cwd=site.folder, env=site.env, stdout=subprocess.DEVNULL, stderr=log
            )
        return self

    def __exit__(self, *error: object) -> None:
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.process.kill()
