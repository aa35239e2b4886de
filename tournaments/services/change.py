"""One change to one tournament. Its lock comes after its club's, and before those of its games."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import F, QuerySet

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import AuditEntry, Club
from common.inputs import is_key, is_whole
from common.refusals import Conflict, Missing, Problem, Refusal
from common.text import Text
from tournaments.consequences import Consequences
from tournaments.crew import CrewVisit, Roles, no_such_tournament, require_crew, require_unrevoked, staff_of
from tournaments.event import Event, RoundState, TableState
from tournaments.models import Entrant, Tournament
from tournaments.moments import SeenPage, record_of
from tournaments.moments import subject_of as subject_of
from tournaments.services.counting import keeping_count
from tournaments.standings import Standings

Ahead = Callable[[Event], object]


@dataclass
class Intent:
    """What a director sends beside a step. By default no page is checked, and a cut that moves stands."""

    page: SeenPage | None = None
    shown: str | None = None  # the digest of the consequences that a page has shown; None for a script
    redraw: bool | None = None
    preview: bool = False

    # Set by `weighing`.
    is_weighed: bool = False
    consequences: Consequences | None = None


@dataclass(frozen=True)
class DirectorVisit(CrewVisit):
    """It travels as `by`, so no service can be called from a page without its intent."""

    intent: Intent = field(default_factory=Intent)


def with_intent(by: Visit, intent: Intent) -> DirectorVisit:
    return DirectorVisit(by.club, by.user, by.role, by.by_share_link, staff_of(by), intent)


def intent_of(by: Visit) -> Intent:
    return by.intent if isinstance(by, DirectorVisit) else Intent()


@contextmanager
def changing(tournament: Tournament, ahead: Ahead | None = None) -> Iterator[Event]:
    """For what needs no account: the caller has shown a link. The event locks the games that it reads.

    `ahead` is the slow reading and reckoning, which is done before the transaction so that no save waits for it.
    Whatever of it still holds under the lock is kept.
    """
    early = _read_ahead(tournament, ahead) if ahead else None
    seen = tournament.revision
    with transaction.atomic():
        list(Club.objects.filter(pk=tournament.club_id).select_for_update(no_key=True).values_list("pk"))
        if not Tournament.objects.filter(pk=tournament.pk).update(revision=F("revision") + 1):
            raise no_such_tournament()
        tournament.refresh_from_db()
        # A deal raises the revision only after its own commit, so tables in play are checked under their own locks.
        if early and tournament.revision == seen + 1 and early.in_play is None:
            early.locking = True
            yield early
        else:
            yield Event(tournament, locking=True, earlier=early)


@contextmanager
def directing(by: Visit, tournament: Tournament, ahead: Ahead | None = None, *, open_to: Roles = ()) -> Iterator[Event]:
    """For directors, and for the staff roles that it is `open_to`."""
    require_crew(by, tournament, open_to)
    intent = intent_of(by)
    with changing(tournament, ahead or the_entrants) as event, keeping_count(tournament):
        require_unrevoked(by)
        if intent.page and (stale := intent.page.outdated(event)):
            raise stale
        intent.page = None  # the request's next change would find this one in its way
        yield event


def the_entrants(event: Event) -> object:
    return event.entrants


def the_round(event: Event) -> object:
    """What a change to the round in play reads `ahead`."""
    return event.in_play and event.in_play.tables


def the_standings(event: Event) -> object:
    """What a change that looks beyond one round reads `ahead`."""
    return Standings.of(event).overall


def lock_tournaments(tournaments: QuerySet[Tournament]) -> None:
    list(tournaments.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def _read_ahead(tournament: Tournament, ahead: Ahead) -> Event:
    try:
        tournament.refresh_from_db()
    except Tournament.DoesNotExist as error:
        raise no_such_tournament() from error
    event = Event(tournament)
    event.rounds, event.entrants  # noqa: B018 (as of the revision that was just read)
    with suppress(Refusal):  # it is raised again under the lock, if it still applies
        ahead(event)
    return event


def audit(by: Visit | None, tournament: Tournament, action: Action, /, **details: object) -> None:
    action.record(subject_of(tournament), by.user if by else None, tournament.club_id, **details, **signature_of(by))


def signature_of(by: Visit | None) -> dict[str, str]:
    """Among an entry's details, since the club's audit trail outlasts the tournament and its staff links."""
    return {"staff": staff.name} if (staff := staff_of(by)) else {}


@contextmanager
def resulting(tournament: Tournament) -> Iterator[None]:
    """What is put on the record inside only `follows` from its latest entry, which stays the step to undo."""
    step = record_of(tournament).values_list("pk", flat=True).first()
    yield
    entries = list(record_of(tournament).filter(pk__gt=step or 0))
    for entry in entries:
        entry.details["follows"] = step
    AuditEntry.objects.bulk_update(entries, ["details"])


def conflict(code: str, message: Text, **extra: object) -> Conflict:
    return Conflict(Problem(None, code, message), **extra)


def find_tournament(club: Club, tournament_id: int) -> Tournament:
    if tournament := club.tournaments.filter(pk=tournament_id).first():
        return tournament
    raise no_such_tournament()


def tournament_at(key: str) -> Tournament:
    if is_key(key) and (tournament := Tournament.objects.filter(key=key).select_related("club").first()):
        return tournament
    raise no_such_tournament()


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
