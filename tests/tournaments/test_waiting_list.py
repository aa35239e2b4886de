"""Who has a place, who waits, and who moves up."""

import pytest

from common.refusals import Refusal
from tests.builders import call, refusal
from tests.tournament_builders import Cup
from tests.tournaments.test_undoing import last, undo, why_not
from tournaments.programme import programme_of
from tournaments.services.entrants import add_entrants, change_entrant, check_in, register, remove_entrant
from tournaments.services.own_entry import cancel_entry
from tournaments.services.tournaments import change_tournament

pytestmark = pytest.mark.django_db


def sign_up(cup, *names, team=""):
    return [register(tournament=cup.tournament, data={"name": name, "team": team})[0] for name in names]


def full_cup(**settings):
    """Zoe and Yun have the two places, and Xia, Wan and Val wait in that order, which is not the alphabet's."""
    cup = Cup(0, capacity=2, **settings)
    sign_up(cup, "Zoe", "Yun", "Xia", "Wan", "Val")
    return cup


def waiting(cup):
    return list(cup.tournament.entrants.filter(waiting=True).order_by("pk").values_list("name", flat=True))


def change(cup, name, **data):
    return cup.do(change_entrant, entrant_id=cup.id_of(name), data=data)


def code_of(action):
    with pytest.raises(Refusal) as caught:
        action()
    return caught.value.problems[0].code


def test_past_the_capacity_people_wait_and_are_not_counted_as_entered():
    cup = full_cup()
    assert waiting(cup) == ["Xia", "Wan", "Val"]
    assert programme_of(cup.society.club).coming[0].head_count == 2


@pytest.mark.parametrize(
    "free",
    [
        lambda cup: cancel_entry(tournament=cup.tournament, entrant_id=cup.id_of("Zoe")),
        lambda cup: cup.do(remove_entrant, entrant_id=cup.id_of("Zoe")),
        lambda cup: cup.withdraw("Zoe"),
        lambda cup: cup.do(change_tournament, data={"capacity": 3}),
    ],
    ids=["cancelled", "removed", "withdrawn", "raised"],
)
def test_a_freed_place_goes_to_whoever_has_waited_longest(free):
    free(cup := full_cup())
    assert waiting(cup) == ["Wan", "Val"]


def test_someone_who_leaves_the_list_frees_no_place_and_is_passed_over():
    cup = full_cup()
    cup.withdraw("Xia")
    cancel_entry(tournament=cup.tournament, entrant_id=cup.id_of("Wan"))
    assert waiting(cup) == ["Xia", "Val"]
    cup.withdraw("Zoe")
    assert waiting(cup) == ["Xia"]
    cup.withdraw("Yun")
    assert not change(cup, "Xia", withdrawn=False).waiting


def test_lowering_the_capacity_throws_nobody_out_and_clearing_it_lets_everyone_in():
    cup = full_cup()
    cup.do(change_tournament, data={"capacity": 1})
    cup.withdraw("Zoe")
    assert waiting(cup) == ["Xia", "Wan", "Val"]
    cup.do(change_tournament, data={"capacity": None})
    assert waiting(cup) == []


def test_undoing_a_raise_puts_back_those_who_moved_up_unless_they_have_paid():
    cup = full_cup()
    cup.do(change_tournament, data={"capacity": 200})
    slip = last(cup)
    change(cup, "Wan", paid=True)
    undo(cup, slip)
    assert (cup.event.tournament.capacity, waiting(cup)) == (2, ["Xia", "Val"])


def test_undoing_a_withdrawal_gives_the_place_back():
    cup = full_cup()
    cup.withdraw("Zoe")
    undo(cup)
    assert waiting(cup) == ["Xia", "Wan", "Val"]
    assert cup.event.entrants[cup.id_of("Zoe")].is_entered


