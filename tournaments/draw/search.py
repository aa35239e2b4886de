"""Improves rounds by swapping players, with noise that dies away. Sums are whole numbers, so every machine agrees."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tournaments.draw.dice import Dice
from tournaments.draw.field import Field, Numbers, Seating

NEVER = 1 << 60
TEAM = 1 << 44  # more than any number of repeats can cost
UNEVEN = 1 << 30  # for a turn that comes before repeats: more than they can cost, and far less than `TEAM`
REPEAT = 1_000
NOISE = 4_096


class Heat(NamedTuple):
    """One stretch of a search. Both figures are costs, to compare with `REPEAT`."""

    noise: int
    turn: int  # for each earlier turn that a player at a larger table has had


class Cost(NamedTuple):
    pairs: int
    turns: int


@lru_cache(maxsize=32)
def _noise(mean: int) -> Numbers:
    """Exponential, and twice over so that a slice can start anywhere."""
    quantiles = Dice().shuffled(range(1, NOISE + 1))
    return np.array([round(mean * math.log(NOISE / quantile)) for quantile in quantiles] * 2, np.int64)


def pair_costs(field: Field, repeat: int = REPEAT) -> Numbers:
    costs: Numbers = field.met * repeat
    costs[field.team[:, None] == field.team] += TEAM
    np.fill_diagonal(costs, 0)
    return costs


class Search:
    """A pair's k-th meeting costs k − 1 repeats, so the total is the sum over pairs of C(meetings, 2).

    The result is never worse than the rounds that it starts from. In judging that, each earlier turn of a player at a
    larger table costs `turn`. At 0, turns only decide between rounds that are otherwise as good.
    The `pinned` players stay where they start.
    """

    def __init__(
        self,
        field: Field,
        costs: Numbers,
        rounds: Sequence[Seating],
        dice: Dice,
        turn: int = 0,
        pinned: Sequence[int] = (),
    ) -> None:
        self.field, self.dice, self.turn, self.pinned = field, dice, turn, list(pinned)
        self.costs, self.turns = costs.copy(), field.turns.copy()
        self.larger = np.array([size > field.sizes[0] for size in field.sizes], np.int64)
        self.rounds = [field.chairs(seating) for seating in rounds]
        self.pairs = self.extra_turns = 0
        for chairs in self.rounds:
            self.pairs += int(self.costs[chairs[:, :, None], chairs[:, None, :]].sum()) // 2
            self.extra_turns += int(self.turns[chairs].sum(axis=1) @ self.larger)
            self._count(chairs, 1)
        self.best, self._best_rounds = self.cost(), [chairs.copy() for chairs in self.rounds]

    def cost(self) -> Cost:
        """Of the rounds as they stand."""
        return Cost(self.pairs + self.turn * self.extra_turns, self.extra_turns)

    def result(self) -> list[Seating]:
        rounds = (chairs.tolist() for chairs in self._best_rounds)
        return [[table[:size] for table, size in zip(tables, self.field.sizes, strict=True)] for tables in rounds]

    def run(self, heats: Sequence[Heat], steps: int, enough: Cost, progress: Callable[[float], None]) -> int:
        """Stops early at `enough`, and returns the steps taken. An offer of a swap is a step, more in a big field."""
        count, taken = self.field.count, 0
        for done, heat in enumerate(heats, 1):
            while taken * len(heats) < steps * done:
                for chairs in self.rounds:
                    if self.best <= enough:
                        return taken
                    offers = self._improve(chairs, heat, enough)
                    taken += 4 + count * count // 4_000 + offers + offers * count // 500
            progress(done / len(heats))
        return taken

    def _count(self, chairs: Numbers, sign: int) -> None:
        self.costs[chairs[:, :, None], chairs[:, None, :]] += sign * REPEAT
        self.costs[-1] = self.costs[:, -1] = 0
        np.fill_diagonal(self.costs, 0)
        if self.larger[-1]:
            self.turns[chairs[self.larger > 0]] += sign

    def _improve(self, chairs: Numbers, heat: Heat, enough: Cost) -> int:
        """Offers players who are badly seated in this round their best swap. Returns how many were offered one."""
        self._count(chairs, -1)
        count, noise = self.field.count, _noise(heat.noise)
        costs, turns, everyone = self.costs[:, :count], self.turns[:count], np.arange(count)
        chair = np.empty(count + 1, np.int64)
        chair[chairs.ravel()] = np.arange(chairs.size)
        table = chair[:count] // chairs.shape[1]
        at = costs[chairs].sum(axis=1)  # what each player would cost at each table
        larger, uneven = self.larger[table], bool(self.larger[-1])
        turn_costs, fewest_turns = turns * heat.turn, turns.min()

        own = at[table, everyone]
        troubled = np.flatnonzero(own + larger * (turns - fewest_turns)).tolist()
        offers = max(len(troubled), 12) if troubled else 0
        for _ in range(offers):
            one = troubled[self.dice.below(len(troubled))]
            if one in self.pinned:
                continue
            here = table[one]
            pairs = at[:, one][table] + at[here] - own - 2 * costs[one]
            start = self.dice.below(NOISE)
            change = pairs - noise[start : start + count]
            if uneven:
                change += (larger - larger[one]) * (turn_costs[one] - turn_costs)
            change[table == here] = NEVER
            if self.pinned:
                change[self.pinned] = NEVER
            other = int(change.argmin())
            if change[other] > own[one] - noise[start + count]:
                continue

            there = table[other]
            self.pairs += int(pairs[other] - own[one])
            self.extra_turns += int((larger[other] - larger[one]) * (turns[one] - turns[other]))
            for values in (chair, table, larger):
                values[one], values[other] = values[other], values[one]
            chairs.flat[chair[one]], chairs.flat[chair[other]] = one, other
            difference = costs[other] - costs[one]
            at[here] += difference
            at[there] -= difference
            own = at[table, everyone]
            troubled = (own + larger * (turns - fewest_turns) if uneven else own).nonzero()[0].tolist()
            if (cost := self.cost()) < self.best:
                self.best = cost
                self._best_rounds = [each.copy() for each in self.rounds]
            if not troubled or self.best <= enough:
                break
        self._count(chairs, 1)
        return offers
