"""Puts records in order by a published list of criteria. What they leave level stays so, unless it is ruled on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache
from itertools import groupby
from typing import Any, Self

from common.text import Text

TOP_PLACING_POINTS = 4


@dataclass
class EntrantResults:
    """One entrant's results in one phase."""

    entrant: int
    total: Fraction = Fraction()
    carried: Fraction = Fraction()
    penalty: int = 0
    score: int = 0
    placing: Fraction = Fraction()
    deals: int = 0
    table_wins: int = 0
    contracts_made: int = 0
    best_game: int | None = None
    opponents: Fraction = Fraction()  # their mean total
    previous: float = float("inf")  # the rank in the phase before
    table: int = 0  # the latest; 0 for someone who has had no seat
    left: bool = False  # before the phase's end
    kept_rank: bool = False  # though they left, by the director's ruling

    @property
    def ranks_below(self) -> bool:
        """Below everyone who finished, whatever the totals."""
        return self.left and not self.kept_rank


@dataclass(frozen=True)
class TieBreak:
    code: str  # tournaments store it, so never rename or remove one
    label: Text
    figure: Callable[[EntrantResults], Fraction | float]  # the higher one wins


class Criterion(StrEnum):
    """What records are compared by. The settings page, the standings and the API all follow from this list."""

    # Always first: what the tournament ranks by, with carry-over and penalties.
    TOTAL = TieBreak("total", Text("Total"), lambda record: record.total)
    SCORE = TieBreak("score", Text("Score at the tables"), lambda record: record.score)
    PLACING = TieBreak("placing", Text("Placing points"), lambda record: record.placing)
    TABLE_WINS = TieBreak("table_wins", Text("Tables won"), lambda record: record.table_wins)
    CONTRACTS_MADE = TieBreak("contracts_made", Text("Contracts made"), lambda record: record.contracts_made)
    BEST_GAME = TieBreak(
        "best_game", Text("Best round"), lambda record: float("-inf") if record.best_game is None else record.best_game
    )
    OPPONENTS = TieBreak("opponents", Text("Opponents' mean total"), lambda record: record.opponents)
    PREVIOUS = TieBreak("previous", Text("Rank in the stage before"), lambda record: -record.previous)

    label: Text
    figure: Callable[[EntrantResults], Fraction | float]

    def __new__(cls, declared: Any) -> Self:
        """Each member is its code, so `Criterion("score")` finds it."""
        member = str.__new__(cls, declared.code)
        member._value_, member.label, member.figure = declared.code, declared.label, declared.figure
        return member


@dataclass(frozen=True)
class Settlement:
    kind: str  # "lot" or "ruling"
    order: Sequence[int]


@dataclass(frozen=True)
class Ranked:
    record: EntrantResults
    rank: int
    # What parts it from a neighbour with the same total: a Criterion, a settlement's kind, or "level" if nothing does.
    tie_break: str | None = None


@dataclass(frozen=True)
class Ranking:
    tie_breaks: Sequence[Criterion]
    settlements: Sequence[Settlement] = ()  # the latest first

    def __call__(self, records: Iterable[EntrantResults]) -> list[Ranked]:
        """Records that share a rank stay in the order given, which therefore must mean nothing."""
        criteria = [Criterion.TOTAL, *self.tie_breaks]
        keyed = [([one.ranks_below, *(-_plain(each.figure(one)) for each in criteria)], one) for one in records]
        keyed.sort(key=lambda pair: pair[0])
        rows: list[tuple[EntrantResults, int, str | None]] = []  # each with what parts it from the row above
        above = None
        for key, pairs in groupby(keyed, key=lambda pair: pair[0]):
            level = [record for _, record in pairs]
            parted_by = above and next(c for c, a, b in zip([None, *criteria], above, key, strict=True) if a != b)
            settlement = self._settlement_of(level)
            if settlement:
                level.sort(key=lambda record: settlement.order.index(record.entrant))
            first = len(rows) + 1
            rows.append((level[0], first, None if parted_by is Criterion.TOTAL else parted_by or None))
            for offset, record in enumerate(level[1:], 1):
                rows.append((record, first + offset, settlement.kind) if settlement else (record, first, "level"))
            above = key
        below = [*(parted for *_, parted in rows[1:]), None]
        return [Ranked(record, rank, up or down) for (record, rank, up), down in zip(rows, below, strict=False)]

    def _settlement_of(self, level: Sequence[EntrantResults]) -> Settlement | None:
        entrants = {record.entrant for record in level}
        return next((one for one in self.settlements if len(level) > 1 and entrants.issubset(one.order)), None)


def _plain(figure: Fraction | float) -> Fraction | float:
    """Whole numbers compare many times faster than fractions, and as exactly."""
    return figure.numerator if type(figure) is Fraction and figure.denominator == 1 else figure


def placing_points(score: int, table: Sequence[int]) -> Fraction:
    """From 4 for first to 0 for last, at a table of any size. Equal scores share."""
    if len(table) < 2:
        return Fraction(TOP_PLACING_POINTS)
    halves_beaten = 2 * sum(other < score for other in table) + table.count(score) - 1
    return _fraction(TOP_PLACING_POINTS * halves_beaten, 2 * (len(table) - 1))


_fraction = cache(Fraction)  # there are only a few dozen
