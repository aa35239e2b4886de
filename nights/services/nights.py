"""Opens, changes, closes, reopens and deletes nights."""

from datetime import date, timedelta

from django.utils import timezone

from clubs.access import Visit
from clubs.audit import Action
from clubs.jobs import Task
from clubs.models import Role
from common.inputs import MAX_NAME_LENGTH, read_date, read_text
from common.refusals import Conflict, Problem, Problems
from common.text import Text
from nights.days import NightId, day_of, find_night, games_apart, morning_after, tonight
from nights.desk import versions
from nights.models import Night
from nights.places import tables_in_use
from nights.services.change import Data, NightChange, changing
from scoring.models import Game, GameQuerySet
from scoring.services.change import require_open_season, season_closed
from scoring.services.club_wide import lock_games
from scoring.services.games import read_length
from scoring.services.hosted import set_interrupted

MAX_DAYS = 31
OPEN_AT_LEAST = timedelta(hours=3)

OPENED = Action("night_opened", Text("Opened the night %(night)s."))
CHANGED = Action("night_changed", Text("Changed the name, days or length of games of the night %(night)s."))
CLOSED = Action("night_closed", Text("Closed the night %(night)s."))
CLOSED_ITSELF = Action("night_closed_itself", Text("The night %(night)s closed by itself."))
REOPENED = Action("night_reopened", Text("Reopened the night %(night)s."))
DELETED = Action("night_deleted", Text("Deleted the night %(night)s."))

_FIELDS = ("name", "starts", "ends", "length")
_STATE = "closed_at"
_STATE_CHANGED = Text("Someone else has closed or reopened this night meanwhile.")


def open_night(*, by: Visit, data: Data) -> Night:
    """`data` may hold a `name`, the days `starts` and `ends`, and the `length` of its games.

    A night that is all that `data` asks for is the answer even if it has been closed, so two phones get the one night.
    """
    given = {field: data[field] for field in _FIELDS if data.get(field) not in (None, "")}
    with by.changing(Role.MEMBER) as club:
        night = Night(club=club, starts=club.today(), ends=club.today())
        if not given.keys() & {"starts", "ends"} and (running := tonight(club)):
            night.starts, night.ends = running.starts, running.ends
        if "starts" in given:
            given.setdefault("ends", read_date(given["starts"], "starts"))
        _describe(night, given)
        asked = {field: getattr(night, field) for field in {*given, "starts", "ends"}}
        if same := club.nights.filter(**asked).first():
            return same
        _require_free_days(night)
        night.back_dated = night.ends < club.today()
        _keep_open(night)
        by.audit(OPENED, night=str(night))
        return night


def change_night(*, by: Visit, night_id: NightId, data: Data) -> Night:
    """`data` holds any of `name`, `starts`, `ends` and `length`, which is for the games that begin from now on."""
    with changing(by, night_id, data, closed_too=True) as change:
        night = change.night
        before = {field: getattr(night, field) for field in _FIELDS}
        _describe(night, data)
        if not (changed := [field for field in _FIELDS if getattr(night, field) != before[field]]):
            return night
        for field in changed:
            message = Text("Someone else has changed this night's name, days or length of games meanwhile.")
            change.require_seen(night.touched.get(field, 0), message)
        if "starts" in changed or "ends" in changed:
            _require_free_days(night)
            _require_games_inside(night)
            change.revision = versions([night.pk])[night.pk] + 1  # or the version would fall with the days that go
        if "ends" in changed:
            night.back_dated = night.ends < by.club.today()
            if night.is_open:
                _keep_open(night)
        night.touched |= dict.fromkeys(changed, change.revision)
        by.audit(CHANGED, night=str(night))
        change.finish()
        return night


def delete_night(*, by: Visit, night_id: NightId, data: Data) -> None:
    """For one that was opened by mistake. Its empty games stay out of sight, in case a deal is on its way."""
    with changing(by, night_id, data, closed_too=True) as change:
        night = change.night
        change.require_seen(night.revision, Text("Someone else has used this night meanwhile."))
        _require_no_closed_season(night)
        if lock_games(_games_at_tables(night)).filter(row_count__gt=0).exists():
            message = Text("Deals have been saved at this night's tables, so it cannot be deleted. Close it instead.")
            raise Conflict(Problem(None, "night_has_deals", message))
        _interrupt_games(change, interrupted=True)
        _interrupt_games_apart(change, interrupted=False)
        by.audit(DELETED, night=str(night))
        night.delete()


def close_night(*, by: Visit, night_id: NightId, data: Data) -> Night:
    """Ends every game of its days, at its tables or apart from them."""
    with by.changing(Role.MEMBER) as club:
        if (night := find_night(club, night_id)).closed_at:
            return night
        with changing(by, night_id, data, closed_too=True) as change:
            change.require_seen(night.touched.get(_STATE, 0), _STATE_CHANGED)
            for table in change.tables.values():
                change.require_table_seen(table)
            _close(change, CLOSED)
            return change.night


