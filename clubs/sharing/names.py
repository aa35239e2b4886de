from collections import Counter
from collections.abc import Iterable

from clubs.access import hidden_name
from clubs.models import Club, Player


def public_names(club: Club, player_ids: Iterable[int | None]) -> dict[int | None, str]:
    """By id, as an outsider sees them. A label is kept only beside a namesake whom an outsider can see too."""
    wanted = club.players.filter(pk__in=[one for one in player_ids if one])
    players = list(club.players.filter(name__in=wanted.values("name")))
    namesakes = Counter(player.name for player in players if not (player.hidden or player.merged_into_id))

    def shown(player: Player) -> str:
        if player.hidden:
            return hidden_name(player.pk)
        return str(player) if namesakes[player.name] > 1 else player.name

    return {player.pk: shown(player) for player in players}
