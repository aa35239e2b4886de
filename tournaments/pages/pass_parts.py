"""Lays out the changing part of every pass at once. Each pass is a few pieces, most of which it shares with others."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext

from common.live import Personal
from tournaments.event import Event, TableState
from tournaments.models import Entrant
from tournaments.pages.pieces import renderer
from tournaments.pages.public_seats import headline, status_reader
from tournaments.pages.public_standings import PublishedPhase, published_phases
from tournaments.standings import Standings
from tournaments.words import figure


class AtTable(NamedTuple):
    headline: str
    number: int
    played: int
    length: int | None
    ends_at: datetime | None
    over: bool
    disputed: bool
    signer: str | None


class Elsewhere(NamedTuple):
    headline: str
    status: str
    is_expected: bool  # has a place, and has yet to check in


class Rank(NamedTuple):
    rank: int
    among: int
    total: str
    is_inside: bool | None = None  # the cut, if there is one to come
    gap: str = ""


def passes_of(event: Event) -> Personal:
    draw = {name: renderer(name, "passes") for name in ("table", "seats", "elsewhere", "rank")}
    title, status, ranks = headline(event).render(gettext), status_reader(event), _ranks(event)
    tops: dict[int, tuple[str, ...]] = {}
    for table in event.in_play.tables if event.in_play else ():
        seats = tuple((str(one.entrant), one.total if one.has_played else None) for one in table.present)
        top = draw["table"](_at_table(event, title, table)), draw["seats"](seats)
        tops |= {one.entrant.pk: top for one in table.present}

    def pieces(entrant: Entrant) -> Iterator[str]:
        if entrant.pk in tops:
            yield from tops[entrant.pk]
        else:
            yield draw["elsewhere"](
                Elsewhere(title, status(entrant).render(gettext), not (entrant.checked_in or entrant.withdrawn))
            )
        if entrant.pk in ranks:
            yield draw["rank"](ranks[entrant.pk])

    return {one.pass_key: tuple(pieces(one)) for one in event.entrants.values()}


def _at_table(event: Event, title: str, table: TableState) -> AtTable:
    game, signer = table.game, event.entrants.get(table.table.signed_by_id or 0)
    return AtTable(
        *(title, table.number, game.deal_count, game.length, None if game.over else game.deadline, game.over),
        disputed=bool(table.table.dispute),
        signer=str(signer) if signer and table.is_signed else None,
    )


def _ranks(event: Event) -> dict[int, Rank]:
    """Nobody has one before the first deal, when all are level."""
    standings = Standings.of(event)
    if not any(record.deals for phase in standings.phases for record in phase.records):
        return {}
    gaps, among = dict(_gaps(published_phases(standings)[-1])), len(standings.overall)
    return {
        one.entrant.pk: Rank(one.rank, among, figure(one.row.record.total), *gaps.get(one.entrant.pk, ()))
        for one in standings.overall
    }


def _gaps(latest: PublishedPhase) -> Iterator[tuple[int, tuple[bool, str]]]:
    """From inside the cut, the lead over the first player outside it. From outside, the points to the last one in."""
    for lines in () if latest.over else latest.groups.values():
        racing = [line for line in lines if line.entrant.is_in]
        size = next((index + 1 for index, line in enumerate(racing[:-1]) if line.last_in), None)
        for index, line in enumerate(racing) if size else ():
            assert size
            other = racing[size if index < size else size - 1]
            gap = abs(line.row.record.total - other.row.record.total)
            yield line.entrant.pk, (index < size, figure(gap).removeprefix("+"))
