"""The entry pad, the sheet, and the pages that watch it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from common.addresses import shareable_url
from scoring import feeds
from scoring.documents import game_document
from scoring.export import sheet_download
from scoring.models import Game
from scoring.pages.access import find_game, scorekeeper_only
from scoring.pages.layout import sheet_context
from scoring.sheet import read_sheet
from scoring.stakes import stakes_document


@require_safe
@scorekeeper_only
def pad(request: HttpRequest, game: Game) -> HttpResponse:
    sheet = read_sheet(game)
    document = game_document(sheet) | {"live_url": reverse("live", args=[game.watch_key])}
    start = {"token": game.token, "game": document, "stakes": stakes_document(sheet.game.rules)}
    return render(request, "scoring/pad.html", {"game": sheet.game, "start": start})


@require_safe
@scorekeeper_only
def sheet(request: HttpRequest, game: Game) -> HttpResponse:
    watch_url = shareable_url(request, reverse("watch", args=[game.watch_key]))
    context = sheet_context(read_sheet(game)) | {"keeps_score": True, "watch_url": watch_url}
    return render(request, "scoring/sheet.html", context)


@require_safe
@scorekeeper_only
def export(request: HttpRequest, game: Game) -> HttpResponse:
    return sheet_download(read_sheet(game))


@require_safe
def watch(request: HttpRequest, key: str) -> HttpResponse:
    live = "all" not in request.GET
    context = sheet_context(read_sheet(find_game(watch_key=key)), newest=feeds.LIVE_ROWS if live else None)
    return render(request, "scoring/watch.html", context | {"live": live})


@require_safe
def watch_export(request: HttpRequest, key: str) -> HttpResponse:
    return sheet_download(read_sheet(find_game(watch_key=key)))


@require_safe
def live_totals(request: HttpRequest, key: str) -> HttpResponse:
    return feeds.TOTALS.response(find_game(watch_key=key).watch_key)


@require_safe
def live_sheet(request: HttpRequest, key: str) -> HttpResponse:
    return feeds.SHEET.response(find_game(watch_key=key).watch_key)
