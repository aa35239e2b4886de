"""Stands between the sockets and Django, so that no thread ever waits for a client."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from django.conf import settings

from common.live import TOPIC_HEADER, Topic
from mighty_site.server.hub import Hub

Header = tuple[bytes, bytes]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

BODY_SECONDS = 30
MOST_STREAMS = 5000
_TOPIC = TOPIC_HEADER.lower().encode()


class Gate:
    def __init__(self, django: App, hub: Hub) -> None:
        self.django = django
        self.hub = hub
        self.streams = 0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if (body := await _whole_body(receive, send)) is None:
            return
        scope = scope | {"headers": _headers_for_django(scope["headers"], body)}
        stream: list[Message] = []

        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        async def hold_if_stream(message: Message) -> None:
            if stream or any(name == _TOPIC for name, _ in message.get("headers", ())):
                stream.append(message)
            else:
                await send(message)

        # After HEAD a client reuses its connection, which an open stream would block.
        await self.django(scope, replay, send if scope["method"] == "HEAD" else hold_if_stream)
        if stream:
            await self._keep_open(stream[0], b"".join(part.get("body", b"") for part in stream), receive, send)

    async def _keep_open(self, start: Message, first_event: bytes, receive: Receive, send: Send) -> None:
        if self.streams >= MOST_STREAMS:
            await _refuse(send, 429, "too_many_streams", f"This server holds at most {MOST_STREAMS:,} live streams.")
            return
        topic, revision = Topic.from_header(dict(start["headers"])[_TOPIC].decode())
        headers = [header for header in start["headers"] if header[0] not in (_TOPIC, b"content-length")]

        async def write(event: bytes) -> None:
            await send({"type": "http.response.body", "body": event, "more_body": True})

        async def relay() -> None:
            await send(start | {"headers": headers})
            await write(first_event)
            await self.hub.follow(topic, revision, write)
            await send({"type": "http.response.body"})

        self.streams += 1
        relaying = asyncio.create_task(relay())
        try:
            await receive()  # returns when either side has finished
        finally:
            self.streams -= 1
            relaying.cancel()


def _headers_for_django(headers: Iterable[Header], body: bytes) -> list[Header]:
    # Django trusts this header alone, and a chunked request has none.
    kept = [(b"content-length", b"%d" % len(body))]
    for name, value in headers:
        if name == b"content-type":
            # Django decodes with any codec named here, base64 or UTF-7 too, and fails before any middleware runs.
            kind, *parameters = value.split(b";")
            value = b";".join([kind, *(part for part in parameters if part.strip().lower().startswith(b"boundary="))])
        if name not in (b"content-length", b"transfer-encoding"):
            kept.append((name, value))
    return kept


async def _whole_body(receive: Receive, send: Send) -> bytes | None:
    """None once the request has been refused or abandoned."""
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > limit:
                    await _refuse(send, 413, "body_too_large", "A request's body is at most 1 MB.")
                    break
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        await _refuse(send, 408, "body_too_slow", f"A request must arrive within {BODY_SECONDS} seconds.")
    return None


async def _refuse(send: Send, status: int, code: str, message: str) -> None:
    body = json.dumps({"errors": [{"field": None, "code": code, "message": message}]}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
