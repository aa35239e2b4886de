"""Plausible deals, in which stronger players tend to take more points."""

from collections.abc import Mapping
from random import Random

from scoring.engine.cards import ALL_POINTS, Trump
from scoring.engine.deal import Deal
from scoring.engine.turn import Seating, next_turn
from scoring.models import Game
from scoring.services.deals import record_deal

_BIDS = {13: 18, 14: 30, 15: 28, 16: 14, 17: 7, 18: 2, 19: 1}
_TRUMPS = {Trump.SPADES: 28, Trump.DIAMONDS: 23, Trump.HEARTS: 23, Trump.CLUBS: 22, Trump.NONE: 4}


def play_out(game: Game, skills: Mapping[str, float], rng: Random, deals: int | None = None) -> None:
    """To the game's end, unless `deals` says how many."""
    skill = [skills[seat.name] for seat in game.seats.all()]
    played: list[Deal] = []
    for number in range(1, (deals or game.length or 0) + 1):
        turn = next_turn(game.rules, Seating(tuple(range(len(skill)))), played)
        declarer, friend = rng.sample(turn.playing, 2)
        bid = rng.choices(list(_BIDS), list(_BIDS.values()))[0]
        edge = sum(skill[seat] * (1 if seat in (declarer, friend) else -2 / 3) for seat in turn.playing)
        data = {
            "key": f"simulated-{number}",
            "number": number,
            "playing": list(turn.playing),
            "declarer": declarer,
            "bid": bid,
            "trump": rng.choices(list(_TRUMPS), list(_TRUMPS.values()))[0].value,
            "points": max(0, min(ALL_POINTS, round(rng.gauss(7.7 + bid / 2 + edge, 2.4)))),
        }
        data |= {"solo": "secret"} if rng.random() < 0.04 else {"friend": friend}
        played.append(record_deal(game=game, data=data).deal.facts)
