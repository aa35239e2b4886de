"""A director's page that was opened before someone else's change undoes none of it."""

import re

import pytest
from django.db import transaction
from django.urls import resolve

from tests.builders import facts
from tests.forms import forms_on, open_form
from tests.mighty_site.test_access import walk
from tests.tournament_builders import Cup
from tests.tournaments.pages.test_director import words
from tournaments.services.decisions import give_penalty
from tournaments.services.draws import draw_next_round, recall_round, release_round, swap_in_draft
from tournaments.services.entrants import add_entrants, change_entrant
from tournaments.services.rounds import give_time, sign_sheet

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


TOTALS = {"seat0": 4, "seat1": -1, "seat2": -1, "seat3": -1, "seat4": -1}


def told(client, answer):
    return words(client.get(answer.url) if answer.status_code == 302 else answer)


@pytest.mark.parametrize(("seed", "kept"), [(2, False), (1, True)])
def test_a_paper_sheet_from_before_a_redraw_is_refused_and_kept_only_for_the_same_people(client, cup, seed, kept):
    cup.start_round()
    form = open_form(client, f"{cup.url}rounds/1/tables/1/paper/")
    cup.do(recall_round, round_number=1)
    cup.do(release_round, round_number=cup.do(draw_next_round, data={"seed": seed}).number)
    answer = form.send(**TOTALS)
    assert not cup.event.in_play.has_results
    assert "Took back the draw of round 1." in told(client, answer)
    assert (answer.status_code == 400) == kept
    if kept:
        forms_on(client, answer)[0].send()
        assert cup.event.in_play.tables[0].sitters[0].total == 4


def test_a_paper_sheet_keeps_its_scores_when_a_latecomer_has_joined_that_table_and_ignores_other_tables(client, cup):
    cup.start_round()
    first, second = (open_form(client, f"{cup.url}rounds/1/tables/{number}/paper/") for number in (1, 2))
    cup.arrive("Late")
    cup.play(cup.event.in_play.tables[1], facts(sitting_out=[5]))
    assert first.send(**TOTALS).status_code == 302
    answer = second.send(**TOTALS)
    assert "Seated Late at table 2 of round 1." in words(answer)
    assert forms_on(client, answer)[0].values["seat0"] == "4"
    assert [table.table.on_paper for table in cup.event.in_play.tables] == [True, False]


@pytest.mark.slow
def test_confirm_anyway_covers_only_the_tables_that_it_listed(client, cup):
    table = cup.start_round().tables[0]
    cup.play(table, *[facts()] * 5)
    form = open_form(client, f"{cup.url}rounds/1/confirm/")
    sign_sheet(game=table.game, data={"entrant": table.sitters[0].entrant.pk, "dispute": "Deal 2"})
    assert "unfinished or disputed: 1, 2." in words(form.send(override="on"))
    assert cup.event.in_play


@pytest.mark.slow
def test_two_directors_do_not_give_the_same_time_or_penalty_twice_unawares(client, cup):
    cup.start_round()
    time, penalty, other = (open_form(client, cup.url + path) for path in ("rounds/1/time/", *["penalties/"] * 2))
    cup.do(give_time, round_number=1, number=None, minutes=5)
    cup.do(give_penalty, data={"entrant": cup.id_of("P01"), "amount": 3, "reason": "Late"})
    assert "Gave round 1 5 more minutes." in words(time.send(minutes=5))
    assert other.send(entrant=cup.id_of("P02"), amount=3, reason="Late").status_code == 302
    asked = penalty.send(entrant=cup.id_of("P01"), amount=3, reason="Late again")
    assert "Took 3 off the total of P01: Late" in words(asked)
    forms_on(client, asked)[0].send()
    assert [one.reason for one in cup.event.penalties] == ["Late", "Late", "Late again"]


@pytest.mark.slow
def test_the_desk_works_on_through_other_check_ins_and_draws_but_checks_in_nobody_unseen(client, cup):
    cup.do(add_entrants, people=[{"name": "Ara", "team": "North"}, {"name": "Bom", "team": "South"}])
    one = open_form(client, cup.url + "entrants/", f"{cup.url}entrants/{cup.id_of('Ara')}/check-in/")
    many = open_form(client, cup.url + "entrants/", cup.url + "check-in/")
    cup.start_round()
    cup.do(add_entrants, people=[{"name": "Chan", "team": "North"}])
    one.send()
    many.send(team="South")
    assert "more people have entered" in told(client, many.send())
    assert [one.name for one in cup.tournament.entrants.filter(checked_in=False)] == ["Chan"]


def test_a_change_between_the_pages_check_and_the_lock_is_caught(client, cup, monkeypatch):
    cup.start_round()
    form = open_form(client, f"{cup.url}rounds/1/recall/")

    def after_a_rival(**arguments):
        cup.do(recall_round, round_number=1)
        cup.start_round()
        recall_round(**arguments)

    monkeypatch.setattr("tournaments.services.draws.recall_round", after_a_rival)
    assert CHANGED in told(client, form.send())
    assert cup.event.in_play


# These change only what their form names, and either compare it themselves or are safe whatever else has happened.
REST_ON_NOTHING = {
    "director-crew",
    "director-close-call",
    "director-door",
    "director-entrants",
    "director-entrant",
    "director-hand-back-call",
    "director-notices",
    "director-pass",
    "director-table-card-replace",
    "director-take-call",
    "director-take-down-notice",
    "director-let-in",
    "director-paid",
    "director-players",
    "director-registration",
    "director-revoke",
    "director-revoke-staff",
    "tournament-settings",
}


def test_every_directors_form_carries_its_moment_and_every_step_checks_it(client, cup):
    cup.start_round()
    cup.do(give_penalty, data={"entrant": cup.id_of("P01"), "amount": 3, "reason": "Late"})
    ids = {"tournaments": cup.tournament.pk, "entrants": cup.id_of("P01"), "c": "aces"}
    ids |= {"record": cup.society.club.audit.first().pk, "penalties": cup.event.penalties[0].pk}
    unchecked, forms = set(), []
    for address, _ in walk():
        if address.startswith("c/*/tournaments/*/"):
            path = "/" + re.sub(r"([\w-]+)/\*", lambda found: f"{found[1]}/{ids.get(found[1], 1)}", address)
            page = client.get(path)
            forms += forms_on(client, page) if page.get("Content-Type", "").startswith("text/html") else []
            with transaction.atomic():
                answer = client.post(path, {"moment": "of another time", "undo": "1"})
                if answer.status_code != 405 and CHANGED not in told(client, answer):
                    unchecked.add(resolve(path).url_name)
                transaction.set_rollback(True)
    assert len(forms) > 15
    assert [form.action for form in forms if "moment" not in form.values] == []
    assert unchecked == REST_ON_NOTHING
