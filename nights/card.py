"""A night's result card."""

from django.utils.formats import date_format
from django.utils.translation import gettext

from clubs.models import Club
from clubs.sharing.card import Card, CardLine, dotted, leaders
from clubs.short_names import public_names
from leaderboards.card import card_lines, top_rows
from leaderboards.scope import Scope
from nights.playing import open_games
from nights.results import NightResult
from scoring.engine.deal import Played
from scoring.models import Deal
from scoring.sheets.card import best_deal_words, size_words
from scoring.sheets.short_names import public_seat_names


def night_card(club: Club, night: NightResult) -> Card:
    title = dotted(club.name, date_format(night.day))
    if not (top := top_rows(night.lines)):
        return Card(title, "", CardLine(gettext("No deals count")))
    lines = card_lines(top, public_names(club, (one.player.id for one in top)))
    caption, star = gettext("Best of the night"), leaders(lines)
    if not night.winners:
        caption, star = "", CardLine(gettext("All level"))
    elif open_games(club).filter(played_on=night.day).exists():
        caption = gettext("In the lead")
    best = _best_deal(Scope(club, starts=night.day, ends=night.day))
    return Card(title, caption, star, lines, best, size_words(night.people, night.deals))


def _best_deal(scope: Scope) -> str:
    made = Deal.objects.filter(**scope.lookups("game__"), removed=False, made=True)
    deal = made.select_related("game").order_by("-declarer_score", "pk").first()
    if deal is None or not isinstance(facts := deal.facts, Played):
        return ""
    declarer = deal.game.seats.get(index=facts.declarer)
    return best_deal_words(public_seat_names(scope.club, [declarer])[0], facts)
