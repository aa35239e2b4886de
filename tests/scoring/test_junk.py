"""Nothing that a user sends causes a 500. The test client raises whatever a view does."""

import copy
import random
from itertools import starmap
from urllib.parse import quote, urlencode

import pytest
from django.db import transaction

from scoring.api import urls as api_urls
from scoring.pages import urls as page_urls
from tests.builders import NAMES, Table, call, facts, misdeal, refusal
from tests.marks import slow

pytestmark = pytest.mark.django_db

TEXTS = [
    "",
    " ",
    "\0",
    "a\r\nb",
    "%s %(x)s {0}",
    "<b>",
    "-1",
    "0",
    "²",
    "٣",
    "1e999",
    "nan",
    "9" * 30,
    "9" * 5000,
    "😀" * 70,
]
VALUES = [
    *(*TEXTS, "\ud800", None, True, -1, 0, 1.5, float("nan"), float("inf"), 2**31, 2**63, -(10**400)),
    *([], [None], [[]], [{}], ["\ud800"], [2**63] * 5, {}, {"\ud800": 1}, {"\0": []}),
]
DEAL = facts(
    **{"kind": "played", "solo": None, "sitting_out": [], "playing": None, "dealer": 0, "call": "SA", "note": "x"},
    opening={"bid": 13, "trump": "clubs"},
)
RULES = {"preset": "unit", "base": 11, "no_trump": "allowed", "double_run": True}
AGREED = {"kind": "scores", "scores": [2, -1, -1], "note": "x"}

BODIES = [
    ("POST", "/score/", {"rules": RULES, "players": 5, "deals": [DEAL, misdeal(1), AGREED]}),
    ("POST", "/games/", {"players": NAMES[:3], "rules": RULES, "length": 5, "first_dealer": 1, "time_zone": "UTC"}),
    ("POST", "deals/", DEAL | {"key": "new", "number": 3, "after": None, "insert": False}),
    ("POST", "deals/", AGREED | {"key": "d2", "after": "d1"}),
    ("PATCH", "deals/d1/", DEAL | {"version": 1}),
    ("POST", "adjustments/", {"key": "new", "seat": 0, "amount": 2, "reason": "x"}),
    ("POST", "reopen/", {"length": 9}),
    ("POST", "again/", {"id": "a" * 12, "token": "b" * 32, "seats": [0, 1, 2], "length": 5, "first_dealer": 0}),
    ("POST", "again/", {"id": "a" * 12, "token": "b" * 32, "seats": [0, 1, 2], "join": True, "any_players": True}),
    ("POST", "end/", {"revision": 4, "key": "new", "pending": ["old"], "after": "d2", "number": 3}),
    ("PATCH", "deals/d1/", {"version": 1, "restore": True, "after": None, "number": 1, "insert": False}),
    ("PATCH", "seating/", {"revision": 4, "seating": [{"seat": 5, "name": "Bora", "away": False}], "order": [1, 0]}),
    ("POST", "swap/", {"one": 0, "other": 1, "first": 1, "last": 2}),
    ("PUT", "rules/", {"rules": RULES, "preview": False}),
    ("PUT", "players/", {"players": NAMES}),
    ("PUT", "seating/", {"seating": [{"seat": 0, "name": "Mina"}, {"seat": 5, "name": "Bora", "away": False}]}),
]

START = {"name0": "A", "name1": "B", "name2": "C", "first_dealer": 1, "length": "other", "other_length": 7}
FORMS = [
    ("/new/", START | {"preset": "unit", "options_of": "", "time_zone": "UTC"}),
    ("/preferences/", {"next": "/", "language": "en", "theme": "dark"}),
    ("length/", {"length": 9}),
    ("rename/", {f"players.{seat}": name for seat, name in enumerate(NAMES)}),
    ("swap/", {"one": 0, "other": 1, "first": 1, "last": 2}),
    ("rules/", {"preset": "flat", "options_of": "", "confirm": ""}),
    ("penalties/", {"key": "new", "seat": 0, "sign": -1, "amount": 2, "reason": "x"}),
    ("agreed/", {"key": "new", "number": 3, "score0": 2, "score1": -1, "score2": -1, "note": "x"}),
    ("deals/d2/agreed/", {"key": "new", "version": 1, "score0": 4, "score1": -2, "score2": -2, "note": "x"}),
]


@pytest.fixture
def table(client):
    table = Table(client, facts(), AGREED)
    table.penalise()
    return table


def undone(request, *args, **kwargs):
    """Junk that happens to be accepted must not make the next request fail early, at its key or its version."""
    with transaction.atomic():
        response = request(*args, **kwargs)
        transaction.set_rollback(True)
    return response


def places_in(node, path=()):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield (*path, key)
        if isinstance(value, dict | list):
            yield from places_in(value, (*path, key))


