"""What a change does to ranks, cuts and the title. A cut that has been released is compared with who really sits."""

import hashlib
from dataclasses import dataclass

from tournaments.draw.ranking import Ranked
from tournaments.event import RoundState
from tournaments.models import Entrant
from tournaments.standings import Phase, Standings


@dataclass(frozen=True)
class CutGap:
    """How a cut as the standings now make it differs from another: the one that is seated, or an earlier one."""

    gains: tuple[int, ...] = ()
    loses: tuple[int, ...] = ()
    level: tuple[int, ...] = ()  # those whom a lot or a ruling would have to part

    def __bool__(self) -> bool:
        return bool(self.gains or self.loses or self.level)

    @property
    def people(self) -> list[set[int]]:
        return [set(self.gains), set(self.loses), set(self.level)]


def gap_after(standings: Standings, phase: Phase) -> CutGap:
    """Between the cut after this phase and those who went on. An empty seat is no gap: a promotion is for that."""
    event = standings.event
    later, step = event.phases.get(phase.number + 1), standings.step_out_of(phase)
    if not (later and step and step.size and (cut := standings.cut_after(phase))):
        return CutGap()
    sitters = [one for table in later[0].tables for one in table.sitters if one.place.way and one.holds_place]
    seated = [one.entrant.pk for one in sitters if one.deals or (one.entrant.is_in and not one.place.left)]
    tied, through = {one for tie in cut.ties for one in tie}, set(seated)
    loses = tuple(dict.fromkeys(one for one in seated if one not in cut.ways and one not in tied))
    level = tuple(one for tie in cut.ties if loses or through.intersection(tie) for one in tie)
    gains = tuple(one for one in cut.ways if one not in through and one not in tied)
    return CutGap(gains, loses, level) if loses or level else CutGap()


@dataclass(frozen=True)
class PhaseOutcome:
    rows: list[Ranked]
    through: list[int]  # by the standings
    level: list[int]
    is_over: bool
    later: RoundState | None  # the first round after its cut, once that is released
    gap: CutGap


class Outcome:
    """All that follows from the standings, worked out at once so that a later write cannot alter it."""

    def __init__(self, standings: Standings) -> None:
        self.event = event = standings.event
        self.champions = standings.champions
        self.phases = []
        for phase in standings.phases:
            cut, following = standings.cut_after(phase), event.step_after(phase.rounds[-1])
            self.phases.append(
                PhaseOutcome(
                    rows=phase.rows,
                    through=list(cut.ways) if cut else [],
                    level=[one for tie in cut.ties for one in tie] if cut else [],
                    is_over=phase.rounds[-1] is not event.in_play and (following is None or following.new_phase),
                    later=next(iter(event.phases.get(phase.number + 1, ())), None),
                    gap=gap_after(standings, phase),
                )
            )


@dataclass(frozen=True)
class Consequences:
    moves: list[tuple[Entrant, Ranked, Ranked]]  # before and after, in the first phase that changes
    gains_place: list[Entrant]  # in the cuts that follow it
    loses_place: list[Entrant]
    makes_tie: bool  # at one of them
    champions: tuple[list[Entrant], list[Entrant]]  # before and after
    later_round: int | None  # the first after the cut, if it has been released
    can_redraw: bool  # that round has no results yet
    needs_decision: bool = False  # it moves a cut that has been released, and to something other than who is seated
    moves_cut: bool = False  # it moves one that the public has been told of, released or not

    @property
    def changes_champion(self) -> bool:
        before, after = self.champions
        return bool(before and after) and set(before) != set(after)

    @property
    def digest(self) -> str:
        """Of what the director decides on. Ranks are left out, since every deal moves them."""
        people = [sorted(one.pk for one in group) for group in (self.gains_place, self.loses_place, *self.champions)]
        shown = [people, self.makes_tie, self.later_round, self.needs_decision, self.can_redraw]
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def compare(before: Outcome, after: Outcome, phase: int | None = None) -> Consequences:
    """`phase` is the one whose results were changed, if that is known."""
    event, pairs = after.event, list(zip(before.phases, after.phases, strict=False))
    moves = [_moves(after, old, new) for old, new in pairs]
    first = phase - 1 if phase else next((index for index, moved in enumerate(moves) if moved), None)
    gaps, released, moves_cut = [], [], False
    for index, (old, new) in enumerate(pairs):
        gap = new.gap if new.later else _shift(old, new)
        moved = bool(gap) and (gap.people != old.gap.people if new.later else not old.later)
        if moved or index == first:
            gaps.append(gap)
        if moved and new.later:
            released.append(new.later)
        moves_cut |= moved and old.is_over and new.is_over
    later = released[-1] if released else pairs[first][1].later if first is not None else None
    return Consequences(
        moves=[] if first is None else moves[first],
        gains_place=[event.entrants[one] for gap in gaps for one in gap.gains if one in event.entrants],
        loses_place=[event.entrants[one] for gap in gaps for one in gap.loses if one in event.entrants],
        makes_tie=any(gap.level for gap in gaps),
        champions=(before.champions, after.champions),
        later_round=later.number if later else None,
        can_redraw=later is not None and later is event.in_play and not later.has_results,
        needs_decision=bool(released),
        moves_cut=moves_cut,
    )


def _moves(after: Outcome, old: PhaseOutcome, new: PhaseOutcome) -> list[tuple[Entrant, Ranked, Ranked]]:
    was = {row.record.entrant: row for row in old.rows}
    return [
        (after.event.entrants[row.record.entrant], earlier, row)
        for row in new.rows
        if (earlier := was.get(row.record.entrant))
        and (earlier.rank, earlier.record.total) != (row.rank, row.record.total)
    ]


def _shift(old: PhaseOutcome, new: PhaseOutcome) -> CutGap:
    """For a cut that has not been released. Of those who are level, nobody is in or out yet."""
    was_in, is_in, level = set(old.through) - set(old.level), set(new.through), set(new.level)
    return CutGap(
        gains=tuple(one for one in new.through if one not in was_in and one not in level),
        loses=tuple(one for one in old.through if one in was_in and one not in is_in and one not in level),
        level=tuple(new.level) if level != set(old.level) else (),
    )
