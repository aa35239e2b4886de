"""Opens an .xlsx, .xls or .ods file: bounds its size, and has `workbook_process.py` read it under a cap on memory."""

import io
import json
import shutil
import subprocess
import sys
import threading
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from common.refusals import Refusal
from common.tabular import cells, workbook_process
from common.text import Text

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", _OLD_OFFICE)
MAX_SECONDS = 120

_one_at_a_time = threading.Lock()  # or uploads that arrive together would each get the whole cap


class Workbook:
    def __init__(self, path: Path, *, limited: bool) -> None:
        self.packed = zipfile.ZipFile(io.BytesIO(_read(path, _suffix(path, limited), limited)))
        index, tidy = json.loads(self.packed.read("index")), cells.TidyCells()
        self.parts = {tidy[name]: str(number) for number, (name, _) in enumerate(index)}
        self.most_rows: dict[str, int] = {tidy[name]: count for name, count in index}

    def worksheets(self) -> list[str]:
        """Those with content, hidden ones last."""
        return [name for name in self.parts if any(self.rows(name))]

    def rows(self, worksheet: str) -> cells.Rows:
        tidy = cells.TidyCells().__getitem__
        with self.packed.open(self.parts[worksheet]) as file:
            for record in file:
                line, texts = json.loads(record)
                if len(texts) > cells.MAX_COLUMNS or sum(map(len, texts)) > cells.MAX_ROW_LENGTH:
                    raise cells.row_too_long(line)
                if row := cells.trimmed(list(map(tidy, texts))):
                    yield line, row


def _suffix(path: Path, limited: bool) -> str:
    """calamine goes by a file's name, which an upload may have wrong."""
    with path.open("rb") as file:
        if file.read(4) == _OLD_OFFICE:
            return ".xls"
    try:
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise cells.damaged() from None
    names = {entry.filename.lower() for entry in entries}
    if names & {"xl/workbook.bin", "index/document.iwa"}:
        raise cells.refusal("other_format", Text("This format cannot be read. Save the sheet as .xlsx or CSV."))
    if names & {"word/document.xml", "ppt/presentation.xml"}:
        raise cells.not_a_sheet()
    if not names & {"_rels/.rels", "content.xml"}:
        raise cells.refusal("not_a_sheet", Text("This is a zip archive, not a sheet. Unpack it and choose the sheet."))
    if limited and sum(entry.file_size for entry in entries) > cells.MAX_UNPACKED:
        message = Text("A workbook is at most %(limit)s MB when unpacked.", limit=cells.MAX_UNPACKED // cells.MB)
        raise cells.too_large("unpacked_too_large", message)
    return ".ods" if "content.xml" in names else ".xlsx"


def _read(path: Path, suffix: str, limited: bool) -> bytes:
    with _one_at_a_time, TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy = shutil.copyfile(path, Path(folder, "workbook" + suffix))
        command = [sys.executable, "-P", workbook_process.__file__, str(copy), str(cells.MAX_MEMORY if limited else 0)]
        try:
            done = subprocess.run(command, capture_output=True, timeout=MAX_SECONDS if limited else None)
        except subprocess.TimeoutExpired:
            raise _too_large() from None
    if done.returncode == 0:
        return done.stdout
    if done.returncode == 1:  # Python's own failure, which is not the file's fault
        raise RuntimeError(done.stderr.decode(errors="replace"))
    if done.returncode != workbook_process.DAMAGED:
        raise _too_large()  # it stopped at the cap, or the system ran out of memory first
    if suffix == ".xls":
        message = Text("This Office file has a password, is damaged or is not a sheet. Save it as .xlsx or CSV.")
        raise cells.refusal("not_a_sheet", message)
    raise cells.damaged()


def _too_large() -> Refusal:
    message = Text("This workbook is too large to read. Delete any cells far from the table, or save it as CSV.")
    return cells.too_large("unpacked_too_large", message)
