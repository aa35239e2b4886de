"""Who sits where. Fixed tables come first, then team-mates apart, then close turns at larger tables, then no repeats.

Close is at most 1 apart by the last of a run of rounds, and at most 2 apart after every Swiss round.

The same arguments give the same draw on any machine: budgets count steps, never time. A history may hold players who
have left, lack latecomers, and have been changed by hand. A player with no team is absent from `teams`, or has "".
`fixed` gives the table, from 0, of each player who has one. Without any, it changes nothing in a draw.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from tournaments.draw.dice import Dice
from tournaments.draw.field import Field, Seating, at_larger_tables
from tournaments.draw.fixed import renumbered
from tournaments.draw.ranked import bracket, swiss
from tournaments.draw.rounds import STEPS, next_rounds, rounds_together

__all__ = [
    "Compromise",
    "Seating",
    "away_from_fixed",
    "compromises",
    "draw_bracket",
    "draw_round",
    "draw_swiss",
    "plan_rounds",
]

Progress = Callable[[float], None]  # is told the share done, rising to 1


@dataclass(frozen=True)
class Compromise:
    kind: Literal["repeat", "team", "large_table", "fixed_table"]
    table: int  # from 0
    players: tuple[int, ...]
    times: int  # the pair's meetings or each player's turns, counting this one; for a team, how many sit together
    fixed_table: int | None = None  # from 0: where the player should have been


def draw_round(
    field: Sequence[int],
    teams: Mapping[int, str],
    history: Sequence[Seating],
    *,
    rounds_left: int,
    seed: int,
    progress: Progress | None = None,
    fixed: Mapping[int, int] | None = None,
) -> Seating:
    """The next of `rounds_left` rounds, chosen to leave room for the others. Each may have its own seed."""
    report = progress or _unwatched
    dice = Dice(seed, len(history))
    players = Field(sorted(field), teams, history, fixed)
    rounds = next_rounds(players, history, max(1, rounds_left), dice, STEPS, report)
    report(1)
    return players.named(renumbered(players, players.numbered(rounds[0])))


def plan_rounds(
    field: Sequence[int], teams: Mapping[int, str], *, rounds: int, seed: int, progress: Progress | None = None
) -> list[Seating]:
    report = progress or _unwatched
    players, dice = Field(sorted(field), teams, []), Dice(seed)
    plan: list[Seating] = []
    while left := rounds - len(plan):
        count = rounds_together(players, len(plan), left)
        steps = STEPS * (1 + count // 3)
        for seating in next_rounds(players, plan, left, dice, steps, _part(report, len(plan), count, rounds)):
            players.remember(seating)
            plan.append(seating)
        report(len(plan) / rounds)
    return plan


def draw_swiss(
    ranked: Sequence[int],
    teams: Mapping[int, str],
    history: Sequence[Seating],
    *,
    seed: int,
    progress: Progress | None = None,
    fixed: Mapping[int, int] | None = None,
) -> Seating:
    """Seats neighbours in the standings together. `ranked` has the best first, who gets the first free table."""
    report = progress or _unwatched
    field = Field(ranked, teams, history, fixed)
    seating = swiss(field, Dice(seed, len(history)), report)
    report(1)
    return field.named(renumbered(field, seating))


def draw_bracket(
    seeded: Sequence[int], teams: Mapping[int, str], *, seed: int, fixed: Mapping[int, int] | None = None
) -> Seating:
    """By snake, with the top seeds at the smaller tables. Team-mates are parted by swaps among near seeds."""
    field = Field(seeded, teams, [], fixed)
    return field.named(renumbered(field, bracket(field, Dice(seed))))


def away_from_fixed(seating: Seating, fixed: Mapping[int, int]) -> list[Compromise]:
    return [
        Compromise("fixed_table", number, (player,), 1, fixed[player])
        for number, table in enumerate(seating)
        for player in table
        if fixed.get(player, number) != number
    ]


def compromises(
    seating: Seating, teams: Mapping[int, str], history: Sequence[Seating], *, spread: int = 1
) -> list[Compromise]:
    """Table by table. `spread` is how far apart turns at larger tables may be without a mention."""
    sat: dict[int, set[tuple[int, int]]] = {player: set() for table in seating for player in table}
    for past_round, past in enumerate(history):
        for number, table in enumerate(past):
            for player in sat.keys() & table:
                sat[player].add((past_round, number))
    larger = set(at_larger_tables(seating))
    turns = Counter(player for past in [*history, seating] for player in at_larger_tables(past))
    fewest = min((turns[player] for player in sat), default=0)

    found = []
    for number, table in enumerate(seating):
        for team in dict.fromkeys(filter(None, map(teams.get, table))):
            if len(mates := tuple(player for player in table if teams.get(player) == team)) > 1:
                found.append(Compromise("team", number, mates, len(mates)))
        for one, other in combinations(table, 2):
            if before := len(sat[one] & sat[other]):
                found.append(Compromise("repeat", number, (one, other), before + 1))
        for player in table:
            if player in larger and turns[player] > fewest + spread:
                found.append(Compromise("large_table", number, (player,), turns[player]))
    return found


def _unwatched(done: float) -> None:
    pass


def _part(progress: Progress, start: int, length: int, whole: int) -> Progress:
    return lambda done: progress((start + done * length) / whole)
