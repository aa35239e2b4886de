"""One change to one tournament. Its lock comes before those of its games."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Club, Role
from common.inputs import is_key, is_whole
from common.refusals import Conflict, Missing, Problem, Refusal
from common.text import Text
from tournaments.event import Event, RoundState, TableState
from tournaments.models import Entrant, Tournament


@contextmanager
def changing(tournament: Tournament) -> Iterator[Event]:
    """For what needs no account: the caller has shown a link."""
    with transaction.atomic():
        if not Tournament.objects.filter(pk=tournament.pk).update(revision=F("revision") + 1):
            raise _no_such_tournament()
        tournament.refresh_from_db()
        yield Event(tournament)


@contextmanager
def directing(by: Visit, tournament: Tournament) -> Iterator[Event]:
    by.require(Role.ORGANISER)
    with changing(tournament) as event:
        yield event


def audit(by: Visit | None, tournament: Tournament, action: Action, /, **details: object) -> None:
    action.record(subject_of(tournament), by.user if by else None, tournament.club_id, **details)


def subject_of(tournament: Tournament) -> str:
    return f"tournament:{tournament.pk}"


def conflict(code: str, message: Text, **extra: object) -> Conflict:
    return Conflict(Problem(None, code, message), **extra)


def find_tournament(club: Club, tournament_id: int) -> Tournament:
    if tournament := club.tournaments.filter(pk=tournament_id).first():
        return tournament
    raise _no_such_tournament()


def tournament_at(key: str) -> Tournament:
    if is_key(key) and (tournament := Tournament.objects.filter(key=key).select_related("club").first()):
        return tournament
    raise _no_such_tournament()


def find_entrant(event: Event, entrant_id: object, field: str | None = None) -> Entrant:
    """With a `field` it is bad input, not a missing page."""
    if is_whole(entrant_id) and entrant_id in event.entrants:
        return event.entrants[entrant_id]
    raise (Refusal if field else Missing)(Problem(field, "entrant_not_found", Text("There is no such entrant.")))


def find_round(event: Event, number: int) -> RoundState:
    if 1 <= number <= len(event.rounds):
        return event.rounds[number - 1]
    raise Missing(Problem(None, "round_not_found", Text("There is no such round.")))


def find_table(event: Event, round_number: int, number: int) -> TableState:
    """Of a round that has been released."""
    state = find_round(event, round_number)
    if state.round.is_out and 1 <= number <= len(state.tables):
        return state.tables[number - 1]
    raise Missing(Problem(None, "table_not_found", Text("There is no such table.")))


def round_in_play(event: Event, number: int) -> RoundState:
    if (state := find_round(event, number)) is not event.in_play:
        raise conflict("round_not_in_play", Text("Round %(round)s is not being played.", round=number))
    return state


def _no_such_tournament() -> Missing:
    return Missing(Problem(None, "tournament_not_found", Text("There is no such tournament.")))
