"""A tournament's results as rows for a spreadsheet. Only released rounds are in them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain

from django.http import HttpResponse

from common.csv_out import Row
from common.tabular.writing import FileType, download
from scoring.models import Adjustment, Deal, Game
from scoring.sheets.export import DEAL_NUMBER, FACTS, numbered_rows
from scoring.sheets.sheet import ScoreSheet, read_sheet, seats_in_public, sheet_from
from tournaments.event import Event, RoundState, TableState
from tournaments.models import Tournament
from tournaments.publishing import published
from tournaments.standings import Standings


def standings_rows(event: Event) -> Iterator[Row]:
    """Everyone once, with their figures in the last phase that they reached."""
    yield [
        "rank",
        "name",
        "university",
        "phase",
        "total",
        "score",
        "placing",
        "carried",
        "penalty",
        "deals",
        "tie_break",
        "withdrawn",
        "left",
        "kept_rank",
    ]
    for finish in Standings.of(event).overall:
        entrant, record = finish.entrant, finish.row.record
        yield [
            *(finish.rank, str(entrant), entrant.team, finish.phase.number),
            *(_plain(record.total), record.score, _plain(record.placing), _plain(record.carried), record.penalty),
            *(record.deals, finish.row.tie_break or "", int(entrant.withdrawn)),
            *map(int, (record.left, record.kept_rank)),
        ]


def seating_rows(event: Event) -> Iterator[Row]:
    """Who sat where in each round, and what they scored there."""
    yield [
        "round",
        "phase",
        "table",
        "seat",
        "name",
        "university",
        "score",
        "deals",
        "left",
        "substitute",
        "stopped_early",
    ]
    for state in event.released:
        for table in state.tables:
            for one in table.sitters:
                yield [
                    *(state.number, state.round.phase, table.number, one.place.seat + 1),
                    *(str(one.entrant), one.entrant.team, one.total, one.deals),
                    *map(int, (one.place.left, one.entrant.substitute, table.stopped_early)),
                ]


def deal_rows(event: Event) -> Iterator[Row]:
    """Every row of every sheet, as in a game's own file, but for the notes, which were not written for the public."""
    tables = [table for state in event.released for table in state.tables]
    seats = range(1, max((len(table.sitters) for table in tables), default=0) + 1)
    facts = [fact for fact in FACTS if fact != "note"]
    players = [f"{column}_{seat}" for seat in seats for column in ("player", "score")]
    yield ["round", "table", *facts, *players, "date", DEAL_NUMBER]
    for state, table, sheet in chain.from_iterable(map(_sheets, event.released)):
        (*header, _), *rows = numbered_rows(sheet)
        for *row, deal_number in rows:
            scores = [cell for pair in zip(header[len(FACTS) :], row[len(FACTS) :], strict=True) for cell in pair]
            blanks = [None] * (2 * len(seats) - len(scores))
            said = [row[FACTS.index(fact)] for fact in facts]
            yield [state.number, table.number, *said, *scores, *blanks, table.game.played_on, deal_number]


def _sheets(state: RoundState) -> Iterator[tuple[RoundState, TableState, ScoreSheet]]:
    """Reads a round's deals together. Only a table that has saved meanwhile is read again, by itself."""
    games = Game.objects.filter(pk__in=state.round.tables.values("game"))
    deals, adjustments = defaultdict(list), defaultdict(list)
    stored = Deal.objects.filter(game__in=games, removed=False)
    for game_id, key, version, data in stored.values_list("game", "key", "version", "data"):
        deals[game_id].append((key, version, data))
    for adjustment in Adjustment.objects.filter(game__in=games, revoked=False):
        adjustments[adjustment.game_id].append(adjustment)
    revisions = dict(games.values_list("pk", "revision"))
    for table in state.tables:
        game, seats = table.game, [one.seat for one in table.sitters if one.seat]
        if revisions.get(game.pk) == game.revision:
            sheet = sheet_from(game, seats, deals[game.pk], adjustments[game.pk])
        else:
            sheet = read_sheet(game)
        numbered = {one.place.seat: str(one.entrant) for one in table.sitters if one.entrant.hidden}
        seats = seats_in_public(sheet.seats)
        for seat in seats:
            seat.name = numbered.get(seat.index, seat.name)
        yield state, table, replace(sheet, seats=seats)


FILES = {"standings": standings_rows, "seating": seating_rows, "deals": deal_rows}


def results_download(tournament: Tournament, name: str, file_type: FileType) -> HttpResponse:
    def write(event: Event) -> HttpResponse:
        return download(FILES[name](event), f"{event.tournament.name} {name}", file_type)

    return published(tournament, f"{name}.{file_type}", write, slow=True)[1]


def _plain(number: Fraction) -> float:
    return int(number) if number.denominator == 1 else round(float(number), 4)
