"""Who plays the next deal, who deals it and who opens its auction."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from scoring.engine.deal import MAX_PLAYING, Deal, Misdeal, Played
from scoring.engine.rules import NextDealer, Rules


@dataclass(frozen=True)
class Seating:
    order: tuple[int, ...]  # every seat, clockwise
    first_dealer: int = 0
    away: frozenset[int] = frozenset()  # those who have left


@dataclass(frozen=True)
class Turn:
    playing: tuple[int, ...]
    dealer: int
    opener: int


def next_turn(rules: Rules, table: Seating, deals: Sequence[Deal], playing: Collection[int] | None = None) -> Turn:
    """`playing` overrides the proposed line-up."""
    line_up = tuple(sorted(propose_line_up(table, deals) if playing is None else playing))
    dealer = opener = table.first_dealer
    for deal in deals:
        if isinstance(deal, Misdeal):
            continue
        if rules.next_dealer is NextDealer.CLOCKWISE:
            noted = deal.dealer if isinstance(deal, Played) else None
            dealt = _first_playing(table, dealer, deal.playing) if noted is None else noted
            dealer = _clockwise_from(table, dealt)[1]
        elif isinstance(deal, Played):
            by_friend = rules.next_dealer is NextDealer.FRIEND
            dealer = deal.friend if by_friend and deal.friend is not None else deal.declarer
        if isinstance(deal, Played):
            opener = deal.declarer
    return Turn(line_up, _first_playing(table, dealer, line_up), _first_playing(table, opener, line_up))


def propose_line_up(table: Seating, deals: Sequence[Deal]) -> tuple[int, ...]:
    """Players queue to sit out, and go to the back when they have, so n deals give each of n players five."""
    if deals and isinstance(deals[-1], Misdeal) and table.away.isdisjoint(deals[-1].playing):
        return deals[-1].playing
    from_dealer = _clockwise_from(table, table.first_dealer)
    queue = from_dealer[MAX_PLAYING:] + from_dealer[:MAX_PLAYING]
    for deal in deals:
        if not isinstance(deal, Misdeal):
            queue = [seat for seat in queue if seat in deal.playing] + [s for s in queue if s not in deal.playing]
    present = [seat for seat in queue if seat not in table.away]
    return tuple(sorted(present[-MAX_PLAYING:]))


def _clockwise_from(table: Seating, seat: int) -> list[int]:
    start = table.order.index(seat)
    return [*table.order[start:], *table.order[:start]]


def _first_playing(table: Seating, seat: int, playing: Collection[int]) -> int:
    return next(other for other in _clockwise_from(table, seat) if other in playing)
