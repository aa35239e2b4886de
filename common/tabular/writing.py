"""Rows as a download. CSV is sent as it is written; a workbook is sent when all of it has been written to disk."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from decimal import Decimal
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import xlsxwriter  # type: ignore[import-untyped]
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import URLPattern, path
from django.utils import translation
from django.utils.http import content_disposition_header

from common.csv_out import Row, csv_text
from common.csv_out import cell as protected

MAX_WORKSHEET_ROWS = 1_048_576
# Up to here a workbook is built in memory, with the shared strings that every viewer shows. A longer one is written row
# by row with inline strings, which Numbers and an iPhone's preview are reported to show as blank.
MAX_ROWS_IN_MEMORY = 20_000
CHUNK_ROWS = 2_000


class FileType(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"


XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
EITHER_FILE: dict[Any, Any] = {(200, "text/csv"): str, (200, XLSX_TYPE): bytes}  # for the API's schema


def file_paths(stem: str, view: Callable[..., Any], name: str = "", /, **arguments: object) -> list[URLPattern]:
    """`stem.csv` and `stem.xlsx`, named `name-csv` and `name-xlsx`. The view gets a `file_type`."""
    return [
        path(f"{stem}.{kind}", view, {**arguments, "file_type": kind}, name=name and f"{name}-{kind}")
        for kind in FileType
    ]


def download(rows: Iterable[Row], stem: str, file_type: FileType) -> HttpResponse:
    """The first row is the header."""
    return HttpResponse(b"".join(pieces(rows, file_type)), headers=_headers(stem, file_type))


def streamed_download(rows: Iterable[Row], stem: str, file_type: FileType) -> StreamingHttpResponse:
    """The rows are read after the view has returned, so nothing among them may refuse."""
    content = _in_language(pieces(rows, file_type), translation.get_language())
    return StreamingHttpResponse(content, headers=_headers(stem, file_type))


def pieces(rows: Iterable[Row], file_type: FileType) -> Iterator[bytes]:
    return _xlsx(iter(rows)) if file_type is FileType.XLSX else _csv(iter(rows))


def _headers(stem: str, file_type: FileType) -> dict[str, str]:
    return {
        "Content-Type": XLSX_TYPE if file_type is FileType.XLSX else "text/csv; charset=utf-8",
        "Content-Disposition": content_disposition_header(as_attachment=True, filename=f"{stem}.{file_type}") or "",
    }


def _in_language(content: Iterator[bytes], language: str | None) -> Iterator[bytes]:
    while True:
        with translation.override(language):
            piece = next(content, None)
        if piece is None:
            return
        yield piece


def _chunks(rows: Iterator[Row]) -> Iterator[list[Row]]:
    while chunk := list(islice(rows, CHUNK_ROWS)):
        yield chunk


def _csv(rows: Iterator[Row]) -> Iterator[bytes]:
    start = codecs.BOM_UTF8
    for chunk in _chunks(rows):
        yield start + csv_text(chunk).encode()
        start = b""


def _xlsx(rows: Iterator[Row]) -> Iterator[bytes]:
    header, first = next(rows), list(islice(rows, MAX_ROWS_IN_MEMORY + 1))
    with TemporaryDirectory() as folder:
        options = {
            "constant_memory": len(first) > MAX_ROWS_IN_MEMORY,
            "strings_to_formulas": False,
            "strings_to_urls": False,
            "tmpdir": folder,
        }
        with xlsxwriter.Workbook(target := Path(folder, "download.xlsx"), options) as book:
            _fill(book, header, chain(first, rows))
        with target.open("rb") as file:
            while piece := file.read(64 * 1024):
                yield piece


def _fill(book: xlsxwriter.Workbook, header: Row, rows: Iterator[Row]) -> None:
    as_text = book.add_format({"num_format": "@"})  # so that 007 stays text when it is edited
    as_day = book.add_format({"num_format": "yyyy-mm-dd"})
    ahead = list(islice(rows, 1))
    while ahead or not book.worksheets():
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(header) - 1, 12)
        for line, row in enumerate(islice(chain([header], ahead, rows), MAX_WORKSHEET_ROWS)):
            for column, value in enumerate(row):
                if value is None or value == "":
                    continue
                if isinstance(value, int | float | Decimal):
                    sheet.write_number(line, column, value + 0)
                elif isinstance(value, date) and value.year > 1900:  # Excel takes 1900 for a leap year
                    sheet.write_datetime(line, column, value, as_day)
                else:
                    text = str(value)
                    # Reading takes these two beginnings for the ways in which CSV protects text.
                    sheet.write_string(line, column, protected(text) if text.startswith(("'", '="')) else text, as_text)
        ahead = list(islice(rows, 1))
