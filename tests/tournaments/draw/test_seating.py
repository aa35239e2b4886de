from collections import Counter
from statistics import mean

import pytest

from benchmarks import seatings
from benchmarks.seatings import repeats, round_by_round, swiss_rounds, team_pairs, teams_of, turn_spread
from tests.marks import sweep
from tournaments.draw.designs import design
from tournaments.draw.seating import Compromise, compromises, draw_bracket, draw_round, draw_swiss, plan_rounds
from tournaments.draw.sizes import table_sizes

TARGETS = dict.fromkeys(seatings.NO_REPEATS, 0) | seatings.PROVEN_MINIMUM


def seats_everyone_once(seating, field):
    seated = sorted(player for table in seating for player in table)
    return seated == sorted(field) and list(map(len, seating)) == table_sizes(len(field))


def both_ways(players, rounds, teams, seed):
    return plan_rounds(range(players), teams, rounds=rounds, seed=seed), [*round_by_round(players, rounds, teams, seed)]


def test_the_count_sees_repeats_team_mates_and_uneven_turns():
    plan = [[[1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11]]] * 3
    assert repeats(plan) == (10 + 15) * 3
    assert team_pairs(plan, {1: "KAIST", 2: "KAIST", 3: "", 4: "", 6: "KAIST"}) == 3
    assert turn_spread(plan) == 3


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(("players", "rounds"), TARGETS)
def test_no_more_pairs_meet_again_than_must(players, rounds, seed):
    for plan in both_ways(players, rounds, {}, seed):
        assert [seats_everyone_once(seating, range(players)) for seating in plan] == [True] * rounds
        assert repeats(plan) == TARGETS[players, rounds]
        assert turn_spread(plan) <= 1


@pytest.mark.parametrize(
    ("players", "rounds"), [(55, 11), (70, 7), (80, 16), sweep(125, 31), sweep(135, 27), sweep(2000, 3)]
)
def test_the_same_methods_serve_other_sizes(players, rounds):
    plan = plan_rounds(range(players), {}, rounds=rounds, seed=1)
    assert [seats_everyone_once(seating, range(players)) for seating in plan] == [True] * rounds
    assert repeats(plan) == 0


@pytest.mark.parametrize("counts", [range(1, 17), sweep(range(17, 33))])
def test_no_design_has_a_repeat(counts):
    assert [tables for tables in counts if repeats(design(tables, 6))] == []


@pytest.mark.parametrize("sizes", [seatings.EVEN_UNIVERSITIES, seatings.UNEVEN_UNIVERSITIES, (8,) * 5])
def test_universities_are_kept_apart_with_no_repeats(sizes):
    for plan in both_ways(sum(sizes), 4, teams_of(sizes), 1):
        assert (team_pairs(plan, teams_of(sizes)), repeats(plan)) == (0, 0)
        assert turn_spread(plan) <= 1


def test_team_mates_are_parted_even_at_the_price_of_repeats():
    teams = teams_of([2] * 5)
    history = [[[0, 2, 4, 6, 8], [1, 3, 5, 7, 9]]]
    for seating in (
        draw_round(range(10), teams, history, rounds_left=1, seed=1),
        draw_swiss(range(10), teams, history, seed=1),
    ):
        assert team_pairs([seating], teams) == 0


def test_a_team_with_more_players_than_tables_is_spread_evenly():
    teams = teams_of([9])
    for seating in (
        draw_round(range(21), teams, [], rounds_left=1, seed=1),
        draw_swiss(range(21), teams, [], seed=1),
        draw_bracket(range(21), teams, seed=1),
    ):
        assert sorted(sum(player in teams for player in table) for table in seating) == [2, 2, 2, 3]


def test_a_draw_follows_withdrawals_latecomers_and_changes_by_hand():
    history = plan_rounds(range(63), {}, rounds=2, seed=1)
    history[1][0][0], history[1][1][0] = history[1][1][0], history[1][0][0]
    history[1][2].append(100)
    field = [*range(4, 63), 100, 101, 102]
    seating = draw_round(field, {}, history, rounds_left=2, seed=1)
    assert seats_everyone_once(seating, field)
    assert repeats([*history, seating]) == repeats(history)


def test_a_tight_plan_survives_a_latecomer_in_place_of_a_leaver():
    history = [draw_round(range(40), {}, [], rounds_left=8, seed=1)]
    for left in range(7, 0, -1):
        history.append(draw_round(range(1, 41), {}, history, rounds_left=left, seed=left))
    assert repeats(history) == 0


