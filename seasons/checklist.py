"""What an organiser should look at before a season's table is frozen. It only suggests, and changes nothing."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import combinations

from clubs.models import Player, Season
from clubs.services.players import name_key, roster
from scoring.models import Game, Seat
from scoring.services.club_wide import games_in
from seasons.services.seasons import DAY

MIN_LENGTH_FOR_A_TYPO = 4  # letters, or Hangul jamo


@dataclass(frozen=True)
class Checklist:
    open_games: list[Game]
    duplicate_players: list[tuple[Player, Player]]  # the likelier stray first
    duplicate_games: list[list[Game]]
    early_end: date | None  # if the last day has not passed: the earliest one that keeps every game


def checklist(season: Season) -> Checklist:
    open_games = list(games_in(season).unfinished().order_by("started_at").prefetch_related("seats"))
    return Checklist(open_games, _duplicate_players(season), _duplicate_games(season), early_end(season))


def early_end(season: Season) -> date | None:
    today = season.club.today()
    if season.ends < today:
        return None
    return today if season.starts >= today or games_in(season).filter(played_on=today).exists() else today - DAY


def _duplicate_games(season: Season) -> list[list[Game]]:
    """Two phones that kept the same table's score: one day, the same people, the same scores."""
    seats = Seat.objects.filter(game__in=games_in(season).filter(counts=True, deal_count__gt=0))
    sheets: defaultdict[tuple[int, date], set[object]] = defaultdict(set)
    for game, day, *result in seats.values_list("game", "game__played_on", "player", "score", "deals"):
        sheets[game, day].add(tuple(result))
    alike: defaultdict[object, list[int]] = defaultdict(list)
    for (game, day), sheet in sorted(sheets.items()):
        alike[day, frozenset(sheet)].append(game)
    groups = [ids for ids in alike.values() if len(ids) > 1]
    games = Game.objects.prefetch_related("seats").in_bulk([pk for ids in groups for pk in ids])
    return [[games[pk] for pk in ids] for ids in groups]


def _duplicate_players(season: Season) -> list[tuple[Player, Player]]:
    played = set(Seat.objects.filter(game__in=games_in(season)).values_list("player", flat=True).distinct())
    pairs = {
        frozenset((one, other))
        for one, other in _similar(list(roster(season.club)))
        if {one.pk, other.pk} & played and not _told_apart(one, other)
    }
    games: defaultdict[int | None, set[int]] = defaultdict(set)
    for player, game in Seat.objects.filter(player__in={one for pair in pairs for one in pair}).values_list(
        "player", "game"
    ):
        games[player].add(game)
    ordered = [
        sorted(pair, key=lambda one: (one.status != Player.Status.GUEST, len(games[one.pk]), -one.pk)) for pair in pairs
    ]
    likely = [(stray, kept) for stray, kept in ordered if games[stray.pk].isdisjoint(games[kept.pk])]
    return sorted(likely, key=lambda pair: (str(pair[0]), str(pair[1])))


def _similar(players: list[Player]) -> Iterator[tuple[Player, Player]]:
    """By lookup, since comparing every pair of a large roster would take seconds."""
    named: defaultdict[str, list[Player]] = defaultdict(list)
    near: defaultdict[str, list[Player]] = defaultdict(list)
    for player in players:
        named[name_key(player.name)].append(player)
        letters = unicodedata.normalize("NFD", name_key(player.name))
        if len(letters) >= MIN_LENGTH_FOR_A_TYPO:
            for variant in {letters[:cut] + letters[cut + 1 :] for cut in range(len(letters) + 1)}:
                near[variant].append(player)
    for player in players:
        key = name_key(player.name)
        given_name = key[-2:] if "가" <= key[:1] <= "힣" else key
        for part in {key, given_name, *map(name_key, player.name.split())}:
            yield from ((player, other) for other in named.get(part, ()) if other != player)
    # Many real names are one letter apart, so only a name typed at the table is taken for a typo.
    for group in near.values():
        yield from (
            pair for pair in combinations(group, 2) if sum(one.status == Player.Status.GUEST for one in pair) == 1
        )


def _told_apart(one: Player, other: Player) -> bool:
    return bool(one.user_id and other.user_id) or not (one.label in other.label or other.label in one.label)
