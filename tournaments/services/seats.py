"""Changes who sits at the tables of a round that is being played, and takes such changes back. Nobody else moves."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Count

from clubs.access import Visit
from clubs.audit import Action
from clubs.services.players import hidden_names
from common.inputs import read_name
from common.refusals import Problem, Refusal
from common.text import Text
from scoring.services.managed import steer_games
from tournaments.draw.cuts import Way
from tournaments.draw.formats import StageKind
from tournaments.draw.sizes import TABLE
from tournaments.event import Event, RoundState, Sitter, TableState
from tournaments.models import Entrant, Place, Round, Tournament
from tournaments.services.change import (
    audit,
    conflict,
    directing,
    find_entrant,
    find_table,
    resulting,
    round_in_play,
    the_round,
    the_standings,
)
from tournaments.services.places import Joining, deadline_of, leave, mark, sit, sit_one, strike
from tournaments.vacancies import (
    Leaving,
    claim_of,
    empty_chair,
    has_room,
    in_chair,
    is_playing,
    moved_from,
    seats_of,
    vacancies_in,
)

PROMOTED = Action("entrant_promoted", Text("Promoted %(name)s in place of %(gone)s, who withdrew."))
UNSEATED = Action("entrant_unseated", Text("Took back the seat of %(name)s at table %(table)s of round %(round)s."))


def who_is_next(event: Event) -> object:
    """What a change that may promote someone reads `ahead`."""
    return the_standings(event) if event.in_play and event.in_play.round.phase > 1 else the_round(event)


def seat_latecomer(by: Visit, event: Event, entrant: Entrant) -> None:
    """Also someone who is back, and whose own seat is not to be had."""
    if state := event.in_play:
        for joining in _least_disturbing(event, _tables_open_to(event, state, entrant), [entrant]):
            sit_one(by, event, state, joining, why="back")


def seat_latecomers(by: Visit, event: Event, entrants: Sequence[Entrant]) -> None:
    """Each as a sixth, at their fixed table or where it disturbs least. Nobody joins after a cut."""
    if entrants and (state := event.in_play) and event.admits_anyone(state.round.phase):
        sit(by, event, state, _least_disturbing(event, state.tables, entrants), why="late")


def seat_those_waiting(by: Visit, event: Event) -> None:
    """For when finished tables play on. Nobody has to give up a seat for them."""
    state = event.in_play
    assert state
    sat = {one.entrant.pk for table in state.tables for one in table.sitters if one.place.leaving != Leaving.MISTAKE}
    seated = {one.entrant.pk for table in state.tables for one in table.present}
    waiting = [one for one in event.field_of(state.round.phase) if one.pk not in seated]
    late = [one for one in waiting if one.pk not in sat and event.admits_anyone(state.round.phase)]
    for entrant in waiting:
        if entrant not in late:
            seat_again(by, event, entrant, reseat=False)
    seat_latecomers(by, event, late)


def _tables_open_to(event: Event, state: RoundState, entrant: Entrant) -> list[TableState]:
    """In a knockout or a final each table is a contest of its own, so nobody plays at two."""
    phase, had = state.round.phase, seats_of(state, entrant)
    if state.stage.is_pooled:
        return state.tables if entrant in event.field_of(phase) else []
    if event.admits_anyone(phase):
        return [] if had else state.tables
    has_a_rank = entrant.places.filter(round__phase__lt=phase).exists()
    beside_the_final = state.stage.kind is StageKind.FINAL and has_a_rank
    return state.tables[1:] if beside_the_final and not any(one.has_played for _, one in had) else []


def _least_disturbing(event: Event, among: Sequence[TableState], entrants: Sequence[Entrant]) -> Iterator[Joining]:
    """Each choice counts on those before it having been seated."""
    tables = {table.number: table for table in among if is_playing(table)}
    present = {number: {one.entrant.pk for one in table.present} for number, table in tables.items()}
    teams = {number: Counter(one.entrant.team for one in table.present) for number, table in tables.items()}
    deals = {number: table.game.deal_count for number, table in tables.items()}
    seated = {one.entrant.pk for table in among for one in table.present}
    met, had = _met_by(event, entrants), _turns_at_larger_tables(event)
    turns = {number: max((had[one] for one in others), default=0) for number, others in present.items()}
    for entrant in sorted(entrants, key=lambda one: one.fixed_table is None):
        team, known = entrant.team, met.get(entrant.pk, set())
        choices = [
            (len(others), teams[at].get(team, 0) if team else 0, deals[at], turns[at], len(known & others), -at)
            for at, others in present.items()
            if has_room(tables[at], entrant)
        ]
        if choices and entrant.pk not in seated:
            numbers = [-choice[-1] for choice in sorted(choices)]
            number = entrant.fixed_table if entrant.fixed_table in numbers else numbers[0]
            yield Joining(tables[number], entrant)
            present[number].add(entrant.pk)
            teams[number][entrant.team] += 1


def _turns_at_larger_tables(event: Event) -> Counter[int]:
    """In earlier rounds, by entrant. A latecomer gives one more to everyone at the table that they join."""
    places = Place.objects.filter(round__tournament=event.tournament, round__state=Round.State.CONFIRMED, left=False)
    larger = places.order_by().values("table").annotate(size=Count("pk")).filter(size__gt=TABLE).values("table")
    return Counter(places.filter(table__in=larger).values_list("entrant", flat=True))


def _met_by(event: Event, entrants: Sequence[Entrant]) -> dict[int, set[int]]:
    """Only someone who is coming back has met anyone."""
    met: dict[int, set[int]] = {}
    places = Place.objects.filter(entrant__in=entrants).exclude(round__state=Round.State.DRAFT)
    for place in places.select_related("round", "table"):
        table = event.table_at(place.round, place.table.number)
        if place.entrant_id in (played := {one.entrant.pk for one in table.sitters if one.took_part} if table else ()):
            met.setdefault(place.entrant_id, set()).update(played)
    return met


class Return(NamedTuple):
    """What someone's coming back did to their table."""

    new_column: bool
    displaced: bool  # someone gave way to them


