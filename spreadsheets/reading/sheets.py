"""Works out what a sheet says. It stores nothing, and asks where it would otherwise have to guess."""

from itertools import islice

from common.tabular.grid import Grid
from common.tabular.values import read_integer
from common.text import Text
from scoring.engine.deal import MIN_PLAYING
from spreadsheets.reading.columns import REPEATABLE, ROLES, FoundColumns, Row, find_columns
from spreadsheets.reading.contracts import read_contracts
from spreadsheets.reading.entries import read_entries
from spreadsheets.reading.exports import read_export
from spreadsheets.reading.findings import Findings
from spreadsheets.reading.history import Choices, Layout, Reading
from spreadsheets.reading.scores import read_scores
from spreadsheets.reading.totals import read_total_rows

TOP_ROWS = 300  # enough to find the header and see what each column holds


def interpret_grid(grid: Grid, choices: Choices) -> Reading:
    if (exported := read_export(grid, choices)) is not None:
        return exported
    findings = Findings(choices)
    reading = findings.reading
    top: list[Row] = list(islice((row for row in grid.rows() if any(row[1])), TOP_ROWS))
    if (table := find_columns(top, choices)) is None:
        findings.fault("no_header", Text("No header was found. Put a row with the players' names above the scores."))
        return reading
    reading.layout, reading.header_line, reading.columns = table.layout, table.header[0], table.columns
    _check_above(table, top, findings)
    if not _has_its_columns(table, findings):
        return reading

    entries = read_entries(table, (row for row in grid.rows() if row[0] > reading.header_line), findings)
    if table.layout is Layout.TOTALS:
        read_total_rows(table, entries, findings)
    elif table.layout is Layout.CONTRACTS:
        read_contracts(table, entries, findings)
    else:
        read_scores(entries, findings)

    if not reading.faults and not reading.questions:
        seated = {key for game in reading.games for key in game.seats}
        reading.people = {key: person for key, person in reading.people.items() if key in seated}
        if not reading.games:
            findings.fault("no_deals", Text("There are no scores under the header."), reading.header_line)
    for found in (reading.faults, reading.warnings):
        found.sort(key=lambda fault: fault.line or 0)
    return reading


def _check_above(table: FoundColumns, top: list[Row], findings: Findings) -> None:
    for line, cells in top:
        if line < table.header[0] and sum(read_integer(cell) is not None for cell in cells) >= MIN_PLAYING:
            findings.warn("row_left_out", Text("This row is above the header, so it is left out."), line)


def _has_its_columns(table: FoundColumns, findings: Findings) -> bool:
    line, roles = table.header[0], [column.role for column in table.columns]
    needed: dict[Layout, list[tuple[str, ...]]] = {
        Layout.TOTALS: [("name",), ("total",)],
        Layout.CONTRACTS: [("declarer",), ("bid",), ("points", "defenders_points"), ("defender", "playing", "player")],
    }
    for either in needed.get(table.layout, []):
        if not set(either) & set(roles):
            findings.fault("column_missing", Text("No column holds “%(role)s”.", role=ROLES[either[0]]), line)
    if table.layout is Layout.CHANGES and roles.count("player") < MIN_PLAYING:
        message = Text("This does not look like a score sheet: fewer than three columns hold players' scores.")
        findings.fault("too_few_players", message, line)
    for role in ROLES:
        if role not in REPEATABLE and role != "number" and roles.count(role) > 1:
            message = Text("Two columns hold “%(role)s”. Ignore one of them.", role=ROLES[role])
            findings.fault("column_twice", message, line, table.having(role)[1].heading)
    return not findings.reading.faults
