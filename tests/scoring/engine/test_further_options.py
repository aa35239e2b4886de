"""The further options against their formulas, which are written out here on plain data, apart from the engine."""

from dataclasses import fields
from itertools import product
from random import Random

import pytest

from common.refusals import Refusal
from scoring.engine.cards import Trump
from scoring.engine.deal import Played, Solo
from scoring.engine.options import read_rules, rules_data, rules_key
from scoring.engine.presets import PRESETS
from scoring.engine.rules import Rules
from scoring.engine.score import score_deal
from scoring.engine.stake import stake_for
from tests.random_games import random_rules

OFF = {"failure_per_bid": 0, "failure_below_min": False, "no_trump_counts_higher": False, "run_unit": None}
EACH = [
    {"failure_per_bid": 3},
    {"failure_below_min": True},
    {"no_trump_counts_higher": True},
    {"run_unit": 25},
    {"double_back_run": "defenders_reach_min"},
]
ALL = {name: value for one in EACH for name, value in one.items()}
EVERY_DOUBLE = dict.fromkeys(
    ("double_no_trump", "double_announced_solo", "double_secret_solo", "double_bid_20"), "always"
)
TABLES = [(5, None), (5, "announced"), (5, "secret"), (4, None), (4, "announced"), (4, "secret"), (3, None)]


def on_paper(rules, bid, no_trump, points, players, solo):
    """The declarer's score, the friend's if there is one, and each defender's."""
    majority = rules["target"] == "majority"
    made = points >= (11 if majority else bid)
    base = rules["min_bid"] if rules["base"] is None else rules["base"]
    if majority and points == 10:
        unit = 0
    elif points == 20 and rules["run_unit"]:
        unit = rules["run_unit"]
    elif made:
        counted = bid + (no_trump and rules["no_trump_counts_higher"])
        unit = rules["per_bid"] * (counted - base) + rules["per_overtrick"] * (points - bid) + rules["bonus"]
        unit = max(rules["floor"], unit)
    elif rules["failure"] == "mirror":
        unit = max(rules["floor"], rules["per_bid"] * (bid - base) + rules["bonus"])
    else:
        unit = bid - points + rules["failure_per_bid"] * max(0, bid - base)
        unit += rules["failure_below_min"] * max(0, rules["min_bid"] - points)

    cases = {"no_trump": no_trump, "announced_solo": solo == "announced", "secret_solo": solo == "secret"}
    cases["bid_20"] = bid == 20
    doubles = sum(is_so and rules[f"double_{case}"] in ("always", made and "made") for case, is_so in cases.items())
    doubles += points == 20 and rules["double_run"] and not rules["run_unit"]
    back_runs = {
        "never": False,
        "at_most_9": points <= 9,
        "at_most_10": points <= 10,
        "defenders_reach_bid": 20 - points >= bid,
        "defenders_reach_min": 20 - points >= rules["min_bid"],
    }
    doubles += not made and back_runs[rules["double_back_run"]]

    stake = unit * 2**doubles * (1 if made else -1)
    if solo or players == 3:
        return [stake * (players - 1)] + [-stake] * (players - 1)
    if players == 4 and not made and rules["four_player_failure"] == "declarer_alone":
        return [2 * stake, 0, -stake, -stake]
    return [stake * (players - 3), stake] + [-stake] * (players - 2)


def agrees_everywhere(rules, tables=TABLES):
    data = rules_data(rules)
    for trump, points, (players, solo) in product((Trump.HEARTS, Trump.NONE), range(21), tables):
        friend = None if solo or players == 3 else 1
        side = {"playing": tuple(range(players)), "declarer": 0, "friend": friend, "solo": solo and Solo(solo)}
        for bid in rules.bids(trump):
            deal = Played(bid=bid, trump=trump, points=points, **side)
            expected = on_paper(data, bid, trump is Trump.NONE, points, players, solo)
            assert list(score_deal(rules, deal).scores.values()) == expected, (data, deal)


@pytest.mark.parametrize("changes", [*EACH, ALL], ids=lambda changes: "+".join(changes))
@pytest.mark.parametrize(
    "others",
    [
        {"preset": "standard", "base": 15, "no_trump": "opens_lower", "four_player_failure": "declarer_alone"},
        {"preset": "majority", "per_bid": 1, "double_run": True},
    ],
    ids=["shortfall", "majority"],
)
def test_each_option_equals_its_formula_over_every_bid_and_count_of_points(changes, others):
    agrees_everywhere(read_rules(EVERY_DOUBLE | others | changes))


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_each_option_equals_its_formula_under_every_preset(preset):
    for changes in [*EACH, ALL]:
        agrees_everywhere(read_rules({"preset": preset} | changes))


@pytest.mark.slow
def test_the_options_equal_their_formulas_among_random_house_rules():
    for seed in range(40):
        agrees_everywhere(random_rules(Random(seed)))


@pytest.mark.parametrize(
    ("rules", "deal", "explained"),
    [
        (
            {"preset": "base-ten", "failure_per_bid": 1},
            (15, False, 13),
            "Failed by 2. The bid above 10 costs too. Unit (15 − 13) + (15 − 10) = 7.",
        ),
        (
            {"preset": "standard", "failure_below_min": True},
            (15, False, 11),
            "Failed by 4. Points short of 13 count twice. Unit (15 − 11) + (13 − 11) = 6.",
        ),
        (
            {"preset": "standard", "no_trump_counts_higher": True},
            (14, True, 14),
            "Made exactly. The bid counts as 15. Unit 2 × (15 − 13) + (14 − 14) = 4. No trump ×2 = 8.",
        ),
        (
            {"preset": "standard", "run_unit": 20},
            (16, True, 20),
            "Made by 4. A run has a unit of 20. No trump ×2 = 40.",
        ),
        ({"double_back_run": "defenders_reach_min"}, (15, False, 7), "Failed by 8. Unit 15 − 12 = 3. Back run ×2 = 6."),
        ({"preset": "standard"} | ALL, (13, False, 13), "Made exactly. Unit 2 × (13 − 13) + (13 − 13) = 0."),
    ],
)
def test_the_explanation_names_an_option_where_it_counted(rules, deal, explained):
    bid, no_trump, points = deal
    stake = stake_for(read_rules(rules), bid=bid, no_trump=no_trump, solo=None, points=points)
    assert " ".join(str(step.text) for step in stake.steps) == explained


def test_they_are_off_in_every_preset_and_come_after_the_released_arguments():
    for rules in PRESETS.values():
        assert rules_data(rules).items() >= OFF.items()
        assert rules.double_back_run != "defenders_reach_min"
    assert [field.name for field in fields(Rules)][27:32] == ["misdeal_hand", *OFF]


def test_each_sets_its_games_apart_on_a_leaderboard():
    assert len({rules_key(read_rules({"preset": "standard"} | changes)) for changes in [{}, *EACH]}) == 6


@pytest.mark.parametrize(
    "wrong",
    [{"run_unit": 0}, {"run_unit": 101}, {"run_unit": True}, {"failure_per_bid": None}, {"failure_below_min": 2}],
)
def test_a_value_out_of_range_is_refused_by_its_name(wrong):
    with pytest.raises(Refusal) as refusal:
        read_rules(wrong)
    assert [problem.field for problem in refusal.value.problems] == [f"rules.{name}" for name in wrong]
