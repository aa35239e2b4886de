"""All that one player has played, oldest first. Each field is an array with an entry for each deal, game or night."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Days = NDArray[np.datetime64]
Flags = NDArray[np.bool_]
Numbers = NDArray[np.float64]  # NaN where there is none, which no comparison is true of

MIN_GAME_DEALS = 4  # before a game counts as won


@dataclass(frozen=True)
class OwnDeals:
    """Without misdeals, and deals that the player sat out. One with no contract has no sides."""

    day: Days
    won: Flags  # their side won it; with no contract, they scored above 0
    made: Flags  # they made it as declarer
    helped: Flags  # it was made with them as the friend
    defeated: Flags  # it failed with them as a defender
    alone: Flags  # its declarer had no friend, where there could have been one
    bid: Numbers
    trump: NDArray[np.str_]
    points: Numbers  # taken by the declarer's side
    partner: Numbers  # the id of the other player on the declarer's side, if they were on it


@dataclass(frozen=True)
class OwnGames:
    day: Days
    deals: NDArray[np.int64]  # with those that an imported total stands for
    won: Flags  # it is no longer being played, and nobody ended above them
    last_at_halfway: Flags


@dataclass(frozen=True)
class OwnNights:
    """A retreat is one night."""

    played: Days  # of each, the first day on which they played
    won: Days  # the last day of play of each that is over, and at which nobody in the club had a higher total


@dataclass(frozen=True)
class Career:
    deals: OwnDeals
    games: OwnGames
    nights: OwnNights
