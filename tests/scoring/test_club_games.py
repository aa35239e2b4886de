from datetime import UTC, date, datetime, timedelta
from unittest import mock

import pytest
from django.utils import timezone

from clubs.models import Membership, Player
from scoring.models import Game
from scoring.services.club_wide import copy_player_to_seats, freeze_games, thaw_games
from tests.builders import NAMES, Table, call, facts, misdeal, refusal
from tests.club_builders import Society

pytestmark = pytest.mark.django_db


@pytest.fixture
def society():
    return Society()


def as_holder(client, game, method, path="", body=None):
    return call(client, method, f"games/{game.public_id}/{path}", body, game.token)


def at(moment):
    return mock.patch("django.utils.timezone.now", return_value=moment)


def close(season):
    season.closed = True
    season.save()
    freeze_games(season)


def test_a_game_takes_the_rules_of_its_season_or_else_of_the_club(society):
    society.club.options = {"preset": "flat"}
    society.club.save()
    society.season("Spring", "2025-03-01", "2025-06-30", options={"preset": "standard"})
    assert [society.play(on=day).rules.preset for day in ("2025-06-30", "2025-07-01")] == ["standard", "flat"]


def test_a_game_that_runs_past_midnight_stays_with_the_evening_it_began(client, society):
    with at(datetime(2025, 8, 31, 13, tzinfo=UTC)):  # 22:00 in Seoul
        game = society.play(facts())
    with at(datetime(2025, 8, 31, 15, 40, tzinfo=UTC)):
        as_holder(client, game, "POST", "deals/", {"key": "late", "number": 2, **facts()})
        after_midnight = society.play()
    game.refresh_from_db()
    assert (game.deal_count, game.played_on, after_midnight.played_on) == (2, date(2025, 8, 31), date(2025, 9, 1))


def test_the_next_game_that_began_with_no_signal_keeps_its_evening_and_its_players(client, society):
    game = society.play(on="2025-05-01")
    as_holder(client, game, "POST", "again/", {"started_at": "2025-05-02T23:59:59+09:00"})
    again = game.followers.get()
    assert (again.club, again.played_on) == (society.club, date(2025, 5, 2))
    assert [seat.player for seat in again.seats.all()] == list(society.players.values())
    for bad in ("2025-05-02", 7, "soon"):
        assert refusal(as_holder(client, game, "POST", "again/", {"started_at": bad}))[1] == ("started_at", "bad_time")


def test_a_name_typed_at_the_table_is_a_player_or_a_new_guest(client, society):
    game = society.play(players=NAMES[:4])
    seating = [{"seat": 4, "name": "dami"}, {"seat": 5, "name": "Yuri"}]
    for _ in range(2):
        assert as_holder(client, game, "PUT", "seating/", {"seating": seating}).status_code == 200
    assert [(seat.name, seat.player.status) for seat in game.seats.all()[4:]] == [
        ("Dami", "regular"),
        ("Yuri", "guest"),
    ]
    twice = as_holder(client, game, "PUT", "seating/", {"seating": [{"seat": 6, "name": "Mi na"}]})
    assert refusal(twice) == (400, ("players", "seated_twice"))


def test_a_refused_start_leaves_no_guest_behind(client, society):
    other = Society("other").players["Mina"].pk
    body = {"players": ["Yuri", other, "Joon", "joon"], "played_on": "2199-01-01"}
    assert refusal(society.api(client, "POST", "games/", body)) == (
        400,
        ("players.1", "player_not_found"),
        ("players.3", "seated_twice"),
        ("played_on", "future_date"),
    )
    assert society.club.players.count() == 5


def test_a_closed_season_refuses_new_games_back_dating_and_deals(client, society):
    season = society.season("Spring", "2025-03-01", "2025-06-30")
    inside, outside = society.play(misdeal(1), on="2025-04-01", rules={"misdeal_cost": 3}), society.play()
    close(season)
    assert [seat.total for seat in inside.seats.all()] == [0] * 5  # the pot went back
    for answer in (
        society.api(client, "POST", "games/", {"players": NAMES, "played_on": "2025-04-02"}),
        society.api(client, "PATCH", f"games/{outside.public_id}/", {"played_on": "2025-04-02"}),
        society.api(client, "PATCH", f"games/{inside.public_id}/", {"played_on": "2025-07-02"}),
        as_holder(client, inside, "POST", "deals/", {"key": "late", "number": 2, **facts()}),
        as_holder(client, inside, "POST", "again/", {"started_at": "2025-04-02T12:00:00Z"}),
    ):
        assert refusal(answer) == (409, (None, "season_closed"))
    thaw_games(season)
    late = {"key": "late", "number": 2, "insert": True, **facts()}
    assert as_holder(client, inside, "POST", "deals/", late).status_code == 201


