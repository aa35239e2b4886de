"""Every route of games and clubs answers as the OpenAPI document says, in the exact form that was released."""

import json
import random
import re
from dataclasses import fields
from typing import get_args

import jsonschema
import pytest
from django.urls import resolve
from django.utils import timezone

from scoring.engine.deal import Deal
from scoring.engine.presets import UNIT
from scoring.models import Game
from scoring.sheets.documents import game_document
from scoring.sheets.sheet import read_sheet
from tests.builders import NAMES, Table, call, facts, misdeal, solo
from tests.club_builders import Society
from tests.random_play import random_revoke
from tests.scoring.api.test_referee import DEAL, QUESTIONS
from tests.scoring.api.test_reference import json_schema

pytestmark = pytest.mark.django_db

AGREED = {"kind": "scores", "scores": [2, None, -1, -1], "note": "Ruled"}


def game_answers(client):
    table = Table(client, solo(opening={"bid": 13, "trump": "clubs"}, call="no_friend"), misdeal(2), AGREED, DEAL)
    yield call(client, "POST", "score/", {"deals": [facts(), misdeal(), AGREED]})
    yield call(client, "POST", "score/", {"deals": [1]})
    yield call(client, "POST", "games/", {"players": NAMES})
    yield table.penalise()
    yield table.send("a", number=5)
    yield table.send("b", number=5)
    for method, path, body in [
        ("PATCH", "deals/a/", {"version": 1, "bid": 14}),
        ("DELETE", "deals/d3/", None),
        ("POST", "deals/", {"key": "d3", "number": 3, **AGREED}),
        *(("GET", f"deals/{key}/history/", None) for key in ("a", "d2", "d3", "d4")),
        ("POST", "deals/d3/restore/", None),
        ("PUT", "contract/", {"number": 6, "declarer": 1, "bid": 14, "trump": "none"}),
        ("GET", "", None),
        ("GET", "stakes/", None),
        ("PUT", "rules/", {"rules": {"preset": "unit", "misdeal_cost": 2}}),
        ("PUT", "players/", {"players": ["민아", *NAMES[1:]]}),
        ("PUT", "seating/", {"seating": [{"seat": seat} for seat in (1, 0, 2, 3, 4)]}),
        ("PATCH", "seating/", {"seating": [{"seat": 5, "name": "Yuna"}, {"seat": 0, "away": True}]}),
        ("PATCH", "seating/", {"seating": [{"seat": 5, "name": "Bora"}]}),
        ("POST", "swap/", {"one": 0, "other": 1}),
        ("POST", "end/", {}),
        ("POST", "reopen/", {"length": 9}),
        ("POST", "again/", {}),
        ("POST", "again/", {"join": True}),
        ("POST", "token/", None),
    ]:
        yield table.call(method, path, body)


def referee_answers(client):
    for route, question in QUESTIONS.items():
        yield call(client, "POST", f"referee/{route}/", question)
    revoked, _ = random_revoke(random.Random(0), UNIT)
    yield call(client, "POST", "referee/replay/", revoked | revoked["record"])
    yield call(client, "POST", "referee/auction/", {"auction": []})


