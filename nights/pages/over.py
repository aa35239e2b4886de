"""Where a night's codes lead once it is closed, which is when everyone asks who won."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs.access import visit_of
from clubs.authors import author_of
from common.inputs import is_key
from common.refusals import Missing
from nights.models import Night


def results_instead(request: HttpRequest, missing: Missing, key_field: str, key: str) -> HttpResponse:
    """For those who could find the results anyway. Anyone else is told no more than for a code that was replaced."""
    night = Night.objects.filter(**{key_field: key}).select_related("club").first() if is_key(key) else None
    if night is None or night.is_open or not (night.club.public or visit_of(night.club, author_of(request)).is_member):
        raise missing
    return render(request, "nights/over.html", {"night": night}, status=404)
