"""Starts, ends, reopens and deletes games."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from clubs.audit import Action
from clubs.models import AuditEntry, User, new_secret
from common.inputs import is_whole, read_time_zone, read_whole
from common.refusals import Conflict, Problem, Problems, Refusal
from common.text import Text
from scoring.access import admit_link_holder, require_scorekeeper
from scoring.engine.options import read_rules
from scoring.models import MAX_ROWS, Game, Seat
from scoring.services.basis import LENGTH, read_basis
from scoring.services.change import announce, changing, club_first, require_open_season
from scoring.services.deals import read_place, require_last
from scoring.services.seats import read_names, require_head_count
from scoring.sheets.masks import require_may_follow
from scoring.signals import game_beginning, game_followed, games_leaving

STARTED = Action("game_started", Text("Started a game: %(names)s."))
DELETED = Action("game_deleted", Text("Deleted the game of %(day)s: %(names)s."))
ENDED = Action("game_ended", Text("Ended the game."))
REOPENED = Action("game_reopened", Text("Reopened the game."))
LENGTH_SET = Action("length_set", Text("Set the length to %(length)s deals."))
LENGTH_LIFTED = Action("length_lifted", Text("Made the game open-ended."))
TOKEN_REPLACED = Action("token_replaced", Text("Replaced the scorekeeper's link."))
WATCH_KEY_REPLACED = Action("watch_key_replaced", Text("Replaced the watchers' link."))

_LENGTH_CHANGED = Text("Another phone has ended or reopened this game, or changed its length, meanwhile.")
_MADE_BY_CLIENT = {"id": re.compile(r"[0-9a-f]{12,64}"), "token": re.compile(r"[0-9a-f]{32,64}")}


def start_game(*, data: Mapping[str, Any]) -> Game:
    """`data` holds `players`, and optionally `rules`, `length`, `first_dealer` and `time_zone`.

    With an `id` and a `token` of the client's own making, a retry gets the same game.
    """
    chosen = read_chosen(data)
    if "id" in chosen and (game := Game.objects.filter(public_id=chosen["id"], token=chosen.get("token")).first()):
        admit_link_holder(game, None)
        return game
    problems = Problems()
    names: list[str] = []
    with problems.gathering():
        names = read_names(data.get("players"))
    with problems.gathering():
        rules = read_rules(data.get("rules"))
    with problems.gathering():
        length = read_length(data.get("length"), lowest=1)
    with problems.gathering():
        first_dealer = read_first_dealer(data, len(names)) if names else 0
    with problems.gathering():
        zone = read_time_zone(data.get("time_zone") or settings.TIME_ZONE, "time_zone")
    problems.refuse_if_any()

    game = Game(length=length, first_dealer=first_dealer, time_zone=zone)
    game.rules = rules
    begin_now(game)
    _name(game, chosen)
    return seat_game(game, [Seat(name=name) for name in names])


def play_again(*, game: Game, data: Mapping[str, Any], author: User | None = None) -> tuple[Game, bool]:
    """The next game of the same people under the same rules, and whether it is new.

    A phone with no signal makes up the `id` and `token` itself, which also makes a retry harmless.
    """
    chosen = read_chosen(data)
    with club_first(game), changing(game, author) as change:
        change.require_own()
        if "id" in chosen and (
            again := game.followers.filter(public_id=chosen["id"], token=chosen.get("token")).first()
        ):
            return again, False
        again = Game(follows=game, time_zone=game.time_zone, club=game.club, counts=game.counts)
        again.rules, again.started_by_id = game.rules, game.started_by_id
        _begin(again, _read_start(data.get("started_at"), game))
        require_may_follow(game, again, author)
        if game.club:
            game_beginning.send(Game, game=again)
            require_open_season(game.club, again.played_on)
        _name(again, chosen)
        seats = staying_seats(change.seats, data.get("seats"))
        again.length = read_length(data.get("length", game.length), lowest=1)
        again.first_dealer = read_first_dealer(data, len(seats))
        change.finish()  # so that its watchers are offered the new game
        again.changed_at = timezone.now()  # which is the more recent of the two
        taken = [Seat(name=one.name, player_id=one.player_id, hidden=one.hidden, visitor=one.visitor) for one in seats]
        seat_game(again, taken, author)
        if again.hosted:
            game_followed.send(Game, game=game, again=again, author=author)
        return again, True


def end_game(*, game: Game, data: Mapping[str, Any] | None = None, author: User | None = None) -> None:
    """`data` may say which `revision` this was decided on, and where the sheet ended: `after` a deal, or `number`."""
    data = data or {}
    with changing(game, author) as change:
        change.basis = read_basis(data)
        if not game.over_for_table:
            change.require_unlocked()
            if data.get("after") is not None or data.get("number") is not None:
                require_last(change, read_place(data), "after")
            change.require_seen(LENGTH, _LENGTH_CHANGED)
            game.stopped = True
            change.audit(ENDED)
            change.finish()


def reopen_game(*, game: Game, data: Mapping[str, Any], author: User | None = None) -> None:
    """Plays on, to a new `length` if one is given. A game that had reached its length otherwise becomes open-ended.

    An interrupted game stays over, and takes the deals that its table went on to play.
    """
    with changing(game, author) as change:
        change.basis = read_basis(data)
        unreached = game.length if game.length and game.length > game.deal_count else None
        length = read_length(data.get("length", unreached), lowest=game.deal_count + 1)
        if not game.over_for_table and length == game.length:
            return
        change.require_unlocked()
        change.require_seen(LENGTH, _LENGTH_CHANGED)
        if game.over_for_table:
            change.audit(REOPENED)
        if length != game.length:
            change.require_own()
            change.audit(LENGTH_SET if length else LENGTH_LIFTED, length=length)
        game.stopped, game.length = False, length
        change.finish()


def replace_token(*, game: Game, author: User | None = None, token: str | None = None) -> None:
    """A caller that gives the new `token` can work it out again if its answer is lost."""
    with changing(game, author) as change:
        change.require_own()
        game.token = token or new_secret()
        change.audit(TOKEN_REPLACED)
        change.finish()


def replace_watch_key(*, game: Game, author: User | None = None) -> None:
    with changing(game, author) as change:
        change.require_own()
        game.watch_key = new_secret()
        previous = game.follows_id
        game.follows = None  # or the previous game's page would hand out the new link
        change.audit(WATCH_KEY_REPLACED)
        change.finish()
    _withdraw_offer(previous)


def delete_game(*, game: Game, author: User | None = None) -> None:
    with club_first(game), changing(game, author) as change:
        change.require_unlocked()
        change.require_own()
        require_scorekeeper(game, author)
        if game.club_id:
            change.audit(DELETED, day=str(game.played_on), names=", ".join(seat.name for seat in change.seats))
            games_leaving.send(Game, games=Game.objects.filter(pk=game.pk), to=None, author=author)
        else:
            AuditEntry.objects.filter(subject=game.subject).delete()
        game.delete()
        announce(game)
    _withdraw_offer(game.follows_id)


def _withdraw_offer(previous: int | None) -> None:
    """Redraws the previous game for its watchers. Called with no lock held, since games are locked oldest first."""
    if previous is not None:
        Game.objects.filter(pk=previous).update(revision=F("revision") + 1)


@transaction.atomic
def seat_game(game: Game, seats: Sequence[Seat], author: User | None = None) -> Game:
    game.save()
    if game.club_id:
        STARTED.record(game.subject, author, game.club_id, names=", ".join(seat.name for seat in seats))
    for index, seat in enumerate(seats):
        seat.game, seat.index, seat.position = game, index, index
    Seat.objects.bulk_create(seats)
    return game


def read_chosen(data: Mapping[str, Any]) -> dict[str, str]:
    chosen = {name: data[name] for name in _MADE_BY_CLIENT if data.get(name) is not None}
    for name, value in chosen.items():
        if not isinstance(value, str) or not _MADE_BY_CLIENT[name].fullmatch(value):
            message = Text("Give random hexadecimal digits: at least 12 for an id, and 32 for a token.")
            raise Refusal(Problem(name, f"bad_{name}", message))
    return chosen


def _name(game: Game, chosen: Mapping[str, str]) -> None:
    game.public_id, game.token = chosen.get("id", game.public_id), chosen.get("token", game.token)
    if chosen and (Game.objects.filter(public_id=game.public_id) | Game.objects.filter(token=game.token)).exists():
        raise Conflict(Problem("id", "id_taken", Text("Another game has this id or token.")))


def begin_now(game: Game) -> None:
    _begin(game, timezone.now())


def _begin(game: Game, moment: datetime) -> None:
    game.started_at, game.played_on = moment, moment.astimezone(ZoneInfo(game.time_zone)).date()


def _read_start(value: object, previous: Game) -> datetime:
    """A game that began with no signal arrives later, yet belongs to its own evening. A phone's clock may be wrong."""
    if value is None:
        return timezone.now()
    with suppress(TypeError, ValueError, OverflowError):
        return min(max(datetime.fromisoformat(value), previous.started_at), timezone.now())  # type: ignore[arg-type]
    raise Refusal(Problem("started_at", "bad_time", Text("Give a time such as 2026-03-01T19:30:00+09:00.")))


def staying_seats(seats: Sequence[Seat], chosen: object) -> list[Seat]:
    if chosen is None:
        chosen = [seat.index for seat in sorted(seats, key=lambda seat: seat.position) if not seat.away]
    if not isinstance(chosen, list) or not all(is_whole(index) and 0 <= index < len(seats) for index in chosen):
        raise Refusal(Problem("seats", "bad_seats", Text("List seats from 0 to %(last)s.", last=len(seats) - 1)))
    staying = [seats[index] for index in dict.fromkeys(chosen)]
    require_head_count(len(staying), "seats")
    return staying


def read_length(value: object, *, lowest: int) -> int | None:
    return None if value is None else read_whole(value, "length", lowest, MAX_ROWS)


def read_first_dealer(data: Mapping[str, Any], seats: int) -> int:
    return 0 if data.get("first_dealer") is None else read_whole(data["first_dealer"], "first_dealer", 0, seats - 1)
