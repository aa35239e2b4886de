"""What several of a series' pages say alike."""

from fractions import Fraction

from django.utils.translation import gettext

from series.points import plain
from series.results import Results


def figure(points: Fraction) -> str:
    """12, 7.5 or 3.33."""
    return str(plain(points, 2))


def progress_words(results: Results) -> str:
    played = sum(leg.ranked > 0 for leg in results.legs)
    to_come = sum(not (leg.ranked or leg.deleted) for leg in results.legs)
    return gettext("Tournaments played: %(played)s of %(all)s") % {"played": played, "all": played + to_come}
