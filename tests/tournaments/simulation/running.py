"""Takes actions at random, undoes some of them, and checks after each. A failure prints the day's story."""

from dataclasses import dataclass
from functools import partial

from django.db import transaction

from common.refusals import Refusal
from tests.tournaments.simulation.at_the_desk import admit, enter
from tests.tournaments.simulation.checks import check_everything, the_clubs_table_is_the_ledgers
from tests.tournaments.simulation.day import ACTIONS, Done, NotNow
from tests.tournaments.simulation.view import View, differences
from tournaments.moments import record_of
from tournaments.services.decisions import open_ties
from tournaments.services.ways_back import latest_step, steps_of, undo_step
from tournaments.services.weighing import Foreseen

_FINISH_A_TABLE = {"round_confirmed", "round_forced", "round_reopened", "paper_sheet"}


@dataclass
class Step:
    name: str
    done: Done
    before: View
    entries: list  # what it put on the record

    def wrote(self, *codes):
        return any(one.action in codes for one in self.entries)


class Simulation:
    def __init__(self, day, tally):
        self.day, self.tally, self.story, self.last_action = day, tally, [], None
        self.steps = {}  # those that can be undone from the record, by their entries' ids
        self.trail = []  # the latest of them, with nothing between them that the record cannot undo
        self.latest_entry = record_of(day.cup.tournament).first().pk

    def run(self, entrants, steps, calm_rounds):
        """Nothing goes wrong in the first `calm_rounds`, so that later rounds get their share of the steps."""
        day = self.day
        try:
            self.open_the_door(entrants, absent=3)
            self.take_action("match")
            for _ in range(calm_rounds):
                self.play_a_round()
            self.trail, self.steps = [], {}
            for _ in range(steps):
                self.act()
                if day.event.finished and day.chance(0.15):
                    break
            the_clubs_table_is_the_ledgers(day)
            if len(day.ledger.active) < 5 and not day.event.released:
                self.open_the_door(5)
            day.cup.play_to_the_end()
        except Exception:
            print("\n".join(self.story))
            raise

    def open_the_door(self, count, absent=0):
        self.take("open the door", lambda: admit(self.day, list(enter(self.day, count + absent))[:count]))

    def play_a_round(self):
        while open_ties(self.day.event):
            self.take_action("draw_lots")
        for name in ("draw", "release", "finish_on_paper", "confirm") if self.day.event.next_step else ():
            self.take_action(name)

    def act(self):
        day = self.day
        if day.chance(0.01) and day.event.released:
            self.finish_and_come_back()
        if day.chance(0.07) and self.undo_any_of(record_of(day.cup.tournament)[:25]):
            return
        weights = self.tally.weights(self.last_action, in_play=day.event.in_play)
        while True:
            [name] = day.dice.choices(list(weights), list(weights.values()))
            try:
                step = self.take_action(name)
                break
            except NotNow:
                del weights[name]
        if step:
            self.last_action = name
            self.think_again(step)

    def take_action(self, name):
        return self.take(name, partial(ACTIONS[name].run, self.day), ACTIONS[name].refusals)

    def take(self, name, run, refusals=frozenset()):
        """Returns the step, if it changed anything."""
        day, before = self.day, self.day.view
        self.story.append(name)
        try:
            done = run()
        except NotNow:
            self.story.pop()
            raise
        except Foreseen:
            return self.require_no_change("only previewed")
        except Refusal as refusal:
            if not refusals >= {one.code for one in refusal.problems}:
                raise
            return self.require_no_change(f"refused: {refusal}")
        day.look()
        step = Step(name, done or Done(exact=False), before, self.new_entries())
        self.story[-1] += "".join(f"\n    {one.pk} {one.action} {one.details}" for one in step.entries)
        check_everything(day, before, name, step.done.may_wait)
        if not name.startswith("undo ") and (step.entries or before.state != day.view.state):
            self.steps |= {one.pk: step for one in step.entries if done}
            self.trail = [*self.trail, step] if step.entries and step.done.exact else []
        if before.state == day.view.state:
            return None
        self.tally[name] += 1
        return step

    def require_no_change(self, why):
        before = self.day.view
        self.story[-1] += f" ({why})"
        self.day.look()
        assert differences(before.state, self.day.view.state) == {}
        assert (self.day.view.revision, self.new_entries()) == (before.revision, [])

    def new_entries(self):
        entries = list(record_of(self.day.cup.tournament).filter(pk__gt=self.latest_entry))[::-1]
        self.latest_entry = entries[-1].pk if entries else self.latest_entry
        return entries

    def think_again(self, step):
        """Undoes a step now and then, and always with a kind of undo that is still missing."""
        day = self.day
        if has_opposite := step.done.opposite and not step.wrote("cut_redone"):  # only the record puts that back
            self.tally.want_the_opposite_of(step.name)
        missing = [one for one in step.entries if f"undo {one.action}" in self.tally.missing]
        share = 0 if step.name in self.tally.on_the_way else 0.15
        if missing and missing[-1] != step.entries[0]:
            self.undo_any_of(missing[-1:])
        elif has_opposite and not missing and (f"undo {step.name}" in self.tally.missing or day.chance(share)):
            self.do_the_opposite(step)
        elif missing or day.chance(share):
            for _ in range(day.pick([1, 1, 2, 6])):
                if self.trail:
                    self.go_back(self.trail.pop())

    def do_the_opposite(self, step):
        def run():
            step.done.opposite()
            step.done.unbook()

        self.take(f"undo {step.name}", run)
        self.trail.clear()
        self.require_as_before(step)

    def go_back(self, step):
        """As the board does, which offers the latest step that stands."""
        while (offered := latest_step(self.day.cup.by, self.day.event)) and offered.entry in step.entries:
            assert offered.obstacle is None
            self.undo(offered, reseat=True)
        self.require_as_before(step)

    def require_as_before(self, step):
        found = differences(step.before.state, self.day.view.state)
        if step.done.exact and not (found and _catches_up(step)):
            assert found == {}
        else:
            self.trail.clear()

    def undo_any_of(self, entries):
        """From the record's list, whatever has happened since. Rare kinds come first."""
        day = self.day
        listed = steps_of(day.cup.by, day.event, [one for one in entries if one.pk in self.steps])
        day.dice.shuffle(listed)
        listed.sort(key=lambda one: f"undo {one.entry.action}" not in self.tally.missing)
        if offered := next((one for one in listed if not one.obstacle), None):
            self.trail.clear()
            self.undo(offered, reseat=day.chance(0.5))
        return offered

    def undo(self, offered, *, reseat):
        """What the record offers must not be refused."""
        entry, answers = offered.entry, {offered.question.name: reseat} if offered.question else {}

        def run():
            self.story[-1] += f" {entry.pk} {answers}"
            self.day.do(undo_step, step_id=entry.pk, answers=answers)
            self.unbook(entry)
            return Done(may_wait={entry.details["entrant"]} if answers and not reseat else set())

        self.take(f"undo {entry.action}", run)

    def unbook(self, entry):
        """A check-in has an entry for each person whom it seats. Any other step is undone by its first entry."""
        details, step = entry.details, self.steps[entry.pk]
        if entry.action == "entrant_seated" and details["why"] == "late":
            self.day.ledger.note(details["entrant"], checked_in=False)
        elif entry.action in ("entrants_checked_in", "checked_in_with_pass"):
            self.day.ledger.note(*details["entrants"], checked_in=False)
        elif entry == step.entries[0]:
            step.done.unbook()

    def finish_and_come_back(self):
        self.story.append("play to the end, and roll that back")
        with transaction.atomic():
            self.day.cup.play_to_the_end()
            transaction.set_rollback(True)
        self.day.look()


def _catches_up(step):
    """When tables play on, those who have withdrawn meanwhile leave them, and those who wait are seated."""
    if not step.wrote(*_FINISH_A_TABLE):
        return False
    event = step.before.event
    seated = {one.entrant for table in event.released[-1].tables for one in table.present}
    waiting = set(event.field_of(event.released[-1].round.phase)) - seated
    return bool(waiting) or any(one.withdrawn for one in seated)
