"""Which days are one night, and the total that won it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import F, QuerySet, Sum

from clubs.models import Club
from leaderboards.scope import Scope
from leaderboards.signals import NightSpan, nights_wanted


class NightsTop(NamedTuple):
    total: int  # which is above 0
    day: date  # the last on which the night had a game


class ClubNights:
    """A night is known by its first day. A day that is in no retreat is a night by itself."""

    def __init__(self, club: Club) -> None:
        answers: Sequence[tuple[object, Any]] = nights_wanted.send(Club, club=club)
        spans: list[NightSpan] = [span for _, answer in answers for span in answer]
        self.club, self._open = club, {span.starts for span in spans if span.is_open}
        self._retreat_on = {
            span.starts + timedelta(days=number): span.starts
            for span in spans
            if span.starts != span.ends
            for number in range((span.ends - span.starts).days + 1)
        }

    def night_of(self, day: date) -> date:
        return self._retreat_on.get(day, day)

    def tops(self, days: QuerySet[Any, Any], in_play: Collection[date], until: date | None) -> dict[date, NightsTop]:
        """Of the nights of those days, without those that are still going on, or were on the day `until`."""
        seats = Scope(self.club, bare_totals=False).seats().order_by()
        by_day = _tops_of_days(seats.filter(game__played_on__in=days))
        found = {day: top for day, top in by_day.items() if day not in self._retreat_on}
        found |= _tops_of_retreats(seats, self._retreat_on)
        undecided = self._open | set(map(self.night_of, in_play))
        return {night: top for night, top in found.items() if night not in undecided and top.day <= (until or date.max)}


def _tops_of_days(seats: QuerySet[Any, Any]) -> dict[date, NightsTop]:
    totals = seats.values("player", day=F("game__played_on")).annotate(gained=Sum("total"))
    inner, parameters = totals.query.sql_with_params()
    with connection.cursor() as cursor:  # the ORM cannot group what it has already grouped
        cursor.execute(f'SELECT "day", MAX(gained) FROM ({inner}) totals WHERE gained > 0 GROUP BY "day"', parameters)
        tops = [NightsTop(best, date.fromisoformat(str(day))) for day, best in cursor.fetchall()]
    return {top.day: top for top in tops}


def _tops_of_retreats(seats: QuerySet[Any, Any], retreat_on: Mapping[date, date]) -> dict[date, NightsTop]:
    totals: dict[date, Counter[int]] = defaultdict(Counter)
    last_day: dict[date, date] = {}
    by_day = seats.filter(game__played_on__in=list(retreat_on)).values_list("game__played_on", "player")
    for day, player, total in by_day.annotate(Sum("total")).order_by("game__played_on"):
        totals[retreat_on[day]][player] += total
        last_day[retreat_on[day]] = day
    tops = {night: NightsTop(max(sums.values()), last_day[night]) for night, sums in totals.items()}
    return {night: top for night, top in tops.items() if top.total > 0}
