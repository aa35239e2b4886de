"""Undoes a change of a tournament's settings, or of a university's spelling."""

from copy import copy

from common.refusals import Refusal
from common.text import Text
from tournaments.crew import DESK
from tournaments.services.tournaments import change_tournament, settings_of, try_settings
from tournaments.services.undoing import OVERTAKEN, Undo, Undoing
from tournaments.services.undos.of_draws import put_back_if_possible
from tournaments.services.universities import respell_university
from tournaments.services.waiting import take_back_moves


def _why_not_restore(step: Undoing) -> Text | None:
    now = settings_of(step.event.tournament)
    if any(now.get(name) != value for name, value in step["new"].items()):
        return Text("These settings have been changed again since.")
    try:
        try_settings(step.event, copy(step.event.tournament), step["old"])
    except Refusal as refusal:
        return refusal.problems[0].message
    return None


def _restore(step: Undoing) -> None:
    change_tournament(**step.here, data=step["old"])
    take_back_moves(step.by, step.event.tournament, step.entry.pk)
    put_back_if_possible(Undoing(step.by, step.event.again(), step.entry))


def _why_not_respell(step: Undoing) -> Text | None:
    spelt_so = any(one.team == step["new"] for one in step.event.entrants.values())
    return None if spelt_so else OVERTAKEN


SPELLING = Undo(
    Text("The university is spelt %(old)s again."),
    lambda step: respell_university(step.by, step.event, step["new"], step["old"]),
    _why_not_respell,
    open_to=[DESK],
)
CHANGE = Undo(
    Text("The settings that this changed are as they were before."),
    _restore,
    _why_not_restore,
    ("old", "new"),
    allows=lambda step: step.by.organises or "counts" not in step.entry.details.get("new", {}),
)
