"""A director posts a notice of the day, and takes it down."""

from clubs.access import Visit
from clubs.audit import Action
from common.inputs import read_text
from common.refusals import Missing, Problem
from common.text import Text
from tournaments.models import Announcement, Tournament
from tournaments.services.change import audit, conflict, directing

POSTED = Action("notice_posted", Text("Posted a notice: %(text)s"))
TAKEN_DOWN = Action("notice_taken_down", Text("Took down a notice: %(text)s"))
PUT_BACK = Action("notice_put_back", Text("Put a notice back up: %(text)s"))

MAX_NOTICES_UP = 20  # they travel with every update of every public page


def post_notice(*, by: Visit, tournament: Tournament, text: object) -> Announcement:
    """Repeating the newest notice posts nothing."""
    with directing(by, tournament):
        words = read_text(text, "text", required=True)
        up = list(tournament.announcements.filter(taken_down=False))
        if up and up[0].text == words:
            return up[0]
        if len(up) >= MAX_NOTICES_UP:
            raise conflict("too_many_notices", Text("%(n)s notices are up. Take one down first.", n=len(up)))
        notice = tournament.announcements.create(text=words)
        audit(by, tournament, POSTED, notice=notice.pk, text=words)
        return notice


def take_down_notice(*, by: Visit, tournament: Tournament, notice_id: int) -> None:
    _set(by, tournament, notice_id, taken_down=True)


def put_back_notice(*, by: Visit, tournament: Tournament, notice_id: int) -> None:
    """In its old place among the others."""
    _set(by, tournament, notice_id, taken_down=False)


def _set(by: Visit, tournament: Tournament, notice_id: int, *, taken_down: bool) -> None:
    with directing(by, tournament):
        if (notice := tournament.announcements.filter(pk=notice_id).first()) is None:
            raise Missing(Problem(None, "notice_not_found", Text("There is no such notice.")))
        if notice.taken_down != taken_down:
            notice.taken_down = taken_down
            notice.save()
            audit(by, tournament, TAKEN_DOWN if taken_down else PUT_BACK, notice=notice.pk, text=notice.text)
