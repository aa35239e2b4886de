"""Keeps the roster: many names at once, changes of name, claims and deletions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Player, Role, User
from clubs.names import split_label
from clubs.people_lists import ListedPerson, read_pasted
from clubs.services.players import (
    ADDED,
    add_player,
    announce_hiding,
    claimed_by,
    find_player,
    name_key,
    name_player,
    names_of,
    roster,
)
from common.inputs import is_whole, read_choice, read_flag, read_name
from common.refusals import Conflict, Problem, Problems, Refusal
from common.text import Text
from leaderboards.models import Closing
from leaderboards.table import rows_from
from nights.services.players import redraw_desks
from roster.services.merges import hide_with_absorbed, with_absorbed
from scoring.services.club_wide import copy_player_to_seats

MAX_AT_ONCE = 1000

RENAMED = Action("player_renamed", Text("Renamed the player %(old)s to %(new)s."))
HID = Action("player_hidden", Text("Hid the name of %(name)s from the public."))
SHOWED = Action("player_shown", Text("Stopped hiding the name of %(name)s."))
CLAIMED = Action("player_claimed", Text("Claimed the player %(name)s."))
GIVEN = Action("player_given", Text("Tied the player %(name)s to a member's account."))
RELEASED = Action("player_released", Text("Released the claim on %(name)s."))
DELETED = Action("player_deleted", Text("Deleted %(name)s from the roster."))
MARKED = {
    Player.Status.REGULAR: Action("player_regular", Text("Marked %(name)s as a regular.")),
    Player.Status.GUEST: Action("player_guest", Text("Marked %(name)s as a guest.")),
    Player.Status.ALUMNI: Action("player_alumni", Text("Marked %(name)s as alumni.")),
}


@dataclass
class Additions:
    added: list[Player] = field(default_factory=list)
    known: list[Player] = field(default_factory=list)  # whom a line could mean, on the roster or earlier in the list


def add_players(*, by: Visit, data: Mapping[str, Any]) -> Additions:
    """`names` is pasted text, or a list of names, of {name, label} or of entries. `status` is optional."""
    with by.changing(Role.ORGANISER) as club:
        status = read_choice(data.get("status", Player.Status.REGULAR), "status", Player.Status)
        names, result, problems = names_of(club), Additions(), Problems()
        for entry in _read_entries(data.get("names")):
            player = Player(club=club, status=status)
            try:
                name_player(player, {"name": entry.name, "label": entry.label}, ())
            except Refusal as refusal:
                for problem in refusal.problems:
                    message = Text("Line %(line)s: %(problem)s", line=entry.line, problem=problem.message)
                    problems.found.append(Problem("names", problem.code, message, {"line": entry.line}))
                continue
            if known := names.meant_by(str(player)):
                result.known += known
            else:
                names.roster[name_key(player)] = player
                result.added.append(player)
        problems.refuse_if_any()
        for player in Player.objects.bulk_create(result.added):
            by.audit(ADDED, name=str(player))
        result.known = list(dict.fromkeys(result.known))
        return result


def is_own(by: Visit, player: Player) -> bool:
    return by.user is not None and player.user_id == by.user.pk


def may_claim(by: Visit, player: Player) -> bool:
    """Says what to offer. `claim_player` decides, under the club's lock."""
    return by.is_member and not player.user_id and (by.organises or not player.hidden)


def change_player(*, by: Visit, player_id: int, data: Mapping[str, Any]) -> Player:
    """`data` holds any of `name`, `label`, `status` and `hidden`.

    A member may hide or show the player that they claimed. Someone who has left the club may still hide theirs.
    """
    with by.changing(None if data.get("hidden") is True else Role.MEMBER) as club:
        player = find_player(club, player_id)
        if not is_own(by, player) or data.keys() & {"name", "label", "status"}:
            by.require(Role.ORGANISER)
        name, status, hidden = str(player), player.status, player.hidden
        problems = Problems()
        with problems.gathering():
            if data.keys() & {"name", "label"}:
                name_player(player, data, roster(club))
        with problems.gathering():
            player.status = read_choice(data.get("status", status), "status", Player.Status)
        with problems.gathering():
            player.hidden = read_flag(data.get("hidden", hidden), "hidden")
        problems.refuse_if_any()
        player.save()
        if str(player) != name:
            by.audit(RENAMED, old=name, new=str(player))
        if player.status != status:
            by.audit(MARKED[Player.Status(player.status)], name=str(player))
        if player.hidden != hidden:
            hide_with_absorbed(player)
            by.audit(HID if player.hidden else SHOWED, name=str(player))
        if (str(player), player.hidden) != (name, hidden):
            copy_player_to_seats(player)
            redraw_desks(club.pk)
            if hidden or player.hidden:
                announce_hiding(club.pk)
        return player


