"""A series' two tables, as anyone may know them. No hidden name gets into a row."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from common.ranks import shared_ranks
from series.people import Person, Universities
from series.points import Score, keep_best, points_by_rank, team_points


@dataclass(frozen=True)
class Row:
    name: str  # empty for a university, and for someone hidden
    team: str
    points: Fraction
    scores: list[Score]
    hidden_as: int | None = None  # the number that a tournament shows in place of their name
    rank: int = 0


@dataclass(frozen=True)
class Standings:
    players: list[Row]
    teams: list[Row]


def standings_of(
    people: Sequence[Person], universities: Universities, by_place: Sequence[Fraction] | None, best: int | None
) -> Standings:
    ranks = defaultdict(list)
    for person in people:
        for entry in person.ranked:
            ranks[entry.leg].append(entry.rank or 0)
    worth = {leg: points_by_rank(all_ranks, by_place) for leg, all_ranks in ranks.items()}

    players = []
    for_teams: defaultdict[str, defaultdict[int, list[Fraction]]] = defaultdict(lambda: defaultdict(list))
    for person in people:
        won = {entry.leg: worth[entry.leg][entry.rank or 0] for entry in person.ranked}
        for entry in person.ranked:
            for_teams[universities[entry.team_key]][entry.leg].append(won[entry.leg])
        if won:
            row = _row(person.known_by.name, universities[person.known_by.team_key], won, best)
            # Their points in a tournament that shows their name would say who they are.
            players.append(replace(row, name="", scores=[], hidden_as=person.known_by.id) if person.hidden else row)
    teams = [
        _row("", team, {leg: team_points(points) for leg, points in legs.items()}, best)
        for team, legs in for_teams.items()
        if team
    ]
    return Standings(_ranked(players), _ranked(teams))


def _row(name: str, team: str, won: dict[int, Fraction], best: int | None) -> Row:
    scores = keep_best(won, best)
    return Row(name, team, sum((one.points for one in scores if one.counted), Fraction()), scores)


def _ranked(rows: list[Row]) -> list[Row]:
    """Among equals the hidden come last, by number, because the alphabet would tell."""
    ranks = shared_ranks([row.points for row in rows])
    ranked = [replace(row, rank=rank) for row, rank in zip(rows, ranks, strict=True)]
    return sorted(ranked, key=lambda row: (row.rank, row.hidden_as or 0, row.name, row.team))
