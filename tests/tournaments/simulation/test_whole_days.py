"""Every action and every undo, in random order, beside a ledger that is kept apart."""

import os
import random

import pytest

from tests.tournaments.simulation.choosing import JOBS, Tally
from tests.tournaments.simulation.day import Day
from tests.tournaments.simulation.running import Simulation

pytestmark = pytest.mark.django_db

FORMATS = [
    [{"kind": "rounds", "rounds": 2}, {"kind": "final", "min_deals": 5, "carry_over": True}],
    [{"kind": "knockout"}, {"kind": "final"}],
    [{"kind": "swiss"}, {"kind": "rounds", "rounds": 2, "size": 11, "carry_over": True}, {"kind": "final"}],
    [{"kind": "rounds"}, {"kind": "knockout", "size": 10, "min_deals": 5}, {"kind": "final", "placement": True}],
    [{"kind": "rounds"}, {"kind": "final", "placement": True}],
    [{"kind": "swiss", "rounds": 2}],
    [{"kind": "rounds"}, {"kind": "swiss", "carry_over": True}, {"kind": "rounds", "deals": 10}],
]
HEAD_COUNTS = [11, 16, 5, 12, 27, 7, 13, 40, 10, 18, 6, 14, 21, 9, 17, 33]
DAYS = int(os.environ.get("MIGHTY_TEST_TOURNAMENTS", 4))  # for each case of the long run


def play(client, monkeypatch, seed, tally, steps=60):
    print(f"The day of seed {seed}")
    dice, entrants = random.Random(seed), HEAD_COUNTS[seed % len(HEAD_COUNTS)]
    monkeypatch.setattr("secrets.SystemRandom", lambda: dice)  # so that a seed's lots fall the same way again
    settings = {"counts": dice.random() < 0.6, "rank_by": dice.choice(["score", "score", "placing"])}
    settings |= dice.choice([{}, {"tie_breaks": []}])
    stages = FORMATS[seed % len(FORMATS)]
    day = Day(client, seed, entrants, stages, teams=dice.choice([0, 4]), **settings)
    first_stage = stages[0].get("rounds", 1)
    calm_rounds = first_stage if seed // len(JOBS) % 2 == 0 else dice.choice([0, 0, first_stage + 1])
    Simulation(day, tally).run(entrants, steps, calm_rounds)


@pytest.mark.parametrize("seed", [1, 3])
def test_a_day_of_slips_and_undos_agrees_with_the_ledger(client, monkeypatch, seed):
    play(client, monkeypatch, seed, tally := Tally(), steps=35)
    assert sum(times for name, times in tally.items() if name.startswith("undo ")) > 0


@pytest.mark.slow
@pytest.mark.parametrize("job", JOBS)
def test_many_days_agree_with_the_ledger_and_every_action_and_undo_succeeds(client, monkeypatch, job):
    """Each case takes every kind of action, and plays on until all those of its own job have changed something."""
    tally = Tally(job)
    for days, seed in enumerate(range(list(JOBS).index(job), 1000, len(JOBS))):
        if days >= DAYS + (12 if tally.missing else 0):
            break
        play(client, monkeypatch, seed, tally)
    assert tally.missing == set()
