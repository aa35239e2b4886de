"""Writes CSV that a spreadsheet opens as it was meant: Hangul intact, and text never run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Row = Sequence[object]

# Text that already starts with apostrophes gets one more, so that removing one always restores it.
_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


def cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def csv_text(rows: Iterable[Row], line_end: str = "\r\n") -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator=line_end).writerows([cell(value) for value in row] for row in rows)
    return text.getvalue()
