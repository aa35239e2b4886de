"""A closed season's awards, and the hall of fame that lists them. Ties share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from clubs.access import Visit
from clubs.models import Season
from common.text import Text
from leaderboards.board import people
from leaderboards.formats import COUNT, MEAN_SCORE, SCORE
from leaderboards.models import Closing
from leaderboards.rows import PlayerRow


@dataclass(frozen=True)
class AwardKind:
    title: Text
    figure: Callable[[PlayerRow], float | None]  # the highest wins; None for whoever cannot win it
    show: Callable[[float], str]


def _among_the_ranked(column: str, places: int | None = None) -> Callable[[PlayerRow], float | None]:
    """With `places`, figures are compared as they are shown, so that two who look level are."""

    def figure(row: PlayerRow) -> float | None:
        value: float | None = row.figure(column) if row.rank and row.deals else None
        return value if value is None or places is None else round(value, places)

    return figure


def _among_everyone(column: str) -> Callable[[PlayerRow], float | None]:
    """For a count, which needs no minimum of deals to be fair. Nobody wins with 0."""
    return lambda row: row.figure(column) or None


# In the order shown. Closed seasons store these keys, so never rename or remove one.
KINDS = {
    "champion": AwardKind(Text("Champion"), _among_the_ranked("total"), SCORE.on_page),
    "best_average": AwardKind(Text("Best average"), _among_the_ranked("average"), MEAN_SCORE.on_page),
    "top_rating": AwardKind(Text("Top rating"), _among_the_ranked("rating", places=2), MEAN_SCORE.on_page),
    "most_deals": AwardKind(Text("Most deals"), _among_everyone("deals"), COUNT.on_page),
    "most_made": AwardKind(Text("Most contracts made"), _among_everyone("made"), COUNT.on_page),
}


@dataclass(frozen=True)
class Award:
    code: str
    value: float
    winners: dict[int, str]  # names by player id, as this visitor may read them
    short_names: str = ""  # all of them, for a page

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


def champion_of(awards: Sequence[Award]) -> Award | None:
    return next((award for award in awards if award.code == "champion"), None)


def awards_of(visit: Visit, seasons: Sequence[Season]) -> dict[Season, list[Award]]:
    """For those of the seasons that are closed, in a fixed number of queries."""
    closings = Closing.objects.filter(season__in=seasons, reopened_at=None)
    stored = dict(closings.values_list("season", "awards"))
    named = people(visit)

    def read(award: dict[str, Any]) -> Award:
        winners = dict.fromkeys(named[pk] for pk in award["players"])  # two may have been merged since
        names = {winner.id: winner.name for winner in winners}
        return Award(award["award"], award["value"], names, ", ".join(winner.short_name for winner in winners))

    return {season: [read(award) for award in stored[season.pk]] for season in seasons if season.pk in stored}
