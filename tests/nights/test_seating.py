"""Who sits where, with no database."""

from datetime import UTC, datetime
from itertools import combinations

import pytest

from nights.seating import Meetings, Method, Person, seat_people, table_counts, table_sizes
from scoring.engine.turn import Seating, propose_line_up
from tests.marks import sweep

EARLY, LATE = datetime(2026, 3, 6, 10, tzinfo=UTC), datetime(2026, 3, 6, 11, tzinfo=UTC)


def crowd(count, **facts):
    return [Person(n, **{name: of(n) for name, of in facts.items()}) for n in range(count)]


def pairs(seating):
    return {pair for table in seating for pair in combinations(sorted(table), 2)}


@pytest.mark.parametrize(
    ("people", "sizes"),
    [(3, [3]), (7, [7]), (8, [4, 4]), (9, [4, 5]), (11, [5, 6]), (14, [7, 7]), (17, [5, 6, 6]), (19, [6, 6, 7])],
)
def test_people_make_tables_of_five_and_the_rest_rotate(people, sizes):
    assert table_sizes(people) == sizes


def test_every_head_count_and_every_number_of_tables_on_offer_can_play():
    for people in range(3, 130):
        assert len(table_sizes(people)) in table_counts(people)
        for count in table_counts(people):
            sizes = table_sizes(people, count)
            assert (sum(sizes), len(sizes)) == (people, count)
            assert 3 <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, 10)


@pytest.mark.parametrize("counts", [(3, 9, 13), sweep(range(3, 61))])
@pytest.mark.parametrize("method", Method)
def test_everyone_is_seated_once(method, counts):
    for count in counts:
        people = crowd(count, deals=lambda n: n % 4, total=lambda n: n % 7, sat_out=lambda n: n % 3)
        seating = seat_people(people, Meetings([list(range(0, count, 2))]), method=method, seed=count)
        assert sorted(one for table in seating for one in table) == list(range(count))
        assert sorted(map(len, seating)) == table_sizes(count)


@pytest.mark.parametrize("seeds", [range(2), sweep(range(2, 150))])
def test_a_second_mix_of_seventeen_repeats_at_most_nine_pairs(seeds):
    for seed in seeds:
        lately = [seat_people(crowd(17), Meetings(), seed=1000 * n + seed) for n in range(1, 5)]
        first = seat_people(crowd(17), Meetings(lately=lately), seed=seed)
        rotated = {one for table in first[1:] for one in table}
        people = crowd(17, sat_out=lambda n, rotated=rotated: (n in rotated) * (1 + n % 2))
        second = seat_people(people, Meetings(first, lately), seed=seed)
        assert len(pairs(first) & pairs(second)) <= 9
        assert len(rotated & set(second[0])) >= 4  # all that eight repeats allow


def test_tonights_meetings_count_before_those_of_recent_nights():
    tonight, lately = [[0, 1], [2, 3]], [[[0, 2], [1, 2]]] * 4
    assert not pairs(seat_people(crowd(10), Meetings(tonight, lately), seed=1)) & {(0, 1), (2, 3)}
    assert not pairs(seat_people(crowd(10), Meetings([], lately), seed=1)) & {(0, 2), (1, 2)}


@pytest.mark.parametrize("method", Method)
def test_whoever_waited_gets_the_table_that_does_not_rotate(method):
    people = crowd(17, waiting_since=lambda n: LATE if n in (8, 9) else None, total=lambda n: n)
    before = [[0, 1, 2, 3, 4], [5, 6, 7, 10, 11], [12, 13, 14, 15, 16]]
    [five] = [table for table in seat_people(people, Meetings(before), method=method, seed=3) if len(table) == 5]
    assert {8, 9} <= set(five)


def test_whoever_waited_or_sat_out_plays_the_first_deal():
    people = [Person(0, EARLY), Person(1, LATE), *(Person(n, sat_out=2) for n in (2, 3, 4)), Person(5), Person(6)]
    for seed in range(5):
        [table] = seat_people(people, Meetings(), seed=seed)
        assert {table[seat] for seat in propose_line_up(Seating(tuple(range(7))), [])} == {0, 1, 2, 3, 4}


@pytest.mark.parametrize("facts", [{"rating": lambda n: n, "total": lambda n: -n}, {"total": lambda n: n}])
def test_level_goes_by_rating_or_else_by_total(facts):
    seating = seat_people(crowd(10, **facts), Meetings(), method=Method.LEVEL, seed=1)
    assert list(map(sorted, seating)) == [[5, 6, 7, 8, 9], [0, 1, 2, 3, 4]]


def test_spread_parts_the_experienced_even_at_the_cost_of_repeats():
    people = crowd(15, deals=lambda n: 500 if n < 3 else 40 if n < 6 else 0)
    seating = seat_people(people, Meetings([[0, 3, 4, 5]] * 3), method=Method.SPREAD, seed=2)
    assert [(sum(n < 3 for n in table), sum(n < 6 for n in table)) for table in seating] == [(1, 2)] * 3


def test_the_same_seed_gives_the_same_seating_in_whatever_order_people_are_listed():
    people, meetings = crowd(12), Meetings([[0, 1, 2, 3]])
    assert seat_people(people, meetings, seed=7) == seat_people(people[::-1], meetings, seed=7)
    assert seat_people(people, meetings, seed=7) != seat_people(people, meetings, seed=8)


@pytest.mark.slow
def test_a_hundred_people_meet_nobody_twice():
    tonight = []
    for seed in range(4):
        seating = seat_people(crowd(100), Meetings(tonight), seed=seed)
        assert not pairs(seating) & pairs(tonight)
        tonight = tonight + seating
