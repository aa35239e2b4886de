"""Moves people by hand. The tables' games go on."""

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Player
from clubs.services.players import find_player
from common.refusals import Conflict, Problem, Refusal
from common.text import Text
from nights.days import NightId
from nights.models import Night, Table
from nights.places import present_seats
from nights.services.change import Data, NightChange, changing
from scoring.engine.deal import MAX_SEATS
from scoring.services.hosted import seat_player

MOVED = Action("night_moved", Text("Moved %(name)s to table %(number)s of the night %(night)s."))
MADE_TO_WAIT = Action("night_moved_to_wait", Text("Moved %(name)s to those who wait at the night %(night)s."))


def move(*, by: Visit, night_id: NightId, data: Data) -> Night:
    """`data` holds the id of a `player`, and the number of a `table` or None to wait."""
    with changing(by, night_id, data) as change:
        player, here = _find(change, data, "player")
        if "table" not in data:
            raise Refusal(Problem("table", "required", Text("Fill this in.")))
        there = None if data["table"] is None else change.table_in_use(data["table"], "table")
        if there != here:
            _require_seen(change, player, here)
            _put(change, {player: there})
        return change.night


def swap(*, by: Visit, night_id: NightId, data: Data) -> Night:
    """The players of the ids `one` and `other` change places. One of them may be waiting."""
    with changing(by, night_id, data) as change:
        (one, here), (other, there) = _find(change, data, "one"), _find(change, data, "other")
        _require_seen(change, one, here)
        _require_seen(change, other, there)
        if here == there:
            raise Refusal(Problem("other", "same_place", Text("Choose two people who are in different places.")))
        _put(change, {one: there, other: here})
        return change.night


def _find(change: NightChange, data: Data, field: str) -> tuple[Player, Table | None]:
    player = find_player(change.by.club, data.get(field), field)
    if not change.is_present(player.pk):
        message = Text("%(name)s is not at this night. Mark them as here first.", name=str(player))
        raise Conflict(Problem(field, "not_present", message))
    seats = present_seats(change.tables.values())
    return player, next((table for table in seats if player.pk in [seat.player_id for seat in seats[table]]), None)


def _require_seen(change: NightChange, player: Player, table: Table | None) -> None:
    if table:
        change.require_table_seen(table)
    change.require_place_seen(change.came[player.pk])


def _put(change: NightChange, places: dict[Player, Table | None]) -> None:
    change.unseat(player.pk for player in places)
    for player, table in places.items():
        if table:
            _seat_at(change, table, player)
            change.by.audit(MOVED, night=str(change.night), name=str(player), number=table.number)
        else:
            change.by.audit(MADE_TO_WAIT, night=str(change.night), name=str(player))
    change.finish()


def _seat_at(change: NightChange, table: Table, player: Player) -> None:
    """A game that has used up its seats gives way to a fresh one of the same people."""
    if table.game and seat_player(table.game, player, change.by.user):
        return
    others = [seat.player for seat in present_seats([table]).get(table, []) if seat.player]
    if len(others) >= MAX_SEATS:
        message = Text("Table %(number)s is full: a table has at most 10 people.", number=table.number)
        raise Conflict(Problem("table", "table_full", message))
    change.start_game(table, [*others, player], like=table.game)
