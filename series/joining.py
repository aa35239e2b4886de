"""A series' people as its organisers may know them. They see their own club's hidden names, and no other club's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from clubs.access import hidden_name
from clubs.names import name_key
from series.models import Decision
from series.people import Entry, Person
from series.results import Results


@dataclass(frozen=True)
class Result:
    id: int
    tournament: str
    rank: int | None
    name: str
    team: str


@dataclass(frozen=True)
class Listed:
    """A person. Someone whom another club hides is `masked`, and has no results to look their name up by."""

    id: int
    name: str
    team: str
    hidden: bool
    masked: bool
    results: list[Result]
    person: Person  # for working things out, never for showing


@dataclass(frozen=True)
class Decided:
    id: int
    kind: str
    one: str
    other: str
    in_effect: bool


class Joining:
    def __init__(self, results: Results) -> None:
        self.results = results
        self._of = {entry.id: listed for listed in map(self._listed, results.people) for entry in listed.person.entries}

    @cached_property
    def people(self) -> list[Listed]:
        """Those with a result, by name, and then the masked by number."""
        ranked = {one.id: one for one in self._of.values() if one.person.ranked}.values()
        return sorted(ranked, key=lambda one: (one.id if one.masked else 0, name_key(one.name), one.team, one.id))

    @cached_property
    def teams(self) -> list[str]:
        return sorted({self.results.universities[one.team_key] for one in self.results.entries if one.rank} - {""})

    def find(self, entry_id: int) -> Listed | None:
        """Only by an id that was listed. Any other would tell which masked person a shown entrant is."""
        found = self._of.get(entry_id)
        is_listed = found and found.person.ranked and entry_id in (found.id, *(one.id for one in found.results))
        return found if is_listed else None

    @cached_property
    def decisions(self) -> list[Decided]:
        """The latest first. One about a tournament that has left the series waits unlisted for it to come back."""
        return [told for one in reversed(self.results.decisions) if (told := self.told(one))]

    def told(self, decision: Decision) -> Decided | None:
        if decision.kind == Decision.Kind.JOIN_TEAMS:
            return Decided(decision.pk, decision.kind, decision.one, decision.other, in_effect=True)
        one, other = (next(self._sides(ids), None) for ids in (decision.one, decision.other))
        if not (one and other):
            return None
        in_effect = (one[0] is other[0]) == (decision.kind == Decision.Kind.JOIN)
        return Decided(decision.pk, decision.kind, one[1], other[1], in_effect)

    def _sides(self, ids: Sequence[int]) -> Iterator[tuple[Listed, str]]:
        for entry_id in ids:
            if listed := self._of.get(entry_id):
                result = self._result(next(one for one in listed.person.entries if one.id == entry_id))
                where = ", ".join(filter(None, (result.team, result.tournament)))
                yield listed, listed.name if listed.masked else f"{result.name} ({where})"

    def _listed(self, person: Person) -> Listed:
        legs, own = self.results.legs, self.results.series.club_id
        known_by = person.known_by
        masked = any(one.hidden and legs[one.leg - 1].host_id != own for one in person.entries)
        if masked:
            # The organisers could look up an entry that their own club hides, so its number would not do.
            known_by = next(one for one in person.entries[::-1] if one.hidden and legs[one.leg - 1].host_id != own)
        name = hidden_name(known_by.id) if masked else known_by.name
        results = [] if masked else list(map(self._result, person.ranked))
        team = self.results.universities[known_by.team_key]
        return Listed(known_by.id, name, team, person.hidden, masked, results, person)

    def _result(self, entry: Entry) -> Result:
        return Result(entry.id, self.results.legs[entry.leg - 1].name, entry.rank, entry.name, entry.team)
