"""Who may open a game. Its links are enough, unless it belongs to a club."""

from datetime import timedelta

from django.utils import timezone

from clubs.access import Visit, admit, visit_of
from clubs.models import Membership, Role, User
from common.limits import Limit
from common.refusals import Forbidden, Problem, Unidentified
from common.text import Text
from scoring.models import Game

# Long enough for a guest's phone to take over, and for deals that were entered with no signal to arrive.
LINK_LASTS = timedelta(days=7)
ANONYMOUS_GAMES = Limit("too_many_games", 300, 3600, Text("The limit is 300 new games an hour from one address."))


def admit_link_holder(game: Game, user: User | None) -> None:
    """A club game's secret link works by itself only while the game is fresh and whoever started it is a member.

    A night's table is not its starter's own, so for its first days it does not matter who seated it.
    """
    if game.links_club_id is None or (game.hosted and timezone.now() - game.started_at < LINK_LASTS):
        return
    members = Membership.objects.filter(club=game.club_id)
    if timezone.now() - game.changed_at < LINK_LASTS and members.filter(user=game.started_by_id).exists():
        return
    if not (user and members.filter(user=user).exists()):
        message = Text("This link now works only for the club's members. Sign in, and try again.")
        raise (Forbidden if user else Unidentified)(Problem(None, "members_only", message))


def admit_watcher(game: Game, user: User | None) -> None:
    if game.links_club_id:
        admit(game.club, user)


def may_keep_score(visit: Visit, game: Game) -> bool:
    """Without having been given the link. A managed game's link comes only from whoever runs it."""
    if game.managed:
        return False
    return visit.organises or (visit.is_member and visit.user is not None and visit.user.pk == game.started_by_id)


def require_scorekeeper(game: Game, user: User | None) -> None:
    if game.club and not may_keep_score(visit := visit_of(game.club, user), game):
        visit.require(Role.ORGANISER)
