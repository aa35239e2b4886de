import json
import re

import pytest
from django.test import Client

from tests.builders import NAMES, Table, facts, misdeal, solo
from tests.scoring.pages.reading import table_rows, words

pytestmark = pytest.mark.django_db

PANELS = [
    *("sheet/", "share/", "share/token/", "share/watch/", "menu/", "end/", "length/", "delete/", "rename/", "swap/"),
    *("rules/", "rules/?undo", "history/", "penalties/", "agreed/", "deals/d1/", "deals/d2/", "deals/d3/"),
    *("deals/d3/agreed/", "deals/d4/"),
]
WATCHING = ["", "?all", "export.csv", "live/", "live/sheet/"]


def eventful(client, text="x"):
    """A game in which everything has happened, with `text` wherever a user can type."""
    agreed = {"kind": "scores", "scores": [2, -1, -1], "note": text}
    table = Table(client, facts(note=text), misdeal(1), agreed, solo(), players=[text + name for name in NAMES])
    table.call("DELETE", "deals/d4/")
    table.call("PUT", "rules/", {"rules": {"misdeal_cost": 2}})
    table.call("PUT", "seating/", {"seating": [{"seat": 1}, {"seat": 5, "name": text}, {"seat": 2, "away": True}]})
    table.penalise(reason=text)
    table.call("POST", "end/")
    return table


def test_each_page_is_whole_by_itself_and_a_fragment_in_the_panel(client):
    table = eventful(client)
    before = table.read()
    for path in PANELS:
        whole = client.get(table.page + path)
        fragment = client.get(table.page + path, headers={"HX-Request": "true", "HX-Target": "panel"})

        assert (whole.status_code, fragment.status_code) == (200, 200), path
        assert whole.text.startswith("<!doctype html>")
        assert "<html" not in fragment.text
        assert "<h1" in fragment.text
        assert words(fragment.text) in words(whole.text)
        assert "HX-Request" in fragment["Vary"]
    assert table.read() == before


def test_what_users_type_is_never_markup(client):
    table = eventful(client, text="</script>\"'><zz %s>")
    pages = [*(table.page + path for path in ["", *PANELS]), table.watch, table.watch + "live/sheet/"]
    showing = 0
    for page in [*pages, "/", f"/new/?again={table.token}"]:
        html = client.get(page).text
        assert "<zz" not in html, page
        assert "\"'>" not in html, page
        showing += "&lt;zz %s&gt;" in html
    assert showing >= 15


def test_the_pad_holds_all_that_it_needs_to_work_offline(client):
    table = Table(client, facts())
    start = json.loads(re.search(r'<script id="start"[^>]*>(.*?)</script>', client.get(table.page).text)[1])

    assert (start["token"], start["game"]["live_url"]) == (table.token, table.watch + "live/")
    assert start["game"]["deals"] == table.read()["deals"]
    assert start["stakes"]["table"]["15 suit friend"][16][:2] == ["made", 3]


def test_the_sheet_has_running_totals_shared_ranks_and_empty_cells_for_sitting_out(client):
    table = Table(client, facts(sitting_out=[5]), facts(bid=13, points=9, sitting_out=[1]), players=[*NAMES, "Bora"])
    for page in (table.page + "sheet/", table.watch):
        assert [row[1:] for row in table_rows(client.get(page), "sheet")] == [
            ["Mina", "Joon", "Sora", "Hyun", "Dami", "Bora"],
            ["+4", "−3", "−2", "+2", "−2", "+1"],
            ["1", "6", "4", "2", "4", "3"],
            ["−2 +4", "", "+1 −2", "−1 +2", "+1 −2", "+1 +1"],
            ["+6 +6", "−3 −3", "−3 −3", "+3 +3", "−3 −3", ""],
        ]
        assert table_rows(client.get(page), "figures")[-1] == ["6", "Joon", "−3", "1", "−3.00"]


def test_columns_follow_people_who_change_seats(client):
    table = Table(client, facts())
    table.call("PUT", "seating/", {"seating": [{"seat": 3}]})
    names, totals, _, deal = table_rows(client.get(table.watch), "sheet")
    assert (names[1:3], totals[1:3], deal[1:3]) == (["Hyun", "Mina"], ["+3", "+6"], ["+3 +3", "+6 +6"])


def test_winners_are_named_once_the_game_is_over(client):
    table = Table(client, facts(points=2), length=2)
    assert "Joon, Sora, Dami" not in words(client.get(table.watch).text)
    table.call("POST", "end/")
    assert "Joon, Sora, Dami +3" in words(client.get(table.watch).text)


def test_a_long_game_is_watched_by_its_last_30_rows_unless_all_are_asked_for(client):
    table = Table(client, *[facts()] * 31)
    live, whole = (table_rows(client.get(table.watch + query), "sheet")[3:] for query in ("", "?all"))
    assert (len(live), live[-1][1], len(whole)) == (30, "+6 +12", 31)


def test_nothing_that_a_watcher_gets_holds_a_token(client):
    table = eventful(client)
    again = table.call("POST", "again/").json()
    watcher = Client()
    for path in WATCHING:
        answer = watcher.get(table.watch + path)
        everything = answer.serialize().decode() + str(answer.cookies)
        assert (answer.status_code, "xMina" in everything) == (200, True)
        assert table.token not in everything
        assert again["token"] not in everything
    assert again["watch_url"].removeprefix("http://testserver") in watcher.get(table.watch).text


def test_the_watch_link_cannot_keep_score(client):
    table = Table(client)
    assert client.post(table.watch).status_code == 405
    assert client.post(table.watch.replace("/w/", "/g/") + "end/").status_code == 404


@pytest.mark.parametrize("action", ["delete/", "share/watch/"])
def test_watchers_are_not_offered_a_next_game_whose_link_is_dead(client, action):
    table = Table(client)
    again = table.call("POST", "again/").json()
    assert again["watch_url"].removeprefix("http://testserver") in client.get(table.watch + "live/sheet/").text

    client.post(again["url"] + action)
    assert "/w/" not in client.get(table.watch + "live/sheet/").text
