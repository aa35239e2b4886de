"""The players of one draw, numbered from 0, with their teams and their past as arrays."""

from collections import Counter
from collections.abc import Mapping, Sequence
from heapq import heapify, heapreplace
from math import comb

import numpy as np
from numpy.typing import NDArray

from tournaments.draw.dice import Dice
from tournaments.draw.sizes import TABLE, table_sizes

Seating = list[list[int]]
Numbers = NDArray[np.int64]


def at_larger_tables(seating: Seating) -> list[int]:
    usual = max(TABLE, min(map(len, seating), default=0))
    return [player for table in seating if len(table) > usual for player in table]


def fewest_pairs(things: int, boxes: int) -> int:
    """How many pairs share a box when the things are spread evenly."""
    each, extra = divmod(things, boxes)
    return boxes * comb(each, 2) + extra * each


class Field:
    """Arrays have one more entry than there are players, for the empty chair that pads a smaller table."""

    def __init__(self, players: Sequence[int], teams: Mapping[int, str], history: Sequence[Seating]) -> None:
        self.players, self.count, self.sizes = players, len(players), table_sizes(len(players))
        self.number = {player: number for number, player in enumerate(players)}
        first: dict[str, int] = {}
        # A team is known by its first member, so someone without one is a team of one.
        team = [first.setdefault(teams[p], n) if teams.get(p) else n for n, p in enumerate(players)]
        self.team: Numbers = np.array([*team, self.count], np.int64)
        self.met: Numbers = np.zeros((self.count + 1, self.count + 1), np.int64)
        self.turns: Numbers = np.zeros(self.count + 1, np.int64)
        self.past_tables: Counter[int] = Counter()  # by how many of their players are still here
        for seating in history:
            self.remember(seating)

    def remember(self, seating: Seating) -> None:
        tables = [self._numbers(table) for table in seating]
        if any(tables):
            chairs = self.chairs(tables)
            self.met[chairs[:, :, None], chairs[:, None, :]] += 1
            self.met[-1] = self.met[:, -1] = 0
            np.fill_diagonal(self.met, 0)
            self.turns[self._numbers(at_larger_tables(seating))] += 1
            self.past_tables.update(map(len, tables))

    def _numbers(self, players: Sequence[int]) -> list[int]:
        return [self.number[player] for player in players if player in self.number]

    def chairs(self, seating: Seating) -> Numbers:
        width = max(map(len, seating))
        return np.array([table + [self.count] * (width - len(table)) for table in seating], np.int64)

    def named(self, seating: Seating) -> Seating:
        return [[self.players[number] for number in table] for table in seating]

    def by_team(self, dice: Dice) -> list[list[int]]:
        members: dict[int, list[int]] = {}
        for number in dice.shuffled(range(self.count)):
            members.setdefault(int(self.team[number]), []).append(number)
        return dice.shuffled(members.values())

    def dealt(self, dice: Dice) -> Seating:
        """Team after team, like cards round the tables, which parts team-mates as far as they can be parted."""
        order = [number for team in self.by_team(dice) for number in team]
        return [order[table :: len(self.sizes)] for table in reversed(range(len(self.sizes)))]

    def fewest_team_pairs(self) -> int:
        """In one round."""
        return sum(fewest_pairs(size, len(self.sizes)) for size in Counter(self.team.tolist()).values())

    def fewest_repeats(self, rounds: int) -> int:
        """A lower bound. With more chairs at a table than there are tables, any two rounds must share some pairs."""
        tables = len(self.sizes)
        with_past = sum(fewest_pairs(size, tables) * times for size, times in self.past_tables.items())
        return rounds * with_past + comb(rounds, 2) * sum(fewest_pairs(size, tables) for size in self.sizes)

    def fewest_extra_turns(self, rounds: int) -> int:
        """The least sum of earlier turns over all turns to come: each goes to whoever has had fewest."""
        queue = [(turns, 0) for turns in self.turns[:-1].tolist()]
        heapify(queue)
        total = 0
        for _ in range(rounds * sum(size for size in self.sizes if size > self.sizes[0])):
            turns, taken = queue[0]
            total += turns
            heapreplace(queue, (turns + 1 if taken + 1 < rounds else 1 << 30, taken + 1))
        return total
