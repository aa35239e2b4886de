"""The champions and final ranks of many tournaments, with as many queries as for one."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.cache import cache
from django.db.models import prefetch_related_objects

from scoring.models import Seat
from tournaments.event import Event, TableState
from tournaments.models import Entrant, Penalty, Place, Table, Tournament
from tournaments.standings import Standings

KEPT_SECONDS = 7 * 24 * 3600  # an amendment, a new name or a hiding raises the revision, so nothing goes stale


@dataclass(frozen=True)
class FinalOrder:
    champions: list[Entrant]
    ranks: dict[int, int]  # by entrant


def champions_of(tournaments: Sequence[Tournament]) -> dict[int, list[Entrant]]:
    """By tournament. They have their true names, so the caller must mask those who are `hidden`."""
    return {pk: order.champions for pk, order in final_orders_of(tournaments).items()}


def final_orders_of(tournaments: Sequence[Tournament]) -> dict[int, FinalOrder]:
    keys = {one.pk: f"final-order:{one.key}:{one.revision}" for one in tournaments}
    known: dict[str, FinalOrder] = cache.get_many(keys.values())
    if missing := [one for one in tournaments if keys[one.pk] not in known]:
        found = {keys[event.tournament.pk]: _final_order(Standings(event)) for event in _read_together(missing)}
        cache.set_many(found, KEPT_SECONDS)
        known |= found
    return {pk: known[key] for pk, key in keys.items()}


def _final_order(standings: Standings) -> FinalOrder:
    return FinalOrder(list(map(_alone, standings.champions)), {one.entrant.pk: one.rank for one in standings.overall})


def _alone(entrant: Entrant) -> Entrant:
    """Without its tournament, which would bring every other entrant into the cache."""
    return Entrant(pk=entrant.pk, name=entrant.name, team=entrant.team, hidden=entrant.hidden)


def _read_together(tournaments: Sequence[Tournament]) -> list[Event]:
    """No lock is held, so a table or a place may belong to a round that was drawn meanwhile. It is left out."""
    prefetch_related_objects(tournaments, "entrants", "rounds", "rulings")
    events = {one.pk: Event(one) for one in tournaments}
    rounds = {state.round.pk: state for event in events.values() for state in event.rounds}
    for event in events.values():
        event.penalties = []
    for state in rounds.values():
        state.tables = []

    for penalty in Penalty.objects.filter(entrant__tournament__in=events, revoked=False).select_related("entrant"):
        events[penalty.entrant.tournament_id].penalties.append(penalty)
    stored, tables = Table.objects.filter(round__tournament__in=events), {}
    for table in stored.select_related("game"):
        if played := rounds.get(table.round_id):
            table.round, tables[table.pk] = played.round, TableState(table, heard_at=None)
            played.tables.append(tables[table.pk])
    seats = {(seat.game_id, seat.index): seat for seat in Seat.objects.filter(game__in=stored.values("game"))}
    for place in Place.objects.filter(table__in=stored):
        if at := tables.get(place.table_id):
            at.sitters.append(events[at.table.round.tournament_id].sitter_at(at.table, place, seats))
    return list(events.values())
