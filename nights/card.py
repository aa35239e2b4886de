"""A night's result card."""

from django.utils.formats import date_format
from django.utils.translation import gettext

from clubs.models import Club
from clubs.sharing.card import Card, CardLine, dotted, leaders
from clubs.short_names import public_names
from leaderboards.card import card_lines, top_rows
from nights.results import NightResult
from scoring.sheets.card import deal_words, size_words
from scoring.sheets.short_names import public_seat_names


def night_card(club: Club, result: NightResult) -> Card:
    title = dotted(club.name, _which(result))
    if not (top := top_rows(result.lines)):
        return Card(title, "", CardLine(gettext("No deals count") if result.deals else gettext("No deals yet")))
    lines = card_lines(top, public_names(club, (one.player.id for one in top)))
    caption, star = gettext("In the lead") if result.under_way else gettext("Best of the night"), leaders(lines)
    if not result.winners:
        caption, star = "", CardLine(gettext("All level"))
    highlight = ""
    if best := result.best_deal:
        name = public_seat_names(club, [best.declarer])[0]
        highlight = f"{gettext('Deal of the night')}: {name} {deal_words(best.facts)}"
    return Card(title, caption, star, lines, highlight, size_words(result.people, result.deals))


def _which(result: NightResult) -> str:
    night = result.night
    days = date_format(result.day or night.starts)
    if night.is_retreat and not result.day:
        return dotted(night.name, f"{days} – {date_format(night.ends, 'MONTH_DAY_FORMAT')}")
    return dotted(night.name, days) if night.name else gettext("Night of %(day)s") % {"day": days}
