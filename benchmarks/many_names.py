"""Imports a sheet of 8,000 different names, rates them and closes their season, in a process capped at 1 GB."""

import json
import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Report
from tools.site import Site

NAMES = 8000
CAP_MB = 1024
SHAPES = {
    "apart": "Everyone plays one game",
    "hosted": "Each game is four newcomers and one of 50 regulars",
    "tangled": "Everyone plays ten games with strangers, which is past the limit",
}

# The cap is on address space, which Linux enforces and macOS does not.
_RUN = """
import json, resource, time
resource.setrlimit(resource.RLIMIT_AS, (%(cap)d << 20, %(cap)d << 20))
from django.core.management import call_command
from django.test import Client
from clubs.access import as_administrator
from clubs.models import User
from clubs.services.clubs import create_club
from leaderboards.ratings import bring_up_to_date
owner = User.objects.create_user("secretary")
create_club(owner=owner, data={"name": "Aces", "slug": "aces"})
club = as_administrator("aces").club
season = club.seasons.create(name="2020", starts="2020-01-01", ends="2020-12-31")
call_command("import_scores", "sheet.csv", "--club", "aces", "--date", "2020-06-01")
began = time.process_time()
bring_up_to_date(club)
rated = time.process_time()
client = Client(SERVER_NAME="localhost")
client.force_login(owner)
close = f"/c/aces/seasons/{season.pk}/close/"
statuses = [client.get(close).status_code, client.post(close).status_code, client.get("/c/aces/ranking/").status_code]
print(json.dumps({
    "rating": rated - began,
    "closing": time.process_time() - rated,
    "failed": sum(status != wanted for status, wanted in zip(statuses, (200, 302, 200))),
    "rated": len(club.ratings.get(season=None, rules_key="").figures),
    "peak": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss,
}))
"""


def tables(shape: str) -> Iterator[list[int]]:
    chance, everyone = random.Random(1), list(range(NAMES))
    if shape == "hosted":
        yield from ([chance.randrange(50), *everyone[at : at + 4]] for at in range(50, NAMES, 4) if at + 4 <= NAMES)
        return
    for _ in range(10 if shape == "tangled" else 1):
        chance.shuffle(everyone)
        yield from (everyone[at : at + 5] for at in range(0, NAMES, 5))


def sheet(shape: str) -> Iterator[str]:
    yield "Game,Declarer,Friend,Bid,Points,Defenders"
    for game, table in enumerate(tables(shape), 1):
        declarer, friend, *defenders = (f"N{player}" for player in table)
        yield f"{game},{declarer},{friend},15H,16,{'/'.join(defenders)}"


def main() -> int:
    report = Report(f"{NAMES:,} different names, under a cap of {CAP_MB:,} MB")
    for shape, words in SHAPES.items():
        with tempfile.TemporaryDirectory() as folder:
            site = Site(Path(folder), {"OPENBLAS_NUM_THREADS": "2"})  # each thread reserves address space
            (site.folder / "sheet.csv").write_text("\n".join(sheet(shape)))
            site.run("migrate").check_returncode()
            done = site.run("shell", "--verbosity", "0", "--command", _RUN % {"cap": CAP_MB})
        if done.returncode:
            raise RuntimeError(done.stderr)
        figures = json.loads(done.stdout.splitlines()[-1])
        report.heading(words)
        report.figure("Players with a rating", figures["rated"])
        report.figure("Rating them, CPU time", figures["rating"], "s", at_most=5)
        report.figure("Closing the season, CPU time", figures["closing"], "s")
        report.figure("Requests that failed", figures["failed"], at_most=0)
        megabytes = figures["peak"] / (2**20 if sys.platform == "darwin" else 2**10)
        report.figure("Memory, at its peak", megabytes, "MB", at_most=500)
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
