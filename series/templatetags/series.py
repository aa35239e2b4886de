from typing import Any

from django import template

from clubs.access import Visit
from series.card import series_card
from series.results import with_legs

register = template.Library()


@register.inclusion_tag("series/_of_club.html")
def series_of(visit: Visit) -> dict[str, Any]:
    """For the Events tab, whose view stands below this package."""
    return {"visit": visit, "listed": [(one, series_card(one)) for one in with_legs(visit.club.series.all())]}
