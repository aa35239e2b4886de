"""Reads text whose cells are parted by commas, semicolons, tabs or pipes."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TextIO

from common.tabular import cells
from common.text import Text

_SEPARATORS = "\t;|,"  # the first wins a tie: commas are the likeliest to be part of a cell
_FENCE = re.compile("```[a-z]*")  # around text that was copied from a chat
_DECLARED = re.compile(r'"?sep=([\t;|,:])"?[\t;|, ]*[\r\n]*', re.IGNORECASE)


class Delimited:
    def __init__(self, opener: Callable[[], TextIO]) -> None:
        self.opener = opener
        with opener() as file:
            start = file.read(cells.MB // 4)
        lines = start.lstrip("\ufeff").splitlines(keepends=True)
        declared = _DECLARED.fullmatch(lines[0]) if lines else None
        self.declared = declared is not None
        sample = list(islice(filter(str.strip, lines), 200))
        self.separator = declared[1] if declared else max(_SEPARATORS, key=lambda s: _fit(sample, s))

    def rows(self) -> cells.Rows:
        tidy = cells.TidyCells().__getitem__
        for line, record in self._records():
            row = cells.trimmed(list(map(tidy, record)))
            if len(row) > cells.MAX_COLUMNS:
                raise cells.row_too_long(line)
            if row and not (len(row) == 1 and _FENCE.fullmatch(row[0])):
                yield line, row

    def _records(self) -> cells.Rows:
        taken: list[str] = []  # the text of the record being read
        line = 1
        size = 0

        def feed(file: TextIO) -> Iterator[str]:
            nonlocal size, line
            while text := file.readline(cells.MAX_ROW_LENGTH + 1):
                if (size := size + len(text)) > cells.MAX_ROW_LENGTH:
                    raise cells.row_too_long(line)
                taken.append(text)
                yield text.strip("\ufeff\x00\x1a")
            if taken:
                raise _open_quote(line)

        with self.opener() as file:
            if self.declared:
                file.readline()  # Excel hides this line, so it has no number
            try:
                for record in csv.reader(feed(file), delimiter=self.separator, skipinitialspace=True):
                    if len(taken) > 1:
                        # Two stray quotation marks would otherwise swallow the rows between them.
                        taken[0] = taken[0].lstrip("\ufeff")
                        list(csv.reader(taken, delimiter=self.separator, skipinitialspace=True, strict=True))
                    taken.clear()
                    size = 0
                    if record:
                        yield line, record
                    line += 1
            except csv.Error:
                raise (_open_quote if len(taken) > 1 else cells.row_too_long)(line) from None


def _open_quote(line: int) -> Exception:
    return cells.refusal("open_quote", Text("Line %(line)s opens a quotation mark and never closes it.", line=line))


def _fit(sample: list[str], separator: str) -> int:
    """How many lines the separator splits, counting twice those that agree on the number of cells."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        for record in csv.reader(sample, delimiter=separator, skipinitialspace=True):
            if len(record) > 1:
                widths[len(record)] += 1
    return widths.total() + max(widths.values(), default=0)
