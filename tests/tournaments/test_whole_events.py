"""Every head count, through every format, with the real services and database."""

import pytest

from tests.marks import slow
from tests.tournament_builders import Cup
from tournaments.draw.formats import outline

FORMATS = {
    "rounds": [{"kind": "rounds", "rounds": 2}, {"kind": "final", "carry_over": True, "placement": True}],
    "swiss": [{"kind": "swiss", "rounds": 2}, {"kind": "final"}],
    "rounds and knockout": [{"kind": "rounds"}, {"kind": "knockout", "size": 20}, {"kind": "final"}],
    "knockout": [{"kind": "knockout", "seeding": "rating"}, {"kind": "final"}],
}


def play_and_check(players, stages):
    cup = Cup(players, stages, teams=8, seed=players, rank_by="placing" if players % 3 == 0 else "score")
    cup.play_to_the_end()
    event = cup.event
    planned = list(outline(event.stages, players, 0))
    assert [[len(table) for table in state.seating] for state in event.rounds] == [one.sizes for one in planned]
    before = set(event.entrants)
    for state in event.rounds:
        seated = [entrant for table in state.seating for entrant in table]
        assert len(seated) == len(set(seated))
        assert set(seated) <= before
        assert {table.game.length * 5 / len(table.present) for table in state.tables} == {5}
        before = set(seated)
    assert {entrant for table in event.rounds[0].seating for entrant in table} == set(event.entrants)

    overall = cup.standings.overall
    assert sorted(finish.entrant.pk for finish in overall) == sorted(event.entrants)
    assert [finish.rank for finish in overall] == sorted(finish.rank for finish in overall)
    assert {finish.entrant.pk for finish in overall[:5]} == set(event.rounds[-1].seating[0])


@pytest.mark.django_db
@pytest.mark.parametrize("players", [slow(5), 6, slow(9), 13, slow(26)])
@pytest.mark.parametrize("name", FORMATS)
def test_everyone_is_seated_once_a_round_and_ranked_once_at_the_end(name, players):
    play_and_check(players, FORMATS[name])


@pytest.mark.sweep
@pytest.mark.django_db
@pytest.mark.parametrize("players", range(5, 71))
@pytest.mark.parametrize("name", FORMATS)
def test_the_same_holds_for_every_head_count(name, players):
    play_and_check(players, FORMATS[name])
