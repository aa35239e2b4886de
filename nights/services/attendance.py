"""Who is at a night, as ticked off at the desk."""

from collections.abc import Sequence

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Club, Player, new_secret
from clubs.names import split_label
from clubs.services.players import add_player, find_player, roster, survivor
from common.inputs import is_whole, read_name
from common.refusals import Conflict, Problem, Problems, Refusal
from common.text import Text
from nights.days import NightId, games_of_night
from nights.models import Night
from nights.services.change import Data, NightChange, changing

MAX_PEOPLE = 500

ARRIVED = Action("night_arrived", Text("Came to the night %(night)s: %(names)s."))
DEPARTED = Action("night_departed", Text("Left the night %(night)s: %(names)s."))
ARRIVAL_UNDONE = Action("night_arrival_undone", Text("Took %(name)s off the attendance of the night %(night)s."))
DOOR_REPLACED = Action("night_door_replaced", Text("Replaced the code at the door of the night %(night)s."))


def arrive(*, by: Visit, night_id: NightId, data: Data) -> Night:
    """`players` lists ids. They wait, and whoever is here already stays where they are."""
    with changing(by, night_id, data) as change:
        check_in(change, _read_players(by.club, data.get("players")))
        return change.night


def add_guest(*, by: Visit, night_id: NightId, data: Data) -> Player:
    """Puts a newcomer on the roster and among those who wait. `data` holds a `name`, and optionally a `label`."""
    with changing(by, night_id, data) as change:
        name = read_name(data.get("name"), "name")
        name, label = (name, data["label"]) if data.get("label") else split_label(name)
        guest = add_player(by=by, data={"name": name, "label": label, "status": Player.Status.GUEST})
        check_in(change, [guest])
        return guest


def depart(*, by: Visit, night_id: NightId, data: Data) -> Night:
    """`players` lists ids. They keep their scores, and still count as having come."""
    with changing(by, night_id, data) as change:
        leaving = [player for player in _read_players(by.club, data.get("players")) if change.is_present(player.pk)]
        for player in leaving:
            change.require_presence_seen(change.came[player.pk])
            change.set_present(player.pk, present=False)
        if leaving:
            change.unseat(player.pk for player in leaving)
            by.audit(DEPARTED, night=str(change.night), names=", ".join(map(str, leaving)))
            change.finish()
        return change.night


def undo_arrival(*, by: Visit, night_id: NightId, data: Data) -> Night:
    """For the `player` of that id, who was ticked off by mistake."""
    with changing(by, night_id, data) as change:
        night, player = change.night, find_player(by.club, data.get("player"), "player")
        if player.pk in change.came:
            change.require_place_seen(change.came[player.pk])
            message = Text("%(name)s has played at this night. Mark them as having left instead.", name=str(player))
            take_off(change, player, if_played=Problem("player", "has_played", message))
        return night


def replace_door_code(*, by: Visit, night_id: NightId, data: Data) -> Night:
    with changing(by, night_id, data) as change:
        night = change.night
        change.require_seen(night.touched.get("door_key", 0), Text("Someone else has replaced this code meanwhile."))
        night.door_key, night.touched["door_key"] = new_secret(), change.revision
        by.audit(DOOR_REPLACED, night=str(night))
        change.finish()
        return night


def check_in(change: NightChange, players: Sequence[Player]) -> None:
    if not (coming := [player for player in players if not change.is_present(player.pk)]):
        return
    for player in coming:
        if player.pk in change.came:
            change.require_presence_seen(change.came[player.pk])
        change.set_present(player.pk, present=True)
    if len(change.came) > MAX_PEOPLE:
        raise Conflict(
            Problem("players", "night_full", Text("A night holds at most %(most)s people.", most=MAX_PEOPLE))
        )
    change.by.audit(ARRIVED, night=str(change.night), names=", ".join(map(str, coming)))
    change.finish()


def take_off(change: NightChange, player: Player, if_played: Problem) -> None:
    """As if they had never come."""
    night = change.night
    change.unseat([player.pk])  # first, because it waits for a deal that their table is saving
    if player.seats.filter(game__in=games_of_night(night), deals__gt=0).exists():
        raise Conflict(if_played)
    merged = [one.pk for one in night.attendances.filter(player=None) if survivor(one.came_as) == player]
    night.attendances.filter(pk__in=[change.came.pop(player.pk).pk, *merged]).delete()
    change.by.audit(ARRIVAL_UNDONE, night=str(night), name=str(player))
    change.finish()


def _read_players(club: Club, given: object) -> list[Player]:
    if not isinstance(given, list) or not 0 < len(given) <= MAX_PEOPLE:
        message = Text("List the ids of 1 to %(most)s players.", most=MAX_PEOPLE)
        raise Refusal(Problem("players", "bad_players", message))
    known = roster(club).in_bulk([one for one in given if is_whole(one) and 0 < one < 2**62])
    problems = Problems()
    for index, one in enumerate(given):
        if not is_whole(one) or one not in known:
            problems.add(f"players.{index}", "player_not_found", Text("The club has no such player."))
    problems.refuse_if_any()
    return [known[one] for one in dict.fromkeys(given)]
