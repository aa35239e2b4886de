"""Turns at the larger tables: at most 1 apart in rounds without repeats, and at most 2 in Swiss."""

from collections import Counter
from itertools import combinations, combinations_with_replacement
from random import Random
from statistics import mean

import pytest

from benchmarks import seatings
from benchmarks.seatings import repeats, round_by_round, swiss_rounds, team_pairs, teams_of, turn_spread
from tests.marks import slow, sweep
from tests.tournament_builders import Cup
from tournaments.draw import ranked, rounds
from tournaments.draw.dice import Dice
from tournaments.draw.field import Field
from tournaments.draw.seating import compromises, draw_round, draw_swiss, plan_rounds
from tournaments.draw.sizes import table_sizes
from tournaments.services.draws import compromises_of, draw_next_round


def turns_of(plan, players):
    """At the tables that are larger than another of their round, as a seven is among sixes."""
    larger = [table for seating in plan for table in seating if len(table) > min(map(len, seating))]
    return [sum(player in table for table in larger) for player in players]


def spread(plan, players):
    return max(turns := turns_of(plan, players)) - min(turns)


def too_often(seating, teams, history, **allowed):
    return [one.players[0] for one in compromises(seating, teams, history, **allowed) if one.kind == "large_table"]


@pytest.fixture
def short_search(monkeypatch):
    """The bounds must not depend on the search having time."""
    monkeypatch.setattr("tournaments.draw.seating.STEPS", rounds.STEPS // 200)
    monkeypatch.setattr(ranked, "STEPS", 1)


@pytest.mark.parametrize("seeds", [[4], sweep(range(5, 35))])
def test_eight_universities_have_even_turns_and_no_repeats(seeds):
    teams = teams_of(seatings.UNEVEN_UNIVERSITIES)
    for seed in seeds:
        plan = list(round_by_round(63, 4, teams, seed))
        assert (team_pairs(plan, teams), repeats(plan), turn_spread(plan)) == (0, 0, 1)


@pytest.mark.slow
def test_even_turns_cost_no_more_repeats_than_they_must():
    # 48 turns put 11 of 37 at a six twice, so two of the rounds share only one such player. In each of those two, the
    # other eleven at its two sixes come from the other's five small tables, which makes one pair meet again.
    plan = plan_rounds(range(37), {}, rounds=4, seed=1)
    assert (turn_spread(plan), repeats(plan)) == (1, 2)


@pytest.mark.parametrize("sizes", [[13, 29], sweep(range(11, 70))])
def test_turns_are_even_in_any_field_however_short_the_search(short_search, sizes):
    for players in sizes:
        for count in (3, 4, 7, 12):
            assert spread(plan_rounds(range(players), {}, rounds=count, seed=count), range(players)) <= 1
        assert spread(list(round_by_round(players, 5, {}, 1)), range(players)) <= 1
        plan = [seating for seating, _ in swiss_rounds(players, 7, {}, 1)]
        assert max(spread(plan[:done], range(players)) for done in range(1, 8)) <= 2


@pytest.mark.parametrize("sizes", [(2, 2, 2, 2, 2), slow((5, 4, 2)), slow((7, 2, 2)), slow((4, 4, 3))])
def test_no_seating_that_parts_team_mates_has_more_even_turns(short_search, sizes):
    everyone, teams = range(11), teams_of(sizes)
    every_round = [[sorted(set(everyone) - set(six)), list(six)] for six in combinations(everyone, 6)]
    fewest = min(team_pairs([seating], teams) for seating in every_round)
    sixes = [seating[1] for seating in every_round if team_pairs([seating], teams) == fewest]
    counts = (sorted(Counter([*everyone, *a, *b, *c]).values()) for a, b, c in combinations_with_replacement(sixes, 3))
    closest = min(turns[-1] - turns[0] for turns in counts)

    for plan in (plan_rounds(everyone, teams, rounds=3, seed=1), list(round_by_round(11, 3, teams, 1))):
        assert (team_pairs(plan, teams), turn_spread(plan)) == (3 * fewest, closest)


@pytest.mark.parametrize("players", [11, 17, 19, 34, 63, 124])
def test_fair_rounds_seat_everyone_once_with_team_mates_apart(players):
    luck = Random(players)
    teams = {player: luck.choice("AAABBCD") for player in range(players - 3)}
    for seating in Field(range(players), teams, []).dealt_fairly(6, Dice(1)):
        assert sorted(player for table in seating for player in table) == list(range(players))
        assert list(map(len, seating)) == table_sizes(players)
        for team in "ABCD":
            at_tables = [sum(teams.get(player) == team for player in table) for table in seating]
            assert max(at_tables) - min(at_tables) <= 1


def test_turns_that_team_mates_force_are_listed(short_search):
    teams = teams_of([2] * 5)  # one of each pair at each table, so the eleventh always makes the six
    *history, last = round_by_round(11, 4, teams, 1)
    assert turns_of([*history, last], range(11)) == [2] * 10 + [4]
    assert too_often(last, teams, history) == [10]


@pytest.mark.parametrize("players", [11, slow(13)])
def test_a_whole_table_does_not_sit_together_again_to_even_out_two_rounds(players):
    first, second = round_by_round(players, 2, {}, 1)
    assert not any(set(first[0]) <= set(table) for table in second)
    assert set(too_often(second, {}, [first])) == set(first[1]) & set(second[1])


@pytest.mark.parametrize("seeds", [range(2), sweep(range(2, 40))])
def test_those_who_stay_keep_even_turns_while_others_come_and_go(short_search, seeds):
    for seed in seeds:
        luck = Random(seed)
        field, plan, swiss = list(range(luck.randint(22, 48))), [], []
        stayers = set(field)
        for done in range(6):
            plan.append(draw_round(field, {}, plan, rounds_left=1, seed=seed))
            swiss.append(draw_swiss(luck.sample(field, len(field)), {}, swiss, seed=seed))
            assert spread(plan, stayers) <= 1
            assert spread(swiss, stayers) <= 2
            field = luck.sample(field, len(field) - luck.randint(0, 1)) + [100 + done] * luck.randint(0, 1)
            stayers &= set(field)


def test_a_latecomer_catches_up_and_the_gap_is_listed_until_then(short_search):
    plan = plan_rounds(range(29), {}, rounds=4, seed=1)  # everyone has had three turns or four
    field = [100, *range(1, 29)]
    for seating, allowed in (
        (draw_round(field, {}, plan, rounds_left=1, seed=1), 1),
        (draw_swiss(field, {}, plan, seed=1), 2),
    ):
        assert turns_of([seating], [100]) == [1]
        assert len(too_often(seating, {}, plan, spread=allowed)) == 23


@pytest.mark.parametrize("seeds", [[1], sweep(range(2, 6))])
def test_five_swiss_rounds_of_27_keep_turns_within_two_and_neighbours_together(seeds):
    for seed in seeds:
        plan, gaps = zip(*swiss_rounds(27, 5, {}, seed), strict=True)
        assert turn_spread(plan) <= 2
        assert mean(gaps) <= 15  # at random it would be 19


@pytest.mark.parametrize("seeds", [slow([1]), sweep(range(2, 5))])
def test_swiss_with_eight_universities_keeps_turns_within_two_and_has_no_repeats(seeds):
    teams = teams_of(seatings.UNEVEN_UNIVERSITIES)
    for seed in seeds:
        plan = [seating for seating, _ in swiss_rounds(63, 5, teams, seed)]
        assert (team_pairs(plan, teams), repeats(plan), turn_spread(plan)) == (0, 0, 2)


@pytest.mark.parametrize("sizes", [(24, 15), (13, 8, 6), (5, 2, 2, 2, 2, 2, 1, 1)])
def test_swiss_does_not_let_a_team_fall_too_far_behind_to_catch_up(short_search, sizes):
    teams = teams_of(sizes)
    for seed in range(3):
        plan = [seating for seating, _ in swiss_rounds(sum(sizes), 6, teams, seed)]
        assert max(turn_spread(plan[:done]) for done in range(1, 7)) <= 2


def test_the_leader_stays_at_table_1_and_takes_a_turn_only_when_it_is_due(short_search):
    plan = []
    for _ in range(3):
        plan.append(draw_swiss(range(29), {}, plan, seed=1))
    assert [0 in seating[0] for seating in plan] == [True] * 3
    assert [len(seating[0]) for seating in plan] == [5, 5, 6]  # by the third round, somebody must have had three


@pytest.mark.django_db
@pytest.mark.parametrize(("kind", "allowed"), [slow("swiss", 2), slow("rounds", 1)])
def test_a_tournament_keeps_turns_close_through_a_withdrawal(kind, allowed):
    cup = Cup(17, stages=[{"kind": kind, "rounds": 4}])
    for number in range(4):
        cup.do(draw_next_round, data={})
        event = cup.event
        listed = {one.kind for one in compromises_of(event, event.draft)}
        cup.start_round()
        cup.finish_round(seed=number)
        if number == 0:
            cup.withdraw("P17")
    stayers = [cup.id_of(f"P{number:02}") for number in range(1, 17)]
    assert spread([state.seating for state in cup.event.released], stayers) <= allowed
    assert "large_table" not in listed
