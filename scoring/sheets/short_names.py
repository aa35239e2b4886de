"""The names of seats for those who read a game. The pad keeps each seat's full name, because it saves by it."""

from collections.abc import Sequence

from clubs.access import Visit, visit_of
from clubs.models import Club
from clubs.short_names import short_names
from scoring.models import Seat
from scoring.sheets.sheet import public_name


def seat_names(visit: Visit, seats: Sequence[Seat]) -> list[str]:
    """One for each seat, of any of the club's games."""
    players = short_names(visit, (seat.player_id for seat in seats))
    return [
        public_name(seat) if seat.hidden and not visit.is_member else players.get(seat.player_id, seat.name)
        for seat in seats
    ]


def public_seat_names(club: Club | None, seats: Sequence[Seat]) -> list[str]:
    return seat_names(visit_of(club, None), seats) if club else [public_name(seat) for seat in seats]
