"""A game's result card, and the words that other cards share with it."""

from collections.abc import Mapping, Sequence

from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext

from clubs.models import Club
from clubs.sharing.card import Card, CardLine, dotted, leaders
from clubs.sharing.names import public_names
from common.text import Text, signed
from scoring.engine.cards import ALL_POINTS
from scoring.engine.deal import Played
from scoring.models import Seat
from scoring.sheets.sheet import ScoreSheet, public_name
from scoring.sheets.words import contract_words


def game_card(sheet: ScoreSheet) -> Card:
    game, names = sheet.game, card_names(sheet.game.club, sheet.seats)
    title = dotted(game.club.name if game.club else gettext("Mighty"), date_format(game.played_on))
    if not game.deal_count:
        seated = tuple(CardLine(names[seat.index]) for seat in sheet.clockwise)
        return Card(title, "", CardLine(gettext("No deals yet")), seated)
    lines = tuple(CardLine(names[one.seat.index], signed(one.seat.total), one.rank) for one in sheet.standings)
    first = sum(line.rank == 1 for line in lines)
    caption = ngettext("Winner", "Joint winners", first) if game.over else gettext("In the lead")
    counts = dotted(players_words(len(lines)), deals_words(game.deal_count))
    return Card(title, caption, leaders(lines), lines, _best_deal(sheet, names), counts)


def card_names(club: Club | None, seats: Sequence[Seat]) -> dict[int, str]:
    """By each seat's index."""
    players = public_names(club, (seat.player_id for seat in seats if not seat.hidden)) if club else {}
    return {seat.index: players.get(seat.player_id) or public_name(seat) for seat in seats}


def best_deal_words(name: str, deal: Played) -> str:
    run = gettext("Run") if deal.points == ALL_POINTS else ""
    words = Text("Best deal: %(name)s %(contract)s %(run)s", name=name, contract=contract_words(deal), run=run)
    return words.render(gettext).strip()


def players_words(people: int) -> str:
    return ngettext("%(people)s person", "%(people)s people", people) % {"people": people}


def deals_words(deals: int) -> str:
    return ngettext("%(deals)s deal", "%(deals)s deals", deals) % {"deals": deals}


def _best_deal(sheet: ScoreSheet, names: Mapping[int, str]) -> str:
    """The made deal that paid its declarer most."""
    made = [(row.facts, row.result) for row in sheet.rows if isinstance(row.facts, Played) and row.result.made]
    if not made:
        return ""
    deal, _ = max(made, key=lambda one: one[1].scores[one[0].declarer])
    return best_deal_words(names[deal.declarer], deal)
