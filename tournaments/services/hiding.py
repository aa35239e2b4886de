"""Which entrants are hidden: those who have the name of one of the club's hidden players."""

from collections.abc import Iterable, Sequence

from django.db.models import Exists, F, OuterRef

from clubs.models import Player
from clubs.names import HiddenNames
from clubs.services.players import hidden_names
from scoring.models import Seat
from scoring.services.managed import hide_seats
from tournaments.models import Entrant, Place, Tournament
from tournaments.services.change import lock_tournaments


def mark_hidden(tournament: Tournament, entrants: Iterable[Entrant]) -> None:
    """For new names, without saving. The caller holds the tournament's lock, which `follow_hiding` waits for."""
    names = hidden_names(tournament.club_id)
    for entrant in entrants:
        entrant.hidden = bool(names) and names.player_id(entrant.name) is not None


def follow_hiding(club_id: int) -> None:
    """Only a player who is shown unhides a name, so renaming or deleting a hidden player publishes nothing."""
    tournaments = Tournament.objects.filter(club=club_id)
    lock_tournaments(tournaments)
    if not tournaments.update(revision=F("revision") + 1):
        return
    hidden, shown = hidden_names(club_id), HiddenNames(Player.objects.filter(club=club_id, hidden=False))
    changes: dict[bool, list[int]] = {True: [], False: []}
    entrants = Entrant.objects.filter(tournament__club=club_id).order_by()
    for pk, name, was_hidden in entrants.values_list("pk", "name", "hidden"):
        is_hidden = hidden.player_id(name) is not None or (was_hidden and shown.player_id(name) is None)
        if is_hidden != was_hidden:
            changes[is_hidden].append(pk)
    for is_hidden, ids in changes.items():
        Entrant.objects.filter(pk__in=ids).update(hidden=is_hidden)
        hide_at_tables(ids, hidden=is_hidden)


def hide_at_tables(entrants: Sequence[Entrant | int], *, hidden: bool) -> None:
    places = Place.objects.filter(entrant__in=entrants)
    theirs = Exists(places.filter(table__game=OuterRef("game"), seat=OuterRef("index")))
    hide_seats(Seat.objects.filter(theirs, game__in=places.values("table__game"), hidden=not hidden), hidden=hidden)
