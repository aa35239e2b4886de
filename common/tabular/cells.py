"""What the readers of every format share: the limits, the refusals, and a cell's tidy text."""

import re
from collections.abc import Iterator

from common.csv_out import cell as protected
from common.inputs import tidy
from common.refusals import Problem, Refusal, TooLarge
from common.text import Text

MB = 1024 * 1024
MAX_BYTES = 100 * MB
MAX_UNPACKED = 500 * MB
MAX_MEMORY = 500 * MB  # for reading a workbook
MAX_ROWS = 1_000_000
MAX_COLUMNS = 16_384  # as many as Excel has
MAX_ROW_LENGTH = MB

Rows = Iterator[tuple[int, list[str]]]

_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')


def refusal(code: str, message: Text) -> Refusal:
    return Refusal(Problem("file", code, message))


def too_large(code: str, message: Text) -> Refusal:
    return TooLarge(Problem("file", code, message))


def empty() -> Refusal:
    return refusal("empty_file", Text("This sheet is empty."))


def damaged() -> Refusal:
    return refusal("damaged_file", Text("This file is damaged or cut short. Save it again as .xlsx or CSV."))


def not_a_sheet() -> Refusal:
    return refusal("not_a_sheet", Text("This file is not a sheet. Use an .xlsx, CSV or TSV file."))


def too_many_rows() -> Refusal:
    return too_large("too_many_rows", Text("A sheet has at most %(limit)s rows.", limit=f"{MAX_ROWS:,}"))


def row_too_long(line: int) -> Refusal:
    return refusal("row_too_long", Text("Line %(line)s is too long to be a row of a sheet.", line=line))


def trimmed(row: list[str]) -> list[str]:
    while row and not row[-1]:
        row.pop()
    return row


class TidyCells(dict[str, str]):
    """Each cell's tidy text, remembered, because a sheet repeats the same few values."""

    def __missing__(self, raw: str) -> str:
        text = tidy(raw)
        if text.startswith("'") and protected(text[1:]) != text[1:]:
            text = text[1:]
        elif found := _KEPT_AS_TEXT.fullmatch(text):
            text = found[1].strip()
        if len(self) > 20_000:
            self.clear()
        if len(raw) < 200:
            self[raw] = text
        return text
