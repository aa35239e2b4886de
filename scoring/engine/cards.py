"""The pack, and the cards that a trump makes special. A card is its code: `SA`, `H10`, `JOKER`."""

from collections.abc import Iterable
from enum import StrEnum


class Trump(StrEnum):
    SPADES = "spades"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    CLUBS = "clubs"
    NONE = "none"


SUITS = {"S": Trump.SPADES, "D": Trump.DIAMONDS, "H": Trump.HEARTS, "C": Trump.CLUBS}
SYMBOLS = {Trump.SPADES: "♠", Trump.DIAMONDS: "♦", Trump.HEARTS: "♥", Trump.CLUBS: "♣"}
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
JOKER = "JOKER"
PACK = (*(suit + rank for suit in SUITS for rank in RANKS), JOKER)
ALL_POINTS = 20


def mighty(trump: Trump) -> str:
    return "DA" if trump is Trump.SPADES else "SA"


def ripper(trump: Trump) -> str:
    return "S3" if trump is Trump.CLUBS else "C3"


def face(card: str) -> str:
    """A card as it is written: ♠A."""
    return "🃏" if card == JOKER else SYMBOLS[suit_of(card)] + card[1:]


def suit_of(card: str) -> Trump:
    """Of any card but the joker."""
    return SUITS[card[0]]


def height(card: str) -> int:
    return RANKS.index(card[1:])


def points_in(cards: Iterable[str]) -> int:
    return sum(card != JOKER and height(card) >= RANKS.index("10") for card in cards)