def unseat(by: Visit, event: Event, entrant: Entrant, undoing: Return | None = None) -> None:
    """For someone who has withdrawn. A qualifier who goes before their table's first deal is replaced."""
    state = event.in_play
    if not state or not (found := state.where(entrant.pk)) or found[0].game.over:
        return
    table, sitter = found
    chair, qualified, gone = sitter.place.chair, bool(sitter.place.way), entrant
    kept_empty = bool(vacancies_in(event).promotions)  # the director took a promotion back, and that stands
    was_drawn = entrant.pk in state.round.field and len(seats_of(state, entrant)) == 1
    if struck := bool(undoing and undoing.new_column and not (sitter.has_played or was_drawn)):
        strike(state, table, sitter)
        if origin := moved_from(state, entrant):
            mark(*origin, Leaving.WITHDREW)
    else:
        leave(state, table, sitter, Leaving.WITHDREW)
    if _hand_back(by, event, state, table, chair, entrant) or not qualified:
        return
    if struck:
        gone = _vacate(table, chair) or entrant
    if undoing is None or undoing.displaced:
        promote(by, event.again(), only_for=gone if kept_empty else None)


def _vacate(table: TableState, chair: int) -> Entrant | None:
    """Makes a chair that of the last qualifier who withdrew from it, so that someone can be promoted to it again."""
    leavers = [one for one in in_chair(table, chair) if one.place.way and one.entrant.withdrawn]
    if not leavers:
        return None
    mark(table, leavers[-1], Leaving.WITHDREW)
    return leavers[-1].entrant


def _hand_back(by: Visit, event: Event, state: RoundState, table: TableState, chair: int, leaver: Entrant) -> bool:
    """A chair that falls empty goes to whoever had it before, if they are here and have no other seat."""
    for earlier in in_chair(table, chair):
        waits = earlier.place.leaving in (Leaving.WITHDREW, Leaving.REPLACED) and not state.where(earlier.entrant.pk)
        if waits and earlier.entrant.is_in and earlier.entrant != leaver:
            sit_one(by, event, state, Joining(table, earlier.entrant, chair), why="back")
            return True
    return False


