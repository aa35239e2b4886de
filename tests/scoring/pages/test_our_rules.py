from dataclasses import replace

import pytest

from scoring.engine.options import OPTIONS, RANGES, rules_data
from scoring.engine.presets import PRESETS, UNIT
from scoring.engine.rules import Failure
from scoring.services.games import start_game
from scoring.teaching.lesson import lesson
from tests.builders import NAMES
from tests.club_builders import Society
from tests.tournament_builders import Cup

pytestmark = pytest.mark.django_db

RUN = "A run doubles the stake"


def sentences(rules):
    return tuple(str(sentence) for part in lesson(rules) for sentence in part.sentences)


@pytest.mark.parametrize("option", OPTIONS)
def test_every_value_of_every_option_is_told_differently(option):
    if option in RANGES:
        values = range(RANGES[option][0], RANGES[option][1] + 1)
    else:
        kind = type(getattr(UNIT, option))
        values = [False, True] if kind is bool else list(kind)
    with_a_pot = replace(UNIT, misdeal_cost=2, failure=Failure.SHORTFALL)
    assert len({sentences(replace(with_a_pot, **{option: value})) for value in values}) == len(values)


def test_the_formula_is_written_out_and_the_examples_follow_it():
    standard = PRESETS["standard"]
    assert "A made deal has a stake of 2 × (bid − 13) + (points taken − bid)." in sentences(standard)
    examples = {str(one.words): one.scores for part in lesson(standard) for one in part.examples}
    assert examples["15♥, took 16"] == (10, 5, -5)
    assert examples["15♦, took 15, no friend"] == (32, None, -8)


def test_where_no_trump_is_banned_it_is_mentioned_only_to_say_so(client):
    game = start_game(data={"players": NAMES, "rules": {"no_trump": "banned"}})
    page = client.get(f"/w/{game.watch_key}/our-rules/").text
    assert page.lower().count("no trump") == 1
    assert " NT" not in page


@pytest.mark.parametrize("preset", PRESETS)
def test_the_page_is_korean_from_the_cards_to_the_tips(client, preset):
    page = client.get(f"/rules/presets/{preset}/", headers={"Accept-Language": "ko"}).text
    assert "기루다로 자르지 마세요" in page
    assert [one for one in sentences(PRESETS[preset]) if one[:25] in page] == []


def test_a_games_page_is_printed_from_an_address_that_cannot_change_its_scores(client):
    game = start_game(data={"players": NAMES, "rules": "standard"})
    page = client.get(f"/g/{game.token}/our-rules/", follow=True)
    assert page.redirect_chain == [(f"/w/{game.watch_key}/our-rules/", 302)]
    assert RUN in page.text
    assert game.token not in page.text


def test_a_club_a_season_and_a_tournament_each_show_their_own_rules(client):
    society = Society(public=True)
    season = society.season("Then", "2020-01-01", "2020-06-01", options=rules_data(PRESETS["flat"]))
    tournament = Cup(5, society=society).tournament
    tournament.options = rules_data(PRESETS["majority"])
    tournament.save()
    assert RUN not in client.get(f"{society.url}our-rules/").text
    assert RUN in client.get(f"{society.url}seasons/{season.pk}/our-rules/").text
    assert "needs 11 points" in client.get(f"/t/{tournament.key}/our-rules/").text
