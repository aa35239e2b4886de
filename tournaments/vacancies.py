"""Who has a claim to which seat in the round that is being played. It decides, and `services.seats` then acts.

Whoever fills a seat gets a new column on the sheet. A chair is what the leaver and all who followed them had in common,
and at most one of them is present in it.
"""

from dataclasses import dataclass, field

from common.text import Text
from scoring.engine.deal import MAX_SEATS, MIN_PLAYING
from tournaments.draw.cuts import Way
from tournaments.draw.sizes import TABLE
from tournaments.event import Event, RoundState, Sitter, TableState
from tournaments.models import Entrant, Place
from tournaments.standings import Standings

Leaving = Place.Leaving
Seated = tuple[TableState, Sitter]


def lacks_players(table: TableState) -> bool:
    """It ended only because too few were left, so it plays on if someone sits down."""
    return table.game.stopped and not table.game.locked and len(table.present) < MIN_PLAYING


def is_playing(table: TableState) -> bool:
    return not table.game.over or lacks_players(table)


def has_room(table: TableState, entrant: Entrant) -> bool:
    return len(table.sitters) < MAX_SEATS or any(sitter.entrant == entrant for sitter in table.sitters)


def in_chair(table: TableState, chair: int) -> list[Sitter]:
    return [one for one in table.sitters if one.place.chair == chair and one.place.leaving != Leaving.MISTAKE]


def holder_of(table: TableState, chair: int) -> Sitter | None:
    return next((one for one in in_chair(table, chair) if not one.place.left), None)


def empty_chair(table: TableState) -> int | None:
    """That of whoever played longest, since they left last."""
    left = [one for one in table.sitters if one.place.leaving not in ("", Leaving.MISTAKE)]
    empty = [one for one in left if holder_of(table, one.place.chair) is None]
    return max(empty, key=lambda one: (one.deals, one.place.seat)).place.chair if empty else None


def seats_of(state: RoundState, entrant: Entrant) -> list[Seated]:
    """All that they have had in this round, the latest last."""
    found = [(table, one) for table in state.tables for one in table.sitters if one.entrant == entrant]
    return sorted((pair for pair in found if pair[1].place.leaving != Leaving.MISTAKE), key=lambda at: at[1].place.pk)


def moved_from(state: RoundState, entrant: Entrant) -> Seated | None:
    return next((at for at in reversed(seats_of(state, entrant)) if at[1].place.leaving == Leaving.MOVED), None)


def newcomers(state: RoundState) -> list[Seated]:
    """Those whom the draw did not put where they are, and who have not played there yet."""
    drawn = set(state.round.field)
    return [
        (table, one)
        for table in state.tables
        for one in table.present
        if not (table.game.over or one.has_played) and (one.place.replaces is not None or one.entrant.pk not in drawn)
    ]


@dataclass(frozen=True)
class Vacancies:
    """The seats of qualifiers who left before their table's first deal, and who is next in line for them."""

    seats: list[Seated] = field(default_factory=list)
    promotions: list[tuple[Seated, Entrant]] = field(default_factory=list)  # those that can be made now
    ties: list[list[Entrant]] = field(default_factory=list)  # the rest wait for these to be settled
    busy: list[Entrant] = field(default_factory=list)  # next in line, but their scores at another table would follow


def vacancies_in(event: Event) -> Vacancies:
    state = event.in_play
    if state is None or state.round.phase == 1 or not (seats := _vacant(state)):
        return Vacancies()
    qualified = [one for table in state.tables for one in table.sitters if one.place.way]
    holders = {one.entrant.pk for one in qualified if one.place.leaving in ("", Leaving.WITHDREW)}
    holders -= {sitter.entrant.pk for _, sitter in seats}
    had_their_turn = {one.entrant.pk for one in qualified if one.has_played}
    standings = Standings.of(event)
    before = standings.phases[-2]
    if (cut := standings.cut_among(before, (standings.eligible(before) - had_their_turn) | holders)) is None:
        return Vacancies(seats)

    ties = [tie for tie in cut.ties if len(set(tie) - holders) > 1]
    undecided = {one for tie in ties for one in tie}
    line = dict.fromkeys([*cut.ways, *(one for tie in cut.ties for one in tie)])
    waiting = [event.entrants[one] for one in line if one not in holders and one not in undecided][: len(seats)]
    busy = [one for one in waiting if any(sitter.has_played for _, sitter in seats_of(state, one))]
    free = [one for one in waiting if one not in busy]
    return Vacancies(
        seats,
        promotions=[(seat, one) for seat, one in _paired(seats, free) if has_room(seat[0], one)],
        ties=[[event.entrants[one] for one in tie] for tie in ties] if len(waiting) < len(seats) else [],
        busy=busy,
    )


