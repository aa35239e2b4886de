"""A closed season's awards, and the hall of fame that lists them. Ties share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from clubs.access import Visit
from clubs.models import Season
from clubs.services.players import survivor
from common.text import Text, signed
from leaderboards.models import Closing
from leaderboards.table import PlayerRow


@dataclass(frozen=True)
class AwardKind:
    title: Text
    figure: Callable[[PlayerRow], float | None]  # None for whoever cannot win it
    show: Callable[[float], str]


def _if_ranked(row: PlayerRow, figure: float | None) -> float | None:
    return figure if row.rank and row.deals else None


def _rating(row: PlayerRow) -> float | None:
    """As it is shown, so that two who look level are."""
    return None if row.rating is None else _if_ranked(row, round(row.rating, 2))


KINDS = {
    "champion": AwardKind(Text("Champion"), lambda row: _if_ranked(row, row.total), signed),
    "best_average": AwardKind(Text("Best average"), lambda row: _if_ranked(row, row.average), lambda x: signed(x, 2)),
    "top_rating": AwardKind(Text("Top rating"), _rating, lambda x: signed(x, 2)),
    "most_deals": AwardKind(Text("Most deals"), lambda row: row.deals or None, str),
    "most_made": AwardKind(Text("Most contracts made"), lambda row: row.made or None, str),
}


@dataclass(frozen=True)
class Award:
    code: str
    value: float
    winners: dict[int, str]  # names by player id, as this visitor may read them

    @property
    def title(self) -> Text:
        return KINDS[self.code].title

    @property
    def shown(self) -> str:
        return KINDS[self.code].show(self.value)


def name_awards(rows: Sequence[PlayerRow]) -> list[dict[str, Any]]:
    """As `Closing.awards` stores them. One that nobody has earned is left out."""
    awards = []
    for code, kind in KINDS.items():
        figures = {row.player_id: figure for row in rows if (figure := kind.figure(row)) is not None}
        if figures:
            best = max(figures.values())
            awards.append({"award": code, "value": best, "players": [pk for pk in figures if figures[pk] == best]})
    return awards


def awards_of(visit: Visit, seasons: Sequence[Season]) -> dict[Season, list[Award]]:
    """For those of the seasons that are closed, in a fixed number of queries."""
    closings = Closing.objects.filter(season__in=seasons, reopened_at=None)
    stored = dict(closings.values_list("season", "awards"))
    players = visit.club.players.in_bulk()
    for player in players.values():
        player.merged_into = players[player.merged_into_id] if player.merged_into_id else None

    def read(award: dict[str, Any]) -> Award:
        winners = [survivor(players[pk]) for pk in award["players"]]
        return Award(award["award"], award["value"], {winner.pk: visit.name_of(winner) for winner in winners})

    return {season: [read(award) for award in stored[season.pk]] for season in seasons if season.pk in stored}
