"""Says which entries of different tournaments are one person: by name and university, and then by decisions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class Entry(NamedTuple):
    """An entrant of one tournament, under their true name."""

    id: int
    leg: int  # from 1, in the order of play
    rank: int | None  # None until the tournament has finished, and for someone who did not play
    name: str
    name_digest: str
    team: str
    team_key: str
    hidden: bool


class Verdict(NamedTuple):
    """Two lists of entries are, or are not, the same person."""

    same: bool
    one: Sequence[int]
    other: Sequence[int]


@dataclass(frozen=True, eq=False)
class Person:
    entries: list[Entry]  # in the order of play

    @cached_property
    def ranked(self) -> list[Entry]:
        return [one for one in self.entries if one.rank]

    @cached_property
    def hidden(self) -> bool:
        """Hidden anywhere is hidden throughout, even by a tournament that does not count yet."""
        return any(one.hidden for one in self.entries)

    @cached_property
    def known_by(self) -> Entry:
        """The latest result. For someone hidden it is a hidden entry, since a shown one's id leads to the name."""
        return ([one for one in self.entries if one.hidden] or self.ranked or self.entries)[-1]

    def has_met(self, other: "Person") -> bool:
        return _meet(self.entries, other.entries)


class Universities:
    """Gives each university one spelling."""

    def __init__(self, spellings: Iterable[tuple[str, str]], joins: Iterable[tuple[str, str]]) -> None:
        """`spellings` are keys with their names, and the first is used. A join is two keys, and keeps the second."""
        self._names: dict[str, str] = {}
        for key, name in spellings:
            self._names.setdefault(key, name)
        for gone, kept in joins:
            old, new = self._names.get(gone), self._names.get(kept)
            if old and new:
                self._names = {key: new if name == old else name for key, name in self._names.items()}

    def __getitem__(self, key: str) -> str:
        return self._names.get(key, "")


def match(entries: Sequence[Entry], universities: Universities, verdicts: Iterable[Verdict]) -> list[Person]:
    """Later verdicts overrule earlier ones. Nothing gives one person two results in one tournament."""
    groups = _Groups(entries)
    # One spelling first, so that namesakes whom a tournament told apart by spelling each keep their own results.
    alike: defaultdict[tuple[bool, str, str], list[int]] = defaultdict(list)
    for entry in entries:
        alike[False, entry.name_digest, entry.team_key].append(entry.id)
        alike[True, entry.name_digest, universities[entry.team_key]].append(entry.id)
    for key in sorted(alike, key=lambda key: key[0]):
        groups.join(alike[key])
    for same, one, other in verdicts:
        if same:
            for ids in (one, other, [*one, *other]):
                groups.join(ids)
        else:
            groups.part(one, other)
    return groups.people()


class _Groups:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._of = {entry.id: [entry] for entry in entries}

    def join(self, ids: Sequence[int]) -> None:
        present = [one for one in ids if one in self._of]
        for one in present[1:]:
            kept, added = self._of[present[0]], self._of[one]
            if kept is not added and not _meet(kept, added):
                kept += added
                self._of.update((entry.id, kept) for entry in added)

    def part(self, leaving: Sequence[int], staying: Sequence[int]) -> None:
        for one in staying:
            group = self._of.get(one, [])
            left = [entry for entry in group if entry.id in leaving]
            group[:] = [entry for entry in group if entry.id not in leaving]
            self._of.update((entry.id, left) for entry in left)

    def people(self) -> list[Person]:
        each_once = {id(group): group for group in self._of.values()}
        return [Person(sorted(group, key=lambda entry: entry.leg)) for group in each_once.values()]


def _meet(one: Iterable[Entry], other: Iterable[Entry]) -> bool:
    return not {entry.leg for entry in one if entry.rank}.isdisjoint(entry.leg for entry in other if entry.rank)
