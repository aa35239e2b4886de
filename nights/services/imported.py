"""Nights that come from another club's export. The caller holds the club's lock and writes the audit entry."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from django.utils import timezone

from clubs.models import Club
from nights.days import DAY, morning_after
from nights.models import Attendance, Night
from nights.services.nights import CLOSE


def with_free_days(club: Club, nights: Iterable[Night]) -> list[Night]:
    """Those of these unsaved nights that overlap neither a night of the club's nor a closed season."""
    taken = {day for night in club.nights.all() for day in night.days}
    closed = list(club.seasons.filter(closed=True))
    free = (night for night in nights if taken.isdisjoint(night.days))
    return [night for night in free if not any(one.starts <= night.ends and night.starts <= one.ends for one in closed)]


def add_nights(club: Club, nights: Iterable[Night], came: Mapping[date, Sequence[int]]) -> list[Night]:
    """Stores those whose days are free. `came` has players' ids by first day. Any that has begun arrives closed."""
    added, now = with_free_days(club, nights), timezone.now()
    for night in added:
        night.closes_at = morning_after(club, night.ends)
        if night.has_begun:
            night.closed_at, night.back_dated = min(now, night.closes_at), True
    Night.objects.bulk_create(added)
    attendances = []
    for night in added:
        arrived = min(now, morning_after(club, night.starts - DAY))  # the file does not say when
        attendances += [
            Attendance(night=night, player_id=pk, came_as_id=pk, arrived_at=arrived, since=arrived)
            for pk in dict.fromkeys(came[night.starts])
        ]
        if night.closed_at is None:
            CLOSE.request_at(night.pk, night.closes_at)
    Attendance.objects.bulk_create(attendances)
    return added
