import csv
import io
from argparse import ArgumentParser
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from pathlib import Path
from typing import Any

from common.commands import MightyCommand
from common.csv_out import Row, csv_text
from common.inputs import NAME_LIMIT, quoted, read_name, read_text, read_whole, tidy
from common.refusals import Problem, Problems, Refusal
from common.text import Text
from tournaments.draw.seating import compromises, plan_rounds
from tournaments.draw.sizes import TABLE
from tournaments.models import MOST_ENTRANTS, MOST_ROUNDS

ROSTER_MEGABYTES = 10


class Command(MightyCommand):
    help = "Prints a seating plan as CSV, with team-mates kept apart and as few repeat meetings as it can find."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        who = parser.add_mutually_exclusive_group(required=True)
        who.add_argument("--players", type=int, metavar="N", help="numbered from 1")
        who.add_argument("--roster", type=Path, metavar="FILE", help="CSV with the columns name and, optionally, team")
        parser.add_argument("--rounds", type=int, required=True, metavar="R")
        parser.add_argument("--seed", type=int, default=0, metavar="S", help="the same seed gives the same plan")

    def run(self, *, players: int | None, roster: Path | None, rounds: int, seed: int, **options: Any) -> None:
        read_whole(rounds, "--rounds", 1, MOST_ROUNDS)
        if roster is None:
            entrants = [(str(n + 1), "") for n in range(read_whole(players, "--players", TABLE, MOST_ENTRANTS))]
        else:
            entrants = _entrants(_read_rows(roster))
        teams = {number: team.casefold() for number, (_, team) in enumerate(entrants)}
        plan = plan_rounds(range(len(entrants)), teams, rounds=rounds, seed=seed)

        rows: list[Row] = [("round", "table", "player", "team")]
        for number, seating in enumerate(plan, 1):
            rows += [(number, table, *entrants[one]) for table, seats in enumerate(seating, 1) for one in seats]
        self.stdout.write(csv_text(rows, line_end="\n"), ending="")

        kinds = Counter(one.kind for n, seating in enumerate(plan) for one in compromises(seating, teams, plan[:n]))
        if kinds["team"]:
            self.stderr.write(str(Text("Times that team-mates share a table: %(times)s.", times=kinds["team"])))
        if kinds["repeat"]:
            self.stderr.write(str(Text("Times that a pair meets again: %(times)s.", times=kinds["repeat"])))


def _refusal(code: str, message: Text) -> Refusal:
    return Refusal(Problem("--roster", code, message))


def _read_rows(path: Path) -> list[list[str]]:
    """The file's cells, headings included."""
    limit = ROSTER_MEGABYTES * 2**20
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        message = Text("%(file)s cannot be read: %(reason)s.", file=str(path), reason=error.strerror)
        raise _refusal("unreadable", message) from error
    if len(data) > limit:
        raise _refusal("too_large", Text("A roster can be at most %(limit)s MB.", limit=ROSTER_MEGABYTES))
    for encoding in ["utf-16"] if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else ["utf-8-sig", "cp949"]:
        try:
            text = data.decode(encoding)
            delimiter = max(",\t;", key=text.lstrip().partition("\n")[0].count)
            if "\0" not in text:
                return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True))
        except (UnicodeError, csv.Error):
            continue
    raise _refusal("not_csv", Text("This cannot be read as CSV. Save it as CSV in UTF-8, CP949 or UTF-16."))


def _entrants(rows: list[list[str]]) -> list[tuple[str, str]]:
    """Each one's name and team."""
    filled = [(number, row) for number, row in enumerate(rows, 1) if any(map(tidy, row))]
    headings = [tidy(heading).casefold() for heading in filled.pop(0)[1]] if filled else []
    if "name" not in headings:
        raise _refusal("no_name_column", Text("The first row must have the heading “name”, and may have “team”."))
    if not TABLE <= len(filled) <= MOST_ENTRANTS:
        message = Text("A draw needs from %(low)s to %(high)s players.", low=TABLE, high=MOST_ENTRANTS)
        raise _refusal("out_of_range", message)

    problems, entrants = Problems(), dict[tuple[str, str], None]()
    for number, row in filled:
        cells, where = dict(zip(headings, row, strict=False)), f"row {number}"
        with problems.gathering():
            name = read_name(cells.get("name"), f"{where}, name")
            team = read_text(cells.get("team"), f"{where}, team", limit=NAME_LIMIT)
            if (name, team) in entrants:
                message = Text("“%(name)s” is listed twice. Add something to tell them apart.", name=quoted(name))
                problems.add(where, "duplicate", message)
            entrants[name, team] = None
    problems.refuse_if_any()
    return list(entrants)
