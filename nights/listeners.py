"""What nights hear from the apps below."""

from collections.abc import Collection
from datetime import date

from django.db.models import F, Q, QuerySet
from django.dispatch import receiver

from clubs.models import Club, User
from clubs.signals import hiding_changed
from leaderboards.signals import NightSpan, nights_wanted
from nights.links import game_now_at_table_of, night_for_pad
from nights.services import pads
from nights.services.players import redraw_desks
from scoring import signals
from scoring.models import Game
from scoring.services.hosted import Host


@receiver(signals.game_beginning)
def game_beginning(game: Game, **signal: object) -> None:
    pads.date_game(game)


@receiver(signals.game_followed)
def game_followed(game: Game, again: Game, author: User | None, **signal: object) -> None:
    pads.follow_next_game(game, again, author)


@receiver(signals.seats_changed)
def seats_changed(game: Game, joined: Collection[int], author: User | None, **signal: object) -> None:
    pads.follow_seats(game, joined, author)


@receiver(signals.games_leaving)
def games_leaving(games: QuerySet[Game], to: date | None, author: User | None, **signal: object) -> None:
    pads.release_games(games, to, author)


@receiver(signals.next_game_wanted)
def next_game_wanted(game: Game, **signal: object) -> Game | None:
    return game_now_at_table_of(game)


@receiver(signals.host_wanted)
def host_wanted(game: Game, reader: User | None, **signal: object) -> Host | None:
    return night_for_pad(game, reader)


@receiver(nights_wanted)
def retreats_and_open_nights(club: Club, **signal: object) -> list[NightSpan]:
    nights = club.nights.filter(Q(ends__gt=F("starts")) | Q(closed_at=None))
    return [NightSpan(night.starts, night.ends, night.is_open) for night in nights]


@receiver(hiding_changed)
def names_hidden_or_shown(club_id: int, **signal: object) -> None:
    redraw_desks(club_id)
