"""Who is at the table, under what name, and in which order."""

from collections.abc import Iterable, Mapping
from typing import Any

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import User
from clubs.services.players import name_key, names_of, player_or_guest
from common.inputs import is_whole, read_flag, read_name, read_whole
from common.refusals import Conflict, Problem, Problems, Refusal
from common.text import Text
from scoring.engine.deal import MAX_SEATS, MIN_PLAYING
from scoring.models import Game, Seat
from scoring.services.basis import ORDER, presence_of, read_basis
from scoring.services.change import Change, changing, club_first

RENAMED = Action("seat_renamed", Text("Renamed %(old)s to %(new)s."))
JOINED = Action("seat_joined", Text("%(name)s joined the table."))
LEFT = Action("seat_left", Text("%(name)s left the table."))
REORDERED = Action("seats_reordered", Text("Changed the seats to: %(names)s."))


def read_names(value: object) -> list[str]:
    if not isinstance(value, list):
        raise Refusal(Problem("players", "bad_players", Text("List the players' names, in seat order.")))
    require_head_count(len(value), "players")
    problems = Problems()
    names: list[str] = []
    for index, name in enumerate(value):
        with problems.gathering():
            names.append(_unused_name(name, f"players.{index}", names))
    problems.refuse_if_any()
    return names


def require_head_count(count: int, field: str) -> None:
    if not MIN_PLAYING <= count <= MAX_SEATS:
        code = "too_few_players" if count < MIN_PLAYING else "too_many_players"
        raise Refusal(Problem(field, code, Text("A game has 3 to 10 players, but this one has %(n)s.", n=count)))


def rename_seats(*, game: Game, names: object, author: User | None = None) -> None:
    """`names` has one for every seat."""
    with club_first(game), changing(game, author) as change:
        change.require_own()
        read = read_names(names)
        if len(read) != len(change.seats):
            message = Text("Give a name for each of the %(n)s seats.", n=len(change.seats))
            raise Conflict(Problem("players", "wrong_head_count", message))
        renamed = [(seat, name) for seat, name in zip(change.seats, read, strict=True) if seat.name != name]
        for seat, name in renamed:
            change.require_unlocked()
            change.audit(RENAMED, old=seat.name, new=name)
            seat.name = name
            _match_roster(change, seat, f"players.{seat.index}")
            seat.save()
        if renamed:
            _require_different_players(change.seats)
            change.finish()
            change.tell_host()


def arrange_seats(*, game: Game, seating: object, author: User | None = None) -> None:
    """`seating` lists the table clockwise: each `seat`, whether it is `away`, and the `name` of whoever is joining.

    It describes the result and not the steps, so sending it twice does no harm. Seats left out go to the end.
    """
    with club_first(game), changing(game, author) as change:
        change.require_own()
        before = _places(change.seats)
        listed = _listed_seats(change, seating)
        unlisted = [seat for seat in _clockwise(change.seats) if seat.index not in listed]
        _seat_table(change, [*listed.values(), *unlisted], before)


def change_seats(*, game: Game, data: Mapping[str, Any], author: User | None = None) -> None:
    """Alters only what `data` names, so that the changes of two phones merge.

    `seating` lists who joins, leaves or is back. `order` lists seats clockwise, and those left out go to the end.
    """
    with club_first(game), changing(game, author) as change:
        change.require_own()
        change.basis = read_basis(data)
        before = _places(change.seats)
        listed = _listed_seats(change, data.get("seating", []))
        for seat in change.seats:
            if seat.away != before[seat.index][1]:
                message = Text("Another phone has changed whether %(name)s is at the table.", name=seat.name)
                change.require_seen(presence_of(seat), message)
        table = _clockwise(change.seats) + [listed[index] for index in sorted(listed.keys() - before.keys())]
        if (moved := _in_order(table, data.get("order", []))) != table:
            change.require_seen(ORDER, Text("Another phone has changed the order of the seats."))
        _seat_table(change, moved, before)


def _places(seats: Iterable[Seat]) -> dict[int, tuple[int, bool]]:
    return {seat.index: (seat.position, seat.away) for seat in seats}


def _clockwise(seats: Iterable[Seat]) -> list[Seat]:
    return sorted(seats, key=lambda seat: seat.position)


