import itertools
import random

import pytest

from common.refusals import Refusal
from scoring.engine.cards import Trump
from scoring.engine.facts import deal_data, read_deal, stored_deal
from scoring.engine.options import read_rules
from scoring.engine.play_checks import replay_of
from scoring.engine.play_facts import read_record
from scoring.engine.presets import PRESETS
from scoring.engine.replay import replay
from tests.builders import codes
from tests.random_play import count_points, random_record, random_revoke

# Seat 0 leads throughout, but for the second trick, which seat 3 leads after the mighty. ♦K ♦10 ♣2 are discarded.
TRICKS = [
    "S2 S3 S4 SA S5",
    "S6 S7 SK S8 S9",
    "HA H2 H3 H4 H5",
    "HK H6 H7 H8 H9",
    "HQ D2 D3 D4 D5",
    "HJ D6 D7 D8 D9",
    "H10 C3 C4 C5 C6",
    "JOKER C7 C8 C9 C10",
    "DA DQ DJ S10 SJ",
    "CJ CQ CA CK SQ",
]
HOUSES = {
    "-".join(values): read_rules(dict(zip(("first_lead", "joker_first_last", "ripper"), values, strict=True)))
    for values in itertools.product(
        ("any", "no_trump", "plain"), ("free", "powerless", "forbidden"), ("always", "on_call")
    )
}
EVERY = PRESETS | HOUSES
SIZES = [20, pytest.param(1000, marks=pytest.mark.sweep)]


def replayed(call, named=None, clockwise=(0, 1, 2, 3, 4)):
    tricks = [{"cards": cards.split(), "joker_suit": "hearts"} for cards in TRICKS]
    record = read_record({"tricks": tricks, "clockwise": list(clockwise)}, clockwise)
    return replay(PRESETS["unit"], record, declarer=0, trump=Trump.HEARTS, call=call, named=named)


def test_the_declarer_leads_first_and_each_winner_leads_the_next():
    found = replayed("SA")
    assert [trick.seats[0] for trick in found.tricks] == [0, 3, 0, 0, 0, 0, 0, 0, 0, 0]
    assert (found.tricks[1].seats, found.tricks[9].winner, found.illegal) == ((3, 4, 0, 1, 2), 2, ())


def test_play_goes_clockwise_however_the_seats_are_numbered():
    found = replayed("SA", clockwise=(6, 2, 0, 5, 1))
    assert (found.tricks[0].seats, found.friend) == ((0, 5, 1, 6, 2), 6)


def test_the_tricks_give_away_ten_cards_each_and_three_discards():
    found = replayed("SA")
    assert " ".join(found.hands[3]) == "SA S6 H4 H8 D4 D8 C5 C9 S10 CK"
    assert set(found.discards) == {"DK", "D10", "C2"}


# The declarer takes 12 and discards 2, seat 3 takes the mighty, and seat 2 takes the last five.
@pytest.mark.parametrize(
    ("call", "named", "expected"),
    [
        ("SA", None, (3, None, 15)),
        ("CA", None, (2, None, 19)),
        ("S3", 4, (1, None, 14)),
        ("first_trick", None, (3, None, 15)),
        ("player", 2, (2, None, 19)),
        ("no_friend", None, (None, "announced", 14)),
        ("JOKER", None, (None, "secret", 14)),
        ("DK", None, (None, "secret", 14)),
    ],
)
def test_the_call_decides_the_side_and_discards_count_for_it(call, named, expected):
    found = replayed(call, named)
    assert (found.friend, found.solo, found.points) == expected


def test_a_first_trick_that_the_declarer_wins_makes_a_secret_solo():
    tricks = [{"cards": cards.split(), "joker_suit": "hearts"} for cards in TRICKS[::-1][1:] + TRICKS[-1:]]
    record = read_record({"tricks": tricks}, range(5))
    found = replay(PRESETS["unit"], record, declarer=1, trump=Trump.HEARTS, call="first_trick")
    assert (found.tricks[0].winner, found.friend, found.solo) == (1, None, "secret")


@pytest.mark.parametrize("count", SIZES)
@pytest.mark.parametrize("name", EVERY)
def test_random_legal_deals_replay_cleanly_with_20_points_accounted_for(name, count):
    rng, rules = random.Random(name), EVERY[name]
    for _ in range(count):
        facts = random_record(rng, rules)
        deal = read_deal(facts, rules, 5)
        found = replay_of(rules, deal)
        assert found.illegal == ()
        assert (found.friend, found.solo, found.points) == (facts["friend"], facts["solo"], facts["points"])
        assert sum(trick.verdict.points for trick in found.tricks) + count_points(found.discards) == 20
        assert stored_deal(deal_data(deal)) == deal


@pytest.mark.parametrize("count", SIZES)
@pytest.mark.parametrize("name", EVERY)
def test_a_planted_revoke_is_caught_with_who_when_and_what_was_allowed(name, count):
    rng, rules = random.Random(name), EVERY[name]
    for _ in range(count):
        facts, planted = random_revoke(rng, rules)
        found = replay_of(rules, read_deal(facts, rules, 5, check_play=False))
        assert [(play.number, play.seat, play.card, set(play.allowed.cards)) for play in found.illegal] == [planted]


def test_a_revoke_needs_a_ruling_which_then_decides_the_result():
    rules = PRESETS["unit"]
    facts, (number, *_) = random_revoke(random.Random(1), rules)
    with pytest.raises(Refusal) as refused:
        read_deal(facts, rules, 5)
    assert codes(refused) == {(f"record.tricks.{number - 1}", "illegal_play")}

    facts["record"]["ruling"] = "Three points change sides."
    points = (facts["points"] + 3) % 20 + 1
    assert read_deal(facts | {"points": points}, rules, 5).points == points
