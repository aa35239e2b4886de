"""The director's decisions about results: penalties, ties and cuts. Each is on the record."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from clubs.access import Visit
from clubs.audit import Action
from common.inputs import is_whole, read_flag, read_key, read_text, read_whole
from common.refusals import Missing, Problem, Problems, Refusal
from common.text import Text
from scoring.engine.facts import LARGEST_SCORE
from tournaments.draw.ranking import Ranked
from tournaments.event import Event
from tournaments.models import Entrant, Penalty, Ruling, Tournament
from tournaments.services.change import audit, conflict, directing, find_entrant
from tournaments.standings import Standings

PENALISED = Action("entrant_penalised", Text("Took %(amount)s off the total of %(name)s: %(reason)s"))
PARDONED = Action("penalty_revoked", Text("Revoked the penalty of %(amount)s for %(name)s."))
BY_LOT = Action("tie_by_lot", Text("Settled a tie by lot: %(names)s."))
BY_RULING = Action("tie_by_ruling", Text("Settled a tie by a ruling: %(names)s. %(reason)s"))
CUT_KEPT = Action("cut_kept", Text("Let the cut stand, though it would now admit %(names)s."))
CUT_REDONE = Action("cut_redone", Text("Took back round %(round)s, so that the cut can admit %(names)s."))


def give_penalty(*, by: Visit, tournament: Tournament, data: Mapping[str, Any]) -> Penalty:
    """`data` holds the `entrant`, a positive `amount`, a `reason` and optionally a `key`.

    It counts in the latest phase that they have reached.
    """
    with directing(by, tournament) as event:
        problems = Problems()
        with problems.gathering():
            entrant = find_entrant(event, data.get("entrant"), "entrant")
            if entrant.substitute:
                problems.add(
                    "entrant", "not_ranked", Text("A substitute is not ranked, so a penalty would change nothing.")
                )
        with problems.gathering():
            amount = read_whole(data.get("amount"), "amount", 1, LARGEST_SCORE)
        with problems.gathering():
            reason = read_text(data.get("reason"), "reason", required=True)
        with problems.gathering():
            key = read_key(data.get("key") or secrets.token_hex(8), "key")
        problems.refuse_if_any()
        facts = {"phase": _phase_reached(event, entrant), "amount": amount, "reason": reason}
        penalty, created = entrant.penalties.get_or_create(key=key, defaults=facts)
        if created:
            audit(by, tournament, PENALISED, name=entrant.name, amount=amount, reason=reason)
        return penalty


def _phase_reached(event: Event, entrant: Entrant) -> int:
    for place in entrant.places.exclude(table__game=None).select_related("round", "table").order_by("-round__phase"):
        table = event.table_at(place.round, place.table.number)
        if table and any(one.entrant == entrant and one.took_part for one in table.sitters):
            return place.round.phase
    return 1


def revoke_penalty(*, by: Visit, tournament: Tournament, penalty_id: int) -> None:
    with directing(by, tournament):
        if (penalty := Penalty.objects.filter(entrant__tournament=tournament, pk=penalty_id).first()) is None:
            raise Missing(Problem(None, "penalty_not_found", Text("There is no such penalty.")))
        if Penalty.objects.filter(pk=penalty.pk, revoked=False).update(revoked=True):
            audit(by, tournament, PARDONED, name=penalty.entrant.name, amount=penalty.amount)


def open_ties(event: Event) -> list[list[Entrant]]:
    """Those that hold up the next round, or that leave two champions."""
    standings = Standings.of(event)
    if event.in_play or not standings.phases:
        return []
    if event.next_step is None:
        return [standings.champions] if len(standings.champions) > 1 else []
    cut = standings.cut_after(standings.phases[-1]) if event.next_step.new_phase else None
    return [[event.entrants[one] for one in tie] for tie in cut.ties] if cut else []


def settle_tie(*, by: Visit, tournament: Tournament, data: Mapping[str, Any]) -> Ruling:
    """`entrants` are those who are level. With `lot` the site draws their order; otherwise give a `reason`."""
    with directing(by, tournament, open_ties) as event:
        order = data.get("entrants")
        named = sorted(order) if isinstance(order, list) and all(map(is_whole, order)) else None
        if not isinstance(order, list) or named not in [sorted(one.pk for one in tie) for tie in open_ties(event)]:
            raise Refusal(Problem("entrants", "not_a_tie", Text("List once each of those who are level at the cut.")))
        lot = read_flag(data.get("lot", False), "lot")
        reason = read_text(data.get("reason"), "reason", required=not lot)
        if lot:
            order = secrets.SystemRandom().sample(order, len(order))
        names = " › ".join(event.entrants[one].name for one in order)
        audit(by, tournament, BY_LOT if lot else BY_RULING, names=names, reason=reason)
        kind = Ruling.Kind.LOT if lot else Ruling.Kind.RULING
        return tournament.rulings.create(phase=max(event.phases), kind=kind, order=order, reason=reason)


@dataclass(frozen=True)
class Consequences:
    moves: list[tuple[Entrant, Ranked, Ranked]]  # before and after, in the amended phase
    gains_place: list[Entrant]  # in the cut that follows it
    loses_place: list[Entrant]
    makes_tie: bool  # at that cut
    champions: tuple[list[Entrant], list[Entrant]]  # before and after
    later_round: int | None  # the first after the cut, if it has been released
    can_redraw: bool  # that round has no results yet

    @property
    def needs_decision(self) -> bool:
        return self.later_round is not None and bool(self.gains_place or self.loses_place or self.makes_tie)


def compare_standings(before: Standings, after: Standings, phase: int) -> Consequences:
    event = after.event
    old, new = before.phases[phase - 1], after.phases[phase - 1]
    was = {row.record.entrant: row for row in old.rows}
    pairs = [
        (event.entrants[row.record.entrant], was[row.record.entrant], row)
        for row in new.rows
        if row.record.entrant in was
    ]
    old_cut, new_cut = before.cut_after(old), after.cut_after(new)
    old_in, new_in = (cut.ways if cut else {} for cut in (old_cut, new_cut))
    later = event.phases.get(phase + 1, [])
    return Consequences(
        moves=[(who, a, b) for who, a, b in pairs if (a.rank, a.record.total) != (b.rank, b.record.total)],
        gains_place=[event.entrants[one] for one in new_in if one not in old_in],
        loses_place=[event.entrants[one] for one in old_in if one not in new_in],
        makes_tie=bool(new_cut and old_cut and new_cut.ties and new_cut.ties != old_cut.ties),
        champions=(before.champions, after.champions),
        later_round=later[0].number if later else None,
        can_redraw=bool(later) and later[0] is event.in_play and not later[0].has_results,
    )


def decide_cut(by: Visit, event: Event, consequences: Consequences, redraw: object) -> None:
    if not isinstance(redraw, bool):
        message = Text("This changes who makes the cut. Say whether the cut stands or its round is drawn again.")
        raise Refusal(Problem("redraw", "decision_needed", message))
    if redraw and not consequences.can_redraw:
        raise conflict("round_has_results", Text("A table has already saved a deal in this round."))
    if redraw:
        event.rounds[-1].round.delete()
    names = ", ".join(one.name for one in consequences.gains_place) or "–"
    audit(by, event.tournament, CUT_REDONE if redraw else CUT_KEPT, names=names, round=consequences.later_round)
