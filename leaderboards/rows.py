"""One player's figures in a table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self


@dataclass(frozen=True)
class PlayerRow:
    player_id: int
    rank: int | None  # None under the season's minimum of deals
    total: int
    deals: int
    declared: int
    made: int
    games: int
    rating: float | None = None
    rating_error: float | None = None
    form: tuple[int, ...] = ()  # the totals of the last five games, oldest first
    moved: int | None = None  # places gained on the latest day played; None unless ranked both before it and now
    added: Mapping[str, float | None] = field(default_factory=dict, hash=False)  # any other column's, by its name

    @classmethod
    def of(cls, figures: Mapping[str, Any]) -> Self:
        own = {name: value for name, value in figures.items() if name in _OWN}
        return cls(**own, added={name: value for name, value in figures.items() if name not in _OWN})

    def figures(self) -> dict[str, Any]:
        """What `of` takes."""
        return {**{name: getattr(self, name) for name in _OWN}, **self.added}

    @property
    def average(self) -> float | None:
        return self.total / self.deals if self.deals else None

    def figure(self, column: str) -> Any:
        """None if the row was stored before that column existed."""
        return getattr(self, column, self.added.get(column))


_OWN = dict.fromkeys(one.name for one in fields(PlayerRow) if one.name != "added")
