"""Leads a phone to its table's next game, such as the one that another phone started with "Play again"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from clubs.models import AuditEntry, User
from common.inputs import read_flag
from common.refusals import Conflict, Problem, Refusal
from common.text import Text
from scoring.access import admit_link_holder
from scoring.models import Game, Seat
from scoring.services.change import changing, club_first
from scoring.services.games import TOKEN_REPLACED, play_again, read_chosen, staying_seats
from scoring.services.seats import JOINED, require_head_count
from scoring.sheets.masks import require_may_follow
from scoring.signals import next_game_wanted


@dataclass(frozen=True)
class NextGame:
    game: Game
    created: bool = False
    seats: list[int] | None = None  # in a game that another phone started, the seat of each who stays


def join_or_start(*, game: Game, data: Mapping[str, Any], author: User | None = None) -> NextGame:
    """Takes what `play_again` does, but a next game that the same people have started already is the answer.

    With `any_players`, so is one of other people, and whoever it lacks is seated in it.
    """
    chosen = read_chosen(data)
    any_players = read_flag(data.get("any_players", False), "any_players")
    with club_first(game), changing(game, author) as change:
        change.require_own()
        followers = list(game.followers.order_by("-pk"))
        if not followers or any({"id": one.public_id, "token": one.token} == chosen for one in followers):
            return NextGame(*play_again(game=game, data=data, author=author))
        staying = staying_seats(change.seats, data.get("seats"))
        if not (joinable := [one for one in followers if _shares_link(one, game, author)]):
            message = Text("Another phone has started the next game. Its Share page has the link.")
            raise Conflict(Problem("join", "already_followed", message))
        for follower in joinable:
            seats = list(follower.seats.all())
            found = [_seat_of(person, seats) for person in staying]
            # Whoever has joined since is no sign of another table, but whoever went on from this game is.
            others = [_seat_of(person, seats) for person in change.seats if person not in staying]
            if all(found) and all(seat.away for seat in others if seat):
                return NextGame(follower, seats=[seat.index for seat in found if seat])
        if not any_players:
            message = Text("Another phone has started the next game, with other players.")
            raise Conflict(Problem("seats", "other_players", message))
        return NextGame(joinable[0], seats=_seat_everyone(joinable[0], staying, author))


def next_game_of(game: Game, author: User | None) -> Game | None:
    """For the holder of an interrupted game's token: the game that its table has gone on to, if they may follow."""
    answers: Sequence[tuple[object, object]] = next_game_wanted.send(Game, game=game) if game.interrupted else []
    later = next((answer for _, answer in answers if isinstance(answer, Game)), None)
    return later if later and _shares_link(later, game, author) else None


def _shares_link(follower: Game, game: Game, author: User | None) -> bool:
    """An earlier game's link is no way around a link that was replaced, into a club, or to a hidden name."""
    replaced = AuditEntry.objects.filter(subject=follower.subject, action=TOKEN_REPLACED.code)
    if follower.club_id != game.club_id or replaced.exists():
        return False
    try:
        admit_link_holder(follower, author)
        require_may_follow(game, follower, author)
    except Refusal:
        return False
    return True


def _seat_of(person: Seat, seats: Sequence[Seat]) -> Seat | None:
    if person.player_id:
        return next((seat for seat in seats if seat.player_id == person.player_id), None)
    return next((seat for seat in seats if seat.name.casefold() == person.name.casefold()), None)


def _seat_everyone(game: Game, people: Sequence[Seat], author: User | None) -> list[int]:
    with changing(game, author) as change:
        missing = [person for person in people if not _seat_of(person, change.seats)]
        require_head_count(len(change.seats) + len(missing), "seats")
        for index, person in enumerate(missing, len(change.seats)):
            change.require_unlocked()
            who = {
                "name": person.name,
                "player_id": person.player_id,
                "hidden": person.hidden,
                "visitor": person.visitor,
            }
            change.seats.append(game.seats.create(index=index, position=index, **who))
            change.audit(JOINED, name=person.name)
        if missing:
            change.finish()
            change.tell_host()
        return [seat.index for person in people if (seat := _seat_of(person, change.seats))]
