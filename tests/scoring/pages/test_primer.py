"""The first screen of "Our rules"."""

import re
from html import unescape
from random import Random

import pytest

from scoring.engine.options import read_rules, rules_data
from scoring.engine.presets import PRESETS
from scoring.teaching.primer import primer
from tests.builders import Table
from tests.club_builders import Society
from tests.night_builders import Evening, at
from tests.random_games import random_rules
from tests.scoring.engine.test_further_options import ALL, on_paper

pytestmark = pytest.mark.django_db

MAJORITY = "Take 11 of the 20 points"


def chosen_trump(page):
    [trump] = re.findall(r'name="trump" value="(\w+)" checked', page.text)
    return trump


def link_to_the_rules(page):
    return unescape(re.search(r'href="([^"]*)">(?:<svg.*?</svg><span>)?Our rules<', page.text)[1])


def test_the_special_cards_and_the_trick_follow_the_trump():
    shown = {
        one.trump: (*(special.card.code for special in one.specials), one.trick[one.verdict.winner].code)
        for one in primer(PRESETS["unit"]).trumps
    }
    assert shown == {
        "spades": ("DA", "JOKER", "C3", "S5"),
        "diamonds": ("SA", "JOKER", "C3", "D5"),
        "hearts": ("SA", "JOKER", "C3", "H5"),
        "clubs": ("SA", "JOKER", "S3", "C5"),
        "none": ("SA", "JOKER", "C3", "CA"),
    }


def test_the_figures_and_the_doubles_are_the_clubs_own():
    screen = primer(read_rules({"preset": "standard", "double_no_trump": "made"} | ALL))
    assert {str(one.words): one.scores for one in screen.trumps[-1].deals} == {
        "15 NT, took 16": (28, 14, -14),  # (2 × 3 + 1) × 2
        "15 NT, took 12": (-20, -10, 10),  # 3 + 3 × 2 + 1
        "15 NT, took 20": (100, 50, -50),  # 25 × 2
    }
    assert list(map(str, screen.doubles)) == ["No trump if made", "No friend", "Failing with 7 or fewer"]


def test_any_rules_show_a_made_deal_and_a_failed_one_as_they_are_paid():
    for seed in range(30):
        rules = random_rules(Random(seed))
        for under in primer(rules).trumps:
            assert [one.steps[0].code for one in under.deals[:2]] == ["made", "failed"]
            for one in under.deals:
                bid, points = map(int, re.findall(r"\d+", str(one.words)))
                assert list(one.scores) == on_paper(rules_data(rules), bid, under.trump == "none", points, 5, None)[:3]


@pytest.mark.parametrize(
    ("option", "values"),
    [("joker_first_last", ("free", "powerless", "forbidden")), ("ripper", ("always", "on_call"))],
)
def test_the_special_cards_are_described_as_the_club_plays_them(option, values):
    screens = [primer(read_rules({option: value})).trumps[0] for value in values]
    assert len({tuple(str(one.power) for one in screen.specials) for screen in screens}) == len(values)


def test_a_game_opens_on_the_trump_asked_for_or_else_the_one_being_played(client):
    table = Table(client, rules={"no_trump": "banned"})
    address = f"{table.page}our-rules/"
    assert chosen_trump(client.get(address, follow=True)) == "hearts"
    table.call("PUT", "contract/", {"number": 1, "declarer": 1, "bid": 14, "trump": "clubs"})
    for asked, shown in {"": "clubs", "spades": "spades", "none": "clubs", "%00<b>": "clubs"}.items():
        assert chosen_trump(client.get(f"{address}?trump={asked}", follow=True)) == shown
        assert chosen_trump(client.get(f"{address}?trump={asked}", headers={"HX-Target": "panel"})) == shown


def test_a_night_leads_to_the_rules_of_its_own_season_even_for_a_stranger_at_a_private_clubs_door(client):
    society = Society(names=[])
    society.season("Spring", "2026-03-01", "2026-06-30", options=rules_data(PRESETS["majority"]))
    with at("2026-03-06 19:00"):
        evening = Evening(5, society=society)
        door = f"/door/{society.club.nights.get().door_key}/"
        assert MAJORITY in client.get(door + link_to_the_rules(client.get(door))).text
        assert client.get(f"{society.url}our-rules/?night=2026-03-06").status_code != 200
    with at("2026-09-04 19:00"):
        society.sign_in(client)
        assert MAJORITY not in client.get(f"{society.url}our-rules/").text
        for page in ("nights/2026-03-06/", f"nights/{evening.id}/desk/"):
            assert MAJORITY in client.get(link_to_the_rules(client.get(society.url + page))).text
        assert "Give a date such as" in client.get(f"{society.url}our-rules/?night=soon").text
