"""Which night a day or a moment belongs to. A day with games is a night even if nobody opened one."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Count, Sum
from django.utils import timezone

from clubs.models import Club
from common.refusals import Missing, Problem
from common.text import Text
from nights.models import Night
from scoring.models import Game, GameQuerySet

DAY = timedelta(days=1)
MORNING = time(6)  # when a night that was left open closes

NightId = int | str | date


@dataclass
class ListedNight:
    night: Night
    games: int = 0
    deals: int = 0


def day_of(club: Club, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(club.time_zone)).date()


def morning_after(club: Club, day: date) -> datetime:
    return datetime.combine(day + DAY, MORNING, ZoneInfo(club.time_zone))


def games_of_night(night: Night) -> GameQuerySet:
    return Game.objects.filter(club=night.club_id, played_on__range=(night.starts, night.ends))


def games_apart(night: Night) -> GameQuerySet:
    """Those of its days that were started with "New game", and so are at none of its tables."""
    return games_of_night(night).filter(table_number=None, managed=False, frozen=False)


def opened_on(club: Club, day: date) -> Night | None:
    return club.nights.filter(starts__lte=day, ends__gte=day).first()


def running_late(club: Club, moment: datetime) -> Night | None:
    """The night that was still open at that moment, after the midnight of its last day."""
    yesterday = day_of(club, moment) - DAY
    if moment >= morning_after(club, yesterday):
        return None
    still_open = club.nights.filter(ends=yesterday, back_dated=False).exclude(closed_at__lte=moment)
    return still_open.first()


def tonight(club: Club) -> Night | None:
    """It may have been closed already."""
    return running_late(club, timezone.now()) or opened_on(club, club.today())


def find_night(club: Club, night_id: NightId) -> Night:
    """By its id, or by any of its days, as 20260301 or 2026-03-01."""
    given = str(night_id)
    if re.fullmatch(r"[0-9]{1,15}", given) and (night := club.nights.filter(pk=given).first()):
        return night
    if day := _day_named(given):
        if night := opened_on(club, day):
            return night
        if games_of_night(night := _unopened(club, day)).listed().exists():
            return night
    raise Missing(Problem(None, "night_not_found", Text("The club has no such night.")))


def all_nights(club: Club) -> list[ListedNight]:
    """Newest first, in two queries. Each game is in exactly one."""
    listed = [ListedNight(night) for night in club.nights.all()]
    by_day = {one.night.starts + n * DAY: one for one in listed for n in range(_day_count(one.night))}
    days = Game.objects.filter(club=club).listed().values_list("played_on").annotate(Count("pk"), Sum("deal_count"))
    for day, games, deals in days:
        if day not in by_day:
            by_day[day] = ListedNight(_unopened(club, day))
            listed.append(by_day[day])
        by_day[day].games += games
        by_day[day].deals += deals
    return sorted(listed, key=lambda one: one.night.starts, reverse=True)


def _day_count(night: Night) -> int:
    return (night.ends - night.starts).days + 1


def _day_named(given: str) -> date | None:
    if re.fullmatch(r"(19|2[0-2])[0-9]{2}(-?[0-9]{2}){2}", given):
        with suppress(ValueError):
            return date.fromisoformat(given)
    return None


def _unopened(club: Club, day: date) -> Night:
    morning = morning_after(club, day)
    return Night(club=club, starts=day, ends=day, closes_at=morning, closed_at=morning, door_key="")
