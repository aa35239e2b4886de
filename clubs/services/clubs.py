"""Creates, changes and deletes a club."""

import re
import secrets
from collections.abc import Mapping
from copy import copy
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.text import slugify

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Club, Role, User
from clubs.services.members import appoint, as_owner
from clubs.signals import club_deleting
from common.inputs import read_flag, read_name, read_text, read_time_zone
from common.limits import Limit
from common.refusals import Problem, Problems, Refusal
from common.text import Text

MAX_SLUG_LENGTH = 40
NEW_CLUBS = Limit("too_many_clubs", 100, 3600, Text("The limit is 100 new clubs an hour."))

CREATED = Action("club_created", Text("Created the club %(name)s."))
RENAMED = Action("club_renamed", Text("Renamed the club from %(old)s to %(new)s."))
MOVED = Action("club_moved", Text("Changed the club's address from %(old)s to %(new)s."))
REZONED = Action("club_time_zone", Text("Changed the time zone from %(old)s to %(new)s."))
MADE_PUBLIC = Action("club_made_public", Text("Made the club public."))
MADE_PRIVATE = Action("club_made_private", Text("Made the club private."))

_SLUG = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{MAX_SLUG_LENGTH - 1}}}")
_TAKEN = Problem("slug", "slug_taken", Text("Another club has this address. Choose another."))
_GAMES_AT_ONCE = 500


@transaction.atomic
def create_club(*, owner: User | None, data: Mapping[str, Any]) -> Club:
    """`data` holds a `name`, and optionally a `slug`, `public` and a `time_zone`."""
    club = Club(time_zone=settings.TIME_ZONE)
    _describe(club, data)
    if owner:
        NEW_CLUBS.spend(str(owner.pk))
    _save(club)
    by = Visit(club, owner, Role.OWNER)
    by.audit(CREATED, name=club.name)
    if owner:
        appoint(by=by, user=owner, role=Role.OWNER)
    return club


def change_club(*, by: Visit, data: Mapping[str, Any]) -> Club:
    with as_owner(by) as old:
        club = copy(old)  # a refused address must not end up in the links of the page that refuses it
        _describe(club, data)
        _save(club)
        for action, field in ((RENAMED, "name"), (MOVED, "slug"), (REZONED, "time_zone")):
            if getattr(old, field) != getattr(club, field):
                by.audit(action, old=getattr(old, field), new=getattr(club, field))
        if club.public != old.public:
            by.audit(MADE_PUBLIC if club.public else MADE_PRIVATE)
        return club


def delete_club(*, by: Visit, confirm: object) -> None:
    with as_owner(by) as club:
        if read_text(confirm, "confirm").lower() != club.slug:
            raise Refusal(Problem("confirm", "not_confirmed", Text("Type “%(slug)s” to confirm.", slug=club.slug)))
        club_deleting.send(Club, club=club)
        # Locked, or a deal that arrives meanwhile would be left pointing at nothing.
        games = club.games.select_for_update().order_by("pk").values_list("pk", flat=True)
        # Games first, since their seats hold on to the players; in batches, or SQLite runs out of variables.
        while batch := list(games[:_GAMES_AT_ONCE]):
            club.games.filter(pk__in=batch).delete()
        club.delete()


def _describe(club: Club, data: Mapping[str, Any]) -> None:
    problems = Problems()
    with problems.gathering():
        club.name = read_name(data.get("name", club.name), "name")
    with problems.gathering():
        club.slug = _read_slug(data.get("slug"), club)
    with problems.gathering():
        club.public = read_flag(data.get("public", club.public), "public")
    with problems.gathering():
        club.time_zone = read_time_zone(data.get("time_zone", club.time_zone), "time_zone")
    problems.refuse_if_any()


def _read_slug(value: object, club: Club) -> str:
    if not (slug := read_text(value, "slug").lower()):
        return club.slug or _free_slug(club.name)
    if not _SLUG.fullmatch(slug):
        message = Text(
            "Use up to %(limit)s of a–z, 0–9, “-” and “_”, with a letter or digit first.", limit=MAX_SLUG_LENGTH
        )
        raise Refusal(Problem("slug", "bad_slug", message))
    if Club.objects.filter(slug=slug).exclude(pk=club.pk).exists():
        raise Refusal(_TAKEN)
    return slug


def _free_slug(name: str) -> str:
    """A Korean name leaves no Latin letters to make an address from."""
    stem = slugify(name)[: MAX_SLUG_LENGTH - 7].strip("-_")
    if not re.search("[a-z]", stem):
        return f"club-{secrets.token_hex(3)}"
    return f"{stem}-{secrets.token_hex(3)}" if Club.objects.filter(slug=stem).exists() else stem


def _save(club: Club) -> None:
    try:
        club.save()
    except IntegrityError as error:  # someone took the address since it was checked
        raise Refusal(_TAKEN) from error