def club_answers(client):
    aces = Society(public=True)
    game = aces.play(facts())
    member = aces.club.memberships.get(role="member").pk
    for label in ("21", "22"):
        aces.club.players.create(name="Yuna", label=label)
    yield (invitation := aces.api(client, "POST", "invitations/", {}, "owner"))
    yield (rule_set := aces.api(client, "POST", "rule-sets/", {"name": "Ours", "rules": "standard"}))
    yield call(client, "POST", "join/", {"key": invitation.json()["key"]}, aces.token("outsider"))
    yield call(client, "POST", "clubs/", {"name": "Kings", "slug": "kings"}, aces.token("member"))
    yield call(client, "GET", "clubs/", None, aces.token("member"))
    yield call(client, "GET", "me/", None, aces.token("member"))
    yield aces.api(client, "GET", who="anonymous")
    for method, path, body in [
        ("PATCH", "", {"name": "에이스"}),
        ("POST", "games/", {"players": NAMES}),
        ("POST", "games/", {"players": ["Yuna", *NAMES[1:]]}),
        ("POST", "adoptions/", {"token": Table(client, facts()).token, "players": NAMES}),
        ("PATCH", f"games/{game.public_id}/", {"counts": False}),
        ("GET", f"games/{game.public_id}/", None),
        ("PATCH", f"rule-sets/{rule_set.json()['id']}/", {"name": "Theirs"}),
        ("GET", f"rule-sets/{rule_set.json()['id']}/", None),
        *(("GET", path, None) for path in ("games/", "rule-sets/", "members/", "invitations/", "audit/?page_size=2")),
        *((method, "share/", None) for method in ("GET", "POST")),
        ("PATCH", f"members/{member}/", {"role": "organiser"}),
        ("POST", f"members/{member}/hand-over/", None),
    ]:
        yield aces.api(client, method, path, body, "owner")


def test_every_route_of_games_and_clubs_answers_as_the_openapi_document_says(client):
    document = client.get("/api/v1/schema/?format=json").json()
    components = json_schema(document["components"])
    schemas = {
        (resolve(re.sub(r"{\w+}", "1", path)).route, method.upper(), status): body["schema"]
        for path, methods in document["paths"].items()
        if resolve(re.sub(r"{\w+}", "1", path)).func.__module__.startswith(("scoring.", "clubs."))
        for method, operation in methods.items()
        for status, response in operation["responses"].items()
        if (body := response.get("content", {}).get("application/json"))
    }
    untried = {answer for answer in schemas if answer[2] != "4XX"} - {
        ("api/v1/games/<str:id>/adjustments/", "POST", "200")  # a retry, with the serializer of the 201
    }
    for answer in (*game_answers(client), *referee_answers(client), *club_answers(client)):
        if answer.status_code != 204:
            status = str(answer.status_code) if answer.status_code < 400 else "4XX"
            asked = (answer.resolver_match.route, answer.request["REQUEST_METHOD"], status)
            jsonschema.Draft202012Validator(schemas[asked] | {"components": components}).validate(answer.json())
            untried.discard(asked)
    assert untried == set()


def test_a_deal_has_every_fact_of_its_own_kind_and_none_of_another(client):
    """A correction starts from these, so a fact that the serializer lacked would be lost by one."""
    table = Table(client, facts(), misdeal(), AGREED)
    for key, kind in zip(("d1", "d2", "d3"), get_args(Deal), strict=True):
        [revision] = table.call("GET", f"deals/{key}/history/").json()["revisions"]
        assert revision.keys() - {"version", "change", "at", "kind", "sitting_out"} == {
            field.name for field in fields(kind)
        }


def test_times_keep_their_released_form_whatever_the_zone(client):
    table = Table(client, facts())
    Game.objects.update(started_at="2026-03-01T22:00:00+09:00", deadline="2026-03-01T22:30:00.25+09:00")
    Game.objects.get().deals.get().revisions.update(at="2026-03-01T22:05:00+09:00")
    aces = Society()
    aces.api(client, "POST", "invitations/", {}, "owner")
    with timezone.override("Asia/Seoul"):
        game = table.read()
        assert game["started_at"] == "2026-03-01T13:00:00+00:00"
        assert game["deadline"] == "2026-03-01T13:30:00.250000+00:00"
        assert table.call("GET", "deals/d1/history/").json()["revisions"][0]["at"] == "2026-03-01T13:05:00Z"
        for path, field in (("invitations/", "expires_at"), ("audit/", "at")):
            assert aces.api(client, "GET", path, who="owner").json()["results"][0][field].endswith("Z")


def test_a_python_program_gets_the_apis_game_as_plain_data(client):
    table = Table(client, DEAL, misdeal(), AGREED)
    document = game_document(read_sheet(Game.objects.get()))
    assert repr(document) == repr(json.loads(json.dumps(document)))
    assert document | {link: table.links[link] for link in ("watch_url", "live_url")} == table.read()
