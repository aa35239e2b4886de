"""The limits that would take 30 seconds or 5,000 sockets to reach on the real server."""

import asyncio
import json
from types import SimpleNamespace

from mighty_site.server import gate, hub

STREAM = {"type": "http.response.start", "status": 200, "headers": [(b"x-live-topic", b"totals en key 1")]}


async def streaming_view(scope, receive, send):
    await send(STREAM)
    await send({"type": "http.response.body", "body": b"data: 1\n\n"})


class Visitor:
    def __init__(self, server, **body):
        self.incoming, self.sent = asyncio.Queue(), asyncio.Queue()
        self.incoming.put_nowait({"type": "http.request", **body})
        self.visit = asyncio.create_task(server({"method": "GET", "headers": []}, self.incoming.get, self.sent.put))

    async def hears(self, part):
        return (await asyncio.wait_for(self.sent.get(), 20))[part]

    async def refusal(self):
        return await self.hears("status"), json.loads(await self.hears("body"))["errors"][0]["code"]

    async def leave(self):
        await self.incoming.put({"type": "http.disconnect"})
        await self.visit


def test_a_body_that_never_ends_is_refused(monkeypatch):
    monkeypatch.setattr(gate, "BODY_SECONDS", 0)

    async def visit():
        return await Visitor(gate.Gate(streaming_view, hub.Hub()), body=b"{", more_body=True).refusal()

    assert asyncio.run(visit()) == (408, "body_too_slow")


def test_a_stream_past_the_limit_is_refused_until_another_closes(monkeypatch):
    monkeypatch.setattr(gate, "MOST_STREAMS", 1)

    async def visit():
        server = gate.Gate(streaming_view, hub.Hub())
        first = Visitor(server)
        assert await first.hears("status") == 200
        assert await Visitor(server).refusal() == (429, "too_many_streams")
        await first.leave()
        assert await Visitor(server).hears("status") == 200

    asyncio.run(visit())


def test_a_quiet_stream_gets_heartbeats(monkeypatch):
    monkeypatch.setattr(hub, "HEARTBEAT_SECONDS", 0)
    monkeypatch.setitem(hub.FEEDS, "totals", SimpleNamespace(revisions=lambda keys: {"key": 1}))

    async def visit():
        server = gate.Gate(streaming_view, hub.Hub())
        visitor, polling = Visitor(server), asyncio.create_task(server.hub.run())
        await visitor.hears("status")
        assert await visitor.hears("body") == b"data: 1\n\n"
        assert (await visitor.hears("body")).startswith(b":")
        polling.cancel()

    asyncio.run(visit())
