"""Sends live streams as gzip, compressing each event once for all its watchers.

An event becomes deflate blocks that refer to nothing before them and end on a whole byte. So they fit any watcher's
stream, whatever it has skipped, and a browser can unpack them the moment that they arrive.
"""

import re
import struct
import zlib
from dataclasses import dataclass
from typing import Self

_GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"  # deflate, with no name and no time
_LAST_BLOCK = b"\x03\x00"  # and an empty one
_PIECE = 5 * 1024  # for more than this zlib lets go of the GIL, and the sockets would wait to get it back
_GZIP = re.compile(rb"(^|,)\s*gzip\s*(;\s*q=(1|0\.0*[1-9])[\d.]*\s*)?(,|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Packed:
    plain: bytes
    deflated: bytes

    @classmethod
    def of(cls, event: bytes) -> Self:
        packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        return cls(event, packer.compress(event) + packer.flush(zlib.Z_SYNC_FLUSH))


class PlainStream:
    headers: tuple[tuple[bytes, bytes], ...] = ()

    def encode(self, event: Packed) -> bytes:
        return event.plain

    def end(self) -> bytes:
        return b""


class GzipStream(PlainStream):
    headers = ((b"content-encoding", b"gzip"),)

    def __init__(self) -> None:
        self._checksum = self._size = 0

    def encode(self, event: Packed) -> bytes:
        start, plain = b"" if self._size else _GZIP_HEADER, memoryview(event.plain)
        for at in range(0, len(plain), _PIECE):
            self._checksum = zlib.crc32(plain[at : at + _PIECE], self._checksum)
        self._size += len(plain)
        return start + event.deflated

    def end(self) -> bytes:
        return _LAST_BLOCK + struct.pack("<II", self._checksum, self._size % 2**32)


def stream_for(accept_encoding: bytes) -> PlainStream:
    return GzipStream() if _GZIP.search(accept_encoding) else PlainStream()
