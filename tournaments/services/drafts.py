"""Takes someone who is being removed out of the draft, which keeps its other seats and its swaps."""

from dataclasses import dataclass

from tournaments.draw.formats import StageKind
from tournaments.draw.sizes import TABLE, table_sizes
from tournaments.event import Event, RoundState, Sitter, TableState
from tournaments.models import Entrant, Place, Round


@dataclass(frozen=True)
class DraftChange:
    """What removing someone does to the draft that seats them."""

    table: TableState
    sitter: Sitter
    holds: bool  # it can still be released; otherwise it stays, and the board asks for a new draw
    mover: Sitter | None = None  # who comes over from a larger table


def change_to_draft(event: Event, entrant: Entrant) -> DraftChange | None:
    if not (draft := event.draft) or not (found := draft.where(entrant.pk)):
        return None
    table, sitter = found
    if draft.stage.kind is StageKind.FINAL:
        return DraftChange(table, sitter, holds=len(table.sitters) > TABLE)
    if len(table_sizes(sum(len(one.sitters) for one in draft.tables) - 1)) < len(draft.tables):
        return DraftChange(table, sitter, holds=False)
    largest = max(draft.tables, key=lambda one: (len(one.sitters), one is table, -_reluctance(one, table)))
    if largest is table:
        return DraftChange(table, sitter, holds=len(table.sitters) > TABLE)
    teams = {one.entrant.team for one in table.sitters if one is not sitter} - {""}
    mover = min(reversed(largest.sitters), key=lambda one: (_loss(one, largest, table), one.entrant.team in teams))
    return DraftChange(table, sitter, True, mover)


def _loss(sitter: Sitter, origin: TableState, goal: TableState) -> int:
    """1 if the move takes them from their fixed table, and -1 if it brings them to it."""
    return (sitter.entrant.fixed_table == origin.number) - (sitter.entrant.fixed_table == goal.number)


def _reluctance(origin: TableState, goal: TableState) -> int:
    return min((_loss(one, origin, goal) for one in origin.sitters), default=0)


def take_out_of_draft(event: Event, entrant: Entrant) -> None:
    if not (draft := event.draft):
        return
    if draft.round.state == Round.State.DRAWING:  # it would seat them, and holds nobody's work yet
        draft.round.delete()
    elif change := change_to_draft(event, entrant):
        _close_up(draft, change)
        if change.holds:
            draft.round.field.remove(entrant.pk)
            draft.round.save(update_fields=["field"])


def _close_up(draft: RoundState, change: DraftChange) -> None:
    gone, mover = change.sitter, change.mover
    tables = [table for table in draft.tables if any(one is gone or one is mover for one in table.sitters)]
    Place.objects.filter(table__in=[table.table for table in tables]).delete()
    for table in tables:
        table.sitters = [one for one in table.sitters if one is not gone and one is not mover]
        table.sitters += [mover] if mover and table is change.table else []
        for seat, sitter in enumerate(table.sitters):
            sitter.place.table_id, sitter.place.seat = table.table.pk, seat
    Place.objects.bulk_create(sitter.place for table in tables for sitter in table.sitters)
