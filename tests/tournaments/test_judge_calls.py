"""A table calls a judge, who takes the call and closes it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from common.refusals import Conflict, Forbidden, Missing, Refusal, TooMany
from tests.tournament_builders import Cup
from tournaments.calls import minutes_lost, open_calls
from tournaments.crew import CrewVisit
from tournaments.models import Call, Round
from tournaments.moments import record_of
from tournaments.services import calls
from tournaments.services.draws import recall_round, unrelease_round
from tournaments.services.reopening import reopen_round
from tournaments.services.rounds import run_clock, take_paper_sheet
from tournaments.services.tournaments import delete_tournament
from tournaments.services.ways_back import latest_step, undo_step

pytestmark = pytest.mark.django_db


@pytest.fixture
def cup():
    cup = Cup(10, [{"kind": "rounds", "rounds": 2}])
    cup.start_round()
    return cup


def game_at(cup, number=1):
    return cup.event.rounds[0].tables[number - 1].game


def helper(cup, name, role="judge"):
    staff = cup.tournament.staff.create(name=name, role=role)
    return {"by": CrewVisit(cup.tournament.club, None, None, staff=staff), "tournament": cup.tournament}


def shown(cup):
    call = game_at(cup).judge_call
    return call and (call["state"], call["judge"], call["minutes"])


def test_calling_twice_is_one_call_and_the_oldest_comes_first(cup, django_assert_num_queries):
    before = cup.event.tournament.revision
    for number in (2, 1, 2):
        calls.call_judge(game=game_at(cup, number))
    assert cup.event.tournament.revision > before
    with django_assert_num_queries(1):
        assert [call.table.number for call in open_calls(cup.tournament).values()] == [2, 1]
    assert record_of(cup.tournament).filter(action="call_made").count() == 2


def test_a_mistaken_call_is_taken_back_and_the_table_can_call_again(cup):
    calls.call_judge(game=game_at(cup))
    calls.cancel_call(game=game_at(cup))
    calls.cancel_call(game=game_at(cup))
    assert (open_calls(cup.tournament), shown(cup)) == ({}, None)
    calls.call_judge(game=game_at(cup))
    assert shown(cup) == ("waiting", "", 0)


def test_of_two_judges_one_has_the_call_and_the_other_is_told_who(cup):
    call, ara, bom = calls.call_judge(game=game_at(cup)), helper(cup, "Ara"), helper(cup, "Bom")
    calls.take_call(**ara, call_id=call.pk)
    calls.take_call(**ara, call_id=call.pk)
    for service in (calls.take_call, calls.hand_back_call):
        with pytest.raises(Conflict, match="Ara has taken the call of table 1"):
            service(**bom, call_id=call.pk)
    assert shown(cup) == ("taken", "Ara", 0)
    calls.hand_back_call(**ara, call_id=call.pk)
    assert shown(cup) == ("waiting", "", 0)
    calls.take_call(**bom, call_id=call.pk)
    cup.do(calls.hand_back_call, call_id=call.pk)
    assert shown(cup) == ("waiting", "", 0)


def test_closing_gives_its_minutes_once_and_they_can_be_undone(cup):
    cup.do(run_clock, round_number=1, running=True)
    ends, call, ara = game_at(cup).deadline, calls.call_judge(game=game_at(cup)), helper(cup, "Ara")
    calls.close_call(**ara, call_id=call.pk, minutes=4)
    for judge in (ara, helper(cup, "Bom")):
        with pytest.raises(Conflict, match="Ara has already closed"):
            calls.close_call(**judge, call_id=call.pk, minutes=4)
    assert (game_at(cup).deadline, game_at(cup, 2).deadline) == (ends + timedelta(minutes=4), ends)
    assert shown(cup) == ("closed", "Ara", 4)
    latest = [(one.action, one.details.get("staff")) for one in record_of(cup.tournament)[:3]]
    assert latest == [("time_given", "Ara"), ("call_closed", "Ara"), ("call_made", None)]
    cup.do(undo_step, step_id=latest_step(cup.by, cup.event).entry.pk)
    assert game_at(cup).deadline == ends


@pytest.mark.parametrize("minutes", [-1, 601, "3", None])
def test_a_call_stays_open_when_its_minutes_are_refused(cup, minutes):
    call = calls.call_judge(game=game_at(cup))
    with pytest.raises(Refusal, match="from 0 to 600"):
        cup.do(calls.close_call, call_id=call.pk, minutes=minutes)
    assert len(open_calls(cup.tournament)) == 1


def test_a_table_loses_time_only_while_it_plays_against_the_clock(cup):
    calls.call_judge(game=game_at(cup))
    now = timezone.now()
    Call.objects.update(made_at=now - timedelta(minutes=5, seconds=10))

    def lost():
        return [minutes_lost(call, now) for call in open_calls(cup.tournament).values()]

    assert lost() == [0]
    Round.objects.update(clock_started_at=now - timedelta(minutes=2))
    assert lost() == [2]
    Round.objects.update(clock_started_at=now - timedelta(minutes=20))
    assert lost() == [6]
    cup.do(take_paper_sheet, round_number=1, number=1, totals=[0] * 5)
    assert lost() == [0]


def test_a_finished_table_calls_until_its_round_is_confirmed_and_reopening_brings_no_call_back(cup):
    cup.do(take_paper_sheet, round_number=1, number=1, totals=[0] * 5)
    call = calls.call_judge(game=game_at(cup))
    cup.do(calls.take_call, call_id=call.pk)
    cup.finish_round()
    with pytest.raises(Conflict, match="Round 1 is not being played"):
        calls.call_judge(game=game_at(cup))
    with pytest.raises(Conflict, match="Table 1 is no longer calling"):
        cup.do(calls.close_call, call_id=call.pk, minutes=1)
    cup.do(reopen_round, round_number=1)
    assert (open_calls(cup.tournament), shown(cup)) == ({}, None)


@pytest.mark.parametrize("service", [recall_round, unrelease_round, delete_tournament])
def test_a_round_that_goes_takes_its_calls_with_it(cup, service):
    calls.call_judge(game=(game := game_at(cup)))
    cup.do(service, **({} if service is delete_tournament else {"round_number": 1}))
    assert not Call.objects.exists()
    with pytest.raises(Missing):
        calls.call_judge(game=game)


def test_the_desk_and_another_tournament_cannot_answer_a_call(cup):
    call, desk, other = calls.call_judge(game=game_at(cup)), helper(cup, "Dan", "desk"), Cup(0, society=cup.society)
    for service in (calls.take_call, calls.hand_back_call, calls.close_call):
        with pytest.raises(Forbidden):
            service(**desk, call_id=call.pk)
        with pytest.raises(Missing):
            other.do(service, call_id=call.pk)


def test_a_table_cannot_keep_the_judges_phones_buzzing(cup, monkeypatch):
    monkeypatch.setattr("common.limits.time.time", lambda: 1_800_000_000)
    game = game_at(cup)
    for _ in range(10):
        calls.call_judge(game=game)
        calls.cancel_call(game=game)
    with pytest.raises(TooMany):
        calls.call_judge(game=game)
