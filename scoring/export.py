"""A game's sheet as a file. Each row adds up to zero from `adjustment` on, and each player's column to their total."""

from collections.abc import Iterator, Mapping
from zoneinfo import ZoneInfo

from django.http import HttpResponse

from common.tabular.writing import FileType, download
from scoring.engine.facts import deal_data
from scoring.sheet import ScoreSheet

FACTS = (
    *("number", "kind", "declarer", "bid", "trump", "friend", "solo", "points", "made"),
    *("call", "dealer", "caller", "note", "adjustment", "pot"),
)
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


def sheet_download(sheet: ScoreSheet, file_type: FileType) -> HttpResponse:
    started = sheet.game.started_at.astimezone(ZoneInfo(sheet.game.time_zone))
    return download(sheet_rows(sheet), f"mighty-{started:%Y-%m-%d-%H%M}", file_type)