def promote(by: Visit, event: Event, only_for: Entrant | None = None) -> None:
    """Fills what it can without a lot or a ruling. The event must have been read since the last change."""
    state, found = event.in_play, vacancies_in(event)
    promotions = found.promotions
    if only_for:
        seats = [seat for seat in found.seats if seat[1].entrant == only_for]
        promotions = [(seat, one) for seat in seats for _, one in promotions[:1] if has_room(seat[0], one)]
    for (table, gone), entrant in promotions:
        assert state
        where = {"table": table.number, "round": state.number}
        audit(by, event.tournament, PROMOTED, name=entrant.name, entrant=entrant.pk, gone=gone.entrant.name, **where)
        if beside := state.where(entrant.pk):
            leave(state, *beside, Leaving.MOVED)
        with resulting(event.tournament):
            sit_one(by, event, state, Joining(table, entrant, gone.place.chair, Way.PROMOTED), why="promoted")


def promote_next(*, by: Visit, tournament: Tournament, round_number: int) -> None:
    """For a seat that has stayed empty, as it does after a promotion has been taken back."""
    with directing(by, tournament, who_is_next) as event:
        round_in_play(event, round_number)
        if not vacancies_in(event).promotions:
            raise conflict("nobody_to_promote", Text("Nobody can be promoted now."))
        promote(by, event)


def seat_again(by: Visit, event: Event, entrant: Entrant, reseat: object) -> None:
    """For someone who is back. If their seat is contested, `reseat` must say whether they take it."""
    if not (state := event.in_play) or state.where(entrant.pk):
        return
    claim = claim_of(event, entrant)
    if claim and claim.is_contested and not isinstance(reseat, bool):
        message = Text("%(contest)s Say whether %(name)s takes it back.", contest=claim.contest, name=entrant.name)
        raise Refusal(Problem("reseat", "decision_needed", message))
    if claim and (reseat is not False or claim.holder is None):
        if claim.holder:
            _give_way(by, event, state, claim.table, claim.holder)
        sit_one(by, event, state, Joining(claim.table, entrant, claim.chair, claim.way), why="back")
    elif entrant.is_in:
        seat_latecomer(by, event, entrant)


def _give_way(by: Visit, event: Event, state: RoundState, table: TableState, sitter: Sitter) -> None:
    """They keep what they scored there, and go back to any table that they were taken from."""
    entrant, place = sitter.entrant, sitter.place
    origin = moved_from(state, entrant)
    was_there_first = not sitter.stands_in or (origin is not None and origin[1].place.pk > place.pk)
    if sitter.has_played and not state.stage.is_pooled:
        origin = None  # their scores would follow them into another contest
    if sitter.has_played or was_there_first:
        leave(state, table, sitter, Leaving.MOVED if origin and not place.way else Leaving.REPLACED)
    else:
        strike(state, table, sitter)
    audit(by, event.tournament, UNSEATED, name=entrant.name, entrant=entrant.pk, table=table.number, round=state.number)
    if origin and is_playing(origin[0]):
        sit_one(by, event, state, Joining(origin[0], entrant), why="back")


def take_back_seat(*, by: Visit, tournament: Tournament, entrant_id: int) -> None:
    """Undoes the refill or the promotion that gave them their seat, if they have not played in it."""
    with directing(by, tournament, the_round) as event:
        entrant = find_entrant(event, entrant_id)
        if obstacle := why_not_take_back(event, entrant):
            raise obstacle
        state = event.in_play
        found = state and state.where(entrant.pk)
        assert state
        assert found
        table, sitter = found
        chair, was_promoted = sitter.place.chair, bool(sitter.place.way)
        _give_way(by, event, state, table, sitter)
        if not _hand_back(by, event, state, table, chair, entrant) and was_promoted:
            _vacate(table, chair)


