"""A club's tournaments, sorted into those under way, those to come and those past. It reads no table."""

from dataclasses import dataclass, field
from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone

from clubs.models import Club
from tournaments.draw.formats import step_after
from tournaments.models import Round, Tournament

# After this long from its start, a tournament that has not begun, or has not finished, is taken as given up.
WAIT_TO_BEGIN = timedelta(days=1)
WAIT_TO_FINISH = timedelta(days=7)


@dataclass(frozen=True)
class Listing:
    tournament: Tournament
    rounds: list[Round]  # those that have been released
    head_count: int  # who has registered, and once it has begun, who came

    @property
    def finished(self) -> bool:
        if not self.rounds or self.rounds[-1].state != Round.State.CONFIRMED:
            return False
        stage = self.rounds[-1].stage
        done = sum(one.stage == stage for one in self.rounds)
        # Only a knockout's length depends on its tables and players, and a final always follows it.
        return step_after(self.tournament.stages, stage, done, tables=0, players=0) is None


@dataclass(frozen=True)
class Programme:
    under_way: list[Listing] = field(default_factory=list)
    coming: list[Listing] = field(default_factory=list)  # the soonest first
    past: list[Listing] = field(default_factory=list)  # the latest first


def programme_of(club: Club) -> Programme:
    ranked = Q(entrants__substitute=False)
    tournaments = club.tournaments.annotate(
        registered=Count("entrants", filter=ranked & Q(entrants__withdrawn=False)),
        came=Count("entrants", filter=ranked & Q(entrants__checked_in=True)),
    )
    released: dict[int, list[Round]] = {}
    for one in Round.objects.filter(tournament__club=club).defer("field"):
        if one.is_out:
            released.setdefault(one.tournament_id, []).append(one)

    programme, now = Programme(), timezone.now()
    for tournament in tournaments.order_by("starts_at", "pk"):
        rounds, since = released.get(tournament.pk, []), now - tournament.starts_at
        listing = Listing(tournament, rounds, tournament.came if rounds else tournament.registered)
        if listing.finished or since > (WAIT_TO_FINISH if rounds else WAIT_TO_BEGIN):
            programme.past.append(listing)
        else:
            (programme.under_way if rounds else programme.coming).append(listing)
    programme.past.reverse()
    return programme
