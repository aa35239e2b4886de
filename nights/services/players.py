"""What a change to the roster means for nights. The caller holds the club's lock and writes the audit entry."""

from collections.abc import Mapping, Sequence

from django.db.models import F

from clubs.access import Visit
from clubs.models import Player
from nights.models import Attendance, Night
from nights.services.change import NightChange


def regroup_attendance(*, by: Visit, groups: Mapping[Player, Sequence[Player]]) -> None:
    """After a merge or its undoing. Each player gets one attendance a night from those who are now part of them."""
    owner = {one.pk: player.pk for player, group in groups.items() for one in group}
    rows = Attendance.objects.filter(came_as__in=list(owner))
    chosen: dict[tuple[int, int], int] = {}
    for one in sorted(rows, key=lambda one: (one.player_id is None, one.left_at is not None, one.pk)):
        chosen.setdefault((one.night_id, owner[one.came_as_id]), one.pk)
    doubled = {one.night_id for one in rows if one.player_id is None or one.pk not in chosen.values()}
    rows.update(player=None)
    for player in groups:
        rows.filter(pk__in=[pk for (_, whose), pk in chosen.items() if whose == player.pk]).update(player=player)
    # One person may now have two seats, or a seat and no attendance.
    for night in by.club.nights.filter(pk__in={night_id for night_id, _ in chosen}):
        if night.is_open or night.pk in doubled:
            NightChange(by, night).finish()


def redraw_desks(club_id: int) -> None:
    """After a name has changed or gone, which changes no game if its player only waits."""
    Night.objects.filter(club=club_id).update(revision=F("revision") + 1)
