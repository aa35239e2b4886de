"""What only the real server can show. Time-outs here only stop a failing test from hanging."""

import json
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import httpx
import pytest

from mighty_site.server.lanes import THREADS
from tests.builders import Table, call, facts, refusal
from tests.marks import not_on_windows


def client_of(site):
    return httpx.Client(base_url=site.url, timeout=20, trust_env=False)


@pytest.fixture
def web(site):
    with client_of(site) as client:
        yield client


@contextmanager
def watching(web, address):
    with web.stream("GET", address) as stream:
        assert stream.headers["Content-Type"] == "text/event-stream"
        assert "X-Live-Topic" not in stream.headers
        yield events_in(stream)


def events_in(stream):
    heartbeats = 0
    for line in stream.iter_lines():
        heartbeats += line.startswith(":")
        assert heartbeats < 3  # they would keep the time-out from ever ending the wait
        if line.startswith("data: "):
            yield line.removeprefix("data: ")


def best_total(event):
    return json.loads(event)["standings"][0]["total"]


def test_a_stream_sends_the_totals_at_once_and_after_each_change(web):
    table = Table(web, facts())
    with watching(web, table.links["live_url"]) as events:
        assert best_total(next(events)) == 6
        table.play(facts())
        assert best_total(next(events)) == 12
        table.call("DELETE", "deals/d1/")
        assert best_total(next(events)) == 6


def test_more_watchers_than_threads_all_get_the_new_sheet(web):
    table = Table(web)
    with ExitStack() as stack:
        streams = [stack.enter_context(watching(web, table.watch + "live/sheet/")) for _ in range(2 * THREADS)]
        assert not any("+6" in next(events) for events in streams)
        table.play(facts())
        assert all("+6" in next(events) for events in streams)


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_stream_is_compressed_for_those_who_accept_it(web, encoding):
    table = Table(web)
    with web.stream("GET", table.links["live_url"], headers={"Accept-Encoding": encoding}) as stream:
        assert stream.headers.get("Content-Encoding", "identity") == encoding
        assert best_total(next(events := events_in(stream))) == 0
        table.play(facts())
        assert best_total(next(events)) == 6


def test_a_stream_ends_when_its_link_is_replaced(web):
    table = Table(web)
    web.get(table.page + "share/watch/")
    with watching(web, table.links["live_url"]) as events:
        next(events)
        web.post(table.page + "share/watch/", data={"csrfmiddlewaretoken": web.cookies["csrftoken"]})
        assert list(events) == []
    assert web.get(table.links["live_url"]).status_code == 404


def test_asking_for_a_streams_headers_leaves_the_connection_usable(web):
    assert web.head(Table(web).links["live_url"]).status_code == 200
    assert web.get("/healthz").status_code == 200


@pytest.mark.parametrize(("keys", "losers_get"), [("abcdefghijkl", 409), ("a" * 12, 200)])
def test_twelve_simultaneous_saves_for_one_row_store_one_deal(web, keys, losers_get):
    table, together = Table(web), threading.Barrier(12)

    def save(key):
        together.wait()
        return table.send(key, number=1).status_code

    with ThreadPoolExecutor(12) as pool:
        assert sorted(pool.map(save, keys)) == sorted([201] + [losers_get] * 11)
    assert (len(table.keys), table.totals) == (1, [6, -3, -3, 3, -3])


def test_half_sent_requests_hold_up_nobody(site, web):
    start = b"POST /api/v1/score/ HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    with ExitStack() as stack:
        slow = [stack.enter_context(socket.create_connection(("127.0.0.1", site.port), 20)) for _ in range(3 * THREADS)]
        for connection in slow:
            connection.sendall(start + b'Content-Length: 13\r\n\r\n{"deals"')
        assert Table(web, facts()).keys == ["d1"]

        slow[0].sendall(b": []}")
        assert slow[0].recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize("sent", [bytes, lambda body: iter([body[:5], body[5:]])], ids=["whole", "chunked"])
def test_a_body_is_at_most_one_megabyte(web, sent):
    def post(size):
        body = sent(b'{"deals": []}'.ljust(size))
        return web.post("/api/v1/score/", content=body, headers={"Content-Type": "application/json"})

    assert post(1024 * 1024).status_code == 200
    assert refusal(post(1024 * 1024 + 1)) == (413, (None, "body_too_large"))


@pytest.mark.parametrize("claim", ["charset=utf-7", "charset=base64", "CHARSET=idna", "a*=none''%41"])
def test_a_form_is_read_as_utf_8_whatever_it_claims(web, claim):
    web.get("/")
    headers = {"Content-Type": f"multipart/form-data; {claim}; boundary=x", "X-CSRFToken": web.cookies["csrftoken"]}
    body = '--x\r\nContent-Disposition: form-data; name="name0"\r\n\r\n민+2AA-\r\n--x--\r\n'
    answer = web.post("/new/?a=b", content=body.encode(), headers=headers)
    assert (answer.status_code, 'value="민+2AA-"' in answer.text) == (400, True)


def test_an_address_that_is_not_utf_8_is_not_found(web):
    assert web.get("/g/%FF%00/").status_code == 404
    assert refusal(call(web, "GET", "games/%ED%A0%80/", token="a")) == (404, (None, "game_not_found"))


def test_a_server_killed_in_mid_write_has_every_deal_that_it_acknowledged(own_site):
    under_way = threading.Semaphore(0)

    def save_until_killed(table):
        with suppress(httpx.TransportError):
            while table.played < 400:
                table.play(facts())
                under_way.release()
        return table.played - 1

    with client_of(own_site) as web, ThreadPoolExecutor(4) as pool:
        tables = [Table(web) for _ in range(4)]
        saving = pool.map(save_until_killed, tables)
        assert all(under_way.acquire(timeout=20) for _ in range(30))
        own_site.kill()
        acknowledged = list(saving)
        own_site.start()

        for table, count in zip(tables, acknowledged, strict=True):
            assert table.keys[:count] == [f"d{number + 1}" for number in range(count)]
            assert table.send(f"d{count + 1}", number=count + 1).status_code in (200, 201)
            assert table.totals == [score * (count + 1) for score in (6, -3, -3, 3, -3)]


@not_on_windows
def test_ctrl_c_ends_open_streams_and_exits_quietly(own_site):
    with client_of(own_site) as web, watching(web, Table(web).links["live_url"]) as events:
        next(events)
        own_site.stop(signal.SIGINT)
        assert list(events) == []
    assert (own_site.process.returncode, own_site.log.read_text()) == (0, "")
