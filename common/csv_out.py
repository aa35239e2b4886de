"""Writes CSV that a spreadsheet opens as it was meant: Hangul intact, and text never run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

Row = Sequence[object]

# Text that already starts with apostrophes gets one more, so that removing one always restores it.
_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


def cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def csv_text(rows: Iterable[Row], line_end: str = "\r\n") -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator=line_end).writerows([cell(value) for value in row] for row in rows)
    return text.getvalue()


def csv_download(rows: Iterable[Row], filename: str) -> HttpResponse:
    response = HttpResponse(csv_text(rows).encode("utf-8-sig"), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(as_attachment=True, filename=filename) or ""
    return response
