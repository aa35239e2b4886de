"""Races for a judge's call, run as in `test_races.py`."""

from copy import copy
from functools import partial

import pytest

from tests.hosted.test_races import race
from tests.tournaments.crew.staffed_cup import StaffedCup
from tournaments.models import Call
from tournaments.services.calls import call_judge, close_call, take_call
from tournaments.services.rounds import confirm_round

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("postgres_url")]


@pytest.fixture
def cup():
    cup = StaffedCup(5)
    cup.game = cup.start_round().tables[0].game
    return cup


def step(cup, role, service, **arguments):
    return partial(service, by=cup.visit(role), tournament=copy(cup.tournament), **arguments)


def test_two_phones_that_call_at_once_make_one_call(cup):
    assert race(*[partial(call_judge, game=cup.game)] * 2) is None
    assert Call.objects.count() == 1


def test_of_two_judges_at_once_one_takes_the_call_and_one_gives_its_minutes(cup):
    call_id, roles = call_judge(game=cup.game).pk, ("judge", "director")
    assert race(*(step(cup, role, take_call, call_id=call_id) for role in roles)) == "call_taken"
    assert race(*(step(cup, role, close_call, call_id=call_id, minutes=3) for role in roles)) == "call_closed"
    assert (Call.objects.get().judge, cup.event.in_play.tables[0].table.extra_minutes) == ("Jiho", 3)


def test_a_call_does_not_slip_into_a_round_that_is_being_confirmed(cup):
    confirming = step(cup, "director", confirm_round, round_number=1, data={"override": True})
    assert race(confirming, partial(call_judge, game=cup.game)) == "round_not_in_play"
    assert not Call.objects.exists()