def replaced(body, place, value):
    node = body = copy.deepcopy(body)
    for key in place[:-1]:
        node = node[key]
    node[place[-1]] = value
    return body


def addresses(patterns, prefix="/"):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from addresses(pattern.url_patterns, f"{prefix}{pattern.pattern}")
        else:
            yield f"{prefix}{pattern.pattern}"


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [*BODIES[:3], *starmap(slow, BODIES[3:])],
    ids=[f"{method} {path}" for method, path, _ in BODIES],
)
def test_junk_in_any_field_of_the_api_is_accepted_or_refused_in_shape(client, table, method, path, body):
    rng = random.Random(path)
    path = path[1:] if path.startswith("/") else f"games/{table.id}/{path}"
    assert undone(call, client, method, path, body, table.token).status_code < 300

    for place in [*places_in(body), ("\ud800",)]:
        for value in ["\ud800", 2**63, [[]], *rng.sample(VALUES, 4)]:
            answer = undone(call, client, method, path, replaced(body, place, value), table.token)
            assert answer.status_code < 300 or 400 <= refusal(answer)[0] < 500, (place, value)


@pytest.mark.parametrize(("path", "form"), [*FORMS[:3], *starmap(slow, FORMS[3:])], ids=[path for path, _ in FORMS])
def test_junk_in_any_field_of_a_form_is_accepted_or_refused(client, table, path, form):
    rng = random.Random(path)
    path = path if path.startswith("/") else table.page + path
    assert undone(client.post, path, form).status_code in (200, 302)

    for field in form:
        for value in ["\0", "9" * 30, b"\xed\xa0\x80", *rng.sample(TEXTS, 1)]:
            body = urlencode(form | {field: value})
            answer = undone(client.post, path, body, "application/x-www-form-urlencoded")
            assert answer.status_code in (200, 302, 400), (field, value)


def test_every_address_survives_any_method_and_junk_in_its_path_and_query(client, table):
    rng = random.Random(0)
    known = [*addresses(page_urls.urlpatterns), *addresses(api_urls.urlpatterns, "/api/v1/"), "/", "/api/v1/docs/"]
    known = [pattern for pattern in known if "<str:slug>" not in pattern]  # a club's are walked with a club
    headers = {"Authorization": f"Bearer {table.token}"}

    for pattern in known:
        real = pattern.replace("<str:id>", table.id).replace("<str:token>", table.token)
        real = real.replace("/w/<str:key>/", table.watch).replace("<str:key>", "p1" if "adjust" in real else "d1")
        for method in ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"):
            query = urlencode(dict.fromkeys(["version", "page", "again", "preset", "lang", "undo"], rng.choice(TEXTS)))
            assert undone(client.generic, method, f"{real}?{query}", headers=headers).status_code < 500
        for junk in ("%00", "%ED%A0%80", quote("가" * 300)):
            for part in {table.id, table.token, table.watch.split("/")[2], "d1", "p1"} & set(real.split("/")):
                method = "POST" if real.endswith(("revoke/", "restore/")) else "GET"
                answer = undone(client.generic, method, real.replace(f"/{part}/", f"/{junk}/"), headers=headers)
                assert answer.status_code in (404, 405)


def test_nesting_just_shallow_enough_to_parse_is_refused(client):
    def code_at(depth):
        body = '{"deals": [], "rules": {"preset": ' + "[" * depth + "]" * depth + "}}"
        return refusal(client.post("/api/v1/score/", body, "application/json"))[1][1]

    parses, too_deep = 1, 200_000
    while too_deep - parses > 1:
        middle = (parses + too_deep) // 2
        parses, too_deep = (parses, middle) if code_at(middle) == "bad_json" else (middle, too_deep)
    assert code_at(parses) == "unknown_preset"


def test_junk_in_cookies_and_headers_is_ignored(client, table):
    for junk in ("\0", "é" * 3000, "../..", '"', "a." * 2000):
        cookies = "; ".join(f"{name}={junk}" for name in ("games", "theme", "django_language", "messages", "sessionid"))
        names = ("Accept", "Accept-Language", "HX-Target", "HX-Current-URL", "Referer", "If-None-Match")
        headers = dict.fromkeys(names, junk) | {"Cookie": cookies, "Authorization": f"Bearer {table.token}"}
        assert client.get(table.page + "sheet/", headers=headers).status_code == 200
        assert client.post(f"/api/v1/games/{table.id}/end/", headers=headers).status_code == 200


def test_the_reference_survives_junk_in_its_query(client):
    for junk in ("\0", "../..", "가" * 300):
        for address in ("schema/?lang=", "schema/?version=", "schema/?format=", "docs/?lang=", "docs/?script&version="):
            assert client.get(f"/api/v1/{address}{quote(junk)}").status_code < 500
