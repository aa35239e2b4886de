"""Runs a round: its clock, its tables' signatures and paper sheets, and its confirmation."""

from collections.abc import Mapping
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext

from clubs.access import Visit
from clubs.audit import Action
from common.inputs import read_flag, read_text, read_whole
from common.refusals import Problem, Refusal
from common.text import Text
from scoring.models import Game
from scoring.services.change import no_such_game
from scoring.services.managed import close_games
from tournaments.crew import JUDGE
from tournaments.event import Event, TableState
from tournaments.models import Call, Round, Table, Tournament
from tournaments.services.change import (
    audit,
    changing,
    conflict,
    directing,
    find_entrant,
    find_round,
    find_table,
    round_in_play,
    the_entrants,
    the_round,
)
from tournaments.services.seats import push_deadlines
from tournaments.services.sheets import lay_sheet, read_typed_totals

CONFIRMED = Action("round_confirmed", Text("Confirmed round %(round)s."))
FORCED = Action("round_forced", Text("Confirmed round %(round)s with these tables unfinished or disputed: %(tables)s."))
CLOCK_STARTED = Action("clock_started", Text("Started the clock of round %(round)s."))
CLOCK_STOPPED = Action("clock_stopped", Text("Stopped and reset the clock of round %(round)s."))
EXTENDED = Action("time_given", Text("Gave table %(table)s of round %(round)s %(minutes)s more minutes."))
ALL_EXTENDED = Action("time_given_to_all", Text("Gave round %(round)s %(minutes)s more minutes."))
ON_PAPER = Action("paper_sheet", Text("Typed in the paper sheet of table %(table)s, round %(round)s."))
DISPUTED = Action("sheet_disputed", Text("%(name)s disputed table %(table)s of round %(round)s: %(reason)s"))
SIGNED = Action(
    "sheet_signed", Text("%(name)s confirmed the sheet of table %(table)s, round %(round)s, with their own pass.")
)
DISMISSED = Action("dispute_settled", Text("Settled the dispute at table %(table)s of round %(round)s."))

MAX_EXTRA_MINUTES = 600


def run_clock(*, by: Visit, tournament: Tournament, round_number: int, running: bool) -> None:
    """Stopping it also resets it."""
    with directing(by, tournament, the_round, open_to=[JUDGE]) as event:
        state = round_in_play(event, round_number)
        started = state.round.clock_started_at
        if running and not started:
            audit(by, tournament, CLOCK_STARTED, round=round_number)
        elif started and not running:
            audit(by, tournament, CLOCK_STOPPED, round=round_number, started=started.isoformat())
        state.round.clock_started_at = (started or timezone.now()) if running else None
        state.round.save()
        push_deadlines(state.tables)


def give_time(*, by: Visit, tournament: Tournament, round_number: int, number: int | None, minutes: object) -> None:
    """To one table, or with no `number` to all. Negative minutes take back what was given."""
    with directing(by, tournament, the_round, open_to=[JUDGE]) as event:
        state = round_in_play(event, round_number)
        tables = state.tables if number is None else [find_table(event, round_number, number)]
        given_to: Round | Table = state.round if number is None else tables[0].table
        extra = read_whole(minutes, "minutes", -given_to.extra_minutes, MAX_EXTRA_MINUTES - given_to.extra_minutes)
        given_to.extra_minutes += extra
        given_to.save()
        push_deadlines(tables)
        audit(by, tournament, EXTENDED if number else ALL_EXTENDED, table=number, round=round_number, minutes=extra)


def take_paper_sheet(*, by: Visit, tournament: Tournament, round_number: int, number: int, totals: object) -> None:
    """`totals`, by seat, replace what the phone had saved. The game is locked, lest that phone wake and add more."""
    with directing(by, tournament, the_round, open_to=[JUDGE]) as event:
        round_in_play(event, round_number)
        table = find_table(event, round_number, number)
        typed = read_typed_totals(table, totals)
        sheet = lay_sheet(by, event, table, typed, gettext("From the paper sheet"), amendment=False)
        audit(by, tournament, ON_PAPER, table=number, round=round_number, sheet=sheet.key)


def table_of(game: Game, read_as: type[Event] = Event) -> tuple[Event, TableState]:
    if (table := Table.objects.filter(game=game).select_related("round__tournament").first()) is None:
        raise no_such_game()
    event = read_as(table.round.tournament)
    return event, _alone(event, table)


