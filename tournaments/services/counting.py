"""Keeps the games of a tournament that counts in its club.

A table's game is the club's while the tournament counts and one of the club's players has a seat there. Nothing is
copied, so a deal is counted once, and a penalty or a carried total, which is on no game, is never counted.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from leaderboards.ratings import RECOMPUTE
from scoring.models import Game, Seat
from scoring.services.change import season_closed
from scoring.services.club_wide import lock_games
from scoring.services.counted import credit_deals, identify_seats, join_club, leave_club
from tournaments.models import Place, Round, Table, Tournament, TypedSheet


class _Frozen(NamedTuple):
    """What a closed season holds of a tournament."""

    scores: set[tuple[object, ...]]
    unfinished: set[int]  # games
    unlocked: set[int]


@contextmanager
def keeping_count(tournament: Tournament) -> Iterator[None]:
    """Around a director's step, under the club's lock and the tournament's.

    It judges the step by its outcome, so that no kind of step has to remember the club or its closed seasons.
    """
    tables, counted = _tables_of(tournament), tournament.counts
    frozen, typed = (_frozen(tables), _typed_sheets(tables)) if counted else (None, {})
    yield
    if not (counted or tournament.counts):
        return
    count_tables(tournament, tables.filter(round__state=Round.State.RELEASED))  # no other round gains a seat
    now_typed = _typed_sheets(tables)
    for pk in sorted(typed.keys() | now_typed.keys()):
        if typed.get(pk) != now_typed.get(pk) and (game := Game.objects.filter(pk=pk).first()):
            credit_deals(game, now_typed[pk].deals if pk in now_typed else ())  # or its players' averages would swell
    if frozen:
        _require_kept(frozen, tables)
    transaction.on_commit(partial(RECOMPUTE.request, tournament.club_id))


def count_tables(tournament: Tournament, tables: QuerySet[Table] | None = None) -> None:
    """Makes their games, or all of its games, agree with whether it counts and with who its entrants are."""
    tables = _tables_of(tournament) if tables is None else tables
    places = Place.objects.filter(table__in=tables).order_by()
    sitting = {
        (game, index): (player, "" if player else str(entrant))
        for game, index, entrant, player in places.values_list("table__game", "seat", "entrant", "entrant__player")
    }
    wanted = {game for (game, _), (player, _) in sitting.items() if player and tournament.counts}
    inside = set(tables.exclude(game__club=None).values_list("game", flat=True))
    changed = []
    seats = Seat.objects.filter(game__in=tables.values("game")).order_by()
    for pk, game, index, *stored in seats.values_list("pk", "game", "index", "player", "visitor"):
        player, visitor = sitting.get((game, index), (None, f"seat-{pk}")) if game in wanted else (None, "")
        if [player, visitor] != stored:
            changed.append(Seat(pk=pk, game_id=game, player_id=player, visitor=visitor))
    leave_club(inside - wanted)
    join_club(wanted - inside, tournament.club)
    identify_seats(changed)


def _tables_of(tournament: Tournament) -> QuerySet[Table]:
    """By its id, which a deleted tournament forgets."""
    return Table.objects.filter(round__tournament=tournament.pk, game__isnull=False).order_by()


def _typed_sheets(tables: QuerySet[Table]) -> dict[int, TypedSheet]:
    """The one that counts, by game, of those in the club."""
    typed = tables.exclude(game__club=None).exclude(typed=[]).only("game", "typed")
    return {table.game_id: table.sheets[-1] for table in typed if table.game_id}


def _frozen(tables: QuerySet[Table]) -> _Frozen | None:
    games = Game.objects.filter(pk__in=tables.values("game"), frozen=True)
    if not games.exists():
        return None
    seats = Seat.objects.filter(game__in=lock_games(games)).exclude(deals=0, total=0)
    return _Frozen(
        scores=set(seats.values_list("game", "index", "player", "total", "deals", "declared", "made")),
        unfinished={game.pk for game in games if not game.over},
        unlocked={game.pk for game in games if not game.locked},
    )


def _require_kept(before: _Frozen, tables: QuerySet[Table]) -> None:
    """A round that the closing cut short can still be confirmed, or taken back if it is empty."""
    after = _frozen(tables) or _Frozen(set(), set(), set())
    if after.scores != before.scores or after.unfinished - before.unfinished or after.unlocked - before.unlocked:
        raise season_closed()
