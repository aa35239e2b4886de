import pytest
from django.test import Client

from scoring.models import Game
from tests.builders import Table, facts
from tests.scoring.pages.reading import error_beside, filled_in, submit, words

pytestmark = pytest.mark.django_db

THREE = {"name0": "Mina", "name1": "Joon", "name2": "Sora"}


def test_names_typed_on_the_home_page_start_a_ten_deal_game():
    client = Client(enforce_csrf_checks=True)
    answer = client.post("/new/", filled_in(client.get("/")) | THREE)

    game = Game.objects.get()
    assert answer.url == f"/g/{game.token}/"
    assert [seat.name for seat in game.seats.all()] == ["Mina", "Joon", "Sora"]
    assert (game.length, game.rules.preset, game.first_dealer) == (10, "unit", 0)


def test_empty_lines_are_skipped_and_the_first_dealer_moves_with_their_name(client):
    submit(client, "/new/", {"name1": "A", "name3": "B", "name7": "C", "first_dealer": 3})
    game = Game.objects.get()
    assert ([seat.name for seat in game.seats.all()], game.first_dealer) == (["A", "B", "C"], 1)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ({"length": "open"}, {"length": None}),
        ({"length": "other", "other_length": "１２"}, {"length": 12}),
        ({"length": "5", "other_length": "0"}, {"length": 5}),
        ({"time_zone": "Europe/Oslo"}, {"time_zone": "Europe/Oslo"}),
        ({"time_zone": "Etc/Unknown"}, {"time_zone": "Asia/Seoul"}),
        ({"min_bid": "14", "base": "None"}, {"options__min_bid": 14, "options__base": None}),
        ({"preset": "standard"}, {"options__per_bid": 2, "options__failure": "shortfall"}),
    ],
)
def test_the_game_is_started_as_chosen(client, typed, stored):
    submit(client, "/new/", THREE | typed)
    assert Game.objects.values(*stored).get() == stored


def test_choosing_a_preset_loads_its_options_which_can_then_be_changed(client):
    options = filled_in(client.get("/rules/options/?preset=standard"))
    submit(client, "/new/", THREE | options | {"preset": "standard", "misdeal_cost": "5"})
    rules = Game.objects.get().rules
    assert (rules.preset, rules.per_bid, rules.misdeal_cost) == ("standard", 2, 5)


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"name2": ""}, "name2", "3 to 10 players"),
        ({"name6": "mina"}, "name6", "Two players are called mina"),
        ({"name1": "J" * 61}, "name1", "at most 60"),
        ({"first_dealer": "4"}, "name4", "needs a name"),
        ({"length": "other"}, "other_length", "Fill this in"),
        ({"length": "other", "other_length": "501"}, "other_length", "500"),
        ({"target": "majority", "failure": "shortfall"}, "failure", "no bid to fall short of"),
    ],
)
def test_a_mistake_is_shown_beside_its_field_with_everything_kept(client, typed, field, message):
    answer = submit(client, "/new/", THREE | typed)

    assert answer.status_code == 400
    assert message in error_beside(answer, field)
    assert filled_in(answer).items() >= (THREE | typed).items()
    assert not Game.objects.exists()


def test_play_again_fills_in_the_names_length_and_house_rules(client):
    table = Table(
        client, players=["A", "B", "C", "D"], length=7, rules={"preset": "flat", "bonus": 3, "trump_change": 0}
    )
    table.call("PUT", "seating/", {"seating": [{"seat": 3}, {"seat": 1, "away": True}]})
    submit(client, f"/new/?again={table.token}")

    old, new = Game.objects.order_by("pk")
    assert ([seat.name for seat in new.seats.all()], new.length, new.options) == (["D", "A", "C"], 7, old.options)


def test_the_home_page_lists_only_games_that_this_browser_kept_score_for_latest_first(client):
    older, newer, watched, deleted = (Table(client, players=[name, "X", "Y"]) for name in ("Ann", "Bo", "Cy", "Di"))
    for page in (newer.page, older.page, watched.watch, deleted.page):
        client.get(page)
    newer.play(facts(friend=None))
    deleted.call("DELETE")
    home = client.get("/").text

    assert home.index(newer.page) < home.index(older.page)
    assert "Bo, X, Y" in words(home)
    assert watched.token not in home
    assert deleted.token not in home
    assert older.token not in Client().get("/").text


def test_the_next_game_is_listed_above_the_one_that_it_follows(client):
    table = Table(client, facts())
    again = table.call("POST", "again/").json()
    client.get(table.page)
    client.get(again["url"])

    home = client.get("/").text
    assert home.index(again["token"]) < home.index(table.token)


def test_a_browser_remembers_its_last_20_games(client):
    client.cookies["games"] = ".".join(f"old{number}" for number in range(20))
    table = Table(client)
    client.get(table.page)

    assert client.cookies["games"].value.split(".") == [table.token, *(f"old{number}" for number in range(19))]
    assert client.cookies["games"]["httponly"]
