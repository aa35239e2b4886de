"""A tournament's stages, and the rounds that they come to for a head count."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from tournaments.draw.sizes import TABLE, deals_at, going_on, table_sizes

MINUTES_A_DEAL = (6, 8)


class StageKind(StrEnum):
    ROUNDS = "rounds"
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    FINAL = "final"


class Seeding(StrEnum):
    STANDING = "standing"
    RATING = "rating"


@dataclass(frozen=True)
class Stage:
    kind: StageKind
    rounds: int = 1  # a knockout takes as many as it needs, and a final one
    deals: int = 5  # for each player, in each round
    size: int | None = None  # how many the cut before it lets in; None is everyone, and a final takes five
    min_deals: int = 0  # to make that cut
    carry_over: bool = False  # whether it starts from the totals so far
    placement: bool = False  # a final: whether everyone else plays beside it
    seeding: Seeding = Seeding.STANDING  # a knockout's first round

    @property
    def is_pooled(self) -> bool:
        """Everyone is ranked together. Otherwise each table is a contest of its own."""
        return self.kind in (StageKind.ROUNDS, StageKind.SWISS)


@dataclass(frozen=True)
class NextRound:
    """One round to come. A phase is a run of rounds that one field plays for one table of standings."""

    stage: int  # from 0
    new_phase: bool
    size: int | None = None  # how many go on to it; None is everyone


def step_after(stages: Sequence[Stage], stage: int | None, done: int, tables: int, players: int) -> NextRound | None:
    """What follows the `done`-th round of `stage`, which had `tables`, with `players` still in. None at the end."""
    if stage is not None:
        kind = stages[stage].kind
        if kind in (StageKind.ROUNDS, StageKind.SWISS) and done < stages[stage].rounds:
            return NextRound(stage, new_phase=False)
        if kind is StageKind.KNOCKOUT and min(going_on(tables), players) > TABLE:
            return NextRound(stage, new_phase=True, size=going_on(tables))
    for index in range(0 if stage is None else stage + 1, len(stages)):
        coming = stages[index]
        if coming.kind is StageKind.FINAL:
            return NextRound(index, new_phase=True, size=TABLE)
        if coming.kind is not StageKind.KNOCKOUT:
            return NextRound(index, stage is None or bool(coming.size) or not coming.carry_over, coming.size)
        if min(coming.size or players, players) > TABLE:
            return NextRound(index, new_phase=True, size=coming.size)
    return None


@dataclass(frozen=True)
class PlannedRound:
    number: int
    stage: Stage
    sizes: list[int]
    minutes: tuple[int, int]  # from the start of the day to this round's end, at a quick and at a slow pace

    @property
    def players(self) -> int:
        return sum(self.sizes)


def outline(stages: Sequence[Stage], entrants: int, changeover: int) -> Iterator[PlannedRound]:
    players, number, done, quick, slow = entrants, 0, 0, -changeover, -changeover
    step = step_after(stages, None, 0, 0, players)
    while step:
        stage = stages[step.stage]
        players = min(step.size or players, players)
        sizes = table_sizes(players)
        if stage.placement and entrants - players >= TABLE:
            sizes += table_sizes(entrants - players)
        deals = deals_at(max(sizes), stage.deals)
        quick, slow = quick + changeover + deals * MINUTES_A_DEAL[0], slow + changeover + deals * MINUTES_A_DEAL[1]
        number, done = number + 1, done + 1
        yield PlannedRound(number, stage, sizes, (quick, slow))
        following = step_after(stages, step.stage, done, len(sizes), players)
        if following and following.stage != step.stage:
            done = 0
        step = following


def suggestions(entrants: int) -> dict[str, list[Stage]]:
    """Each fits an afternoon. The first is the default, which ranked simulated players best."""
    rounds = 2 if entrants < 10 else 3 if entrants < 25 else 4
    final = Stage(StageKind.FINAL, min_deals=5 * (rounds - 1), carry_over=True)
    bracket = Stage(StageKind.KNOCKOUT, size=20 if entrants >= 40 else 10, min_deals=10)
    return {
        "rounds": [Stage(StageKind.ROUNDS, rounds), final],
        "swiss": [Stage(StageKind.SWISS, rounds), final],
        "rounds_and_knockout": [Stage(StageKind.ROUNDS, 2), bracket, Stage(StageKind.FINAL)],
        "knockout": [Stage(StageKind.KNOCKOUT, deals=10, seeding=Seeding.RATING), Stage(StageKind.FINAL, deals=10)],
    }
