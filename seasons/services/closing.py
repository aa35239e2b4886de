"""Closes a season, reopens it, and says what has changed since."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils import timezone

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Role, Season
from common.inputs import read_date, read_flag, read_text
from common.refusals import Conflict, Problem, Refusal
from common.text import Text
from leaderboards.models import Closing
from leaderboards.ratings import bring_up_to_date
from leaderboards.rows import PlayerRow
from leaderboards.table import rows_data, rows_from, season_table
from scoring.services.club_wide import freeze_games, games_in, thaw_games
from seasons.awards import name_awards
from seasons.checklist import early_end
from seasons.services.seasons import DAY, MOVED, change_season, find_season, recompute_soon, require_open

CLOSED = Action("season_closed", Text("Closed the season %(name)s."))
REOPENED = Action("season_reopened", Text("Reopened the season %(name)s: %(reason)s"))


def close_season(*, by: Visit, season_id: int, data: Mapping[str, Any]) -> Season:
    """Until the last day has passed, `end_early` must say whether to bring that day forward."""
    by.require(Role.ORGANISER)
    season = find_season(by.club, season_id)
    require_closable(season)
    rated = _state(season)
    bring_up_to_date(by.club)
    with by.changing(Role.ORGANISER) as club:
        season = find_season(club, season_id)
        require_closable(season)
        unchanged = _state(season, lock=True) == rated
        _settle_last_day(by, season, data.get("end_early"))
        freeze_games(season)
        # Freezing changes no deal, so only a save in the last moment makes every table wait for the ratings.
        if not unchanged:
            bring_up_to_date(club)
        rows = season_table(season)
        Closing.objects.create(season=season, table=rows_data(rows), awards=name_awards(rows))
        season.closed = True
        season.save()
        by.audit(CLOSED, name=season.name)
        recompute_soon(club)
        return season


def require_closable(season: Season) -> None:
    require_open(season)
    if season.starts > season.club.today():
        raise Conflict(Problem(None, "season_not_begun", Text("This season has not begun yet.")))


def reopen_season(*, by: Visit, season_id: int, data: Mapping[str, Any]) -> Season:
    """`data` holds a `reason`, and may give a later last day as `ends`, such as the one that `lost_days` finds."""
    with by.changing(Role.ORGANISER) as club:
        season = find_season(club, season_id)
        if not season.closed:
            raise Conflict(Problem(None, "season_open", Text("This season is not closed.")))
        reason = read_text(data.get("reason"), "reason", required=True)
        season.closings.filter(reopened_at=None).update(reopened_at=timezone.now(), reason=reason)
        thaw_games(season)
        season.closed = False
        season.save()
        by.audit(REOPENED, name=season.name, reason=reason)
        if data.get("ends") is not None:
            season = _lengthen(by, season, read_date(data["ends"], "ends"))
        recompute_soon(club)
        return season


def _lengthen(by: Visit, season: Season, ends: date) -> Season:
    """Never shortens it, so that a stale page cannot take away days that were added since."""
    if ends < season.ends:
        message = Text("The season already runs until %(ends)s. Reopening cannot shorten it.", ends=str(season.ends))
        raise Refusal(Problem("ends", "ends_too_early", message))
    return change_season(by=by, season_id=season.pk, data={"ends": ends})


@dataclass(frozen=True)
class LostDays:
    """What a season lost by ending early."""

    free_until: date | None  # the latest last day that it can have again; None if not one day is free
    taken_by: Season | None  # the first season that has since begun in those days


def lost_days(season: Season) -> LostDays | None:
    if season.planned_ends is None:
        return None
    later = season.club.seasons.filter(starts__gt=season.ends, starts__lte=season.planned_ends).last()
    last_day = later.starts - DAY if later else season.planned_ends
    return LostDays(last_day if last_day > season.ends else None, later)


@dataclass(frozen=True)
class Difference:
    player_id: int
    name: str
    before: PlayerRow | None
    after: PlayerRow | None


@dataclass(frozen=True)
class Reopening:
    closing: Closing
    reason: str  # empty for the public, since it may name someone who is hidden
    differences: list[Difference]


def reopenings(visit: Visit, season: Season) -> list[Reopening]:
    """Newest first. Each compares the table as it was closed with the next closing's, or else with today's."""
    closings = list(season.closings.all())
    if not any(closing.reopened_at for closing in closings):
        return []
    players = visit.club.players.in_bulk()
    after = {} if season.closed else {row.player_id: row for row in season_table(season)}
    found = []
    for closing in closings:
        before = {row.player_id: row for row in rows_from(closing.table)}
        if closing.reopened_at:
            changed = [pk for pk in after | before if _figures(before.get(pk)) != _figures(after.get(pk))]
            differences = [Difference(pk, visit.name_of(players[pk]), before.get(pk), after.get(pk)) for pk in changed]
            found.append(Reopening(closing, closing.reason if visit.is_member else "", differences))
        after = before
    return found


def _figures(row: PlayerRow | None) -> object:
    return row and (row.rank, row.total, row.deals)


def _state(season: Season, *, lock: bool = False) -> object:
    """All that the season's ratings follow from."""
    games = games_in(season).select_for_update() if lock else games_in(season)
    return season.starts, season.ends, list(games.order_by("pk").values_list("pk", "revision"))


def _settle_last_day(by: Visit, season: Season, end_early: object) -> None:
    if (earliest := early_end(season)) is None:
        return
    if end_early is None:
        message = Text(
            "The season runs until %(ends)s, and a closed season takes no games. Choose whether to end it early.",
            ends=str(season.ends),
        )
        raise Conflict(Problem("end_early", "season_not_over", message))
    if read_flag(end_early, "end_early") and earliest < season.ends:
        season.ends, season.planned_ends = earliest, season.planned_ends or season.ends
        season.save()
        by.audit(MOVED, name=season.name, starts=str(season.starts), ends=str(season.ends))
