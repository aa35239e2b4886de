"""The one way into a club's pages, and into an account's."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from clubs.access import Visit, sign_in_first, visit_club
from clubs.authors import author_of
from clubs.models import Role
from common import limits

View = Callable[..., HttpResponseBase]


def club_page(*, read: Role | None, write: Role = Role.ORGANISER) -> Callable[[View], View]:
    """The view gets a `Visit` in place of the slug, and its template gets `visit` and `club`.

    With `read=None`, anyone may see the page of a public club.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
            visit = visit_club(slug, author_of(request))
            visit.require(read)
            if request.method not in ("GET", "HEAD"):
                visit.require(write)
                limits.WRITES.spend(f"user:{request.user.pk}")
            enter(request, visit)
            return view(request, visit, **arguments)

        return guarded

    return decorate


def account_page(view: View) -> View:
    """The view gets the signed-in user after the request."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if (user := author_of(request)) is None:
            raise sign_in_first()
        if request.method not in ("GET", "HEAD"):
            limits.WRITES.spend(f"user:{user.pk}")
        return view(request, user, **arguments)

    return guarded


def enter(request: HttpRequest, visit: Visit) -> None:
    timezone.activate(visit.club.time_zone)
    request.visit = visit  # type: ignore[attr-defined]


def context(request: HttpRequest) -> dict[str, Any]:
    visit = getattr(request, "visit", None)
    return {"visit": visit, "club": visit.club} if visit else {}
