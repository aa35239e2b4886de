"""What anyone with a series' link may read. Nothing here holds a tournament's key."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from clubs.access import visit_of
from clubs.authors import author_of
from clubs.pages.sharing import Share, picture_of
from common.tabular.writing import FileType
from series.card import series_card
from series.export import standings_download
from series.points import TEAM_BEST
from series.publishing import name_in, published
from series.results import Results, series_at
from series.standings import Row
from series.words import figure, progress_words

MAX_LEADERS_SHOWN = 3


@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    series = series_at(key)
    context = {
        "series": series,
        "reader": visit_of(series.club, author_of(request)),
        "shown": published(series, "page", _render),
        "share": Share(request, lambda: series_card(series), series.get_absolute_url()),
    }
    return render(request, "series/public.html", context)


@require_safe
def picture(request: HttpRequest, key: str) -> HttpResponse:
    return picture_of(request, lambda: series_card(series_at(key)))


@require_safe
def export(request: HttpRequest, key: str, file_type: FileType) -> HttpResponse:
    return standings_download(series_at(key), file_type)


def _render(results: Results) -> str:
    standings, not_counted = results.standings, gettext("not counted")

    def shown(row: Row) -> dict[str, object]:
        # Written here, since a template's loop takes several times as long over thousands of them.
        scores = format_html_join(
            " ",
            '<span class="won"><i>{}</i> {}</span>',
            (
                (one.leg, figure(one.points) if one.counted else _dropped(figure(one.points), not_counted))
                for one in row.scores
            ),
        )
        return {
            "rank": row.rank,
            "name": name_in(row),
            "team": row.team,
            "points": figure(row.points),
            "scores": scores,
        }

    players = list(map(shown, standings.players))
    leaders = [one for one in players if one["rank"] == 1]
    context = {
        "series": results.series,
        "legs": results.legs,
        "progress": progress_words(results),
        "leaders": leaders[:MAX_LEADERS_SHOWN],
        "more_leaders": len(leaders[MAX_LEADERS_SHOWN:]),
        "players": players,
        "teams": list(map(shown, standings.teams)),
        "has_hidden": any(row.hidden_as for row in standings.players),
        "team_best": TEAM_BEST,
    }
    return render_to_string("series/_standings.html", context)


def _dropped(points: str, words: str) -> str:
    return format_html('<s>{}</s><span class="unseen"> {}</span>', points, words)
