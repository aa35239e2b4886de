import pytest

from scoring.engine.facts import read_deal
from scoring.engine.options import read_rules
from scoring.engine.score import score_deal
from tests.builders import facts, solo


def result(data, rules="unit", seats=5, pot=0):
    rules = read_rules(rules)
    return score_deal(rules, read_deal(data, rules, seats), pot)


def scores(data, rules="unit", seats=5, pot=0):
    return [result(data, rules, seats, pot).scores.get(seat) for seat in range(seats)]


def stake(data, rules):
    """What seat 4, a defender, pays."""
    return -scores(data, rules)[4]


@pytest.mark.parametrize(
    ("deal", "unit", "standard"),
    [
        (facts(), (6, 3, -3), (10, 5, -5)),
        (facts(points=14), (-6, -3, 3), (-2, -1, 1)),
        (facts(bid=13, trump="spades", points=13), (2, 1, -1), (0, 0, 0)),
        (facts(bid=16, trump="none", points=18), (16, 8, -8), (32, 16, -16)),
        (facts(bid=17, points=20), (10, 5, -5), (44, 22, -22)),
        (facts(trump="clubs", points=9), (-6, -3, 3), (-24, -12, 12)),
        (solo(trump="diamonds", points=15), (24, -6, -6), (32, -8, -8)),
        (solo("secret", trump="diamonds", points=15), (12, -3, -3), (16, -4, -4)),
        (solo(bid=16, trump="none", points=15), (-64, 16, 16), (-16, 4, 4)),
    ],
)
def test_the_worked_examples(deal, unit, standard):
    for preset, (declarer, seat_three, defender) in (("unit", unit), ("standard", standard)):
        assert scores(deal, preset) == [declarer, defender, defender, seat_three, defender]


@pytest.mark.parametrize(
    ("rules", "deal", "paid"),
    [
        ("base-ten", facts(points=17), 7),
        ("base-ten", solo(trump="none", points=17), 28),
        ("base-ten", solo(trump="none", points=12), -3),
        ("base-ten", facts(points=10), -10),
        ("base-ten", facts(points=20), 20),
        ("flat", facts(bid=19, points=19), 1),
        ("flat", solo(points=10), -1),
        ("flat", facts(points=9, trump="none"), -4),
        ("flat", facts(points=20), 2),
        ("majority", solo(bid=18, points=11, trump="none"), 1),
        ("majority", facts(points=9), -1),
        ("network", facts(points=5, trump="none"), -10),
        ("network", solo(points=16, trump="none"), 10),
        ({"min_bid": 12}, facts(bid=12), 1),
        ({"no_trump": "opens_lower"}, facts(bid=12, trump="none"), 2),
        ({"preset": "standard", "min_bid": 14}, facts(), 3),
        ({"bonus": 4, "per_overtrick": 3}, facts(points=17), 13),
        ({"bonus": 4, "per_overtrick": 3}, facts(points=12), -7),
        ({"floor": 9}, facts(points=0), -9),
        ({"double_secret_solo": "made"}, solo("secret"), 6),
        ({"double_secret_solo": "made"}, solo("secret", points=3), -3),
        ({"double_bid_20": "always"}, facts(bid=20, points=19), -16),
        ({"double_bid_20": "made", "double_run": True}, solo(bid=20, trump="none", points=20), 128),
        ({"double_back_run": "defenders_reach_bid"}, facts(points=5), -6),
        ({"double_back_run": "defenders_reach_bid"}, facts(points=6), -3),
        ({"double_back_run": "at_most_10", "min_bid": 10}, facts(bid=10, points=10), 1),
    ],
)
def test_each_option_moves_the_stake(rules, deal, paid):
    assert stake(deal, rules) == paid


def test_ten_points_each_is_a_draw_under_majority_and_leaves_the_pot():
    drawn = result(facts(points=10), "majority", pot=4)
    assert (drawn.made, drawn.pot_change, set(drawn.scores.values())) == (None, 0, {0})


def test_four_players_use_the_same_shares():
    assert scores(facts(), seats=4) == [3, -3, -3, 3]
    assert scores(solo("secret"), seats=4) == [9, -3, -3, -3]
    assert scores(facts(points=2), seats=4) == [-3, 3, 3, -3]


def test_the_declarer_can_pay_alone_only_for_a_failure_among_four():
    rules = {"four_player_failure": "declarer_alone"}
    assert scores(facts(points=2), rules, seats=4) == [-6, 3, 3, 0]
    assert scores(facts(), rules, seats=4) == [3, -3, -3, 3]
    assert scores(facts(points=2), rules) == [-6, 3, 3, -3, 3]


def test_three_players_have_no_solo_double():
    assert scores(solo(), seats=3) == scores(facts(friend=None), seats=3) == [6, -3, -3]


def test_sitting_out_is_no_score():
    assert scores(facts(sitting_out=[1, 6]), seats=7) == [6, None, -3, 3, -3, -3, None]


@pytest.mark.parametrize(
    ("rules", "deal", "expected"),
    [
        ("unit", facts(), [12, -3, -3, 6, -3]),
        ({"pot_goes_to": "declarer"}, facts(), [15, -3, -3, 3, -3]),
        ("unit", solo("secret"), [21, -3, -3, -3, -3]),
        ("unit", facts(points=1), [-6, 3, 3, -3, 3]),
        ("standard", facts(bid=13, points=13), [6, 0, 0, 3, 0]),
    ],
)
def test_a_made_deal_takes_a_pot_of_nine(rules, deal, expected):
    assert scores(deal, rules, pot=9) == expected


@pytest.mark.parametrize(
    ("rules", "deal", "words"),
    [
        ("unit", facts(), "Made by 1. Unit 15 − 12 = 3."),
        ("unit", solo(trump="none", points=9), "Failed by 6. Unit 15 − 12 = 3. No trump ×2 = 6. No friend ×2 = 12."),
        ("standard", facts(points=20), "Made by 5. Unit 2 × (15 − 13) + (20 − 15) = 9. Run ×2 = 18."),
        ("standard", facts(points=9), "Failed by 6. Unit 15 − 9 = 6. Back run ×2 = 12."),
        ("majority", facts(), "Made with 16 of 20. Unit 1."),
        ({"min_bid": 11}, facts(bid=11, points=11), "Made exactly. Unit 11 − 12 = −1, raised to 1."),
    ],
)
def test_a_score_carries_the_steps_that_explain_it(rules, deal, words):
    assert " ".join(str(step.text) for step in result(deal, rules).steps) == words
