"""Builds rounds without repeats for tables of five, at sizes where swapping players would never find them.

The players stand in five rows, each as long as there are tables: place `row * tables + x`. A round is a shift for each
row, and table x takes from every row the player at x plus that row's shift. Two rounds share no pair if they differ in
the difference of every two rows' shifts. A list of such rounds is a (partial) difference matrix.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product

import numpy as np

from tournaments.draw.dice import Dice
from tournaments.draw.field import Numbers, Seating
from tournaments.draw.sizes import TABLE

CANDIDATES = 21_000  # every possible round for up to 12 tables, and a sample beyond
STEPS = 6_000
STEPS_A_TRY = 60


@lru_cache(maxsize=8)
def design(tables: int, rounds: int) -> list[Seating]:
    """Up to `rounds` rounds, of which the first shifts nothing. It takes no seed, so no seed can be unlucky."""
    if tables < TABLE:
        return [[list(range(x, TABLE * tables, tables)) for x in range(tables)]]
    plus, shifts = _difference_matrix(tables, min(rounds, tables))
    plan = [
        [[row * tables + plus[x][shift] for row, shift in enumerate(column)] for x in range(tables)]
        for column in shifts
    ]
    if tables % TABLE == 0 and len(plan) < rounds:  # nobody has met their own row yet
        for inner in design(tables // TABLE, rounds - len(plan)):
            plan.append([[row * tables + place for place in table] for row in range(TABLE) for table in inner])
    return plan


def _difference_matrix(order: int, columns: int) -> tuple[list[list[int]], list[list[int]]]:
    """A group's addition table, and the shifts."""
    primes = _prime_factors(order)
    cyclic = _addition([order])
    if primes[0] >= TABLE or (TABLE - 1) * columns <= order:  # then no multiple up to four can collide
        return cyclic.tolist(), [[row * column % order for row in range(TABLE)] for column in range(columns)]
    if len(set(primes)) == 1:
        plus = _addition(primes).tolist()
        powers = _field_powers(primes[0], plus)
        shifts = [[0, *(powers[(row + column) % len(powers)] for row in range(TABLE - 1))] for column in range(columns)]
        return plus, [[0] * TABLE, *shifts[:-1]]
    group = _addition(primes)
    return group.tolist(), _search(group, columns)


def _prime_factors(number: int) -> list[int]:
    factor = next((factor for factor in range(2, number + 1) if number % factor == 0), None)
    return [factor, *_prime_factors(number // factor)] if factor else []


def _addition(moduli: Sequence[int]) -> Numbers:
    """Digit by digit with no carry, the first modulus being that of the lowest digit."""
    elements = np.arange(np.prod(moduli))
    table, unit = np.zeros((len(elements), len(elements)), np.int64), 1
    for modulus in moduli:
        table += (elements[:, None] // unit + elements // unit) % modulus * unit
        unit *= modulus
    return table


def _field_powers(prime: int, plus: list[list[int]]) -> list[int]:
    """1, x, x², … in the finite field, found by trying each value for the first power that overflows the digits."""
    order = len(plus)
    for overflow in range(1, order):
        powers = [1]
        for _ in range(order - 1):
            carried, power = divmod(powers[-1] * prime, order)
            for _ in range(carried):
                power = plus[power][overflow]
            powers.append(power)
        if powers.pop() == 1 and len(set(powers)) == order - 1:
            return powers
    raise AssertionError("Every finite field has a primitive element.")


def _search(plus: Numbers, columns: int) -> list[list[int]]:
    """Backtracking with restarts. Each choice strikes out the candidates that share a difference with it."""
    order, dice = len(plus), Dice(len(plus))
    if order ** (TABLE - 1) <= CANDIDATES:
        shifts = np.array([(0, *rest) for rest in product(range(order), repeat=TABLE - 1)])
    else:
        shifts = np.array([[0, *(dice.below(order) for _ in range(TABLE - 1))] for _ in range(CANDIDATES)])
        shifts[0] = 0
    negative = plus.argmin(axis=1)
    differences = np.array([plus[shifts[:, a], negative[shifts[:, b]]] for a, b in combinations(range(TABLE), 2)])
    differences = differences.astype(np.int16)

    def fitting(candidates: Numbers, chosen: int) -> Numbers:
        fits: Numbers = candidates[(differences.take(candidates, axis=1) != differences[:, chosen, None]).all(axis=0)]
        return fits

    best, second = [0], fitting(np.arange(len(shifts)), 0)
    for _ in range(STEPS // STEPS_A_TRY):
        path = [([0], second)]
        for _ in range(STEPS_A_TRY):
            while path and len(path[-1][0]) + len(path[-1][1]) <= len(best):
                path.pop()
            if not path or len(best) == columns:
                break
            chosen, candidates = path.pop()
            pick = int(candidates[dice.below(len(candidates))])
            path += [(chosen, candidates[candidates != pick]), ([*chosen, pick], fitting(candidates, pick))]
            best = max(best, path[-1][0], key=len)
    return [shifts[index].tolist() for index in best]
