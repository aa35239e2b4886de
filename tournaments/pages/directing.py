"""What the director's pages share: the way in, the way back, and how a lone button reports a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from clubs.access import Visit
from clubs.models import Role
from clubs.pages.access import View, club_page
from common.forms import Form, render_form
from common.refusals import Refusal
from tournaments.event import Event
from tournaments.services.change import find_tournament


def director_page(view: View) -> View:
    """The view gets the `Visit` and the tournament's `Event`, which is as it was before any change."""

    @wraps(view)
    def found(request: HttpRequest, visit: Visit, id: int, **arguments: Any) -> HttpResponseBase:
        return view(request, visit, Event(find_tournament(visit.club, id)), **arguments)

    return club_page(read=Role.ORGANISER)(found)


def address_of(event: Event, name: str = "director", *numbers: int) -> str:
    return reverse(name, args=[event.tournament.club.slug, event.tournament.pk, *numbers])


def go_to(event: Event, name: str = "director", *numbers: int) -> HttpResponse:
    return redirect(address_of(event, name, *numbers))


def show(request: HttpRequest, event: Event, name: str, form: Form | None = None, **context: Any) -> HttpResponse:
    """Its arrow leads to the board, unless it is given an address to go `back` to."""
    template, context = f"tournaments/director/{name}.html", {"event": event, "tournament": event.tournament, **context}
    return render(request, template, context) if form is None else render_form(request, template, form, **context)


def on_the_board(request: HttpRequest, visit: Visit, event: Event) -> dict[str, Any]:
    """What a service that replaces or ends a draw is called with."""
    return {"by": visit, "tournament": event.tournament, "moment": request.POST.get("moment")}


def words_of(refusal: Refusal) -> str:
    return " ".join(problem.message.render(gettext) for problem in refusal.problems)


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    """For a button with no fields: the next page says why nothing happened."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, words_of(refusal))
