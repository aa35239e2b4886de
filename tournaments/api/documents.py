"""A tournament as JSON."""

from fractions import Fraction
from typing import Any

from rest_framework.request import Request

from scoring.api.base import secret_links
from tournaments.draw.ranking import Ranked
from tournaments.event import Event, RoundState, TableState
from tournaments.models import Entrant, Round, Tournament
from tournaments.services.decisions import Consequences, open_ties
from tournaments.services.draws import DRAW, compromises_of, is_stale
from tournaments.standings import Standings

Document = dict[str, Any]
_SETTINGS = ("id", "key", "name", "starts_at", "expected", "registration_open", "rank_by", "tie_breaks", "team_best")


def _picked(source: object, *names: str) -> Document:
    return {name: _plain(getattr(source, name)) for name in names}


def _plain(value: object) -> object:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else round(float(value), 2)
    return value


def tournament_document(request: Request, tournament: Tournament) -> Document:
    url = request.build_absolute_uri(tournament.get_absolute_url())
    more = {"stages": tournament.format, "rules": tournament.options, "url": url}
    return _picked(tournament, *_SETTINGS, "minutes_a_deal", "changeover", "seed") | more


def entrant_document(entrant: Entrant) -> Document:
    return _picked(entrant, "id", "name", "team", "checked_in", "withdrawn", "substitute")


def round_document(event: Event, state: RoundState, directing: Request | None) -> Document:
    """The tables' secret links and the draft's compromises are for whoever is `directing`."""
    document = _picked(state.round, "number", "phase", "stage", "state", "progress", "seed") | {
        "kind": state.stage.kind.value,
        "ends_at": state.ends_at,
        "tables": [_table_document(table, directing) for table in state.tables],
    }
    if directing and state.round.state == Round.State.DRAWING:
        document["set_aside"] = DRAW.is_set_aside(state.round.pk)
    if directing and state.round.state == Round.State.DRAFT:
        found = compromises_of(event, state)
        document["compromises"] = [_picked(one, "kind", "players", "times") | {"table": one.table + 1} for one in found]
        document["stale"] = is_stale(event, state)
    return document


def _table_document(state: TableState, directing: Request | None) -> Document:
    seats = [
        {"entrant": one.entrant.pk, "name": str(one.entrant), "team": one.entrant.team, "way": one.place.way or None}
        | {"left": one.place.left, "deals": one.deals, "total": one.total}
        for one in state.sitters
    ]
    document: Document = {"number": state.number, "seats": seats}
    if game := state.table.game:
        document |= _picked(game, "length", "over", "deadline") | {"deals": game.deal_count}
        document |= _picked(state, "stopped_early", "is_signed", "heard_at") | _picked(state.table, "on_paper")
        if directing:
            document |= {"dispute": state.table.dispute, "game": secret_links(directing, game)}
    return document


def _row_document(event: Event, row: Ranked) -> Document:
    figures = ("total", "score", "placing", "carried", "penalty", "deals", "table")
    entrant = event.entrants[row.record.entrant]
    who = {"name": str(entrant), "team": entrant.team, "withdrawn": entrant.withdrawn}
    return {"rank": row.rank, "tie_break": row.tie_break} | _picked(row.record, "entrant", *figures) | who


def standings_document(event: Event) -> Document:
    standings = Standings.of(event)
    phases = []
    for phase in standings.phases:
        cut = standings.cut_after(phase)
        rows = [_row_document(event, row) | {"goes_on": cut and cut.ways.get(row.record.entrant)} for row in phase.rows]
        phases.append({"number": phase.number, "rounds": [one.number for one in phase.rounds], "rows": rows})
    return {
        "finished": event.finished,
        "phases": phases,
        "overall": [_row_document(event, one.row) | {"rank": one.rank} for one in standings.overall],
        "teams": [_picked(row, "rank", "team", "total") for row in standings.teams],
        "ties": [[one.pk for one in tie] for tie in open_ties(event)],
    }


def consequences_document(found: Consequences) -> Document:
    return _picked(found, "makes_tie", "needs_decision", "can_redraw") | {
        "moves": [{"entrant": who.pk, "old_rank": old.rank, "new_rank": new.rank} for who, old, new in found.moves],
        "gains_place": [one.pk for one in found.gains_place],
        "loses_place": [one.pk for one in found.loses_place],
        "champions": [one.pk for one in found.champions[1]],
    }
