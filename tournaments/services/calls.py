"""A table calls a judge, and a judge takes the call and closes it. The table's game shows how far that has got."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from clubs.access import Visit
from clubs.audit import Action
from common.inputs import read_whole
from common.limits import Limit
from common.refusals import Missing, Problem, Refusal
from common.text import Text
from scoring.models import Game
from scoring.services.change import no_such_game
from scoring.services.managed import show_judge_call
from tournaments.crew import JUDGE, actor_name, may, staff_of
from tournaments.models import Call, Round, Table, Tournament
from tournaments.public_event import PublicEvent
from tournaments.services.change import audit, changing, conflict, directing
from tournaments.services.rounds import MAX_EXTRA_MINUTES, give_time

MADE = Action("call_made", Text("Table %(table)s of round %(round)s called a judge."))
CANCELLED = Action("call_cancelled", Text("Table %(table)s of round %(round)s took its call back."))
TAKEN = Action("call_taken", Text("Took the call of table %(table)s, round %(round)s."))
HANDED_BACK = Action("call_handed_back", Text("Handed back the call of table %(table)s, round %(round)s."))
CLOSED = Action("call_closed", Text("Closed the call of table %(table)s, round %(round)s."))

# Each new call makes every judge's phone buzz.
CALLS = Limit("too_many_judge_calls", 10, 60, Text("This table has called ten times in a minute. Raise a hand."))


def call_judge(*, game: Game) -> Call:
    """By whoever holds the game's link, or a pass at its table. A table has one call open, however often it asks."""
    with _table_of(game) as table:
        if table.round.state != Round.State.RELEASED:
            raise conflict("round_not_in_play", Text("Round %(round)s is not being played.", round=table.round.number))
        if (call := table.calls.filter(closed_at=None).first()) is None:
            CALLS.spend(game.public_id)
            _store(None, call := Call(table=table), MADE)
        return call


def cancel_call(*, game: Game) -> None:
    """Also once a judge is on the way. With no call open it does nothing."""
    with _table_of(game) as table:
        if call := table.calls.filter(closed_at=None).first():
            call.closed_at = timezone.now()
            _assign(call, None)
            _store(None, call, CANCELLED)


def take_call(*, by: Visit, tournament: Tournament, call_id: int) -> Call:
    with directing(by, tournament, open_to=[JUDGE]):
        call = _open_call(tournament, call_id)
        if not call.taken_at:
            _assign(call, by)
            _store(by, call, TAKEN)
        elif not has_taken(by, call):
            raise _taken(call)
        return call


def hand_back_call(*, by: Visit, tournament: Tournament, call_id: int) -> Call:
    """It keeps its place in the queue. A director can do this for any judge."""
    with directing(by, tournament, open_to=[JUDGE]):
        call = _open_call(tournament, call_id)
        if call.taken_at:
            if not may_hand_back(by, call):
                raise _taken(call)
            _assign(call, None)
            _store(by, call, HANDED_BACK)
        return call


def has_taken(by: Visit, call: Call) -> bool:
    return call.judge_key == _key_of(by)


def may_hand_back(by: Visit, call: Call) -> bool:
    return has_taken(by, call) or may(by, ())


def close_call(*, by: Visit, tournament: Tournament, call_id: int, minutes: object = 0) -> Call:
    """By any judge, since the phone that took it may be flat. The minutes are a step of their own on the record."""
    with directing(by, tournament, open_to=[JUDGE]):
        call = _open_call(tournament, call_id)
        table = call.table
        extra = read_whole(minutes, "minutes", 0, MAX_EXTRA_MINUTES - table.extra_minutes)
        _assign(call, by)
        call.closed_at = timezone.now()
        _store(by, call, CLOSED, extra)
        if extra:
            give_time(by=by, tournament=tournament, round_number=table.round.number, number=table.number, minutes=extra)
        return call


def find_call(tournament: Tournament, call_id: int) -> Call:
    calls = Call.objects.filter(pk=call_id, table__round__tournament=tournament)
    if call := calls.select_related("table__round", "table__game").first():
        return call
    raise Missing(Problem(None, "call_not_found", Text("There is no such call.")))


def why_closed(call: Call) -> Text:
    if call.taken_at:
        return Text(
            "%(judge)s has already closed the call of table %(table)s.", judge=call.judge, table=call.table.number
        )
    return Text("Table %(table)s is no longer calling.", table=call.table.number)


@contextmanager
def _table_of(game: Game) -> Iterator[Table]:
    """Under its tournament's lock. It reads no other table, and locks no other game."""
    if not game.managed:
        raise conflict("not_in_a_tournament", Text("Only a tournament's table can call a judge."))
    stored = Table.objects.filter(game=game).select_related("round__tournament")
    if (table := stored.first()) is None:
        raise no_such_game()
    with changing(table.round.tournament):
        if (table := stored.first()) is None:  # its draw was taken back meanwhile
            raise no_such_game()
        yield table


def _open_call(tournament: Tournament, call_id: int) -> Call:
    if (call := find_call(tournament, call_id)).closed_at:
        raise conflict("call_closed", why_closed(call))
    return call


def _taken(call: Call) -> Refusal:
    message = Text("%(judge)s has taken the call of table %(table)s.", judge=call.judge, table=call.table.number)
    return conflict("call_taken", message)


def _key_of(by: Visit) -> str:
    staff = staff_of(by)
    return f"staff:{staff.pk}" if staff else f"user:{by.user and by.user.pk}"


def _assign(call: Call, to: Visit | None) -> None:
    call.taken_at = (call.taken_at or timezone.now()) if to else None
    call.judge, call.judge_key = (actor_name(to), _key_of(to)) if to else ("", "")


def _store(by: Visit | None, call: Call, action: Action, minutes: int = 0) -> None:
    call.save()
    table, state = call.table, "closed" if call.closed_at else "taken" if call.taken_at else "waiting"
    since = call.closed_at or call.made_at
    is_hidden = PublicEvent(table.round.tournament).told(call.judge, about_hidden=False) != call.judge
    shown = {"state": state, "judge": "" if is_hidden else call.judge, "since": since.isoformat(), "minutes": minutes}
    show_judge_call(Game.objects.filter(pk=table.game_id or 0), None if action is CANCELLED else shown)
    audit(by, table.round.tournament, action, table=table.number, round=table.round.number)
