import gzip
import random
import zlib

import pytest

from mighty_site.server.compression import GzipStream, Packed, stream_for


def test_watchers_who_skip_different_events_each_unpack_theirs_on_arrival_and_end_with_a_whole_file():
    dice = random.Random(1)
    events = [Packed.of("".join(dice.choices("민아 <td>+6", k=size)).encode()) for size in (1, 30, 6000, 90_000) * 2]
    for _ in range(10):
        mine, stream, unpacker = dice.sample(events, 4), GzipStream(), zlib.decompressobj(31)
        sent = [stream.encode(event) for event in mine]
        assert [unpacker.decompress(piece) for piece in sent] == [event.plain for event in mine]
        assert gzip.decompress(b"".join([*sent, stream.end()])) == b"".join(event.plain for event in mine)


@pytest.mark.parametrize("header", [b"gzip", b"gzip, deflate, br, zstd", b"br;q=1.0, GZIP; q=0.05", b"br,gzip;q=1"])
def test_a_client_that_accepts_gzip_gets_it(header):
    assert stream_for(header).headers == ((b"content-encoding", b"gzip"),)


@pytest.mark.parametrize("header", [b"", b"identity", b"br", b"gzip;q=0", b"gzip; q=0.000, br", b"notgzip"])
def test_any_other_client_gets_plain_text(header):
    stream = stream_for(header)
    assert (stream.headers, stream.encode(Packed.of(b"data: 1\n\n")), stream.end()) == ((), b"data: 1\n\n", b"")
