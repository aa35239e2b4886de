"""Lays out the invitation, which is the public page until the first round, and one tap away afterwards."""

from typing import Any

from tournaments.invitation import read_invitation
from tournaments.pages.public_format import render_format
from tournaments.pages.public_seats import seats_context
from tournaments.public_event import PublicEvent


def about_context(event: PublicEvent) -> dict[str, Any]:
    return {"invitation": read_invitation(event), "format": render_format(event), **_queue(event)}


def front_context(event: PublicEvent) -> dict[str, Any]:
    return seats_context(event) | (_queue(event) if event.released else about_context(event))


def _queue(event: PublicEvent) -> dict[str, Any]:
    return {"queue": [] if event.finished else event.queue}
