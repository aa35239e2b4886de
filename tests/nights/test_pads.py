"""What tables do on their own pads, at once or long after."""

import pytest
from django.utils import timezone

from nights.services.attendance import arrive, depart
from nights.services.moves import move
from nights.services.nights import close_night, reopen_night
from nights.services.tables import reshuffle, undo_reshuffle
from roster.services.roster import change_player
from scoring.models import Game
from scoring.services.club_games import describe_game
from scoring.services.games import end_game, play_again, replace_token
from scoring.services.seats import change_seats, rename_seats
from tests.builders import call, facts, misdeal, refusal
from tests.marks import slow
from tests.night_builders import Evening, agreed, play

pytestmark = pytest.mark.django_db

NEXT = {"id": "a" * 12, "token": "b" * 32, "join": True}


def pad(client, game):
    return lambda method, path="", body=None: call(client, method, f"games/{game.public_id}/{path}", body, game.token)


@pytest.mark.parametrize("meanwhile", [reshuffle, slow(close_night), slow(undo_reshuffle)])
def test_all_that_a_table_sends_late_lands_in_its_own_game(client, meanwhile):
    evening = Evening(10, length=2)
    game, people = evening.game(1), evening.tables[1]
    send, made_on = pad(client, game), {"revision": game.revision, "key": "c", "pending": ["c"]}
    again = NEXT | {"seats": [0, 1, 5], "started_at": timezone.now().isoformat()}
    evening.do(meanwhile)
    tables = evening.tables
    assert (send("GET").json()["over"], evening.club.games.listed().filter(pk=game.pk).exists()) == (True, False)

    for request in [
        ("POST", "deals/", agreed("a", 1, [4, -1, -1, -1, -1])),
        ("PATCH", "deals/a/", {"version": 1, "scores": [8, -2, -2, -2, -2]}),
        ("POST", "deals/", {"key": "b", "after": "a", **facts()}),
        ("DELETE", "deals/b/?version=1&last=true"),
        ("PATCH", "seating/", {"seating": [{"seat": 4, "away": True}, {"seat": 5, "name": "Yuri"}], **made_on}),
        ("POST", "deals/", agreed("c", 2, [1, 1, 1, 1, None, -4])),
        ("POST", "reopen/", {"length": 5, **made_on}),
        ("POST", "deals/", agreed("d", 3, [0, 0, 0, 3, None, -3])),
        ("POST", "end/", {"after": "d", **made_on}),
        ("POST", "again/", again),
    ]:
        assert send(*request).status_code < 300, request
    assert refusal(send("POST", "deals/", agreed("e", 4, [0] * 5 + [None]))) == (409, (None, "game_over"))
    following = Game.objects.get(public_id=NEXT["id"])
    assert pad(client, following)("POST", "deals/", agreed("a", 1, [2, -1, -1])).status_code == 201

    yuri = evening.club.players.get(name="Yuri").pk
    assert evening.totals == dict(zip([*people, yuri], [11, -2, -1, 2, -2, -8], strict=True))
    assert following.over
    assert meanwhile is close_night or (evening.tables, evening.waiting[-1]) == (tables, yuri)


@pytest.mark.slow
def test_the_pot_of_an_interrupted_game_goes_back_once(client):
    evening = Evening(5)
    send = pad(client, evening.game(1))
    send("PUT", "rules/", {"rules": {"misdeal_cost": 2}})
    evening.do(close_night)
    assert send("POST", "deals/", {"key": "a", "number": 1, **misdeal(0)}).json()["pot"] == 0
    evening.do(reopen_night)
    assert (send("GET").json()["pot"], list(evening.totals.values())) == (2, [-2])


def test_a_move_asks_nothing_of_a_table_that_had_no_signal(client):
    evening = Evening(10)
    game, people = evening.game(1), evening.tables[1]
    send, made_on = pad(client, game), {"revision": game.revision}
    again = NEXT | {"seats": [0, 1, 2, 3], "started_at": timezone.now().isoformat()}
    evening.do(move, player=people[0], table=2)
    evening.do(depart, players=[people[1]])
    evening.do(arrive, players=evening.absent)
    evening.do(move, player=evening.absent[0], table=1)

    assert send("POST", "deals/", {"key": "a", "number": 1, **facts(playing=[0, 1, 2, 3, 4])}).status_code == 201
    assert send("PATCH", "seating/", {"seating": [{"seat": 4, "away": True}], **made_on}).status_code == 200
    assert send("POST", "again/", again).status_code == 201
    assert (evening.game(1).public_id, evening.tables[1]) == (NEXT["id"], [*people[2:4], evening.absent[0]])
    assert (people[0] in evening.tables[2], evening.waiting) == (True, [evening.absent[1], people[4]])
    assert evening.totals[people[0]] == 6


