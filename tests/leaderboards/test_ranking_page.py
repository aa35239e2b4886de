"""The ranking as its reader sees it. `facts()` scores +6 for Mina, +3 for Hyun, and −3 for each of the others."""

import re

import pytest

from leaderboards.pages import table
from roster.services.merges import merge_players
from seasons.services.closing import close_season
from tests.builders import NAMES, csv_rows, facts
from tests.club_builders import Society

RANKING = "/c/aces/ranking/"


@pytest.fixture
def aces(db):
    aces = Society(public=True, options={"preset": "unit"})
    aces.play(facts(), on="2020-03-01")
    for name, label in (("Hyun", "26"), ("Sora", "26"), ("Dami", "Xk77")):
        aces.club.players.filter(name=name).update(label=label)
    return aces


def rows(client, query=""):
    """Each row's rank and name, and how it is marked."""
    pattern = r'<tr(?: class="([^"]*)"[^>]*)?>\s*<td class="rank"><span[^>]*>(.*?)</span>.*?<b>(.*?)</b>'
    found = re.findall(pattern, client.get(f"{RANKING}?{query}").text, re.DOTALL)
    return [f"{rank} {name} {mark}".strip() for mark, rank, name in found]


def test_my_row_is_marked_and_is_added_where_it_would_be_missing(aces, client, monkeypatch):
    assert "Pick your name" in client.get(RANKING).text
    client.cookies[f"me-{aces.club.pk}"] = aces.players["Joon"].pk
    assert rows(client) == ["1 Mina", "2 Hyun", "3 Joon mine", "3 Sora", "3 Dami"]
    assert rows(client, "label=26") == ["2 Hyun", "3 Sora", "3 Joon mine apart"]
    monkeypatch.setattr(table, "PAGE_SIZE", 2)
    assert rows(client) == ["1 Mina", "2 Hyun", "3 Joon mine apart"]
    assert rows(client, "page=2") == ["3 Joon mine", "3 Sora"]
    client.cookies[f"me-{aces.club.pk}"] = aces.club.players.create(name="Yuri").pk
    assert "You have not played in this period." in client.get(RANKING).text


def test_a_label_narrows_the_file_and_the_api_too(aces, client):
    assert 'href="/c/aces/table.csv?label=26"' in client.get(f"{RANKING}?label=26&columns=all").text
    assert [row["player"] for row in csv_rows(client.get(f"{aces.url}table.csv?label=26"))] == [
        "Hyun (26)",
        "Sora (26)",
    ]
    assert [row["rank"] for row in aces.api(client, "GET", "leaderboard/?label=26").json()["results"]] == [2, 3]
    assert "Nobody with this label" in client.get(f"{RANKING}?label=%00<b>").text


def test_a_hidden_players_label_is_neither_offered_nor_found(aces, client):
    aces.club.players.filter(name__in=["Dami", "Sora"]).update(hidden=True)
    assert "Xk77" not in client.get(RANKING).text
    assert (rows(client, "label=Xk77"), rows(client, "label=26")) == ([], ["2 Hyun"])
    assert aces.api(client, "GET", "leaderboard/?label=Xk77", who="outsider").json()["count"] == 0
    assert rows(aces.sign_in(client, "member"), "label=Xk77") == ["3 Dami"]


def test_a_label_stands_beside_a_name_only_for_a_namesake_whom_the_reader_can_see(aces, client):
    aces.club.players.create(name="hyun", label="19", hidden=True)
    aces.club.players.create(name="Sora", label="19", merged_into=aces.players["Sora"])
    assert rows(client, "label=26") == ["2 Hyun", "3 Sora"]
    assert rows(aces.sign_in(client, "member"), "label=26") == ["2 Hyun (26)", "3 Sora"]


def test_the_figure_beside_a_name_is_the_one_sorted_by(aces, client):
    def first(query):
        page = client.get(f"{RANKING}?{query}").text
        return re.search(r'<small>(1 deal.*?)</small>.*?class="lead" data-heading="(.*?)"', page, re.DOTALL).groups()

    assert first("") == first("sort=form") == ("1 deal · average +6.00", "Total")
    assert first("sort=average") == ("1 deal · total +6", "Average")


def test_a_closed_table_that_lists_a_merged_player_twice_says_why(aces, client):
    spring = aces.season("Spring", "2020-03-01", "2020-05-31", options={"preset": "unit"})
    aces.play(facts(points=14), on="2020-03-02", players=["Minah", *NAMES[1:]])
    close_season(by=aces.by(), season_id=spring.pk, data={})
    assert "more than once" not in client.get(RANKING).text
    mina = aces.players["Mina"]
    merge_players(by=aces.by(), player_id=aces.club.players.get(name="Minah").pk, into=mina.pk)
    client.cookies[f"me-{aces.club.pk}"] = mina.pk
    assert [row for row in rows(client) if "Mina" in row] == ["1 Mina mine", "6 Mina"]
    for address in (RANKING, f"{aces.url}players/{mina.pk}/?season={spring.pk}"):
        assert "lists Mina more than once, because players were merged" in client.get(address).text
