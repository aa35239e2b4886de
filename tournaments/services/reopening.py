"""The way back from what finished a table: a round's confirmation, or a paper sheet."""

from collections.abc import Sequence

from clubs.access import Visit
from clubs.audit import Action
from common.text import Text
from scoring.engine.deal import MIN_PLAYING
from scoring.models import Game
from scoring.services.managed import open_games
from tournaments.crew import JUDGE
from tournaments.event import Event, RoundState, TableState
from tournaments.models import Round, Table, Tournament
from tournaments.services.change import (
    audit,
    conflict,
    directing,
    find_round,
    find_table,
    resulting,
    the_round,
)
from tournaments.services.seats import push_deadlines, seat_those_waiting, unseat
from tournaments.services.sheets import lift_sheets, require_latest
from tournaments.services.shelving import take_away

REOPENED = Action("round_reopened", Text("Reopened round %(round)s."))
PAPER_TAKEN_BACK = Action("paper_taken_back", Text("Took back the paper sheet of table %(table)s, round %(round)s."))


def reopen_round(*, by: Visit, tournament: Tournament, round_number: int) -> None:
    """Unlocks the latest confirmed round, and deletes any draft of the next. Reopening twice does no harm.

    Lots and rulings stay, or reopening would be a way to draw a lot again.
    """
    with directing(by, tournament, lambda event: find_round(event, round_number).tables) as event:
        if (state := find_round(event, round_number)) is event.in_play:
            return
        require_reopenable(event, state)
        shelved = take_away(event, event.draft.round) if event.draft else None
        state.round.state = Round.State.RELEASED
        state.round.save()
        audit(by, tournament, REOPENED, round=round_number, shelved=shelved)
        play_on(by, event, state.tables)


def require_reopenable(event: Event, state: RoundState) -> None:
    if state.round.state != Round.State.CONFIRMED:
        raise conflict("round_not_confirmed", Text("Round %(round)s has not been confirmed.", round=state.number))
    if state is not (latest := event.released[-1]):
        message = Text("Round %(round)s is already out. Take its draw back first, or amend.", round=latest.number)
        raise conflict("later_round_out", message)


def take_back_paper(
    *, by: Visit, tournament: Tournament, round_number: int, number: int, sheet: str | None = None, alone: bool = False
) -> None:
    """Gives a table its saved deals back, however often it was typed over. Taking back twice does no harm.

    `sheet` is the key of the one that the director saw. With `alone`, any that it replaced counts again.
    """
    with directing(by, tournament, the_round, open_to=[JUDGE]) as event:
        table = find_table(event, round_number, number)
        if table.table.round.state != Round.State.RELEASED:
            message = Text("Round %(round)s is confirmed. Reopen it first, or amend the table.", round=round_number)
            raise conflict("round_not_in_play", message)
        if not table.table.typed:
            return
        require_latest(table, sheet)
        lift_sheets(by, event, table, 1 if alone else len(table.table.typed))
        audit(by, tournament, PAPER_TAKEN_BACK, table=number, round=round_number)
        play_on(by, event, [table])


def will_play_on(table: TableState) -> bool:
    """Once nothing locks it. A table that ended its own game is only unlocked."""
    return table.table.halted and not table.table.typed and len(table.present) >= MIN_PLAYING


def play_on(by: Visit, event: Event, tables: Sequence[TableState]) -> None:
    """For tables of the round in play. Those with a typed sheet stay as they are."""
    freed = [table for table in tables if not table.table.typed]
    open_games(
        Game.objects.filter(pk__in=[table.game.pk for table in freed]),
        resuming=[table.game.pk for table in freed if will_play_on(table)],
    )
    Table.objects.filter(pk__in=[table.table.pk for table in freed]).update(halted=False)
    with resulting(event.tournament):
        _catch_up(by, event.again())


def _catch_up(by: Visit, event: Event) -> None:
    """People may have left or come while the tables were finished, and the clock has run on."""
    assert event.in_play
    push_deadlines(tables := event.in_play.tables)
    playing = [one.entrant for table in tables if not table.game.over for one in table.present]
    for entrant in playing:
        if entrant.withdrawn:
            unseat(by, event, entrant)
            event = event.again()
    seat_those_waiting(by, event)
