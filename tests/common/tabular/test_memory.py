"""Each case runs in a process of its own, which Linux caps at 1.5 GB, and reports the most memory that it held."""

import subprocess
import sys

import pytest
import xlsxwriter

from tests.common.tabular.workbooks import SAMPLES, ods

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (1500 << 20, 1500 << 20))
%s
own = next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(outcome, int(own) >> 10, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)
"""
READ = """
from pathlib import Path
from common.refusals import Refusal
from common.tabular import cells, grid
cells.MAX_MEMORY = int(sys.argv[2]) * cells.MB or cells.MAX_MEMORY
try:
    outcome = next(grid.open_grid(Path(sys.argv[1])).rows())[1][0]
except Refusal as refusal:
    outcome = refusal.problems[0].code
"""
WRITE = """
from common.tabular import writing
writing.MAX_ROWS_IN_MEMORY = 100
rows = ([f"{number:02000}"] for number in range(int(sys.argv[1])))
outcome = sum(map(len, writing.pieces(rows, writing.FileType.XLSX)))
"""


def capped(code, *arguments):
    """The outcome, and the peak in MB of the process and of the reader that it started."""
    command = [sys.executable, "-c", CAPPED % code, *map(str, arguments)]
    done = subprocess.run(command, cwd=SAMPLES.parents[3], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    outcome, own, reader = done.stdout.split()
    return outcome, int(own), int(reader)


def xlsx(path, places, text="Mina"):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for row, column in places:
            sheet.write_string(row, column, text)


HUNGRY = {
    "a far-off cell": lambda path: xlsx(path, [(0, 0), (999_999, 29)]),
    "a cell that needs more than the system has": lambda path: xlsx(path, [(0, 0), (999_999, 98)]),
    "the very last cell": lambda path: xlsx(path, [(0, 0), (1_048_575, 16_383)]),
    "one long text in many cells": lambda path: xlsx(path, [(row, 0) for row in range(20_000)], "x" * 32_000),
    "the last cell of an xls": lambda path: path.write_bytes((SAMPLES / "far-off-cell.xls").read_bytes()),
    "repeated cells in an ods": lambda path: path.write_bytes(ods([["Mina"] * 20], repeated=1_000_000)),
}


@pytest.mark.parametrize("kind", HUNGRY)
@pytest.mark.parametrize(("cap", "most"), [(100, 250), pytest.param(0, 650, marks=pytest.mark.slow)])
def test_a_small_workbook_that_would_fill_the_memory_is_refused(tmp_path, kind, cap, most):
    HUNGRY[kind](tmp_path / "sheet")
    outcome, own, reader = capped(READ, tmp_path / "sheet", cap)
    assert outcome == "unpacked_too_large"
    assert own < 60
    assert reader < most


def test_a_stray_cell_that_fits_under_the_cap_is_no_obstacle(tmp_path):
    xlsx(tmp_path / "sheet", [(0, 0), (5000, 50)])
    assert capped(READ, tmp_path / "sheet", 100)[0] == "Mina"


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "cp949", "utf-16"])
def test_the_largest_text_file_is_opened_within_500_mb(tmp_path, encoding):
    line = "민아,소라,2026-03-05," + "played,4,-2,2,-2,-2," * 6 + "\n"
    (tmp_path / "sheet").write_text(line * (100 * 2**20 // len(line.encode(encoding))), encoding)
    outcome, own, _ = capped(READ, tmp_path / "sheet", 0)
    assert outcome == "민아"
    assert own < 500


def test_writing_a_long_workbook_takes_no_more_memory_than_a_short_one():
    assert capped(WRITE, 10_000)[1] < capped(WRITE, 200)[1] + 10  # the long one holds 20 MB of text
