"""A small HTTP client for loopback. It shares the server's cores, so it does as little as it can."""

import asyncio
import json
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

HOST = "127.0.0.1"
TIMEOUT_SECONDS = 30


class Refused(Exception):
    """The server answered, but not with what was asked for."""


FAILURES = (Refused, OSError, EOFError)  # a timeout is an OSError


class Client:
    """Opens a connection per request, as a phone does when minutes pass between deals."""

    def __init__(self, port: int, language: str = "en") -> None:
        self.port, self.language = port, language
        self.received = 0  # bytes of live streams, as they came over the wire

    async def create(self, path: str, data: object, token: str | None = None) -> Any:
        """POSTs JSON and returns the answer, which must be a 201."""
        headers = ["Content-Type: application/json", "Connection: close"]
        if token:
            headers.append(f"Authorization: Bearer {token}")
        body = json.dumps(data).encode()
        async with asyncio.timeout(TIMEOUT_SECONDS), self._request("POST", path, headers, body, 201) as reader:
            return json.loads(await reader.read())

    async def read(self, path: str) -> bytes:
        async with self._request("GET", path, ["Connection: close"], b"", 200) as reader:
            return await reader.read()

    async def events(self, url: str, *, gzip: bool = True) -> AsyncIterator[bytes]:
        """The server-sent events at the address's path, without the heartbeats. A browser accepts gzip."""
        headers = ["Accept: text/event-stream", f"Accept-Encoding: {'gzip' if gzip else 'identity'}"]
        async with self._request("GET", urlsplit(url).path, headers, b"", 200) as reader:
            pending, unpacker = b"", zlib.decompressobj(16 + zlib.MAX_WBITS)
            while size := int(line := await reader.readuntil(b"\r\n"), 16):
                piece = (await reader.readexactly(size + 2))[:-2]
                self.received += len(line) + size + 2
                pending += unpacker.decompress(piece) if gzip else piece
                *events, pending = pending.split(b"\n\n")
                for event in events:
                    if not event.startswith(b":"):
                        yield event

    @asynccontextmanager
    async def _request(
        self, method: str, path: str, headers: list[str], body: bytes, expected: int
    ) -> AsyncIterator[asyncio.StreamReader]:
        reader, writer = await asyncio.open_connection(HOST, self.port)
        try:
            lines = [f"{method} {path} HTTP/1.1", f"Host: {HOST}:{self.port}", f"Content-Length: {len(body)}", *headers]
            lines.append(f"Accept-Language: {self.language}")
            writer.write("\r\n".join([*lines, "", ""]).encode() + body)
            status = int((await reader.readuntil(b"\r\n\r\n")).split()[1])
            if status != expected:
                raise Refused(f"{method} was answered with {status}")
            yield reader
        finally:
            writer.close()
