"""Undoes posting a notice, and taking one down."""

from common.text import Text
from tournaments.services import notices
from tournaments.services.undoing import OVERTAKEN, Undo, Undoing


def _is_up(step: Undoing) -> bool:
    return step.event.tournament.announcements.filter(pk=step["notice"], taken_down=False).exists()


POSTING = Undo(
    Text("The notice is taken down."),
    lambda step: notices.take_down_notice(**step.here, notice_id=step["notice"]),
    lambda step: None if _is_up(step) else OVERTAKEN,
)
TAKING_DOWN = Undo(
    Text("The notice goes back up."),
    lambda step: notices.put_back_notice(**step.here, notice_id=step["notice"]),
    lambda step: OVERTAKEN if _is_up(step) else None,
)
