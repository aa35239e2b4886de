"""The tournament as the product shows it at one moment."""

from django.db.models import Sum

from leaderboards.scope import Scope
from tournaments.calls import open_calls
from tournaments.models import Place
from tournaments.notices import notices_of
from tournaments.services.tournaments import settings_of
from tournaments.standings import Standings


class View:
    def __init__(self, cup):
        self.event = event = cup.event
        self.standings = Standings.of(event)
        self.revision = event.tournament.revision
        # What the club's table adds up. The table itself costs much more, and is compared at the end of the day.
        sums = Scope(cup.society.club).seats_by_player().values_list("player").annotate(Sum("total"), Sum("deals"))
        self.club_table = {player: (total, deals) for player, total, deals in sums if total or deals}
        self.over = {table.game.public_id for state in event.released for table in state.tables if table.game.over}
        self.seated = {one.entrant.pk for table in self.tables for one in table.present}
        self.calls = open_calls(event.tournament)
        self.state = self._state()

    @property
    def tables(self):
        return self.event.in_play.tables if self.event.in_play else []

    def _state(self):
        """All that an undo must restore. It leaves out the record, the tables' codes, and what only counts changes."""
        event = self.event
        state = {
            "settings": settings_of(event.tournament),
            "club": self.club_table,
            "notices": [one.text for one in notices_of(event)],
            "penalties": [(one.pk, event.phase_of(one)) for one in event.penalties],
            "rulings": sorted((one.phase, one.kind, one.order) for one in event.rulings),
            "order": [(one.rank, one.entrant.pk) for one in self.standings.overall],
        }
        for one in event.entrants.values():
            if not one.substitute:
                state["entrant", one.pk] = (
                    one.name,
                    one.team,
                    one.checked_in,
                    one.withdrawn,
                    one.waiting,
                    one.paid,
                    one.fixed_table,
                    one.player_id,
                )
            elif one.player_id:
                state["substitute", one.pk] = one.player_id
        for one in event.rounds:
            state["round", one.number] = (one.round.state, one.round.seed, one.round.field, one.round.extra_minutes)
            state["clock", one.number] = one.ends_at
            for table in one.tables:
                state |= _table_state((one.number, table.number), table)
        for phase in self.standings.phases:
            state |= {("row", phase.number, row.record.entrant): row for row in phase.rows}
        return state


def _table_state(where, table):
    stored, game = table.table, table.table.game
    state = {
        ("table", *where): (stored.extra_minutes, stored.on_paper, len(stored.typed)),
        ("signature", *where): (stored.signed_by_id, game and table.is_signed, stored.dispute),
        ("game", *where): game and (game.length, game.row_count, game.over, game.locked, game.deadline),
    }
    for one in table.sitters:
        if one.place.leaving != Place.Leaving.MISTAKE:  # an undone seat keeps an empty column if a later one follows
            place, name = one.place, one.seat and one.seat.name
            state["seat", *where, place.seat] = (place.entrant_id, name, place.leaving, place.way, one.total, one.deals)
    return state


def differences(one, other):
    return {key: (one.get(key), other.get(key)) for key in {**one, **other} if one.get(key) != other.get(key)}
