"""How a step on the record is undone. `ways_back` lists what undoes each kind of step.

An undo is a step on the record too, whose entries name the one that it `undoes`. An entry that is only a result of
another names the one that it `follows`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.functional import cached_property

from clubs.access import Visit
from clubs.audit import Action, sentence_of
from clubs.models import AuditEntry
from common.text import Text
from tournaments.crew import Roles, may
from tournaments.event import Event

ALREADY_UNDONE = Text("This has been undone.")
IS_AN_UNDO = Text("This undid another step. To change your mind, take that step again.")
TOO_OLD = Text("This was recorded before steps could be undone.")
DRAWN_AGAIN = Text("That draw has been taken back or replaced since.")
OVERTAKEN = Text("This no longer applies.")
ENTRANT_REMOVED = Text("That entrant has been removed.")
NOT_YOURS = Text("Your staff link cannot undo this step.")
_CUT_DECISIONS = ("cut_kept", "cut_redone")
_REDRAWS = ("round_drawn", "round_recalled", "cut_redone")


@dataclass(frozen=True)
class Undoing:
    """What undoing one step works with."""

    by: Visit
    event: Event
    entry: AuditEntry
    answers: Mapping[str, Any] = field(default_factory=dict)  # to a question that this undo asks

    def __getitem__(self, detail: str) -> Any:
        return self.entry.details[detail]

    @property
    def here(self) -> dict[str, Any]:
        """What every service is called with."""
        return {"by": self.by, "tournament": self.event.tournament}


@dataclass(frozen=True)
class Question:
    """Its answer, true or false, is among the `answers` under this `name`."""

    name: str
    text: Text
    yes: Text
    no: Text


@dataclass(frozen=True)
class Undo:
    says: Text  # what undoing does; its gaps are filled from the entry's details
    apply: Callable[[Undoing], object]  # under the tournament's lock, and weighed against the cuts
    obstacle: Callable[[Undoing], Text | None] = lambda step: None  # why it cannot be done as things stand
    needs: tuple[str, ...] = ()  # details that an older entry may lack
    after: tuple[Action, ...] = ()  # later steps that must be undone first, if they agree in the details `same`
    same: tuple[str, ...] = ()
    of_a_draft: bool = False  # any other step of a round belongs to one release of it
    asks: Callable[[Undoing], Question | None] = lambda step: None
    open_to: Roles = ()  # the staff roles that may take such a step, and so may undo it
    allows: Callable[[Undoing], bool] = lambda step: True  # for a step that only sometimes needs more than that


@dataclass(frozen=True)
class NoUndo:
    why: Text
    is_a_step: bool = True  # False for what a director did not do, which the board passes over
    open_to: Roles = ()  # the staff roles that may take such a step, and so see it on the record


WaysBack = Mapping[str, Undo | NoUndo]  # by the action's code


class RecordedStep:
    """An entry of the record, and the way back from it."""

    def __init__(self, record: "Record", entry: AuditEntry) -> None:
        self.record, self.entry = record, entry
        self.way = record.ways.get(entry.action, NoUndo(TOO_OLD))
        self.is_an_undo = "undoes" in entry.details
        self.is_undone = entry.pk in record.undone or entry.details.get("follows") in record.undone

    @property
    def sentence(self) -> Text:
        return sentence_of(self.entry)

    @property
    def effect(self) -> Text | None:
        if isinstance(self.way, NoUndo) or self.obstacle:
            return None
        return Text(self.way.says.template, **self.entry.details)

    @property
    def question(self) -> Question | None:
        if isinstance(self.way, NoUndo) or self.obstacle:
            return None
        return self.way.asks(Undoing(self.record.by, self.record.event, self.entry))

    @cached_property
    def is_allowed(self) -> bool:
        """Undoing a step needs the role that taking it needed."""
        by, way = self.record.by, self.way
        if isinstance(way, NoUndo):
            return may(by, way.open_to)
        if not (may(by, way.open_to) and way.allows(Undoing(by, self.record.event, self.entry))):
            return False
        decided = (one.details.get("follows") for one in self.record.entries if one.action in _CUT_DECISIONS)
        return may(by, ()) or self.entry.pk not in decided

    @cached_property
    def obstacle(self) -> Text | None:
        """None if it can be undone now."""
        way, details = self.way, self.entry.details
        if self.is_undone or self.is_an_undo:
            return ALREADY_UNDONE if self.is_undone else IS_AN_UNDO
        if isinstance(way, NoUndo):
            return way.why
        if not self.is_allowed:
            return NOT_YOURS
        if not details.keys() >= set(way.needs):
            return TOO_OLD
        blockers = {action.code for action in way.after}
        redraws = _REDRAWS if way.of_a_draft else (*_REDRAWS, "round_released")
        for later in self.record.standing:
            if later.pk <= self.entry.pk:
                break
            if later.action in redraws and later.details["round"] == details.get("round"):
                return DRAWN_AGAIN
            if later.action in blockers and all(later.details.get(name) == details.get(name) for name in way.same):
                return Text("Undo a later step first: %(step)s", step=sentence_of(later))
        return way.obstacle(Undoing(self.record.by, self.record.event, self.entry))


class Record:
    """The latest part of a tournament's record. `entries` are all from some point on, the latest first."""

    def __init__(self, by: Visit, event: Event, entries: Iterable[AuditEntry], ways: WaysBack) -> None:
        self.by, self.event, self.entries, self.ways = by, event, list(entries), ways
        self.undone = {one.details["undoes"] for one in self.entries if "undoes" in one.details}

    @cached_property
    def standing(self) -> list[AuditEntry]:
        """Without the steps that were undone, and without their undoing."""
        kept = (one for one in self.entries if "undoes" not in one.details)
        return [one for one in kept if not RecordedStep(self, one).is_undone]

    @property
    def latest(self) -> RecordedStep | None:
        """The last step that stands, of those that the reader could take. Undoing it uncovers the one before."""
        steps = (RecordedStep(self, one) for one in self.standing if "follows" not in one.details)
        return next((one for one in steps if (isinstance(one.way, Undo) or one.way.is_a_step) and one.is_allowed), None)
