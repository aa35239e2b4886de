import io
import random
import unicodedata
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from common.csv_out import csv_text
from common.refusals import Refusal
from common.tabular import cells
from common.tabular.grid import grid_of_text, open_grid
from tests.common.tabular.workbooks import SAMPLES, ods, zipped

SHEET = "봄학기, 2026\n\n날짜~민아~똠\n3월 5일~ +4 ~-4~~\n~~\n~2~-2\n"
ROWS = [(3, ["날짜", "민아", "똠"]), (4, ["3월 5일", "+4", "-4"]), (6, ["", "2", "-2"])]
PART = "xl/worksheets/sheet2.xml"


@pytest.fixture
def opened(tmp_path):
    def open_bytes(content, **options):
        (tmp_path / "sheet.txt").write_bytes(content)
        return open_grid(tmp_path / "sheet.txt", **options)

    return open_bytes


def workbook_parts():
    book = Workbook()
    sheet = book.create_sheet("봄")
    for row in (["Title"], [], [date(2026, 3, 5), 4.0, " 민아 "], [None, 0.1 * 30, "=SUM(B3:B4)"], [None, -2]):
        sheet.append(row)
    sheet.merge_cells("A1:C1")
    sheet.merge_cells("A3:A4")
    book.create_sheet("가을").append(["준"])
    book.save(content := io.BytesIO())
    with zipfile.ZipFile(content) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "docProps" not in name}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949"])
@pytest.mark.parametrize(("separator", "end"), [(",", "\r\n"), (";", "\n"), ("\t", "\r"), ("|", "\n")])
def test_text_is_read_however_it_was_saved(opened, encoding, separator, end):
    grid = opened(SHEET.replace("~", separator).replace("\n", end).encode(encoding))
    assert list(grid.rows())[1:] == list(grid.rows())[1:] == ROWS
    assert grid.worksheets == []


@pytest.mark.parametrize("encoding", ["cp949", "utf-8"])
def test_one_korean_name_survives_in_a_long_english_sheet(opened, encoding):
    lines = ["Autumn,played,Alex,defender,hearts,-3\n"] * 500
    lines[150] = "Autumn,played,민아,declarer,hearts,6\n"
    assert dict(opened("".join(lines).encode(encoding)).rows())[151][2] == "민아"


@pytest.mark.parametrize("name", ["José", "Ángel", "Jürgen", "D’Arcy", "Conceição"])
def test_western_names_are_not_read_as_korean(opened, name):
    assert list(opened(f"name,total\r\n{name},4".encode("cp1252")).rows()) == [(1, ["name", "total"]), (2, [name, "4"])]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("```csv\na,b\n```", [(2, ["a", "b"])]),
        ("sep=;\na,b;c", [(1, ["a,b", "c"])]),
        ("A;B\n4,00;-4,00\n2,00;-2,00", [(1, ["A", "B"]), (2, ["4,00", "-4,00"]), (3, ["2,00", "-2,00"])]),
        ('a,"two\nlines"\nb,c', [(1, ["a", "two lines"]), (2, ["b", "c"])]),
        (unicodedata.normalize("NFD", "민아\t\u200b준"), [(1, ["민아", "준"])]),
        (csv_text([["=1+1", "'-x", "'tis", '="a"']]), [(1, ["=1+1", "'-x", "'tis", '="a"'])]),
    ],
)
def test_cells_are_tidy_and_numbered_as_a_spreadsheet_shows_them(text, rows):
    assert list(grid_of_text(text).rows()) == rows


def test_a_workbook_gives_dates_numbers_merged_cells_and_uncalculated_formulas(opened):
    grid = opened(content := zipped(workbook_parts()))
    assert (grid.worksheets, grid.worksheet) == (["봄", "가을"], "봄")
    assert dict(grid.rows()) == {
        1: ["Title"],
        3: ["2026-03-05", "4", "민아"],
        4: ["2026-03-05", "3", "=SUM(B3:B4)"],
        5: ["", "-2"],
    }
    assert list(opened(content, worksheet="가을").rows()) == [(1, ["준"])]
    with pytest.raises(Refusal, match="Choose from: 봄, 가을"):
        opened(content, worksheet="Sheet")


def test_shared_texts_and_calculated_formulas_are_read_as_excel_writes_them(opened):
    parts, links = workbook_parts(), "xl/_rels/workbook.xml.rels"
    link = b'<Relationship Id="t" Type="x/sharedStrings" Target="sharedStrings.xml"/></Relationships>'
    parts[links] = parts[links].replace(b"</Relationships>", link)
    parts["xl/sharedStrings.xml"] = (
        "<sst><si><t/></si><si><r><t>민</t></r><r><t>아_x000D_</t></r><rPh><t>x</t></rPh></si></sst>"
    )
    parts[PART] = (
        '<worksheet><sheetData><row r="7"><c r="B7" t="s"><v>1</v></c><c><f>1+1</f><v>2</v></c>'
        '<c t="str"><f>""</f><v/></c><c t="e"><v>#REF!</v></c><c t="s"><v>0</v></c></row></sheetData></worksheet>'
    )
    assert list(opened(zipped(parts)).rows()) == [(7, ["", "민아", "2", "", "#REF!"])]


