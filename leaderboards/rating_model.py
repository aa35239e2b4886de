"""The rating's equation. It knows nothing of the database.

    rating = (total + the sum, over the player's deals, of the mean rating of that deal's players) / (deals + 20)

This is ridge regression of each score on the player's rating less the mean at the table, so it is one linear solve.
"""

import numpy as np
from numpy.typing import NDArray

PRIOR_DEALS = 20
NOBODY = -1


def solve(players: NDArray[np.int64], scores: NDArray[np.float64]) -> dict[int, tuple[float, float]]:
    """Each player's rating and its standard error.

    Both arrays have a row per deal, whose scores sum to zero. Shorter rows are filled with NOBODY, who scores 0.
    """
    if not len(players):
        return {}
    ids, index = np.unique(players, return_inverse=True)
    index, size = index.reshape(players.shape), len(ids)
    present = players != NOBODY
    share = present / present.sum(axis=1, keepdims=True)

    matrix = np.diag(np.bincount(index[present], minlength=size) + float(PRIOR_DEALS))
    for column in range(players.shape[1]):
        pairs = index[:, [column]] * size + index
        np.subtract.at(matrix.reshape(-1), pairs.ravel(), (share * present[:, [column]]).ravel())
    inverse = np.linalg.inv(matrix)
    ratings = inverse @ np.bincount(index.ravel(), scores.ravel(), size)

    seated = ratings[index]
    residuals = (scores - seated + (seated * share).sum(axis=1, keepdims=True))[present]
    # A deal's last score follows from the others, and the ratings themselves use up some more freedom.
    freedom = len(residuals) - len(players) - (size - PRIOR_DEALS * np.trace(inverse))
    errors = np.sqrt(np.square(residuals).sum() / freedom * np.diag(inverse))
    figures = zip(ids.tolist(), ratings.tolist(), errors.tolist(), strict=True)
    return {player: (rating, error) for player, rating, error in figures if player != NOBODY}