@pytest.mark.parametrize("players", [3, 4, 5, 7, 9, 10, 11, 13, 14, 19, 26, 34])
def test_every_kind_of_draw_seats_everyone_once(players):
    field = [7 * player for player in range(players)]
    teams = {player: "AB "[player % 3].strip() for player in field[1:]}
    history = plan_rounds(field, teams, rounds=1, seed=1)
    for seating in (*history, draw_swiss(field, teams, history, seed=1), draw_bracket(field, teams, seed=1)):
        assert seats_everyone_once(seating, field)


def test_a_draw_depends_on_its_seed_and_not_on_the_order_of_its_inputs():
    teams = teams_of(seatings.EVEN_UNIVERSITIES)
    backwards = dict(reversed(teams.items()))
    plan = plan_rounds(list(teams), teams, rounds=2, seed=1)
    assert plan == plan_rounds(list(backwards), backwards, rounds=2, seed=1)
    assert plan != plan_rounds(list(teams), teams, rounds=2, seed=-1)
    assert draw_swiss(range(63), teams, plan, seed=1) == draw_swiss(range(63), backwards, plan, seed=1)
    assert draw_bracket(range(63), teams, seed=1) == draw_bracket(range(63), backwards, seed=1)


def test_a_published_seed_gives_the_same_draw_on_every_machine():
    assert plan_rounds(range(11), {}, rounds=2, seed=1) == [
        [[6, 5, 9, 10, 0], [7, 8, 2, 3, 1, 4]],
        [[10, 6, 7, 4, 3], [2, 5, 9, 1, 8, 0]],
    ]


def test_progress_rises_to_one():
    told = []
    plan_rounds(range(12), {}, rounds=11, seed=1, progress=told.append)
    assert told == sorted(told)
    assert 0 < told[0] < told[-1] == 1


@pytest.mark.parametrize(("players", "rounds", "gap"), [(60, 6, 15), sweep(500, 8, 6)])
def test_swiss_seats_neighbours_who_have_not_met(players, rounds, gap):
    plan, gaps = zip(*swiss_rounds(players, rounds, {}, 1), strict=True)
    assert repeats(plan) == 0
    assert mean(gaps) <= gap


def test_swiss_starts_from_the_top_and_moves_the_larger_table_around():
    ranked = list(range(116, 100, -1))
    first = draw_swiss(ranked, {}, [], seed=1)
    assert list(map(set, first)) == [set(ranked[:5]), set(ranked[5:10]), set(ranked[10:])]

    bottom_six = [[player, 0, -1, -2, -3, -4] for player in ranked[10:]]  # with people who have left
    second = draw_swiss(ranked, {}, [[[1, 2, 3, 4, 5], table] for table in bottom_six[1:]], seed=1)
    assert list(map(set, second)) == [set(ranked[:5]), set(ranked[11:]), set(ranked[5:11])]


def test_a_bracket_snakes_and_spares_the_top_seeds_the_table_of_six():
    assert draw_bracket(range(1, 17), {}, seed=1) == [[1, 6, 7, 12, 13], [2, 5, 8, 11, 14], [3, 4, 9, 10, 15, 16]]


def test_a_bracket_parts_team_mates_by_one_swap_of_neighbouring_seeds():
    seating = draw_bracket(range(1, 16), {1: "KAIST", 7: "KAIST"}, seed=1)
    assert seating == [[1, 6, 8, 12, 13], [2, 5, 7, 11, 14], [3, 4, 9, 10, 15]]


def test_compromises_name_team_mates_repeats_and_second_turns():
    history = [[[1, 20, 21, 22, 23], [2, 3, 6, 24, 25, 26]], [[2, 3, 30, 31, 32]]]
    teams = {1: "", 4: "", 7: "KAIST", 9: "KAIST", 5: "KAIST"}
    assert compromises([[1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11]], teams, history) == [
        Compromise("repeat", 0, (2, 3), 3),
        Compromise("team", 1, (7, 9), 2),
        Compromise("large_table", 1, (6,), 2),
    ]


def test_a_second_turn_is_no_compromise_once_everyone_has_had_one():
    first, second = [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11]], [[7, 8, 9, 10, 11], [1, 2, 3, 4, 5, 6]]
    assert Counter(one.kind for one in compromises(second, {}, [first])) == {"repeat": 20}
