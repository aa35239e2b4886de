"""Reads a list of people from a sheet, or as it is pasted from a chat. The names themselves are checked elsewhere.

With `teams`, the label is a university or team, which a draw keeps apart. Without, it only tells namesakes apart.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from common.inputs import tidy
from common.refusals import Problem, Refusal
from common.tabular.cells import refusal
from common.tabular.grid import Grid, grid_of_text, open_grid
from common.tabular.values import heading_key, is_blank
from common.text import Text

MAX_LINE_LENGTH = 5000
MAX_LINES = 10_000
_LINES_ABOVE_HEADINGS = 30

_MARKER = re.compile(r"^(?:[-–*•·▪●○◦①-⑳]\s*|\(?\d{1,3}(?:\)\s*|\.(?!\d)\s*))")
_LABELLED = re.compile(r"(.+?)\s*[(（\[]([^()（）\[\]]*)[)）\]]")
_COMMA = re.compile(r"[,，、;](?![^(（]*[)）])")  # but not inside a label's brackets
_YEAR = re.compile(r"\d{2,4}\s?(?:학번|기)?")
_NAME_AND_TEAM = re.compile(r"^([^,\t(（\n]+),([^,\t(（\n]+)$", re.MULTILINE)

# These match a heading's key. A sign-up form's headings are questions, so some allow words around them.
_NAME = re.compile(
    r"(your|full|player|entrant|member|participant)?names?(이름|성명)?|what(is|s)yourname"
    r"|(참가자|선수|회원|플레이어)?(이름|성명|성함)(name|[을은].*)?|(참가자|선수|회원)명"
)
_PERSON = re.compile(r"(player|entrant|member|participant)s?|nickname|참가자|선수|회원|플레이어|닉네임")
_GIVEN, _FAMILY = re.compile("firstname|givenname"), re.compile("lastname|familyname|surname|성")
_TEAM = re.compile(
    r"(your)?(teams?|university|uni|univ|school|college|club|affiliation)(name)?"
    r"|(소속|출신)?(팀|학교|대학교?|동아리|소속)(명|이름|팀|학교|동아리|team|university|school|[을를은는].*)?"
)
_LABEL = re.compile(r"label|(entry)?year|class|cohort|라벨|구분|학번|기수|입학[년연]도")
_HINT = re.compile(
    r"(?<=.)\s*(?:[(（\[*※?:：/]|\s[-–]\s|\s(?:예시?|ex|e\.g|for example|example)\s*[):.,]).*", re.IGNORECASE
)
_STAMP = re.compile(
    r"timestamp|타임스탬프|(start|completion|submission)time|submitted(at|on)?|(응답|제출)(일시|시간|시각)"
)
_ABOUT_A_NAME = re.compile("name|이름|성명|성함")
_NOT_THEIR_NAME = re.compile("user|nick|team|school|club|university|friend|팀|학교|동아리|사용자|입금|추천|친구")
_ABOUT_A_TEAM = re.compile("team|school|university|club|학교|대학|소속|동아리")
_NOT_A_TEAM = re.compile("mail|year|메일|학번|학년|학과")
_WHEN = re.compile(r"\d{1,4}[-./] ?\d\d?[-./] ?\d{1,4}\b.*")
_TOTAL = re.compile(r"(total|sum|count|합계|총계|총원|총인원|인원)\d*명?|총\d+명")


@dataclass(frozen=True)
class ListedPerson:
    line: int
    name: object
    label: object = ""


@dataclass(frozen=True)
class Headings:
    line: int
    row: list[str]
    name: list[int]  # two columns if the family name has its own
    label: int | None


def open_roster(path: Path) -> Grid:
    """Of a workbook, the first worksheet that has a heading for names."""
    first = open_grid(path)
    if not has_headings(first):
        for name in first.worksheets[1:10]:
            if has_headings(other := open_grid(path, worksheet=name)):
                return other
    return first


def has_headings(grid: Grid) -> bool:
    return _headings(grid, teams=False) is not None


def read_people(grid: Grid, *, teams: bool = False) -> list[ListedPerson]:
    rows = list(islice(grid.rows(), MAX_LINES + 1))
    if len(rows) > MAX_LINES:
        raise refusal("too_many", Text("A list of people has at most %(limit)s lines.", limit=MAX_LINES))
    if headings := _headings(grid, teams):
        return list(_under(headings, rows, teams))
    if len(rows) == 1 and len(rows[0][1]) > 2:
        return [ListedPerson(rows[0][0], *_split(cell[:MAX_LINE_LENGTH])) for cell in rows[0][1] if cell]
    widths = [sum(map(bool, row)) for _, row in rows]
    stamped = any(_WHEN.fullmatch(_unnumbered([cell for cell in row if cell])[0]) for _, row in rows[1:3])
    if (
        stamped or max(widths) > 3 or (len(rows) > 2 and widths[0] == 1 and min(widths[1:]) > 1)
    ):  # the last may be a title
        message = Text("It is not clear where the names are. Put the heading “name” above them.")
        raise refusal("no_name_column", message)
    return [ListedPerson(line, *_in_cells([cell[:MAX_LINE_LENGTH] for cell in row if cell])) for line, row in rows]


def read_pasted(text: str, *, teams: bool = False) -> list[ListedPerson]:
    if max(map(len, text.splitlines()), default=0) > MAX_LINE_LENGTH:
        raise Refusal(Problem("names", "too_long", Text("A line is too long. Put each name on a line of its own.")))
    try:
        headings = _headings(grid := grid_of_text(text), teams)
    except Refusal:
        headings = None  # a chat's quotation marks need not pair up
    if headings and len(headings.row) > 1:
        try:
            return read_people(grid, teams=teams)
        except Refusal as refused:
            raise Refusal(*(Problem("names", one.code, one.message) for one in refused.problems)) from refused
    row = text.strip()
    if "\n" not in row and row.count("\t") > 1 and not any(map(str.isdigit, row)):
        text = text.replace("\t", ",")  # a score sheet's top row, with a name in every cell
    elif teams:
        text = _NAME_AND_TEAM.sub("\\1\t\\2", text)
    lines = list(enumerate(text.splitlines(), 1))[headings.line if headings else 0 :]
    return [ListedPerson(number, *one) for number, line in lines for one in _in_line(line)]


def _headings(grid: Grid, teams: bool) -> Headings | None:
    for index, (line, row) in enumerate(islice(grid.rows(), _LINES_ABOVE_HEADINGS)):
        keys = [_key(cell, alone=len(row) == 1) if len(cell) < 200 else "" for cell in row]
        team, label, names = _columns(_TEAM, keys), _columns(_LABEL, keys), _columns(_NAME, keys)
        if not names and (index == 0 or team or label):  # further down, “Player” may be what someone is called
            names = _columns(_PERSON, keys)
        if not names and _columns(_STAMP, keys) and not _columns(_GIVEN, keys):  # a form's own questions
            asked = [at for at, key in enumerate(keys) if _ABOUT_A_NAME.search(key) and at not in team]
            names = [at for at in asked if not _NOT_THEIR_NAME.search(keys[at])]
        if _columns(_STAMP, keys) and not team:
            team = [at for at, key in enumerate(keys) if _ABOUT_A_TEAM.search(key) and at not in names]
            team = [at for at in team if not _NOT_A_TEAM.search(keys[at])]
        if len(names) > 1:
            message = Text("Line %(line)s has more than one heading for names. Put them in one column.", line=line)
            raise refusal("many_name_columns", message)
        given, family = _columns(_GIVEN, keys), _columns(_FAMILY, keys)
        if family and (given or [keys[at] for at in names] == ["이름"]):
            names = names if given and names else [(given or names)[0], family[0]]
        if names:
            return Headings(line, row, names, next(iter(team if teams else label + team), None))
    return None


def _key(heading: str, *, alone: bool) -> str:
    """Without a form's number, hint or example: “1. 이름 (실명) 예) 가나다” is “이름”."""
    if alone:  # “Name: Mina” is a line of a list
        return heading_key(_split(heading)[0])
    return heading_key(_split(_HINT.sub("", _bare(heading)))[0])


