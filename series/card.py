"""A series' result card."""

from django.utils.translation import gettext

from clubs.sharing.card import TOP, Card, CardLine, dotted, leaders
from scoring.sheets.card import players_words
from series.models import Series
from series.publishing import name_in, published
from series.results import Results
from series.words import figure, progress_words


def series_card(series: Series) -> Card:
    return published(series, "card", _card)


def _card(results: Results) -> Card:
    standings, title = results.standings, results.series.name
    if not standings.players:
        return Card(title, "", CardLine(gettext("No results yet")), counts=progress_words(results))
    lines = tuple(CardLine(name_in(row), figure(row.points), row.rank) for row in standings.players[:TOP])
    teams = ", ".join(row.team for row in standings.teams if row.rank == 1)
    best_team = gettext("Top university: %(name)s") % {"name": teams} if teams else ""
    counts = dotted(progress_words(results), players_words(len(standings.players)))
    return Card(title, gettext("In the lead"), leaders(lines), lines, best_team, counts)
