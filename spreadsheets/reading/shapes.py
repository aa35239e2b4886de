"""The proportions in which a deal pays, which tell a deal from any other row that adds up to zero."""

from collections.abc import Iterable
from functools import lru_cache
from math import gcd

_SHAPES = {(-1, -1, -1, 1, 2), (-1, -1, -1, -1, 4), (-1, -1, 1, 1), (-1, -1, -1, 3), (-1, -1, 2)}


def fits_a_deal(scores: Iterable[int]) -> bool:
    return _has_a_shape(tuple(sorted(filter(None, scores))))


@lru_cache(maxsize=4096)
def _has_a_shape(scores: tuple[int, ...]) -> bool:
    if not scores:
        return True
    unit = gcd(*scores)
    shape = tuple(score // unit for score in scores)
    return shape in _SHAPES or tuple(-part for part in reversed(shape)) in _SHAPES
