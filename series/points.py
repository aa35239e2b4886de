"""What a place is worth, and which results count. Everything is an exact fraction."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

TEAM_BEST = 3  # how many players score for a university in each tournament


@dataclass(frozen=True)
class Score:
    """What one tournament gave."""

    leg: int  # from 1, in the order of play
    points: Fraction
    counted: bool


def points_by_rank(ranks: Iterable[int], by_place: Sequence[Fraction] | None) -> dict[int, Fraction]:
    """`ranks` has every ranked entrant's. Those who tie share the mean of the places that they take up."""
    sharing = Counter(ranks)
    worth: Sequence[Fraction | int] = by_place or range(sharing.total(), 0, -1)
    points, above = {}, 0
    for rank, count in sorted(sharing.items()):
        points[rank] = Fraction(sum(worth[above : above + count]), count)
        above += count
    return points


def keep_best(points_by_leg: Mapping[int, Fraction], best: int | None) -> list[Score]:
    """In the order of play. Of two equal results, the later is dropped."""
    legs = sorted(points_by_leg)
    counted = sorted(legs, key=points_by_leg.__getitem__, reverse=True)[:best]
    return [Score(leg, points_by_leg[leg], leg in counted) for leg in legs]


def team_points(players_points: Iterable[Fraction]) -> Fraction:
    return sum(sorted(players_points, reverse=True)[:TEAM_BEST], Fraction())


def plain(points: Fraction, places: int = 4) -> float:
    """For showing only. Ranks are decided before any rounding."""
    return int(points) if points.denominator == 1 else float(round(points, places))
