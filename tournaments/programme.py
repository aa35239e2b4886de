"""A club's tournaments, sorted into those under way, those to come and those past."""

from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.functional import cached_property

from clubs.models import Club
from tournaments.draw.formats import step_after
from tournaments.event import Event
from tournaments.models import Round, Tournament

# After this long from its start, a tournament that has not begun, or has not finished, is taken as given up.
WAIT_TO_BEGIN = timedelta(days=1)
WAIT_TO_FINISH = timedelta(days=7)


@dataclass(frozen=True)
class Listing:
    tournament: Tournament
    rounds: list[Round]  # those that have been released
    head_count: int  # who has registered, and once it has begun, who came
    has_leavers: bool

    @property
    def in_play(self) -> bool:
        return bool(self.rounds) and self.rounds[-1].state == Round.State.RELEASED

    @cached_property
    def finished(self) -> bool:
        if not self.rounds or self.rounds[-1].state != Round.State.CONFIRMED:
            return False
        stage = self.rounds[-1].stage
        done = sum(one.stage == stage for one in self.rounds)
        # Only a knockout's length depends on its tables and players, and a final always follows it.
        if step_after(self.tournament.stages, stage, done, tables=0, players=0) is None:
            return True
        return self.has_leavers and Event(self.tournament).is_deserted


@dataclass(frozen=True)
class Programme:
    under_way: list[Listing] = field(default_factory=list)
    coming: list[Listing] = field(default_factory=list)  # the soonest first
    past: list[Listing] = field(default_factory=list)  # the latest first


def listings_of(tournaments: QuerySet[Tournament]) -> list[Listing]:
    """The earliest first, in one query, and one more if any has been drawn."""
    ranked = Q(entrants__substitute=False, entrants__waiting=False)
    counted = tournaments.annotate(
        registered=Count("entrants", filter=ranked & Q(entrants__withdrawn=False)),
        came=Count("entrants", filter=ranked & Q(entrants__checked_in=True)),
        left=Count("entrants", filter=ranked & Q(entrants__checked_in=True, entrants__withdrawn=True)),
        drawn=Exists(Round.objects.filter(tournament=OuterRef("pk"))),
    )
    found = list(counted.order_by("starts_at", "pk"))
    released: dict[int, list[Round]] = {one.pk: [] for one in found}
    for played in Round.objects.filter(tournament__in=[one for one in found if one.drawn]).defer("field"):
        if played.is_out:
            released[played.tournament_id].append(played)
    return [
        Listing(one, released[one.pk], one.came if released[one.pk] else one.registered, one.left > 0) for one in found
    ]


def programme_of(club: Club) -> Programme:
    programme, now = Programme(), timezone.now()
    for listing in listings_of(club.tournaments.all()):
        rounds, since = listing.rounds, now - listing.tournament.starts_at
        if listing.finished or since > (WAIT_TO_FINISH if rounds else WAIT_TO_BEGIN):
            programme.past.append(listing)
        else:
            (programme.under_way if rounds else programme.coming).append(listing)
    programme.past.reverse()
    return programme


def next_events(club: Club) -> list[Listing]:
    """For the club's home: the one being held today, and then the next that has not begun.

    A director may never confirm the last round, so a round in play keeps an event here for only one more day.
    """
    midnight = datetime.combine(club.today(), time.min, ZoneInfo(club.time_zone))
    recent = listings_of(club.tournaments.filter(starts_at__gte=midnight - timedelta(days=1)))
    events = [one for one in recent if one.in_play or one.tournament.starts_at >= midnight]
    begun = sorted((one for one in events if one.rounds), key=lambda one: not one.in_play)
    return begun[:1] + [one for one in events if not one.rounds][:1]
