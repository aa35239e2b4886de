"""Opens a sheet of any format as rows of tidy text. The format is told from the content, never from the name."""

import io
import re
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from charset_normalizer import from_bytes

from common.inputs import quoted, tidy
from common.refusals import Problem, Refusal
from common.tabular import cells
from common.tabular.delimited import Delimited
from common.tabular.workbook import SIGNATURES, Workbook
from common.text import Text

# Left to choose among all that it knows, charset-normalizer misreads a Latin sheet with one Korean name.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp949", "cp1252"]
# It also counts the signs of a score sheet as noise, and so prefers their garbling in CP1252.
_SIGNS = re.compile("−|♠|♥|♦|♣".encode())
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b]")
_PADDING = "\x00\x1a"  # what some programs leave at the end of a file
_OTHER_FILES = (
    (rb"%PDF-", Text("This is a PDF, not a sheet. Use the .xlsx or CSV file that it was made from.")),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(heic|heif|mif1|avif)|II\*\x00|MM\x00\*",
        Text("This is a picture, not a sheet. Use an .xlsx, CSV or TSV file."),
    ),
    (
        rb'(?i)(\xef\xbb\xbf)?\s*(<(\?xml|!doctype|html|table|meta)\b|\{\\rtf|(\[\s*)?\{\s*")',
        Text("This format cannot be read. Save the sheet as .xlsx or CSV."),
    ),
)

_one_in_memory = threading.Lock()  # telling an encoding takes several times the size of the file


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
        if head.startswith(SIGNATURES):
            return _workbook(path, worksheet, limited)
        for signature, message in _OTHER_FILES:
            if re.match(signature, head, re.DOTALL):
                raise cells.refusal("not_a_sheet", message)
        return _text_file(path, limited)
    except OSError as error:
        message = Text("%(name)s cannot be opened: %(reason)s.", name=path.name, reason=error.strerror)
        raise cells.refusal("unreadable_file", message) from None


def grid_of_text(text: str) -> Grid:
    """Cells that were pasted."""
    return _text(Delimited(lambda: io.StringIO(text, newline=None)), limited=True)


def _encoding_of(content: bytes) -> str:
    # No language can pass this threshold. Otherwise English headings count for CP1252, and garble a few Korean names.
    match = from_bytes(_SIGNS.sub(b"-", content), cp_isolation=_ENCODINGS, language_threshold=1.1).best()
    if match is None:
        message = Text("The letters in this file cannot be read. Save it again as “CSV UTF-8” or .xlsx.")
        raise cells.not_a_sheet() if b"\x00" in content else cells.refusal("unknown_encoding", message)
    return "utf_8" if match.encoding == "ascii" else match.encoding  # it may be ASCII but for its signs


def _text_file(path: Path, limited: bool) -> Grid:
    with _one_in_memory:
        opener = partial(path.open, "r", encoding=_encoding_of(path.read_bytes()))
    with opener() as file:
        start = file.read(cells.MB).rstrip(_PADDING)
    if control := _CONTROL.search(start):
        message = Text(
            "Line %(line)s has a control character. If this is a sheet, save it again as .xlsx or CSV.",
            line=start.count("\n", 0, control.start()) + 1,
        )
        raise cells.refusal("control_character", message)
    return _text(Delimited(opener), limited)


def _text(text: Delimited, limited: bool) -> Grid:
    lines = 0
    if limited:
        with text.opener() as file:
            lines = sum(chunk.count("\n") for chunk in iter(lambda: file.read(cells.MB), ""))
    return _checked(Grid(text.rows, limited), lines + 1)


def _workbook(path: Path, wanted: str | None, limited: bool) -> Grid:
    book = Workbook(path, limited=limited)
    names = book.worksheets()
    if not names:
        raise cells.empty()
    if (name := tidy(wanted) if wanted else names[0]) not in names:
        message = Text(
            "No worksheet called “%(name)s” has anything in it. Choose from: %(all)s.",
            name=quoted(name),
            all=", ".join(names),
        )
        raise Refusal(Problem("worksheet", "unknown_worksheet", message))
    return _checked(Grid(partial(book.rows, name), limited, names, name), book.most_rows[name])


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
