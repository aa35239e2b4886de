"""What a result card says. Its picture, its preview and its text for a chat are all made from this one record."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from common.inputs import tidy

PICTURE = "card.png"  # follows the address of its page
MAX_LINES = 10  # the largest table
TOP = 5  # of a longer list


@dataclass(frozen=True)
class CardLine:
    """A player and their score, or with no rank, any label and its value."""

    name: str
    figure: str = ""
    rank: int | None = None

    def __str__(self) -> str:
        return f"{self.rank}. {self.name} {self.figure}" if self.rank else _joined(": ", self.name, self.figure)


@dataclass(frozen=True)
class Card:
    """Holds finished text in one language, with names as an outsider sees them."""

    title: str  # whose and when
    caption: str  # what the star is: "Winner"
    star: CardLine
    lines: tuple[CardLine, ...] = ()
    highlight: str = ""  # "Best deal: Mina 18♠ Run"
    counts: str = ""  # "17 players · 46 deals"
    curve: tuple[int, ...] = ()  # a running total

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii(self).encode()).hexdigest()[:16]

    @property
    def preview_title(self) -> str:
        return self.title if self._is_ranked else dotted(self.star.name, self.title)

    @property
    def description(self) -> str:
        return dotted(*self._results, self.counts)

    @property
    def text(self) -> str:
        return _joined("\n", self.title, *self._results, self.highlight, self.counts)

    @property
    def _is_ranked(self) -> bool:
        return any(line.rank for line in self.lines)

    @property
    def _results(self) -> list[str]:
        """A ranked list names its own star."""
        return [
            *([] if self._is_ranked else [dotted(self.caption, f"{self.star.name} {self.star.figure}")]),
            *map(str, self.lines),
        ]


def leaders(lines: Sequence[CardLine]) -> CardLine:
    """Everyone who shares the rank of the first line, as one star."""
    return CardLine(", ".join(line.name for line in lines if line.rank == lines[0].rank), lines[0].figure)


def dotted(*parts: object) -> str:
    return _joined(" · ", *parts)


def _joined(between: str, *parts: object) -> str:
    return between.join(tidy(str(part)) for part in parts if part)
