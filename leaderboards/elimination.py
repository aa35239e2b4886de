"""Solves the rating's linear system exactly, without a players × players matrix when there are many players.

Most of a very long roster have met only a few others. Gaussian elimination takes those out one at a time, fewest
neighbours first, and only the rest are inverted as a dense matrix. Takahashi's recurrence then gives the diagonal of
the whole inverse, which the standard errors need, from the entries that elimination touched.
"""

import heapq
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Entries = tuple[NDArray[np.int64], Vector]  # places as row × size + column, and what to add at each

QUICK_WHEN_DENSE = 1000
FEW_NEIGHBOURS = 16
MAX_DENSE = 3000  # rating that many takes about 400 MB


class TooLarge(Exception):
    """Too many players. It is raised before the memory is asked for."""


class _Step(NamedTuple):
    unknown: int
    pivot: float
    factors: dict[int, float]  # by neighbour: its entry over the pivot


def solve_symmetric(diagonal: Vector, entries: Iterable[Entries], right: Vector) -> tuple[Vector, Vector]:
    """The solution, and the diagonal of the inverse. The matrix is positive definite: `diagonal` plus `entries`."""
    if len(diagonal) > QUICK_WHEN_DENSE:
        return _solve_sparse(diagonal, entries, right)
    matrix = np.diag(diagonal)
    for places, values in entries:
        np.add.at(matrix.reshape(-1), places, values)
    inverse = np.linalg.inv(matrix)
    return inverse @ right, np.diag(inverse)


def _solve_sparse(diagonal: Vector, entries: Iterable[Entries], right: Vector) -> tuple[Vector, Vector]:
    size = len(diagonal)
    places, values = _summed(entries)
    row, column = np.divmod(places, size)
    apart = row != column
    pivots = diagonal + np.bincount(row[~apart], values[~apart], size)
    row, column, values = row[apart], column[apart], values[apart]
    is_busy = np.bincount(row, minlength=size) > FEW_NEIGHBOURS
    if is_busy.sum() > MAX_DENSE:
        raise TooLarge
    # Entries between two busy players stay in their arrays, since as Python objects they would take far more memory.
    set_aside = is_busy[row] & is_busy[column]
    rows: list[dict[int, float]] = [{} for _ in range(size)]
    for one, other, value in zip(*(part[~set_aside].tolist() for part in (row, column, values)), strict=True):
        rows[one][other] = value
    right = right.copy()
    steps = _eliminate(rows, pivots, right, np.flatnonzero(~is_busy).tolist())

    rest = np.setdiff1d(np.arange(size), [step.unknown for step in steps])
    if len(rest) > MAX_DENSE:
        raise TooLarge
    place = np.full(size, -1)
    place[rest] = np.arange(len(rest))
    matrix = np.diag(pivots[rest])
    matrix[place[row[set_aside]], place[column[set_aside]]] = values[set_aside]
    for one in rest.tolist():
        matrix[place[one], place[list(rows[one])]] += list(rows[one].values())
    del rows
    inverse = np.linalg.inv(matrix)

    solution, variances = np.zeros(size), np.zeros(size)
    solution[rest], variances[rest] = inverse @ right[rest], np.diag(inverse)
    known: dict[int, dict[int, float]] = {}  # of the inverse: each eliminated row, at its neighbours and itself

    def inverse_at(one: int, other: int) -> float:
        if one not in known and other not in known:
            return float(inverse[place[one], place[other]])
        return known[one][other] if other in known.get(one, ()) else known[other][one]

    for unknown, pivot, factors in reversed(steps):
        solution[unknown] = right[unknown] / pivot - sum(factor * solution[one] for one, factor in factors.items())
        own = {other: -sum(factor * inverse_at(one, other) for one, factor in factors.items()) for other in factors}
        variances[unknown] = own[unknown] = 1 / pivot - sum(factor * own[one] for one, factor in factors.items())
        known[unknown] = own
    return solution, variances


def _eliminate(rows: list[dict[int, float]], pivots: Vector, right: Vector, candidates: list[int]) -> list[_Step]:
    """Works in place, until every candidate that is left has too many neighbours."""
    waiting = set(candidates)
    queue = sorted((len(rows[unknown]), unknown) for unknown in waiting)
    steps = []
    while queue and queue[0][0] <= FEW_NEIGHBOURS:
        neighbours, unknown = heapq.heappop(queue)
        if unknown not in waiting or neighbours != len(rows[unknown]):
            continue  # it was queued again when its neighbours changed
        waiting.remove(unknown)
        own, pivot = rows[unknown], float(pivots[unknown])
        factors = {one: value / pivot for one, value in own.items()}
        for one, factor in factors.items():
            theirs = rows[one]
            del theirs[unknown]
            pivots[one] -= factor * own[one]
            right[one] -= factor * right[unknown]
            for other in own.keys() - {one}:
                theirs[other] = theirs.get(other, 0.0) - factor * own[other]
            if one in waiting:
                heapq.heappush(queue, (len(theirs), one))
        steps.append(_Step(unknown, pivot, factors))
    return steps


def _summed(entries: Iterable[Entries]) -> Entries:
    """Each place once, in order."""
    places: NDArray[np.int64] = np.zeros(0, dtype=np.int64)
    values: Vector = np.zeros(0)
    for more_places, more_values in entries:
        wanted = more_values != 0
        places, at = np.unique(np.concatenate([places, more_places[wanted]]), return_inverse=True)
        values = np.bincount(at, np.concatenate([values, more_values[wanted]])).astype(np.float64)
    return places, values
