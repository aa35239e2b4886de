"""Keeps a night in step with what its tables do on their own pads. The caller holds the club's lock."""

from collections.abc import Collection
from datetime import date

from django.db.models import Exists, F, OuterRef, QuerySet, Sum

from clubs.access import Visit
from clubs.models import User
from nights.days import running_late
from nights.models import Night, Table, TableGame
from nights.places import present_seats
from nights.services.change import NightChange
from scoring.models import Game
from scoring.services.hosted import seat_player, set_interrupted


def date_game(game: Game) -> None:
    """A table's next game stays at that table, and any game that is begun after midnight stays with the open night."""
    if game.club is None:
        return
    table = _table_of(game.follows) if game.follows and game.follows.hosted else None
    if table and game.started_at < table.night.closes_at:
        game.table_number, game.played_on = table.number, table.night.day_at(game.started_at)
    elif night := running_late(game.club, game.started_at):
        season = game.club.season_on(night.ends)
        if not (season and season.closed):
            game.played_on = night.ends


def follow_seats(game: Game, joined: Collection[int], author: User | None) -> None:
    """Whoever joins a table's present game leaves any other. A game that is behind its table moves nobody."""
    if (table := _table_of(game)) is None:
        return
    change = _change(table.night, author)
    for player_id in sorted(joined):
        if player_id not in change.came:
            change.set_present(player_id, present=True)
        if table.game_id == game.pk:
            if not change.is_present(player_id):
                change.set_present(player_id, present=True)
            change.note_place(change.came[player_id], table.number)
    change.finish()


def follow_next_game(game: Game, again: Game, author: User | None) -> None:
    """After "Play again", which may have been tapped long ago with no signal. What the desk has done since stands."""
    if (found := _table_of(game)) is None:
        return
    change = _change(found.night, author)
    table, night = change.tables[found.number], change.night
    if table.game_id == game.pk:
        _play_on(change, table, again)
        goes_on = again.started_at >= (night.closed_at or again.started_at)
    elif goes_on := night.is_open and _were_all_waiting(change, again):
        table = change.free_table() if table.game_id else table
        Game.objects.filter(pk=again.pk).update(table_number=table.number)
        change.give_game(table, again)
    TableGame.objects.create(table=table, game=again)
    set_interrupted(again, author, interrupted=not goes_on)
    change.finish()


def release_games(games: QuerySet[Game], to: date | None, author: User | None) -> None:
    """The people of a table whose game is deleted, or moved to a day outside the night, wait."""
    on_its_days = games.filter(
        club=OuterRef("club"), played_on__gte=OuterRef("starts"), played_on__lte=OuterRef("ends")
    )
    for night in Night.objects.filter(Exists(on_its_days), club__in=games.values("club")).select_related("club"):
        if to and night.starts <= to <= night.ends:
            continue
        leaving = games.filter(club=night.club, played_on__range=(night.starts, night.ends))
        Table.objects.filter(night=night, game__in=leaving).update(game=None)
        TableGame.objects.filter(game__in=leaving).delete()
        change = _change(night, author)
        # The desk's version counts its games' changes, and must not fall.
        change.revision += leaving.aggregate(changes=Sum(F("revision") + F("contract_changes")))["changes"]
        change.finish()


def _play_on(change: NightChange, table: Table, again: Game) -> None:
    """The pad chose from the people it knew of. The desk may have taken some away since, and sent others."""
    before = {seat.player_id: seat for seat in present_seats([table])[table]}
    change.give_game(table, again)
    seats = present_seats([table])[table]
    taken_away = [seat for seat in seats if seat.player_id not in before and not _waited(change, seat.player_id, again)]
    change.vacate(table, taken_away)
    for player_id, seat in before.items():
        came = change.came.get(player_id or 0)
        unknown_to_pad = came and came.since > again.started_at and not seat.deals
        if unknown_to_pad and seat.player and player_id not in [one.player_id for one in seats]:
            seat_player(again, seat.player, change.by.user)


def _were_all_waiting(change: NightChange, again: Game) -> bool:
    """As when a large table splits in two, each half on a phone of its own."""
    return all(_waited(change, seat.player_id, again) for seat in again.seats.all())


def _waited(change: NightChange, player_id: int | None, game: Game) -> bool:
    """When that game began, and ever since."""
    came = change.came.get(player_id or 0)
    return came is not None and came.left_at is None and came.last_table is None and came.since <= game.started_at


def _table_of(game: Game) -> Table | None:
    return Table.objects.filter(games__game=game).select_related("night__club").first()


def _change(night: Night, author: User | None) -> NightChange:
    return NightChange(Visit(night.club, author, None), night)
