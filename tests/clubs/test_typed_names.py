"""A name means the same player wherever it is typed."""

import pytest

from clubs.models import Player
from clubs.services.players import hidden_names, names_of
from common.refusals import Refusal
from roster.services.merges import merge_players, undo_merge
from roster.services.roster import add_players, change_player
from scoring.models import Game, Seat
from tests.builders import NAMES, Table, call, refusal
from tests.club_builders import Society
from tests.import_builders import bring, undated

pytestmark = pytest.mark.django_db

FOUR = NAMES[:4]


@pytest.fixture
def aces(client):
    """Siwoo was merged into 시우, who was then merged into 황시우 (25학번). There are two 김민수."""
    aces = Society(names=[*NAMES, "Siwoo", "시우"], public=True)
    for name, label in [("황시우", "25학번"), ("김민수", "21"), ("김민수", "24")]:
        player = Player.objects.create(club=aces.club, name=name, label=label)
        aces.players[str(player)] = player
    for gone, kept in [("Siwoo", "시우"), ("시우", "황시우 (25학번)")]:
        merge_players(by=aces.by(), player_id=aces.players[gone].pk, into=aces.players[kept].pk)
    aces.sign_in(client, "member")
    return aces


def hide(aces, name):
    change_player(by=aces.by(), player_id=aces.players[name].pk, data={"hidden": True})


def at_the_table(client, game, path, body):
    return call(client, "PUT", f"games/{game.public_id}/{path}/", body, game.token)


def starting_by_page(client, aces, name):
    seats = [*(aces.players[one].pk for one in FOUR), f"guest:{name}"]
    return client.post(aces.url + "games/new/", {"seat": seats, "length": "5"}).text


def starting_by_api(client, aces, name):
    return aces.api(client, "POST", "games/", {"players": [*FOUR, name]}).text


def joining(client, aces, name):
    return at_the_table(client, aces.play(players=FOUR), "seating", {"seating": [{"seat": 4, "name": name}]}).text


def renaming_by_api(client, aces, name):
    return at_the_table(client, aces.play(), "players", {"players": [*FOUR, name]}).text


def renaming_by_page(client, aces, name):
    form = {f"players.{seat}": one for seat, one in enumerate([*FOUR, name])}
    return client.post(f"/g/{aces.play().token}/rename/", form).text


def adopting(client, aces, name):
    return aces.api(client, "POST", "adoptions/", {"token": Table(client).token, "players": [*FOUR, name]}).text


def importing(client, aces, name):
    try:
        return str(bring(aces, undated(0, 1, header=",".join([*FOUR, name]))))
    except Refusal as refused:
        return str(refused)


PLACES = [starting_by_page, starting_by_api, joining, renaming_by_api, renaming_by_page, adopting, importing]


@pytest.mark.parametrize("typed", ["황시우", "siwoo"])
@pytest.mark.parametrize("place", PLACES)
def test_a_name_without_its_label_or_one_that_was_merged_away_seats_the_player(client, aces, place, typed):
    place(client, aces, typed)
    assert Seat.objects.get(index=4).player == aces.players["황시우 (25학번)"]
    assert aces.club.players.count() == 10


@pytest.mark.parametrize("place", PLACES)
def test_a_name_that_two_could_have_is_asked_about(client, aces, place):
    assert "which 김민수" in place(client, aces, "김민수")
    assert not Seat.objects.filter(player__name="김민수").exists()
    assert aces.club.players.count() == 10


@pytest.mark.parametrize("place", PLACES)
def test_another_label_is_another_person(client, aces, place):
    place(client, aces, "황시우 (26학번)")
    assert Seat.objects.filter(index=4).values_list("player__name", "player__label").get() == ("황시우", "26학번")


@pytest.mark.parametrize("typed", ["황 시우", "황시우（25학번）", "황시우 (25)", "황시우 25학번", "황시우25", "시우"])
def test_a_label_may_be_typed_as_people_type_it(aces, typed):
    assert names_of(aces.club).meant_by(typed) == [aces.players["황시우 (25학번)"]]


def test_a_name_that_the_roster_has_letter_for_letter_is_that_player(aces):
    younger = Player.objects.create(club=aces.club, name="Mina", label="24")
    assert names_of(aces.club).meant_by("mina") == [aces.players["Mina"]]
    assert names_of(aces.club).could_be("mina") == [aces.players["Mina"], younger]


def test_a_name_is_its_own_player_again_once_the_merge_is_undone(aces):
    undo_merge(by=aces.by(), gone_id=aces.players["시우"].pk, data={})
    assert names_of(aces.club).meant_by("Siwoo") == [aces.players["시우"]]


def test_two_new_namesakes_can_start_a_game_together(aces):
    game = aces.play(players=["Yuri (21)", "Yuri", "Mina"])
    assert [str(seat.player) for seat in game.seats.all()] == ["Yuri (21)", "Yuri", "Mina"]


def test_a_sheet_that_has_a_name_with_and_without_its_label_has_two_people(aces):
    bring(aces, undated(0, 1, header="Mina,Joon,Sora,황시우,황시우 (25학번)"))
    assert [seat.player.label for seat in Game.objects.get().seats.all()[3:]] == ["", "25학번"]


def test_the_roster_takes_nobody_twice(client, aces):
    result = add_players(by=aces.by(), data={"names": "황시우\nSiwoo\n김민수\n황시우 (26학번)"})
    assert list(map(str, result.added)) == ["황시우 (26학번)"]
    assert list(map(str, result.known)) == ["황시우 (25학번)", "김민수 (21)", "김민수 (24)"]
    for name in ("김민수", "Siwoo"):
        assert refusal(aces.api(client, "POST", "players/", {"name": name})) == (400, ("name", "duplicate_name"))


def test_the_page_for_adopting_offers_the_player_and_a_guest_who_is_really_new(client, aces):
    url = Table(client, players=["Mina", "황시우", "Siwoo"]).page + "adopt/aces/"
    form = client.get(url).context["form"]
    siwoo = aces.players["황시우 (25학번)"].pk
    assert [field.initial for field in form] == [aces.players["Mina"].pk, siwoo, siwoo]
    client.post(url, {field.name: field.field.choices[1][0] for field in form})
    assert [seat.name for seat in Seat.objects.all()] == ["Mina (2)", "황시우 (2)", "Siwoo (2)"]


@pytest.mark.parametrize(
    ("who", "public", "offered"),
    [("member", False, ["김민수 (21)", "김민수 (24)"]), ("outsider", True, ["김민수 (21)"]), ("outsider", False, [])],
)
def test_the_question_offers_only_names_that_the_scorekeeper_may_read(client, aces, who, public, offered):
    hide(aces, "김민수 (24)")
    aces.club.public = public
    aces.club.save()
    seating = {"seating": [{"seat": 5, "name": "김민수"}]}
    asked = at_the_table(aces.sign_in(client, who), aces.play(), "seating", seating).json()
    assert (asked["errors"][0]["code"], asked["candidates"]) == ("which_namesake", offered)
    assert ("(24)" in str(asked)) == (who == "member")


def test_every_way_of_typing_a_hidden_name_is_known_for_hidden(aces):
    hide(aces, "황시우 (25학번)")
    hidden = hidden_names(aces.club.pk)
    typed = ["황시우", "황 시우 (25학번)", "황시우 (서울대)", "황시우25", "SIWOO", "시우", "Mina", "황시"]
    assert list(map(hidden.player_id, typed)) == [aces.players["황시우 (25학번)"].pk] * 6 + [None] * 2