def why_not_take_back(event: Event, entrant: Entrant) -> Refusal | None:
    state, name = event.in_play, entrant.name
    if not state or not (found := state.where(entrant.pk)) or not found[1].stands_in:
        return conflict("not_standing_in", Text("%(name)s is not filling anyone's seat in this round.", name=name))
    (table, sitter), origin = found, moved_from(state, entrant)
    came_back = origin is not None and origin[1].place.pk > sitter.place.pk  # so their deals there may be older
    if sitter.has_played and not came_back:
        return conflict("entrant_has_played", Text("%(name)s has played in that seat since.", name=name))
    if over := [one for one in (table, origin and origin[0]) if one and not is_playing(one)]:
        return conflict("table_finished", Text("Table %(table)s has finished since.", table=over[0].number))
    return None


def is_in_for_good(event: Event, entrant: Entrant) -> bool:
    """They were drawn or have played, so their check-in cannot be undone."""
    if entrant.places.filter(round__state=Round.State.CONFIRMED).exclude(leaving=Leaving.MISTAKE).exists():
        return True
    if (state := event.in_play) is None:
        return False
    played = any(one.has_played or entrant.substitute for _, one in seats_of(state, entrant))
    return played or entrant.pk in state.round.field


def unseat_latecomer(by: Visit, event: Event, entrant: Entrant) -> None:
    """For a check-in that is being undone."""
    if is_in_for_good(event, entrant):
        raise has_had_a_seat(entrant)
    state = event.in_play
    had = seats_of(state, entrant) if state else []
    for table, sitter in had:
        assert state
        strike(state, table, sitter)
        where = {"table": table.number, "round": state.number}
        audit(by, event.tournament, UNSEATED, name=entrant.name, entrant=entrant.pk, **where)


def has_sat(entrant: Entrant) -> bool:
    """A released sheet has a column for them, so they cannot be removed."""
    return entrant.places.exclude(table__game=None).exists()


def has_had_a_seat(entrant: Entrant) -> Refusal:
    return conflict("entrant_has_played", Text("%(name)s has had a seat. Withdraw them instead.", name=entrant.name))


def spare_players(state: RoundState) -> list[tuple[TableState, Sitter]]:
    """Who could refill a table of four. In a knockout or a final nobody changes tables."""
    larger = [one for one in state.tables if state.stage.is_pooled and len(one.present) > TABLE and not one.game.over]
    return [(table, sitter) for table in larger for sitter in table.present]


def refill_table(*, by: Visit, tournament: Tournament, round_number: int, number: int, data: Mapping[str, Any]) -> None:
    """`data` holds an `entrant` from a larger table, or the name of a `substitute`, who is not ranked."""
    with directing(by, tournament, the_round) as event:
        state, table = round_in_play(event, round_number), find_table(event, round_number, number)
        if not table.is_short:
            raise conflict("table_not_short", Text("This table has five players, or has finished."))
        if data.get("entrant") is None:
            entrant = _substitute(event, state, read_name(data.get("substitute"), "substitute"))
        else:
            entrant = find_entrant(event, data["entrant"], "entrant")
            if not (spare := [pair for pair in spare_players(state) if pair[1].entrant == entrant]):
                raise Refusal(Problem("entrant", "not_spare", Text("Choose someone from a table of six or more.")))
            leave(state, *spare[0], Leaving.MOVED)
        if not has_room(table, entrant):
            raise conflict("table_full", Text("This table's sheet has no room for another player."))
        sit_one(by, event, state, Joining(table, entrant, empty_chair(table)), why="refill")


def push_deadline(table: TableState) -> None:
    push_deadlines([table])


def push_deadlines(tables: Iterable[TableState]) -> None:
    steer_games({one.game: {"deadline": deadline_of(one)} for one in tables if one.game.deadline != deadline_of(one)})


def _substitute(event: Event, state: RoundState, name: str) -> Entrant:
    hidden = hidden_names(event.tournament.club_id).player_id(name) is not None
    unranked = {"substitute": True, "checked_in": True, "hidden": hidden}
    entrant, _ = event.tournament.entrants.get_or_create(name=name, team="", defaults=unranked)
    if not entrant.substitute or state.where(entrant.pk):
        raise Refusal(Problem("substitute", "duplicate_name", Text("Someone of this name is already playing.")))
    if entrant.withdrawn or not entrant.checked_in:
        entrant.withdrawn, entrant.checked_in = False, True
        entrant.save()
    return entrant
