"""Reads a list of names as people paste it from a chat or a spreadsheet. It checks nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from common.inputs import tidy

_MARKER = re.compile(r"^(?:[-–*•·▪●○◦①-⑳]\s*|\(?\d{1,3}(?:\)\s*|\.(?!\d)\s*))")
_LABELLED = re.compile(r"(.+?)\s*[(（\[]([^()（）\[\]]*)[)）\]]")
_COMMA = re.compile(r"[,，、;](?![^(（]*[)）])")  # but not inside a label's brackets
_YEAR = re.compile(r"\d{2,4}\s?(?:학번|기)?")
_HEADINGS = {"name", "names", "player", "players", "이름", "성명"}


@dataclass(frozen=True)
class Entry:
    line: int
    name: object
    label: object = ""


def read_pasted(text: str) -> list[Entry]:
    row = text.strip()
    if "\n" not in row and row.count("\t") > 1 and not any(map(str.isdigit, row)):
        text = text.replace("\t", ",")  # a score sheet's top row, with a name in every cell
    entries = [Entry(number, *one) for number, line in enumerate(text.splitlines(), 1) for one in _people(line)]
    return [entry for entry in entries if entry.line > 1 or str(entry.name).casefold() not in _HEADINGS]


def _people(line: str) -> Iterator[tuple[str, str]]:
    cells = [cell for cell in map(tidy, line.split("\t")) if cell]
    if len(cells) > 1 and (
        cells[0].isdigit() or cells[0].casefold() in ("no", "no.", "번호", "#") or not _bare(cells[0])
    ):
        del cells[0]
    if len(cells) > 1:
        name, label = _split(cells[0])
        yield name, label or cells[1]
        return
    parts = [part for part in map(_bare, _COMMA.split("".join(cells))) if part]
    if len(parts) == 2 and _YEAR.fullmatch(parts[1]) and not _YEAR.fullmatch(parts[0]):
        yield parts[0], parts[1]
    else:
        yield from map(_split, parts)


def _bare(text: str) -> str:
    return _MARKER.sub("", text.strip())


def _split(text: str) -> tuple[str, str]:
    found = _LABELLED.fullmatch(text := _bare(text))
    return (found[1], found[2].strip()) if found else (text, "")
