"""Reads a series' tournaments. Each one's entrants and final ranks are kept until its revision changes."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from functools import cached_property

from django.core.cache import cache
from django.db.models import Prefetch, QuerySet

from clubs.names import name_key
from common.inputs import is_key
from common.refusals import Missing, Problem
from common.text import Text
from series.models import Decision, Leg, Series
from series.people import Entry, Person, Universities, Verdict, match
from series.standings import Standings, standings_of
from tournaments.champions import KEPT_SECONDS, final_orders_of
from tournaments.models import Tournament
from tournaments.programme import listings_of


@dataclass(frozen=True)
class LegResults:
    """It holds no key, so nothing that is made from it can give one away."""

    number: int
    name: str
    starts_at: datetime
    deleted: bool
    host_id: int | None
    entries: list[Entry]

    @cached_property
    def ranked(self) -> int:
        return sum(one.rank is not None for one in self.entries)


class Results:
    """All that a series is made from, with true names. Only `standings` is fit for the public."""

    def __init__(self, series: Series) -> None:
        self.series = series
        self.decisions = list(series.decisions.all())
        self.legs = [
            LegResults(number, str(leg), _start(leg), not leg.tournament, leg.host_id, _entries(leg, number))
            for number, leg in enumerate(sorted(series.legs.all(), key=_start), 1)
        ]

    @cached_property
    def entries(self) -> list[Entry]:
        return [entry for leg in self.legs for entry in leg.entries]

    @cached_property
    def universities(self) -> Universities:
        joins = [(one.one, one.other) for one in self.decisions if one.kind == Decision.Kind.JOIN_TEAMS]
        # A decision's spellings come first, so that it holds after the last entrant with one of them has gone.
        spellings = [(name_key(name), name) for pair in joins for name in pair]
        spellings += [(one.team_key, one.team) for one in sorted(self.entries, key=lambda one: not one.rank)]
        return Universities(spellings, [(name_key(gone), name_key(kept)) for gone, kept in joins])

    @cached_property
    def people(self) -> list[Person]:
        about_people = [one for one in self.decisions if one.kind != Decision.Kind.JOIN_TEAMS]
        verdicts = [Verdict(one.kind == Decision.Kind.JOIN, one.one, one.other) for one in about_people]
        return match(self.entries, self.universities, verdicts)

    @cached_property
    def standings(self) -> Standings:
        by_place = [Fraction(str(points)) for points in self.series.points or ()]
        return standings_of(self.people, self.universities, by_place, self.series.best)


def with_legs(series: QuerySet[Series]) -> QuerySet[Series]:
    legs = Prefetch("legs", Leg.objects.select_related("tournament"))
    return series.select_related("club").prefetch_related(legs, "decisions")


def series_at(key: str) -> Series:
    if is_key(key) and (series := with_legs(Series.objects.filter(key=key)).first()):
        return series
    raise _no_such_series()


def find_series(club_id: int, series_id: int) -> Series:
    if series := with_legs(Series.objects.filter(club=club_id, pk=series_id)).first():
        return series
    raise _no_such_series()


def digest_of(name: str) -> str:
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:32]


def revision_of(leg: Leg) -> tuple[int, int | None]:
    return leg.revision, leg.tournament.revision if leg.tournament else None


def _start(leg: Leg) -> datetime:
    return leg.tournament.starts_at if leg.tournament else leg.starts_at


def _entries(leg: Leg, number: int) -> list[Entry]:
    key, version = f"series-leg:{leg.series.key}:{leg.key}", (number, revision_of(leg))
    kept: tuple[object, list[Entry]] | None = cache.get(key)
    if not kept or kept[0] != version:
        kept = version, _read(leg.tournament, number) if leg.tournament else _read_kept(leg, number)
        cache.set(key, kept, KEPT_SECONDS)
    return kept[1]


def _read(tournament: Tournament, number: int) -> list[Entry]:
    over = [one.tournament for one in listings_of(Tournament.objects.filter(pk=tournament.pk)) if one.finished]
    ranks = final_orders_of(over)[tournament.pk].ranks if over else {}
    return [
        Entry(pk, number, ranks.get(pk), name, digest_of(name), team, name_key(team), hidden)
        for pk, name, team, hidden in tournament.entrants.order_by("pk").values_list("pk", "name", "team", "hidden")
    ]


def _read_kept(leg: Leg, number: int) -> list[Entry]:
    return [
        Entry(one.entrant, number, one.rank, one.name, one.name_digest, one.team, name_key(one.team), one.hidden)
        for one in leg.kept_ranks.all()
    ]


def _no_such_series() -> Missing:
    return Missing(Problem(None, "series_not_found", Text("There is no such series.")))
