"""The tournaments that a club's home announces. It reads no round's tables, so a large event costs no more."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Count, Exists, OuterRef, Q

from clubs.models import Club
from tournaments.models import Round, Tournament


@dataclass(frozen=True)
class Announcement:
    tournament: Tournament
    entrants: int
    has_begun: bool
    in_play: bool


def next_events(club: Club) -> list[Announcement]:
    """The one being held today, and then the next that has not begun.

    A director may never confirm the last round, so a round in play keeps an event here for only one more day.
    """
    midnight = datetime.combine(club.today(), time.min, ZoneInfo(club.time_zone))
    rounds = Round.objects.filter(tournament=OuterRef("pk"))
    found = (
        club.tournaments.filter(starts_at__gte=midnight - timedelta(days=1))
        .annotate(
            entered=Count("entrants", filter=Q(entrants__withdrawn=False, entrants__substitute=False)),
            has_begun=Exists(rounds.filter(state__in=[Round.State.RELEASED, Round.State.CONFIRMED])),
            in_play=Exists(rounds.filter(state=Round.State.RELEASED)),
        )
        .filter(Q(starts_at__gte=midnight) | Q(in_play=True))
        .order_by("-in_play", "starts_at", "pk")
    )
    events = [Announcement(one, one.entered, one.has_begun, one.in_play) for one in found]
    begun, coming = [one for one in events if one.has_begun], [one for one in events if not one.has_begun]
    return begun[:1] + coming[:1]
