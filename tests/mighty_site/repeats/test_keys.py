"""A repeat gets the first outcome, and nobody else gets anything of it."""

import json
import re
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from copy import deepcopy
from datetime import timedelta

import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import F
from django.test import Client

from clubs.models import Club, User
from mighty_site import hosting
from mighty_site.models import Receipt
from mighty_site.repeats import receipts, transactions
from scoring.models import Game
from tests.builders import NAMES, Table, facts, refusal
from tests.club_builders import Society
from tests.forms import OpenForm, open_form
from tests.scoring.pages.reading import fields_of
from tests.tournament_builders import Cup

pytestmark = pytest.mark.django_db

KEY = "0123456789abcdef"
SEATED = {f"name{seat}": name for seat, name in enumerate(NAMES)}


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


def post(client, path, body=None, token=None, key=KEY, **more):
    headers = {"Idempotency-Key": key} | ({"Authorization": f"Bearer {token}"} if token else {})
    return client.post(f"/api/v1/{path}", json.dumps(body or {}), "application/json", headers=headers, **more)


def test_a_double_tap_starts_one_game_and_other_names_after_going_back_start_another(browser):
    form = open_form(browser, "/new/")
    first, second = form.send(**SEATED), form.send(**SEATED)
    assert first["Location"] == second["Location"] == Game.objects.get().get_absolute_url()

    assert form.send(**SEATED | {"name0": "Yuna"})["Location"] != first["Location"]
    assert open_form(browser, "/new/").send(**SEATED)["Location"] != first["Location"]
    assert Game.objects.count() == 3


@pytest.mark.parametrize("reply_is_lost", [False, True])
def test_signing_up_twice_leaves_the_person_signed_in(browser, reply_is_lost):
    form = open_form(browser, "/sign-up/")
    before = deepcopy(browser.cookies)
    form.send(username="yuna", password="ten of spades")
    if reply_is_lost:
        browser.cookies = before
    assert form.send(username="yuna", password="ten of spades")["Location"] == "/"
    assert browser.get("/account/").context["user"] == User.objects.get(username="yuna")


def test_a_new_token_is_shown_again_to_its_maker_and_to_nobody_else(browser):
    society = Society()
    form = open_form(society.sign_in(browser, "owner"), "/account/tokens/")
    token = re.search(r"mighty_[\w-]{30,}", form.send(name="Bot").text)[0]
    assert token in form.send(name="Bot").text
    assert society.users["owner"].tokens.filter(name="Bot").count() == 1

    stored = bytes(Receipt.objects.get().outcome)
    with suppress(zlib.error):
        stored = zlib.decompress(stored)
    assert token.encode() not in stored

    open_form(browser, "/account/", "/sign-out/").send()
    assert form.send(name="Bot")["Location"].startswith("/sign-in/")  # the next person at this computer goes Back
    other = society.sign_in(Client(), "member")
    assert token not in OpenForm(other, form.action, form.values).send(name="Bot").text


def test_an_owners_link_is_made_once_and_a_hand_over_ends_well_twice(browser):
    society = Society()
    society.sign_in(browser, "owner")
    form = open_form(browser, f"{society.url}members/")
    assert [form.send(role="owner").status_code for _ in range(2)] == [302, 302]
    assert society.club.invitations.count() == 1

    member = society.club.memberships.get(role="member")
    form = open_form(browser, f"{society.url}members/{member.pk}/hand-over/")
    assert [form.send()["Location"] for _ in range(2)] == [f"{society.url}players/"] * 2
    assert browser.get(f"{society.url}players/").text.count("became an owner") == 1


def test_a_swap_sent_twice_does_not_swap_back(browser):
    table = Table(browser, facts())
    form = open_form(browser, f"{table.page}swap/")
    form.send(), form.send()
    assert table.totals == [-3, 6, -3, 3, -3]


def test_extra_time_sent_twice_is_given_once(browser):
    cup = Cup(5)
    cup.start_round()
    form = open_form(cup.society.sign_in(browser), f"{cup.url}rounds/1/tables/1/time/")
    form.send(minutes=7), form.send(minutes=7)
    assert cup.event.in_play.tables[0].table.extra_minutes == 7


def test_an_upload_sent_twice_is_one_import_and_another_file_is_another(browser):
    society = Society()
    form = open_form(society.sign_in(browser), f"{society.url}imports/")
    sheets = [b"A,B,C\n1,1,-2", b"A,B,C\n1,1,-2", b"A,B,C\n2,2,-4"]
    first, second, third = (form.send(file=SimpleUploadedFile("scores.csv", sheet))["Location"] for sheet in sheets)
    assert first == second != third
    assert society.club.imports.count() == 2


def test_a_button_that_was_refused_can_be_pressed_again(browser):
    cup = Cup(5)
    cup.play(cup.start_round().tables[0], facts())
    form = open_form(cup.society.sign_in(browser), f"{cup.url}rounds/1/recall/")
    form.send()
    assert (len(cup.event.rounds), Receipt.objects.count()) == (1, 0)


