"""The seating targets: repeat meetings, team-mates, turns at larger tables, Swiss rank gaps and speed."""

import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterable, Mapping
from statistics import mean
from typing import TypeVar

from benchmarks import seatings
from benchmarks.report import Report
from benchmarks.seatings import repeats, round_by_round, swiss_rounds, team_pairs, teams_of, turn_spread
from tournaments.draw.designs import design
from tournaments.draw.seating import Seating, draw_bracket, plan_rounds

Round = TypeVar("Round")


class Stopwatch:
    def __init__(self) -> None:
        self.slowest = 0.0

    def timed(self, rounds: Iterable[Round]) -> list[Round]:
        drawn, start = [], time.perf_counter()
        for one in rounds:
            drawn.append(one)
            self.slowest = max(self.slowest, time.perf_counter() - start)
            design.cache_clear()  # as in a process that has just started
            start = time.perf_counter()
        return drawn


def both_ways(players: int, rounds: int, teams: Mapping[int, str], seeds: int, watch: Stopwatch) -> list[list[Seating]]:
    whole = [plan_rounds(range(players), teams, rounds=rounds, seed=seed) for seed in range(seeds)]
    return whole + [watch.timed(round_by_round(players, rounds, teams, seed)) for seed in range(seeds)]


def without_repeats(report: Report, seeds: int) -> None:
    report.heading(f"Repeats: the worst of {seeds} seeds, planned whole and drawn round by round")
    watch = Stopwatch()
    for (players, rounds), fewest in (dict.fromkeys(seatings.NO_REPEATS, 0) | seatings.PROVEN_MINIMUM).items():
        plans = both_ways(players, rounds, {}, seeds, watch)
        report.figure(f"{players}×{rounds}", max(map(repeats, plans)), at_most=fewest)
        if players % 5:
            report.figure("  spread of turns at six", max(map(turn_spread, plans)), at_most=1)
    for sizes in (seatings.EVEN_UNIVERSITIES, seatings.UNEVEN_UNIVERSITIES):
        teams = teams_of(sizes)
        plans = both_ways(63, 4, teams, seeds, watch)
        report.figure(f"63×4, universities of {min(sizes)} to {max(sizes)}", max(map(repeats, plans)), at_most=0)
        report.figure("  team-mates together", max(team_pairs(plan, teams) for plan in plans), at_most=0)
        report.figure("  spread of turns at six", max(map(turn_spread, plans)), at_most=1)
    report.figure("Slowest round", watch.slowest, "s", at_most=1)


def swiss(report: Report, seeds: int) -> None:
    report.heading(f"Swiss: {seeds} seeds")
    watch = Stopwatch()
    for players, rounds, gap in ((60, 6, 15), (500, 8, 6)):
        events = [watch.timed(swiss_rounds(players, rounds, {}, seed)) for seed in range(seeds)]
        worst = max(repeats([seating for seating, _ in event]) for event in events)
        report.figure(f"{players}×{rounds}, repeats", worst, at_most=0)
        report.figure("  mean rank gap", mean(one for event in events for _, one in event), at_most=gap)
        report.figure("  in the last round", mean(event[-1][1] for event in events))
    report.figure("Slowest round", watch.slowest, "s", at_most=1)


def uneven_fields(report: Report, seeds: int) -> None:
    report.heading(f"Turns at tables of six, and what they cost: the worst spread and the means of {seeds} seeds")
    for players in (27, 33, 37, 44):
        plans = [list(round_by_round(players, 4, {}, seed)) for seed in range(seeds)]
        report.figure(f"{players}×4, spread", max(map(turn_spread, plans)), at_most=1)
        report.figure("  repeats", mean(map(repeats, plans)))
    for players, teams in ((27, {}), (43, {}), (63, teams_of(seatings.UNEVEN_UNIVERSITIES))):
        events = [list(swiss_rounds(players, 5, teams, seed)) for seed in range(seeds)]
        plans = [[seating for seating, _ in event] for event in events]
        name = f"Swiss {players}×5{', universities' if teams else ''}"
        report.figure(f"{name}, spread", max(map(turn_spread, plans)), at_most=2)
        report.figure("  repeats", mean(map(repeats, plans)))
        report.figure("  mean rank gap", mean(gap for event in events for _, gap in event))


def awkward_fields(report: Report) -> None:
    report.heading("Slowest round of each kind, with eight universities")
    for players, rounds in ((13, 8), (24, 8), (37, 8), (63, 12), (126, 20), (499, 8), (499, 50), (1999, 8)):
        watch, teams = Stopwatch(), {player: str(player % 8) for player in range(players)}
        watch.timed(round_by_round(players, rounds, teams, 0))
        watch.timed(swiss_rounds(players, min(rounds, 8), teams, 0))
        watch.timed(draw_bracket(range(players), teams, seed=seed) for seed in range(2))
        report.figure(f"{players}×{rounds}", watch.slowest, "s", at_most=1 if players <= 500 else None)

    report.heading("The largest plan, with eight universities")
    start = time.perf_counter()
    plan = plan_rounds(range(2000), teams_of([250] * 8), rounds=50, seed=0)
    report.figure("2000×50", time.perf_counter() - start, "s")
    report.figure("  repeats", repeats(plan))


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    seeds = max(1, parser.parse_args().seeds)
    report = Report("Draws")
    without_repeats(report, seeds)
    swiss(report, seeds)
    uneven_fields(report, min(seeds, 5))
    awkward_fields(report)
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
