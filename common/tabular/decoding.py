"""Tells a text file's encoding from its bytes. It refuses a file sooner than garble a name."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from common.tabular import cells
from common.text import Text

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b]")
_PADDING = "\x00\x1a"  # what some programs leave at the end of a file
_TWO_SYLLABLES = re.compile(rb"[\x81-\xfe]{4}")
_STANDING_ALONE = re.compile("(?<![A-Za-z])[^\x00-\x7f](?![A-Za-z])")


def encoding_of(path: Path) -> str:
    head = next(_chunks(path), b"")
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            if not _reads_as(path, encoding):
                raise cells.damaged()
            return encoding
    if b"\x00" in head.rstrip(b"\x00") or head[1:2] == b"\x00":
        for encoding in _byte_orders(head):
            if _reads_as(path, encoding):
                return encoding
    text = head.decode("latin-1").rstrip(_PADDING)
    if control := _CONTROL.search(text):
        if len(_CONTROL.findall(text)) * 15 > len(text):  # one random byte in twelve is such
            raise cells.not_a_sheet()
        message = Text(
            "Line %(line)s has a control character. If this is a sheet, save it again as .xlsx or CSV.",
            line=text.count("\n", 0, control.start()) + 1,
        )
        raise cells.refusal("control_character", message)
    if _reads_as(path, "utf-8"):
        return "utf-8"
    sample = next((chunk for chunk in _chunks(path) if not chunk.isascii()), b"")
    if not sample or _is_mostly_utf8(sample):
        raise cells.damaged()
    if _looks_korean(sample) and _reads_as(path, "cp949"):
        return "cp949"
    if not _TWO_SYLLABLES.search(sample) and _reads_as(path, "cp1252"):
        return "cp1252"
    message = Text("The letters in this file cannot be read. Save it again as “CSV UTF-8” or .xlsx.")
    raise cells.refusal("unknown_encoding", message)


def _chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while chunk := file.read(cells.MB):
            yield chunk


def _reads_as(path: Path, encoding: str) -> bool:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        if any(_CONTROL.search(decoder.decode(chunk).rstrip(_PADDING)) for chunk in _chunks(path)):
            return False
        decoder.decode(b"", final=True)
    except UnicodeError:
        return False
    return True


def _byte_orders(head: bytes) -> list[str]:
    """UTF-16 without a mark, in the order that shows more line ends, separators and digits."""

    def plain(encoding: str) -> int:
        return len(re.findall("[\t\r\n -~]", head[:4096].decode(encoding, "replace")))

    best = max("utf-16-le", "utf-16-be", key=plain)
    return [best] if plain(best) * 20 > len(head[:4096]) else []


def _is_mostly_utf8(sample: bytes) -> bool:
    text = sample.decode("utf-8", "replace")
    return len(re.findall("[\u0080-\ufffc]", text)) > text.count("\ufffd")


def _looks_korean(sample: bytes) -> bool:
    """Read as CP949, an accented letter swallows its neighbour and becomes a rare sign inside a Latin word."""
    text = sample.decode("cp949", "ignore")
    everyday = any(len(letter.encode("euc-kr", "ignore")) == 2 for letter in set(text) if "가" <= letter <= "힣")
    return everyday or _STANDING_ALONE.search(text) is not None
