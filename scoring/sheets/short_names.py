"""The names of seats for those who read a game. The pad keeps each seat's full name, because it saves by it."""

from collections import Counter
from collections.abc import Sequence

from clubs.access import Visit, visit_of, visitor_name
from clubs.models import Club
from clubs.names import name_key, split_label
from clubs.short_names import short_names
from scoring.models import Seat
from scoring.sheets.sheet import public_name


def seat_names(visit: Visit, seats: Sequence[Seat]) -> list[str]:
    """One for each seat, of any of the club's games."""
    players = short_names(visit, (seat.player_id for seat in seats))
    return [name_kept_from(visit, seat) or players.get(seat.player_id, seat.name) for seat in seats]


def name_kept_from(visit: Visit, seat: Seat) -> str | None:
    """What an outsider reads in its place. A visitor gave their name to a tournament, and not to the club's public."""
    if visit.is_member:
        return None
    if seat.player_id is None:
        return visitor_name(seat.index + 1)
    return public_name(seat) if seat.hidden else None


def names_at_table(names: Sequence[str]) -> list[str]:
    """With a label only beside a namesake at this table, as the pad's names.js has it."""
    bare = [split_label(name)[0] for name in names]
    bearers = Counter(map(name_key, bare))
    return [name if bearers[name_key(short)] > 1 else short for name, short in zip(names, bare, strict=True)]


def public_seat_names(club: Club | None, seats: Sequence[Seat]) -> list[str]:
    return seat_names(visit_of(club, None), seats) if club else [public_name(seat) for seat in seats]