def _alone(event: Event, table: Table) -> TableState:
    """Every table signs its sheet at about the same time, so none of them reads the whole round."""
    played = next((one.round for one in event.rounds if one.round == table.round), None)
    if played is None or (state := event.table_at(played, table.number)) is None:
        raise no_such_game()
    return state


def sign_sheet(*, game: Game, data: Mapping[str, Any], by_pass: bool = False) -> None:
    """By whoever holds the table's link. `data` has the `entrant`, and the `sheet` that they saw or a `dispute`.

    `by_pass` says that the entrant has shown their own pass. What they sign then cannot be signed away on the pad.
    """
    event, table = table_of(game)
    with changing(event.tournament, the_entrants) as event:
        table = _alone(event, table.table)
        round_number = round_in_play(event, table.table.round.number).number
        entrant = find_entrant(event, data.get("entrant"), "entrant")
        if all(sitter.entrant != entrant for sitter in table.sitters):
            raise Refusal(Problem("entrant", "not_at_table", Text("Choose someone who played at this table.")))
        stored, about = table.table, {"name": entrant.name, "table": table.number, "round": round_number}
        is_theirs = stored.signed_by_id == entrant.pk and (by_pass or not stored.signed_by_pass)
        dispute = read_text(data.get("dispute"), "dispute")
        if stored.dispute and stored.signed_by_pass and not is_theirs:
            raise _disputed()
        if dispute:
            audit(None, event.tournament, DISPUTED, **about, reason=dispute)
        elif not table.game.over:
            raise conflict("table_unfinished", Text("This table has not finished yet."))
        elif data.get("sheet") != table.sheet_digest:
            raise conflict("sheet_changed", Text("The sheet has changed. Check these totals, and confirm again."))
        elif stored.dispute and not is_theirs:
            raise _disputed()
        elif table.is_signed and stored.signed_by_pass:
            return
        elif by_pass:
            audit(None, event.tournament, SIGNED, **about)
        Table.objects.filter(pk=stored.pk).update(
            signed_by=entrant,
            signed_by_pass=by_pass,
            signed_sheet="" if dispute else table.sheet_digest,
            dispute=dispute,
        )


def _disputed() -> Refusal:
    return conflict("sheet_disputed", Text("Only whoever disputed this sheet, or the director, can settle that."))


def settle_dispute(*, by: Visit, tournament: Tournament, round_number: int, number: int) -> None:
    with directing(by, tournament, the_round, open_to=[JUDGE]) as event:
        table = find_table(event, round_number, number).table
        if Table.objects.filter(pk=table.pk).exclude(dispute="").update(dispute="", signed_by=None):
            was = {"dispute": table.dispute, "signer": table.signed_by_id, "sheets": len(table.typed)}
            audit(by, tournament, DISMISSED, table=number, round=round_number, **was)


def confirm_round(
    *, by: Visit, tournament: Tournament, round_number: int, data: Mapping[str, Any], shown: list[int] | None = None
) -> None:
    """Locks every table. One that is unfinished or disputed needs `override`, and keeps the totals that it has.

    With `shown`, the override covers only the tables with those numbers.
    """
    with directing(by, tournament, the_round) as event:
        if find_round(event, round_number).round.state == Round.State.CONFIRMED:
            return
        state = round_in_play(event, round_number)
        override = read_flag(data.get("override", False), "override")
        doubtful = [table.number for table in state.tables if not table.game.over or table.table.dispute]
        numbers = ", ".join(map(str, doubtful))
        if doubtful and not (override and (shown is None or set(doubtful) <= set(shown))):
            message = Text("These tables are unfinished or disputed: %(tables)s.", tables=numbers)
            raise conflict("tables_unfinished", message, tables=doubtful)
        state.round.tables.filter(pk__in=[one.table.pk for one in state.tables if not one.game.over]).update(
            halted=True
        )
        close_games(Game.objects.filter(pk__in=state.round.tables.values("game")))
        unanswered = Call.objects.filter(table__round=state.round, closed_at=None)
        unanswered.update(closed_at=timezone.now(), taken_at=None, judge="", judge_key="")
        state.round.state = Round.State.CONFIRMED
        state.round.save()
        audit(by, tournament, FORCED if doubtful else CONFIRMED, round=round_number, tables=numbers)
