"""Which scripts and templates are checked: all but those on a list, so that a new one is never missed."""

import re
import subprocess
from collections.abc import Container
from pathlib import Path

from tools.site import ROOT

HERE = Path(__file__).resolve().parent
_SYNTAX_ERROR = re.compile(r"\): error TS1\d{3}:")


def unchecked_files() -> set[str]:
    return {line for line in (HERE / "unchecked.txt").read_text().splitlines() if not line.startswith("#")}


def checked_files(pattern: str, root: Path = ROOT) -> list[str]:
    """Committed or not."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", pattern]
    listed = subprocess.check_output(command, cwd=root, encoding="utf-8").split("\0")
    return sorted(name for name in set(listed) - unchecked_files() if (root / name).is_file())


def type_errors(report: str, unchecked: Container[str]) -> list[str]:
    """tsc cannot be told to read an imported file without checking it, so its report is sifted.

    A syntax error counts in any file, since tsc checks no types at all once it has found one.
    """
    errors = re.findall(r"^\S.*(?:\n .*)*", report, re.MULTILINE)
    return [error for error in errors if error.partition("(")[0] not in unchecked or _SYNTAX_ERROR.search(error)]
