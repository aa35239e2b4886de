"""Making and revoking staff links, and what their holders do with them."""

import logging

import pytest
from django.test import Client

from common import limits
from common.refusals import Forbidden, Missing
from mighty_site.logs import WithoutSecrets
from tests.builders import refusal
from tests.forms import open_form
from tests.tournament_builders import Cup
from tests.tournaments.crew.staffed_cup import StaffedCup
from tests.tournaments.pages.test_director import words
from tests.tournaments.test_moved_cuts import SCORES
from tournaments.models import Penalty
from tournaments.services import staff as staff_service
from tournaments.services.decisions import give_penalty
from tournaments.services.draws import draw_next_round
from tournaments.services.entrants import add_entrants, check_in
from tournaments.services.matching import match_entrants
from tournaments.services.rounds import give_time
from tournaments.services.seats import refill_table
from tournaments.services.tournaments import change_tournament, delete_tournament
from tournaments.services.ways_back import undo_step

pytestmark = pytest.mark.django_db


@pytest.fixture
def cup():
    return StaffedCup(5)


def penalise(cup, role, name="P01", amount=3):
    cup.do_as(role, give_penalty, data={"entrant": cup.id_of(name), "amount": amount, "reason": "Late"})


def test_the_api_makes_lists_and_revokes_links(client, cup):
    made = cup.api(client, "organiser", "POST", "staff/", {"role": "judge"})
    link = made.json()
    assert (made.status_code, link["name"], link["role"]) == (201, "Judge 2", "judge")
    assert link["url"].startswith("http://testserver/c/_staff_")
    assert client.get(link["url"]).status_code == 200
    assert [cup.api(client, "director", "DELETE", f"staff/{link['id']}/").status_code for _ in range(2)] == [204, 204]
    listed = cup.api(client, "organiser", "GET", "staff/").json()["results"]
    assert [one["name"] for one in listed] == ["Dana", "Jiho", "Rina"]
    assert cup.society.club.audit.filter(action="staff_link_revoked").count() == 1


def test_a_link_needs_a_role_a_short_name_and_room(client, cup, monkeypatch):
    answer = cup.api(client, "organiser", "POST", "staff/", {"name": "x" * 61})
    assert (answer.status_code, [one["field"] for one in answer.json()["errors"]]) == (400, ["role", "name"])
    monkeypatch.setattr(staff_service, "MAX_LINKS", 3)
    assert (
        cup.api(client, "organiser", "POST", "staff/", {"role": "desk"}).json()["errors"][0]["code"] == "too_many_staff"
    )
    cup.revoke("desk")
    assert cup.api(client, "organiser", "POST", "staff/", {"role": "desk"}).json()["name"] == "Desk 2"


def test_a_director_cannot_read_or_revoke_another_tournaments_link(client, cup):
    other = Cup(0, society=cup.society).do(staff_service.make_staff_link, data={"role": "desk"})
    assert client.get(cup.page("director", f"staff/{other.pk}/")).status_code == 404
    assert cup.api(client, "director", "DELETE", f"staff/{other.pk}/").status_code == 404


def test_two_taps_on_the_crews_page_make_one_link_and_show_its_code(client, cup):
    form = open_form(cup.society.sign_in(client), f"{cup.url}staff/")
    first, second = (form.send(name="<b>Yuna</b>", role="judge") for _ in range(2))
    made, page = cup.tournament.staff.get(name="<b>Yuna</b>"), client.get(first.url).text
    assert first["Location"] == second["Location"]
    assert f'data-copy="http://testserver/c/_staff_{made.key}/tournaments/{cup.tournament.pk}/calls/"' in page
    assert "<b>Yuna</b>" not in page


