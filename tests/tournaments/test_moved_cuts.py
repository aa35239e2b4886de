"""Every change that moves a cut is weighed against who really sits, and a cut that stands is explained."""

import pytest

from tests.builders import call, facts, refusal
from tests.forms import forms_on, open_form
from tests.marks import slow
from tests.tournament_builders import Cup
from tests.tournaments.pages.test_director import words
from tournaments.services.amendments import amend_table
from tournaments.services.decisions import give_penalty, revoke_penalty
from tournaments.services.draws import recall_round

pytestmark = pytest.mark.django_db

SCORES = {"P01": 50, "P02": 40, "P03": 30, "P04": 20, "P05": 4, "P06": 1, "P07": -145}
STANDS = "the director let the cut stand. P05 would now go on in place of P06."


def qualified(client, **final):
    """P05 is fifth by three points."""
    cup = Cup(7, [{"kind": "rounds"}, {"kind": "final", **final}])
    cup.society.sign_in(client)
    cup.start_round()
    cup.finish_round(SCORES)
    return cup


def penalise(cup, name, amount=10):
    return cup.do(give_penalty, data={"entrant": cup.id_of(name), "amount": amount, "reason": "Signals"})


def without_the_fifth(client):
    """A penalty has put P06 into the final, which is out."""
    cup = qualified(client)
    penalty = penalise(cup, "P05")
    cup.start_round()
    return cup, penalty


def penalties_of(cup, name):
    return [row.penalty for phase in cup.standings.phases for row in phase.records if row.entrant == cup.id_of(name)]


def api(client, cup, method, path, body=None):
    return call(client, method, f"clubs/aces/tournaments/{cup.tournament.pk}/{path}", body, cup.society.token("owner"))


@pytest.mark.parametrize(("amount", "fifth", "counted"), [(10, "P06", [-10]), (2, "P05", [0, -2])])
def test_a_finalists_penalty_counts_once_when_the_final_is_drawn_again(client, amount, fifth, counted):
    cup = qualified(client)
    cup.start_round()
    penalise(cup, "P05", amount)
    cup.do(recall_round, round_number=2)
    assert penalties_of(cup, "P05") == [-amount]
    cup.start_round()
    assert (cup.names_at(1)[4], penalties_of(cup, "P05")) == (fifth, counted)


@pytest.mark.slow
def test_a_penalty_that_cost_the_final_does_not_follow_its_player_to_a_placement_table():
    cup = Cup(10, [{"kind": "rounds"}, {"kind": "final", "placement": True}])
    cup.start_round()
    cup.finish_round(
        dict(zip(cup.names_at(1) + cup.names_at(2), (20, 10, 1, -11, -20, 30, 8, -2, -16, -20), strict=True))
    )
    cup.start_round()
    fifth = cup.names_at(1)[4]
    penalise(cup, fifth)
    cup.do(recall_round, round_number=2)
    cup.start_round()
    assert (fifth in cup.names_at(2), penalties_of(cup, fifth)) == (True, [-10, 0])


@pytest.mark.parametrize(("decision", "rounds"), [("stand", 2), slow("redraw", 1)])
def test_revoking_a_penalty_after_the_cut_asks_first(client, decision, rounds):
    cup, penalty = without_the_fifth(client)
    asked = open_form(client, cup.url + "penalties/", f"{cup.url}penalties/{penalty.pk}/revoke/").send()
    assert "Would make the cut: P05 Would miss the cut: P06" in words(asked)
    assert penalties_of(cup, "P05") == [-10]
    forms_on(client, asked)[0].send(decision=decision)
    assert (penalties_of(cup, "P05"), len(cup.event.rounds)) == ([0], rounds)
    for page in ("standings/", "bracket/"):
        assert (STANDS in words(client.get(cup.public + page))) == (decision == "stand")


