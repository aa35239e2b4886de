"""The facts of one row of a score sheet. Players are seats, counted from 0."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar

from scoring.engine.cards import Trump

MIN_PLAYING = 3
MAX_PLAYING = 5
MAX_SEATS = 10
TRICKS = 10


class Kind(StrEnum):
    PLAYED = "played"
    MISDEAL = "misdeal"
    SCORES = "scores"


class Solo(StrEnum):
    ANNOUNCED = "announced"
    SECRET = "secret"


class Call(StrEnum):
    """The calls that are not a card."""

    FIRST_TRICK = "first_trick"
    PLAYER = "player"
    NO_FRIEND = "no_friend"


@dataclass(frozen=True)
class Contract:
    bid: int
    trump: Trump


@dataclass(frozen=True)
class Bid:
    """One turn of an auction."""

    seat: int
    contract: Contract | None  # None is a pass


@dataclass(frozen=True)
class Trick:
    cards: tuple[str, ...]  # in the order played
    joker_suit: Trump | None = None  # named by whoever leads the joker
    ripper_called: bool = False


@dataclass(frozen=True)
class Record:
    """A deal card by card. It keeps its own seating, since people may change seats later."""

    clockwise: tuple[int, ...]
    tricks: tuple[Trick, ...]
    ruling: str = ""  # on an illegal play


@dataclass(frozen=True, kw_only=True)
class Played:
    kind: ClassVar = Kind.PLAYED

    playing: tuple[int, ...]
    declarer: int
    bid: int
    trump: Trump
    points: int
    friend: int | None = None
    solo: Solo | None = None
    dealer: int | None = None
    call: str | None = None  # a card or a Call
    opening: Contract | None = None  # the contract before the kitty
    auction: tuple[Bid, ...] | None = None
    record: Record | None = None
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Misdeal:
    kind: ClassVar = Kind.MISDEAL

    playing: tuple[int, ...]
    caller: int | None = None
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class ScoresOnly:
    """Scores that were agreed or ruled, with no contract behind them."""

    kind: ClassVar = Kind.SCORES

    playing: tuple[int, ...]
    scores: tuple[int, ...]  # in the order of `playing`
    note: str = ""


Deal = Played | Misdeal | ScoresOnly


def reseated(deal: Deal, moves: Mapping[int, int]) -> Deal:
    """The same deal, with what each seat in `moves` did credited to the seat that it names."""

    def moved(seat: int | None) -> int | None:
        return None if seat is None else moves.get(seat, seat)

    seats = [moves.get(seat, seat) for seat in deal.playing]
    playing = tuple(sorted(seats))
    match deal:
        case Played():
            declarer = moves.get(deal.declarer, deal.declarer)
            auction = deal.auction and tuple(replace(bid, seat=moves.get(bid.seat, bid.seat)) for bid in deal.auction)
            record = deal.record and replace(
                deal.record, clockwise=tuple(moves.get(seat, seat) for seat in deal.record.clockwise)
            )
            deal = replace(deal, auction=auction, record=record, friend=moved(deal.friend), dealer=moved(deal.dealer))
            return replace(deal, playing=playing, declarer=declarer)
        case Misdeal():
            return replace(deal, playing=playing, caller=moved(deal.caller))
        case ScoresOnly():
            by_seat = dict(zip(seats, deal.scores, strict=True))
            return replace(deal, playing=playing, scores=tuple(by_seat[seat] for seat in playing))
