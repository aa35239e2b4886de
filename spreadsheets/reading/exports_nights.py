"""Reads the nights of a club's export, and who came to them."""

from collections.abc import Collection, Mapping
from datetime import date

from common.inputs import MAX_NAME_LENGTH, read_text
from common.refusals import Refusal
from common.text import Text
from nights.services.attendance import MAX_PEOPLE
from nights.services.nights import MAX_DAYS
from scoring.services.games import read_length
from spreadsheets.export_columns import details_in
from spreadsheets.reading import exports_cells as cell
from spreadsheets.reading.exports_scoring import note_refusal
from spreadsheets.reading.history import Reading, SheetNight


class NightRows:
    """Kept until the whole file is read, since rows come in any order, and only the games tell 3/1 from 1/3."""

    def __init__(self) -> None:
        self.nights: list[tuple[int, Mapping[str, str]]] = []
        self.attendances: list[tuple[int, str, str]] = []  # each as its line, its night's first day and a person's key

    def finish(self, reading: Reading, orders: Collection[str]) -> None:
        found: dict[date, SheetNight] = {}
        taken: set[int] = set()
        for line, row in self.nights:
            try:
                night = _night(row, orders)
                if not taken.isdisjoint(days := range(night.starts.toordinal(), night.ends.toordinal() + 1)):
                    raise cell.disagreement("first_day")
                taken.update(days)
                found[night.starts] = night
            except Refusal as refusal:
                note_refusal(reading, refusal, line)
        for line, first_day, key in () if reading.faults else self.attendances:
            try:
                _attend(found.get(cell.day(first_day, "first_day", orders)), key)
            except Refusal as refusal:
                note_refusal(reading, refusal, line)
        reading.nights = [found[day] for day in sorted(found)]


def _night(row: Mapping[str, str], orders: Collection[str]) -> SheetNight:
    starts, ends = cell.day(row["first_day"], "first_day", orders), cell.day(row["last_day"], "last_day", orders)
    if ends < starts:
        raise cell.cell_refusal("last_day", "ends_before_start", Text("The last day cannot come before the first."))
    if (ends - starts).days >= MAX_DAYS:
        message = Text("A night lasts at most %(most)s days.", most=MAX_DAYS)
        raise cell.cell_refusal("last_day", "too_many_days", message)
    given = details_in(row["details"]).get("length")
    length = read_length(cell.whole(given, "details"), lowest=1) if given else None
    return SheetNight(read_text(row["title"], "title", limit=MAX_NAME_LENGTH), starts, ends, length)


def _attend(night: SheetNight | None, key: str) -> None:
    if night is None:
        raise cell.cell_refusal("first_day", "night_missing", Text("No night in this file begins on this day."))
    if key in night.came:
        return
    if len(night.came) >= MAX_PEOPLE:
        raise cell.cell_refusal("person", "night_full", Text("A night holds at most %(most)s people.", most=MAX_PEOPLE))
    night.came.append(key)
