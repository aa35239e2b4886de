"""Creates, changes and deletes a series."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Role
from common.inputs import is_key, is_whole, quoted, read_name, read_whole
from common.refusals import Problem, Problems, Refusal
from common.text import Text
from series.models import Leg, Series
from series.results import find_series
from tournaments.models import MAX_ENTRANTS, Tournament

MAX_SERIES = 100  # in one club
MAX_TOURNAMENTS = 50
MAX_POINTS = 1_000_000

CREATED = Action("series_created", Text("Created the series %(name)s."))
CHANGED = Action("series_changed", Text("Changed the settings of the series %(name)s."))
DELETED = Action("series_deleted", Text("Deleted the series %(name)s."))
ADDED = Action("series_gained", Text("Added %(tournament)s to the series %(name)s."))
REMOVED = Action("series_lost", Text("Took %(tournament)s out of the series %(name)s."))

_KEY_IN_LINK = re.compile(r"/(?:t|v1/tournaments)/([\w-]+)")
_ONLY_READ = ("id", "key", "url")  # so that a script can send back what it was given


def create_series(*, by: Visit, data: Mapping[str, Any]) -> Series:
    """`data` holds a `name`, and optionally `tournaments` (keys or links), `best` and `points`."""
    with by.changing(Role.ORGANISER) as club:
        if club.series.count() >= MAX_SERIES:
            message = Text("A club has at most %(limit)s series. Delete an old one first.", limit=MAX_SERIES)
            raise Refusal(Problem(None, "too_many_series", message))
        series = Series(club=club)
        legs = _fill(series, [], {"name": None, **data})
        series.save()
        by.audit(CREATED, name=series.name)
        _set_legs(by, series, [], legs)
        return find_series(club.pk, series.pk)


def change_series(*, by: Visit, series_id: int, data: Mapping[str, Any]) -> Series:
    with by.changing(Role.ORGANISER) as club:
        series = find_series(club.pk, series_id)
        before, old_legs = (series.name, series.best, series.points), list(series.legs.all())
        legs = _fill(series, old_legs, data)
        if (series.name, series.best, series.points) != before:
            series.save()
            by.audit(CHANGED, name=series.name)
        _set_legs(by, series, old_legs, legs)
        return find_series(club.pk, series.pk)


def delete_series(*, by: Visit, series_id: int) -> None:
    with by.changing(Role.ORGANISER) as club:
        series = find_series(club.pk, series_id)
        by.audit(DELETED, name=series.name)
        _lock(list(series.legs.all()))
        series.delete()


def _fill(series: Series, legs: list[Leg], data: Mapping[str, Any]) -> list[Leg]:
    """Saves nothing, and gives the legs that the series is to have."""
    problems = Problems()
    for name, value in data.items():
        with problems.gathering():
            if name == "name":
                series.name = read_name(value, name)
            elif name == "best":
                series.best = None if value is None else read_whole(value, name, 1, MAX_TOURNAMENTS)
            elif name == "points":
                series.points = _read_points(value)
            elif name == "tournaments":
                legs = _read_legs(value, legs)
            elif name not in _ONLY_READ:
                problems.add(quoted(name), "unknown_field", Text("A series has no such setting."))
    problems.refuse_if_any()
    return legs


def _read_points(value: object) -> list[float] | None:
    if value is None or value == []:
        return None
    if not isinstance(value, list) or len(value) > MAX_ENTRANTS:
        message = Text("List the points of up to %(limit)s places, from the first.", limit=MAX_ENTRANTS)
        raise Refusal(Problem("points", "bad_points", message))
    for one in value:
        if not (is_whole(one) or isinstance(one, float)) or not 0 <= one <= MAX_POINTS or round(one, 2) != one:
            message = Text(
                "“%(value)s” is not a number from 0 to %(most)s with at most two decimals.",
                value=quoted(one),
                most=MAX_POINTS,
            )
            raise Refusal(Problem("points", "bad_points", message))
    for place, (higher, lower) in enumerate(pairwise(value), 2):
        if lower > higher:
            message = Text("Place %(place)s is worth more than the place above it. Begin with the first.", place=place)
            raise Refusal(Problem("points", "rising_points", message))
    return [int(one) if one == int(one) else one for one in value]


def _read_legs(value: object, present: list[Leg]) -> list[Leg]:
    """A deleted tournament is still known to the series that has it."""
    if not isinstance(value, list) or not all(isinstance(one, str) for one in value):
        raise Refusal(Problem("tournaments", "bad_tournaments", Text("List the tournaments' links or keys.")))
    keys = dict.fromkeys(found[1] if (found := _KEY_IN_LINK.search(one)) else one.strip() for one in value)
    if len(keys) > MAX_TOURNAMENTS:
        message = Text("A series has at most %(limit)s tournaments.", limit=MAX_TOURNAMENTS)
        raise Refusal(Problem("tournaments", "too_many", message))
    legs = {leg.key: leg for leg in present}
    new = Tournament.objects.filter(key__in=[key for key in keys if is_key(key) and key not in legs])
    # Locked, or one could be deleted without leaving its ranks here.
    for one in new.select_for_update(no_key=True).order_by("pk"):
        legs[one.key] = Leg(tournament=one, host_id=one.club_id, key=one.key, name=one.name, starts_at=one.starts_at)
    problems = Problems()
    for key in keys:
        if key not in legs:
            message = Text("“%(given)s” is not the public link or key of a tournament on this site.", given=quoted(key))
            problems.add("tournaments", "tournament_not_found", message)
    problems.refuse_if_any()
    return [legs[key] for key in keys]


def _set_legs(by: Visit, series: Series, old: list[Leg], new: list[Leg]) -> None:
    _lock(old)
    for leg in old:
        if leg not in new:
            by.audit(REMOVED, name=series.name, tournament=str(leg))
            leg.delete()
    for position, leg in enumerate(new):
        if leg.pk is None:
            leg.series, leg.position = series, position
            leg.save()
            by.audit(ADDED, name=series.name, tournament=str(leg))
        elif leg.position != position:
            Leg.objects.filter(pk=leg.pk).update(position=position)


def _lock(legs: list[Leg]) -> None:
    """Another club may be deleting its tournament, and so adding kept ranks to one of these."""
    list(Leg.objects.filter(pk__in=[leg.pk for leg in legs]).select_for_update().order_by("pk").values_list("pk"))