def test_someone_brought_back_when_the_place_has_gone_waits_at_the_head_of_the_list():
    cup = full_cup()
    change(cup, "Zoe", checked_in=True, withdrawn=True)
    back = change(cup, "Zoe", withdrawn=False)
    assert (waiting(cup), back.waiting, back.checked_in) == (["Zoe", "Wan", "Val"], True, False)
    undo(cup)
    undo(cup)
    assert (waiting(cup), cup.event.entrants[back.pk].is_in) == (["Xia", "Wan", "Val"], True)


def test_the_desks_own_additions_get_a_place_and_undoing_them_frees_it():
    cup = Cup(0, capacity=1)
    cup.do(add_entrants, people=[{"name": "Ann"}, {"name": "Bo"}])
    sign_up(cup, "Cy", "Di")
    assert waiting(cup) == ["Cy", "Di"]
    undo(cup)
    assert waiting(cup) == ["Di"]


def test_the_desk_lets_someone_in_past_the_capacity_and_can_undo_it():
    cup = full_cup()
    change(cup, "Val", waiting=False)
    assert waiting(cup) == ["Xia", "Wan"]
    undo(cup)
    assert waiting(cup) == ["Xia", "Wan", "Val"]
    assert code_of(lambda: change(cup, "Zoe", waiting=True)) == "place_is_free"
    change(cup, "Val", waiting=False)
    step = last(cup)
    change(cup, "Val", checked_in=True)
    assert "cannot wait" in why_not(cup, step)


def test_someone_who_waits_is_never_checked_in_drawn_or_ranked():
    cup = Cup(5, capacity=5)
    [late] = sign_up(cup, "Late")
    assert code_of(lambda: change(cup, "Late", checked_in=True)) == "entrant_is_waiting"
    cup.do(check_in, entrant_ids=list(cup.event.entrants))
    cup.start_round()
    cup.finish_round()
    assert not cup.event.entrants[late.pk].checked_in
    assert sorted(one.entrant.name for one in cup.standings.overall) == ["P01", "P02", "P03", "P04", "P05"]


@pytest.mark.slow
def test_once_play_has_begun_only_someone_who_had_no_seat_frees_a_place_and_only_until_the_cut():
    cup = Cup(6, [{"kind": "rounds"}, {"kind": "final"}], capacity=8)
    sign_up(cup, "Absent", "Asleep", "First", "Second")
    cup.start_round()
    cup.withdraw("P01")
    assert waiting(cup) == ["First", "Second"]
    assert not change(cup, "P01", withdrawn=False).waiting
    cup.withdraw("Absent")
    assert waiting(cup) == ["Second"]
    cup.finish_round(dict(zip(cup.names_at(1), (5, 3, 1, -1, -3, -5), strict=True)))
    cup.start_round()
    cup.withdraw("Asleep")
    sign_up(cup, "Third")
    assert waiting(cup) == ["Second", "Third"]


def test_the_api_gives_a_pass_to_a_new_name_only_and_says_who_waits(client):
    cup = Cup(0, capacity=1)
    first, second, again = (
        call(client, "POST", f"tournaments/{cup.tournament.key}/register/", {"name": name}).json()
        for name in ("Ann", "Bo", "ann")
    )
    passes = [f"http://testserver{cup.public}pass/{one.pass_key}/" for one in cup.tournament.entrants.all()]
    assert [(one["waiting"], one["url"]) for one in (first, second)] == [(False, passes[0]), (True, passes[1])]
    assert not again.keys() & {"url", "paid"}

    path = f"tournaments/{cup.tournament.pk}/entrants/"
    assert refusal(cup.society.api(client, "PATCH", f"{path}{second['id']}/", {"paid": "yes"}))[0] == 400
    cup.society.api(client, "PATCH", f"{path}{second['id']}/", {"paid": True, "waiting": False, "checked_in": True})
    listed = cup.society.api(client, "GET", path).json()["results"]
    assert [(one["paid"], one["waiting"], one["url"]) for one in listed] == [
        (False, False, passes[0]),
        (True, False, passes[1]),
    ]
