"""Plays out draws and counts what went wrong, sharing no counting with the code that draws. The tests use it too."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import comb

from tournaments.draw.seating import Seating, draw_round, draw_swiss

NO_REPEATS = [(25, 6), (30, 5), (35, 7), (40, 8), (45, 9), (50, 8), (60, 8), (63, 5), (100, 8), (500, 8)]
# Five from one table, split over 2, 3 or 4 tables, keep 4, 2 or 1 pairs: 8, 6 or 4 for each of the 6 pairs of rounds.
PROVEN_MINIMUM = {(10, 4): 48, (15, 4): 36, (20, 4): 24}
EVEN_UNIVERSITIES = (8, 8, 8, 8, 8, 8, 8, 7)
UNEVEN_UNIVERSITIES = (12, 11, 10, 8, 7, 6, 5, 4)


def teams_of(sizes: Sequence[int]) -> dict[int, str]:
    return dict(enumerate(f"University {number}" for number, size in enumerate(sizes) for _ in range(size)))


def pairs(plan: Sequence[Seating]) -> list[tuple[int, int]]:
    return [pair for seating in plan for table in seating for pair in combinations(sorted(table), 2)]


def repeats(plan: Sequence[Seating]) -> int:
    return sum(comb(meetings, 2) for meetings in Counter(pairs(plan)).values())


def team_pairs(plan: Sequence[Seating], teams: Mapping[int, str]) -> int:
    return sum(bool(teams.get(one)) and teams.get(one) == teams.get(other) for one, other in pairs(plan))


def turn_spread(plan: Sequence[Seating]) -> int:
    """The most turns that anyone had at a table of more than five, less the fewest."""
    turns: Counter[int] = Counter()
    for table in (table for seating in plan for table in seating):
        turns.update(dict.fromkeys(table, int(len(table) > 5)))
    return max(turns.values()) - min(turns.values())


def round_by_round(players: int, rounds: int, teams: Mapping[int, str], seed: int) -> Iterator[Seating]:
    """With a new seed for every round, as when a director draws again."""
    history: list[Seating] = []
    for done in range(rounds):
        history.append(draw_round(range(players), teams, history, rounds_left=rounds - done, seed=100 * seed + done))
        yield history[-1]


def swiss_rounds(players: int, rounds: int, teams: Mapping[int, str], seed: int) -> Iterator[tuple[Seating, float]]:
    """Each round, with the mean gap between a table's best and worst rank. Players are equally strong."""
    luck = random.Random(seed)
    totals = dict.fromkeys(luck.sample(range(players), players), 0)
    history: list[Seating] = []
    for _ in range(rounds):
        ranked = sorted(totals, key=lambda player: -totals[player])
        rank = {player: place for place, player in enumerate(ranked)}
        seating = draw_swiss(ranked, teams, history, seed=seed)
        history.append(seating)
        places = [[rank[player] for player in table] for table in seating]
        yield seating, sum(max(table) - min(table) for table in places) / len(seating)
        for table in seating:
            for _ in table:
                stake = luck.randint(1, 8) * luck.choice((1, 1, -1))
                for player, share in zip(luck.sample(table, 5), (2, 1, -1, -1, -1), strict=True):
                    totals[player] += stake * share
