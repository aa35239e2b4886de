"""Names for pages and cards, where a label such as an entry year is shown only beside a namesake."""

from collections import Counter
from collections.abc import Iterable

from clubs.access import Visit, visit_of
from clubs.models import Club, Player
from clubs.names import name_key
from clubs.services.players import roster_shown_to


class Namesakes:
    def __init__(self, names: Iterable[str]) -> None:
        """Takes only the names that the reader may see, or a label would give a hidden namesake away."""
        self._bearers = Counter(map(name_key, names))

    def short_name(self, player: Player) -> str:
        return str(player) if player.label and self._bearers[name_key(player.name)] > 1 else player.name


def short_names(visit: Visit, player_ids: Iterable[int | None]) -> dict[int | None, str]:
    """By id, in two queries."""
    players = visit.club.players.filter(pk__in={one for one in player_ids if one})
    namesakes = Namesakes(roster_shown_to(visit).order_by().values_list("name", flat=True))
    return {one.pk: namesakes.short_name(one) if visit.may_name(one) else visit.name_of(one) for one in players}


def public_names(club: Club, player_ids: Iterable[int | None]) -> dict[int | None, str]:
    """As an outsider sees them, whoever asks."""
    return short_names(visit_of(club, None), player_ids)
