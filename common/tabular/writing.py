"""Rows as a download, in CSV or xlsx. Both are written piece by piece, so a file of any size takes little memory."""

import codecs
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from itertools import chain, islice
from typing import Any
from xml.sax.saxutils import escape

from django.http import HttpResponse, StreamingHttpResponse
from django.urls import URLPattern, path
from django.utils import translation
from django.utils.http import content_disposition_header

from common.csv_out import Row, csv_text
from common.csv_out import cell as protected

MAX_WORKSHEET_ROWS = 1_048_576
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


# openpyxl's write-only mode spools to a file and gives no byte before the last row, so the package is written here.
_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_SHEET_START = (
    f'{_XML}<worksheet xmlns="{_MAIN}"><sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
    '<sheetFormatPr defaultColWidth="12" defaultRowHeight="15"/><sheetData>'
)
# Cell style 1 is text, which stays text when it is edited, and 2 is a date.
_STYLES = (
    f'<styleSheet xmlns="{_MAIN}"><numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/></numFmts>'
    '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2">'
    '<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs count="3">'
    + "".join(
        f'<xf numFmtId="{number}" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>'
        for number in (0, 49, 164)
    )
    + '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)
# What XML cannot hold, and an underscore that Excel would take for the start of such an escape.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_DAY_ZERO = date(1899, 12, 30)


class _Spout(io.RawIOBase):
    """Holds what the zip has written since it was last emptied."""

    def __init__(self) -> None:
        self.held = bytearray()

    def write(self, data: Any) -> int:
        self.held += data
        return len(data)

    def empty(self) -> bytes:
        held, self.held = self.held, bytearray()
        return bytes(held)


def _xlsx(rows: Iterator[Row]) -> Iterator[bytes]:
    spout, header, sheets = _Spout(), next(rows), 0
    with zipfile.ZipFile(spout, "w", zipfile.ZIP_DEFLATED, compresslevel=4) as package:
        ahead = list(islice(rows, 1))
        while ahead or not sheets:
            sheets += 1
            with package.open(f"xl/worksheets/sheet{sheets}.xml", "w") as sheet:
                sheet.write(_SHEET_START.encode())
                for chunk in _chunks(islice(chain([header], ahead, rows), MAX_WORKSHEET_ROWS)):
                    sheet.write("".join(map(_row, chunk)).encode())
                    if piece := spout.empty():
                        yield piece
                sheet.write(b"</sheetData></worksheet>")
            ahead = list(islice(rows, 1))
        for name, text in _other_parts(range(1, sheets + 1)).items():
            package.writestr(name, _XML + text)
    yield spout.empty()


def _row(row: Row) -> str:
    cells = "".join(["<c/>" if value is None else _cell(value) for value in row])
    return f"<row>{cells}</row>"


@lru_cache(maxsize=4096, typed=True)
def _cell(value: object) -> str:
    if isinstance(value, int | float | Decimal):
        return f"<c><v>{value + 0}</v></c>"
    if isinstance(value, date) and value.year > 1900:  # Excel takes 1900 for a leap year
        return f'<c s="2"><v>{(value - _DAY_ZERO).days}</v></c>'
    if str(value).startswith(("'", '="')):  # reading takes these for the ways in which CSV protects text
        value = protected(value)
    text = escape(_UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", str(value)))
    return f'<c s="1" t="inlineStr"><is><t>{text}</t></is></c>' if text else "<c/>"


def _other_parts(sheets: range) -> dict[str, str]:
    def relations(targets: Iterable[tuple[str, str]]) -> str:
        listed = "".join(
            f'<Relationship Id="rId{number}" Type="{_RELATION}/{kind}" Target="{target}"/>'
            for number, (kind, target) in enumerate(targets, 1)
        )
        return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{listed}</Relationships>'

    parts = [*(("worksheet", f"worksheets/sheet{number}.xml") for number in sheets), ("styles", "styles.xml")]
    types = "".join(
        f'<Override PartName="/xl/{name}" ContentType="{XLSX_TYPE.removesuffix("sheet")}{kind}+xml"/>'
        for kind, name in [("sheet.main", "workbook.xml"), *parts]
    )
    tabs = "".join(f'<sheet name="Sheet{number}" sheetId="{number}" r:id="rId{number}"/>' for number in sheets)
    return {
        "xl/styles.xml": _STYLES,
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATION}">'
        f"<bookViews><workbookView/></bookViews><sheets>{tabs}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": relations(parts),
        "_rels/.rels": relations([("officeDocument", "xl/workbook.xml")]),
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
    }
