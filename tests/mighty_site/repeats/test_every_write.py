"""Walks the URL table, so that a new write cannot be left without its one-time key."""

import json
import re

import pytest
from django.db import connection, reset_queries, transaction
from django.http import HttpResponse
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext

from mighty_site.repeats.keys import key_of
from mighty_site.repeats.receipts import keep_outcome
from tests.builders import NAMES, facts
from tests.forms import forms_on
from tests.mighty_site.test_access import World, methods_of, walk
from tools.site import ROOT

pytestmark = pytest.mark.django_db

KEY = "a-key-of-enough-length"
# Enough for most writes to succeed. Each takes what it knows.
TYPED = {"name": "Winter", "reason": "A slip", "confirm": "aces", "amount": 5, "minutes": 5, "names": "Yuna"}
BODIES = [TYPED, {"players": NAMES}, {"name": "Winter"}, {"name": "Winter", "expected": 10}, {"text": "A,B,C\n1,1,-2"}]


class Everything(World):
    def __init__(self):
        super().__init__(Client(enforce_csrf_checks=True), public=True)
        self.game = self.society.play(facts(), facts())
        key = self.society.club.tournaments.get().key
        self.ids |= {"g": self.game.token, "games": self.game.public_id, "deals": "d1", "t": key}
        self.society.sign_in(self.client, "owner")

    def path_of(self, address):
        ids = self.ids | ({"tournaments": self.ids["t"]} if address.startswith("api/v1/tournaments/") else {})
        return "/" + re.sub(r"([\w-]+)/\*", lambda found: f"{found[1]}/{ids.get(found[1], 1)}", address)


def writes_in(queries):
    return [query["sql"] for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]


def sent_twice(send):
    """The first answer, and what is wrong with the second. Nothing is left stored."""
    reset_queries()  # Django's log is bounded, and nothing is captured once it is full
    with transaction.atomic():
        with CaptureQueriesContext(connection) as first_queries:
            first = send()
        is_write = first.status_code < 400 and bool(writes_in(first_queries))
        with CaptureQueriesContext(connection) as queries:
            second = send()
        transaction.set_rollback(True)
    seen = [(one.status_code, one.get("Location"), one.content) for one in (first, second)]
    return is_write, is_write and (writes_in(queries) or seen[0] != seen[1])


def test_every_address_answers_a_known_key_from_its_receipt(client):
    headers = {"Idempotency-Key": KEY}
    for address, view in walk():
        for method in set(methods_of(view)) - {"GET"}:
            request = (method, "/" + address.replace("*", "1"), "{}", "application/json")
            with transaction.atomic():
                keep_outcome(HttpResponse("the first"), key_of(RequestFactory().generic(*request, headers=headers)))
                assert client.generic(*request, headers=headers).text == "the first", request
                transaction.set_rollback(True)


def test_every_form_of_every_page_has_a_key_and_does_nothing_the_second_time():
    world, written, wrong = Everything(), set(), []
    for address, view in walk():
        if address.startswith("api/") or "GET" not in methods_of(view):
            continue
        with CaptureQueriesContext(connection) as queries:
            page = world.client.get(world.path_of(address))
        if [sql for sql in writes_in(queries) if "clubs_job" not in sql]:
            wrong.append(f"opening {address} writes")
        for form in forms_on(world.client, page) if page.get("Content-Type", "").startswith("text/html") else ():
            typed = {name: value for name, value in TYPED.items() if not form.values.get(name)}
            cookies = world.client.cookies.output(header="", sep="\n").splitlines()
            is_write, differs = sent_twice(lambda form=form, typed=typed: form.send(**typed))
            for cookie in cookies:  # signing out must not outlast the rollback
                world.client.cookies.load(cookie)
            written |= {form.action} if is_write else set()
            if differs or len(form.values.get("once", "")) < 16:
                wrong.append(f"{form.action} on {address}")
    assert wrong == []
    assert len(written) >= 35


def test_every_write_of_the_api_does_nothing_the_second_time():
    world, written, wrong = Everything(), set(), []
    for address, view in walk():
        token = world.game.token if address.startswith("api/v1/games/*") else world.society.token("owner")
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": KEY}
        for method in set(methods_of(view)) - {"GET"} if address.startswith("api/") else ():
            for body in BODIES:
                request = (method, world.path_of(address), json.dumps(body), "application/json")
                is_write, differs = sent_twice(lambda r=request, h=headers: world.client.generic(*r, headers=h))
                wrong += [(method, address)] if differs else []
                if is_write:
                    written.add((method, address))
                    break
    assert wrong == []
    assert len(written) >= 25


def test_no_template_posts_without_the_tag_that_adds_the_key():
    forms = [
        (path.name, form)
        for path in (ROOT / "templates").rglob("*.html")
        for form in re.findall(
            r"<form\b.*?</form>|<(?!form)[^<>]* hx-(?:post|put|patch|delete)=", path.read_text("utf-8"), re.S
        )
        if re.search('method="post"|hx-(post|put|patch|delete)=', form)
    ]
    assert len(forms) > 50
    assert [name for name, form in forms if "{% csrf_token %}" not in form] == []
