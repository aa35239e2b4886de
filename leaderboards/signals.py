"""All that the apps above ever hear from the leaderboards."""

from datetime import date
from typing import NamedTuple

from django.dispatch import Signal


class NightSpan(NamedTuple):
    starts: date
    ends: date
    is_open: bool


# Sent with a `club`. A listener answers with a `NightSpan` for each night that has several days or is still open.
nights_wanted = Signal()
