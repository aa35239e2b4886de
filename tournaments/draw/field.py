"""The players of one draw, numbered from 0, with their teams and their past as arrays."""

from collections import Counter
from collections.abc import Mapping, Sequence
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


def _deal(cards: list[int], hands: int) -> list[list[int]]:
    return [cards[hand::hands] for hand in range(hands)]


def _groups(players: Sequence[int], fixed: Mapping[int, int], sizes: list[int]) -> dict[int, list[int]]:
    """Who is fixed to each table, the largest group first. It leaves out those for whom there is no table or seat."""
    wanted: dict[int, list[int]] = {}
    for number, player in enumerate(players):
        if 0 <= fixed.get(player, -1) < len(sizes):
            wanted.setdefault(fixed[player], []).append(number)
    largest_first = sorted(wanted, key=lambda table: (-len(wanted[table]), table))
    return {table: wanted[table][:size] for table, size in zip(largest_first, reversed(sizes), strict=False)}


class Field:
    """Arrays have one more entry than there are players, for the empty chair that pads a smaller table."""

    def __init__(
        self,
        players: Sequence[int],
        teams: Mapping[int, str],
        history: Sequence[Seating],
        fixed: Mapping[int, int] | None = None,
    ) -> None:
        self.players, self.count, self.sizes = players, len(players), table_sizes(len(players))
        self.number = {player: number for number, player in enumerate(players)}
        self.groups = _groups(players, fixed, self.sizes) if fixed else {}
        self.pinned = [number for group in self.groups.values() for number in group]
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

    def repeats(self, seating: Seating) -> int:
        """What this round would add."""
        chairs = self.chairs(seating)
        return int(self.met[chairs[:, :, None], chairs[:, None, :]].sum()) // 2

    def named(self, seating: Seating) -> Seating:
        return [[self.players[number] for number in table] for table in seating]

    def numbered(self, seating: Seating) -> Seating:
        return [self._numbers(table) for table in seating]

    def by_team(self, dice: Dice) -> list[list[int]]:
        members: dict[int, list[int]] = {}
        for number in dice.shuffled(range(self.count)):
            members.setdefault(int(self.team[number]), []).append(number)
        return dice.shuffled(members.values())

    def dealt(self, dice: Dice) -> Seating:
        """Team after team, like cards round the tables, which parts team-mates as far as they can be parted."""
        order = [number for team in self.by_team(dice) for number in team]
        return _deal(order, len(self.sizes))[::-1]

    def dealt_fairly(self, rounds: int, dice: Dice) -> list[Seating]:
        """Rounds with team-mates as far apart, and then turns as even, as they can be. They take no care of repeats."""
        taken = Counter(self.fairest_turns(rounds, dice.shuffled(range(self.count))))
        # Dealing the turns round the rounds gives nobody two at once, and gives each round its share of every team.
        turns = [number for team in self.by_team(dice) for number in team for _ in range(taken[number])]
        smaller, plan = self.sizes.count(self.sizes[0]), []
        for takers in map(set, _deal(turns, rounds)):
            order = [number for team in self.by_team(dice) for number in team]
            plan.append(
                _deal([number for number in order if number not in takers], smaller)
                + _deal([number for number in order if number in takers], len(self.sizes) - smaller)
            )
        return plan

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
        taken = Counter(self.fairest_turns(rounds, range(self.count)))
        return sum(int(self.turns[number]) * times + comb(times, 2) for number, times in taken.items())

    def turns_after(self, takers: list[int]) -> Numbers:
        return self.turns + np.bincount(np.array(takers, np.int64), minlength=self.count + 1)

    def fairest_turns(self, rounds: int, order: Sequence[int]) -> list[int]:
        """Who takes each turn at a larger table in the rounds to come. No choice that parts team-mates is more even.

        A team that is spread over the tables has a least and a most that it can seat at the larger ones. Within those,
        each turn goes to whoever has had fewest, and among equals to the first in `order`.
        """
        smaller = self.sizes.count(self.sizes[0])
        larger, team, turns = len(self.sizes) - smaller, self.team.tolist(), self.turns.tolist()
        if not larger:
            return []
        members, offered = Counter(team), Counter[int]()
        needed, allowed = [], []
        for _, _, number in sorted((turns[n] + more, at, n) for at, n in enumerate(order) for more in range(rounds)):
            at_each, left_over = divmod(members[team[number]], len(self.sizes))
            offered[team[number]] += 1
            if offered[team[number]] <= rounds * (larger * at_each + max(0, left_over - smaller)):
                needed.append(number)
            elif offered[team[number]] <= rounds * (larger * at_each + min(left_over, larger)):
                allowed.append(number)
        return (needed + allowed)[: rounds * larger * self.sizes[-1]]
