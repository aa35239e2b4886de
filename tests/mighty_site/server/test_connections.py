"""Real sockets, with little patience. Time-outs here only stop a failing test from hanging."""

import asyncio
import socket
from contextlib import asynccontextmanager, suppress

import pytest
import uvicorn
from uvicorn.server import ServerState

from mighty_site.server import connections

REQUEST = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
START = {"type": "http.response.start", "status": 200, "headers": []}


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.05)


@asynccontextmanager
async def connected(app, sent):
    config = uvicorn.Config(app, log_config=None, access_log=False, ws="none", timeout_keep_alive=60)
    ours, theirs = socket.socketpair()
    reader, writer = await asyncio.open_connection(sock=ours)
    writer.write(sent)
    await asyncio.get_running_loop().connect_accepted_socket(
        lambda: connections.Connection(config, ServerState(), {}), theirs
    )
    async with asyncio.timeout(20):
        yield reader
    writer.close()


async def slow_view(scope, receive, send):
    await send(START)
    await asyncio.sleep(4 * connections.PATIENCE_SECONDS)
    await send({"type": "http.response.body", "body": b"done"})


def heard_until_closed(sent):
    async def visit():
        heard = b""
        async with connected(slow_view, sent) as reader:
            with suppress(ConnectionError):
                while piece := await reader.read(1000):
                    heard += piece
        return heard

    return asyncio.run(visit())


@pytest.mark.parametrize(("sent", "answers"), [(b"", 0), (REQUEST[:-2], 0), (REQUEST + REQUEST[:-2], 1)])
def test_headers_that_never_start_or_finish_lose_their_connection_but_a_slow_answer_does_not(sent, answers):
    assert heard_until_closed(sent).count(b"done") == answers


def test_endless_headers_are_refused(monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 60)
    assert b"at most 64 KB" in heard_until_closed(REQUEST[:-2] + b"Cookie: " + b"a" * 70_000)


def test_a_client_that_stops_reading_loses_its_connection():
    async def visit():
        ended = asyncio.Queue()

        async def view(scope, receive, send):
            await receive()
            await send(START)
            await send({"type": "http.response.body", "body": bytes(2**23), "more_body": True})
            await ended.put(await receive())

        async with connected(view, REQUEST):
            return await ended.get()

    assert asyncio.run(visit()) == {"type": "http.disconnect"}
