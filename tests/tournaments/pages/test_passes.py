"""An entrant's pass, from the day of registering to the result."""

import csv
import io
import logging

import pytest
from django.test import Client
from django.utils.html import strip_tags

from clubs.audit import sentence_of
from clubs.models import Player
from common.refusals import Refusal
from mighty_site.logs import WithoutSecrets
from roster.services.roster import change_player
from tests.builders import facts
from tests.forms import open_form
from tests.tournament_builders import Cup
from tournaments.calls import open_calls
from tournaments.moments import record_of
from tournaments.services.calls import take_call
from tournaments.services.decisions import give_penalty
from tournaments.services.draws import draw_next_round
from tournaments.services.entrants import change_entrant, register
from tournaments.services.rounds import sign_sheet, take_paper_sheet
from tournaments.services.seats import refill_table
from tournaments.services.tournaments import change_tournament

pytestmark = pytest.mark.django_db

TO_A_FINAL = [{"kind": "rounds", "rounds": 2}, {"kind": "final"}]


def entrant(cup, name):
    return cup.tournament.entrants.get(name=name)


def pass_of(cup, name):
    return entrant(cup, name).pass_url


def words(response):
    return " ".join(strip_tags(response.text.partition("<script id=")[0].replace("<", " <")).split())


def reads(cup, name):
    return words(Client().get(pass_of(cup, name)))


def enter(cup, *names):
    for name in names:
        register(tournament=cup.tournament, data={"name": name})


def latest(cup):
    return str(sentence_of(record_of(cup.tournament).first()))


def check_in(cup, name, code):
    return open_form(Client(), pass_of(cup, name) + "check-in/").send(code=code)


def test_a_phone_remembers_a_pass_that_it_has_opened_until_it_is_told_to_forget(client):
    cup = Cup(5)
    own = pass_of(cup, "P01")
    assert own not in client.get(cup.public).text
    client.get(own)
    assert own in client.get(cup.public).text
    assert own not in Client().get(cup.public).text
    open_form(client, own, own + "forget/").send()
    assert own not in client.get(cup.public).text
    assert client.get(own).status_code == 200


def test_a_pass_is_no_good_at_another_tournament(client):
    cup = Cup(5)
    other = Cup(5, society=cup.society)
    assert client.get(pass_of(cup, "P01").replace(cup.public, other.public)).status_code == 404


def test_no_public_page_and_no_other_pass_holds_a_pass_or_the_door_code(client):
    cup = Cup(5)
    cup.start_round()
    own, secret = pass_of(cup, "P02"), entrant(cup, "P01").pass_key
    pages = [cup.public + page for page in ("", "standings/", "projector/", "passes/", "here/1/", "live/seats/")]
    for path in (*pages, own, own + "live/", own + "confirm/", f"/api/v1/tournaments/{cup.tournament.key}/rounds/"):
        text = client.get(path).text
        assert secret not in text
        assert f"here/{cup.tournament.door_code}" not in text


def test_a_log_holds_neither_a_pass_nor_the_door_code():
    record = logging.makeLogRecord({"msg": "/t/abc/pass/s3cret/call/ /t/abc/here/123456/"})
    assert WithoutSecrets().format(record) == "/t/***/pass/***/call/ /t/***/here/***/"


def test_a_pass_counts_down_the_waiting_list_as_those_ahead_cancel(client):
    cup = Cup(4, capacity=5, fee="5,000 won", venue="Student Hall")
    enter(cup, "Mina", "Joon", "Sora")
    assert "You have a place" in reads(cup, "Mina")
    assert "Student Hall" in reads(cup, "Mina")
    assert "Number 2 on the waiting list" in reads(cup, "Sora")
    assert "5,000 won" not in reads(cup, "Sora")

    gone = pass_of(cup, "Mina")
    open_form(client, gone + "cancel/").send()
    assert client.get(gone).status_code == 404
    assert "Number 1 on the waiting list" in reads(cup, "Sora")
    assert "5,000 won Not marked as paid" in reads(cup, "Joon")
    cup.do(change_entrant, entrant_id=cup.id_of("Joon"), data={"paid": True})
    assert "5,000 won ✓ Paid" in reads(cup, "Joon")


