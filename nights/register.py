"""The attendance of a season or of all time, as one visitor may see it, and as a file."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from django.http import HttpResponse

from clubs.access import Visit
from common.csv_out import Row
from common.tabular.writing import FileType, download
from leaderboards.board import ShownPlayer, people
from leaderboards.scope import Scope
from nights.days import all_nights
from nights.models import Night
from nights.turnout import Turnout, turnouts


@dataclass(frozen=True)
class Attendee:
    player: ShownPlayer
    attended: int
    played: int  # of those nights, the ones whose standings have them

    @property
    def did_not_play(self) -> int:
        return self.attended - self.played


@dataclass(frozen=True)
class Register:
    nights: list[Turnout]  # newest first; only those that have begun, and that someone came to
    attendees: list[Attendee]  # the most faithful first

    @property
    def average(self) -> float:
        return sum(len(one.came) for one in self.nights) / len(self.nights) if self.nights else 0

    def rows(self) -> Iterator[Row]:
        """A cell is empty only for someone who was absent, so a spreadsheet can both count a row and sum it."""
        nights = self.nights[::-1]
        yield ["player", *(_heading(one.night) for one in nights), "attended", "played"]
        for attendee in self.attendees:
            pk = attendee.player.id
            totals = (one.sums[pk].total if pk in one.sums else 0 if pk in one.came else None for one in nights)
            yield [attendee.player.name, *totals, attendee.attended, attendee.played]


def read_register(visit: Visit, scope: Scope) -> Register:
    listed = (one.night for one in all_nights(visit.club))
    begun = [night for night in listed if night.has_begun and any(map(scope.has_day, night.days))]
    nights = [one for one in turnouts(begun, scope) if one.came]
    attended = Counter(pk for one in nights for pk in one.came)
    played = Counter(pk for one in nights for pk in one.sums)
    named = people(visit)
    attendees = [Attendee(named[pk], count, played[pk]) for pk, count in attended.items() if pk in named]
    return Register(nights, sorted(attendees, key=lambda one: (-one.attended, one.player.name.casefold())))


def register_download(visit: Visit, scope: Scope, file_type: FileType) -> HttpResponse:
    stem = "-".join(str(part) for part in (visit.club.slug, scope.season, "attendance") if part)
    return download(read_register(visit, scope).rows(), stem, file_type)


def _heading(night: Night) -> str:
    days = f"{night.starts} – {night.ends}" if night.is_retreat else str(night.starts)
    return f"{days} {night.name}".strip()
