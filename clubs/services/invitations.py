"""Links that let their holders into a club."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from clubs.access import Visit, lock_club, visit_of
from clubs.audit import Action
from clubs.models import Club, Invitation, Role, User
from clubs.services.members import appoint, as_owner
from common.inputs import is_key, read_choice, read_whole
from common.refusals import Missing, Problem, Problems, Refusal
from common.text import Text

USUAL_DAYS = 30
MAX_DAYS = 365
MAX_INVITATIONS = 20

_MADE = {
    Role.MEMBER: Action("invited_members", Text("Made an invitation link for members.")),
    Role.ORGANISER: Action("invited_organisers", Text("Made an invitation link for organisers.")),
    Role.OWNER: Action("invited_owner", Text("Made an invitation link for an owner.")),
}
REVOKED = Action("invitation_revoked", Text("Revoked an invitation link."))


def path_of(invitation: Invitation) -> str:
    return reverse("join", args=[invitation.key])


def open_invitations(club: Club) -> QuerySet[Invitation]:
    return _unexpired().filter(club=club).order_by("-pk")


def invitation_with(key: str) -> Invitation:
    if is_key(key) and (invitation := _unexpired().filter(key=key).select_related("club").first()):
        return invitation
    raise _gone()


def invite(*, by: Visit, data: Mapping[str, Any]) -> Invitation:
    """`data` may hold a `role`, and the `days` for which the link works."""
    problems = Problems()
    with problems.gathering():
        role = read_choice(data.get("role", Role.MEMBER), "role", Role)
    with problems.gathering():
        days = read_whole(data.get("days", USUAL_DAYS), "days", 1, MAX_DAYS)
    problems.refuse_if_any()
    with as_owner(by) as club:
        if by.user and open_invitations(club).count() >= MAX_INVITATIONS:
            message = Text("A club has at most %(limit)s invitation links. Revoke one first.", limit=MAX_INVITATIONS)
            raise Refusal(Problem(None, "too_many_invitations", message))
        by.audit(_MADE[role])
        return club.invitations.create(role=role, expires_at=timezone.now() + timedelta(days=days))


def revoke_invitation(*, by: Visit, invitation_id: int) -> None:
    with as_owner(by) as club:
        if not club.invitations.filter(pk=invitation_id).delete()[0]:
            raise _gone()
        by.audit(REVOKED)


def has_nothing_to_gain(invitation: Invitation, user: User) -> bool:
    role = visit_of(invitation.club, user).role
    return role is not None and role.covers(Role(invitation.role))


@transaction.atomic
def join(*, key: str, user: User) -> Club:
    """Never lowers a role. An owner's link works once, since its holder can delete the club."""
    lock_club(invitation_with(key).club)
    invitation = invitation_with(key)  # it may have been used or revoked while this waited for the lock
    if not has_nothing_to_gain(invitation, user):
        appoint(by=visit_of(invitation.club, user), user=user, role=Role(invitation.role))
        if invitation.role == Role.OWNER:
            invitation.delete()
    return invitation.club


def _unexpired() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


def _gone() -> Missing:
    message = Text("This invitation link no longer works. Ask the club's owner for a new one.")
    return Missing(Problem(None, "invitation_not_found", message))