def test_an_entry_is_corrected_from_its_pass_until_check_in(client):
    cup = Cup(0, universities=["KAIST", "SNU"])
    register(tournament=cup.tournament, data={"name": "Mnia", "team": "SNU"})
    own = pass_of(cup, "Mnia")
    open_form(client, own + "entry/").send(name="Mina", team="KAIST")
    assert (entrant(cup, "Mina").team, pass_of(cup, "Mina")) == ("KAIST", own)
    stale = open_form(client, own + "entry/")
    check_in(cup, "Mina", cup.tournament.door_code)
    assert "only the desk can change your entry" in stale.send(name="Joon").text


def test_scanning_the_venues_code_changes_nothing_until_the_holder_taps(client):
    cup = Cup(0)
    enter(cup, "Mina")
    door = f"{cup.public}here/{cup.tournament.door_code}/"
    assert "This browser holds no pass" in client.get(door).text
    client.get(pass_of(cup, "Mina"))
    form = open_form(client, door, pass_of(cup, "Mina") + "check-in/")
    assert not entrant(cup, "Mina").checked_in
    form.send()
    form.send()
    assert entrant(cup, "Mina").checked_in
    assert latest(cup) == "Mina checked in with their pass."
    assert record_of(cup.tournament).filter(action="checked_in_with_pass").count() == 1


def test_the_code_may_be_typed_with_its_space_but_not_guessed():
    cup = Cup(0)
    enter(cup, "Mina", "Joon")
    code = cup.tournament.door_code
    check_in(cup, "Mina", f"{code[:3]} {code[3:]}")
    assert entrant(cup, "Mina").checked_in
    for _ in range(21):  # enough to fill one window of the limit, wherever the clock stands
        refused = check_in(cup, "Joon", "x")
    assert "too many tries" in refused.text
    assert not entrant(cup, "Joon").checked_in


def test_someone_who_waits_or_has_withdrawn_is_sent_to_the_desk():
    cup = Cup(4, capacity=5)
    enter(cup, "Mina", "Joon")
    assert "You are on the waiting list" in check_in(cup, "Joon", cup.tournament.door_code).text
    cup.withdraw("Mina")
    assert "You have withdrawn" in check_in(cup, "Mina", cup.tournament.door_code).text


def test_a_latecomer_who_checks_in_is_shown_to_a_table():
    cup = Cup(5)
    enter(cup, "Mina")
    cup.start_round()
    check_in(cup, "Mina", cup.tournament.door_code)
    assert cup.names_at(1)[5] == "Mina"
    assert "Table 1" in reads(cup, "Mina")


def test_the_desk_replaces_a_pass_and_the_door_code(client):
    cup = Cup(0)
    enter(cup, "Mina")
    old_pass, old_code = pass_of(cup, "Mina"), cup.tournament.door_code
    cup.society.sign_in(client, "owner")
    page = f"{cup.url}entrants/{cup.id_of('Mina')}/pass/"
    assert old_pass in client.get(page).text
    form = open_form(client, page)
    form.send()
    new_pass = pass_of(cup, "Mina")
    form.send()
    assert pass_of(cup, "Mina") == new_pass
    assert [Client().get(old_pass + page).status_code for page in ("", "live/", "pad/")] == [404] * 3
    open_form(client, cup.url + "door/").send()
    assert "not the code at the venue" in check_in(cup, "Mina", old_code).text


def test_the_desk_downloads_the_passes_of_pasted_entrants(client):
    cup = Cup(0)
    cup.arrive("=1+1", "민아")
    cup.society.sign_in(client, "owner")
    rows = list(csv.reader(io.StringIO(client.get(cup.url + "passes.csv").content.decode("utf-8-sig"))))
    assert rows[1:] == [
        ["'=1+1", "", "http://testserver" + pass_of(cup, "=1+1")],
        ["민아", "", "http://testserver" + pass_of(cup, "민아")],
    ]


