"""A row for each player, with a total and no deals behind it."""

from collections import Counter
from datetime import date

from common.tabular.values import is_blank, read_integer
from common.text import Text, signed
from scoring.engine.deal import MAX_SEATS
from scoring.engine.facts import LARGEST_SCORE
from spreadsheets.reading.columns import FoundColumns, cell_at
from spreadsheets.reading.entries import SheetRow
from spreadsheets.reading.findings import Findings
from spreadsheets.reading.history import Extra, SheetGame

MAX_DEALS = 30_000


def read_total_rows(table: FoundColumns, entries: list[SheetRow], findings: Findings) -> None:
    names, totals, counts = (table.first(role) for role in ("name", "total", "deals"))
    if names is None or totals is None:
        return
    reading, seen = findings.reading, Counter[tuple[date | None, str]]()
    for entry in entries:
        if entry.is_total:
            continue
        name, written, count = (cell_at(entry.cells, column) for column in (names, totals, counts))
        total, deals = read_integer(written), 0 if is_blank(count) else read_integer(count.removesuffix("판"))
        if is_blank(written) and is_blank(count):
            findings.warn("row_left_out", Text("This row has no total, so it is left out."), entry.line)
        elif not name:
            findings.fault("name_missing", Text("The name is missing."), entry.line, names.heading)
        elif total is None:
            findings.not_a_number(written, entry.line, totals.heading)
        elif abs(total) > LARGEST_SCORE:
            message = Text("A score must be within ±%(limit)s.", limit=LARGEST_SCORE)
            findings.fault("score_too_large", message, entry.line, totals.heading)
        elif deals is None or not 0 <= deals <= MAX_DEALS:
            message = Text("Give a whole number from %(low)s to %(high)s.", low=0, high=MAX_DEALS)
            findings.fault("bad_count", message, entry.line, counts.heading if counts else "")
        else:
            if counts and is_blank(count):
                message = Text("The number of deals is missing, so only the total counts.")
                findings.warn("count_missing", message, entry.line, counts.heading)
            key = findings.person(name, entry.line, names.heading)
            seen[entry.day, name] += 1
            if seen[entry.day, name] > 1:
                key = findings.namesake(name, seen[entry.day, name], f"namesake_{entry.line}")
            game = reading.games[-1] if reading.games else None
            if game is None or game.day != entry.day or len(game.seats) == MAX_SEATS or key in game.seats:
                reading.games.append(game := SheetGame([], day=entry.day))
            game.extras.append(Extra(entry.line, len(game.seats), total, deals=deals))
            game.seats.append(key)
            person = reading.people[key]
            person.deals += deals
            person.stated_total = person.total = person.total + total

    if (gap := sum(person.total for person in reading.people.values())) and not reading.faults:
        message = Text("The totals add up to %(sum)s, not 0. They are kept as written.", sum=signed(gap))
        findings.warn("totals_not_zero", message)
