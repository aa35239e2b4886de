"""Makes, changes and deletes seasons, and sets the rules that a club plays outside them."""

from collections.abc import Mapping
from datetime import date, timedelta
from functools import partial
from typing import Any

from django.db import transaction

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Club, Role, Season
from common.inputs import read_date, read_name, read_whole
from common.refusals import Missing, Problem, Problems, Refusal
from common.text import Text
from leaderboards.ratings import RECOMPUTE
from scoring.engine.options import read_rules, rules_data
from scoring.services.change import season_closed

DAY = timedelta(days=1)
MAX_MIN_DEALS = 10_000

CREATED = Action("season_created", Text("Made the season %(name)s, from %(starts)s to %(ends)s."))
RENAMED = Action("season_renamed", Text("Renamed the season %(old)s to %(name)s."))
MOVED = Action("season_moved", Text("Set the season %(name)s to run from %(starts)s to %(ends)s."))
RULED = Action("season_rules", Text("Changed the rules of the season %(name)s."))
MINIMUM = Action("season_minimum", Text("Changed the minimum of deals in %(name)s from %(old)s to %(new)s."))
DELETED = Action("season_deleted", Text("Deleted the season %(name)s."))
CLUB_RULED = Action("club_rules", Text("Changed the club's rules."))


def find_season(club: Club, season_id: int) -> Season:
    if season := club.seasons.filter(pk=season_id).first():
        return season
    raise Missing(Problem(None, "season_not_found", Text("The club has no such season.")))


def next_season(club: Club) -> Season:
    """An unsaved season that follows on from the latest, as long as it and with its rules and minimum."""
    if last := club.seasons.first():
        starts = last.ends + DAY
        months = _months(starts) - _months(last.starts)
        ends = (
            _month_start(starts, months) - DAY
            if starts.day == last.starts.day == 1
            else starts + (last.ends - last.starts)
        )
        return Season(club=club, starts=starts, ends=ends, options=last.options, min_deals=last.min_deals)
    today = club.today()
    return Season(club=club, starts=today, ends=_month_start(today, 6) - DAY, options=club.options)


def create_season(*, by: Visit, data: Mapping[str, Any]) -> Season:
    """`data` holds a `name`. `starts`, `ends`, `rules` and `min_deals` are those of `next_season` unless given."""
    with by.changing(Role.ORGANISER) as club:
        season = next_season(club)
        _fill(season, data)
        by.audit(CREATED, name=season.name, starts=str(season.starts), ends=str(season.ends))
        return season


def change_season(*, by: Visit, season_id: int, data: Mapping[str, Any]) -> Season:
    with by.changing(Role.ORGANISER) as club:
        season, old = find_season(club, season_id), find_season(club, season_id)
        require_open(season)
        _fill(season, data)
        if season.name != old.name:
            by.audit(RENAMED, old=old.name, name=season.name)
        if (season.starts, season.ends) != (old.starts, old.ends):
            by.audit(MOVED, name=season.name, starts=str(season.starts), ends=str(season.ends))
        if read_rules(season.options) != read_rules(old.options):
            by.audit(RULED, name=season.name)
        if season.min_deals != old.min_deals:
            by.audit(MINIMUM, name=season.name, old=old.min_deals, new=season.min_deals)
        return season


def delete_season(*, by: Visit, season_id: int) -> None:
    """Its games stay, and count for all time."""
    with by.changing(Role.ORGANISER) as club:
        season = find_season(club, season_id)
        require_open(season)
        by.audit(DELETED, name=season.name)
        season.delete()
        recompute_soon(club)


def set_club_rules(*, by: Visit, rules: object) -> None:
    with by.changing(Role.ORGANISER) as club:
        if rules is None:
            raise Refusal(Problem("rules", "required", Text("Fill this in.")))
        if (chosen := read_rules(rules)) != read_rules(club.options):
            club.options = rules_data(chosen)
            club.save(update_fields=["options"])
            by.audit(CLUB_RULED)


def require_open(season: Season) -> None:
    if season.closed:
        raise season_closed()


def recompute_soon(club: Club) -> None:
    transaction.on_commit(partial(RECOMPUTE.request, club.pk))


def _fill(season: Season, data: Mapping[str, Any]) -> None:
    others = season.club.seasons.exclude(pk=season.pk)
    problems = Problems()
    with problems.gathering():
        season.name = read_name(data.get("name", season.name), "name")
        if any(other.name.casefold() == season.name.casefold() for other in others):
            problems.add("name", "duplicate_name", Text("Another season has this name."))
    with problems.gathering():
        season.starts = read_date(data.get("starts", season.starts), "starts")
    with problems.gathering():
        if (ends := read_date(data.get("ends", season.ends), "ends")) != season.ends:
            season.ends, season.planned_ends = ends, None
    with problems.gathering():
        season.min_deals = read_whole(data.get("min_deals", season.min_deals), "min_deals", 0, MAX_MIN_DEALS)
    with problems.gathering():
        given = data.get("rules")
        season.options = rules_data(read_rules(season.options if given is None else given))
    if not problems.about("starts", "ends"):
        if season.ends < season.starts:
            problems.add("ends", "ends_before_start", Text("The last day cannot come before the first."))
        elif other := others.filter(starts__lte=season.ends, ends__gte=season.starts).last():
            values = {"name": other.name, "starts": str(other.starts), "ends": str(other.ends)}
            message = Text("This overlaps %(name)s, which runs from %(starts)s to %(ends)s.", **values)
            problems.add("starts" if other.starts <= season.starts else "ends", "seasons_overlap", message)
    problems.refuse_if_any()
    season.save()
    recompute_soon(season.club)


def _months(day: date) -> int:
    return day.year * 12 + day.month - 1


def _month_start(day: date, later: int) -> date:
    year, month = divmod(_months(day) + later, 12)
    return date(year, month + 1, 1)
