"""What a club pushes down onto many games at once. The caller holds the club's lock and writes the audit entry."""

from collections.abc import Collection

from django.db.models import F, QuerySet

from clubs.models import Player, Season
from scoring.models import Game, Seat


def games_in(season: Season) -> QuerySet[Game]:
    return Game.objects.filter(club=season.club_id, played_on__range=(season.starts, season.ends))


def freeze_games(season: Season) -> None:
    """Ends those that are still open first, so that any pot goes back to those who paid it."""
    games = _locked(games_in(season))
    unfinished = games.filter(stopped=False).exclude(deal_count__gte=F("length"))
    Seat.objects.filter(game__in=unfinished, in_pot__gt=0).update(total=F("total") + F("in_pot"))
    unfinished.update(stopped=True)
    games.update(frozen=True, revision=F("revision") + 1)


def thaw_games(season: Season) -> None:
    _locked(games_in(season)).update(frozen=False, revision=F("revision") + 1)


def show_player(player: Player) -> None:
    """After a change of name, label or hiding."""
    give_seats(Seat.objects.filter(player=player).values_list("pk", flat=True), player)


def give_seats(seat_ids: Collection[int] | QuerySet[Seat, int], player: Player) -> None:
    """Deals name seats, never players, so this is all that a merge has to move."""
    games = _locked(Game.objects.filter(pk__in=Seat.objects.filter(pk__in=seat_ids).values("game")))
    games.update(revision=F("revision") + 1)
    Seat.objects.filter(pk__in=seat_ids).update(player=player, name=str(player), hidden=player.hidden)


def _locked(games: QuerySet[Game]) -> QuerySet[Game]:
    list(games.select_for_update().order_by("pk").values_list("pk"))
    return games
