"""Bids and trumps, put into words for a player's page and for the club's records."""

from collections.abc import Mapping

from django.utils.translation import gettext

from common.text import Text
from leaderboards.player_stats import Results
from scoring.engine.cards import SYMBOLS, Trump
from scoring.engine.deal import Played
from scoring.models import Deal
from scoring.sheets.words import contract_words


def contract_tables(bids: Mapping[int, Results], trumps: Mapping[str, Results]) -> dict[str, object]:
    names = {**SYMBOLS, Trump.NONE: gettext("No trump")}
    return {
        "bids": sorted(bids.items()),
        "trumps": [(names[trump], trumps[trump]) for trump in Trump if trump in trumps],
    }


def contract_of(deal: Deal | None) -> Text | str:
    return contract_words(facts) if deal and isinstance(facts := deal.facts, Played) else ""
