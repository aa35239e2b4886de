"""Who runs a tournament, and what each of them may do. Everything is for directors until it is opened to a role.

- A page, under `@director_page`, and a method of a `DirectorView`: `@open_to(DESK)`.
- A service: `directing(by, tournament, open_to=[DESK])`, or `require_crew(by, tournament, [DESK])` if it only reads.
- A way back: `Undo(..., open_to=[DESK])`.
- A template: `visit.directs`, `visit.keeps_desk` and `visit.judges`, which all hold for a director.

A staff link stands in an address where the club's slug would, so links are made with `visit.slug` or `address_of`.
Its holder has no account and no role in the club: `by.require(Role.ORGANISER)` refuses even a staff director.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TypeVar

from clubs.access import Visit
from clubs.models import Role
from common import limits
from common.inputs import is_key
from common.refusals import Forbidden, Missing, Problem
from common.text import Text
from tournaments.models import STAFF_PREFIX, Staff, Tournament

DESK, JUDGE, DIRECTOR = Staff.Role.DESK, Staff.Role.JUDGE, Staff.Role.DIRECTOR
Roles = Collection[Staff.Role]  # beside directors, who may do whatever these may
Guarded = TypeVar("Guarded", bound=Callable[..., object])

ROLES = {DESK: Text("Desk"), JUDGE: Text("Judge"), DIRECTOR: Text("Director")}
_NOT_YOURS = {
    DESK: Text("This link is for the desk, which cannot do this. Ask a director."),
    JUDGE: Text("This link is for a judge, who cannot do this. Ask a director."),
}


class Revoked(Missing):
    def __init__(self) -> None:
        message = Text("This staff link has been revoked. To go on helping, ask the director for a new one.")
        super().__init__(Problem(None, "staff_link_revoked", message))


@dataclass(frozen=True)
class CrewVisit(Visit):
    """An organiser of the club, or the holder of a `staff` link."""

    staff: Staff | None = None

    @property
    def slug(self) -> str:
        return self.staff.slug if self.staff else super().slug

    @property
    def directs(self) -> bool:
        return may(self, ())

    @property
    def keeps_desk(self) -> bool:
        return may(self, [DESK])

    @property
    def judges(self) -> bool:
        return may(self, [JUDGE])

    def require(self, role: Role | None) -> None:
        if self.staff and role:  # signing in would not help
            raise Forbidden(Problem(None, "organisers_only", Text("Only the club's organisers can do this.")))
        super().require(role)


def open_to(*roles: Staff.Role) -> Callable[[Guarded], Guarded]:
    def mark(view: Guarded) -> Guarded:
        view.open_to = roles  # type: ignore[attr-defined]
        return view

    return mark


def roles_of(view: object) -> Roles:
    return getattr(view, "open_to", ())


def staff_of(by: Visit | None) -> Staff | None:
    return by.staff if isinstance(by, CrewVisit) else None


def actor_name(by: Visit) -> str:
    """The name of whoever acts: their staff link's, or an organiser's username. A command has none."""
    if staff := staff_of(by):
        return staff.name
    return by.user.username if by.user else ""


def may(by: Visit, roles: Roles) -> bool:
    staff = staff_of(by)
    return staff.role in (DIRECTOR, *roles) if staff else by.organises


def require_crew(by: Visit, tournament: Tournament, roles: Roles = ()) -> None:
    if (staff := staff_of(by)) is None:
        by.require(Role.ORGANISER)
    elif staff.tournament_id != tournament.pk:
        raise no_such_tournament()
    else:
        require_role(by, roles)


def require_role(by: Visit, roles: Roles) -> None:
    if (staff := staff_of(by)) and not may(by, roles):
        raise Forbidden(Problem(None, "not_your_role", _NOT_YOURS[Staff.Role(staff.role)]))


def require_unrevoked(by: Visit) -> None:
    """Under the tournament's lock, which revoking takes too, so that no step lands after it."""
    if (staff := staff_of(by)) and not Staff.objects.filter(pk=staff.pk, revoked=False).exists():
        raise Revoked


def admit_staff(slug: str, tournament_id: int, *, writing: bool) -> CrewVisit:
    """Whoever is signed in acts as the link all the same, so that a borrowed phone lends no account."""
    key = slug.removeprefix(STAFF_PREFIX)
    staff = Staff.objects.filter(key=key).select_related("tournament__club").first() if is_key(key) else None
    if staff is None:
        message = Text("There is no such staff link. Check that you have all of it, or ask the director for a new one.")
        raise Missing(Problem(None, "staff_link_not_found", message))
    if staff.revoked:
        raise Revoked
    if staff.tournament_id != tournament_id:
        raise no_such_tournament()
    if writing:
        limits.WRITES.spend(f"staff:{staff.pk}")  # not by address, which the whole venue shares
    return CrewVisit(staff.tournament.club, None, None, staff=staff)


def no_such_tournament() -> Missing:
    return Missing(Problem(None, "tournament_not_found", Text("There is no such tournament.")))
