"""Adds players to a roster. What also touches their games is in `leaderboards.services`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import QuerySet

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import LABEL_LIMIT, Club, Player, Role
from clubs.signals import hiding_changed
from common.inputs import NAME_LIMIT, is_whole, read_choice, read_name, read_text
from common.refusals import Missing, Problem, Problems, Refusal
from common.text import Text

ADDED = Action("player_added", Text("Added %(name)s to the roster."))

_BRACKETED = re.compile(r"[(（\[][^()（）\[\]]*[)）\]]$")


def roster(club: Club) -> QuerySet[Player]:
    return club.players.filter(merged_into=None)


def roster_shown_to(visit: Visit) -> QuerySet[Player]:
    """Leaves hidden players out for the public, since even a masked one's place in the alphabet would tell."""
    return roster(visit.club) if visit.is_member else roster(visit.club).filter(hidden=False)


def find_player(club: Club, player_id: object, field: str | None = None) -> Player:
    """With a `field` it is bad input, not a missing page."""
    if is_whole(player_id) and 0 < player_id < 2**62 and (player := roster(club).filter(pk=player_id).first()):
        return player
    raise (Refusal if field else Missing)(Problem(field, "player_not_found", Text("The club has no such player.")))


def name_key(name: object) -> str:
    """Two players whose full names have the same key could not be told apart."""
    return "".join(str(name).casefold().split())


def survivor(player: Player) -> Player:
    """The roster's player that this one has become through merges."""
    while player.merged_into:
        player = player.merged_into
    return player


class HiddenNames:
    """Tells which typed names are a hidden player's, with or without a label. In doubt it hides."""

    def __init__(self, players: Iterable[Player]) -> None:
        """Takes a club's hidden players, including those who were merged away."""
        by_id = {player.pk: player for player in players}
        self._ids: dict[str, int] = {}
        for player in by_id.values():
            kept = player
            while kept.merged_into_id in by_id:
                kept = by_id[kept.merged_into_id]
            self._ids[name_key(player)] = self._ids[name_key(player.name + player.label)] = kept.pk
            self._ids.setdefault(_bare_key(player.name), kept.pk)

    def __bool__(self) -> bool:
        return bool(self._ids)

    def player_id(self, typed: str) -> int | None:
        return self._ids.get(name_key(typed)) or self._ids.get(_bare_key(typed))


def hidden_names(club_id: int) -> HiddenNames:
    return HiddenNames(Player.objects.filter(club=club_id, hidden=True))


def announce_hiding(club_id: int) -> None:
    """After any change to who is hidden or to what they are called. The caller holds the club's lock."""
    hiding_changed.send(Club, club_id=club_id)


def _bare_key(name: str) -> str:
    return _BRACKETED.sub("", key := name_key(name)) or key


def players_by_name(club: Club) -> dict[str, Player]:
    return {name_key(player): player for player in roster(club)}


def name_player(player: Player, data: Mapping[str, Any], others: Iterable[Player]) -> None:
    """Sets the `name` and `label` of `data` on the player, without saving."""
    problems = Problems()
    with problems.gathering():
        player.name = read_name(data.get("name", player.name), "name")
    with problems.gathering():
        player.label = read_text(data.get("label", player.label), "label", limit=LABEL_LIMIT)
    problems.refuse_if_any()
    if len(str(player)) > NAME_LIMIT:
        message = Text("A name and its label have at most %(limit)s characters together.", limit=NAME_LIMIT - 3)
        raise Refusal(Problem("name", "too_long", message))
    if any(other.pk != player.pk and name_key(other) == name_key(player) for other in others):
        message = Text("The club already has %(name)s. Add a label, such as the entry year.", name=str(player))
        raise Refusal(Problem("name", "duplicate_name", message))


def add_player(*, by: Visit, data: Mapping[str, Any]) -> Player:
    """`data` holds a `name`, and optionally a `label` and a `status`. Any member may add a guest."""
    status = read_choice(data.get("status", Player.Status.REGULAR), "status", Player.Status)
    with by.changing(Role.MEMBER if status is Player.Status.GUEST else Role.ORGANISER) as club:
        player = Player(club=club, status=status)
        name_player(player, data, roster(club))
        player.save()
        by.audit(ADDED, name=str(player))
        return player


def player_or_guest(*, by: Visit, name: str) -> Player:
    """For a name that was typed at the table. The caller has already let `by` keep score."""
    if player := players_by_name(by.club).get(name_key(name)):
        return player
    guest = {"status": Player.Status.GUEST}
    player, created = Player.objects.get_or_create(guest, club=by.club, name=name, label="", merged_into=None)
    if created:
        by.audit(ADDED, name=name)
    return player
