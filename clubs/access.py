"""Who is looking at a club, and what they may do there."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext

from clubs.audit import Action
from clubs.models import SHARE_PREFIX, Club, Membership, PersonalToken, Player, Role, User
from common.inputs import is_key
from common.refusals import Forbidden, Missing, Problem, Unidentified
from common.text import Text

_NEEDS = {
    Role.MEMBER: Text("Only the club's members can do this."),
    Role.ORGANISER: Text("Only the club's organisers can do this."),
    Role.OWNER: Text("Only the club's owners can do this."),
}


@dataclass(frozen=True)
class Visit:
    """One person at one club. Services take it as `by`."""

    club: Club
    user: User | None
    role: Role | None
    by_share_link: bool = False

    @property
    def slug(self) -> str:
        """For links to the club's pages, which must keep a reader under the share link."""
        return (self.by_share_link and self.club.share_slug) or self.club.slug

    @property
    def is_member(self) -> bool:
        return self.role is not None

    @property
    def organises(self) -> bool:
        return self.role is not None and self.role.covers(Role.ORGANISER)

    @property
    def owns(self) -> bool:
        return self.role is Role.OWNER

    def require(self, role: Role | None) -> None:
        if role is None or (self.role and self.role.covers(role)):
            return
        raise Forbidden(Problem(None, f"{role}s_only", _NEEDS[role])) if self.user else sign_in_first()

    @contextmanager
    def changing(self, role: Role | None) -> Iterator[Club]:
        """A transaction that holds the club's lock. Take it before any game's, never after."""
        self.require(role)
        with transaction.atomic():
            lock_club(self.club)
            yield self.club

    def audit(self, action: Action, /, **details: object) -> None:
        action.record(f"club:{self.club.pk}", self.user, self.club.pk, **details)

    def may_name(self, player: Player) -> bool:
        return self.is_member or not player.hidden

    def name_of(self, player: Player) -> str:
        return str(player) if self.may_name(player) else hidden_name(player.pk)


def hidden_name(player_id: int | None) -> str:
    return gettext("Hidden %(number)s") % {"number": player_id}


def visitor_name(number: object) -> str:
    """What the club's public reads for someone who only came to its tournament."""
    return gettext("Visitor %(number)s") % {"number": number}


def lock_club(club: Club) -> None:
    # no_key: rows that merely point at the club, such as a game's audit entries, must not wait for this lock.
    try:
        club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))
    except Club.DoesNotExist as error:
        raise no_such_club() from error


def visit_of(club: Club, user: User | None) -> Visit:
    """Checks nothing. `visit_club` is the way in from outside."""
    role = user and Membership.objects.filter(club=club, user=user).values_list("role", flat=True).first()
    return Visit(club, user, Role(role) if role else None)


def admit(club: Club | None, user: User | None) -> Visit:
    """A private club answers an outsider just as one that does not exist."""
    visit = club and visit_of(club, user)
    if not visit or not (visit.is_member or visit.club.public):
        raise no_such_club() if user else sign_in_first()
    return visit


def visit_club(slug: str, user: User | None) -> Visit:
    return admit(_find(slug), user)


def visit_by_share_link(share_slug: str, user: User | None) -> Visit:
    """Shows what a public club would, and grants no role even to a member: the link travels further than they do."""
    key = share_slug.removeprefix(SHARE_PREFIX)
    if not is_key(key) or (club := Club.objects.filter(share_key=key).first()) is None:
        message = Text("This link has been replaced or revoked. Ask the club for the new one.")
        raise Missing(Problem(None, "share_link_not_found", message))
    return Visit(club, user, None, by_share_link=True)


def visit_own_player(slug: str, user: User | None, player_id: int) -> Visit | None:
    """Someone who has left a club, even a private one, still has a say over the player that they claimed."""
    club = _find(slug)
    if club and user and club.players.filter(pk=player_id, user=user).exists():
        return visit_of(club, user)
    return None


def as_administrator(slug: str) -> Visit:
    """For commands: whoever can run one holds the database anyway."""
    if (club := _find(slug)) is None:
        raise no_such_club()
    return Visit(club, None, Role.OWNER)


def token_digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def user_with_token(token: str) -> User:
    found = PersonalToken.objects.filter(digest=token_digest(token), user__is_active=True).select_related("user")
    if (personal := found.first()) is None:
        raise Unidentified(Problem(None, "unknown_token", Text("This personal token is not valid. Make a new one.")))
    return personal.user


def sign_in_first() -> Unidentified:
    return Unidentified(Problem(None, "sign_in_first", Text("Sign in first, or send a personal token.")))


def no_such_club() -> Missing:
    message = Text("There is no such club, or it is private and you are not a member.")
    return Missing(Problem(None, "club_not_found", message))


def _find(slug: str) -> Club | None:
    return Club.objects.filter(slug=slug.lower()).first() if is_key(slug) else None
