"""Reads the notices of the day."""

from tournaments.event import Event
from tournaments.models import Announcement
from tournaments.public_event import PublicEvent


def notices_of(event: Event) -> list[Announcement]:
    """Those that are up, newest first. They are read once for an event, however many pages are made from it."""
    if "notices" not in event.derived:
        notices = list(event.tournament.announcements.filter(taken_down=False))
        for one in notices:
            one.text = event.told(one.text, about_hidden=False) if isinstance(event, PublicEvent) else one.text
        event.derived["notices"] = notices
    return list(event.derived["notices"])


def standing_notice(event: PublicEvent) -> str:
    return event.told_by_line(event.tournament.notice)