def _in_order(table: list[Seat], order: object) -> list[Seat]:
    if not isinstance(order, list) or not all(is_whole(index) and 0 <= index < len(table) for index in order):
        raise Refusal(Problem("order", "bad_seats", Text("List seats from 0 to %(last)s.", last=len(table) - 1)))
    if len(set(order)) < len(order):
        raise Refusal(Problem("order", "bad_seats", Text("List each seat once.")))
    return sorted(table, key=lambda seat: order.index(seat.index) if seat.index in order else len(order))


def _listed_seats(change: Change, seating: object) -> dict[int, Seat]:
    if not isinstance(seating, list) or len(seating) > MAX_SEATS or not all(isinstance(s, dict) for s in seating):
        raise Refusal(Problem("seating", "bad_seating", Text("List at most 10 seats, clockwise.")))
    listed: dict[int, Seat] = {}
    for entry in seating:
        seat = _listed_seat(change, entry, listed.values())
        if seat.index in listed:
            raise Refusal(Problem("seat", "bad_seats", Text("List each seat once.")))
        listed[seat.index] = seat
    return listed


def _seat_table(change: Change, table: list[Seat], before: dict[int, tuple[int, bool]]) -> None:
    if sorted(seat.index for seat in table) != list(range(len(table))):
        raise Refusal(Problem("seat", "bad_seats", Text("A new player takes the next free seat number.")))
    if not change.game.hosted:  # whose host may have called people away without the table's knowing
        require_head_count(sum(not seat.away for seat in table), "seating")
    if before == {seat.index: (position, seat.away) for position, seat in enumerate(table)}:
        return

    change.require_unlocked()
    for position, seat in enumerate(table):
        if seat.index not in before or seat.away != before[seat.index][1]:
            change.audit(LEFT if seat.away else JOINED, name=seat.name)
        if seat.index not in before:
            _match_roster(change, seat)
        seat.position = position
        seat.save()
    _require_different_players(table)
    order = [before[seat.index][0] for seat in table if seat.index in before]
    if order != sorted(order):
        change.audit(REORDERED, names=", ".join(seat.name for seat in table if not seat.away))
    change.seats = sorted(table, key=lambda seat: seat.index)
    change.finish()
    change.tell_host()


def _match_roster(change: Change, seat: Seat, field: str = "name") -> None:
    """In a club's game a name is a player: the one who has it, or a new guest."""
    if change.game.club:
        seat.take(player_or_guest(by=Visit(change.game.club, change.author, None), name=seat.name, field=field))


def _require_different_players(seats: Iterable[Seat]) -> None:
    seen = set()
    for seat in seats:
        if seat.player_id and seat.player_id in seen:
            raise Refusal(Problem("players", "seated_twice", Text("%(name)s can take only one seat.", name=seat.name)))
        seen.add(seat.player_id)


def _listed_seat(change: Change, entry: Mapping[str, object], listed: Iterable[Seat]) -> Seat:
    index = read_whole(entry.get("seat"), "seat", 0, MAX_SEATS - 1)
    if index >= len(change.seats):
        name = _unused_name(entry.get("name"), "name", [seat.name for seat in (*change.seats, *listed)])
        seat = Seat(game=change.game, index=index, name=name)
    else:
        seat = change.seats[index]
        # Two phones each seated a newcomer. Taking one for the other would give away their deals.
        if entry.get("name") is not None and not _is_called(change, seat, read_name(entry["name"], "name")):
            message = Text("%(name)s has taken this seat meanwhile.", name=seat.name)
            extra: dict[str, object] = {"seat": index, "seat_count": len(change.seats)}
            if change.game.hosted and change.game.club:  # whose host fills seats too, so this is an everyday event
                extra["other_player"] = bool(names_of(change.game.club).meant_by(read_name(entry["name"], "name")))
            raise Conflict(Problem("seat", "seat_taken", message), **extra)
    seat.away = read_flag(entry.get("away", seat.away), "away")
    return seat


def _is_called(change: Change, seat: Seat, typed: str) -> bool:
    if name_key(typed) == name_key(seat):
        return True
    club = change.game.club
    return club is not None and seat.player_id in [player.pk for player in names_of(club).meant_by(typed)]


def _unused_name(value: object, field: str, others: Iterable[str]) -> str:
    name = read_name(value, field)
    if name.casefold() in (other.casefold() for other in others):
        message = Text("Two players are called %(name)s. Add something to tell them apart.", name=name)
        raise Refusal(Problem(field, "duplicate_name", message))
    return name
