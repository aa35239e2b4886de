"""A club's people, whether they have a player, an account or both."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext

from clubs.access import Visit
from clubs.models import Membership, Player
from clubs.services.members import members_of
from clubs.services.players import roster_shown_to
from clubs.short_names import Namesakes


@dataclass(frozen=True)
class ClubPerson:
    name: str  # with the label only if the reader can see a namesake
    player: Player | None
    member: Membership | None


def people_of(visit: Visit) -> list[ClubPerson]:
    """Players by name, and then the members who have none. An outsider learns nothing of accounts."""
    players = list(roster_shown_to(visit))
    members = {member.user_id: member for member in members_of(visit.club)} if visit.is_member else {}
    namesakes = Namesakes(player.name for player in players)
    people = [
        ClubPerson(namesakes.short_name(player), player, members.pop(player.user_id, None) if player.user_id else None)
        for player in players
    ]
    return people + [ClubPerson(member.user.username, None, member) for member in members.values()]


def by_status(people: Sequence[ClubPerson]) -> dict[str, list[ClubPerson]]:
    """The groups that have anyone in them, by their headings."""
    headings = {
        Player.Status.REGULAR: gettext("Regulars"),
        None: gettext("Members with no player"),
        Player.Status.GUEST: gettext("Guests"),
        Player.Status.ALUMNI: gettext("Alumni"),
    }
    return {
        heading: group
        for status, heading in headings.items()
        if (group := [one for one in people if (one.player and one.player.status) == status])
    }
