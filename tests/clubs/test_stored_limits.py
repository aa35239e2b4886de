"""Wrong passwords are counted for the whole site, and at no cost to a table that is saving."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from clubs.models import TryCount, User
from clubs.services import accounts
from common.refusals import TooMany
from tests.databases import database_of

pytestmark = pytest.mark.usefixtures("still_clock")
PASSWORD = "ten of spades"


def try_password(password):
    return accounts.user_with_password(username="aces-member", password=password, address="10.0.0.1")


def writes_in(queries):
    return [query["sql"] for query in queries if not query["sql"].startswith("SELECT")]


def test_the_count_outlives_a_process(aces):
    for _ in range(10):
        try_password("wrong")
        cache.clear()
    with pytest.raises(TooMany):
        try_password(PASSWORD)


@pytest.mark.parametrize("password", [PASSWORD, "wrong"])
def test_a_try_that_a_burst_overtakes_learns_nothing(aces, monkeypatch, password):
    authenticate = accounts.authenticate

    def overtaken(**credentials):
        monkeypatch.setattr(accounts, "authenticate", authenticate)
        for _ in range(10):
            try_password("wrong")
        return authenticate(**credentials)

    monkeypatch.setattr(accounts, "authenticate", overtaken)
    with pytest.raises(TooMany):
        try_password(password)


def test_nothing_is_written_before_a_password_is_hashed(aces, monkeypatch):
    written = []
    with CaptureQueriesContext(connection) as queries:
        monkeypatch.setattr(accounts, "authenticate", lambda **credentials: written.append(writes_in(queries)))
        try_password("wrong")
    assert written == [[]]


def test_a_right_password_and_a_stopped_try_write_nothing(aces):
    with CaptureQueriesContext(connection) as right:
        assert try_password(PASSWORD)
    assert writes_in(right) == []
    for _ in range(10):
        try_password("wrong")
    with CaptureQueriesContext(connection) as stopped, pytest.raises(TooMany):
        try_password("wrong")
    assert writes_in(stopped) == []


def test_counts_name_nobody_and_old_ones_are_cleared_away(aces):
    TryCount.objects.create(key="old", expires_at=timezone.now() - timedelta(seconds=1))
    try_password("wrong")
    keys = list(TryCount.objects.values_list("key", flat=True))
    assert len(keys) == 3
    assert not any(word in key for key in keys for word in ("old", "aces-member", "10.0.0.1"))


def test_reset_links_are_counted_across_processes_and_only_after_the_mail_is_sent(db, client, settings, monkeypatch):
    settings.HAS_MAIL, counted_before = True, []
    User.objects.create_user("mina", "mina@example.org", PASSWORD)

    def send(mail):
        counted_before.append(max(TryCount.objects.values_list("count", flat=True), default=0))

    monkeypatch.setattr("django.core.mail.EmailMessage.send", send)
    for _ in range(6):
        client.post("/forgotten-password/", {"email": "mina@example.org"})
        cache.clear()
    assert counted_before == [0, 1, 2, 3, 4]


@pytest.mark.slow
def test_a_burst_gets_ten_answers_and_a_restart_gives_no_more(own_site):
    def guess(_=None):
        with httpx.Client(base_url=own_site.url, timeout=60, trust_env=False) as browser:
            fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', browser.get("/sign-in/").text))
            return browser.post("/sign-in/", data=fields | {"username": "mina", "password": "wrong"}).status_code

    def windows():
        with database_of(own_site) as database:
            return {key.split(":")[1] for [key] in database.execute("SELECT key FROM clubs_trycount")}

    with ThreadPoolExecutor(14) as pool:
        burst = sorted(pool.map(guess, range(14)))
    own_site.stop()
    own_site.start()
    afterwards = guess()
    if len(windows()) > 1:
        pytest.skip("A new quarter of an hour began during the test.")
    assert (burst, afterwards) == ([400] * 10 + [429] * 4, 429)
