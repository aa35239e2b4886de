"""Changes who sits at the tables of a round that is being played. Nobody else moves."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import AuditEntry
from clubs.services.players import hidden_names
from common.inputs import read_name
from common.refusals import Problem, Refusal
from common.text import Text
from scoring.engine.deal import MAX_SEATS
from scoring.services.managed import add_seats, configure_game, new_seat, steer_games, vacate_seat
from tournaments.draw.cuts import Way
from tournaments.draw.formats import StageKind
from tournaments.draw.sizes import TABLE, deals_at
from tournaments.event import Event, RoundState, Sitter, TableState
from tournaments.models import Entrant, Place, Round, Tournament
from tournaments.services.change import (
    audit,
    conflict,
    directing,
    find_entrant,
    find_table,
    round_in_play,
    subject_of,
    the_round,
)
from tournaments.standings import Standings

SEATED = Action("entrant_seated", Text("Seated %(name)s at table %(table)s of round %(round)s."))
PROMOTED = Action("entrant_promoted", Text("Promoted %(name)s in place of %(gone)s, who withdrew."))


def seat_latecomer(by: Visit, event: Event, entrant: Entrant) -> None:
    seat_latecomers(by, event, [entrant])


def seat_latecomers(by: Visit, event: Event, entrants: Sequence[Entrant]) -> None:
    """Each as a sixth, where it disturbs least. With no table to join, they wait for the next round."""
    state = event.in_play
    if entrants and state and state.round.phase == 1 and state.stage.kind in (StageKind.ROUNDS, StageKind.SWISS):
        _sit(by, event, state, _least_disturbing(event, state, entrants))


def _least_disturbing(
    event: Event, state: RoundState, entrants: Sequence[Entrant]
) -> Iterator[tuple[TableState, Entrant]]:
    """Each choice counts on those before it having been seated."""
    tables = {table.number: table for table in state.tables if not table.game.over}
    present = {number: {one.entrant.pk for one in table.present} for number, table in tables.items()}
    teams = {number: Counter(one.entrant.team for one in table.present) for number, table in tables.items()}
    deals = {number: table.game.deal_count for number, table in tables.items()}
    seated = {one.entrant.pk for table in state.tables for one in table.present}
    met = _met_by(event, entrants)
    for entrant in entrants:
        team, known = entrant.team, met.get(entrant.pk, set())
        choices = [
            (len(others), teams[number].get(team, 0) if team else 0, deals[number], len(known & others), -number)
            for number, others in present.items()
            if _has_room(tables[number], entrant)
        ]
        if choices and entrant.pk not in seated:
            number = -min(choices)[-1]
            yield tables[number], entrant
            present[number].add(entrant.pk)
            teams[number][entrant.team] += 1


def _met_by(event: Event, entrants: Sequence[Entrant]) -> dict[int, set[int]]:
    """Only someone who is coming back has met anyone."""
    met: dict[int, set[int]] = {}
    places = Place.objects.filter(entrant__in=entrants).exclude(round__state=Round.State.DRAFT)
    for place in places.select_related("round", "table"):
        table = event.table_at(place.round, place.table.number)
        if place.entrant_id in (played := {one.entrant.pk for one in table.sitters if one.took_part} if table else ()):
            met.setdefault(place.entrant_id, set()).update(played)
    return met


def unseat(by: Visit, event: Event, entrant: Entrant) -> None:
    """A qualifier who goes before their table's first deal is replaced by the next in line."""
    state = event.in_play
    if not state or not (found := state.where(entrant.pk)) or found[0].game.over:
        return
    table, sitter = found
    _leave(state, table, sitter)
    if not sitter.place.way or table.game.deal_count:
        return
    event = event.again()
    standings, state = Standings(event), round_in_play(event, state.number)
    cut = standings.cut_after(standings.phases[-2])
    finalists = {one.entrant.pk for other in state.tables for one in other.present if one.place.way}
    if cut and not cut.ties and (waiting := [one for one in cut.ways if one not in finalists]):
        promoted = event.entrants[waiting[0]]
        if beside := state.where(promoted.pk):
            if beside[1].deals:
                return
            _leave(state, *beside)
        _sit(by, event, state, [(state.tables[table.number - 1], promoted)], Way.PROMOTED)
        audit(by, event.tournament, PROMOTED, name=promoted.name, gone=entrant.name)