def test_a_cut_that_stands_names_no_hidden_entrant(client):
    cup, penalty = without_the_fifth(client)
    cup.tournament.entrants.filter(name="P05").update(hidden=True)
    cup.do(revoke_penalty, penalty_id=penalty.pk)
    page = words(client.get(cup.public + "standings/"))
    assert f"Hidden {cup.id_of('P05')} would now go on" in page
    assert "P05" not in page


@pytest.mark.slow
def test_a_choice_holds_only_for_the_consequences_that_were_shown(client):
    cup, penalty = without_the_fifth(client)
    [choice] = forms_on(client, client.post(f"{cup.url}penalties/{penalty.pk}/revoke/"))
    cup.play(cup.event.in_play.tables[0], facts())
    again = words(choice.send(decision="redraw"))
    assert "the consequences have changed" in again
    assert "Round 2 has begun, so it cannot be drawn again." in again
    assert penalties_of(cup, "P05") == [-10]


@pytest.mark.slow
def test_a_penalty_that_takes_the_title_away_is_shown_first_and_keeps_what_was_typed(client):
    cup = qualified(client)
    cup.start_round()
    cup.finish_round({"P01": 5, "P02": 1, "P03": -1, "P04": -2, "P05": -3})
    asked = open_form(client, cup.url + "penalties/").send(entrant=cup.id_of("P01"), amount=5, reason="Signals")
    assert "The champion would change: P01 → P02" in words(asked)
    forms_on(client, asked)[0].send(decision="save")
    assert [str(one) for one in cup.standings.champions] == ["P02"]


def test_a_script_that_sends_no_choice_lets_the_cut_stand_and_can_preview_or_redraw(client):
    cup, penalty = without_the_fifth(client)
    path = f"penalties/{penalty.pk}/"
    seen = api(client, cup, "DELETE", path + "?preview=true").json()
    assert (seen["gains_place"], seen["needs_decision"], penalties_of(cup, "P05")) == ([cup.id_of("P05")], True, [-10])
    assert refusal(api(client, cup, "DELETE", path + "?redraw=maybe")) == (400, ("redraw", "not_true_or_false"))
    assert api(client, cup, "DELETE", path).status_code == 204
    assert (cup.names_at(1)[4], cup.society.club.audit.first().action) == ("P06", "cut_kept")
    first, _ = call(client, "GET", f"tournaments/{cup.tournament.key}/standings/").json()["phases"]
    assert first["cut_stands"] == {"gains_place": [cup.id_of("P05")], "loses_place": [cup.id_of("P06")], "level": []}


@pytest.mark.slow
def test_a_redraw_that_comes_too_late_changes_nothing(client):
    cup, penalty = without_the_fifth(client)
    cup.play(cup.event.in_play.tables[0], facts())
    answer = api(client, cup, "DELETE", f"penalties/{penalty.pk}/", {"redraw": True})
    assert (refusal(answer), penalties_of(cup, "P05")) == ((409, (None, "round_has_results")), [-10])


def test_consequences_are_measured_against_who_sits_and_not_against_the_last_standings(client):
    cup, penalty = without_the_fifth(client)
    cup.do(revoke_penalty, penalty_id=penalty.pk)

    def amended(**changes):
        totals = [(SCORES | changes)[name] for name in cup.names_at(1, 1)]
        found = cup.do(amend_table, round_number=1, number=1, data={"totals": totals, "reason": "x", "preview": True})
        return [str(one) for one in found.gains_place], [str(one) for one in found.loses_place], found.needs_decision

    assert amended(P05=1, P06=4) == ([], [], False)
    assert amended(P01=51, P02=39) == (["P05"], ["P06"], False)
    assert amended(P04=0, P01=70) == (["P05"], ["P04"], True)


@pytest.mark.slow
@pytest.mark.parametrize("played", [False, True])
def test_a_finalist_who_goes_home_is_no_cut_that_was_left_to_stand(client, played):
    cup = qualified(client)
    table = cup.start_round().tables[0]
    if played:
        cup.play(table, facts())
    cup.withdraw("P02")
    assert "cut stand" not in words(client.get(cup.public + "standings/"))