def test_the_api_repeats_its_status_and_body_and_refuses_the_key_for_another_request(client):
    first, second = (post(client, "games/", {"players": NAMES}) for _ in range(2))
    assert (second.status_code, second.json()) == (201, first.json())
    assert (first.get("Idempotent-Replayed"), second["Idempotent-Replayed"]) == (None, "true")
    assert refusal(post(client, "games/", {"players": NAMES[:4]})) == (409, (None, "key_reused"))
    assert refusal(post(client, "score/", {"players": NAMES})) == (409, (None, "key_reused"))
    assert Game.objects.count() == 1


def test_the_same_key_from_someone_else_is_their_own_request(client):
    society = Society()
    made = [post(client, "clubs/", {"name": "Kings"}, society.token(who)).json() for who in ("owner", "member")]
    assert made[0]["slug"] != made[1]["slug"]
    assert refusal(post(client, "clubs/", {"name": "Kings"})) == (401, (None, "sign_in_first"))
    games = [post(client, "games/", {"players": NAMES}, REMOTE_ADDR=one).json() for one in ("127.0.0.2", "127.0.0.3")]
    assert games[0]["token"] != games[1]["token"]


def test_a_lost_reply_to_replacing_the_token_is_given_again(client):
    table = Table(client)
    first, second = (post(client, f"games/{table.id}/token/", token=table.token).json() for _ in range(2))
    assert first["token"] == second["token"] == Game.objects.get().token != table.token
    assert post(client, f"games/{table.id}/token/", token=table.token, key="x" * 16).status_code == 403


def test_a_refused_request_uses_no_key_up(client):
    assert post(client, "games/", {"players": ["Mina"]}).status_code == 400
    assert post(client, "games/", {"players": NAMES}).status_code == 201


@pytest.mark.parametrize(("length", "status"), [(0, 400), (15, 400), (16, 201), (128, 201), (129, 400)])
def test_a_key_has_16_to_128_characters(client, length, status):
    answer = post(client, "games/", {"players": NAMES}, key="k" * length)
    assert (answer.status_code, "bad_idempotency_key" in answer.text) == (status, status == 400)


def test_a_body_that_is_too_large_or_no_json_is_refused_as_it_is_without_a_key(client):
    assert refusal(post(client, "games/", {"players": "x" * 2**20})) == (413, (None, "body_too_large"))
    as_form = client.post("/api/v1/games/", {"players": "Mina"}, headers={"Idempotency-Key": KEY})
    assert refusal(as_form) == (415, (None, "unsupported_media_type"))


def test_a_key_is_forgotten_after_a_day(client):
    post(client, "games/", {"players": NAMES})
    post(client, "games/", {"players": NAMES}, key="another" * 3)
    Receipt.objects.update(created_at=F("created_at") - timedelta(days=1))
    assert post(client, "games/", {"players": NAMES[:4]}).status_code == 201
    assert (Game.objects.count(), Receipt.objects.count()) == (3, 1)


def test_a_write_whose_key_cannot_be_stored_is_not_stored_either(monkeypatch):
    society = Society()
    monkeypatch.setattr(receipts, "keep_outcome", lambda *arguments: 1 / 0)
    answer = post(Client(raise_request_exception=False), "clubs/", {"name": "Kings"}, society.token("owner"))
    assert (answer.status_code, Club.objects.filter(name="Kings").count()) == (500, 0)


def test_sqlite_is_locked_from_the_first_write_that_is_kept_and_not_before(tmp_path, monkeypatch):
    database = DatabaseWrapper(connection.settings_dict | hosting.database("", tmp_path))
    monkeypatch.setattr(transactions, "connection", database)
    monkeypatch.setattr("django.db.transaction.get_connection", lambda using=None: database)
    with closing(database), database.cursor() as cursor:
        cursor.execute("CREATE TABLE marks (who)")
        with closing(sqlite3.connect(tmp_path / "mighty.sqlite3", timeout=0, isolation_level=None)) as other:
            with transactions.atomic_from_first_write():
                cursor.execute("SELECT * FROM marks")
                with suppress(ZeroDivisionError), transaction.atomic():
                    cursor.execute("INSERT INTO marks VALUES ('refused')")
                    raise ZeroDivisionError
                other.execute("INSERT INTO marks VALUES ('other')")
                cursor.execute("INSERT INTO marks VALUES ('request')")
                with pytest.raises(sqlite3.OperationalError, match="locked"):
                    other.execute("INSERT INTO marks VALUES ('too late')")
            assert other.execute("SELECT * FROM marks").fetchall() == [("other",), ("request",)]


def test_taps_that_arrive_together_start_one_game(site):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=30) as web:
        values = fields_of(web.get("/new/").text.rpartition('action="/new/"')[2].partition("</form>")[0]) | SEATED
        with ThreadPoolExecutor(4) as taps:
            answers = list(taps.map(lambda _: web.post("/new/", data=values), range(4)))
    assert len({answer.headers["Location"] for answer in answers}) == 1
