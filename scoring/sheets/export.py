"""A game's sheet as a file. A row's `adjustment`, `pot` and scores add up to zero; a player's column to their total."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from zoneinfo import ZoneInfo

from django.http import HttpResponse

from common.tabular.writing import FileType, download
from scoring.engine.deal import Misdeal
from scoring.engine.facts import deal_data
from scoring.sheets.sheet import ScoreSheet

FACTS = (
    *("number", "kind", "declarer", "bid", "trump", "friend", "solo", "points", "made"),
    *("call", "dealer", "caller", "note", "adjustment", "pot"),
)
DEAL_NUMBER = "deal_number"  # the last column of every file of deals, so that no other column moves
_SEATS = ("declarer", "friend", "dealer", "caller")
YES_NO = {True: "yes", False: "no", None: None}


def sheet_rows(sheet: ScoreSheet) -> Iterator[list[object]]:
    def line(facts: Mapping[str, object], scores: Mapping[int, int]) -> list[object]:
        facts = {"adjustment": 0, "pot": 0, **facts}
        return [*map(facts.get, FACTS), *(scores.get(seat.index) for seat in sheet.seats)]

    yield [*FACTS, *sheet.names]
    for row in sheet.rows:
        data = deal_data(row.facts)
        data |= {field: sheet.names[data[field]] for field in _SEATS if data.get(field) is not None}
        data |= {"number": row.number, "made": YES_NO[row.result.made], "pot": row.result.pot_change}
        yield line(data, row.result.scores)
    if returned := sheet.pot_returned:
        yield line({"kind": "pot_returned", "pot": -sum(returned.values())}, returned)
    for adjustment in sheet.adjustments:
        data = {"kind": "adjustment", "note": adjustment.reason, "adjustment": -adjustment.amount}
        yield line(data, {adjustment.seat: adjustment.amount})


def numbered_rows(sheet: ScoreSheet) -> Iterator[list[object]]:
    """Each row followed by the number that the sheet shows for it. A misdeal has none."""
    numbers = [None if isinstance(row.facts, Misdeal) else row.ordinal for row in sheet.rows]
    for cells, number in zip_longest(sheet_rows(sheet), [DEAL_NUMBER, *numbers]):
        yield [*cells, number]


def sheet_download(sheet: ScoreSheet, file_type: FileType) -> HttpResponse:
    started = sheet.game.started_at.astimezone(ZoneInfo(sheet.game.time_zone))
    return download(numbered_rows(sheet), f"mighty-{started:%Y-%m-%d-%H%M}", file_type)
