"""A game as JSON, for the API, the live stream and the entry pad."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext

from scoring.engine.deal import Deal as Facts
from scoring.engine.facts import deal_data
from scoring.engine.score import Result
from scoring.models import Adjustment, Game, Seat
from scoring.sheets.sheet import Row, ScoreSheet, pot_in, standings_of

Document = dict[str, Any]


def result_document(result: Result, seats: int) -> Document:
    steps = [{"code": step.code, "text": step.text.render(gettext)} for step in result.steps]
    return {
        "made": result.made,
        "scores": [result.scores.get(seat) for seat in range(seats)],
        "pot_change": result.pot_change,
        "explanation": " ".join(step["text"] for step in steps),
        "steps": steps,
    }


def facts_document(facts: Facts, seats: int) -> Document:
    return deal_data(facts) | {"sitting_out": [seat for seat in range(seats) if seat not in facts.playing]}


def row_document(row: Row, seats: int) -> Document:
    place = {"key": row.key, "number": row.number, "version": row.version, "removed": False}
    return place | facts_document(row.facts, seats) | result_document(row.result, seats)


def adjustment_document(adjustment: Adjustment) -> Document:
    return {"key": adjustment.key, "seat": adjustment.seat, "amount": adjustment.amount, "reason": adjustment.reason}


def totals_document(game: Game, seats: Sequence[Seat]) -> Document:
    standings = [
        {
            "seat": standing.seat.index,
            "name": standing.seat.name,
            "deals": standing.seat.deals,
            "total": standing.seat.total,
            "average": None if standing.average is None else round(standing.average, 2),
            "rank": standing.rank,
        }
        for standing in standings_of(seats)
    ]
    totals = {"revision": game.revision, "over": game.over, "standings": standings, "pot": pot_in(game, seats)}
    return totals | {"contract": game.contract}


def game_document(sheet: ScoreSheet) -> Document:
    game = sheet.game
    return {
        "id": game.public_id,
        "players": sheet.names,
        "order": [seat.index for seat in sheet.clockwise],
        "away": [seat.index for seat in sheet.seats if seat.away],
        "first_dealer": game.first_dealer,
        "rules": game.options,
        "length": game.length,
        "started_at": game.started_at.isoformat(),
        "followed": game.followers.exists(),
        "managed": game.managed,
        "table_number": game.table_number,
        "deadline": game.deadline and game.deadline.isoformat(),
        "stopped": game.stopped,
        "played_on": game.played_on.isoformat(),
        "counts": game.counts,
        "locked": game.locked or game.frozen,
        **totals_document(game, sheet.seats),
        "deals": [row_document(row, len(sheet.seats)) for row in sheet.rows],
        "adjustments": [adjustment_document(adjustment) for adjustment in sheet.adjustments],
    }
