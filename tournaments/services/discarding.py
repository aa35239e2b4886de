"""Deletes tables with their games. Many games vanish at once, and a job then deletes them a few at a time."""

import time

from django.db import transaction
from django.db.models import Count, QuerySet, Sum

from clubs.jobs import Task
from scoring.models import Game
from scoring.services.club_wide import lock_games
from scoring.services.managed import abandon_games, abandoned_games, discard_games
from tournaments.models import Place, Table, Tournament
from tournaments.services.change import lock_tournaments

MAX_AT_ONCE = 1000  # games and rows of their sheets, in one transaction
SLICE_SECONDS = 3.0  # after which the job gives way to the others
PAUSE_SECONDS = 0.11  # SQLite's waiting writers try again every 0.1 s


def clear_tournament(tournament: Tournament) -> None:
    discard_tables(tournament.pk, Table.objects.filter(round__tournament=tournament))
    tournament.rounds.all().delete()
    tournament.entrants.all().delete()


def discard_tables(tournament_id: int, tables: QuerySet[Table]) -> None:
    lock_tournaments(Tournament.objects.filter(pk=tournament_id))
    games = lock_games(Game.objects.filter(pk__in=tables.values("game")))
    size = games.aggregate(games=Count("pk"), rows=Sum("row_count", default=0))
    if many := sum(size.values()) > MAX_AT_ONCE:
        abandon_games(games)
        CLEAR.request(0)
    few = [] if many else list(games.values_list("pk", flat=True))
    Place.objects.filter(table__in=tables).delete()
    tables.delete()
    discard_games(Game.objects.filter(pk__in=few))


def clear_abandoned(_: int = 0) -> None:
    until = time.monotonic() + SLICE_SECONDS
    while batch := _next_batch():
        with transaction.atomic():
            discard_games(Game.objects.filter(pk__in=batch))
        if time.monotonic() >= until:
            CLEAR.request(0)
            return
        time.sleep(PAUSE_SECONDS)


def _next_batch() -> list[int]:
    batch, room = [], MAX_AT_ONCE
    for pk, rows in abandoned_games().values_list("pk", "row_count")[:MAX_AT_ONCE]:
        batch.append(pk)
        if (room := room - 1 - rows) <= 0:
            break
    return batch


CLEAR = Task("clear-tables", clear_abandoned)
