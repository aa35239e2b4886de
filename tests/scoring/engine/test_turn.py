from collections import Counter

import pytest

from scoring.engine.facts import read_deal
from scoring.engine.options import read_rules
from scoring.engine.presets import UNIT
from scoring.engine.turn import Seating, next_turn, propose_line_up
from tests.builders import facts, misdeal, solo


def dealer_and_opener(rows, rule="friend", order=(0, 1, 2, 3, 4), playing=None):
    rules = read_rules({"next_dealer": rule})
    deals = [read_deal(row, rules, len(order)) for row in rows]
    turn = next_turn(rules, Seating(order, first_dealer=2), deals, playing)
    return turn.dealer, turn.opener


def among(playing):
    return read_deal(solo(declarer=playing[0], playing=list(playing)), UNIT, 10)


@pytest.mark.parametrize(
    ("rows", "rule", "expected"),
    [
        ([], "friend", (2, 2)),
        ([facts()], "friend", (3, 0)),
        ([solo(declarer=4)], "friend", (4, 4)),
        ([facts(declarer=1)], "declarer", (1, 1)),
        ([facts(), facts(), facts(declarer=1)], "clockwise", (0, 1)),
        ([facts(dealer=0)], "clockwise", (1, 0)),
        ([facts(), misdeal(1)], "friend", (3, 0)),
        ([misdeal()], "clockwise", (2, 2)),
    ],
)
def test_who_deals_and_who_opens(rows, rule, expected):
    assert dealer_and_opener(rows, rule) == expected


def test_the_next_playing_seat_stands_in_for_one_who_sits_out():
    rows = [facts(sitting_out=[5, 6])]
    assert dealer_and_opener(rows, order=(3, 6, 0, 5, 1, 2, 4), playing=[1, 2, 4, 5, 6]) == (6, 5)


@pytest.mark.parametrize("players", range(5, 11))
def test_any_n_deals_give_each_of_n_players_five(players):
    table, deals = Seating(tuple(range(players)), first_dealer=3), []
    for _ in range(3 * players):
        deals.append(among(propose_line_up(table, deals)))
    assert 3 in deals[0].playing
    for start in range(2 * players):
        played = Counter(seat for deal in deals[start : start + players] for seat in deal.playing)
        assert played == dict.fromkeys(range(players), 5)


def test_a_misdeal_keeps_the_line_up():
    redeal = read_deal(misdeal(sitting_out=[2]), UNIT, 6)
    assert propose_line_up(Seating(tuple(range(6))), [redeal]) == (0, 1, 3, 4, 5)


def test_a_newcomer_plays_at_once_and_one_who_left_does_not():
    deals = [among((0, 1, 2, 3, 4))]
    assert propose_line_up(Seating(tuple(range(6))), deals) == (1, 2, 3, 4, 5)
    assert propose_line_up(Seating(tuple(range(6)), away=frozenset({2, 4})), deals) == (0, 1, 3, 5)
