"""Two players together and against. `facts()` scores +6 for seat 0, +3 for seat 3, and −3 for each defender."""

import pytest

from roster.services.merges import merge_players
from scoring.services.corrections import correct_deal, remove_deal
from tests.builders import NAMES, facts, misdeal, refusal
from tests.club_builders import Society
from tests.marks import slow


@pytest.fixture
def aces(db):
    """Mina and Hyun are partners (+6, +3), both defend (−3, −3), and then Hyun fails against her (+3, −6)."""
    aces = Society(public=True, options={"preset": "unit"})
    agreed = {"kind": "scores", "scores": [10, 0, 0, -10, 0], "note": "It has no sides"}
    deals = (facts(), facts(declarer=1, friend=2), facts(declarer=3, friend=4, points=14), misdeal(), agreed)
    aces.game = aces.play(*deals, on="2020-03-01")
    return aces


def path(aces, one, other):
    one, other = (aces.club.players.get(name=name).pk for name in (one, other))
    return f"players/{one}/versus/{other}/"


def versus(aces, client, one="Mina", other="Hyun", query=""):
    answer = aces.api(client, "GET", path(aces, one, other) + query).json()
    return [(answer[side]["deals"], answer[side]["total"]) for side in ("together", "against")]


def merge(aces, gone, kept):
    gone, kept = (aces.club.players.get(name=name).pk for name in (gone, kept))
    merge_players(by=aces.by(), player_id=gone, into=kept)


def test_each_has_their_own_totals_which_follow_a_correction_and_a_merge(aces, client):
    assert versus(aces, client) == [(2, 3), (1, 3)]
    assert versus(aces, client, "Hyun", "Mina") == [(2, 0), (1, -6)]
    correct_deal(game=aces.game, key="d1", data={"version": 1, "friend": 1})
    assert versus(aces, client) == [(1, -3), (2, 9)]
    aces.play(facts(), players=["Mina", "Joon", "Sora", "Hyunn", "Dami"])
    assert versus(aces, client) == [(1, -3), (2, 9)]
    merge(aces, "Hyunn", "Hyun")
    assert versus(aces, client) == versus(aces, client, other="Hyunn") == [(2, 3), (2, 9)]
    assert refusal(aces.api(client, "GET", path(aces, "Hyun", "Hyunn"))) == (400, ("other", "same_player"))
    assert client.get(aces.url + path(aces, "Hyun", "Hyunn")).url.endswith("/versus/")


def test_only_deals_that_both_played_and_that_count_are_counted(aces, client):
    remove_deal(game=aces.game, key="d2")
    aces.play(facts(), counts=False)
    aces.play(facts(sitting_out=[3], friend=1), facts(sitting_out=[0], declarer=1), players=[*NAMES, "Yuri"])
    assert versus(aces, client) == [(1, 6), (1, 3)]


def test_a_season_narrows_it_and_a_solo_is_against_everyone(aces, client):
    autumn = aces.season("Autumn", "2020-09-01", "2020-11-30", options={"preset": "unit"})
    assert versus(aces, client, query=f"?season={autumn.pk}") == [(0, 0), (0, 0)]
    assert "shared no deal" in client.get(f"{aces.url}{path(aces, 'Mina', 'Hyun')}?season={autumn.pk}").text
    aces.play(facts(declarer=3, friend=None, solo="secret"), on="2020-09-01")
    assert versus(aces, client, query=f"?season={autumn.pk}") == [(0, 0), (1, -3)]


def test_the_page_parts_partners_from_fellow_defenders(aces, client):
    page = client.get(aces.url + path(aces, "Mina", "Hyun")).text
    assert "As declarer and friend<small>won 1 of 1" in page
    assert "Both as defenders<small>won 0 of 1" in page
    assert "<b>1</b><small>Deals won</small><b>0</b>" in page


def test_the_other_is_chosen_from_the_reader_and_then_those_met_most(aces, client):
    aces.play(facts(friend=None, solo="announced"), players=["Mina", "Sora", "Yuri"])
    aces.club.players.create(name="Absent")
    aces.club.players.filter(name="Dami").update(hidden=True)
    client.cookies[f"me-{aces.club.pk}"] = aces.players["Joon"].pk
    others = client.get(f"{aces.url}players/{aces.players['Mina'].pk}/versus/").context["others"]
    assert [(one.name, games) for one, games in others] == [
        ("Joon", 1),
        ("Sora", 2),
        ("Hyun", 1),
        ("Yuri", 1),
        ("Absent", 0),
    ]


@pytest.mark.parametrize(("one", "other"), [("Mina", "Hyun"), slow("Hyun", "Mina")])
def test_a_hidden_player_has_no_head_to_head_for_an_outsider(aces, client, one, other):
    aces.club.players.filter(name="Hyun").update(hidden=True)
    assert client.get(aces.url + path(aces, one, other)).status_code == 404
    assert [aces.api(client, "GET", path(aces, one, other), who=who).status_code for who in ("outsider", "member")] == [
        404,
        200,
    ]
