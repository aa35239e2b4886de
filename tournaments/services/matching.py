"""Says which of the club's players an entrant is. Any other entrant is a visitor."""

from collections.abc import Mapping, Sequence

from django.db.models import F

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Player, Role, User
from clubs.services.players import find_player, roster
from common.refusals import Problem, Problems, Refusal
from common.text import Text
from tournaments.event import Event
from tournaments.models import Entrant, Tournament
from tournaments.services.change import audit, directing, find_entrant, lock_tournaments
from tournaments.services.counting import count_tables
from tournaments.services.hiding import hide_at_tables, mark_hidden

MATCHED = Action("entrants_matched", Text("Matched entrants to the club's players: %(names)s."))


def match_entrants(*, by: Visit, tournament: Tournament, players: Mapping[int, object]) -> None:
    """`players` has, by entrant, a player's id, or None for a visitor. Two entrants may exchange their players."""
    with directing(by, tournament) as event:
        set_players(by, event, {find_entrant(event, pk): (one, f"players.{pk}") for pk, one in players.items()})


def set_players(by: Visit, event: Event, given: Mapping[Entrant, tuple[object, str]]) -> None:
    """Each entrant has a player's id or None, and the field that a refusal names."""
    by.require(Role.ORGANISER)
    chosen = _read_players(event, given)
    changed = [entrant for entrant, player in chosen.items() if entrant.player_id != (player and player.pk)]
    before = {str(entrant.pk): entrant.player_id for entrant in changed}
    undecided = [entrant.pk for entrant in changed if not (entrant.player_id or entrant.visitor)]
    for entrant in changed:
        entrant.player = entrant.matched_as = chosen[entrant]
    for entrant, player in chosen.items():
        entrant.visitor = player is None
    mark_hidden(event.tournament, changed)
    Entrant.objects.filter(pk__in=[one.pk for one in changed]).update(player=None)  # or an exchange would clash
    Entrant.objects.bulk_update(list(chosen), ["player", "matched_as", "visitor", "hidden"], batch_size=100)
    if not changed:
        return
    for hidden in (True, False):
        hide_at_tables([one for one in changed if one.hidden == hidden], hidden=hidden)
    if event.tournament.counts:
        count_tables(event.tournament)
    names = ", ".join(f"{event.name_of(one)} → {one.player or '–'}" for one in changed)
    after = {str(entrant.pk): entrant.player_id for entrant in changed}
    audit(by, event.tournament, MATCHED, names=names, before=before, after=after, undecided=undecided)


def _read_players(event: Event, given: Mapping[Entrant, tuple[object, str]]) -> dict[Entrant, Player | None]:
    taken = {one.player_id: one for one in event.entrants.values() if one.player_id and one not in given}
    problems, chosen = Problems(), {}
    for entrant, (player_id, field) in given.items():
        with problems.gathering():
            chosen[entrant] = take_player(event, entrant, player_id, field, taken)
    problems.refuse_if_any()
    return chosen


def take_player(
    event: Event, entrant: Entrant, player_id: object, field: str, taken: dict[int, Entrant]
) -> Player | None:
    """A player can be only one entrant. `taken` has the entrant of each player so far, and gains this one."""
    if player_id is None:
        return None
    player = find_player(event.tournament.club, player_id, field)
    if (other := taken.setdefault(player.pk, entrant)) is not entrant:
        message = Text("%(player)s is already matched to the entrant %(name)s.", player=str(player), name=other.name)
        raise Refusal(Problem(field, "player_taken", message))
    return player


def unentered_player(tournament: Tournament, user: User | None) -> Player | None:
    """The player whom a member has claimed, unless that player is an entrant already."""
    if user is None:
        return None
    own = roster(tournament.club).filter(user=user, club__memberships__user=user)
    return own.exclude(entries__tournament=tournament).first()


def regroup_entrants(groups: Mapping[Player, Sequence[Player]]) -> None:
    """After a merge or its undoing, each player gets the entries of those who are now part of them.

    The caller holds the club's lock, writes the audit entry, and announces any change of hiding.
    """
    entered = Entrant.objects.filter(matched_as__in=[one for group in groups.values() for one in group])
    tournaments = Tournament.objects.filter(pk__in=entered.values("tournament"))
    lock_tournaments(tournaments)
    tournaments.update(revision=F("revision") + 1)
    for player, group in groups.items():
        entered.filter(matched_as__in=group).update(player=player)
    for tournament in tournaments.filter(counts=True):
        count_tables(tournament)
