import unicodedata
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from clubs.people_lists import ListedPerson, has_headings, open_roster, read_people
from common.commands import MightyCommand
from common.csv_out import Row, csv_text
from common.inputs import MAX_NAME_LENGTH, quoted, read_name, read_text, read_whole
from common.refusals import Problem, Problems, Refusal
from common.text import Text
from tournaments.draw.field import at_larger_tables
from tournaments.draw.seating import compromises, plan_rounds
from tournaments.draw.sizes import TABLE
from tournaments.models import MAX_ENTRANTS, MAX_ROUNDS


class Command(MightyCommand):
    help = "Prints a seating plan as CSV, with team-mates apart, even turns at larger tables and few repeat meetings."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        who = parser.add_mutually_exclusive_group(required=True)
        who.add_argument("--players", type=int, metavar="N", help="numbered from 1")
        who.add_argument("--roster", type=Path, metavar="FILE", help="a sheet of names and, optionally, teams")
        parser.add_argument("--rounds", type=int, required=True, metavar="R")
        parser.add_argument("--seed", type=int, default=0, metavar="S", help="the same seed gives the same plan")

    def run(self, *, players: int | None, roster: Path | None, rounds: int, seed: int, **options: Any) -> None:
        read_whole(rounds, "--rounds", 1, MAX_ROUNDS)
        if roster is None:
            entrants = [(str(n + 1), "") for n in range(read_whole(players, "--players", TABLE, MAX_ENTRANTS))]
        else:
            grid = open_roster(roster)
            entrants = _entrants(read_people(grid, teams=True))
            if not has_headings(grid):
                note = Text("No column is headed “name”, so “%(name)s” is taken for a player.", name=entrants[0][0])
                self.stderr.write(str(note))
            elif not any(team for _, team in entrants):
                self.stderr.write(str(Text("Nobody has a team. To keep team-mates apart, head a column “team”.")))
        teams = {number: _team_key(team) for number, (_, team) in enumerate(entrants)}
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
        taken = Counter(player for seating in plan for player in at_larger_tables(seating))
        turns = sorted(taken[player] for player in range(len(entrants)))
        if turns[-1] - turns[0] > 1:
            note = Text("Turns at a larger table range from %(low)s to %(high)s.", low=turns[0], high=turns[-1])
            self.stderr.write(str(note))


def _team_key(team: str) -> str:
    return unicodedata.normalize("NFKC", team).casefold().replace(" ", "").rstrip(".")


def _entrants(people: list[ListedPerson]) -> list[tuple[str, str]]:
    """Each one's name and team."""
    if not TABLE <= len(people) <= MAX_ENTRANTS:
        message = Text("A draw needs from %(low)s to %(high)s players.", low=TABLE, high=MAX_ENTRANTS)
        raise Refusal(Problem("--roster", "out_of_range", message))

    problems, entrants = Problems(), dict[tuple[str, str], tuple[str, str]]()
    for person in people:
        where = f"row {person.line}"
        with problems.gathering():
            name = read_name(person.name, f"{where}, name")
            team = read_text(person.label, f"{where}, team", limit=MAX_NAME_LENGTH)
            if (name, _team_key(team)) in entrants:
                message = Text("“%(name)s” is listed twice. Add something to tell them apart.", name=quoted(name))
                problems.add(where, "duplicate", message)
            entrants[name, _team_key(team)] = name, team
    problems.refuse_if_any()
    return list(entrants.values())
