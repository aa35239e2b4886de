"""Two desks, or a desk and a pad, each caught half-way by the other. SQLite, with one writer, cannot show it."""

from functools import partial

import pytest

from clubs.access import visit_of
from clubs.models import Club
from nights.models import Night
from nights.services.moves import move
from nights.services.nights import open_night
from nights.services.tables import reshuffle, undo_reshuffle
from scoring.models import Game
from scoring.services.deals import record_deal
from scoring.services.games import delete_game
from scoring.services.seats import change_seats
from tests.club_builders import Society
from tests.hosted.test_races import race
from tests.night_builders import Evening, next_deal

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("postgres_url")]
either_first = pytest.mark.parametrize("order", [1, -1], ids=["the desk first", "the pad first"])


def desk(society, service, **arguments):
    """With its own copy of the club, as a request has."""
    return partial(service, by=visit_of(Club.objects.get(), society.users["member"]), **arguments)


def at_desk(evening, service, **data):
    return desk(evening.society, service, night_id=evening.id, data=data)


def saving(game):
    return partial(record_deal, game=game, data=next_deal(game))


def test_two_phones_open_one_night_and_no_retreat_overlaps_it():
    aces = Society()
    assert race(*(desk(aces, open_night, data={}) for _ in range(2))) is None
    days = ({"starts": "2025-03-01", "ends": "2025-03-03"}, {"starts": "2025-03-02"})
    assert race(*(desk(aces, open_night, data=data) for data in days)) == "nights_overlap"
    assert Night.objects.count() == 2


def test_two_members_who_reshuffle_together_get_one_reshuffle():
    evening = Evening(10)
    assert race(*(at_desk(evening, reshuffle, basis=evening.desk.basis) for _ in range(2))) == "stale_desk"
    assert Game.objects.count() == 4


@either_first
def test_a_deal_that_meets_a_reshuffle_counts(order):
    evening = Evening(10)
    game, winner = evening.game(1), evening.tables[1][0]
    assert race(*[at_desk(evening, reshuffle), saving(game)][::order]) is None
    assert (evening.totals[winner], Game.objects.get(pk=game.pk).over) == (4, True)


@either_first
def test_a_deal_that_meets_an_undo_counts_and_stops_it_if_it_came_first(order):
    evening = Evening(10)
    refusal = race(*[at_desk(evening, undo_reshuffle), saving(evening.game(1))][::order])
    assert (refusal, max(evening.totals.values())) == (None if order == 1 else "cannot_undo", 4)


@either_first
def test_someone_whom_the_desk_and_a_pad_both_take_ends_at_one_table(order):
    evening = Evening(15)
    one = evening.tables[3][0]
    taking = partial(change_seats, game=evening.game(2), data={"seating": [{"seat": 5, "name": evening.name(one)}]})
    assert race(*[at_desk(evening, move, player=one, table=1), taking][::order]) is None
    assert [number for number, people in evening.tables.items() if one in people] == [2 if order == 1 else 1]


@either_first
def test_a_game_that_is_deleted_during_a_reshuffle_loses_nobody(order):
    evening = Evening(10)
    deleting = partial(delete_game, game=evening.game(1), author=evening.by.user)
    assert race(*[at_desk(evening, reshuffle), deleting][::order]) is None
    assert sorted(one for people in evening.tables.values() for one in people) == evening.ids[:10]
