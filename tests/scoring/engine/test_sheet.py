import json
import random

import pytest

from scoring.engine.facts import deal_data, read_deal, stored_deal
from scoring.engine.options import read_rules
from scoring.engine.sheet import score_sheet
from tests.builders import facts, misdeal
from tests.random_games import random_facts, random_rules


def test_misdeals_fill_the_pot_until_a_deal_is_made():
    rules = read_rules({"misdeal_cost": 3})
    deals = [read_deal(deal, rules, 5) for deal in (misdeal(1), misdeal(), facts(points=2), misdeal(2), facts())]

    waiting = score_sheet(rules, 5, deals[:4])
    assert [tally.in_pot for tally in waiting.tallies] == [0, 3, 3, 0, 0]
    assert [tally.deals for tally in waiting.tallies] == [1] * 5

    won = score_sheet(rules, 5, deals)
    assert (won.pot, [tally.score for tally in won.tallies]) == (0, [4, -3, -3, 2, 0])


@pytest.mark.parametrize("seed", range(60))
def test_scores_and_pot_sum_to_zero_at_every_row_under_any_rules(seed):
    rng = random.Random(seed)
    rules, seats = random_rules(rng), rng.randint(3, 10)
    deals = [read_deal(random_facts(rng, rules, seats), rules, seats) for _ in range(30)]
    for rows in range(1, len(deals) + 1):
        sheet = score_sheet(rules, seats, deals[:rows])
        last = sheet.results[-1]
        assert sum(tally.score for tally in sheet.tallies) + sheet.pot == 0
        assert sum(last.scores.values()) + last.pot_change == 0
        assert tuple(last.scores) == deals[rows - 1].playing


@pytest.mark.parametrize("seed", range(10))
def test_a_deal_survives_storage_and_later_arrivals(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    for _ in range(30):
        deal = read_deal(random_facts(rng, rules, 7), rules, 7)
        data = json.loads(json.dumps(deal_data(deal)))
        assert stored_deal(data) == read_deal(data, rules, 10) == deal
