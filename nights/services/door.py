"""What people do for themselves with the code at a night's door."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.utils import timezone

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Player, User
from clubs.services.players import find_player, hidden_names, names_of, player_or_guest
from common.inputs import read_name
from common.refusals import Conflict, Problem, Refusal
from common.text import Text
from nights.links import find_door
from nights.models import Attendance
from nights.services.attendance import check_in, take_off
from nights.services.change import NightChange
from scoring.services.change import require_open_season

TAKEN_BACK = Action("night_tap_taken_back", Text("Took back the return of %(name)s to the night %(night)s."))
GUEST_TAKEN_BACK = Action("night_guest_taken_back", Text("Took back the new name %(name)s at the night %(night)s."))

TOO_LATE = Problem(None, "cannot_undo", Text("That can no longer be undone here. Ask at the desk."))


class DoorTap(NamedTuple):
    """A check-in at the door. Only the phone that made it holds this, and so can take it back."""

    player_id: int
    revision: int
    is_new: bool  # the tap put this name on the roster

    def is_last_word_on(self, one: Attendance) -> bool:
        """Nobody has seated or moved that person since."""
        return one.player_id == self.player_id and one.presence_revision == one.place_revision == self.revision


def arrive_by_door(*, key: str, player_id: object, user: User | None = None) -> tuple[Player, DoorTap | None]:
    """There is no tap for someone who was here already. The code knows a hidden player only if `user` is that one."""
    with _at_door(key, user) as change:
        player = find_player(change.by.club, player_id, "player")
        if player.hidden and not (user and player.user_id == user.pk):
            raise Refusal(Problem("player", "player_not_found", Text("The club has no such player.")))
        if change.is_present(player.pk):
            return player, None
        check_in(change, [player])
        return player, DoorTap(player.pk, change.revision, is_new=False)


def add_guest_by_door(*, key: str, name: object, user: User | None = None) -> tuple[Player, DoorTap]:
    """Refuses any name that is taken. To tick a hidden player off by name would tell which masked id is theirs."""
    with _at_door(key, user) as change:
        club, typed = change.by.club, read_name(name, "name")
        if names_of(club).could_be(typed) or hidden_names(club.pk).player_id(typed):
            message = Text("That name cannot be added here. Tap it if it is on the list, or ask at the desk.")
            raise Refusal(Problem("name", "duplicate_name", message))
        guest = player_or_guest(by=change.by, name=typed)
        check_in(change, [guest])
        return guest, DoorTap(guest.pk, change.revision, is_new=True)


def take_back_at_door(*, key: str, tap: DoorTap, user: User | None = None) -> None:
    """Someone who had left earlier has left again, and a mistyped name does not stay on the roster."""
    with _at_door(key, user) as change:
        one = change.came.get(tap.player_id)
        if one is None or one.player is None or not tap.is_last_word_on(one):
            raise Conflict(TOO_LATE)
        player, night = one.player, str(change.night)
        if one.since > one.arrived_at:  # the tap brought them back
            change.set_present(player.pk, present=False)
            change.by.audit(TAKEN_BACK, night=night, name=str(player))
            change.finish()
            return
        take_off(change, player, if_played=TOO_LATE)
        if tap.is_new and _is_unused(player):
            change.by.audit(GUEST_TAKEN_BACK, night=night, name=str(player))
            player.delete()


def _is_unused(guest: Player) -> bool:
    unused = Player.objects.filter(status=Player.Status.GUEST, hidden=False, user=None)
    return unused.filter(pk=guest.pk, seats=None, attendances=None, entries=None, absorbed=None).exists()


@contextmanager
def _at_door(key: str, user: User | None) -> Iterator[NightChange]:
    by = Visit(find_door(key).club, user, None)
    with by.changing(None) as club:
        night = find_door(key)  # which may have been replaced or closed while this waited for the lock
        require_open_season(club, night.day_at(timezone.now()))
        yield NightChange(by, night)