def _paired(seats: list[Seated], entrants: list[Entrant]) -> list[tuple[Seated, Entrant]]:
    """In order, except that an empty seat at someone's fixed table is theirs."""
    empty, own = list(seats), {}
    for entrant in entrants:
        if seat := next((seat for seat in empty if seat[0].number == entrant.fixed_table), None):
            own[entrant] = seat
            empty.remove(seat)
    return [(own.get(entrant) or empty.pop(0), entrant) for entrant in entrants]


def _vacant(state: RoundState) -> list[Seated]:
    return [
        (table, one)
        for table in state.tables
        for one in table.sitters
        if one.place.way and one.place.leaving == Leaving.WITHDREW and one.entrant.withdrawn
        if is_playing(table) and not table.game.deal_count and holder_of(table, one.place.chair) is None
    ]


@dataclass(frozen=True)
class Claim:
    """The seat that someone would have if they had never withdrawn."""

    table: TableState
    chair: int | None  # None if the draw left no seat for them
    way: str
    holder: Sitter | None = None  # who would have to give it up

    @property
    def is_contested(self) -> bool:
        return self.holder is not None and (bool(self.holder.place.way) or self.holder.has_played)

    @property
    def contest(self) -> Text:
        assert self.holder
        who = {"name": self.holder.entrant.name, "table": self.table.number}
        if self.holder.has_played:
            return Text("%(name)s has played in that seat at table %(table)s since.", **who)
        return Text("%(name)s has been given that seat at table %(table)s.", **who)


def claim_of(event: Event, entrant: Entrant) -> Claim | None:
    """For someone who is coming back. None if they have a seat, or if there is none to go back to."""
    state = event.in_play
    if state is None or not entrant.checked_in or state.where(entrant.pk):
        return None
    if not (had := seats_of(state, entrant)):
        return _claim_by_the_cut(event, state, entrant)
    table, own = max(reversed(had), key=lambda at: (at[1].place.leaving == Leaving.WITHDREW, bool(at[1].place.way)))
    if not is_playing(table):
        return None
    holder = holder_of(table, own.place.chair)
    if holder and not holder.place.way:
        origin = moved_from(state, holder.entrant)
        if len(table.present) < TABLE or (origin and not is_playing(origin[0])):
            holder = None  # the table needs them both, or the stand-in has no table to go back to
    return Claim(table, own.place.chair, own.place.way, holder)


def _claim_by_the_cut(event: Event, state: RoundState, entrant: Entrant) -> Claim | None:
    """They made the cut, and were withdrawn when it was drawn."""
    qualified = [(table, one) for table in state.tables for one in table.sitters if one.place.way]
    if not qualified:
        return None
    standings = Standings.of(event)
    before, step = standings.phases[-2], standings.step_out_of(standings.phases[-2])
    holders = {one.entrant.pk for _, one in qualified if one.place.leaving in ("", Leaving.WITHDREW)}
    cut = standings.cut_among(before, standings.eligible(before, returning=entrant) | holders)
    level = {one for tie in cut.ties for one in tie} if cut else set()
    if not (cut and step and step.size) or entrant.pk not in cut.ways.keys() | level:
        return None
    way = cut.ways.get(entrant.pk, Way.PROMOTED)
    playing = [(table, one) for table, one in qualified if is_playing(table) and has_room(table, entrant)]
    if playing and len({(table.number, one.place.chair) for table, one in qualified}) < step.size:
        return Claim(min((table for table, _ in playing), key=lambda table: len(table.present)), None, way)
    rivals = [
        (table, one)
        for table, one in playing
        if not one.place.left and (one.entrant.pk in level or one.entrant.pk not in cut.ways)
    ]
    if not rivals:
        return None
    table, holder = max(rivals, key=lambda at: at[1].place.way == Way.PROMOTED)
    return Claim(table, holder.place.chair, way, holder)
