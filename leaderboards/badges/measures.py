"""The ways in which a badge can be earned. Each turns a career into a figure that grows towards the badge's goal."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from leaderboards.badges.career import Career, Days, Flags, OwnDeals, OwnGames


class Counts(NamedTuple):
    """What the figure stood at, and on which day, oldest first."""

    days: Days
    figures: NDArray[np.int64]


Measure = Callable[[Career], Counts]


def deals(test: Callable[[OwnDeals], Flags]) -> Measure:
    """How many deals have passed the test."""
    return lambda career: _one_each(career.deals.day[test(career.deals)])


def games(test: Callable[[OwnGames], Flags]) -> Measure:
    return lambda career: _one_each(career.games.day[test(career.games)])


def in_a_row(test: Callable[[OwnDeals], Flags]) -> Measure:
    """How many of the player's deals in a row have passed the test, across games and nights."""

    def measure(career: Career) -> Counts:
        passed = test(career.deals)
        so_far = np.cumsum(passed)
        return Counts(career.deals.day, so_far - np.maximum.accumulate(np.where(passed, 0, so_far)))

    return measure


def different(field: str, test: Callable[[OwnDeals], Flags]) -> Measure:
    """How many different values a field has had in the deals that passed the test."""

    def measure(career: Career) -> Counts:
        values: NDArray[Any] = getattr(career.deals, field)
        passed = test(career.deals)
        _, first = np.unique(values[passed], return_index=True)
        return _one_each(career.deals.day[passed][np.sort(first)])

    return measure


def deals_played(career: Career) -> Counts:
    """As the ranking counts them, so with those behind an imported total."""
    return Counts(career.games.day, np.cumsum(career.games.deals))


def nights_played(career: Career) -> Counts:
    return _one_each(career.nights.played)


def nights_won(career: Career) -> Counts:
    return _one_each(career.nights.won)


def _one_each(days: Days) -> Counts:
    return Counts(days, np.arange(1, len(days) + 1))