def test_a_pass_opens_the_pad_of_its_own_present_table_and_no_other(client):
    cup = Cup(10)
    cup.do(draw_next_round, data={})
    assert client.get(pass_of(cup, "P01") + "pad/").url == pass_of(cup, "P01")
    assert "Table 1" not in reads(cup, "P01")
    assert "Table 2" not in reads(cup, "P01")
    for _ in range(2):
        for table in cup.start_round().tables:
            for name in cup.names_at(table.number):
                assert client.get(pass_of(cup, name) + "pad/").url == table.game.get_absolute_url()
        cup.finish_round()
        assert client.get(pass_of(cup, "P01") + "pad/").url == pass_of(cup, "P01")


def test_a_pass_gives_the_rank_and_the_distance_to_the_cut():
    cup = Cup(10, stages=TO_A_FINAL)
    cup.start_round()
    assert "of 10" not in reads(cup, "P01")
    first, second = cup.names_at(1), cup.names_at(2)
    cup.finish_round(dict(zip(first + second, (9, 7, 2, -8, -10, 8, 6, -1, -4, -9), strict=True)))
    # The five who would go on have 9, 8, 7, 6 and 2, and the best of the rest has −1.
    assert "1st of 10 +9 Total 10 pt above the cut" in reads(cup, first[0])
    assert "5th of 10 +2 Total 3 pt above the cut" in reads(cup, first[2])
    assert "6th of 10 −1 Total 3 pt to the cut" in reads(cup, second[2])
    assert "10th of 10 −10 Total 12 pt to the cut" in reads(cup, first[4])
    cup.withdraw(first[0])
    assert "6th of 10 −1 Total 3 pt above the cut" in reads(cup, second[2])
    cup.do(give_penalty, data={"key": "p", "entrant": cup.id_of(second[2]), "amount": 5, "reason": "Late"})
    assert "7th of 10 −6 Total 2 pt to the cut" in reads(cup, second[2])


def test_after_the_cut_a_pass_promises_neither_a_place_nor_a_check_in():
    cup = Cup(10, stages=[{"kind": "rounds", "rounds": 1}, {"kind": "final"}], capacity=11)
    enter(cup, "Mina", "Joon")
    cup.start_round()
    assert "You have a place" in reads(cup, "Mina")
    assert "You move up when a place is freed" in reads(cup, "Joon")
    cup.finish_round(dict(zip(cup.names_at(1) + cup.names_at(2), (9, 7, 2, -8, -10, 8, 6, -1, -4, -9), strict=True)))
    cup.start_round()
    assert "Not checked in Final" in reads(cup, "Mina")
    assert "No place came free Final" in reads(cup, "Joon")
    cup.play_to_the_end()
    assert "No place came free The tournament is over" in reads(cup, "Joon")


def test_a_substitutes_pass_does_not_say_that_they_missed_a_cut():
    cup = Cup(10, stages=TO_A_FINAL)
    cup.start_round()
    cup.withdraw(cup.names_at(1)[0])
    cup.do(refill_table, round_number=1, number=1, data={"substitute": "Haeun"})
    cup.finish_round({})
    assert "Substitute Round 1 is over" in reads(cup, "Haeun")


def test_a_pass_shows_the_directors_notice_as_text():
    cup = Cup(5)
    cup.do(change_tournament, data={"notice": "<b>Lunch</b> at 12"})
    assert "&lt;b&gt;Lunch&lt;/b&gt; at 12" in Client().get(pass_of(cup, "P01") + "live/").text
    assert "From the director &lt;b&gt;Lunch" in reads(cup, "P01")


