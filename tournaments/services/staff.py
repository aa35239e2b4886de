"""Makes and revokes staff links."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext

from clubs.access import Visit
from clubs.audit import Action
from common.inputs import MAX_NAME_LENGTH, read_choice, read_text
from common.refusals import Missing, Problem, Problems
from common.text import Text
from tournaments.crew import DESK, DIRECTOR, JUDGE, ROLES, require_crew
from tournaments.models import Staff, Tournament
from tournaments.services.change import audit, conflict, directing

MAX_LINKS = 100  # that work at one time

FOR_DESK = Action("desk_link_made", Text("Made a desk link for %(name)s."))
FOR_JUDGE = Action("judge_link_made", Text("Made a judge's link for %(name)s."))
FOR_DIRECTOR = Action("director_link_made", Text("Made a director's link for %(name)s."))
MADE = {DESK: FOR_DESK, JUDGE: FOR_JUDGE, DIRECTOR: FOR_DIRECTOR}
REVOKED = Action("staff_link_revoked", Text("Revoked the staff link of %(name)s."))


def staff_links(*, by: Visit, tournament: Tournament) -> QuerySet[Staff]:
    """Those that work."""
    require_crew(by, tournament)
    return tournament.staff.filter(revoked=False)


def make_staff_link(*, by: Visit, tournament: Tournament, data: Mapping[str, Any]) -> Staff:
    """`data` holds a `role`, and a `name` unless the link is to be numbered, as in "Judge 2"."""
    with directing(by, tournament):
        problems = Problems()
        with problems.gathering():
            role = read_choice(data.get("role"), "role", Staff.Role)
        with problems.gathering():
            name = read_text(data.get("name"), "name", limit=MAX_NAME_LENGTH)
        problems.refuse_if_any()
        if staff_links(by=by, tournament=tournament).count() >= MAX_LINKS:
            message = Text("A tournament has at most %(limit)s staff links. Revoke one first.", limit=MAX_LINKS)
            raise conflict("too_many_staff", message)
        # Revoked links are counted too, since the record still names them.
        name = name or f"{ROLES[role].render(gettext)} {tournament.staff.filter(role=role).count() + 1}"
        audit(by, tournament, MADE[role], name=name)
        return tournament.staff.create(name=name, role=role)


def revoke_staff_link(*, by: Visit, tournament: Tournament, staff_id: int) -> None:
    with directing(by, tournament):
        staff = find_staff(tournament, staff_id)
        if Staff.objects.filter(pk=staff.pk, revoked=False).update(revoked=True):
            audit(by, tournament, REVOKED, name=staff.name)


def find_staff(tournament: Tournament, staff_id: int) -> Staff:
    if staff := tournament.staff.filter(pk=staff_id).first():
        return staff
    raise Missing(Problem(None, "staff_not_found", Text("This tournament has no such staff link.")))
