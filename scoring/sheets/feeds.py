"""What watchers of a game are sent. A feed is keyed by the watch key, so replacing that ends its streams."""

import json
from collections.abc import Collection

from django.db.models import F
from django.template.loader import render_to_string

from common.live import Feed
from scoring.models import Game
from scoring.pages.layout import watched_context
from scoring.sheets.documents import totals_document
from scoring.sheets.sheet import read_sheet, seats_in_public

LIVE_ROWS = 30


def _revisions(keys: Collection[str]) -> dict[str, int]:
    games = Game.objects.filter(watch_key__in=keys).annotate(version=F("revision") + F("contract_changes"))
    return dict(games.values_list("watch_key", "version"))


def _totals(key: str) -> tuple[int, str] | None:
    if (game := Game.objects.filter(watch_key=key).first()) is None:
        return None
    return game.live_version, json.dumps(
        totals_document(game, seats_in_public(game.seats.all())), separators=(",", ":")
    )


def _sheet(key: str) -> tuple[int, str] | None:
    if (game := Game.objects.filter(watch_key=key).first()) is None:
        return None
    sheet = read_sheet(game).in_public()
    return sheet.game.live_version, render_to_string("scoring/watched.html", watched_context(sheet, LIVE_ROWS))


TOTALS = Feed("totals", _revisions, _totals)
SHEET = Feed("sheet", _revisions, _sheet)