def test_a_call_from_one_pass_shows_on_the_others_at_that_table_only(client):
    cup = Cup(10)
    cup.start_round()
    (caller, neighbour, *_), stranger = cup.names_at(1), cup.names_at(2)[0]
    client.post(pass_of(cup, caller) + "call/")
    client.post(pass_of(cup, neighbour) + "call/")
    [call] = open_calls(cup.tournament).values()
    assert "A judge has been called" in reads(cup, neighbour)
    assert "A judge has been called" not in reads(cup, stranger)
    cup.do(take_call, call_id=call.pk)
    assert f"{cup.by.user.username} is coming" in reads(cup, caller)
    client.post(pass_of(cup, neighbour) + "call/", {"undo": "1"})
    assert open_calls(cup.tournament) == {}


def finished_table():
    cup = Cup(5)
    cup.play(cup.start_round().tables[0], *[facts()] * 5)
    return cup, cup.event.in_play.tables[0]


def test_a_confirmation_from_a_pass_is_on_the_record_and_the_pad_cannot_sign_over_it(client):
    cup, table = finished_table()
    open_form(client, pass_of(cup, "P02") + "confirm/").send(entrant=cup.id_of("P03"))
    assert latest(cup) == "P02 confirmed the sheet of table 1, round 1, with their own pass."
    sign_sheet(game=table.game, data={"entrant": cup.id_of("P04"), "sheet": table.sheet_digest})
    assert "Confirmed by P02" in reads(cup, "P01")
    cup.society.sign_in(client, "owner")
    assert "P02 · with their own pass" in words(client.get(cup.url + "rounds/1/tables/1/"))


def test_a_dispute_from_a_pass_cannot_be_settled_by_tapping_that_name_on_the_pad(client):
    cup, table = finished_table()
    page = pass_of(cup, "P02") + "confirm/"
    open_form(client, page).send(dispute="Deal 3 is wrong", disputing="1")
    for data in ({"sheet": table.sheet_digest}, {"dispute": "Never mind"}):
        with pytest.raises(Refusal, match="Only whoever disputed"):
            sign_sheet(game=table.game, data={"entrant": cup.id_of("P02"), **data})
    open_form(client, page).send()
    assert cup.event.in_play.tables[0].is_signed


def test_a_page_left_open_since_the_last_round_confirms_nothing_in_this_one(client):
    cup, _ = finished_table()
    stale = open_form(client, pass_of(cup, "P02") + "confirm/")
    cup.finish_round()
    cup.play(cup.start_round().tables[0], *[facts()] * 5)  # the very same totals
    assert "The sheet has changed" in stale.send().text
    assert not cup.event.in_play.tables[0].is_signed


def test_afterwards_a_pass_has_the_result_and_a_card_whose_address_holds_no_secret(client):
    cup = Cup(5, stages=[{"kind": "rounds", "rounds": 1}])
    cup.start_round()
    cup.finish_round({"P01": 4, "P02": 9, "P03": -1, "P04": -5, "P05": -7})
    result = f"{cup.public}results/{cup.id_of('P01')}/"
    assert f'href="{result}#share"' in client.get(pass_of(cup, "P01")).text
    page = client.get(result).text
    assert 'content="P01 2nd · Reached: Round 1 · Total: +4 · Deals: 5 · Tables won: 0 · 5 people"' in page
    assert entrant(cup, "P01").pass_key not in page
    assert client.get(result + "card.png").content.startswith(b"\x89PNG")
    assert client.get(f"{cup.public}results/0/").status_code == 404


def test_a_hidden_entrant_is_named_on_their_own_pass_alone():
    cup = Cup(4)
    her = Player.objects.create(club=cup.society.club, name="Zorya")
    change_player(by=cup.by, player_id=her.pk, data={"hidden": True})
    cup.arrive("Zorya")
    cup.start_round()
    cup.do(take_paper_sheet, round_number=1, number=1, totals=[4, -1, -1, -1, -1])
    assert "Zorya" in reads(cup, "Zorya")
    assert "Zorya" not in reads(cup, "P01")
    assert f"Hidden {cup.id_of('Zorya')}" in reads(cup, "P01")
