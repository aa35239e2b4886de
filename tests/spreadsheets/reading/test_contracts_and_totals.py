from dataclasses import replace

import pytest

from scoring.engine.deal import Misdeal, Played, ScoresOnly, Solo
from scoring.engine.presets import UNIT
from spreadsheets.reading.history import Layout
from tests.sheet_builders import asked, deals, places, read, totals, understood

FACTS = "Declarer,Friend,Bid,Points,Defenders"


def kinds(reading):
    return [type(line.facts) for game in reading.games for line in game.lines]


@pytest.mark.parametrize(
    "sheet",
    [
        "주공,프렌드,공약,기루다,득점,야당1,야당2,야당3|가,나,15,하트,16,다,라,마",
        "주공,프렌드,공약,야당 득점,야당|가,나,하트 15,4,다 라 마",
        f"{FACTS}|Max,B,15♥️,16,C / D / E",
        "DECLARER,Partner,Contract,Points,Player 1,Player 2,Player 3,Player 4,Player 5|A,B,15H,16,a,B,C,D,E",
        "Declarer,Friend,Bid,Points,A,B,C,D,E,F|A,B,♡15,16,6,3,-3,-3,-3,0",
    ],
)
def test_the_engine_scores_a_deal_however_it_is_written(sheet):
    reading = understood(sheet)
    assert (reading.layout, kinds(reading), totals(reading)) == (Layout.CONTRACTS, [Played], [6, 3, -3, -3, -3])


@pytest.mark.parametrize(
    ("friend", "answers", "solo", "gain"),
    [("노프", {}, Solo.ANNOUNCED, 8), ("A", {}, Solo.SECRET, 4), ("", {"no_friend": "secret"}, Solo.SECRET, 4)],
)
def test_a_solo_is_read_from_the_friend_or_asked_about(friend, answers, solo, gain):
    sheet = f"{FACTS}|A,{friend},13♠,13,B/C/D/E"
    assert asked(read(sheet)) == list(answers)
    reading = understood(sheet, answers=answers)
    assert (reading.games[0].lines[0].facts.solo, totals(reading)[0]) == (solo, gain)


def test_a_misdeal_feeds_the_pot_and_an_unwon_pot_goes_back():
    sheet = f"{FACTS}|A,B,13♠,13,C/D/E|C,,딜미스|A,B,13♠,13,C/D/E|D,,misdeal"
    reading = understood(sheet, rules=replace(UNIT, misdeal_cost=5))
    assert kinds(reading) == [Played, Misdeal] * 2
    assert (totals(reading), deals(reading)) == ([7, 4, -7, -2, -2], [2] * 5)


def test_recorded_scores_that_differ_from_the_rules_are_asked_about():
    sheet = "Declarer,Friend,Bid,Points,A,B,C,D,E|A,B,15♥,16,10,5,-5,-5,-5"
    assert asked(read(sheet)) == ["scores"]
    kept, scored = (understood(sheet, answers={"scores": answer}) for answer in ("recorded", "rules"))
    assert (kinds(kept), totals(kept)[0]) == ([ScoresOnly], 10)
    assert (kinds(scored), totals(scored)[0]) == ([Played], 6)


def test_scores_beside_impossible_facts_can_be_kept():
    sheet = "Declarer,Friend,Bid,Points,A,B,C,D,E|A,B,11♥,16,2,1,-1,-1,-1"
    assert asked(read(sheet)) == ["bad_facts"]
    assert kinds(understood(sheet, answers={"bad_facts": "recorded"})) == [ScoresOnly]
    assert places(read(sheet, answers={"bad_facts": "refuse"}).faults) == [("bid_too_low", 2, "Bid")]


@pytest.mark.parametrize(
    ("row", "code", "column"),
    [
        ("A,B,12♥,16,C/D/E", "bid_too_low", "Bid"),
        ("A,B,15,16,C/D/E", "unknown_trump", "Bid"),
        ("A,B,15♥,21,C/D/E", "bad_points", "Points"),
        ("A,마이티,15♥,16,C/D/E", "call_for_friend", "Friend"),
        ("A,B,15♥,16,A/D/E", "named_twice", "Defenders"),
        ("A,B,15♥,16,C/D/E/F", "head_count", ""),
    ],
)
def test_impossible_facts_are_faults(row, code, column):
    assert places(read(f"{FACTS}|{row}").faults) == [(code, 2, column)]


def test_totals_are_kept_as_written_with_no_deals_behind_them():
    reading = understood("봄학기|순위,이름,판수,총점|1,가,12,+9|2,나,10,−7|,합계,22,2")
    assert (totals(reading), deals(reading), kinds(reading)) == ([9, -7], [12, 10], [])
    assert [(extra.seat, extra.amount, extra.deals) for extra in reading.games[0].extras] == [(0, 9, 12), (1, -7, 10)]
    assert places(reading.warnings) == [("totals_not_zero", None, "")]


def test_a_name_listed_twice_in_the_totals_is_asked_about():
    sheet = "Name,Total|A,3|A,-3"
    assert asked(read(sheet)) == ["namesake_3"]
    assert totals(understood(sheet, answers={"namesake_3": "different"})) == [3, -3]
