"""Keeps a copy of a draft, or of a round with no results, when it is deleted, so that it can be put back as it was."""

import hashlib
from datetime import datetime
from typing import Any

from django.db.models import Model, QuerySet

from scoring.engine.options import read_rules
from scoring.models import Game, Seat
from scoring.services.managed import new_game, new_seat, start_games
from tournaments.draw.sizes import deals_at
from tournaments.event import Event, TableState
from tournaments.models import Penalty, Place, Round, ShelvedRound, Table

_GAME = ("length", "stopped")


def take_away(event: Event, played: Round) -> int | None:
    """Deletes the latest round, and gives the id of its copy. One that is still being drawn has nothing to keep."""
    if played.state == Round.State.DRAWING:
        played.delete()
        return None
    data = {
        "round": _rows_of(Round.objects.filter(pk=played.pk)),
        "tables": _rows_of(played.tables.all()),
        "places": _rows_of(played.places.all()),
        "games": _plain(played.tables.exclude(game=None).values_list(*(f"game__{name}" for name in _GAME))),
        "penalties": list(_penalties(event).filter(phase=played.phase).values_list("pk", flat=True)),
    }
    played.delete()
    return event.tournament.shelved_rounds.create(data=data, setting=_setting(event, played.number)).pk


def can_put_back(event: Event, shelved_id: int | None) -> bool:
    """Whether the same people are in, and the same rounds come before it. A draft in its place is not counted."""
    setting = _setting(event, len(event.released) + 1)
    if (shelved := event.tournament.shelved_rounds.filter(pk=shelved_id or 0, setting=setting).first()) is None:
        return False
    columns, *places = shelved.data["places"]  # a substitute, or someone not checked in, may have been removed
    return all(place[columns.index("entrant_id")] in event.entrants for place in places)


def put_back(event: Event, shelved_id: int) -> None:
    """With its old ids, so that the record still fits it. A released round gets new games, and so new links."""
    shelved = event.tournament.shelved_rounds.get(pk=shelved_id)
    models: dict[str, type[Model]] = {"round": Round, "tables": Table, "places": Place}
    for name, model in models.items():
        columns, *rows = shelved.data[name]
        model._default_manager.bulk_create(model(**dict(zip(columns, row, strict=True))) for row in rows)
    if shelved.data["games"]:
        _start_again(event.again(), shelved)
    shelved.delete()


def new_games(event: Event, tables: list[TableState], deals: int) -> list[tuple[Game, list[Seat]]]:
    rules, zone = read_rules(event.tournament.options), event.tournament.club.time_zone
    games = []
    for state in tables:
        length = deals_at(len(state.sitters), deals)
        seats = [
            new_seat(one.place.seat, event.name_of(one.entrant), hidden=one.entrant.hidden) for one in state.sitters
        ]
        games.append((new_game(rules=rules, length=length, time_zone=zone, table_number=state.number), seats))
    return games


def give_games(tables: list[TableState], games: list[tuple[Game, list[Seat]]]) -> None:
    start_games(games)
    for state, (game, _) in zip(tables, games, strict=True):
        state.table.game = game
    Table.objects.bulk_update([state.table for state in tables], ["game"])


def _start_again(event: Event, shelved: ShelvedRound) -> None:
    state = event.rounds[-1]
    # Another draw of this round may have left some of them behind, with those who then missed the cut.
    _penalties(event).filter(pk__in=shelved.data["penalties"]).update(phase=state.round.phase)
    games = new_games(event, state.tables, state.stage.deals)
    for table, (game, seats), values in zip(state.tables, games, shelved.data["games"], strict=True):
        game.length, game.stopped = values
        game.deadline = state.round.ends_at(game.length or 0, table.table.extra_minutes)  # the pace may have changed
        for seat, sitter in zip(seats, table.sitters, strict=True):
            seat.away = sitter.place.left
    give_games(state.tables, games)


def _penalties(event: Event) -> QuerySet[Penalty]:
    return Penalty.objects.filter(entrant__tournament=event.tournament)


def _setting(event: Event, number: int) -> str:
    people = sorted((one.pk, one.is_in) for one in event.entrants.values() if one.checked_in and not one.substitute)
    before = [(state.round.pk, str(state.round.state)) for state in event.released[: number - 1]]
    return hashlib.sha256(repr([people, before, event.stages]).encode()).hexdigest()


def _rows_of(stored: QuerySet[Any]) -> list[list[Any]]:
    """The columns' names, and then the rows."""
    model: type[Model] = stored.model
    columns = [column.attname for column in model._meta.concrete_fields if column.name != "game"]
    return [columns, *_plain(stored.values_list(*columns))]


def _plain(rows: Any) -> list[list[Any]]:
    return [[value.isoformat() if isinstance(value, datetime) else value for value in row] for row in rows]
