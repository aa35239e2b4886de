"""Who goes on. A tie across the line is reported, never broken here."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby

from tournaments.draw.ranking import EntrantResults, Ranked, Ranking


class Way(StrEnum):
    RANK = "rank"
    TABLE = "table"
    WILDCARD = "wildcard"
    PROMOTED = "promoted"  # in place of someone who has withdrawn or has too few deals


@dataclass
class Cut:
    ways: dict[int, Way] = field(default_factory=dict)  # by entrant, the best seed first
    ties: list[list[int]] = field(default_factory=list)  # each must be settled before the cut stands

    def take(self, ranked: Sequence[Ranked], count: int, way: Way) -> None:
        self.ways |= {row.record.entrant: way for row in ranked[:count]}
        if 0 < count < len(ranked) and (rank := ranked[count].rank) == ranked[count - 1].rank:
            self.ties.append([row.record.entrant for row in ranked if row.rank == rank])


def cut_by_rank(
    records: Sequence[EntrantResults], ranking: Ranking, size: int, gone: Collection[int], min_deals: int
) -> Cut:
    """Those with too few deals, and after them those with none, go on only if a seat would otherwise be empty."""
    cut = Cut()
    for tier in _tiers(records, gone, lambda record: (not record.deals, record.deals < min_deals)):
        cut.take(ranking(tier), size - len(cut.ways), Way.RANK)
    outside = {row.record.entrant for row in ranking(records) if row.rank > size}
    cut.ways |= dict.fromkeys(outside & cut.ways.keys(), Way.PROMOTED)
    return cut


def _tiers(
    records: Sequence[EntrantResults], gone: Collection[int], faults: Callable[[EntrantResults], tuple[bool, bool]]
) -> list[list[EntrantResults]]:
    """Those who are still there, the best qualified first."""
    present = sorted((record for record in records if record.entrant not in gone), key=faults)
    return [list(tier) for _, tier in groupby(present, key=faults)]


def by_table(records: Sequence[EntrantResults], ranking: Ranking) -> dict[int, list[Ranked]]:
    tables = defaultdict(list)
    for record in records:
        tables[record.table].append(record)
    return {table: ranking(tables[table]) for table in sorted(tables)}


def cut_by_table(records: Sequence[EntrantResults], ranking: Ranking, size: int, gone: Collection[int]) -> Cut:
    """The same number from each table, then the best of the next-placed.

    Those who left their table, and after them those who played no deal, go on only if a seat would otherwise be empty.
    """
    first, *others = _tiers(records, gone, lambda record: (not record.deals, record.ranks_below)) or [[]]
    cut = _from_tables(first, ranking, size)
    for tier in others:
        cut.take(ranking(tier), size - len(cut.ways), Way.WILDCARD)
    if not cut.ties and not (undisturbed := _from_tables(records, ranking, size)).ties:
        cut.ways |= dict.fromkeys(cut.ways.keys() - undisturbed.ways.keys(), Way.PROMOTED)
    seeds = [row.record.entrant for row in by_place(records, ranking)]
    cut.ways = {entrant: cut.ways[entrant] for entrant in seeds if entrant in cut.ways}
    return cut


def _from_tables(records: Sequence[EntrantResults], ranking: Ranking, size: int) -> Cut:
    tables = list(by_table(records, ranking).values())
    cut = Cut()
    place = size // len(tables) if tables else 0
    for table in tables:
        cut.take(table, place, Way.TABLE)
    while len(cut.ways) < min(size, len(records)):
        taken = len(cut.ways)
        cut.take(ranking(table[place].record for table in tables if place < len(table)), size - taken, Way.WILDCARD)
        for table in tables:
            if place < len(table) and table[place].record.entrant in cut.ways:
                Cut(ties=cut.ties).take(table, place + 1, Way.WILDCARD)  # only one of two who are level is next-placed
        place += 1
    cut.ties = [list(tie) for tie in dict.fromkeys(map(tuple, cut.ties)) if not cut.ways.keys() >= set(tie)]
    return cut


def by_place(records: Sequence[EntrantResults], ranking: Ranking) -> list[Ranked]:
    """A knockout round's order: all the table winners, then all the seconds, and so on, and last those who left."""
    places = defaultdict(list)
    for table in by_table(records, ranking).values():
        for row in table:
            places[row.record.ranks_below, row.rank].append(row)
    return in_blocks([[(row.record, row.tie_break) for row in places[place]] for place in sorted(places)], ranking)


def in_blocks(blocks: Sequence[Sequence[tuple[EntrantResults, str | None]]], ranking: Ranking) -> list[Ranked]:
    """Everyone in a block ranks above everyone in the next."""
    rows: list[Ranked] = []
    for block in blocks:
        noted = {record.entrant: note for record, note in block}
        rows += [
            Ranked(row.record, len(rows) + row.rank, noted[row.record.entrant] or row.tie_break)
            for row in ranking(record for record, _ in block)
        ]
    return rows
