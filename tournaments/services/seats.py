"""Changes who sits at the tables of a round that is being played. Nobody else moves."""

from collections.abc import Mapping
from typing import Any

from clubs.access import Visit
from clubs.audit import Action
from common.inputs import read_name
from common.refusals import Problem, Refusal
from common.text import Text
from scoring.engine.deal import MOST_SEATS
from scoring.services.managed import add_seat, steer, vacate_seat
from tournaments.draw.cuts import Way
from tournaments.draw.formats import Kind
from tournaments.draw.sizes import TABLE, deals_at
from tournaments.event import Event, RoundState, Sitter, TableState
from tournaments.models import Entrant, Place, Tournament
from tournaments.services.change import audit, conflict, directing, find_entrant, find_table, round_in_play
from tournaments.standings import Standings

SEATED = Action("entrant_seated", Text("Seated %(name)s at table %(table)s of round %(round)s."))
PROMOTED = Action("entrant_promoted", Text("Promoted %(name)s in place of %(gone)s, who withdrew."))


def seat_latecomer(by: Visit, event: Event, entrant: Entrant) -> None:
    """As a sixth, where it disturbs least. With no table to join, they wait for the next round."""
    state = event.in_play
    if not state or state.round.phase > 1 or state.stage.kind not in (Kind.ROUNDS, Kind.SWISS):
        return
    met = {one for past in event.released for table in past.seating if entrant.pk in table for one in table}

    def disturbance(table: TableState) -> tuple[int, ...]:
        others = [sitter.entrant for sitter in table.present]
        mates = sum(bool(entrant.team) and other.team == entrant.team for other in others)
        return len(others), mates, table.game.deal_count, sum(other.pk in met for other in others), -table.number

    open_tables = [table for table in state.tables if not table.game.over and _has_room(table, entrant)]
    if open_tables and not state.where(entrant.pk):
        _sit(by, event, state, min(open_tables, key=disturbance), entrant)


def unseat(by: Visit, event: Event, entrant: Entrant) -> None:
    """A qualifier who goes before their table's first deal is replaced by the next in line."""
    state = event.in_play
    if not state or not (found := state.where(entrant.pk)) or found[0].game.over:
        return
    table, sitter = found
    _leave(state, table, sitter)
    if not sitter.place.way or table.game.deal_count:
        return
    event = Event(event.tournament)
    standings, state = Standings(event), round_in_play(event, state.number)
    cut = standings.cut_after(standings.phases[-2])
    finalists = {one.entrant.pk for other in state.tables for one in other.present if one.place.way}
    if cut and not cut.ties and (waiting := [one for one in cut.ways if one not in finalists]):
        promoted = event.entrants[waiting[0]]
        if beside := state.where(promoted.pk):
            if beside[1].deals:
                return
            _leave(state, *beside)
        _sit(by, event, state, state.tables[table.number - 1], promoted, Way.PROMOTED)
        audit(by, event.tournament, PROMOTED, name=promoted.name, gone=entrant.name)


def spare_players(state: RoundState) -> list[tuple[TableState, Sitter]]:
    """Who could refill a table of four. In a knockout or a final nobody changes tables."""
    movable = state.stage.kind in (Kind.ROUNDS, Kind.SWISS)
    larger = [table for table in state.tables if movable and len(table.present) > TABLE and not table.game.over]
    return [(table, sitter) for table in larger for sitter in table.present]


def refill_table(*, by: Visit, tournament: Tournament, round_number: int, number: int, data: Mapping[str, Any]) -> None:
    """`data` holds an `entrant` from a larger table, or the name of a `substitute`, who is not ranked."""
    with directing(by, tournament) as event:
        state, table = round_in_play(event, round_number), find_table(event, round_number, number)
        if not table.is_short:
            raise conflict("table_not_short", Text("This table has five players, or has finished."))
        if data.get("entrant") is None:
            name = read_name(data.get("substitute"), "substitute")
            unranked = {"substitute": True, "checked_in": True}
            entrant, _ = tournament.entrants.get_or_create(name=name, team="", defaults=unranked)
            if not entrant.substitute or state.where(entrant.pk):
                raise Refusal(Problem("substitute", "duplicate_name", Text("Someone of this name is already playing.")))
        else:
            entrant = find_entrant(event, data["entrant"], "entrant")
            if not (spare := [pair for pair in spare_players(state) if pair[1].entrant == entrant]):
                raise Refusal(Problem("entrant", "not_spare", Text("Choose someone from a table of six or more.")))
            _leave(state, *spare[0])
        if not _has_room(table, entrant):
            raise conflict("table_full", Text("This table's sheet has no room for another player."))
        _sit(by, event, state, table, entrant)


def push_deadline(table: TableState) -> None:
    steer(table.game, deadline=table.table.round.ends_at(table.game.length or 0, table.table.extra_minutes))


def _has_room(table: TableState, entrant: Entrant) -> bool:
    return len(table.sitters) < MOST_SEATS or any(sitter.entrant == entrant for sitter in table.sitters)


def _sit(by: Visit, event: Event, state: RoundState, table: TableState, entrant: Entrant, way: str = "") -> None:
    before = next((sitter.place for sitter in table.sitters if sitter.entrant == entrant), None)
    if before:
        vacate_seat(table.game, before.seat, away=False)
        Place.objects.filter(pk=before.pk).update(left=False)
    else:
        seat = add_seat(table.game, event.name_of(entrant))
        table.table.places.create(round=state.round, entrant=entrant, seat=seat, way=way)
    _resize(state, table, +1)
    audit(by, event.tournament, SEATED, name=entrant.name, table=table.number, round=state.number)


def _leave(state: RoundState, table: TableState, sitter: Sitter) -> None:
    vacate_seat(table.game, sitter.place.seat, away=True)
    Place.objects.filter(pk=sitter.place.pk).update(left=True)
    _resize(state, table, -1)


def _resize(state: RoundState, table: TableState, joined: int) -> None:
    """Stretches or shrinks what is left to play, so that each player still gets their number of deals."""
    game, was = table.game, len(table.present)
    old, new = deals_at(was, state.stage.deals), deals_at(was + joined, state.stage.deals)
    remaining = (game.length or 0) - game.deal_count
    steer(game, length=game.deal_count + max(1, round(remaining * new / old)))
    push_deadline(table)
