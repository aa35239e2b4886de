"""Who is where, without names or scores: all that the club's home and the door need."""

import zlib
from dataclasses import dataclass
from datetime import datetime

from clubs.models import Player
from nights.models import Night, Table
from nights.places import present_seats


@dataclass(frozen=True)
class Place:
    table: Table | None  # None while waiting
    company: list[int]  # the ids of the table's players, clockwise
    since: datetime


@dataclass(frozen=True)
class Whereabouts:
    night: Night
    places: dict[int, Place]  # by player, of all who are present
    tables: int

    def place_of(self, player: Player | None) -> Place | None:
        return self.places.get(player.pk) if player else None

    def news(self) -> dict[int, str]:
        """By player, a word that changes whenever their table or its people do. It tells nothing of hidden players."""
        hidden = set(Player.objects.filter(club=self.night.club_id, hidden=True).values_list("pk", flat=True))
        found = {}
        for player_id, place in self.places.items():
            if player_id not in hidden:
                company = [0 if one in hidden else one for one in place.company]
                found[player_id] = f"{place.table or 'waiting'}:{zlib.crc32(str(company).encode()):x}"
        return found

    def news_of(self, player: Player | None) -> str:
        """Anyone of whom `news` says nothing follows every change."""
        return self.news().get(player.pk if player else 0, str(self.night.revision))


def read_whereabouts(night: Night) -> Whereabouts:
    seats = present_seats(night.tables.all())
    company = {table: [seat.player_id for seat in some if seat.player_id] for table, some in seats.items()}
    table_of = {player_id: table for table, people in company.items() for player_id in people}
    places = {}
    for pk, since in night.attendances.filter(left_at=None, player__isnull=False).values_list("player", "since"):
        table = table_of.get(pk)
        places[pk] = Place(table, company[table] if table else [], since)
    return Whereabouts(night, places, len(seats))
