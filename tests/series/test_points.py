from fractions import Fraction
from random import Random

from common.ranks import shared_ranks
from series.people import Entry, Universities, Verdict, match
from series.points import keep_best, points_by_rank, team_points
from series.standings import standings_of


def entry(number, leg, rank, name, team=""):
    return Entry(number, leg, rank, name, name, team, team, hidden=False)


def test_a_place_is_worth_those_at_or_below_it_and_ties_share_the_mean():
    assert points_by_rank([1, 2, 2, 4, 5, 5, 5], None) == {1: 7, 2: Fraction(11, 2), 4: 4, 5: 2}


def test_a_tie_across_the_end_of_the_list_shares_what_is_left():
    assert points_by_rank([1, 2, 2, 2, 5], [10, 7, 3]) == {1: 10, 2: Fraction(10, 3), 5: 0}


def test_ties_never_change_how_many_points_a_tournament_gives():
    rng = Random(1)
    for size in range(1, 60):
        ranks = shared_ranks([rng.randint(0, 9) for _ in range(size)])
        assert sum(map(points_by_rank(ranks, None).get, ranks)) == size * (size + 1) // 2


def test_of_equal_results_the_later_is_dropped():
    assert [one.counted for one in keep_best({1: 3, 2: 5, 3: 3}, 2)] == [True, True, False]


def test_a_large_university_scores_only_its_best_three():
    assert team_points([1, 9, 2, 7, 8]) == 24


def test_three_thirds_are_level_with_one():
    entries = [entry(10 * leg + n, leg, 1, name) for leg in (1, 2, 3) for n, name in enumerate("ABC")]
    universities = Universities([], [])
    standings = standings_of(match([*entries, entry(40, 4, 1, "D")], universities, []), universities, [1], None)
    assert [(row.rank, row.points) for row in standings.players] == [(1, 1)] * 4


def test_no_verdicts_lose_an_entry_or_give_anyone_two_results_in_a_tournament():
    rng = Random(2)
    for _ in range(100):
        entries = [entry(n, n % 4, 1, rng.choice("ABC"), rng.choice("XY")) for n in range(16)]
        verdicts = [Verdict(rng.random() < 0.6, rng.sample(range(18), 2), rng.sample(range(18), 2)) for _ in range(6)]
        people = match(entries, Universities([("X", "X"), ("Y", "Y")], [("X", "Y")]), verdicts)
        assert sorted(one for person in people for one in person.entries) == entries
        assert all(len({one.leg for one in person.entries}) == len(person.entries) for person in people)
