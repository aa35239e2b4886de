"""Fixed tables in every kind of draw. Players are numbered from 0, and so are tables."""

from collections import Counter
from random import Random

import pytest

from benchmarks.seatings import repeats, team_pairs, teams_of, turn_spread
from tests.marks import slow
from tournaments.draw.seating import away_from_fixed, draw_bracket, draw_round, draw_swiss

KINDS = {
    "rounds": lambda field, teams, past, left, **more: draw_round(field, teams, past, rounds_left=left, **more),
    "swiss": lambda field, teams, past, left, **more: draw_swiss(field, teams, past, **more),
    "knockout": lambda field, teams, past, left, **more: draw_bracket(field, teams, **more),
}


def play(kind, players, rounds, fixed, teams=None, seed=1):
    past = []
    for left in range(rounds, 0, -1):
        past.append(KINDS[kind](range(players), teams or {}, past, left, seed=seed, fixed=fixed))
    return past


def unlucky(seating, fixed):
    return {player for at, table in enumerate(seating) for player in table if fixed.get(player, at) != at}


def fewest_unlucky(sizes, fixed):
    """The largest crowd gets the largest table, and so on down."""
    crowds = sorted(Counter(at for at in fixed.values() if at < len(sizes)).values(), reverse=True)
    return len(fixed) - sum(map(min, crowds, sorted(sizes, reverse=True)))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", [0, *map(slow, range(1, 25))])
def test_everyone_sits_once_and_as_many_at_their_fixed_table_as_there_are_seats_for(kind, seed):
    dice = Random(seed)
    players = dice.randint(5, 48) if seed else 12
    tables = players // 5
    teams = {player: f"U{dice.randrange(6)}" for player in range(players)} if seed % 2 else {}
    chosen = dice.sample(range(players), dice.choice([1, 2, 4, min(players, 9), players]))
    fixed = {player: dice.randrange(dice.choice([1, tables, tables + 1])) for player in chosen}
    for seating in play(kind, players, 2 + seed % 2, fixed, teams, seed):
        sizes = list(map(len, seating))
        assert sorted(player for table in seating for player in table) == list(range(players))
        assert (len(sizes), max(sizes) - min(sizes) <= 1) == (tables, True)
        assert len(unlucky(seating, fixed)) == fewest_unlucky(sizes, fixed)
        assert {one.players[0] for one in away_from_fixed(seating, fixed)} == unlucky(seating, fixed)


@pytest.mark.parametrize("kind", ["swiss", "knockout"])
def test_one_fixed_table_only_renumbers_the_tables(kind):
    [usual], [drawn] = play(kind, 22, 1, {}), play(kind, 22, 1, {0: 2})
    assert 0 in drawn[2]
    assert list(map(set, drawn)) == [set(usual[at]) for at in (1, 2, 0, 3)]


@pytest.mark.parametrize("kind", KINDS)
def test_a_table_that_does_not_exist_or_someone_who_is_absent_changes_nothing(kind):
    assert play(kind, 25, 1, {3: 5, 99: 0}) == play(kind, 25, 1, None)


@pytest.mark.parametrize("seed", range(3))
def test_people_fixed_to_different_tables_cost_a_prepared_design_no_repeat(seed):
    fixed = {3: 0, 12: 1, 19: 4}
    plan = play("rounds", 25, 5, fixed, seed=seed)
    assert (repeats(plan), [unlucky(seating, fixed) for seating in plan]) == (0, [set()] * 5)


def test_a_fixed_table_costs_a_design_that_parts_universities_nothing():
    teams = teams_of([6, 6, 5, 4, 4, 3, 3, 2, 2])
    plan = play("rounds", 35, 4, {3: 2}, teams)
    assert (repeats(plan), team_pairs(plan, teams), all(3 in seating[2] for seating in plan)) == (0, 0, True)


@pytest.mark.parametrize("kind", ["rounds", slow("swiss")])
def test_two_people_fixed_to_one_table_are_the_only_ones_to_meet_again(kind):
    teams = teams_of([8] * 7 + [7])
    plan = play(kind, 63, 3, {3: 0, 40: 0}, teams)
    assert all({3, 40} <= set(seating[0]) for seating in plan)
    assert (repeats(plan), team_pairs(plan, teams)) == (1 + 2, 0)
    assert turn_spread(plan) <= (1 if kind == "rounds" else 2)


def test_a_bracket_parts_or_joins_fixed_people_by_the_nearest_seeds():
    # The snake is 0 3 4 7 8 against 1 2 5 6 9.
    assert draw_bracket(range(10), {}, seed=1, fixed={0: 0, 4: 1}) == [[0, 3, 5, 7, 8], [1, 2, 4, 6, 9]]
    assert draw_bracket(range(10), {}, seed=1, fixed={3: 1, 9: 1}) == [[1, 2, 5, 6, 8], [0, 3, 4, 7, 9]]
