"""The program that reads a workbook with calamine. `workbook.py` runs it, and it imports nothing of the site.

calamine holds a worksheet as a dense grid, so two cells far apart in a file of 5 KB can take gigabytes, and it aborts
when memory runs out. In a process of its own that costs one upload, not the server.

It prints a zip archive: `index` lists the worksheets that have content, and `0`, `1` and so on hold a line of JSON for
each of their rows.
"""

import errno
import io
import json
import os
import re
import sys
import threading
import time
import zipfile
from collections.abc import Iterator
from datetime import date, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

import psutil
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

DAMAGED, TOO_LARGE = 10, 11  # exit codes

_QUICKLY: dict[str, Any] = {"compression": zipfile.ZIP_DEFLATED, "compresslevel": 1}
_ERROR = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=)["']e["']""")
_UNCALCULATED = re.compile(
    rb"""<c\b(?![^<>]*\bt=["']str)([^<>]*)><f\b[^<>]*(?:/>|>([^<]*)</f>)(?:<v ?/>|<v></v>)?</c>"""
)
_BESIDE_INLINE = re.compile(rb"<((?:\w+:)?v)>[^<]*</\1>\s*(?=<(?:\w+:)?is>)|(?<=is>)\s*<((?:\w+:)?v)>[^<]*</\2>")
# calamine looks for these under exactly this spelling, though the case of a part's name does not count.
_PARTS = {
    name.lower(): name
    for name in (
        "xl/sharedStrings.xml",
        "xl/styles.xml",
        "xl/workbook.xml",
        "xl/_rels/workbook.xml.rels",
        "_rels/.rels",
    )
}
_TYPE = re.compile(rb"""\st=["']\w+["']""")


def main(path: Path, max_memory: int) -> int:
    if max_memory:
        threading.Thread(target=_stop_above, args=[max_memory], daemon=True).start()
    try:
        packed = _pack(_with_missing_values_as_text(path) if path.suffix == ".xlsx" else path)
    except MemoryError:
        return TOO_LARGE
    except BaseException as error:  # a panic in Rust is not an Exception
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            raise
        return TOO_LARGE if isinstance(error, CalamineError) and "limit exceeded" in str(error) else DAMAGED
    sys.stdout.buffer.write(packed)
    return 0


def _stop_above(max_memory: int) -> None:
    """Watching works on every system, whereas only Linux enforces a limit that is set with `resource`."""
    process = psutil.Process()
    while process.memory_info().rss <= max_memory:
        time.sleep(0.005)
    os._exit(TOO_LARGE)


def _with_missing_values_as_text(path: Path) -> Path:
    """calamine gives #REF!, and a formula that was never calculated, as an empty cell: a player who sat out."""

    def as_text(cell: re.Match[bytes]) -> bytes:
        return b'<c%s t="str"><v>=%s</v></c>' % (_TYPE.sub(b"", cell[1]), cell[2] or b"")

    copy = path.with_stem("marked")
    with zipfile.ZipFile(path) as original, zipfile.ZipFile(copy, "w", **_QUICKLY) as marked:
        for name in original.namelist():
            with (
                original.open(name) as part,
                marked.open(_PARTS.get(name.lower(), name), "w", force_zip64=True) as written,
            ):
                held = b""
                while chunk := part.read(2**20):
                    if b"<!DOCTYPE" in chunk and name.lower().endswith(".xml"):
                        raise ValueError("no spreadsheet writes a DTD, and calamine does not apply one")
                    if "worksheets/" in name.lower():
                        rows, end, held = (held + chunk).rpartition(b"row>")  # never part-way through a cell
                        chunk = rows + end
                        if b'"e"' in chunk or b"'e'" in chunk:
                            chunk = _ERROR.sub(rb'\1"str"', chunk)
                        if b"is>" in chunk:  # calamine would join a cell's value to its inline text
                            chunk = _BESIDE_INLINE.sub(b"", chunk)
                        if b"<f" in chunk:
                            chunk = _UNCALCULATED.sub(as_text, chunk)
                    written.write(chunk)
                written.write(held)
    return copy


def _pack(path: Path) -> bytes:
    packed = io.BytesIO()
    index: list[tuple[str, int]] = []
    book = CalamineWorkbook.from_path(path)
    with zipfile.ZipFile(packed, "w", **_QUICKLY) as archive:
        for sheet in sorted(book.sheets_metadata, key=lambda one: one.visible != SheetVisibleEnum.Visible):
            if sheet.typ == SheetTypeEnum.WorkSheet:
                count = 0
                with archive.open(str(len(index)), "w", force_zip64=True) as file:
                    for row in _rows(book.get_sheet_by_name(sheet.name)):
                        file.write(json.dumps(row, ensure_ascii=False).encode() + b"\n")
                        count += 1
                index.append((sheet.name, count))
        archive.writestr("index", json.dumps(index))
    return packed.getvalue()


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    """A cell merged downwards, such as an evening's date, is in each of its rows, in its first column."""
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]  # calamine gives the empty rows above the first cell, but not the columns before it
    merged: dict[int, dict[int, int]] = {}
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or []:
        merged.setdefault(top, {})[column] = bottom
    running: dict[int, tuple[int, str]] = {}
    for at, values in enumerate(sheet.iter_rows()):
        if values.count("") == len(values):
            continue
        row = margin + [value if isinstance(value, str) else _text(value) for value in values]
        running = {column: span for column, span in running.items() if span[0] >= at}
        for column, (_, text) in running.items():
            row[column] = text
        for column, bottom in merged.get(at, {}).items():
            if column < len(row) and row[column]:
                running[column] = bottom, row[column]
        yield at + 1, row


@lru_cache(maxsize=4096, typed=True)
def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return f"{round(value, 10) + 0.0:.15g}"  # Excel's 15 digits, which hide the dust that arithmetic leaves
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, date) and date(1900, 1, 1) <= value < date(1900, 2, 28):
        return str(value.timetuple().tm_yday)  # a score or a count in a cell that once held a date
    return str(value)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2])))
