"""The changes that have been made to a game."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs.audit import sentence_of
from clubs.authors import author_of
from clubs.models import AuditEntry
from scoring.models import Game
from scoring.pages.access import scorekeeper_only
from scoring.sheets.masks import Masks, link_shows_everything


@scorekeeper_only
def history(request: HttpRequest, game: Game) -> HttpResponse:
    entries = AuditEntry.objects.filter(subject=game.subject).select_related("author")
    page = Paginator(entries, 50).get_page(request.GET.get("page"))
    if not link_shows_everything(game, author_of(request)):
        masks = Masks(game.seats.all())
        for entry in page:
            entry.details, entry.author = masks.details(entry.details), None  # a username is often the name itself
    context = {"game": game, "page": page, "entries": [(entry, sentence_of(entry)) for entry in page]}
    return render(request, "scoring/history.html", context)
