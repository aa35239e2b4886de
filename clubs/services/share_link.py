"""A club's one secret link, under which anyone may read what a public club would show."""

from django.urls import reverse

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Club, Role, new_secret
from common.refusals import Conflict, Problem
from common.text import Text

MADE = Action("share_link_made", Text("Made the share link."))
REPLACED = Action("share_link_replaced", Text("Replaced the share link."))
REVOKED = Action("share_link_revoked", Text("Revoked the share link."))


def share_path(club: Club) -> str | None:
    return club.share_slug and reverse("club", args=[club.share_slug])


def make_share_link(*, by: Visit, seen: str | None = None) -> None:
    """Replaces any earlier one. `seen` is the key that the organiser's page showed, or empty if it showed none."""
    with by.changing(Role.ORGANISER) as club:
        _require_unchanged(club, seen)
        by.audit(REPLACED if club.share_key else MADE)
        club.share_key = new_secret()
        club.save(update_fields=["share_key"])


def revoke_share_link(*, by: Visit, seen: str | None = None) -> None:
    with by.changing(Role.ORGANISER) as club:
        if not club.share_key:
            return
        _require_unchanged(club, seen)
        by.audit(REVOKED)
        club.share_key = ""
        club.save(update_fields=["share_key"])


def _require_unchanged(club: Club, seen: str | None) -> None:
    """A page left open must not kill a link that someone has posted since."""
    if seen is not None and seen != club.share_key:
        message = Text("The share link has changed since you opened that page, so nothing was done.")
        raise Conflict(Problem(None, "share_link_changed", message))
