"""Which rules a club's next game is played under."""

from datetime import date

from clubs.models import Club
from scoring.engine.options import read_rules
from scoring.engine.rules import Rules


def rules_on(club: Club, day: date) -> Rules:
    season = club.season_on(day)
    return read_rules(season.options if season else club.options)
