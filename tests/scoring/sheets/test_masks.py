"""A scorekeeper's link names a hidden player to an outsider while its game is being played, and only then."""

from datetime import timedelta

import pytest
from django.utils import timezone

from roster.services.roster import change_player
from scoring.models import Game
from tests.builders import NAMES, call, facts, refusal
from tests.club_builders import Society

pytestmark = pytest.mark.django_db


@pytest.fixture
def aces():
    aces = Society()
    change_player(by=aces.by(), player_id=aces.players["Mina"].pk, data={"hidden": True})
    return aces


def by_link(client, game, method, path="", body=None):
    return call(client, method, f"games/{game.public_id}/{path}", body, game.token)


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_the_last_deal_masks_the_name_for_a_guest_and_not_for_a_member(client, aces):
    game, mask = aces.play(length=2), f"Hidden {aces.players['Mina'].pk}"
    for number, name in [(1, "Mina"), (2, mask)]:
        saved = by_link(client, game, "POST", "deals/", {"key": f"d{number}", "number": number, **facts()})
        assert saved.json()["standings"][0]["name"] == name
        for page in ("", "sheet/", "history/", "export.csv"):
            assert name in client.get(f"/g/{game.token}/{page}").text
    aces.sign_in(client, "member")
    assert by_link(client, game, "GET").json()["players"] == NAMES
    assert "Mina" in client.get(f"/g/{game.token}/rename/").text


def test_a_late_deal_is_saved_to_a_game_that_was_never_ended_and_does_not_unmask_it(client, aces):
    game = aces.play()
    Game.objects.update(started_at=days_ago(2))
    saved = by_link(client, game, "POST", "deals/", {"key": "late", "number": 1, **facts()})
    assert saved.status_code == 201
    assert "Mina" not in saved.text + by_link(client, game, "GET").text


def test_a_masked_phone_corrects_a_deal_without_erasing_the_note_that_it_cannot_see(client, aces):
    game = aces.play(facts(note="Mina's best"), length=1)
    [deal] = by_link(client, game, "GET").json()["deals"]
    assert "Mina" not in by_link(client, game, "PATCH", "deals/d1/", deal | {"points": 17}).text
    assert (game.deals.get().facts.points, game.deals.get().facts.note) == (17, "Mina's best")


def test_a_refusal_names_no_hidden_player(client, aces):
    game = aces.play(facts(note="Mina's best"), length=1)
    for answer in (
        by_link(client, game, "POST", "deals/", {"key": "rival", "number": 1, **facts()}),
        by_link(client, game, "PUT", "seating/", {"seating": [{"seat": 0, "name": "Yuri"}]}),
    ):
        assert (answer.status_code, "Mina" in answer.text) == (409, False)


def test_a_masked_phone_cannot_give_a_seat_to_the_mask(client, aces):
    game = aces.play(facts(), length=1)
    names = by_link(client, game, "GET").json()["players"]
    assert refusal(by_link(client, game, "PUT", "players/", {"players": names})) == (403, (None, "names_hidden"))
    assert client.post(f"/g/{game.token}/rename/").status_code == 403


def test_playing_again_is_no_way_to_read_the_names_of_an_old_game(client, aces):
    game = aces.play(facts(), length=1)
    Game.objects.update(started_at=days_ago(3))
    assert refusal(by_link(client, game, "POST", "again/")) == (403, (None, "names_hidden"))
    that_evening = by_link(client, game, "POST", "again/", {"started_at": days_ago(2.9).isoformat()})
    assert that_evening.status_code == 201
    assert "Mina" not in client.get(that_evening.json()["url"]).text


def test_a_guest_who_plays_again_the_same_evening_reads_the_names(client, aces):
    again = by_link(client, aces.play(facts(), length=1), "POST", "again/")
    assert "Mina" in client.get(again.json()["url"]).text
