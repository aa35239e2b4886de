"""Under the usual rules `facts()` gives seat 0 +6, seat 3 +3, and the other three −3 each."""

import re
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from nights.days import night_on
from nights.results import night_result
from roster.services.roster import change_player
from scoring.services.corrections import correct_deal
from tests.builders import NAMES, facts
from tests.club_builders import Society

pytestmark = pytest.mark.django_db

DAY = date(2025, 4, 3)
JOON_FIRST = ["Joon", "Yuna", "Sora", "Mina", "Dami"]


@pytest.fixture
def aces():
    aces = Society(public=True)
    aces.players["Joon"].user = aces.users["member"]
    aces.players["Joon"].save()
    return aces


def words(html):
    return " ".join(strip_tags(html).split())


def lines_on(page):
    return [words(line) for line in re.findall(r'<a class="line.*?</a>', page.text, re.S)]


def test_a_night_adds_up_its_games_and_follows_a_correction(aces):
    first = aces.play(facts(), on=DAY)
    aces.play(facts(), players=JOON_FIRST, on=DAY)
    aces.play(facts(), on=DAY, counts=False)
    aces.play(facts(), on=DAY + timedelta(days=1))

    night = night_result(aces.by(), night_on(aces.club, DAY))
    table = [(line.row.rank, line.player.name, line.row.total) for line in night.lines]
    assert table == [(1, "Mina", 9), (2, "Joon", 3), (2, "Hyun", 3), (4, "Yuna", -3), (5, "Sora", -6), (5, "Dami", -6)]
    assert (night.people, night.games, night.deals) == (6, 3, 3)

    correct_deal(game=first, key="d1", data={"version": 1, "declarer": 1})
    assert [
        (line.player.name, line.row.total) for line in night_result(aces.by(), night_on(aces.club, DAY)).winners
    ] == [("Joon", 12)]


def test_the_list_has_each_day_newest_first_with_its_winners_and_my_result(client, aces):
    aces.play(facts(), on="2025-04-01")
    aces.play(facts(), facts(declarer=3, friend=0), players=["Yuna", *NAMES[2:], "Mina"], on="2025-04-02")
    aces.play(facts(), facts(points=14), on="2025-04-03", counts=False)
    aces.play({"kind": "scores", "scores": [0] * 5, "note": "Cards were lost"}, on="2025-04-04")
    assert lines_on(aces.sign_in(client, "member").get(aces.url + "nights/")) == [
        "4 Fri All level 5 people · 1 game 0 Me: 1st",
        "3 Thu No deals count 5 people · 1 game",
        "2 Wed 1 Dami +9 1 Yuna +9 5 people · 1 game",
        "1 Tue 1 Mina +6 5 people · 1 game −3 Me: 3rd",
    ]


def test_the_list_is_paged_and_no_page_asks_more_as_the_club_plays_more(client, aces, monkeypatch):
    monkeypatch.setattr("nights.pages.results.NIGHTS_A_PAGE", 3)
    aces.sign_in(client, "member")

    def queries():
        with CaptureQueriesContext(connection) as asked:
            for path in ("nights/", f"nights/{DAY}/", "games/"):
                assert client.get(aces.url + path).status_code == 200
        return len(asked)

    aces.play(facts(), on=DAY)
    few = queries()
    for back in range(4):
        aces.play(facts(), players=[f"Guest {back}", *NAMES[1:]], on=DAY - timedelta(days=back))
    assert queries() == few
    assert lines_on(client.get(aces.url + "nights/?page=2")) == ["31 Mon 1 Guest 3 +6 5 people · 1 game −3 Me: 3rd"]


def test_my_row_is_marked_even_below_the_end_of_a_long_table(client, aces, monkeypatch):
    monkeypatch.setattr("nights.pages.results.MAX_LINES", 1)
    aces.play(facts(), on=DAY)
    page = aces.sign_in(client, "member").get(f"{aces.url}nights/{DAY}/")
    assert lines_on(page) == ["1 Mina 1 game · 1 deal +6", "3 Joon 1 game · 1 deal −3"]
    assert f'mine" aria-current="true" href="{aces.url}players/{aces.players["Joon"].pk}/"' in page.text
    assert 'href="?all=1"' in page.text
    assert len(lines_on(client.get(f"{aces.url}nights/{DAY}/?all=1"))) == 5


def test_only_those_who_may_keep_a_games_score_get_its_link(client, aces):
    theirs, own = aces.play(who="organiser"), aces.play(who="member")
    for who, expected in (("outsider", []), ("member", [own]), ("organiser", [theirs, own])):
        for path in ("games/", f"nights/{own.played_on}/"):
            page = aces.sign_in(client, who).get(aces.url + path).text
            assert [game for game in (theirs, own) if game.token in page] == expected
            assert ("games/new/" in page) == (who != "outsider")


def test_a_share_link_leads_only_to_pages_under_it_and_hides_a_hidden_winner(client):
    aces = Society(share_key="k" * 32)
    aces.play(facts(), on=DAY)
    change_player(by=aces.by(), player_id=aces.players["Mina"].pk, data={"hidden": True})
    for path in ("nights/", f"nights/{DAY}/", "games/"):
        page = client.get(f"/c/_{'k' * 32}/{path}").text
        assert ("Hidden" in page, "Mina" in page, aces.url in page) == (True, False, False)


@pytest.mark.parametrize("day", ["2025-04-03", "2025-02-30", "0000-01-01", "0001-01-01", "9999-12-31"])
def test_a_day_with_no_games_is_not_found(client, aces, day):
    assert client.get(f"{aces.url}nights/{day}/").status_code == 404
