"""Lays typed totals over a table's own and lifts them off again. Paper sheets and amendments both come this way.

The caller holds the tournament's lock, and keeps the record.
"""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from clubs.access import Visit
from common.text import Text
from scoring.engine.deal import Kind
from scoring.services.managed import read_totals, replace_totals, restore_totals
from tournaments.event import Event, TableState
from tournaments.models import TypedSheet
from tournaments.services.change import conflict

_SIGNATURE = ("signed_by_id", "signed_by_pass", "signed_sheet", "dispute")


def read_typed_totals(table: TableState, value: object) -> list[int]:
    """By seat. For someone who has left, None stands for the total that they have."""
    if isinstance(value, list) and len(value) == len(table.sitters):
        pairs = zip(table.sitters, value, strict=True)
        value = [sitter.total if typed is None and sitter.place.left else typed for sitter, typed in pairs]
    return read_totals(value, len(table.sitters))


def deals_behind(event: Event, table: TableState, totals: Sequence[int]) -> list[int]:
    """By seat. A sheet does not say who played which deal, so whoever stayed played all that they were there for.

    Someone who left has at least one if they scored. Nobody has fewer than were saved for them.
    """
    whole = event.stages[table.table.round.stage].deals
    saved = table.game.deals.filter(removed=False).exclude(kind=Kind.MISDEAL)
    seats_then = list(saved.values_list("seat_count", flat=True))
    deals, own = [], _saved_deals(table)
    for sitter, total in zip(table.sitters, totals, strict=True):
        if sitter.place.left:
            deals.append(max(own[sitter.place.seat], int(total != 0)))
        else:
            missed = sum(count <= sitter.place.seat for count in seats_then)
            deals.append(max(own[sitter.place.seat], min(whole, (table.game.length or whole) - missed), 1))
    return deals


def lay_sheet(
    by: Visit, event: Event, table: TableState, totals: Sequence[int], reason: str, *, amendment: bool
) -> TypedSheet:
    """It finishes the table. A paper sheet also settles any dispute."""
    stored = table.table
    stored.halted |= not table.game.over
    sheet = TypedSheet(
        key=secrets.token_hex(8),
        amendment=amendment,
        deals=deals_behind(event, table, totals),
        adjustments=replace_totals(table.game, totals, reason, by.user),
        signature={name: getattr(stored, name) for name in _SIGNATURE},
    )
    if not amendment:
        stored.dispute = ""
    _store(table, [*stored.sheets, sheet])
    return sheet


def lying_under(table: TableState, count: int) -> tuple[list[int], list[int]]:
    """The totals and the deals, by seat, that lifting the latest few sheets would uncover."""
    kept, lifted = table.table.sheets[:-count], table.table.sheets[-count:]
    totals = [sitter.total for sitter in table.sitters]
    for made in table.game.adjustments.filter(key__in=[key for sheet in lifted for key in sheet.adjustments]):
        totals[made.seat] -= made.amount
    typed = kept[-1].deals if kept else []
    return totals, typed + _saved_deals(table)[len(typed) :]


def lift_sheets(by: Visit, event: Event, table: TableState, count: int) -> None:
    """Takes back the latest few. The game stays over and locked."""
    stored = table.table
    kept, lifted = stored.sheets[:-count], stored.sheets[-count:]
    restore_totals(table.game, [key for sheet in lifted for key in sheet.adjustments], by.user)
    # A dispute that was raised since is still waiting for the director.
    if (signature := lifted[0].signature) and not stored.dispute:
        stored.signed_sheet, stored.dispute = signature["signed_sheet"], signature["dispute"]
        stored.signed_by = event.entrants.get(signature["signed_by_id"])
        stored.signed_by_pass = signature.get("signed_by_pass", False)
    _store(table, kept)


def require_latest(table: TableState, key: str | None) -> None:
    """`key` is that of the sheet which the director means to take back."""
    if key is not None and key not in [sheet.key for sheet in table.table.sheets[-1:]]:
        message = Text("Nothing was changed, because this table's totals have been typed again or taken back since.")
        raise conflict("sheet_replaced", message)


def _saved_deals(table: TableState) -> list[int]:
    """By seat. The seats cannot say, since in a tournament that counts they have the deals of a typed sheet."""
    saved = table.game.deals.filter(removed=False).exclude(kind=Kind.MISDEAL)
    played = Counter(seat for deal in saved for seat in deal.data["playing"])
    return [played[sitter.place.seat] for sitter in table.sitters]


def _store(table: TableState, sheets: Sequence[TypedSheet]) -> None:
    table.table.typed = [asdict(sheet) for sheet in sheets]
    table.table.on_paper = any(not sheet.amendment for sheet in sheets)
    table.table.save()
