"""Seating by rank, for a field numbered from the best down: neighbours together in Swiss, apart in a bracket."""

from collections.abc import Callable, Sequence
from copy import copy
from itertools import accumulate, pairwise

import numpy as np

from tournaments.draw.dice import Dice
from tournaments.draw.field import Field, Numbers, Seating, at_larger_tables
from tournaments.draw.fixed import added_cost, gathered, is_gathered
from tournaments.draw.search import TEAM, Cost, Heat, Search, pair_costs

SWISS_SPREAD = 2  # how far apart turns at larger tables may be. At 1, turns would choose the tables, and not ranks.
OUTLOOK = 4  # rounds for which a draw leaves room to keep to that
RANK = 10  # for each place between two players at a table
STEPS = 20_000
REHEATS = 5
TURN = 150 * RANK
COOLING = [Heat(noise, TURN) for noise in (300, 240, 190, 150, 120, 90, 70, 50, 30, 5)]
# What seating someone at a larger table costs, in turns: the leader, and then anyone for each turn beyond the spread.
LEADER = 10_000
BEYOND = 100 * LEADER


def swiss(field: Field, dice: Dice, progress: Callable[[float], None]) -> Seating:
    if len(field.sizes) == 1:
        return [dice.shuffled(range(field.count))]
    fairest = field.fairest_turns(1, range(field.count))
    seating = _within(SWISS_SPREAD, field, fairest, dice, progress)
    if _outlook(field, at_larger_tables(seating)) > _outlook(field, fairest):
        seating = _within(1, field, fairest, dice, lambda done: None)
    seating.sort(key=lambda table: (0 not in table, len(table), min(table)))  # table 1 is the leader's
    return [dice.shuffled(table) for table in seating]


def _outlook(field: Field, takers: list[int]) -> int:
    """How far the next rounds must exceed the spread after these turns. A big team that falls behind stays behind."""
    field = copy(field)
    field.turns = field.turns_after(takers)
    later = (field.turns_after(field.fairest_turns(rounds, range(field.count))) for rounds in range(1, OUTLOOK + 1))
    return sum(max(0, int(np.ptp(turns[:-1])) - SWISS_SPREAD) for turns in later)


def _within(spread: int, field: Field, fairest: list[int], dice: Dice, progress: Callable[[float], None]) -> Seating:
    """A round that leaves turns at most `spread` apart, or else no further apart than the `fairest` takers would."""
    beyond = _beyond(spread, field.turns[:-1], field.turns_after(fairest)[:-1])
    field = copy(field)
    field.turns = field.turns + BEYOND * np.append(beyond - beyond.min(), 0)
    field.turns[0] += LEADER
    seating = _searched(field, _in_order(field), dice, progress)
    if beyond[at_larger_tables(seating)].sum() > beyond[fairest].sum():  # team-mates were in the way
        seating = _searched(field, field.dealt_fairly(1, dice)[0], dice, lambda done: None)
    return seating


def _beyond(spread: int, turns: Numbers, at_best: Numbers) -> Numbers:
    """For each player: above 0 if a turn now would be too many, below 0 if they are owed one, and otherwise 0.

    The turns may end in any band that holds them as they would be `at_best`. This takes the one that binds the fewest
    players, sparing the leader if it can. If no band will do, as after a late arrival, it keeps the most turns down.
    """
    lowest = int(at_best.max()) - spread
    bands = [
        np.maximum(turns + 1 - (floor + spread), 0) - np.maximum(floor - turns, 0)
        for floor in range(lowest, max(lowest, int(at_best.min())) + 1)
    ]
    return min(bands, key=lambda beyond: (beyond[0] < 0, np.count_nonzero(beyond)))


def _searched(field: Field, start: Seating, dice: Dice, progress: Callable[[float], None]) -> Seating:
    ranks, repeat = np.arange(field.count), 200 * RANK * field.count
    costs = pair_costs(field, repeat)
    costs[:-1, :-1] += RANK * abs(ranks[:, None] - ranks)
    search = Search(field, costs, [start], dice, TURN)
    search.run(COOLING, min(STEPS, 250 * field.count), Cost(0, 0), progress)
    while search.best.pairs // TEAM > field.fewest_team_pairs():  # some swap always parts one more pair
        search.run(COOLING[-1:], 1, Cost(0, 0), lambda done: None)
    if not is_gathered(field, found := search.result()[0]):
        start = gathered(field, found, lambda *swap: (added_cost(costs, *swap),))
        search = Search(field, costs, [start], dice, TURN, field.pinned)
        search.run(COOLING, min(STEPS, 250 * field.count), Cost(0, 0), lambda done: None)
    elif field.pinned:
        search = Search(field, costs, [found], dice, TURN, field.pinned)
    # With some players bound to their size of table, the last repeats go only under noise as loud as a repeat.
    reheating, steps = [Heat(repeat // 5, TURN)] * 3 + COOLING[::3], 100 * field.count
    for _ in range(0 if field.fewest_repeats(1) else min(REHEATS, STEPS // steps)):
        if field.repeats(search.result()[0]):
            search.run(reheating, steps, Cost(0, 0), lambda done: None)
    return search.result()[0]


def _in_order(field: Field) -> Seating:
    """Runs of neighbours, with the larger tables wherever in the standings people have had fewest turns at one."""
    small, larger = field.sizes[0], field.count - field.sizes[0] * len(field.sizes)
    best: dict[int, tuple[int, list[int]]] = {0: (0, [])}  # by the number of larger tables so far
    for table in range(len(field.sizes)):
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
    if not is_gathered(field, seating := _tables(table_of, tables)):
        mates = pair_costs(field)

        def price(seating: Seating, one: int, other: int) -> tuple[int, ...]:
            return other < tables <= one, added_cost(mates, seating, one, other), abs(one - other)

        for table, players in enumerate(gathered(field, seating, price)):
            table_of[players] = table
        _part_team_mates(table_of, field.team[:-1], tables, dice, field.pinned)
    return _tables(table_of, tables)


def _tables(table_of: Numbers, tables: int) -> Seating:
    return [np.flatnonzero(table_of == table).tolist() for table in range(tables)]


def _part_team_mates(table: Numbers, team: Numbers, tables: int, dice: Dice, pinned: Sequence[int] = ()) -> None:
    """Tries the nearest seeds first, and further ones only when those are no help. A table's top seed never moves."""
    count = len(table)
    members = np.zeros((count, tables), np.int64)
    np.add.at(members, (team, table), 1)
    reach = 1
    while reach < 2 * count:
        swapped = False
        for one in reversed(range(tables, count)):
            mates = members[team[one]]
            if mates[table[one]] < 2 or one in pinned:
                continue
            near = np.arange(max(tables, one - reach), min(count, one + reach + 1))
            near = near[(team[near] != team[one]) & (table[near] != table[one])]
            if pinned:
                near = np.setdiff1d(near, pinned)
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
