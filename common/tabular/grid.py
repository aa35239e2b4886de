"""Opens a sheet of any format as rows of tidy text. The format is told from the content, never from the name."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from common.inputs import quoted, tidy
from common.refusals import Problem, Refusal
from common.tabular import cells
from common.tabular.decoding import encoding_of
from common.tabular.delimited import Delimited
from common.tabular.workbook import Workbook
from common.tabular.worksheet import Worksheet
from common.text import Text

_OTHER_FILES = (
    (rb"%PDF-", Text("This is a PDF, not a sheet. Use the .xlsx or CSV file that it was made from.")),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(heic|heif|mif1|avif)|II\*\x00|MM\x00\*",
        Text("This is a picture, not a sheet. Use an .xlsx, CSV or TSV file."),
    ),
    (
        rb"\xd0\xcf\x11\xe0",
        Text("This is an old Office file (.xls) or has a password. Save it as .xlsx or CSV, without a password."),
    ),
    (
        rb'(?i)(\xef\xbb\xbf)?\s*(<(\?xml|!doctype|html|table|meta)\b|\{\\rtf|(\[\s*)?\{\s*")',
        Text("This format cannot be read. Save the sheet as .xlsx or CSV."),
    ),
)


@dataclass(frozen=True)
class Grid:
    source: Callable[[], cells.Rows]
    limited: bool = True
    worksheets: list[str] = field(default_factory=list)  # those with content, hidden ones last
    worksheet: str | None = None

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row with content, and its line number. Damage far into a file is refused when it is reached."""
        for count, row in enumerate(self.source()):
            if count == cells.MAX_ROWS and self.limited:
                raise cells.too_many_rows()
            yield row


def open_grid(path: Path, *, worksheet: str | None = None, limited: bool = True) -> Grid:
    try:
        if limited and path.stat().st_size > cells.MAX_BYTES:
            message = Text("A sheet is at most %(limit)s MB.", limit=cells.MAX_BYTES // cells.MB)
            raise cells.too_large("file_too_large", message)
        with path.open("rb") as file:
            head = file.read(256)
        if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return _workbook(path, worksheet, limited)
        for signature, message in _OTHER_FILES:
            if re.match(signature, head, re.DOTALL):
                raise cells.refusal("not_a_sheet", message)
        encoding = encoding_of(path)
        return _text(Delimited(lambda: path.open(encoding=encoding)), limited)
    except OSError as error:
        message = Text("%(name)s cannot be opened: %(reason)s.", name=path.name, reason=error.strerror)
        raise cells.refusal("unreadable_file", message) from None


def grid_of_text(text: str) -> Grid:
    """Cells that were pasted."""
    return _text(Delimited(lambda: io.StringIO(text, newline=None)), limited=True)


def _text(text: Delimited, limited: bool) -> Grid:
    lines = 0
    if limited:
        with text.opener() as file:
            lines = sum(chunk.count("\n") for chunk in iter(lambda: file.read(cells.MB), ""))
    return _checked(Grid(text.rows, limited), lines + 1)


def _workbook(path: Path, wanted: str | None, limited: bool) -> Grid:
    book = Workbook(path, limited=limited)
    names = [name for name in book.sheets if Worksheet(book, name).has_content()]
    if not names:
        raise cells.empty()
    if (name := tidy(wanted) if wanted else names[0]) not in names:
        message = Text(
            "No worksheet called “%(name)s” has anything in it. Choose from: %(all)s.",
            name=quoted(name),
            all=", ".join(names),
        )
        raise Refusal(Problem("worksheet", "unknown_worksheet", message))
    sheet = Worksheet(book, name)
    return _checked(Grid(sheet.rows, limited, names, name), sheet.survey.most_rows)


def _checked(grid: Grid, most_rows: int) -> Grid:
    """Empty rows do not count, so a sheet that may be just past the limit is read through to find out."""
    if grid.limited and most_rows > 2 * cells.MAX_ROWS:
        raise cells.too_many_rows()
    if grid.limited and most_rows > cells.MAX_ROWS:
        for _ in grid.rows():
            pass
    if not any(grid.rows()):
        raise cells.empty()
    return grid
