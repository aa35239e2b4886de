"""Sits people down at a released table and stands them up, keeping its game's seats, length and clock in step.

The caller holds the tournament's lock. Each function changes the tables as the event has them, as well as storing them.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import AuditEntry
from common.text import Text
from scoring.services.managed import add_seats, configure_game, drop_last_seat, new_seat, steer_games, vacate_seat
from tournaments.draw.sizes import deals_at
from tournaments.event import Event, RoundState, Sitter, TableState
from tournaments.models import Entrant, Place, Table
from tournaments.services.change import signature_of, subject_of
from tournaments.vacancies import Leaving, empty_chair, holder_of, in_chair, lacks_players, seats_of

SEATED = Action("entrant_seated", Text("Seated %(name)s at table %(table)s of round %(round)s."))


class Joining(NamedTuple):
    table: TableState
    entrant: Entrant
    chair: int | None = None  # the one that they fill; with none they are an extra player, or back in their own
    way: str = ""


def sit(by: Visit, event: Event, state: RoundState, joining: Iterable[Joining], *, why: str) -> None:
    """Stores any number of new seats in a few statements. `why` goes on the record, whose undo depends on it."""
    changed, added, entries, resuming = {}, [], [], []
    for table, entrant, chair, way in joining:
        if lacks_players(table):
            resuming.append(table)
        length = _resized(state, table, +1)
        if before := next((sitter for sitter in table.sitters if sitter.entrant == entrant), None):
            _sit_again(table, before, chair, way)
        else:
            seat = new_seat(len(table.sitters), event.name_of(entrant), hidden=entrant.hidden)
            seat.game = table.game
            place = Place(table=table.table, round=state.round, entrant=entrant, seat=seat.index, way=way)
            _take_chair(table, place, chair)
            table.sitters.append(Sitter(place, entrant, seat, 0))
            added.append((place, seat))
        table.game.length, changed[table.number] = length, table
        who = {"name": entrant.name, "entrant": entrant.pk, "why": why, "new_column": before is None}
        entries.append({**who, "table": table.number, "round": state.number, **signature_of(by)})
    add_seats([seat for _, seat in added])
    Place.objects.bulk_create(place for place, _ in added)
    Table.objects.bulk_update([one.table for one in changed.values()], ["resized_from"])
    steer_games({one.game: {"length": one.game.length, "deadline": deadline_of(one)} for one in changed.values()})
    for table in resuming:
        configure_game(table.game, stopped=False)
    about = {"club_id": event.tournament.club_id, "subject": subject_of(event.tournament), "author": by.user}
    AuditEntry.objects.bulk_create(AuditEntry(action=SEATED.code, details=details, **about) for details in entries)


def sit_one(by: Visit, event: Event, state: RoundState, joining: Joining, *, why: str) -> None:
    """For someone who may have had a seat in this round. They give up their claim to any other."""
    sit(by, event, state, [joining], why=why)
    for table, sitter in seats_of(state, joining.entrant):
        if sitter.place.leaving == Leaving.WITHDREW:
            mark(table, sitter, Leaving.MOVED)


def _sit_again(table: TableState, sitter: Sitter, chair: int | None, way: str) -> None:
    place = sitter.place
    vacate_seat(table.game, place.seat, away=False)
    place.way = way or place.way
    stand_in = _take_chair(table, place, place.chair if chair is None else chair)
    place.left, place.leaving = False, ""
    place.save()
    if stand_in:  # who stays, as an extra player or for someone else
        stand_in.place.replaces = empty_chair(table)
        stand_in.place.save()


def _take_chair(table: TableState, place: Place, chair: int | None) -> Sitter | None:
    """A chair that a cut gave is one qualifier's, so those who had it before lose it. Returns anyone who is in it."""
    if chair is None:
        return None
    for other in in_chair(table, chair):
        if place.way and other.place is not place and other.place.leaving == Leaving.WITHDREW:
            mark(table, other, Leaving.REPLACED)
    place.replaces = None if chair == place.seat else chair
    return holder_of(table, chair)


def leave(state: RoundState, table: TableState, sitter: Sitter, why: Leaving) -> None:
    _stand_up(table, sitter, why, _resized(state, table, -1))


def strike(state: RoundState, table: TableState, sitter: Sitter) -> None:
    """Undoes seating someone who has not played there. Their column goes, unless a later one has to keep its number."""
    place = sitter.place
    if not place.left:
        _stand_up(table, sitter, Leaving.MISTAKE, _length_without(state, table))
    place.way, place.replaces = "", None
    mark(table, sitter, Leaving.MISTAKE)
    while (last := table.sitters[-1]).place.leaving == Leaving.MISTAKE and _drop_column(table):
        table.sitters.pop().place.delete()
        if last.entrant.substitute and not last.entrant.places.exists():
            Entrant.objects.filter(pk=last.entrant.pk).delete()


def _drop_column(table: TableState) -> bool:
    return not table.table.signed_sheet and drop_last_seat(table.game)


def mark(table: TableState, sitter: Sitter, why: Leaving) -> None:
    """For someone who has already left."""
    sitter.place.leaving = why
    sitter.place.save()
    steer_games({table.game: {}})  # readers keep a table until its game's revision rises


def _stand_up(table: TableState, sitter: Sitter, why: Leaving, length: int) -> None:
    vacate_seat(table.game, sitter.place.seat, away=True)
    configure_game(table.game, length=length)
    configure_game(table.game, deadline=deadline_of(table))
    table.table.save(update_fields=["resized_from"])
    sitter.place.left, sitter.place.leaving = True, why
    sitter.place.save()


def deadline_of(table: TableState) -> datetime | None:
    return table.table.round.ends_at(table.game.length or 0, table.table.extra_minutes)


def _resized(state: RoundState, table: TableState, joined: int) -> int:
    """Stretches or shrinks what is left to play, so that each player still gets their number of deals.

    Until the next deal it reckons from the same figures. Rounding twice would not bring an undone length back.
    """
    game, stored, now = table.game, table.table, len(table.present) + joined
    if not stored.resized_from or stored.resized_from[0] != game.deal_count:
        stored.resized_from = [game.deal_count, len(table.present), game.length or 0]
    played, was, length = stored.resized_from
    if now == was:
        stored.resized_from = None
    old, new = deals_at(was, state.stage.deals), deals_at(now, state.stage.deals)
    return game.deal_count + max(1, round(int(length - played) * new / old))


def _length_without(state: RoundState, table: TableState) -> int:
    """Without someone who was never really there, the deals since they were seated were played at the old size."""
    game, before = table.game, table.table.resized_from
    if game.over:
        return game.length or 0
    if before and before[1] == len(table.present) - 1:
        table.table.resized_from = None
        return max(int(before[2]), game.deal_count)
    return _resized(state, table, -1)
