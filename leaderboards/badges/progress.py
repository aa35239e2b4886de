"""Which badges a player has earned and when, and how near the others are."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from clubs.models import Player
from leaderboards.badges import catalogue
from leaderboards.badges.career import Career
from leaderboards.badges.catalogue import Badge
from leaderboards.badges.reading import read_careers
from leaderboards.scope import Scope


@dataclass(frozen=True)
class EarnedBadge:
    badge: Badge
    earned_on: date  # the day of the game in which the goal was first reached


@dataclass(frozen=True)
class BadgeToEarn:
    badge: Badge
    reached: int  # the best figure so far, which is under the goal


@dataclass(frozen=True)
class PlayerBadges:
    earned: list[EarnedBadge]  # the latest first, and on one day the hardest first
    to_earn: list[BadgeToEarn]  # the nearest first

    @property
    def possible(self) -> int:
        return len(self.earned) + len(self.to_earn)


def badges_of(player: Player, until: date | None = None) -> PlayerBadges:
    """From the games that count, up to and including the day `until`."""
    return _judge(read_careers(player.club, [player.pk], until)[player.pk])


def new_badges(scope: Scope, players: Collection[int] | None = None) -> dict[int, list[EarnedBadge]]:
    """The badges first earned on the scope's days, by player id, without those who earned none.

    It covers all who played on those days unless `players` is given, and reads every earlier deal of theirs.
    """
    if players is None:
        players = set(scope.seats().values_list("player", flat=True).order_by().distinct())
    careers = read_careers(scope.club, players, scope.ends) if players else {}
    first_day = scope.starts or date.min
    found = {
        player: [one for one in _judge(career).earned if one.earned_on >= first_day]
        for player, career in careers.items()
    }
    return {player: earned for player, earned in found.items() if earned}


def _judge(career: Career) -> PlayerBadges:
    earned, to_earn = [], []
    for badge in catalogue.BADGES:
        days, figures = badge.measure(career)
        if (best := int(figures.max(initial=0))) >= badge.goal:
            earned.append(EarnedBadge(badge, days[(figures >= badge.goal).argmax()].item()))
        else:
            to_earn.append(BadgeToEarn(badge, best))
    earned.sort(key=lambda one: one.earned_on)
    to_earn.sort(key=lambda one: -one.reached / one.badge.goal)
    return PlayerBadges(earned[::-1], to_earn)
