from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction


def shared_ranks(totals: Sequence[float | Fraction]) -> list[int]:
    """The rank of each total, highest first. Equal totals share one: 1, 2, 2, 4."""
    rising = sorted(totals)
    return [len(rising) - bisect_right(rising, total) + 1 for total in totals]
