import logging
import sys

import httpx
import pytest
from django.db import connection
from django.test import Client

from mighty_site.logs import WithoutSecrets
from mighty_site.server import gate
from tests.builders import Table
from tests.club_builders import Society
from tests.mighty_site.test_access import walk
from tests.mighty_site.test_site_pages import fail
from tools.site import Site

SECRET = "s3cr3t-K_y"


def test_under_https_djangos_checklist_is_met_and_only_the_health_check_answers_plain_http(tmp_path):
    with (
        Site(tmp_path, {"MIGHTY_URL": "https://scores.example.org"}) as site,
        httpx.Client(base_url=site.url, trust_env=False) as web,
    ):
        checked = site.run("check", "--deploy", "--fail-level", "WARNING")
        assert (checked.returncode, checked.stderr) == (0, "")
        assert web.get("/healthz").status_code == 200
        assert web.get("/new/").headers["Location"] == "https://scores.example.org/new/"
        proxied = web.get("/new/", headers={"Host": "scores.example.org", "X-Forwarded-Proto": "https"})
        assert (proxied.status_code, "Strict-Transport-Security" in proxied.headers) == (200, True)


def test_without_https_nothing_asks_for_it(client):
    answer = client.get("/")
    assert (answer.status_code, answer.cookies["csrftoken"]["secure"]) == (200, "")
    assert "upgrade-insecure" not in answer["Content-Security-Policy"]


@pytest.mark.parametrize("path", ["/", "/nowhere/", "/api/v1/docs/", "/service-worker.js"])
def test_every_answer_forbids_inline_code_other_hosts_and_referrers(client, path):
    answer = client.get(path)
    policy = dict(part.split(" ", 1) for part in answer["Content-Security-Policy"].split("; "))
    assert (policy["default-src"], policy["script-src"], policy["frame-ancestors"]) == ("'none'", "'self'", "'none'")
    assert set(" ".join(policy.values()).split()) == {"'none'", "'self'", "data:"}
    assert answer["Referrer-Policy"] == "same-origin"


@pytest.mark.parametrize(
    "text",
    [
        *(f"/{kind}/{SECRET}/" for kind in ("g", "w", "t", "join", "reset", "api/v1/tournaments")),
        f"/new/?again={SECRET}",
        f"/sign-in/?next=%2Fjoin%2F{SECRET}%2F",
        f"/preferences/?back=%2Fnew%2F%3Fagain%3D{SECRET}",
        f"/preferences/?back=%252Fg%252F{SECRET}",
        f"Authorization: Bearer {SECRET}",
        f"DETAIL:  Key (token)=({SECRET}) already exists.",
        f"DETAIL:  Failing row contains (1, {SECRET}).",
    ],
)
def test_a_secret_is_left_out_of_a_log_entry_and_its_traceback(text):
    try:
        raise ValueError(text)
    except ValueError:
        record = logging.LogRecord("django", logging.ERROR, "", 0, "Failed: %s", (text,), sys.exc_info())
    entry = WithoutSecrets().format(record)
    assert "s3cr3t" not in entry
    assert "K_y" not in entry
    assert entry.count("***") == 2


def test_the_gate_counts_every_streamed_download():
    streamed = [address for address, view in walk() if view.__module__.endswith(".exports")]
    assert streamed
    assert [address for address in streamed if not gate._is_download({"path": f"/{address}"})] == []


@pytest.mark.django_db
@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_403_404_and_500_pages_speak_the_visitors_language(language):
    client, society = Client(raise_request_exception=False, headers={"Accept-Language": language}), Society()
    table = Table(client)
    society.sign_in(client, "member")
    answers = [client.get(society.url + "settings/"), client.get("/nowhere/")]
    with connection.execute_wrapper(fail):
        answers.append(client.get(table.page))

    assert [answer.status_code for answer in answers] == [403, 404, 500]
    for answer in answers:
        heading, _, rest = answer.text.partition("<h1>")[2].partition("</h1>")
        sentence = rest.partition("</p>")[0]
        assert heading.isascii() == sentence.isascii() == (language == "en")
        assert '<a class="main" href="/">' in rest


def test_the_first_caller_cannot_write_into_the_schema_that_is_kept_for_all(client):
    client.get("/api/v1/schema/?format=json&version=forged")
    assert client.get("/api/v1/schema/?format=json").json()["info"]["version"] == "1"
