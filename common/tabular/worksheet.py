"""Streams one worksheet's rows as text.

openpyxl's own streaming reader is several times slower, skips merged cells, and cannot tell a formula that was never
calculated from an empty cell.
"""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from typing import NamedTuple

from openpyxl.utils.cell import column_index_from_string

from common.tabular import cells
from common.tabular.workbook import LocalNames, Workbook, new_parser, parse_in_steps, unescaped, unpacking

_MERGED = re.compile(rb"mergeCell\s+ref=[\"']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})[\"']")
_DIGITS = "0123456789"


class Survey(NamedTuple):
    merged: dict[int, dict[int, int]]  # first line, then column, then last line
    most_rows: int


class Worksheet:
    def __init__(self, book: Workbook, name: str) -> None:
        self.book = book
        self.part = book.sheets[name]

    def has_content(self) -> bool:
        return any(self._stored_rows())

    @cached_property
    def survey(self) -> Survey:
        """Merged cells are listed after the rows, so they take a quick pass of their own."""
        merged: dict[int, dict[int, int]] = {}
        rows, tail = 0, b""
        with unpacking(self.book.path) as archive, archive.open(self.part) as file:
            while chunk := file.read(cells.MB):
                rows += (tail[-3:] + chunk).count(b"row>")
                for column, first, last in _MERGED.findall(tail + chunk):
                    if int(last) > int(first):
                        merged.setdefault(int(first), {})[_column(column.decode())] = int(last)
                if len(merged) > 2 * cells.MAX_ROWS:
                    raise cells.damaged()
                tail = chunk[-100:]
        return Survey(merged, rows)

    def rows(self) -> cells.Rows:
        """A cell merged downwards, such as an evening's date, is in each of its rows, in its first column."""
        merged = self.survey.merged
        running: dict[int, tuple[int, str]] = {}
        for line, row in self._stored_rows():
            if running:
                running = {column: span for column, span in running.items() if span[0] >= line}
                for column, (_, text) in running.items():
                    row.extend([""] * (column + 1 - len(row)))
                    row[column] = text
            if line in merged:
                running |= {at: (last, row[at]) for at, last in merged[line].items() if at < len(row) and row[at]}
            yield line, row

    def _stored_rows(self) -> cells.Rows:
        texts, date_styles, from_1904 = self.book.texts, self.book.date_styles, self.book.from_1904
        names, tidy, parser = LocalNames(), cells.TidyCells(), new_parser()
        ready: list[tuple[int, list[str]]] = []
        row: list[str] = []
        value: list[str] = []
        formula: list[str] = []
        cell: dict[str, str] = {}
        line, column, phonetic = 0, -1, False

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal cell, line, column, phonetic
            tag = names[tag]
            if tag == "c":
                cell = attributes
                column = _column(cell["r"].rstrip(_DIGITS)) if "r" in cell else column + 1
            elif tag == "v" or (tag == "t" and not phonetic):
                parser.CharacterDataHandler = value.append
            elif tag == "row":
                line, column = int(attributes.get("r", line + 1)), -1
            elif tag == "f":
                formula.append("=")
                parser.CharacterDataHandler = formula.append
            elif tag == "rPh":
                phonetic = True

        def end(tag: str) -> None:
            nonlocal row, phonetic
            tag = names[tag]
            if tag == "c":
                if (value or formula) and (text := shown()):
                    if not len(row) <= column < cells.MAX_COLUMNS:
                        raise cells.damaged()
                    if column > len(row):
                        row.extend([""] * (column - len(row)))
                    row.append(text)
                value.clear()
                formula.clear()
                phonetic = False
            elif tag != "row":
                parser.CharacterDataHandler = None
            elif row:
                ready.append((line, row))
                row = []

        def shown() -> str:
            kind, raw = cell.get("t", "n"), "".join(value)
            if not raw:  # a formula that gave empty text is marked "str"; any other was never calculated
                return "" if kind == "str" else " ".join("".join(formula).split())
            if kind == "n":
                return _moment(raw, from_1904) if cell.get("s", "0") in date_styles else _number(raw)
            if kind == "s":
                return texts[int(raw)]
            if kind == "b":
                return "TRUE" if raw == "1" else "FALSE"
            return raw.removesuffix("T00:00:00") if kind == "d" else tidy[unescaped(raw)]

        parser.StartElementHandler, parser.EndElementHandler = start, end
        with unpacking(self.book.path) as archive:
            for _ in parse_in_steps(archive, self.part, parser):
                if sum(map(len, (*value, *formula, *row))) > cells.MAX_ROW_LENGTH:
                    raise cells.row_too_long(line)
                yield from ready
                ready.clear()


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    return column_index_from_string(letters) - 1


@lru_cache(maxsize=1024)
def _number(raw: str) -> str:
    """To Excel's 15 digits, which hides the dust that arithmetic leaves."""
    return f"{round(float(raw), 10) + 0.0:.15g}"


@lru_cache(maxsize=1024)
def _moment(raw: str, from_1904: bool) -> str:
    days = float(raw)
    # A small number is a score or a count in a cell that once held a date, not a day in 1900.
    if 0 < days < 1 or days > 1000:
        with suppress(OverflowError):
            start = datetime.fromisoformat("1904-01-01" if from_1904 else "1899-12-30")
            moment = start + timedelta(seconds=round(days * 86_400))
            return moment.time().isoformat() if days < 1 else moment.isoformat(" ").removesuffix(" 00:00:00")
    return _number(raw)