def _columns(pattern: re.Pattern[str], keys: list[str]) -> list[int]:
    return [at for at, key in enumerate(keys) if pattern.fullmatch(key)]


def _under(headings: Headings, rows: Iterable[tuple[int, list[str]]], teams: bool) -> Iterator[ListedPerson]:
    for line, row in rows:
        if line <= headings.line or row == headings.row:
            continue
        cells = dict(enumerate(row))
        name = _joined([cells.get(at, "")[:MAX_LINE_LENGTH] for at in headings.name])
        label = "" if headings.label is None else cells.get(headings.label, "")
        if is_blank(label) and not label.isalnum():  # “-” is no team, but “X” may be one
            label = ""
        first = heading_key(next(filter(None, row)))
        if not (name or label) or (_TOTAL.fullmatch(first) and not any(map(str.isalpha, label.rstrip("명")))):
            continue  # a numbered row that nobody has filled in, a note, or a head count
        yield ListedPerson(line, name, label) if teams or label else ListedPerson(line, *_split(name))


def _joined(parts: list[str]) -> str:
    """Mina Kim, but 김민아."""
    return "".join(reversed(parts)) if re.fullmatch("[가-힣]+", "".join(parts)) else " ".join(parts).strip()


def _in_line(line: str) -> Iterator[tuple[str, str]]:
    cells = [cell for cell in map(tidy, line.split("\t")) if cell]
    if len(cells := _unnumbered(cells)) > 1:
        yield _in_cells(cells)
        return
    parts = [part for part in map(_bare, _COMMA.split("".join(cells))) if part]
    people: list[tuple[str, str]] = []
    for part in parts:
        if not _YEAR.fullmatch(part) or all(map(_YEAR.fullmatch, parts)):
            people.append(_split(part))
        elif people and not people[-1][1]:  # a year is nobody's name, but the label of the name before it
            people[-1] = people[-1][0], part
    yield from people


def _in_cells(cells: list[str]) -> tuple[str, str]:
    first, *others = _unnumbered(cells)
    name, label = _split(first)
    return name, label or next(iter(others), "")


def _unnumbered(cells: list[str]) -> list[str]:
    return cells[1:] if len(cells) > 1 and (cells[0].isdigit() or not _bare(cells[0])) else cells


def _bare(text: str) -> str:
    return _MARKER.sub("", text.strip())


def _split(text: str) -> tuple[str, str]:
    text = _bare(text)
    found = _LABELLED.fullmatch(text) if text.endswith((")", "）", "]")) else None
    return (found[1], found[2].strip()) if found else (text, "")
