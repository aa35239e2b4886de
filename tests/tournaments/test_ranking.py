from fractions import Fraction

import pytest

from tournaments.draw.cuts import cut_by_table
from tournaments.draw.formats import Stage, StageKind, outline
from tournaments.draw.ranking import Criterion, EntrantResults, Ranking, placing_points
from tournaments.draw.sizes import table_sizes

RANKING = Ranking([Criterion.TABLE_WINS, Criterion.CONTRACTS_MADE])


def tables(*totals):
    """Entrant 12 is the second at table 1."""
    return [
        EntrantResults(10 * table + seat, Fraction(total), table=table)
        for table, row in enumerate(totals, 1)
        for seat, total in enumerate(row, 1)
    ]


def test_tie_breaks_apply_in_order_and_each_row_names_the_one_that_decided():
    records = [
        EntrantResults(1, Fraction(5), contracts_made=9),
        EntrantResults(2, Fraction(5), table_wins=1),
        EntrantResults(3, Fraction(9)),
        EntrantResults(4, Fraction(5)),
        EntrantResults(5, Fraction(5)),
    ]
    assert [(row.record.entrant, row.rank, row.tie_break) for row in RANKING(records)] == [
        (3, 1, None),
        (2, 2, "table_wins"),
        (1, 3, "table_wins"),
        (4, 4, "contracts_made"),
        (5, 4, "level"),
    ]


def test_placing_points_run_from_four_to_nothing_at_any_table_and_ties_share():
    assert [placing_points(score, [9, 1, 1, -3, -8]) for score in (9, 1, -3, -8)] == [4, 2.5, 1, 0]
    assert [placing_points(score, [5, 4, 3, 2, 1, 0]) for score in (5, 4, 0)] == [4, Fraction(16, 5), 0]


def test_the_best_third_is_the_wildcard_and_winners_are_seeded_first():
    cut = cut_by_table(tables([9, 8, 1, -8, -10], [30, 20, 2, -22, -30]), RANKING, 5, ())
    assert (list(cut.ways.items()), cut.ties) == (
        [(21, "table"), (11, "table"), (22, "table"), (12, "table"), (23, "wildcard")],
        [],
    )


@pytest.mark.parametrize(
    ("second", "ties"),
    [([30, 20, 1, -21, -30], [[13, 23]]), ([30, 2, 2, -4, -30], []), ([30, 0, 0, -4, -26], [[22, 23]])],
)
def test_a_knockout_reports_just_the_ties_that_decide_a_place(second, ties):
    assert cut_by_table(tables([9, 8, 1, -8, -10], second), RANKING, 5, ()).ties == ties


def test_tables_are_larger_than_six_only_where_that_cannot_be_helped():
    assert [players for players in range(5, 200) if max(table_sizes(players)) > 6] == [7, 8, 9, 13, 14, 19]


@pytest.mark.parametrize(("players", "fields"), [(50, [50, 20, 10, 5]), (25, [25, 10, 5]), (15, [15, 10, 5]), (5, [5])])
def test_a_knockout_narrows_to_a_final_of_five(players, fields):
    assert [one.players for one in outline([Stage(StageKind.KNOCKOUT), Stage(StageKind.FINAL)], players, 0)] == fields


def test_the_plan_allows_for_the_longest_table_and_for_changeovers():
    *_, last = outline([Stage(StageKind.ROUNDS, 4), Stage(StageKind.FINAL)], 63, 10)
    assert last.minutes == (29 * 6 + 40, 29 * 8 + 40)
