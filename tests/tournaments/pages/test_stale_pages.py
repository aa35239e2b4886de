"""A director's page that was opened before someone else's change undoes none of it."""

import pytest

from tests.builders import facts
from tests.forms import forms_on, open_form
from tests.tournament_builders import Cup
from tournaments.services.draws import draw_next_round, recall_round, swap_in_draft
from tournaments.services.entrants import change_entrant

pytestmark = pytest.mark.django_db

CHANGED = "the draw has changed since you opened that page"


@pytest.fixture
def cup(client):
    cup = Cup(10)
    cup.society.sign_in(client)
    return cup


def test_renaming_an_entrant_keeps_the_university_that_was_set_meanwhile(client, cup):
    pk = cup.id_of("P01")
    form = open_form(client, f"{cup.url}entrants/{pk}/")
    cup.do(change_entrant, entrant_id=pk, data={"team": "North"})
    form.send(name="Mina")
    assert cup.tournament.entrants.values_list("name", "team").get(pk=pk) == ("Mina", "North")


def test_a_paper_sheet_asks_before_it_replaces_a_deal_that_came_meanwhile(client, cup):
    table = cup.start_round().tables[0]
    form = open_form(client, f"{cup.url}rounds/1/tables/1/paper/")
    cup.play(table, facts())
    asked = form.send(seat0=4, seat1=-1, seat2=-1, seat3=-1, seat4=-1)
    assert "Someone changed this" in asked.text
    assert not cup.event.in_play.tables[0].table.on_paper
    forms_on(client, asked)[0].send()
    assert [one.total for one in cup.event.in_play.tables[0].sitters] == [4, -1, -1, -1, -1]


@pytest.mark.parametrize("action", ["draw/", "rounds/1/swap/", "rounds/1/release/"])
def test_a_draft_that_someone_has_edited_is_not_replaced_swapped_or_released_unseen(client, cup, action):
    cup.do(draw_next_round, data={})
    form = open_form(client, cup.url, cup.url + action)
    pair = {"one": cup.id_of(cup.names_at(1)[0]), "other": cup.id_of(cup.names_at(2)[0])}
    cup.do(swap_in_draft, round_number=1, data=pair)
    edited = cup.event.draft.seating
    assert CHANGED in client.get(form.send(**pair).url).text
    assert cup.event.draft.seating == edited


def test_drawing_from_an_old_board_keeps_the_draft_that_someone_else_made(client, cup):
    form = open_form(client, cup.url, cup.url + "draw/")
    made = cup.do(draw_next_round, data={"seed": 7})
    assert CHANGED in client.get(form.send().url).text
    assert cup.event.draft.round == made


@pytest.mark.parametrize("action", ["recall", "confirm"])
def test_a_round_that_was_drawn_again_is_not_taken_back_or_confirmed_in_place_of_the_old(client, cup, action):
    cup.start_round()
    form = open_form(client, f"{cup.url}rounds/1/{action}/")
    cup.do(recall_round, round_number=1)
    again = cup.start_round().round
    assert CHANGED in client.get(form.send(override="on").url).text
    assert cup.event.in_play.round == again


def test_a_deal_does_not_make_the_board_stale(client, cup):
    table = cup.start_round().tables[0]
    form = open_form(client, f"{cup.url}rounds/1/confirm/")
    cup.play(table, facts())
    form.send(override="on")
    assert cup.event.in_play is None