@pytest.mark.slow
def test_a_seat_that_the_desk_filled_first_says_whether_the_pads_newcomer_is_someone_else(client):
    evening = Evening(5)
    evening.do(arrive, players=evening.absent)
    evening.do(move, player=evening.absent[0], table=1)
    send = pad(client, evening.game(1))
    answers = [send("PATCH", "seating/", {"seating": [{"seat": 5, "name": name}]}) for name in ("P06", "P07", "P6")]
    assert [(one.status_code, one.json().get("other_player")) for one in answers] == [
        (200, None),
        (409, True),
        (409, False),
    ]


@pytest.mark.slow
def test_an_undone_reshuffle_returns_to_the_game_that_the_table_began_meanwhile():
    evening = Evening(5)
    game = evening.game(1)
    evening.do(reshuffle)
    again, _ = play_again(game=game, data={})
    evening.do(undo_reshuffle)
    assert (evening.game(1), evening.game(1).over) == (again, False)


def test_seat_changes_on_a_pad_show_at_the_desk():
    evening = Evening(10)
    game, mine, taken = evening.game(1), evening.tables[1], evening.tables[2][0]
    change_seats(game=game, data={"seating": [{"seat": 0, "away": True}, {"seat": 5, "name": evening.name(taken)}]})
    assert (evening.tables[1], evening.waiting) == ([*mine[1:], taken], [mine[0]])
    assert evening.game(2).seats.get(player=taken).away

    rename_seats(game=game, names=[seat.name if seat.index != 1 else "P11" for seat in game.seats.all()])
    assert (evening.tables[1][0], evening.waiting) == (evening.absent[0], mine[:2])
    end_game(game=game)
    assert [table.finished for table in evening.desk.tables] == [True, False]
    describe_game(by=evening.by, game=game, data={"played_on": "2025-01-01"})
    assert (list(evening.tables), len(evening.waiting)) == ([2], 7)


@pytest.mark.slow
def test_a_table_that_splits_on_two_phones_becomes_two_tables():
    evening = Evening(7)
    game, people = evening.game(1), evening.tables[1]
    for seats in ([0, 1, 2, 3], [4, 5, 6]):
        play_again(game=game, data={"seats": seats})
    assert (evening.tables, evening.game(2).table_number) == ({1: people[:4], 2: people[4:]}, 2)


def test_a_token_leads_to_its_tables_present_game_while_that_is_safe(client):
    evening = Evening(5, public=True)
    first = evening.game(1)
    send = pad(client, first)
    play(first)
    change_player(by=evening.society.by(), player_id=evening.ids[0], data={"hidden": True})
    assert "next_game" not in send("GET").json()
    for _ in range(2):
        evening.do(reshuffle)
        assert send("GET").json()["next_game"]["token"] == evening.game(1).token
    assert "P01" not in send("GET").text
    assert "next_game" not in evening.society.api(client, "GET", f"games/{first.public_id}/", who="anonymous").json()

    evening.do(close_night)
    assert (send("GET").json()["next_game"], "P01" in send("POST", "reopen/").text) == (None, False)
    evening.do(reopen_night)
    replace_token(game=evening.game(1))
    evening.do(reshuffle)
    assert send("GET").json()["next_game"] is None


def test_a_pad_is_told_of_its_night_and_of_results_that_its_holder_may_see(client):
    evening = Evening(5)
    game = evening.game(1)
    told = {"id": evening.id, "open": True, "table_empty": False, "url": None}
    assert pad(client, game)("GET").json()["night"] == told
    evening.do(close_night)
    page = evening.society.sign_in(client, "member").get(game.get_absolute_url())
    results = f"{evening.society.url}nights/{evening.night.starts}/"
    assert page.context["start"]["game"]["night"] == told | {"open": False, "url": results}
    assert evening.night.tables.get().key not in page.text


def test_the_scorekeepers_sheet_heads_a_column_with_a_label_only_beside_a_namesake(client):
    evening = Evening(5)
    names = ["Mina (23)", "Mina (24)", "Joon (23)", "Sora", "Dami (21)"]
    rename_seats(game=evening.game(1), names=names)
    columns = client.get(evening.game(1).get_absolute_url() + "sheet/").context["columns"]
    assert [column.name for column in columns] == ["Mina (23)", "Mina (24)", "Joon", "Sora", "Dami"]
    assert pad(client, evening.game(1))("GET").json()["players"] == names
