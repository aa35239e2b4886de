"""The page behind a night's QR code."""

import json
import logging

import pytest
from django.test import Client

from clubs.models import Player
from mighty_site.logs import WithoutSecrets
from nights.services.attendance import arrive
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
