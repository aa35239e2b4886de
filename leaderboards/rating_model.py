"""The rating's equation. It knows nothing of the database.

    rating = (total + the sum, over the player's deals, of the mean rating of that deal's players) / (deals + 20)

This is ridge regression of each score on the player's rating less the mean at the table, so it is one linear solve.
"""

import numpy as np
from numpy.typing import NDArray

from leaderboards.elimination import TooLarge, solve_symmetric

PRIOR_DEALS = 20
MAX_PLAYERS = 20_000
NOBODY = -1


def solve(players: NDArray[np.int64], scores: NDArray[np.float64]) -> dict[int, tuple[float, float]]:
    """Each player's rating and its standard error.

    Both arrays have a row per deal, whose scores sum to zero. Shorter rows are filled with NOBODY, who scores 0.
    It raises `TooLarge` for more players than can be solved for.
    """
    if not len(players):
        return {}
    ids, index = np.unique(players, return_inverse=True)
    if np.count_nonzero(ids != NOBODY) > MAX_PLAYERS:
        raise TooLarge
    index, size = index.reshape(players.shape), len(ids)
    present = players != NOBODY
    share = present / present.sum(axis=1, keepdims=True)

    diagonal = np.bincount(index[present], minlength=size).astype(np.float64) + PRIOR_DEALS
    pairs = (
        ((index[:, [column]] * size + index).ravel(), -(share * present[:, [column]]).ravel())
        for column in range(players.shape[1])
    )
    totals = np.bincount(index.ravel(), scores.ravel(), size).astype(np.float64)
    ratings, variances = solve_symmetric(diagonal, pairs, totals)

    seated = ratings[index]
    residuals = (scores - seated + (seated * share).sum(axis=1, keepdims=True))[present]
    # A deal's last score follows from the others, and the ratings themselves use up some more freedom.
    freedom = len(residuals) - len(players) - (size - PRIOR_DEALS * variances.sum())
    errors = np.sqrt(np.square(residuals).sum() / freedom * variances)
    figures = zip(ids.tolist(), ratings.tolist(), errors.tolist(), strict=True)
    return {player: (rating, error) for player, rating, error in figures if player != NOBODY}
