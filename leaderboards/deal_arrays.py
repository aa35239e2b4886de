"""Reads many deals at once, into arrays with a row per deal and a column per seat."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from numpy.typing import NDArray

from leaderboards.rating_model import NOBODY
from scoring.engine.deal import MAX_SEATS, Kind
from scoring.models import Deal, Seat


@dataclass(frozen=True)
class Deals:
    ids: NDArray[np.int64]
    games: NDArray[np.int64]
    players: NDArray[np.int64]  # NOBODY for whoever sat out, and for a visitor unless they were asked for
    scores: NDArray[np.float64]  # 0 for whoever sat out
    more: list[Sequence[Any]]  # the other columns that were asked for


def read_deals(games: QuerySet[Any, Any], *more: str, visitors: bool = False) -> Deals:
    """Without misdeals. `games` selects ids. With `visitors`, each of those has an id of their own, below NOBODY."""
    stored = Deal.objects.filter(game__in=games, removed=False).exclude(kind=Kind.MISDEAL).order_by()
    ids, game_ids, texts, *others = read_columns(stored, "pk", "game", Cast("scores", TextField()), *more)
    known, game_of = np.unique(np.array(game_ids, dtype=np.int64), return_inverse=True)
    scores = scores_by_seat(texts)
    seating = _seating(known, np.hstack([_players(games), _visitors(games)]) if visitors else _players(games))
    players = np.where(np.isnan(scores), NOBODY, seating[game_of, : scores.shape[1]])
    scores[players == NOBODY] = 0
    return Deals(np.array(ids, dtype=np.int64), known[game_of], players, scores, list(others))


def read_columns(rows: QuerySet[Any], *fields: Any) -> list[Sequence[Any]]:
    with connection.cursor() as cursor:  # numpy converts the values, so Django need not visit each row first
        cursor.execute(*rows.values_list(*fields).query.sql_with_params())
        return list(zip(*cursor.fetchall(), strict=True)) or [()] * len(fields)


def _players(games: QuerySet[Any, Any]) -> NDArray[np.int64]:
    """Three rows: the game, the index and the player of each seat."""
    seats = Seat.objects.filter(game__in=games, player__isnull=False).order_by()
    return np.array(read_columns(seats, "game", "index", "player"), dtype=np.int64)


def _visitors(games: QuerySet[Any, Any]) -> NDArray[np.int64]:
    seats = Seat.objects.filter(game__in=games, player=None).order_by()
    game, index, visitor = read_columns(seats, "game", "index", "visitor")
    _, number = np.unique(np.array(visitor, dtype=str), return_inverse=True)
    return np.array([game, index, NOBODY - 1 - number], dtype=np.int64)


def _seating(ids: NDArray[np.int64], seats: NDArray[np.int64]) -> NDArray[np.int64]:
    """A row for each of the sorted `ids`. Tables go on saving, so a game may have come or gone since they were read."""
    game, index, player = seats
    known = np.isin(game, ids)
    seating = np.full((len(ids), MAX_SEATS), NOBODY, dtype=np.int64)
    seating[np.searchsorted(ids, game[known]), index[known]] = player[known]
    return seating


def scores_by_seat(texts: Sequence[str]) -> NDArray[np.float64]:
    """NaN where nobody played. The lists are parsed as one, which is several times quicker than one by one."""
    lengths = np.array([text.count(",") + 1 for text in texts], dtype=np.int64)
    scores = np.full((len(texts), lengths.max(initial=0)), np.nan)
    flat = json.loads("[" + ",".join([text[1:-1] for text in texts]) + "]")
    scores[np.arange(scores.shape[1]) < lengths[:, None]] = np.array(flat, dtype=float)
    return scores