def test_a_revoked_link_says_so_and_stops_a_form_and_a_board_that_were_open(client, cup):
    cup.start_round()
    form, admitted = open_form(client, cup.page("judge", "penalties/")), cup.visit("judge")
    cup.revoke("judge")
    answer = form.send(entrant=cup.id_of("P01"), amount=3, reason="Late")
    assert (answer.status_code, "Thank you for helping" in answer.text) == (404, True)
    assert not Penalty.objects.exists()
    assert client.get(cup.page("judge"), headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    with pytest.raises(Missing, match="revoked"):  # it had passed the door before the link was revoked
        give_time(by=admitted, tournament=cup.tournament, round_number=1, number=None, minutes=5)


def test_an_owner_who_opens_a_staff_link_acts_as_that_link(client, cup):
    cup.society.sign_in(client, "owner")
    assert client.get(cup.page("desk", "settings/")).status_code == 403
    open_form(client, cup.page("desk", "entrants/")).send(names="Yuna")
    entry = cup.society.club.audit.get(details__names="Yuna")
    assert (entry.author, entry.staff) == (None, "Dana")


def test_the_record_names_a_link_after_it_is_revoked_and_the_audit_trail_after_the_tournament_is_gone(client, cup):
    cup.start_round()
    stale = open_form(cup.society.sign_in(client), f"{cup.url}penalties/")
    penalise(cup, "judge")
    cup.revoke("judge")
    assert "Jiho: Took 3 off" in words(stale.send(entrant=cup.id_of("P01"), amount=3, reason="Late"))
    assert ["Jiho (staff)" in words(client.get(cup.url + path)) for path in ("", "record/")] == [True, True]
    steps = cup.api(client, "organiser", "GET", "steps/").json()["results"]
    assert [(one["author"], one["staff"]) for one in steps[:2]] == [("aces-organiser", None), (None, "Jiho")]
    cup.do(delete_tournament)
    assert "Jiho (staff)" in words(client.get("/c/aces/audit/"))
    assert cup.society.api(client, "GET", "audit/").json()["results"][2]["staff"] == "Jiho"


def test_undoing_a_step_needs_the_role_that_it_needed():
    cup = StaffedCup(5)
    cup.start_round()
    cup.withdraw("P05")
    withdrawal = cup.last_step
    cup.do(refill_table, round_number=1, number=1, data={"substitute": "Sub"})
    refill = cup.last_step
    penalise(cup, "director")
    penalty = cup.last_step
    for role, step, error in [
        ("desk", refill, Forbidden),
        ("judge", withdrawal, Forbidden),
        ("desk", penalty, Missing),
    ]:
        with pytest.raises(error):
            cup.do_as(role, undo_step, step_id=step)
    for role, step in [("judge", penalty), ("director", refill), ("desk", withdrawal)]:
        cup.do_as(role, undo_step, step_id=step)
    assert (sorted(cup.names_at(1)), cup.event.penalties) == (["P01", "P02", "P03", "P04", "P05"], [])


def test_the_desk_seats_a_latecomer_under_its_name_and_can_take_that_back(cup):
    cup.start_round()
    [late], _ = cup.do_as("desk", add_entrants, people=[{"name": "Late"}])
    cup.do_as("desk", check_in, entrant_ids=[late.pk])
    seating = cup.society.club.audit.get(action="entrant_seated")
    cup.do_as("desk", undo_step, step_id=seating.pk)
    assert (seating.staff, "Late" in cup.names_at(1)) == ("Dana", False)


@pytest.mark.slow
def test_only_a_director_gives_or_undoes_a_penalty_that_moves_a_cut():
    cup = StaffedCup(7, [{"kind": "rounds"}, {"kind": "final"}])
    cup.start_round()
    cup.finish_round(SCORES)
    penalise(cup, "judge", "P05", 10)  # P06 now makes the final
    given = cup.last_step
    cup.start_round()
    with pytest.raises(Forbidden, match="who made the cut"):
        cup.do_as("judge", undo_step, step_id=given)
    assert len(cup.event.penalties) == 1
    cup.do_as("director", undo_step, step_id=given)
    assert cup.event.penalties == []


def test_a_staff_director_can_neither_reach_into_the_club_nor_undo_what_an_organiser_did_there(client, cup):
    mina, entrant = cup.society.players["Mina"].pk, cup.id_of("P01")
    rated = [{"kind": "knockout", "seeding": "rating"}, {"kind": "final"}]
    for method, path, body in [
        ("PATCH", "", {"counts": True}),
        ("PATCH", "", {"stages": rated}),
        ("PATCH", f"entrants/{entrant}/", {"player": mina}),
        ("POST", "entrants/", {"entrants": [{"name": "Yuna", "player": mina}]}),
    ]:
        assert refusal(cup.api(client, "director", method, path, body))[0] == 403, body
    cup.do(match_entrants, players={entrant: mina})
    matching = cup.last_step
    cup.do(change_tournament, data={"counts": True})
    undone = [cup.api(client, "director", "POST", f"steps/{one}/undo/", {}) for one in (matching, cup.last_step)]
    assert [answer.status_code for answer in undone] == [404, 403]
    assert {one["player"] for one in cup.api(client, "director", "GET", "entrants/").json()["results"]} == {None}

    assert open_form(client, cup.page("director", "settings/")).send(name="Autumn Open").status_code == 302
    assert (cup.event.tournament.name, cup.tournament.counts) == ("Autumn Open", True)


def test_the_api_gives_a_judge_no_draft_and_no_games_token(client, cup):
    cup.do(draw_next_round, data={})
    assert cup.api(client, "judge", "GET", "rounds/").json()["results"] == []
    assert cup.api(client, "judge", "GET", "rounds/1/").status_code == 403
    assert "round_drawn" not in cup.api(client, "judge", "GET", "steps/").text
    cup.start_round()
    tables = {role: cup.api(client, role, "GET", "rounds/1/").json()["tables"][0] for role in ("judge", "director")}
    assert tables["director"].keys() - tables["judge"].keys() == {"game"}


def test_a_link_stays_out_of_referrers_and_logs(client, cup):
    assert client.get(cup.page("judge"))["Referrer-Policy"] == "same-origin"
    slug = cup.staff["judge"].slug
    record = logging.makeLogRecord({"msg": f"/c/{slug}/tournaments/1/ /api/v1/clubs/{slug}/ ?next=%2Fc%2F{slug}%2F"})
    assert cup.staff["judge"].key not in WithoutSecrets().format(record)


def test_each_link_has_its_own_limit_though_the_crew_shares_one_address(client, cup, monkeypatch):
    monkeypatch.setattr(limits, "WRITES", limits.Limit("too_many_writes", 1, 10**9, limits.WRITES.message))
    body = {"entrants": [cup.id_of("P01")]}
    answers = [cup.api(Client(), role, "POST", "check-in/", body) for role in ("desk", "desk", "director")]
    assert [answer.status_code for answer in answers] == [204, 429, 204]
