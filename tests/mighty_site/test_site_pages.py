import logging

import pytest
from django.db import DatabaseError, connection
from django.test import Client

from tests.builders import Table


def fail(*args, **kwargs):
    raise DatabaseError("disk full")


@pytest.mark.django_db
def test_the_health_check_follows_the_database(client):
    assert client.get("/healthz").status_code == 200
    with connection.execute_wrapper(fail):
        assert client.get("/healthz").status_code == 503


def test_the_language_follows_the_browser_until_it_is_chosen(client):
    korean = {"Accept-Language": "ko-KR,ko;q=0.9"}
    assert '<html lang="ko"' in client.get("/", headers=korean).text

    answer = client.post("/preferences/", {"language": "en", "next": "/new/"}, headers=korean)
    assert answer.url == "/new/"
    assert '<html lang="en"' in client.get("/", headers=korean).text


def test_a_theme_is_kept_until_it_is_left_to_the_device_again(client):
    assert 'data-theme="dark"' in client.post("/preferences/", {"theme": "dark"}, follow=True).text
    assert 'data-theme="dark"' in client.post("/preferences/", {"theme": "pink"}, follow=True).text
    assert "data-theme" not in client.post("/preferences/", {"theme": "auto"}, follow=True).text


@pytest.mark.parametrize("back", ["https://other.example/", "//other.example/", "/\\other.example", "/\nx", "manifest"])
def test_preferences_lead_back_only_to_a_path_of_this_site(client, back):
    assert client.post("/preferences/", {"next": back}).url == "/"


def test_pages_keep_their_addresses_from_search_engines_caches_and_other_sites(client):
    headers = client.get("/").headers
    assert (headers["X-Robots-Tag"], headers["Referrer-Policy"]) == ("noindex", "same-origin")
    assert "private" in headers["Cache-Control"]


def test_the_site_can_be_installed(client):
    assert client.get("/manifest.webmanifest").json()["start_url"] == "/"
    worker = client.get("/service-worker.js")
    assert (worker["Content-Type"], "htmx" in worker.text) == ("text/javascript", True)


@pytest.mark.django_db
def test_a_wrong_address_or_a_dead_link_says_so(client):
    nowhere, dead = client.get("/nowhere/"), client.get("/g/abc/sheet/", headers={"HX-Target": "panel"})

    assert (nowhere.status_code, dead.status_code) == (404, 404)
    assert "There is nothing at this address." in nowhere.text
    assert "its link replaced" in dead.text
    assert "<html" not in dead.text


@pytest.mark.django_db
def test_a_form_from_another_site_changes_nothing():
    table = Table(Client(enforce_csrf_checks=True))
    answer = table.client.post(table.page + "end/")
    assert (answer.status_code, "This form has expired" in answer.text, table.read()["over"]) == (403, True, False)


def test_an_unknown_host_name_is_told_how_to_allow_it(client):
    answer = client.get("/", headers={"Host": "other.invalid"})
    assert (answer.status_code, "MIGHTY_URL" in answer.text) == (400, True)


@pytest.mark.django_db
def test_a_failure_gets_a_calm_page_and_a_log_entry_without_the_link(caplog):
    table = Table(Client(raise_request_exception=False))
    with connection.execute_wrapper(fail):
        answers = [table.client.get(page) for page in (table.page + "sheet/", table.watch)]

    for answer in answers:
        assert answer.status_code == 500
        assert "Deals that were saved are safe" in answer.text
        assert "disk full" not in answer.text
    console = next(handler for handler in logging.getLogger().handlers if handler.name == "console")
    log = "\n".join(map(console.format, caplog.records))
    assert "/g/***/sheet/" in log
    assert "disk full" in log
    assert table.token not in log
    assert table.watch not in log
