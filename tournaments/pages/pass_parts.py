"""Lays out the changing part of every pass at once. Each pass is a few pieces, most of which it shares with others.

A piece is rendered once for what it shows, so its row holds only plain values.
"""

from collections.abc import Hashable, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils.translation import get_language, gettext

from clubs.sharing.card import PICTURE
from common.live import Personal
from tournaments.card import entrant_cards
from tournaments.event import TableState
from tournaments.models import Entrant
from tournaments.notices import notices_of, standing_notice
from tournaments.pages.pieces import renderer
from tournaments.pages.public_seats import headline, status_reader
from tournaments.pages.public_standings import PublishedPhase, published_phases
from tournaments.public_event import PublicEvent
from tournaments.services.waiting import is_too_late
from tournaments.standings import Standings
from tournaments.words import figure

Piece = tuple[str, Hashable]  # a template's name, and its row
_TEMPLATES = ("table", "seats", "result", "elsewhere", "expected", "rank", "total", "gap", "notices", "fee")


class AtTable(NamedTuple):
    headline: str
    number: int
    played: int
    length: int | None
    ends_at: datetime | None
    over: bool
    disputed: bool
    signer: str | None
    call: str
    judge: str


class Expected(NamedTuple):
    starts_at: datetime
    zone: ZoneInfo  # the hub renders with no request, and so with no club's time zone
    venue: str
    place_in_queue: int | None


class Result(NamedTuple):
    rank: int
    address: str
    picture: str
    description: str


def passes_of(event: PublicEvent) -> Personal:
    tournament, title, status = event.tournament, headline(event).render(gettext), status_reader(event)
    tops, ranks = dict(_results(event) if event.finished else _tables(event, title)), dict(_ranks(event))
    queue = {one.pk: place for place, one in enumerate(event.queue, 1)}
    venue, fee = map(event.told_by_line, (tournament.venue, tournament.fee))
    zone, is_over = ZoneInfo(tournament.club.time_zone), event.finished
    notices = () if is_over else tuple(str(one.text) for one in notices_of(event))
    standing, too_late = standing_notice(event), is_too_late(event)

    draw = {name: renderer(name, "passes") for name in _TEMPLATES}

    def drawn(pieces: Iterable[Piece]) -> list[str]:
        return [draw[name](row) for name, row in pieces]

    def pieces(entrant: Entrant) -> Iterator[str]:
        if entrant.pk in tops:
            yield from drawn(tops[entrant.pk])
        elif entrant.checked_in or entrant.withdrawn or too_late:
            yield draw["elsewhere"]((status(entrant).render(gettext), title))
        else:
            yield draw["expected"](Expected(tournament.starts_at, zone, venue, queue.get(entrant.pk)))
        if entrant.pk in ranks:
            yield from ('<section class="card three my-rank">', *drawn(ranks[entrant.pk]), "</section>")
        yield draw["notices"]((notices, standing))
        if fee and not (entrant.waiting or event.released):
            yield draw["fee"]((fee, entrant.paid))

    return {one.pass_key: tuple(pieces(one)) for one in event.entrants.values()}


def _tables(event: PublicEvent, title: str) -> Iterator[tuple[int, list[Piece]]]:
    def top(table: TableState) -> AtTable:
        game, signer = table.game, event.entrants.get(table.table.signed_by_id or 0)
        call = game.judge_call or {}  # as the table's pad has it
        return AtTable(
            *(title, table.number, game.deal_count, game.length, None if game.over else game.deadline, game.over),
            disputed=bool(table.table.dispute),
            signer=str(signer) if signer and table.is_signed else None,
            call=call.get("state", ""),
            judge=call.get("judge", ""),
        )

    for table in event.in_play.tables if event.in_play else ():
        seats = tuple((str(one.entrant), one.total if one.has_played else None) for one in table.present)
        pieces: list[Piece] = [("table", top(table)), ("seats", seats)]
        yield from ((one.entrant.pk, pieces) for one in table.present)


def _results(event: PublicEvent) -> Iterator[tuple[int, list[Piece]]]:
    cards = entrant_cards(event)
    for finish in Standings.of(event).overall:
        card = cards[finish.entrant.pk]
        address = reverse("tournament-result", args=[event.tournament.key, finish.entrant.pk])
        picture = f"{address}{PICTURE}?lang={get_language()}&v={card.digest}"
        yield finish.entrant.pk, [("result", Result(finish.rank, address, picture, card.description))]


def _ranks(event: PublicEvent) -> Iterator[tuple[int, list[Piece]]]:
    """Each figure is a piece of its own, since one deal moves hundreds of ranks. Before any deal there are none."""
    standings = Standings.of(event)
    if not any(record.deals for phase in standings.phases for record in phase.records):
        return
    gaps, among = dict(_gaps(published_phases(standings)[-1])), len(standings.overall)
    for one in standings.overall:
        pieces: list[Piece] = [("rank", (one.rank, among)), ("total", figure(one.row.record.total))]
        if one.entrant.pk in gaps:
            pieces.append(("gap", gaps[one.entrant.pk]))
        yield one.entrant.pk, pieces


def _gaps(latest: PublishedPhase) -> Iterator[tuple[int, tuple[bool, str]]]:
    """From inside the cut, the lead over the first player outside it. From outside, the points to the last one in."""
    for lines in () if latest.over else latest.groups.values():
        racing = [line for line in lines if line.entrant.is_in]
        size = next((place for place, line in enumerate(racing[:-1], 1) if line.last_in), 0)
        for index, line in enumerate(racing if size else ()):
            other = racing[size if index < size else size - 1]
            gap = abs(line.row.record.total - other.row.record.total)
            yield line.entrant.pk, (index < size, figure(gap).removeprefix("+"))
