"""Typing a table's totals, and the way back from that and from confirming a round, by tapping."""

import pytest

from tests.builders import facts
from tests.forms import forms_on, open_form
from tests.tournaments.pages.test_director import ONE_ROUND_AND_A_FINAL, Desk, seats, words
from tournaments.moments import record_of
from tournaments.services.amendments import amend_table
from tournaments.services.draws import draw_next_round
from tournaments.services.rounds import confirm_round, take_paper_sheet
from tournaments.services.seats import refill_table

pytestmark = pytest.mark.django_db

TABLE = "rounds/1/tables/1/"


def tap(desk, page, address):
    """Follows a link of that page, and gives the words and the form that it leads to."""
    assert f'href="{desk.url}{address}"' in desk.client.get(desk.url + page).text
    response = desk.client.get(desk.url + address)
    return words(response), forms_on(desk.client, response)[0]


def test_after_a_promotion_the_paper_form_needs_only_the_five_who_played(client):
    desk = Desk(client, 6, ONE_ROUND_AND_A_FINAL)
    desk.start_round()
    desk.finish_round(dict(zip(desk.names_at(1), [5, 3, 1, -1, -3, -5], strict=True)))
    desk.start_round()
    desk.withdraw(desk.names_at(1)[0])
    path = f"{desk.url}rounds/2/tables/1/paper/"
    assert "seat0" not in client.get(path).text.partition("<details")[0]
    open_form(client, path).send(seat1=4, seat2=-1, seat3=-1, seat4=-1, seat5=-1)
    assert desk.totals_at(2, 1) == [0, 4, -1, -1, -1, -1]
    assert len(desk.standings.phases[1].rows) == 5


@pytest.mark.slow
def test_the_paper_form_takes_a_leavers_score_and_needs_everyone_elses(client):
    desk = Desk(client, 5)
    desk.start_round()
    desk.withdraw(leaver := desk.names_at(1)[0])
    desk.do(refill_table, round_number=1, number=1, data={"substitute": "Spare"})
    form = open_form(client, f"{desk.url}{TABLE}paper/")
    assert form.send(**seats(12, -12, 0, 0, 0, "")).status_code == 400
    form.send(**seats(12, -12, 0, 0, 0, 0))
    assert f"{leaver} Withdrew" in words(client.get(desk.public + "standings/"))


def test_a_paper_sheet_is_taken_back_from_its_table_but_not_from_a_page_that_showed_another(client):
    desk = Desk(client, 5, rules="unit")
    desk.play(desk.start_round().tables[0], facts())
    desk.do(take_paper_sheet, round_number=1, number=1, totals=[4, -1, -1, -1, -1])
    said, form = tap(desk, TABLE, f"{TABLE}paper/take-back/")
    assert "1 of 5 deals" in said
    assert "+4 → +6" in said
    desk.do(take_paper_sheet, round_number=1, number=1, totals=[8, -2, -2, -2, -2])
    assert "Nothing was changed" in words(client.get(form.send().url))
    tap(desk, TABLE, f"{TABLE}paper/take-back/")[1].send()
    assert desk.totals_at(1, 1) == [6, -3, -3, 3, -3]
    assert "Take back the paper sheet" not in desk.read(f"{TABLE}paper/take-back/")


@pytest.mark.slow
def test_a_tables_sheet_does_not_call_what_paper_changed_a_penalty(client):
    desk = Desk(client, 5)
    game = desk.start_round().tables[0].game
    desk.do(take_paper_sheet, round_number=1, number=1, totals=[4, -1, -1, -1, -1])
    said = words(client.get(f"{game.get_absolute_url()}sheet/"))
    assert (said.count("Correction"), "Penalty" in said) == (5, False)


def test_a_round_is_reopened_from_the_board_after_a_word_on_what_that_does(client):
    desk = Desk(client, 5)
    desk.start_round()
    desk.do(confirm_round, round_number=1, data={"override": True})
    _, before_the_draft = tap(desk, "", "rounds/1/reopen/")
    desk.do(draw_next_round, data={})
    assert "Nothing was changed" in words(client.get(before_the_draft.send().url))
    said, form = tap(desk, "", "rounds/1/reopen/")
    assert "The draft of round 2 is deleted" in said
    assert "These tables play on Table 1" in said
    assert "0 of 1 tables finished" in words(client.get(form.send().url))
    assert "Reopened round 1." in desk.read("record/")


@pytest.mark.slow
def test_an_amendment_is_taken_back_from_its_table_with_the_choice_that_amending_has(client):
    desk = Desk(client, 6, ONE_ROUND_AND_A_FINAL)
    desk.start_round()
    names = desk.names_at(1)
    desk.finish_round(dict(zip(names, [5, 3, 1, -1, -3, -5], strict=True)))
    desk.do(amend_table, round_number=1, number=1, data={"totals": [5, 3, 1, -1, -5, -3], "reason": "Mixed up"})
    desk.start_round()
    step = record_of(desk.tournament).get(action="table_amended")
    asked = tap(desk, TABLE, f"record/{step.pk}/undo/")[1].send()
    assert f"Would make the cut: {names[4]} Would miss the cut: {names[5]}" in words(asked)
    forms_on(client, asked)[0].send(decision="redraw")
    assert (desk.totals_at(1, 1), len(desk.event.rounds)) == ([5, 3, 1, -1, -3, -5], 1)


def test_the_printed_sheet_keeps_penalties_out_of_the_totals_and_has_a_column_for_a_leaver_who_played(client):
    desk = Desk(client, 6, rules={"preset": "unit", "misdeal_cost": 3})
    desk.play(desk.start_round().tables[0], facts(sitting_out=[5]))
    names = desk.names_at(1)
    desk.withdraw(names[0])
    printed = desk.read("rounds/1/sheets/")
    assert " ".join(names) in printed
    assert "penalties" not in printed.partition("Total")[0]
    assert "Keep penalties out of the totals" in printed
