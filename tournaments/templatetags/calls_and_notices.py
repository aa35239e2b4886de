"""Calls and notices on the board."""

from django import template

from tournaments.calls import open_calls
from tournaments.notices import notices_of

register = template.Library()
register.filter(open_calls)
register.filter(notices_of)
