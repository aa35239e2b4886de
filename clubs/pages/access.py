"""The one way into a club's pages, and into an account's."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone

from clubs.access import Visit, sign_in_first, visit_by_share_link, visit_club, visit_of
from clubs.authors import author_of
from clubs.models import SHARE_PREFIX, Role
from clubs.pages.me import me_of
from common import limits

View = Callable[..., HttpResponseBase]


def club_page(*, read: Role | None, write: Role | None = Role.ORGANISER) -> Callable[[View], View]:
    """The view gets a `Visit` in place of the slug, and its template gets `visit`, `club` and `me`.

    With `read=None`, anyone may see the page of a public club, or of any club under its share link.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
            user = author_of(request)
            visit = visit_by_share_link(slug, user) if slug.startswith(SHARE_PREFIX) else visit_club(slug, user)
            if visit.by_share_link and request.method == "GET" and visit_of(visit.club, user).is_member:
                return redirect(request.get_full_path().replace(slug, visit.club.slug, 1))
            visit.require(read)
            if request.method not in ("GET", "HEAD"):
                visit.require(write)
                limits.WRITES.spend(f"user:{user.pk}" if user else limits.address_of(request))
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
    if visit is None:
        return {}
    # A template calls `me`, so only a page that shows the reader pays for finding them.
    return {"visit": visit, "club": visit.club, "me": lambda: me_of(request, visit)}