def claim_player(*, by: Visit, player_id: int, member: object = None) -> Player:
    """An organiser may claim for the `member` of that id, which is how a hidden player gets an account."""
    with by.changing(Role.MEMBER) as club:
        player = find_player(club, player_id)
        user = by.user if member is None else _account_of(by, member)
        if user and player.user_id == user.pk:
            return player
        if player.user_id:
            message = Text(
                "Someone else has already claimed %(name)s. If that is a mistake, an organiser can release the claim.",
                name=str(player),
            )
            raise Conflict(Problem(None, "already_claimed", message))
        if player.hidden:
            by.require(Role.ORGANISER)  # whoever holds the claim can show the name
        if own := claimed_by(club, user):
            yours = Text("You have already claimed %(name)s. Release that claim first.", name=str(own))
            theirs = Text("This member has already claimed %(name)s. Release that claim first.", name=str(own))
            raise Conflict(Problem(None, "one_claim_each", yours if user == by.user else theirs))
        player.user = user
        player.save()
        by.audit(CLAIMED if user == by.user else GIVEN, name=str(player))
        return player


def add_own_player(*, by: Visit, data: Mapping[str, Any]) -> Player:
    """Puts a newcomer on the roster as a regular, claimed. `data` holds a `name`, and optionally a `label`."""
    name = read_name(data.get("name"), "name")
    name, label = (name, data["label"]) if data.get("label") else split_label(name)
    with by.changing(Role.MEMBER):
        # A member may add only guests, and themselves.
        player = add_player(by=by, data={"name": name, "label": label, "status": Player.Status.GUEST})
        player.status = Player.Status.REGULAR
        player.save()
        return claim_player(by=by, player_id=player.pk)


def release_player(*, by: Visit, player_id: int) -> Player:
    with by.changing(Role.MEMBER) as club:
        player = find_player(club, player_id)
        if player.user_id:
            by.require(Role.MEMBER if is_own(by, player) else Role.ORGANISER)
            player.user = None
            player.save()
            by.audit(RELEASED, name=str(player))
        return player


def delete_player(*, by: Visit, player_id: int) -> None:
    with by.changing(Role.ORGANISER) as club:
        player = find_player(club, player_id)
        if player.seats.exists() or in_a_closed_table(player):
            message = Text("A player with games cannot be deleted. Merge them, hide them or mark them as alumni.")
            raise Conflict(Problem(None, "player_has_games", message))
        by.audit(DELETED, name=str(player))
        player.delete()
        redraw_desks(club.pk)
        if player.hidden:
            announce_hiding(club.pk)


def in_a_closed_table(player: Player) -> bool:
    """A past closing still names a player whose games have since been deleted."""
    ids = {one.pk for one in with_absorbed(player)}
    tables = Closing.objects.filter(season__club=player.club_id).values_list("table", flat=True)
    return any(row.player_id in ids for table in tables for row in rows_from(table))


def _account_of(by: Visit, member: object) -> User:
    by.require(Role.ORGANISER)
    if is_whole(member) and 0 < member < 2**62 and (found := by.club.memberships.filter(pk=member).first()):
        return found.user
    raise Refusal(Problem("member", "member_not_found", Text("The club has no such member.")))


def _entry(line: int, given: object) -> ListedPerson:
    if isinstance(given, dict):
        return ListedPerson(line, given.get("name"), given.get("label"))
    return given if isinstance(given, ListedPerson) else ListedPerson(line, given)


def _read_entries(given: object) -> Sequence[ListedPerson]:
    if isinstance(given, str):
        entries = read_pasted(given)
    elif isinstance(given, list):
        entries = [_entry(line, one) for line, one in enumerate(given, 1)]
    else:
        entries = []
    if not entries:
        raise Refusal(Problem("names", "required", Text("Give at least one name.")))
    if len(entries) > MAX_AT_ONCE:
        raise Refusal(Problem("names", "too_many", Text("Add at most %(limit)s names at once.", limit=MAX_AT_ONCE)))
    return entries
