"""A table of players, summed from the totals that each game stores. It never reads a deal."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.db.models import Count, QuerySet, Sum

from clubs.models import Season
from common.ranks import shared_ranks
from leaderboards.models import Ratings
from leaderboards.scope import Scope

FORM_GAMES = 5


@dataclass(frozen=True)
class PlayerRow:
    player_id: int
    rank: int | None  # None under the season's minimum of deals
    total: int
    deals: int
    declared: int
    made: int
    games: int
    rating: float | None = None
    rating_error: float | None = None
    form: tuple[int, ...] = ()  # the totals of the last five games, oldest first

    @property
    def average(self) -> float | None:
        return self.total / self.deals if self.deals else None


def season_table(season: Season) -> list[PlayerRow]:
    """From the games as they are now, even if the season is closed."""
    scope = Scope.of(season)
    return with_form(live_rows(scope), scope)


def live_rows(scope: Scope) -> list[PlayerRow]:
    """Best first, then the unranked. Without form, which costs more than all the rest."""
    by_player = scope.seats().values_list("player")
    sums: Iterable[Any] = by_player.annotate(Sum("total"), Sum("deals"), Sum("declared"), Sum("made"), Count("pk"))
    minimum = scope.season.min_deals if scope.season else 0
    lines = sorted(sums, key=lambda line: (line[2] < minimum, -line[1], line[0]))
    ranks = dict(enumerate(shared_ranks([total for _, total, deals, *_ in lines if deals >= minimum])))
    ratings = stored_ratings(scope).values_list("figures", flat=True).first() or {}
    return [
        PlayerRow(player, ranks.get(place), total, deals, declared, made, games, *ratings.get(str(player), ()))
        for place, (player, total, deals, declared, made, games) in enumerate(lines)
    ]


def stored_ratings(scope: Scope) -> QuerySet[Ratings]:
    """The first is the one that fits best."""
    stored = Ratings.objects.filter(club=scope.club, season=scope.season, rules_key__in=["", scope.rules_key])
    return stored.order_by("-rules_key")


def with_form(rows: Sequence[PlayerRow], scope: Scope) -> list[PlayerRow]:
    """Reads back from the latest game, and no further than these rows need."""
    forms: dict[int | None, list[int]] = {row.player_id: [] for row in rows}
    missing = sum(min(row.games, FORM_GAMES) for row in rows)
    seats = scope.seats().order_by("-game__played_on", "-game__started_at", "-game_id")
    for player, total in seats.values_list("player", "total").iterator():
        if not missing:
            break
        if player in forms and len(forms[player]) < FORM_GAMES:
            forms[player].append(total)
            missing -= 1
    return [replace(row, form=tuple(reversed(forms[row.player_id]))) for row in rows]


def rows_data(rows: Iterable[PlayerRow]) -> list[dict[str, Any]]:
    return [asdict(row) | {"form": list(row.form)} for row in rows]


def rows_from(data: Iterable[dict[str, Any]]) -> list[PlayerRow]:
    return [replace(PlayerRow(**row), form=tuple(row["form"])) for row in data]
