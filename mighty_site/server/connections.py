"""Closes connections that go nowhere. uvicorn itself waits for ever for headers, and for a client to read."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

PATIENCE_SECONDS = 30
MAX_HEADER_BYTES = 64 * 1024


class Connection(HttpToolsProtocol):
    _timer: asyncio.TimerHandle | None = None
    _unsent = 0
    _header_bytes: int | None = None  # None unless headers are arriving

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._check_later()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._header_bytes is not None and not self.transport.is_closing():
            self._header_bytes += len(data)
            if self._header_bytes > MAX_HEADER_BYTES:
                self.send_400_response(f"A request's headers are at most {MAX_HEADER_BYTES // 1024} KB.")

    def on_message_begin(self) -> None:
        self._header_bytes = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._header_bytes = None
        super().on_headers_complete()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._check_later()

    def resume_writing(self) -> None:
        self._unsent = 0
        super().resume_writing()

    def _check_later(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(PATIENCE_SECONDS, self._check)

    def _check(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        awaits_headers = self.cycle is None or self.cycle.response_complete
        reads_nothing = 0 < unsent == self._unsent
        if reads_nothing or (awaits_headers and not unsent):
            self.transport.abort()  # close() would wait for the client to read
        else:
            self._unsent = unsent
            self._check_later()
