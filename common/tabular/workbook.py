"""Opens an .xlsx file: its worksheets, and the texts and number formats that they share."""

import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError
from xml.parsers import expat

from defusedxml.ElementTree import fromstring
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.escape import unescape

from common.tabular import cells
from common.text import Text

_LARGEST_INDEX = 16 * cells.MB  # of the parts that are read whole
_MAX_TEXTS = 5_000_000
_EAST_ASIAN_DATES = {*range(27, 32), *range(34, 37), *range(50, 59)}  # built in, as 2026년 3월 5일 is
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, ParseError, EOFError, OSError, RuntimeError)


@contextmanager
def unpacking(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except (*_DAMAGE, ValueError, LookupError, OverflowError):
        raise cells.damaged() from None


def new_parser() -> expat.XMLParserType:
    def refuse(*_: object) -> None:
        raise cells.damaged()  # no spreadsheet writes a DTD, and its entities could fill the memory

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse
    return parser


def parse_in_steps(archive: zipfile.ZipFile, part: str, parser: expat.XMLParserType) -> Iterator[None]:
    with archive.open(part) as file:
        while chunk := file.read(64 * 1024):
            parser.Parse(chunk)
            if file.tell() - parser.CurrentByteIndex > cells.MAX_ROW_LENGTH:
                raise cells.damaged()  # one endless tag, which the parser would hold whole
            yield
    parser.Parse(b"", True)
    yield


class LocalNames(dict[str, str]):
    """Tags without the prefix that some programs give them."""

    def __missing__(self, tag: str) -> str:
        if len(self) > 1000:
            raise cells.damaged()
        return self.setdefault(tag, tag.rpartition(":")[2])


class Workbook:
    def __init__(self, path: Path, *, limited: bool) -> None:
        self.path = path
        self.limited = limited
        with unpacking(path) as archive:
            _check(archive, limited)
            main = next((part for kind, part in _links(archive, "").values() if kind == "officeDocument"), "")
            if not main.endswith(".xml") or not (book := _tree(archive, main)).tag.endswith("workbook"):
                raise cells.not_a_sheet()
            links = _links(archive, main)
            self.parts = dict(links.values())
            self.from_1904 = any(one.get("date1904") in ("1", "true") for one in book.iterfind("{*}workbookPr"))
            self.sheets: dict[str, str] = {}
            for sheet in sorted(
                book.iterfind("{*}sheets/{*}sheet"), key=lambda s: s.get("state", "visible") != "visible"
            ):
                kind, part = links[next((value for key, value in sheet.items() if key.endswith("}id")), "")]
                if kind == "worksheet":
                    self.sheets[cells.TidyCells()[sheet.attrib["name"]]] = part
            self.date_styles = _date_styles(_tree(archive, self.parts["styles"])) if "styles" in self.parts else set()

    @cached_property
    def texts(self) -> list[str]:
        found: list[str] = []
        pieces: list[str] = []
        names, tidy, parser = LocalNames(), cells.TidyCells(), new_parser()
        phonetic = False

        def start(tag: str, _: object) -> None:
            nonlocal phonetic
            if names[tag] == "rPh":
                phonetic = True
            elif names[tag] == "t" and not phonetic:
                parser.CharacterDataHandler = pieces.append

        def end(tag: str) -> None:
            nonlocal phonetic
            parser.CharacterDataHandler = None
            if names[tag] == "rPh":
                phonetic = False
            elif names[tag] == "si":
                found.append(tidy[unescaped("".join(pieces))])
                pieces.clear()

        parser.StartElementHandler, parser.EndElementHandler = start, end
        if "sharedStrings" in self.parts:
            with unpacking(self.path) as archive:
                for _ in parse_in_steps(archive, self.parts["sharedStrings"], parser):
                    if sum(map(len, pieces)) > cells.MAX_ROW_LENGTH or (self.limited and len(found) > _MAX_TEXTS):
                        raise cells.damaged()
        return found


def unescaped(text: str) -> str:
    """Excel writes a character that XML cannot hold as _x000D_."""
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace") if "_x" in text else text


def _check(archive: zipfile.ZipFile, limited: bool) -> None:
    names = archive.namelist()
    if "content.xml" in names or "xl/workbook.bin" in names or "Index/Document.iwa" in names:
        raise cells.refusal("other_format", Text("This format cannot be read. Save the sheet as .xlsx or CSV."))
    if "_rels/.rels" not in names:
        raise cells.refusal("not_a_sheet", Text("This is a zip archive, not a sheet. Unpack it and choose the sheet."))
    # zipfile never unpacks more than an entry declares, so the declared sizes can be trusted.
    if limited and sum(entry.file_size for entry in archive.infolist()) > cells.MAX_UNPACKED:
        message = Text("A workbook is at most %(limit)s MB when unpacked.", limit=cells.MAX_UNPACKED // cells.MB)
        raise cells.too_large("unpacked_too_large", message)
    if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in archive.infolist()):
        raise cells.damaged()


def _tree(archive: zipfile.ZipFile, part: str) -> Element:
    if archive.getinfo(part).file_size > _LARGEST_INDEX:
        raise cells.damaged()
    with archive.open(part) as file:
        return fromstring(file.read(_LARGEST_INDEX), forbid_dtd=True)


def _links(archive: zipfile.ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """The kind and the path of each part that this one refers to, by its id."""
    folder, name = posixpath.split(part)
    return {
        link.attrib["Id"]: (
            posixpath.basename(link.attrib["Type"]),
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for link in _tree(archive, posixpath.join(folder, "_rels", f"{name}.rels"))
    }


def _date_styles(styles: Element) -> set[str]:
    formats = dict(BUILTIN_FORMATS)
    for own in styles.iterfind("{*}numFmts/{*}numFmt"):
        formats[int(own.attrib["numFmtId"])] = own.get("formatCode", "")[:255]
    dates = _EAST_ASIAN_DATES - set(formats) | {number for number, code in formats.items() if is_date_format(code)}
    used = (int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index) for index, number in enumerate(used) if number in dates}