@pytest.mark.parametrize(
    "content",
    [(SAMPLES / "spring.xls").read_bytes(), ods([[None], [None, "날짜", "민아"], [None, date(2026, 3, 5), -4]])],
    ids=["xls", "ods"],
)
def test_older_and_open_workbooks_are_read_whatever_they_are_called(opened, content):
    grid = opened(content)
    assert (grid.worksheet, dict(grid.rows())) == ("봄", {2: ["", "날짜", "민아"], 3: ["", "2026-03-05", "-4"]})


def test_an_inline_string_with_a_value_too_is_read_once_from_a_part_named_in_capitals(opened):
    parts = workbook_parts()
    del parts[PART]
    cell = '<c r="A1" t="inlineStr"><v>31</v><is><t>31</t></is></c>'
    parts["xl/worksheets/Sheet2.xml"] = f'<worksheet><sheetData><row r="1">{cell}</row></sheetData></worksheet>'
    assert list(opened(zipped(parts)).rows()) == [(1, ["31"])]


def test_a_workbook_that_takes_too_long_is_refused(opened, monkeypatch):
    monkeypatch.setattr("common.tabular.workbook.MAX_SECONDS", 0)
    with pytest.raises(Refusal, match="too large to read"):
        opened(zipped(workbook_parts()))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf,,\r\n \r\n", "empty"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (b"\xd0\xcf\x11\xe0", "has a password"),
        (b"<html><table>", "format"),
        (bytes(range(256)), "not a sheet"),
        (zipped({"a.csv": "a"}), "zip archive"),
        (zipped(workbook_parts())[:-50], "damaged"),
        (zipped(workbook_parts() | {PART: '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "damaged"),
        ("민아,소라,다미".encode()[:-1], "letters"),
        ("민아,소라".encode("cp949") + b"\xff,", "letters"),
        (b'a,b\n1,"x\n2,y\n3,"z"\n', "Line 2 opens"),
        (b"name,team\nMi\0na,KAIST\nJoon,SNU", "Line 2 has a control"),
        (b"," * 2**21, "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_the_cause(opened, content, cause):
    with pytest.raises(Refusal, match=cause):
        list(opened(content).rows())


@pytest.mark.parametrize(
    ("limit", "code"),
    [
        ("MAX_BYTES", "file_too_large"),
        ("MAX_UNPACKED", "unpacked_too_large"),
        ("MAX_MEMORY", "unpacked_too_large"),
        ("MAX_ROWS", "too_many_rows"),
    ],
)
def test_a_limit_is_refused_on_opening_unless_it_is_lifted(opened, monkeypatch, limit, code):
    monkeypatch.setattr(cells, limit, 3)
    with pytest.raises(Refusal) as refused:
        opened(content := zipped(workbook_parts()))
    assert refused.value.problems[0].code == code
    assert len(list(opened(content, limited=False).rows())) == 4


@pytest.mark.parametrize("rounds", [150, pytest.param(20_000, marks=pytest.mark.sweep)])
def test_a_mangled_file_is_read_or_refused(opened, rounds):
    dice, parts, outcomes = random.Random(1), workbook_parts(), set()
    texts = [SHEET.replace("~", ",").encode(encoding) for encoding in ("utf-8", "utf-16", "utf-16-be", "cp949")]

    def mangled(content):
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(content) + 1)
            junk = dice.choice([dice.randbytes(1), b"", b'"', b"9" * 30, b"-1", b"e999", b"\n", b"Z"])
            content = content[:at] + junk + content[at + dice.choice([0, 1, len(junk)]) :]
        return content

    whole = zipped(parts)
    for turn in range(rounds):
        name = dice.choice([PART, dice.choice(list(parts))])
        if turn % 30:  # each workbook starts a process, so most turns go to text
            content = mangled(dice.choice(texts))
        else:
            content = mangled(whole) if turn % 120 == 0 else zipped(parts | {name: mangled(parts[name])})
        try:
            assert all(row[-1].encode() for _, row in opened(content).rows())
            outcomes.add("read")
        except Refusal as refusal:
            outcomes.add(refusal.problems[0].code)
    assert outcomes >= {"read", "damaged_file", "open_quote"}


def test_a_short_utf_8_sheet_keeps_its_minus_signs(opened):
    sheet = "Name\tTotal\nAri\t9\nBo\t−2\nCleo\t−3\nDan\t−4\n"
    assert [cells[1] for _, cells in opened(sheet.encode()).rows()] == ["Total", "9", "−2", "−3", "−4"]


@pytest.mark.parametrize("inside", [b"<v>17</v><is><t>17</t></is>", b"<is><t>17</t></is><v>17</v>"])
def test_a_cell_with_inline_text_and_a_value_is_read_once(opened, inside):
    parts = workbook_parts()
    row = b'<row r="9"><c r="A9" t="inlineStr">%s</c></row></sheetData>' % inside
    parts[PART] = parts[PART].replace(b"</sheetData>", row)
    assert list(opened(zipped(parts)).rows())[-1] == (9, ["17"])


@pytest.mark.parametrize("spell", [str.upper, str.lower, str.title])
def test_the_case_of_a_workbooks_part_names_does_not_matter(opened, spell):
    parts = workbook_parts()
    rows = list(opened(zipped(parts)).rows())
    assert list(opened(zipped({spell(name): part for name, part in parts.items()})).rows()) == rows