@pytest.mark.parametrize(("who", "status"), [("member", 403), ("organiser", 204), ("outsider", 403)])
def test_organisers_correct_any_game_with_a_personal_token(client, society, who, status):
    game = society.play(facts(), who="owner")
    assert call(client, "DELETE", f"games/{game.public_id}/deals/d1/", token=society.token(who)).status_code == status


def test_a_link_alone_keeps_score_but_cannot_delete_the_game(client, society):
    game = society.play(facts())
    assert as_holder(client, game, "POST", "end/").status_code == 200
    assert as_holder(client, game, "DELETE").status_code == 401
    assert as_holder(society.sign_in(client, "member"), game, "DELETE").status_code == 204
    assert society.club.audit.first().action == "game_deleted"


@pytest.mark.parametrize("why", ["old", "starter left"])
def test_a_link_stops_working_outside_the_club(client, society, why):
    game = society.play(facts())
    client.get(game.get_absolute_url())
    if why == "old":
        Game.objects.update(changed_at=timezone.now() - timedelta(days=8))
    else:
        Membership.objects.filter(role="member").delete()
    assert "Mina" not in client.get("/").text
    assert client.get(game.get_absolute_url()).url.startswith("/sign-in/")
    assert refusal(as_holder(society.sign_in(client, "outsider"), game, "GET")) == (403, (None, "members_only"))
    assert as_holder(society.sign_in(client, "owner"), game, "GET").status_code == 200


def test_a_hidden_player_is_named_to_members_only(client):
    society = Society(public=True)
    game = society.play(facts(note="Mina's best"))
    Player.objects.filter(name="Mina").update(hidden=True)
    copy_player_to_seats(Player.objects.get(name="Mina"))
    page = f"{society.url}games/{game.public_id}/"
    watch = [f"/w/{game.watch_key}/{path}" for path in ("", "export.csv", "live/", "live/sheet/")]
    for url in (society.url + "games/", page, page + "export.csv", *watch, "/api/v1/clubs/aces/games/"):
        text = client.get(url).text
        assert ("Mina" in text, "Joon" in text) == (False, True), url
    assert "Mina" in society.sign_in(client, "member").get(page).text


def test_a_game_is_brought_into_a_club_with_its_names_matched(client):
    society = Society(names=["김민아", "Sora"])
    for label in ("19", "22"):
        Player.objects.create(club=society.club, name="Joon", label=label)
    table = Table(client, facts(), players=["민아", "Joon", "sora", "Hyun", "Dami"])
    url = society.sign_in(client, "member").get(table.page + "adopt/").url
    chosen = {field.name: field.initial for field in client.get(url).context["form"]}
    assert "players.1" in client.post(url, chosen).context["form"].errors
    client.post(url, chosen | {"players.1": Player.objects.get(label="22").pk})
    assert table.read()["players"] == ["김민아", "Joon (22)", "Sora", "Hyun", "Dami"]
    assert society.club.games.get().seats.first().total == 6
    again = society.api(client, "POST", "adoptions/", {"token": table.token, "players": NAMES})
    assert refusal(again) == (409, (None, "already_in_club"))


def test_the_start_page_lists_the_most_recent_first_and_works_without_its_script(client):
    society = Society(names=["Ahn", *NAMES])
    society.play(players=["Sora", "Joon", "Hyun"], on="2025-01-01")
    society.play(players=["Sora", "Mina", "Dami"], on="2025-01-02")
    url = society.url + "games/new/"
    people = society.sign_in(client, "member").get(url).context["people"]
    assert [name for _, name, _, _ in people] == ["Dami", "Mina", "Sora", "Hyun", "Joon", "Ahn"]

    form = {"player": [people[0][0]], "guests": "Yuri", "length": "5", "counts": "on"}
    refused = client.post(url, form)
    assert "this one has 2" in refused.text
    assert [(name, seat) for _, name, _, seat in refused.context["people"] if seat] == [("Yuri", 2), ("Dami", 1)]
    assert client.post(url, form | {"guests": "Yuri, Tae"}).status_code == 302
    assert [seat.name for seat in Game.objects.latest("pk").seats.all()] == ["Dami", "Yuri", "Tae"]


def test_a_game_is_back_dated_and_set_aside_from_its_menu(client, society):
    game = society.play(facts())
    society.sign_in(client, "member").post(f"/g/{game.token}/date/", {"played_on": "2025-02-03"})
    listed = society.api(client, "GET", "games/").json()["results"]
    assert [(one["played_on"], one["counts"]) for one in listed] == [("2025-02-03", False)]
