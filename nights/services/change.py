"""One change to one night: the club's lock, what its desk had seen, and everyone left in exactly one place.

Seats change only under the club's lock, so they are read here without the games' locks, and tables save meanwhile.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from typing import Any

from django.db.models import F
from django.utils import timezone

from clubs.access import Visit
from clubs.models import Player, Role
from common.inputs import is_whole, read_whole
from common.refusals import Conflict, Problem, Refusal
from common.text import Text
from nights.days import NightId, find_night
from nights.models import Attendance, Night, Table, TableGame
from nights.places import present_seats, tables_in_use
from scoring.models import Game, Seat
from scoring.services.change import require_open_season
from scoring.services.hosted import new_hosted_game, set_interrupted, start_hosted_game, vacate_seats

Data = Mapping[str, Any]

_CHANGEABLE = ("left_at", "presence_revision", "last_table", "since", "place_revision")


class NightChange:
    """The caller holds the club's lock. `basis` is the revision that the desk showed; with none, nothing is stale."""

    def __init__(self, by: Visit, night: Night, basis: int | None = None) -> None:
        self.by, self.night, self.basis = by, night, basis
        self.now, self.revision = timezone.now(), night.revision + 1
        self.tables = {table.number: table for table in night.tables.select_related("game")}
        self.came = {one.player_id: one for one in night.attendances.all() if one.player_id}
        self._changed: dict[int | None, Attendance] = {}

    def has_missed(self, revision: int) -> bool:
        return self.basis is not None and revision > self.basis

    def require_seen(self, revision: int, message: Text) -> None:
        if self.has_missed(revision):
            raise Conflict(Problem("basis", "stale_desk", message))

    def require_table_seen(self, table: Table) -> None:
        message = Text("Table %(number)s has been reshuffled meanwhile.", number=table.number)
        self.require_seen(table.reshuffle_revision, message)

    def require_presence_seen(self, one: Attendance) -> None:
        if self.has_missed(one.presence_revision):
            left = Text("%(name)s has left meanwhile.", name=str(one.player))
            arrived = Text("%(name)s has arrived meanwhile.", name=str(one.player))
            self.require_seen(one.presence_revision, left if one.left_at else arrived)

    def require_place_seen(self, one: Attendance) -> None:
        if self.has_missed(one.place_revision):
            self.require_presence_seen(one)
            self.require_seen(one.place_revision, Text("%(name)s has been moved meanwhile.", name=str(one.player)))

    def table_in_use(self, number: object, field: str) -> Table:
        if is_whole(number) and (table := self.tables.get(number)):
            self.require_table_seen(table)
            if table.game_id:
                return table
        raise Refusal(Problem(field, "table_not_found", Text("This night has no such table.")))

    def is_present(self, player_id: int | None) -> bool:
        return player_id in self.came and self.came[player_id].left_at is None

    def set_present(self, player_id: int, *, present: bool) -> None:
        if player_id not in self.came:
            self.came[player_id] = Attendance(
                night=self.night, player_id=player_id, came_as_id=player_id, arrived_at=self.now
            )
        one = self.came[player_id]
        one.left_at, one.presence_revision = None if present else self.now, self.revision
        self.note_place(one, None)

    def note_place(self, one: Attendance, table: int | None, since: datetime | None = None) -> None:
        """It seats nobody, but of two seats that someone has, `finish` keeps the one at this table."""
        one.last_table, one.since, one.place_revision = table, since or self.now, self.revision
        self._changed[one.player_id] = one

    def unseat(self, players: Iterable[int]) -> None:
        leaving = set(players)
        for table, seats in present_seats(self.tables.values()).items():
            self.vacate(table, [seat for seat in seats if seat.player_id in leaving])

    def vacate(self, table: Table, seats: Sequence[Seat]) -> None:
        if seats and table.game:
            vacate_seats(table.game, [seat.index for seat in seats], self.by.user)

    def free_table(self) -> Table:
        """The empty one with the lowest number."""
        taken = {table.number for table in tables_in_use(self.tables.values())}
        number = next(number for number in count(1) if number not in taken)
        if number not in self.tables:
            self.tables[number] = self.night.tables.create(number=number)
        return self.tables[number]

    def start_game(self, table: Table, players: Sequence[Player], *, like: Game | None = None) -> None:
        day = self.night.day_at(self.now)
        game = new_hosted_game(club=self.by.club, day=day, length=self.night.length, table_number=table.number)
        if like:
            game.rules, game.counts = like.rules, like.counts
        TableGame.objects.create(table=table, game=start_hosted_game(game, players, self.by.user))
        self.give_game(table, game)

    def give_game(self, table: Table, game: Game | None) -> None:
        """Interrupts the one that the table had."""
        if table.game:
            set_interrupted(table.game, self.by.user, interrupted=True)
        elif game:  # wakes the pads that were left at the empty table, so that they follow
            Game.objects.filter(at_night_table__table=table, interrupted=True).update(revision=F("revision") + 1)
        table.game, table.game_revision, table.fullest = game, self.revision, 0
        table.save()

    def finish(self) -> None:
        """Not called by a request that turns out to change nothing, so that it makes no revision."""
        places = self._one_seat_each()
        self._note_head_counts(Counter(places.values()))
        for player_id in places:
            if not self.is_present(player_id):
                self.set_present(player_id, present=True)
        for player_id, one in self.came.items():
            if one.last_table != places.get(player_id):
                self.note_place(one, places.get(player_id))
        stored = [one for one in self._changed.values() if one.pk]
        Attendance.objects.bulk_create(one for one in self._changed.values() if not one.pk)
        # They all exist, so this only updates, in a fraction of the time of `bulk_update`.
        Attendance.objects.bulk_create(stored, update_conflicts=True, unique_fields=["pk"], update_fields=_CHANGEABLE)
        self.night.revision = self.revision
        self.night.save()

    def _note_head_counts(self, people: Mapping[int, int]) -> None:
        """Seats cannot say whether a table has lost anyone, since a swap too leaves an empty one."""
        fuller = [table for table in self.tables.values() if people.get(table.number, 0) > table.fullest]
        for table in fuller:
            table.fullest = people[table.number]
        Table.objects.bulk_update(fuller, ["fullest"])

    def _one_seat_each(self) -> dict[int, int]:
        """Vacates second seats and clears empty tables. Gives the number of each seated player's table."""
        seats = present_seats(self.tables.values())
        kept: dict[int, tuple[Table, Seat]] = {}
        for table, at_table in seats.items():
            for seat in at_table:
                one = self.came.get(seat.player_id or 0)
                if seat.player_id and (seat.player_id not in kept or (one and one.last_table == table.number)):
                    kept[seat.player_id] = table, seat
        staying = {seat for _, seat in kept.values()}
        for table, at_table in seats.items():
            self.vacate(table, [seat for seat in at_table if seat not in staying])
            if staying.isdisjoint(at_table):
                self.give_game(table, None)
        return {player_id: table.number for player_id, (table, _) in kept.items()}


@contextmanager
def changing(by: Visit, night_id: NightId, data: Data, *, closed_too: bool = False) -> Iterator[NightChange]:
    """For a member. `data` may hold the `basis` of their desk."""
    with by.changing(Role.MEMBER) as club:
        night = find_night(club, night_id)
        if night.pk is None:
            raise Conflict(Problem(None, "night_closed", Text("Nobody opened a night on this day. Open it first.")))
        if not (night.is_open or closed_too):
            raise Conflict(Problem(None, "night_closed", Text("This night is closed. Reopen it first.")))
        if not closed_too:
            require_open_season(club, night.day_at(timezone.now()))
        basis = None if data.get("basis") is None else read_whole(data["basis"], "basis", 0, 2**62)
        yield NightChange(by, night, basis)
