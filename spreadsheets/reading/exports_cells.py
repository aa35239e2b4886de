"""Single cells of this site's own files, as written or as Excel saves them again."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from clubs.models import MAX_LABEL_LENGTH, Player
from common.inputs import read_choice, read_date, read_name, read_text
from common.refusals import Problem, Refusal
from common.text import Text
from scoring.engine.facts import LARGEST_SCORE
from spreadsheets.export_columns import GAME_PREFIX
from spreadsheets.reading.history import Person

_LARGEST_TOTAL = 2**31 - 1
_WHOLE = re.compile(r"([+-]?[0-9]{1,10})(?:\.0+)?")
_DAY = re.compile(r"([0-9]{1,4})[-./] ?([0-9]{1,2})[-./] ?([0-9]{1,4})\.?(?:[ T]0?0:00(?::00)?)?")
_FLAGS = {"yes": True, "no": False}


def cell_refusal(column: str | None, code: str, message: Text) -> Refusal:
    return Refusal(Problem(column, code, message))


def disagreement(column: str | None) -> Refusal:
    return cell_refusal(column, "rows_disagree", Text("This does not agree with an earlier row."))


def whole(text: str, column: str, low: int = -_LARGEST_TOTAL, high: int = _LARGEST_TOTAL) -> int:
    if (found := _WHOLE.fullmatch(text.replace("−", "-"))) and low <= (number := int(found[1])) <= high:
        return number
    raise cell_refusal(
        column, "not_a_number", Text("Give a whole number from %(low)s to %(high)s.", low=low, high=high)
    )


def score(text: str, column: str) -> int:
    return whole(text, column, -LARGEST_SCORE, LARGEST_SCORE)


def kind(text: str, kinds: Collection[str]) -> str:
    if text not in kinds:
        raise cell_refusal("kind", "unknown_kind", Text("Choose from: %(all)s.", all=", ".join(kinds)))
    return text


def flag(text: str, column: str, default: bool = False) -> bool:
    if text and text.lower() not in _FLAGS:
        raise cell_refusal(column, "bad_choice", Text("Choose from: %(all)s.", all=", ".join(_FLAGS)))
    return _FLAGS.get(text.lower(), default)


def label(text: str) -> str:
    return read_text(text.removeprefix(GAME_PREFIX), "game", limit=64)


def person(name: str, label: str, status: str = "", hidden: str = "") -> Person:
    return Person(
        read_name(name, "player"),
        read_text(label, "label", limit=MAX_LABEL_LENGTH),
        read_choice(status or Player.Status.REGULAR, "status", Player.Status).value,
        flag(hidden, "hidden"),
    )


def contract(row: Mapping[str, str]) -> dict[str, Any]:
    """Left for the engine to check."""
    facts: dict[str, Any] = {column: row[column] or None for column in ("trump", "solo", "call", "note")}
    facts |= {column: whole(row[column], column, 0, 20) for column in ("bid", "points") if row[column]}
    if opening := row.get("opening"):
        bid, _, trump = opening.partition(" ")
        facts["opening"] = {"bid": whole(bid, "opening", 0, 20), "trump": trump}
    return facts


def moment(text: str) -> datetime:
    with suppress(ValueError):
        if (found := datetime.fromisoformat(text)).tzinfo and 1900 <= found.year <= 2200:
            return found
    raise cell_refusal("started", "bad_moment", Text("Give a time such as 2026-03-01T19:30:00+09:00."))


def days(text: str) -> dict[str, date]:
    """By the order of its parts. Excel saves a date as its country writes one, which may leave the order open."""
    found = {}
    if parts := _DAY.fullmatch(text):
        for order in ("ymd",) if len(parts[1]) == 4 else ("mdy", "dmy", "ymd"):
            part = dict(zip(order, map(int, parts.groups()), strict=True))
            with suppress(ValueError, Refusal):
                year = part["y"] + 2000 * (part["y"] < 100)
                found[order] = read_date(date(year, part["m"], part["d"]), "date")
    return found


def day(text: str, column: str, orders: Collection[str]) -> date:
    if len(found := {one for order, one in days(text).items() if order in orders}) != 1:
        raise cell_refusal(column, "bad_date", Text("Give a date such as 2026-03-01."))
    return found.pop()
