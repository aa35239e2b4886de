"""The pack, and the cards that a trump makes special. A card is its code: `SA`, `H10`, `JOKER`."""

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
    """A suited card as it is written: ♠A."""
    return SYMBOLS[SUITS[card[0]]] + card[1:]
