"""Which of the club's players an entrant may be, going by the name. Only a director's confirmation stores a match."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from clubs.models import Player
from clubs.names import Names
from tournaments.models import Entrant


@dataclass(frozen=True)
class Suggestion:
    candidates: list[Player]
    player: Player | None  # if there is one candidate, and no other entrant has their name


def suggest_players(entrants: Collection[Entrant], names: Names) -> dict[int, Suggestion]:
    """By entrant, for those about whom nothing has been said, and who have a player's name."""
    taken = {one.player_id for one in entrants}
    found = {
        one.pk: [player for player in names.could_be(one.name) if player.pk not in taken]
        for one in entrants
        if not (one.player_id or one.visitor)
    }
    claims = Counter(player for players in found.values() for player in players)
    return {
        pk: Suggestion(players, players[0] if len(players) == claims[players[0]] == 1 else None)
        for pk, players in found.items()
        if players
    }
