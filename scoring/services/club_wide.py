"""What a club pushes down onto many games at once. The caller holds the club's lock and writes the audit entry."""

from collections.abc import Collection

from django.db.models import F, QuerySet

from clubs.models import Player, Season
from scoring.models import Game, GameQuerySet, Seat


def games_in(season: Season) -> GameQuerySet:
    return Game.objects.filter(club=season.club_id, played_on__range=(season.starts, season.ends))


def freeze_games(season: Season) -> None:
    games = games_in(season)
    end_games(games)
    games.update(frozen=True, revision=F("revision") + 1)


def end_games(games: QuerySet[Game]) -> None:
    """Any pot goes back to those who paid it. The caller gives the games their new revision."""
    unfinished = lock_games(games).filter(stopped=False, interrupted=False).exclude(deal_count__gte=F("length"))
    Seat.objects.filter(game__in=unfinished, in_pot__gt=0).update(total=F("total") + F("in_pot"))
    unfinished.update(stopped=True)


def thaw_games(season: Season) -> None:
    lock_games(games_in(season)).update(frozen=False, revision=F("revision") + 1)


def copy_player_to_seats(player: Player) -> None:
    """After a change of name, label or hiding."""
    give_seats(Seat.objects.filter(player=player).values_list("pk", flat=True), player)


def give_seats(seat_ids: Collection[int] | QuerySet[Seat, int], player: Player) -> None:
    """Deals name seats, never players, so this is all that a merge has to move.

    Whoever runs a managed game names and hides its seats.
    """
    games = lock_games(Game.objects.filter(pk__in=Seat.objects.filter(pk__in=seat_ids).values("game")))
    games.update(revision=F("revision") + 1)
    seats = Seat.objects.filter(pk__in=seat_ids)
    seats.filter(game__managed=False).update(player=player, name=str(player), hidden=player.hidden)
    seats.filter(game__managed=True).update(player=player)


def lock_games(games: QuerySet[Game]) -> QuerySet[Game]:
    """Always oldest first, so that two callers cannot wait for each other."""
    list(games.select_for_update().order_by("pk").values_list("pk"))
    return games
