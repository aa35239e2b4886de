"""The organiser's page for the club's share link."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from clubs.access import Visit
from clubs.models import Role
from clubs.pages.access import club_page
from clubs.services.share_link import make_share_link, revoke_share_link, share_path
from common.addresses import link_with_code, shareable_origin
from common.refusals import Conflict


@club_page(read=Role.ORGANISER)
def share_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method == "POST":
        return _change(request, visit, make_share_link, _("The share link is ready."))
    path = share_path(visit.club)
    context = {"link": path and link_with_code(request, path), "only_this_machine": not shareable_origin(request)}
    return render(request, "clubs/share_link.html", context)


@club_page(read=Role.ORGANISER)
def replace(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method == "POST":
        return _change(request, visit, make_share_link, _("The share link is replaced. Post the new one."))
    intro = _("The old link and its pictures stop working at once, in every chat where they were posted.")
    return _confirm(request, visit, title=_("Replace the link"), intro=intro)


@club_page(read=Role.ORGANISER)
def revoke(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method == "POST":
        return _change(request, visit, revoke_share_link, _("The share link is revoked."))
    intro = _("The link and its pictures stop working at once. You can make a new one at any time.")
    return _confirm(request, visit, title=_("Revoke the link"), intro=intro, danger=True)


def _confirm(request: HttpRequest, visit: Visit, **context: object) -> HttpResponse:
    if not visit.club.share_key:
        return redirect("share-link", visit.slug)
    return render(
        request, "clubs/share_link_confirm.html", context | {"back": reverse("share-link", args=[visit.slug])}
    )


def _change(request: HttpRequest, visit: Visit, service: Callable[..., None], done: str) -> HttpResponse:
    try:
        service(by=visit, seen=request.POST.get("seen", ""))
    except Conflict as conflict:
        messages.error(request, conflict.problems[0].message.render(_))
        return redirect("share-link", visit.slug)
    back = request.GET.get("next", "")
    if back.startswith("/") and back.isprintable() and url_has_allowed_host_and_scheme(back, None):
        return redirect(f"{back}#share")  # which opens Share again
    messages.success(request, done)
    return redirect("share-link", visit.slug)
