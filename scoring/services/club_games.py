"""Games that belong to a club: starting one, bringing one in, and saying when it was played and whether it counts."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import AuditEntry, Player, Role
from clubs.services.players import find_player, names_of, player_or_guest
from common.inputs import read_date, read_flag, read_name
from common.refusals import Conflict, Problem, Problems, Refusal
from common.text import Text
from scoring.engine.options import read_rules
from scoring.house_rules.club_rules import rules_on
from scoring.models import Game, Seat
from scoring.services.change import changing, require_open_season
from scoring.services.games import begin_now, read_first_dealer, read_length, seat_game
from scoring.services.rule_sets import rules_of_set
from scoring.services.seats import require_head_count
from scoring.signals import game_beginning, games_leaving

ADOPTED = Action("game_adopted", Text("Brought the game into the club."))
DATED = Action("game_dated", Text("Moved the game from %(old)s to %(new)s."))
COUNTED = Action("game_counted", Text("Made the game count."))
UNCOUNTED = Action("game_uncounted", Text("Marked the game as not counting."))


def start_club_game(*, by: Visit, data: Mapping[str, Any]) -> Game:
    """`players` lists ids, or names, of which new ones become guests.

    Optional: `length`, `first_dealer`, `played_on`, `counts`, and `rules` or the id of a `rule_set` in place of the
    season's or the club's.
    """
    with by.changing(Role.MEMBER) as club:
        game = Game(club=club, time_zone=club.time_zone, started_by=by.user)
        begin_now(game)
        problems = Problems()
        with problems.gathering():
            players = _read_players(by, data.get("players"))
            game.first_dealer = read_first_dealer(data, len(players))
        with problems.gathering():
            game.length = read_length(data.get("length"), lowest=1)
        with problems.gathering():
            game.counts = read_flag(data.get("counts", True), "counts")
        with problems.gathering():
            if data.get("played_on") is not None:
                _date(game, _read_day(by, data["played_on"]))
            else:
                game_beginning.send(Game, game=game)
        with problems.gathering():
            given = data.get("rules")
            game.rules = rules_on(club, game.played_on) if given is None else read_rules(given)
            if data.get("rule_set") is not None:
                if given is not None:
                    problems.add("rule_set", "rules_and_rule_set", Text("Give rules or a set of rules, not both."))
                game.rules = rules_of_set(club, data["rule_set"], "rule_set")
        problems.refuse_if_any()
        require_open_season(club, game.played_on)
        return seat_game(game, [Seat().take(player) for player in players], by.user)


def adopt_game(*, by: Visit, game: Game, data: Mapping[str, Any]) -> None:
    """The caller has shown the game's token. `players` has an id or a name for every seat."""
    with by.changing(Role.MEMBER) as club, changing(game, by.user) as change:
        change.require_own()
        if game.club_id:
            raise Conflict(Problem(None, "already_in_club", Text("This game already belongs to a club.")))
        change.require_unlocked()
        players = _read_players(by, data.get("players"))
        if len(players) != len(change.seats):
            message = Text("Give a name for each of the %(n)s seats.", n=len(change.seats))
            raise Conflict(Problem("players", "wrong_head_count", message))
        game.club, game.started_by, game.time_zone = club, by.user, club.time_zone
        game.played_on = game.started_at.astimezone(ZoneInfo(club.time_zone)).date()
        game_beginning.send(Game, game=game)
        require_open_season(club, game.played_on)
        for seat, player in zip(change.seats, players, strict=True):
            seat.take(player).save()
        AuditEntry.objects.filter(subject=game.subject).update(club=club)
        change.audit(ADOPTED)
        change.finish()


def describe_game(*, by: Visit, game: Game, data: Mapping[str, Any]) -> None:
    """`data` holds `played_on`, `counts` or both. The caller has already let `by` keep this game's score."""
    with by.changing(Role.MEMBER) as club, changing(game, by.user) as change:
        change.require_own()
        problems = Problems()
        with problems.gathering():
            day = _read_day(by, data["played_on"]) if "played_on" in data else game.played_on
        with problems.gathering():
            counts = read_flag(data.get("counts", game.counts), "counts")
        problems.refuse_if_any()
        if (day, counts) == (game.played_on, game.counts):
            return
        change.require_unlocked()
        require_open_season(club, day)
        if day != game.played_on:
            change.audit(DATED, old=str(game.played_on), new=str(day))
            games_leaving.send(Game, games=Game.objects.filter(pk=game.pk), to=day, author=by.user)
            _date(game, day)
        if counts != game.counts:
            change.audit(COUNTED if counts else UNCOUNTED)
            game.counts = counts
        change.finish()


def _read_day(by: Visit, value: object) -> date:
    if (day := read_date(value, "played_on")) > by.club.today():
        raise Refusal(Problem("played_on", "future_date", Text("This day has not come yet.")))
    return day


def _date(game: Game, day: date) -> None:
    """Keeps the time of day, so that an evening's games stay in the order in which they were entered."""
    zone = ZoneInfo(game.time_zone)
    clock: time = game.started_at.astimezone(zone).time()
    game.played_on, game.started_at = day, min(datetime.combine(day, clock, zone), timezone.now())


def _read_players(by: Visit, given: object) -> Sequence[Player]:
    if not isinstance(given, list):
        raise Refusal(Problem("players", "bad_players", Text("List the players' names, in seat order.")))
    require_head_count(len(given), "players")
    problems = Problems()
    players: list[Player] = []
    names = names_of(by.club)
    for index, one in enumerate(given):
        field = f"players.{index}"
        with problems.gathering():
            if isinstance(one, str):
                player = player_or_guest(by=by, name=read_name(one, field), field=field, names=names)
            else:
                player = find_player(by.club, one, field)
            if player in players:
                problems.add(field, "seated_twice", Text("%(name)s can take only one seat.", name=str(player)))
            players.append(player)
    problems.refuse_if_any()
    return players
