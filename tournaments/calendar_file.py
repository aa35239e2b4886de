"""A tournament as an iCalendar file (RFC 5545)."""

from datetime import UTC
from uuid import NAMESPACE_URL, uuid5

import icalendar
from django.utils import timezone
from django.utils.translation import gettext

from tournaments.invitation import invitation_to
from tournaments.models import Tournament


def calendar_file(tournament: Tournament, link: str) -> bytes:
    """Its UID never changes and its sequence only rises, so a calendar can tell a later copy from a second event."""
    invitation, event = invitation_to(tournament), icalendar.Event()
    facts = ((gettext("Fee"), invitation.fee), (gettext("Contact"), invitation.contact))
    lines = [invitation.notice, *(f"{label}: {fact}" for label, fact in facts if fact), link]
    event.add("uid", str(uuid5(NAMESPACE_URL, tournament.get_absolute_url())))
    event.add("sequence", tournament.revision)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", invitation.starts_at.astimezone(UTC))
    event.add("dtend", invitation.ends_at.astimezone(UTC))
    event.add("summary", invitation.name)
    event.add("description", "\n".join(filter(None, lines)))
    event.add("url", link)
    if invitation.venue:
        event.add("location", invitation.venue)
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Mighty Scorekeeper//EN")
    calendar.add_component(event)
    written: bytes = calendar.to_ical()
    return written
