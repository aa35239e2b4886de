"""Deals and rules, put into words."""

from collections.abc import Sequence

from common.text import Text, signed
from scoring.engine.cards import SYMBOLS, Trump
from scoring.engine.deal import Contract, Deal, Misdeal, Played, ScoresOnly, Solo
from scoring.engine.options import changed_options
from scoring.engine.rules import Rules

PRESET_NAMES = {
    "unit": Text("Bid minus 12"),
    "standard": Text("Standard"),
    "network": Text("Mighty Network"),
    "base-ten": Text("Points minus 10"),
    "flat": Text("Flat"),
    "majority": Text("Majority"),
}

PRESET_SUMMARIES = {
    "unit": Text("A deal is worth its bid minus 12, made or failed. No trump and no friend each double it."),
    "standard": Text("Twice the bid above 13, plus extra points. A failure costs what was missing. Runs double."),
    "network": Text("Like Standard, but playing alone and back runs do not double."),
    "base-ten": Text("A made deal is worth its points minus 10. A failure costs what was missing."),
    "flat": Text("Every deal is worth 1. No trump, runs and back runs double it."),
    "majority": Text("For beginners: eleven points win, whatever the bid. Every deal is worth 1."),
}


def rules_name(rules: Rules) -> Text:
    name = PRESET_NAMES[rules.preset]
    return Text("%(preset)s, with house rules", preset=name) if changed_options(rules) else name


def contract_words(deal: Played | Contract) -> Text | str:
    return Text("%(bid)s NT", bid=deal.bid) if deal.trump is Trump.NONE else f"{deal.bid}{SYMBOLS[deal.trump]}"


def deal_words(deal: Deal, names: Sequence[str]) -> Text:
    match deal:
        case Misdeal(caller=int(caller)):
            return Text("Misdeal, called by %(name)s", name=names[caller])
        case Misdeal():
            return Text("Misdeal")
        case ScoresOnly():
            scores = (f"{names[seat]} {signed(score)}" for seat, score in zip(deal.playing, deal.scores, strict=True))
            return Text("Agreed scores: %(scores)s", scores=", ".join(scores))
    return Text(
        "%(declarer)s %(contract)s, %(side)s, took %(points)s",
        declarer=names[deal.declarer],
        contract=contract_words(deal),
        side=_side_words(deal, names),
        points=deal.points,
    )


def _side_words(deal: Played, names: Sequence[str]) -> Text:
    if deal.friend is not None:
        return Text("with %(friend)s", friend=names[deal.friend])
    return Text("secret solo") if deal.solo is Solo.SECRET else Text("no friend")
