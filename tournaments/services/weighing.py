"""The one check for every change that can move a cut: it is made, weighed, and kept only if the director means it."""

from collections.abc import Iterator
from contextlib import contextmanager

from clubs.access import Visit
from clubs.audit import Action, sentence_of
from common.refusals import Forbidden, Problem, Refusal
from common.text import Text
from tournaments.consequences import Consequences, Outcome, compare
from tournaments.crew import may
from tournaments.event import Event
from tournaments.moments import MAX_STEPS_TOLD, record_of, written_from_now
from tournaments.services.change import Ahead, audit, conflict, intent_of, the_entrants, the_standings
from tournaments.services.shelving import take_away
from tournaments.standings import Standings

CUT_KEPT = Action("cut_kept", Text("Let the cut stand, though it would now admit %(names)s."))
CUT_REDONE = Action("cut_redone", Text("Took back round %(round)s, so that the cut can admit %(names)s."))


class Foreseen(Exception):
    """Rolls a change back, so that its consequences can be shown. It is no `Refusal`, which a form would swallow."""

    def __init__(self, consequences: Consequences, steps: list[Text]) -> None:
        super().__init__()
        self.consequences, self.steps = consequences, steps


@contextmanager
def weighing(by: Visit, event: Event) -> Iterator[None]:
    """Goes inside `directing`, around the writes.

    A page is first shown whatever moves a cut or the title, and must send its choice with what it was shown. For a
    script that sends no choice, the cut stands.
    """
    intent = intent_of(by)
    if intent.is_weighed or not _is_at_stake(by, event):
        yield
        return
    before = Outcome(Standings.of(event))
    written = written_from_now(event.tournament)
    intent.is_weighed = True  # a change that is made of others is weighed once, as a whole
    try:
        yield
    finally:
        intent.is_weighed = False
    after = Outcome(Standings.of(event.again()))
    intent.consequences = found = compare(before, after)
    if found.needs_decision and not (intent.preview or may(by, ())):
        message = Text("This would change who made the cut, so a director has to do it. Nothing was saved.")
        raise Forbidden(Problem(None, "not_your_role", message))
    unseen = intent.shown is not None and intent.shown != found.digest
    if intent.preview or (unseen and (found.needs_decision or found.moves_cut or found.changes_champion)):
        raise Foreseen(found, [sentence_of(one) for one in written[:MAX_STEPS_TOLD]][::-1])
    if found.needs_decision:
        decide_cut(by, after.event, found, bool(intent.redraw) if intent.shown is None else intent.redraw)


def what_is_weighed(by: Visit) -> Ahead:
    """What a change that is weighed reads `ahead`."""
    return lambda event: the_standings(event) if _is_at_stake(by, event) else the_entrants(event)


def _is_at_stake(by: Visit, event: Event) -> bool:
    """Nothing is, while the first phase is being played. A large event is then spared the reckoning."""
    return intent_of(by).preview or len(event.phases) > 1 or bool(event.released and not event.in_play)


def compare_standings(before: Standings, after: Standings, phase: int) -> Consequences:
    """For a change that can be tried on a copy of the event, with nothing written."""
    return compare(Outcome(before), Outcome(after), phase)


def decide_cut(by: Visit, event: Event, consequences: Consequences, redraw: object) -> None:
    """Call it right after the change has been put on the record."""
    if intent_of(by).is_weighed:
        return
    if not isinstance(redraw, bool):
        message = Text("This changes who makes the cut. Say whether the cut stands or its round is drawn again.")
        raise Refusal(Problem("redraw", "decision_needed", message))
    if redraw and not consequences.can_redraw:
        raise conflict("round_has_results", Text("A table has already saved a deal in this round."))
    details = {
        "names": ", ".join(one.name for one in consequences.gains_place) or "–",
        "round": consequences.later_round,
        "follows": record_of(event.tournament).values_list("pk", flat=True).first(),
    }
    if redraw:
        details["shelved"] = take_away(event, event.rounds[-1].round)
    audit(by, event.tournament, CUT_REDONE if redraw else CUT_KEPT, **details)
