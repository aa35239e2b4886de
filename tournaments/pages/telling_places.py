"""Tells the desk who has moved on or off the waiting list, since nobody else will let them know."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext

from common.text import Text
from tournaments.models import Tournament
from tournaments.services.naming import about_many
from tournaments.services.waiting import MOVED_UP, SENT_BACK


@contextmanager
def telling_places(request: HttpRequest, tournament: Tournament) -> Iterator[None]:
    """Around a step that may free a place, or need one."""
    before = dict(tournament.entrants.values_list("pk", "waiting")) if tournament.capacity else {}
    yield
    for waiting, action in ((False, MOVED_UP), (True, SENT_BACK)):
        others = [pk for pk, waited in before.items() if waited != waiting]
        if moved := list(tournament.entrants.filter(pk__in=others, waiting=waiting).order_by("pk")):
            messages.success(request, Text(action.sentence.template, **about_many(moved)).render(gettext))
