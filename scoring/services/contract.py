"""The contract that is being played, for watchers.

It is news and not a change to the sheet: it makes no revision and no `game_changed`, so nothing is recomputed for it.
"""

from collections.abc import Mapping
from typing import Any

from common.inputs import read_choice, read_whole
from common.refusals import Conflict, Problem, Problems, Refusal
from common.text import Text
from scoring.engine.cards import Trump
from scoring.engine.rules import HIGHEST_BID
from scoring.models import MAX_ROWS, Game
from scoring.services.change import changing


def show_contract(*, game: Game, data: Mapping[str, Any]) -> None:
    """`data` holds the `declarer`, `bid` and `trump`, and the `number` of the row that the deal will take."""
    with changing(game, None) as change:
        problems = Problems()
        with problems.gathering():
            number = _read_number(data.get("number"))
        with problems.gathering():
            declarer = read_whole(data.get("declarer"), "declarer", 0, len(change.seats) - 1)
        with problems.gathering():
            if not game.rules.bids(trump := read_choice(data.get("trump"), "trump", Trump)):
                raise Refusal(Problem("trump", "no_trump_banned", Text("These rules do not allow no trump.")))
            bid = read_whole(data.get("bid"), "bid", game.rules.lowest_bid(trump), HIGHEST_BID)
        problems.refuse_if_any()

        change.require_unlocked()
        if game.over:
            raise Conflict(Problem(None, "game_over", Text("This game is over. Reopen it to add more deals.")))
        if number != game.row_count + 1:
            message = Text("The deal being played is row %(number)s.", number=game.row_count + 1)
            raise Conflict(Problem("number", "not_next_row", message))
        _store(game, {"number": number, "declarer": declarer, "bid": bid, "trump": trump.value})


def clear_contract(*, game: Game, number: object) -> None:
    """A contract for another row stays."""
    row = _read_number(number)
    with changing(game, None) as change:
        change.require_unlocked()
        if game.contract and game.contract["number"] == row:
            _store(game, None)


def _read_number(value: object) -> int:
    return read_whole(value, "number", 1, MAX_ROWS)


def _store(game: Game, contract: dict[str, Any] | None) -> None:
    if contract != game.contract:
        game.contract = contract
        game.contract_changes += 1
        game.save(update_fields=["contract", "contract_changes"])
