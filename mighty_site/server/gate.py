"""Stands between the sockets and Django, so that no thread waits for a request, or long for a download."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings

from common.live import TOPIC_HEADER, Topic
from common.tabular.cells import MB, MOST_BYTES
from mighty_site.server.hub import Hub

Header = tuple[bytes, bytes]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

BODY_SECONDS = 30
UPLOAD_BYTES_A_SECOND = 50_000  # an upload earns more time as it arrives, so only a trickle runs out
MOST_UPLOADS = 4
STALL_SECONDS = 30
MOST_STREAMS = 5000
_PIECE = 64 * 1024
_TOPIC = TOPIC_HEADER.lower().encode()


class _Refused(Exception):
    """A status, a code and a sentence."""


class Gate:
    def __init__(self, django: App, hub: Hub) -> None:
        self.django = django
        self.hub = hub
        self.streams = 0
        self.uploads = 0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with ExitStack() as held:
            body = held.enter_context(SpooledTemporaryFile(settings.DATA_UPLOAD_MAX_MEMORY_SIZE))
            try:
                if not await self._take_body(scope, receive, body, held):
                    return
            except _Refused as refused:
                await _refuse(send, *refused.args)
                return
            stream = await self._ask_django(scope, body, send)
        if stream:
            await self._keep_open(stream[0], b"".join(part.get("body", b"") for part in stream), receive, send)

    async def _take_body(self, scope: Message, receive: Receive, body: IO[bytes], held: ExitStack) -> bool:
        """False if the client left."""
        small, upload, has_place = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, _is_upload(scope), False

        def admit(size: int) -> None:
            nonlocal has_place
            if size <= small:
                return
            if not upload:
                raise _Refused(413, "body_too_large", "A request's body is at most 1 MB.")
            if size > MOST_BYTES + _PIECE:  # the form around the file takes some room too
                raise _Refused(413, "body_too_large", f"A sheet is at most {MOST_BYTES // MB} MB.")
            if not has_place:
                held.enter_context(self._place_for_upload())
                has_place = True

        declared = dict(scope["headers"]).get(b"content-length", b"")
        admit(int(declared[:20]) if declared.isdigit() else 0)
        deadline = asyncio.get_running_loop().time() + BODY_SECONDS
        try:
            async with asyncio.timeout_at(deadline) as timeout:
                while (message := await receive())["type"] == "http.request":
                    admit(body.tell() + len(piece := message.get("body", b"")))
                    body.write(piece)
                    if not message.get("more_body"):
                        return True
                    if upload and not timeout.expired():
                        latest = asyncio.get_running_loop().time() + BODY_SECONDS
                        timeout.reschedule(min(deadline + body.tell() / UPLOAD_BYTES_A_SECOND, latest))
        except TimeoutError:
            sentence = f"A request must arrive within {BODY_SECONDS} seconds."
            raise _Refused(408, "body_too_slow", "The upload stalled. Try again." if upload else sentence) from None
        except OSError:
            raise _Refused(507, "no_room", "The server has no room for this upload.") from None
        return False

    @contextmanager
    def _place_for_upload(self) -> Iterator[None]:
        if self.uploads >= MOST_UPLOADS:
            raise _Refused(429, "too_many_uploads", "Other large sheets are being uploaded. Try again in a minute.")
        self.uploads += 1
        try:
            yield
        finally:
            self.uploads -= 1

    async def _ask_django(self, scope: Message, body: IO[bytes], send: Send) -> list[Message]:
        """Passes the answer on piece by piece, unless it opens a live stream, whose start is returned instead."""
        size, stalled = body.tell(), False
        stream: list[Message] = []
        body.seek(0)

        async def replay() -> Message:
            return {"type": "http.request", "body": body.read(_PIECE), "more_body": body.tell() < size}

        async def pass_on(message: Message) -> None:
            nonlocal stalled
            # After HEAD a client reuses its connection, which an open stream would block.
            if stream or (scope["method"] != "HEAD" and _TOPIC in dict(message.get("headers", ()))):
                stream.append(message)
            elif not stalled:
                try:
                    async with asyncio.timeout(STALL_SECONDS):
                        await send(message)
                except TimeoutError:
                    stalled = True  # a download that nobody reads must give its thread back

        await self.django(scope | {"headers": _headers_for_django(scope["headers"], size)}, replay, pass_on)
        return stream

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


def _headers_for_django(headers: Iterable[Header], size: int) -> list[Header]:
    # Django trusts this header alone, and a chunked request has none.
    kept = [(b"content-length", b"%d" % size)]
    for name, value in headers:
        if name == b"content-type":
            # Django decodes with any codec named here, base64 or UTF-7 too, and fails before any middleware runs.
            kind, *parameters = value.split(b";")
            value = b";".join([kind, *(part for part in parameters if part.strip().lower().startswith(b"boundary="))])
        if name not in (b"content-length", b"transfer-encoding"):
            kept.append((name, value))
    return kept


def _is_upload(scope: Message) -> bool:
    kinds = [value.partition(b";")[0].strip().lower() for name, value in scope["headers"] if name == b"content-type"]
    return scope["method"] == "POST" and scope["path"].endswith("/imports/") and kinds == [b"multipart/form-data"]


async def _refuse(send: Send, status: int, code: str, message: str) -> None:
    body = json.dumps({"errors": [{"field": None, "code": code, "message": message}]}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
