"""Races for a tournament's places, run as in `test_races.py`."""

from copy import copy

import pytest

from tests.hosted.test_races import race
from tests.tournament_builders import Cup
from tests.tournaments.test_waiting_list import full_cup, waiting
from tournaments.services.entrants import register
from tournaments.services.own_entry import cancel_entry

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("postgres_url")]


def registering(cup, name):
    return lambda: register(tournament=copy(cup.tournament), data={"name": name})


def cancelling(cup, name):
    entrant_id = cup.id_of(name)
    return lambda: cancel_entry(tournament=copy(cup.tournament), entrant_id=entrant_id)


def test_two_who_race_for_the_last_place_get_one_each_of_place_and_list():
    cup = Cup(5, capacity=6)
    assert race(registering(cup, "Ann"), registering(cup, "Bo")) is None
    assert (cup.tournament.entrants.count(), waiting(cup)) == (7, ["Bo"])


def test_two_cancellations_at_once_move_up_two_people():
    cup = full_cup()
    assert race(cancelling(cup, "Zoe"), cancelling(cup, "Yun")) is None
    assert waiting(cup) == ["Val"]


def test_a_newcomer_does_not_take_a_place_that_is_being_freed():
    cup = full_cup()
    assert race(cancelling(cup, "Zoe"), registering(cup, "Ann")) is None
    assert waiting(cup) == ["Wan", "Val", "Ann"]
