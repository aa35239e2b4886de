"""A tournament's result card."""

from zoneinfo import ZoneInfo

from django.utils.formats import date_format
from django.utils.translation import gettext

from clubs.sharing.card import TOP, Card, CardLine, dotted, leaders
from scoring.sheets.card import players_words
from tournaments.models import Tournament
from tournaments.public_event import PublicEvent
from tournaments.publishing import published
from tournaments.standings import Standings
from tournaments.words import figure


def tournament_card(tournament: Tournament) -> Card:
    return published(tournament, "card", _card)[1]


def _card(event: PublicEvent) -> Card:
    tournament, standings = event.tournament, Standings.of(event)
    day = tournament.starts_at.astimezone(ZoneInfo(tournament.club.time_zone)).date()
    title, top = dotted(tournament.name, date_format(day)), standings.overall[:TOP]
    if not any(record.total for phase in standings.phases for record in phase.records):
        return Card(title, "", CardLine(gettext("No results yet")))
    lines = tuple(CardLine(event.name_of(one.entrant), figure(one.row.record.total), one.rank) for one in top)
    caption = gettext("Champion") if event.finished else gettext("In the lead")
    teams = ", ".join(row.team for row in standings.teams if row.rank == 1)
    best_team = gettext("Top university: %(name)s") % {"name": teams} if teams else ""
    return Card(title, caption, leaders(lines), lines, best_team, players_words(len(standings.overall)))
