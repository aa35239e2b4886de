"""Places gained on the latest day played. Every game here is one deal of agreed scores, so ranks can be read off."""

import pytest

from roster.services.merges import merge_players
from scoring.services.corrections import correct_deal
from seasons.services.closing import close_season
from tests.club_builders import Society
from tests.marks import slow


def play(aces, day, rules="unit", **scores):
    deal = {"kind": "scores", "scores": list(scores.values()), "note": "Agreed"}
    return aces.play(deal, players=list(scores), on=f"2020-03-{day:02}", rules=rules)


@pytest.fixture
def aces(db):
    """Before 8 March: Mina 8, Joon 2, Sora 2, Hyun −4, Dami −8. After it: Hyun 6, Mina 2, Sora 2, Joon 1, Yuri −3."""
    aces = Society(public=True)
    aces.spring = aces.season("Spring", "2020-03-01", "2020-05-31")
    aces.first = play(aces, 1, Mina=8, Joon=2, Sora=2, Hyun=-4, Dami=-8)
    play(aces, 8, Mina=-6, Hyun=7, Joon=-1)
    play(aces, 8, Hyun=3, Yuri=-3, Sora=0)
    return aces


AS_PLAYED = [("Hyun", 1, 3), ("Mina", 2, -1), ("Sora", 2, 0), ("Joon", 4, -2), ("Yuri", 5, None), ("Dami", 6, -1)]


def table(aces, client, query=""):
    rows = aces.api(client, "GET", f"leaderboard/?{query}").json()["results"]
    return [(row["player"]["name"], row["rank"], row["moved"]) for row in rows]


def merge(aces, gone, kept):
    gone, kept = (aces.club.players.get(name=name).pk for name in (gone, kept))
    merge_players(by=aces.by(), player_id=gone, into=kept)


def test_movement_counts_the_whole_latest_day_and_follows_a_correction_and_a_merge(aces, client):
    assert table(aces, client) == table(aces, client, f"season={aces.spring.pk}") == AS_PLAYED
    # Before: Sora 9, Joon 2, Mina 1, Hyun −4, Dami −8. After: Sora 9, Hyun 6, Joon 1, Yuri −3, Mina −5, Dami −8.
    correct_deal(game=aces.first, key="d1", data={"version": 1, "scores": [1, 2, 9, -4, -8]})
    corrected = [("Sora", 1, 0), ("Hyun", 2, 2), ("Joon", 3, -1), ("Yuri", 4, None), ("Mina", 5, -2), ("Dami", 6, -1)]
    assert table(aces, client) == corrected
    merge(aces, "Dami", "Yuri")
    assert table(aces, client) == [("Sora", 1, 0), ("Hyun", 2, 2), ("Joon", 3, -1), ("Mina", 4, -1), ("Yuri", 5, 0)]


def test_a_day_on_which_nothing_counts_is_not_the_latest_day_played(aces, client):
    aces.play(on="2020-03-09")
    aces.play({"kind": "scores", "scores": [4, -4, 0, 0, 0], "note": "Practice"}, on="2020-03-10", counts=False)
    assert table(aces, client) == AS_PLAYED


def test_each_period_and_set_of_rules_has_its_own_latest_day(aces, client):
    play(aces, 15, rules="flat", Dami=20, Mina=-10, Joon=-10)
    assert table(aces, client)[0] == ("Dami", 1, 5)
    assert table(aces, client, "to=2020-03-14") == table(aces, client, f"rules={aces.first.rules_key}") == AS_PLAYED
    assert {moved for _, _, moved in table(aces, client, "from=2020-03-08&to=2020-03-08")} == {None}


def test_only_those_with_the_minimum_of_deals_then_and_now_have_moved(aces, client):
    aces.club.seasons.update(min_deals=2)
    play(aces, 15, Joon=6, Dami=-1, Mina=-5)
    ranked = [("Joon", 1, 3), ("Hyun", 2, -1), ("Sora", 3, -1), ("Mina", 4, -2), ("Dami", 5, None)]
    assert table(aces, client, f"season={aces.spring.pk}") == [*ranked, ("Yuri", None, None)]


def test_a_closed_table_keeps_its_movement_through_a_merge(aces, client):
    close_season(by=aces.by(), season_id=aces.spring.pk, data={})
    merge(aces, "Dami", "Yuri")
    assert table(aces, client, f"season={aces.spring.pk}") == [*AS_PLAYED[:5], ("Yuri", 6, -1)]


@pytest.mark.parametrize("kept", [None, slow("Newcomer")])
def test_a_table_that_was_closed_without_movement_takes_it_from_the_games(aces, client, kept):
    close_season(by=aces.by(), season_id=aces.spring.pk, data={})
    stored = aces.spring.closings.get().table
    aces.spring.closings.update(table=[{name: row[name] for name in row if name != "moved"} for row in stored])
    if kept:
        aces.club.players.create(name=kept)
        merge(aces, "Hyun", kept)
    assert table(aces, client, f"season={aces.spring.pk}") == [(kept or "Hyun", 1, 3), *AS_PLAYED[1:]]
