"""Replays ten recorded tricks, which give away every hand, the discards, the friend, the points and any revoke."""

from collections.abc import Mapping
from dataclasses import dataclass

from common.text import Text
from scoring.engine.cards import PACK, Trump, face, points_in
from scoring.engine.deal import MAX_PLAYING, Call, Record, Solo, Trick
from scoring.engine.rules import Rules
from scoring.engine.trick import Allowed, Verdict, allowed, judge


@dataclass(frozen=True)
class PlayedTrick:
    trick: Trick
    seats: tuple[int, ...]  # who played each card
    verdict: Verdict

    @property
    def winner(self) -> int:
        return self.seats[self.verdict.winner]


@dataclass(frozen=True)
class IllegalPlay:
    number: int  # of the trick, from 1
    seat: int
    card: str
    allowed: Allowed

    @property
    def explanation(self) -> Text:
        return Text(
            "%(card)s in trick %(trick)s was not allowed. %(reason)s Allowed: %(cards)s.",
            card=face(self.card),
            trick=self.number,
            reason=self.allowed.reason,
            cards=" ".join(map(face, self.allowed.cards)),
        )


@dataclass(frozen=True)
class Replay:
    tricks: tuple[PlayedTrick, ...]
    hands: Mapping[int, tuple[str, ...]]
    discards: tuple[str, ...]
    friend: int | None
    solo: Solo | None
    points: int  # of the declarer's side, with the discards
    illegal: tuple[IllegalPlay, ...]


def replay(rules: Rules, record: Record, *, declarer: int, trump: Trump, call: str, named: int | None = None) -> Replay:
    """The record has been read by `play_facts`, so no card is in it twice. `named` is a friend called by name."""
    tricks: list[PlayedTrick] = []
    for number, trick in enumerate(record.tricks, 1):
        lead = record.clockwise.index(tricks[-1].winner if tricks else declarer)
        seats = record.clockwise[lead:] + record.clockwise[:lead]
        tricks.append(PlayedTrick(trick, seats, judge(rules, trump, number, trick)))
    hands = {seat: tuple(one.trick.cards[one.seats.index(seat)] for one in tricks) for seat in record.clockwise}
    discards = tuple(card for card in PACK if not any(card in hand for hand in hands.values()))

    holder = next((seat for seat, hand in hands.items() if call in hand), None)
    called = {Call.FIRST_TRICK.value: tricks[0].winner, Call.PLAYER.value: named}.get(call, holder)
    friend = None if called == declarer else called
    solo = Solo.ANNOUNCED if call == Call.NO_FRIEND else Solo.SECRET if friend is None else None
    points = points_in(discards) + sum(one.verdict.points for one in tricks if one.winner in (declarer, friend))

    illegal = []
    for number, one in enumerate(tricks, 1):
        for turn in range(MAX_PLAYING):
            seat, card = one.seats[turn], one.trick.cards[turn]
            so_far = Trick(one.trick.cards[:turn], one.trick.joker_suit, one.trick.ripper_called)
            if card not in (choice := allowed(rules, trump, number, so_far, hands[seat][number - 1 :])).cards:
                illegal.append(IllegalPlay(number, seat, card, choice))
    return Replay(tuple(tricks), hands, discards, friend, solo, points, tuple(illegal))
