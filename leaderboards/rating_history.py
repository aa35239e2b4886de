"""Reads a club's deals into arrays, and rates each part of its history."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import TextField
from django.db.models.functions import Cast
from numpy.typing import NDArray

from clubs.models import Club, Season
from leaderboards.rating_model import NOBODY, solve
from leaderboards.scope import Scope
from scoring.engine.deal import MOST_SEATS, Kind
from scoring.engine.score import score_deal
from scoring.models import Deal, Seat

Figures = dict[int, tuple[float, float]]


@dataclass(frozen=True)
class History:
    """Every array has a row per deal."""

    players: NDArray[np.int64]
    scores: NDArray[np.float64]
    days: NDArray[np.int64]
    rules_keys: NDArray[np.str_]

    def ratings(self, season: Season | None) -> Iterator[tuple[str, Figures]]:
        """Under any rules, then under each set if there are several."""
        rows = np.arange(len(self.days))
        if season:
            rows = rows[(self.days >= season.starts.toordinal()) & (self.days <= season.ends.toordinal())]
        yield "", solve(self.players[rows], self.scores[rows])
        keys = self.rules_keys[rows]
        if len(distinct := set(keys.tolist())) > 1:
            for key in distinct:
                part = rows[keys == key]
                yield key, solve(self.players[part], self.scores[part])


def read_history(club: Club) -> History:
    """Tables go on saving meanwhile, so a deal may turn up whose game or seat was not there a moment before."""
    scope = Scope(club)
    games = list(scope.games().values_list("pk", "played_on", "rules_key"))
    place = {pk: number for number, (pk, _, _) in enumerate(games)}
    seating = np.full((len(games), MOST_SEATS), NOBODY)
    seats = Seat.objects.filter(**scope.lookups("game__")).order_by()
    for game, index, player in seats.values_list("game", "index", "player"):
        if game in place and player:
            seating[place[game], index] = player

    stored = Deal.objects.filter(**scope.lookups("game__"), removed=False).exclude(kind=Kind.MISDEAL).order_by()
    deals = [deal for deal in stored.values_list("game", "pk", Cast("scores", TextField())) if deal[0] in place]
    game_of = np.array([place[game] for game, _, _ in deals], dtype=np.int64)
    scores = _by_seat([text for _, _, text in deals])
    _leave_out_pots(scores, [pk for _, pk, _ in deals])
    players = np.where(np.isnan(scores), NOBODY, seating[game_of, : scores.shape[1]])
    present = players != NOBODY
    rated = present.sum(axis=1) > 1
    players, present, game_of = players[rated], present[rated], game_of[rated]
    scores = np.where(present, scores[rated], 0)

    days = np.array([day.toordinal() for _, day, _ in games], dtype=np.int64)
    return History(players, scores, days[game_of], np.array([key for _, _, key in games], dtype=str)[game_of])


def _by_seat(texts: Sequence[str]) -> NDArray[np.float64]:
    """NaN where nobody played. The lists are parsed as one, which is several times quicker than one by one."""
    lengths = np.array([text.count(",") + 1 for text in texts], dtype=np.int64)
    scores = np.full((len(texts), lengths.max(initial=0)), np.nan)
    flat = json.loads("[" + ",".join(text[1:-1] for text in texts) + "]")
    scores[np.arange(scores.shape[1]) < lengths[:, None]] = np.array(flat, dtype=float)
    return scores


def _leave_out_pots(scores: NDArray[np.float64], ids: Sequence[int]) -> None:
    """A deal that took the pot is the one kind that does not sum to zero. It is scored again, with no pot."""
    rows = {ids[row]: row for row in np.flatnonzero(np.nansum(scores, axis=1)).tolist()}
    for pk, deal in Deal.objects.select_related("game").only("data", "game__options").in_bulk(rows).items():
        for seat, score in score_deal(deal.game.rules, deal.facts).scores.items():
            if seat < scores.shape[1]:
                scores[rows[pk], seat] = score
