"""A game and its parts as plain data, for the live stream, the entry pad and Python programs."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

from scoring.engine.deal import Deal as Facts
from scoring.engine.score import Result
from scoring.models import Adjustment, Game, Seat
from scoring.sheets import serializers
from scoring.sheets.sheet import Row, ScoreSheet

Document = dict[str, Any]


def result_document(result: Result, seats: int) -> Document:
    return serializers.Result.write(SimpleNamespace(result=result, seat_count=seats))


def facts_document(facts: Facts, seats: int) -> Document:
    return serializers.Facts.write(SimpleNamespace(facts=facts, seat_count=seats))


def row_document(row: Row, seats: int) -> Document:
    return serializers.Deal.write(SimpleNamespace(**vars(row), seat_count=seats))


def adjustment_document(adjustment: Adjustment) -> Document:
    return serializers.Adjustment.write(adjustment)


def totals_document(game: Game, seats: Sequence[Seat]) -> Document:
    return serializers.Totals.write(SimpleNamespace(game=game, seats=seats))


def game_document(sheet: ScoreSheet) -> Document:
    return serializers.Sheet.write(sheet)
