"""The page behind a night's QR code."""

import json
import logging

import pytest
from django.test import Client

from clubs.models import Player
from mighty_site.logs import WithoutSecrets
from nights.services.attendance import arrive, depart
from nights.services.moves import move
from nights.services.nights import close_night
from tests.forms import open_form
from tests.night_builders import Evening
from tests.scoring.pages.reading import words

pytestmark = pytest.mark.django_db


def door_of(evening):
    return f"/door/{evening.night.door_key}/"


def test_someone_with_no_account_taps_their_name_and_then_sees_their_seat(client):
    evening = Evening(5)
    Player.objects.filter(name="P01").update(hidden=True)
    door, me = door_of(evening), evening.absent[0]
    assert "P01" not in client.get(door).text
    open_form(client, door).send(player=me)
    assert "You are waiting" in client.get(door).text
    evening.do(move, player=me, table=1)
    seat = client.get(door).text
    assert "P06 · Tonight Table 1" in words(seat)
    assert not [secret for secret in ("P01", evening.desk.tables[0].url, evening.game(1).token) if secret in seat]
    evening.do(close_night)
    assert [client.get(path).status_code for path in (door, door + "live/")] == [404, 404]


def test_the_doors_key_is_kept_out_of_the_log():
    record = logging.makeLogRecord({"msg": "Failed: /door/0123abcd/live/"})
    assert WithoutSecrets().format(record) == "Failed: /door/***/live/"


@pytest.mark.slow
def test_the_stream_wakes_only_those_whose_place_has_changed_and_omits_the_hidden(client):
    evening = Evening(10)
    hidden, at_one, at_two = *evening.tables[1][:2], evening.tables[2][0]
    Player.objects.filter(pk=hidden).update(hidden=True)

    def places():
        return json.loads(client.get(door_of(evening) + "live/").text.removeprefix("data: "))["places"]

    before = places()
    evening.do(arrive, players=evening.absent)
    evening.do(move, player=evening.absent[0], table=2)
    after = places()
    assert [before[str(one)] == after[str(one)] for one in (at_one, at_two)] == [True, False]
    assert str(hidden) not in after


@pytest.mark.slow
def test_a_name_that_is_taken_is_refused_and_kept_in_its_field(client):
    refused = open_form(client, door_of(Evening(0))).send(name="P01")
    assert (refused.status_code, 'value="P01"' in refused.text) == (400, True)


@pytest.mark.slow
def test_sixty_newcomers_behind_one_address_get_in_and_a_flood_does_not(monkeypatch):
    monkeypatch.setattr("common.limits.Limit._key", lambda limit, who: f"{limit.code}:{hash(who)}")  # in one window
    evening = Evening(0)
    door = door_of(evening)
    statuses = [Client().post(door, {"name": f"Guest {number}"}).status_code for number in range(121)]
    assert statuses == [302] * 120 + [429]


def test_a_wrong_tap_is_taken_back_by_its_own_phone_even_after_the_right_one(client):
    evening = Evening(0)
    door, (wrong, right) = door_of(evening), evening.absent
    client.post(door, {"player": wrong})
    client.post(door, {"player": right})
    assert Client().post(door, {"undo": wrong}).status_code == 400
    assert "P01 Tapped by mistake" in words(client.get(door).text)
    assert "P02 · Tonight You are waiting" in words(client.post(door, {"undo": wrong}, follow=True).text)
    assert [player.id for player in evening.desk.came] == [right]
    assert "Tap your name" in client.post(door, {"undo": right}, follow=True).text


@pytest.mark.slow
def test_a_mistyped_name_leaves_the_roster_when_it_is_taken_back(client):
    evening = Evening(0)
    door, me = door_of(evening), evening.absent[0]
    client.post(door, {"player": me})
    client.post(door, {"name": "Aerra"})
    back = client.post(door, {"undo": Player.objects.get(name="Aerra").pk}, follow=True)
    assert "P01 · Tonight You are waiting" in words(back.text)
    assert [player.name for player in evening.club.players.all()] == ["P01", "P02"]


@pytest.mark.slow
def test_the_door_takes_back_only_what_its_tap_did(client):
    evening = Evening(6)
    door, (playing, leaver, *_), seated = door_of(evening), evening.tables[1], evening.absent[0]
    evening.do(depart, players=[leaver])
    for player in (playing, leaver, seated):
        client.post(door, {"player": player})
    evening.do(move, player=seated, table=1)
    assert [client.post(door, {"undo": one}).status_code for one in (playing, seated, leaver)] == [400, 400, 302]
    assert {playing, seated} <= set(evening.tables[1])
    assert [player.id for player in evening.desk.left] == [leaver]


@pytest.mark.slow
@pytest.mark.parametrize("public", [True, False])
def test_a_closed_nights_codes_lead_to_its_results_if_anyone_may_see_those(client, public):
    evening = Evening(5, public=public)
    codes = [door_of(evening), evening.desk.tables[0].url]
    evening.do(close_night)
    for answer in map(client.get, codes):
        assert (answer.status_code, f"{evening.society.url}nights/" in answer.text) == (404, public)