def spare_players(state: RoundState) -> list[tuple[TableState, Sitter]]:
    """Who could refill a table of four. In a knockout or a final nobody changes tables."""
    movable = state.stage.kind in (StageKind.ROUNDS, StageKind.SWISS)
    larger = [table for table in state.tables if movable and len(table.present) > TABLE and not table.game.over]
    return [(table, sitter) for table in larger for sitter in table.present]


def refill_table(*, by: Visit, tournament: Tournament, round_number: int, number: int, data: Mapping[str, Any]) -> None:
    """`data` holds an `entrant` from a larger table, or the name of a `substitute`, who is not ranked."""
    with directing(by, tournament, the_round) as event:
        state, table = round_in_play(event, round_number), find_table(event, round_number, number)
        if not table.is_short:
            raise conflict("table_not_short", Text("This table has five players, or has finished."))
        if data.get("entrant") is None:
            name = read_name(data.get("substitute"), "substitute")
            hidden = hidden_names(tournament.club_id).player_id(name) is not None
            unranked = {"substitute": True, "checked_in": True, "hidden": hidden}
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
        _sit(by, event, state, [(table, entrant)])


def push_deadline(table: TableState) -> None:
    push_deadlines([table])


def push_deadlines(tables: Iterable[TableState]) -> None:
    steer_games({one.game: {"deadline": _deadline(one)} for one in tables if one.game.deadline != _deadline(one)})


def _deadline(table: TableState) -> datetime | None:
    return table.table.round.ends_at(table.game.length or 0, table.table.extra_minutes)


def _has_room(table: TableState, entrant: Entrant) -> bool:
    return len(table.sitters) < MAX_SEATS or any(sitter.entrant == entrant for sitter in table.sitters)


def _sit(
    by: Visit, event: Event, state: RoundState, joining: Iterable[tuple[TableState, Entrant]], way: str = ""
) -> None:
    """Works on the tables as the event has them, and then stores the result in a few statements."""
    changed, added, entries = {}, [], []
    for table, entrant in joining:
        length = _resized(state, table, +1)
        if before := next((sitter.place for sitter in table.sitters if sitter.entrant == entrant), None):
            vacate_seat(table.game, before.seat, away=False)
            before.left = False
            before.save()
        else:
            seat = new_seat(len(table.sitters), event.name_of(entrant), hidden=entrant.hidden)
            seat.game = table.game
            place = Place(table=table.table, round=state.round, entrant=entrant, seat=seat.index, way=way)
            table.sitters.append(Sitter(place, entrant, seat, 0))
            added.append((place, seat))
        table.game.length, changed[table.number] = length, table
        entries.append({"name": entrant.name, "table": table.number, "round": state.number})
    add_seats([seat for _, seat in added])
    Place.objects.bulk_create(place for place, _ in added)
    steer_games({one.game: {"length": one.game.length, "deadline": _deadline(one)} for one in changed.values()})
    about = {"club_id": event.tournament.club_id, "subject": subject_of(event.tournament), "author": by.user}
    AuditEntry.objects.bulk_create(AuditEntry(action=SEATED.code, details=details, **about) for details in entries)


def _leave(state: RoundState, table: TableState, sitter: Sitter) -> None:
    vacate_seat(table.game, sitter.place.seat, away=True)
    configure_game(table.game, length=_resized(state, table, -1))
    push_deadline(table)
    sitter.place.left = True
    sitter.place.save()


def _resized(state: RoundState, table: TableState, joined: int) -> int:
    """Stretches or shrinks what is left to play, so that each player still gets their number of deals."""
    game, was = table.game, len(table.present)
    old, new = deals_at(was, state.stage.deals), deals_at(was + joined, state.stage.deals)
    remaining = (game.length or 0) - game.deal_count
    return game.deal_count + max(1, round(remaining * new / old))
