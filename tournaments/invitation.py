"""What a tournament's invitation says. Its page, its card and its calendar file are all made from this one record."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import dateformat
from django.utils.translation import gettext, ngettext

from tournaments.draw.formats import outline
from tournaments.event import Event
from tournaments.models import Tournament
from tournaments.public_event import PublicEvent
from tournaments.publishing import published
from tournaments.services.waiting import holders_of, queue_of


@dataclass(frozen=True)
class Invitation:
    """Holds finished text in one language, with nothing that gives a hidden name away."""

    name: str
    starts_at: datetime  # in the club's zone
    ends_at: datetime  # if the tables are on the slow side
    venue: str
    notice: str
    contact: str
    fee: str
    capacity: int | None
    taken: int  # places
    waiting: int
    takes_entries: bool
    has_begun: bool

    @property
    def day(self) -> str:
        return dateformat.format(self.starts_at, gettext("D j M Y"))

    @property
    def hours(self) -> str:
        return gettext("%(start)s to about %(end)s") % {"start": f"{self.starts_at:%H:%M}", "end": self._end}

    @property
    def _end(self) -> str:
        same_day = self.ends_at.date() == self.starts_at.date()
        return dateformat.format(self.ends_at, "H:i" if same_day else f"{gettext('j M')} H:i")

    @property
    def is_full(self) -> bool:
        return self.capacity is not None and (self.taken >= self.capacity or self.waiting > 0)

    @property
    def places(self) -> str:
        """Whether someone can still enter."""
        if not self.takes_entries:
            return gettext("Registration is closed.")
        if self.capacity is None:
            return gettext("Registration is open.")
        if self.is_full:
            return gettext("Full. You can join the waiting list.")
        left = self.capacity - self.taken
        return ngettext("%(n)s place left", "%(n)s places left", left) % {"n": left}


def takes_entries(event: Event) -> bool:
    return event.tournament.registration_open and not event.finished


def invitation_to(tournament: Tournament) -> Invitation:
    return published(tournament, "invitation", read_invitation)[1]


def read_invitation(event: PublicEvent) -> Invitation:
    tournament, zone = event.tournament, ZoneInfo(event.tournament.club.time_zone)
    *_, last = outline(event.stages, tournament.expected, tournament.changeover)
    length = timedelta(minutes=10 * -(-max(last.minutes) // 10))
    told = event.told_by_line
    return Invitation(
        name=tournament.name,
        starts_at=tournament.starts_at.astimezone(zone),
        ends_at=(tournament.starts_at.astimezone(UTC) + length).astimezone(zone),
        venue=told(tournament.venue),
        notice=told(tournament.notice),
        contact=told(tournament.contact),
        fee=told(tournament.fee),
        capacity=tournament.capacity,
        taken=holders_of(tournament).count(),
        waiting=queue_of(tournament).count(),
        takes_entries=takes_entries(event),
        has_begun=bool(event.released),
    )