def reopen_night(*, by: Visit, night_id: NightId, data: Data) -> Night:
    """Its tables play on where they stopped. A day on which nobody opened a night gets one."""
    with by.changing(Role.MEMBER) as club:
        if (night := find_night(club, night_id)).pk is None:
            return open_night(by=by, data={"starts": night.starts})
        if night.is_open:
            return night
        with changing(by, night_id, data, closed_too=True) as change:
            night = change.night
            change.require_seen(night.touched.get(_STATE, 0), _STATE_CHANGED)
            require_open_season(club, night.day_at(change.now))
            change.revision += 1  # past the version of a night that closed with no worker running
            night.closed_at, night.last_reshuffle, night.touched[_STATE] = None, None, change.revision
            _keep_open(night)
            _interrupt_games(change, interrupted=False)
            _interrupt_games_apart(change, interrupted=False)
            by.audit(REOPENED, night=str(night))
            change.finish()
            return night


def _close(change: NightChange, action: Action) -> None:
    night = change.night
    change.revision += not night.is_open  # as in `reopen_night`
    night.closed_at, night.touched[_STATE] = min(change.now, night.closes_at), change.revision
    _interrupt_games(change, interrupted=True)
    _interrupt_games_apart(change, interrupted=True)
    change.by.audit(action, night=str(night))
    change.finish()


def _interrupt_games(change: NightChange, *, interrupted: bool) -> None:
    for game in tables_in_use(change.tables.values()).values():
        set_interrupted(game, change.by.user, interrupted=interrupted)


def _interrupt_games_apart(change: NightChange, *, interrupted: bool) -> None:
    games = games_apart(change.night).order_by("pk")
    for game in games.unfinished() if interrupted else games.filter(interrupted=True):
        set_interrupted(game, change.by.user, interrupted=interrupted)


def _keep_open(night: Night) -> None:
    """Stores it, to close on the morning after its last day, or after today if that day has passed."""
    last_day = max(night.ends, day_of(night.club, timezone.now() - OPEN_AT_LEAST))
    night.closes_at = morning_after(night.club, last_day)
    night.save()
    CLOSE.request_at(night.pk, night.closes_at)


def _describe(night: Night, data: Data) -> None:
    problems = Problems()
    with problems.gathering():
        night.name = read_text(data.get("name", night.name), "name", limit=MAX_NAME_LENGTH)
    with problems.gathering():
        night.length = read_length(data.get("length", night.length), lowest=1)
    with problems.gathering():
        night.starts = read_date(data.get("starts", night.starts), "starts")
    with problems.gathering():
        night.ends = read_date(data.get("ends", night.ends), "ends")
    if not problems.about("starts", "ends"):
        _check_days(night.starts, night.ends, problems)
    problems.refuse_if_any()


def _check_days(starts: date, ends: date, problems: Problems) -> None:
    if ends < starts:
        problems.add("ends", "ends_before_start", Text("The last day cannot come before the first."))
    elif (ends - starts).days >= MAX_DAYS:
        problems.add("ends", "too_many_days", Text("A night lasts at most %(most)s days.", most=MAX_DAYS))


def _require_free_days(night: Night) -> None:
    """The caller holds the club's lock, so no other night can take them meanwhile."""
    others = night.club.nights.exclude(pk=night.pk or 0)
    if other := others.filter(starts__lte=night.ends, ends__gte=night.starts).first():
        message = Text("The club already has a night on these days: %(night)s.", night=str(other))
        raise Conflict(Problem("starts", "nights_overlap", message))
    _require_no_closed_season(night)


def _require_no_closed_season(night: Night) -> None:
    if night.club.seasons.filter(closed=True, starts__lte=night.ends, ends__gte=night.starts).exists():
        raise season_closed()


def _require_games_inside(night: Night) -> None:
    if game := _games_at_tables(night).listed().exclude(played_on__range=(night.starts, night.ends)).first():
        message = Text("This night's tables have a game on %(day)s, so it must keep that day.", day=str(game.played_on))
        raise Conflict(Problem("starts" if game.played_on < night.starts else "ends", "games_left_out", message))


def _games_at_tables(night: Night) -> GameQuerySet:
    return Game.objects.filter(pk__in=night.tables.values("games__game"))


def _close_if_due(night_id: int) -> None:
    if (found := Night.objects.filter(pk=night_id).select_related("club").first()) is None:
        return
    by = Visit(found.club, None, None)
    with by.changing(None) as club:
        if (night := club.nights.filter(pk=night_id, closed_at=None).first()) is None:
            return
        if night.is_open:
            CLOSE.request_at(night.pk, night.closes_at)
        else:
            _close(NightChange(by, night), CLOSED_ITSELF)


def _catch_up() -> None:
    for pk, closes_at in Night.objects.filter(closed_at=None).values_list("pk", "closes_at"):
        CLOSE.request_at(pk, closes_at)


CLOSE = Task("close-night", _close_if_due, catch_up=_catch_up)
