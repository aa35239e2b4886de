"""Seating by rank, for a field numbered from the best down: neighbours together in Swiss, apart in a bracket."""

from collections.abc import Callable
from itertools import accumulate, pairwise

import numpy as np

from tournaments.draw.dice import Dice
from tournaments.draw.field import Field, Numbers, Seating
from tournaments.draw.search import TEAM, Cost, Heat, Search, pair_costs

RANK = 10  # for each place between two players at a table
STEPS = 20_000
TURN = 150 * RANK
COOLING = [Heat(noise, TURN) for noise in (300, 240, 190, 150, 120, 90, 70, 50, 30, 5)]


def swiss(field: Field, dice: Dice, progress: Callable[[float], None]) -> Seating:
    seating = _in_order(field)
    if len(seating) == 1:
        return [dice.shuffled(seating[0])]
    field.turns[0] += 10_000  # table 1 is the leader's, and the smaller tables come first
    ranks = np.arange(field.count)
    costs = pair_costs(field, repeat=200 * RANK * field.count)
    costs[:-1, :-1] += RANK * abs(ranks[:, None] - ranks)
    search = Search(field, costs, [seating], dice)
    search.run(COOLING, min(STEPS, 250 * field.count), Cost(0, 0), progress)
    while search.best.pairs // TEAM > field.fewest_team_pairs():  # some swap always parts one more pair
        search.run(COOLING[-1:], 1, Cost(0, 0), lambda done: None)
    return [dice.shuffled(table) for table in sorted(search.result()[0], key=lambda table: (len(table), min(table)))]


def _in_order(field: Field) -> Seating:
    """Runs of neighbours, with the larger tables wherever in the standings people have had fewest turns at one."""
    small, larger = field.sizes[0], field.count - field.sizes[0] * len(field.sizes)
    best: dict[int, tuple[int, list[int]]] = {0: (0, [small])}  # by the number of larger tables so far
    for table in range(1, len(field.sizes)):
        grown = {used: (turns, [*sizes, small]) for used, (turns, sizes) in best.items()}
        for used, (turns, sizes) in best.items():
            start = table * small + used
            option = (turns + int(field.turns[start : start + small + 1].sum()), [*sizes, small + 1])
            if used < larger:
                grown[used + 1] = min(option, grown.get(used + 1, option))
        best = grown
    return sorted((list(range(*run)) for run in pairwise([0, *accumulate(best[larger][1])])), key=len)


def bracket(field: Field, dice: Dice) -> Seating:
    tables = len(field.sizes)
    snake = [
        table
        for row in range(max(field.sizes))
        for table in range(tables)[:: -1 if row % 2 else 1]
        if row < field.sizes[table]
    ]
    table_of = np.array(snake, np.int64)
    _part_team_mates(table_of, field.team[:-1], tables, dice)
    return [np.flatnonzero(table_of == table).tolist() for table in range(tables)]


def _part_team_mates(table: Numbers, team: Numbers, tables: int, dice: Dice) -> None:
    """Tries the nearest seeds first, and further ones only when those are no help. A table's top seed never moves."""
    count = len(table)
    members = np.zeros((count, tables), np.int64)
    np.add.at(members, (team, table), 1)
    reach = 1
    while reach < 2 * count:
        swapped = False
        for one in reversed(range(tables, count)):
            mates = members[team[one]]
            if mates[table[one]] < 2:
                continue
            near = np.arange(max(tables, one - reach), min(count, one + reach + 1))
            near = near[(team[near] != team[one]) & (table[near] != table[one])]
            joined = mates[table[near]] + members[team[near], table[one]]
            parted = mates[table[one]] + members[team[near], table[near]] - 2
            if len(helpful := near[joined < parted]):
                nearest = helpful[abs(helpful - one) == abs(helpful - one).min()]
                pair = np.array([one, nearest[dice.below(len(nearest))]])
                members[team[pair], table[pair]] -= 1
                table[pair] = table[pair[::-1]]
                members[team[pair], table[pair]] += 1
                swapped = True
        if not swapped:
            reach *= 2
