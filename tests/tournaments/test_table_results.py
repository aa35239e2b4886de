"""Whatever anyone scored stays theirs, on the pad, on paper or by amendment, and each step can be taken back."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from scoring.services.games import end_game
from tests.builders import call, facts, misdeal, refusal
from tests.marks import slow
from tests.tournament_builders import Cup
from tournaments.models import Table
from tournaments.moments import record_of
from tournaments.services.decisions import give_penalty
from tournaments.services.draws import draw_next_round
from tournaments.services.entrants import change_entrant
from tournaments.services.rounds import run_clock, sign_sheet
from tournaments.services.seats import refill_table
from tournaments.services.tournaments import change_tournament
from tournaments.services.ways_back import steps_of, undo_step

pytestmark = pytest.mark.django_db

WITH_A_POT = {"preset": "unit", "misdeal_cost": 3}
A_FINAL = [{"kind": "rounds"}, {"kind": "final", "min_deals": 5}]
LATE_SHEET = [40, 20, -10, -20, -30]


class Script(Cup):
    """Directs through the API."""

    def __init__(self, client, *arguments, **settings):
        super().__init__(*arguments, **settings)
        self.client = client

    def ask(self, method, path, body=None):
        return self.society.api(self.client, method, f"tournaments/{self.tournament.pk}/{path}", body)

    def tell(self, method, path, body=None):
        answer = self.ask(method, path, body)
        assert answer.status_code < 300, answer.content
        return answer.content and answer.json()

    def paper(self, totals, table=1, round_number=1):
        self.tell("PUT", f"rounds/{round_number}/tables/{table}/paper/", {"totals": totals})

    def amend(self, totals, table=1, **more):
        return self.tell("POST", f"rounds/1/tables/{table}/amend/", {"totals": totals, "reason": "Late", **more})

    def confirm(self, round_number=1):
        self.tell("POST", f"rounds/{round_number}/confirm/", {"override": True})

    def undo(self, action):
        """From the record: the latest such step that has not been undone."""
        steps = steps_of(self.by, self.event, record_of(self.tournament).filter(action=action))
        self.do(undo_step, step_id=next(one for one in steps if not (one.is_undone or one.is_an_undo)).entry.pk)

    def rows(self, *columns):
        standings = self.standings
        return {
            standings.event.entrants[row.record.entrant].name: tuple(getattr(row.record, one) for one in columns)
            for row in standings.phases[0].rows
        }

    def everything(self):
        """All that a director, a pad and the public can read, but for what only counts changes."""
        rounds = self.tell("GET", "rounds/")["results"]
        games = [
            call(self.client, "GET", f"games/{table['game']['id']}/", token=table["game"]["token"]).json()
            for one in rounds
            for table in one["tables"]
            if "game" in table
        ]
        sheets = [{name: game[name] for name in game.keys() - {"revision", "changed_at"}} for game in games]
        return rounds, sheets, [phase.rows for phase in self.standings.phases]


def lose_a_player(cup, *deals):
    """Seat 0 of table 1 leaves after these deals, and a substitute sits down."""
    cup.play(cup.start_round().tables[0], *deals)
    cup.withdraw(leaver := cup.names_at(1)[0])
    cup.do(refill_table, round_number=1, number=1, data={"substitute": "Spare"})
    return leaver


@pytest.mark.parametrize("amended", [False, True])
def test_a_leaver_keeps_what_a_typed_sheet_gives_them(client, amended):
    cup = Script(client, 5)
    leaver = lose_a_player(cup)
    if amended:
        cup.confirm()
    (cup.amend if amended else cup.paper)([12, 3, -1, -4, -8, -2])
    rows = cup.rows("total", "placing", "deals")
    assert rows.pop(leaver) == (12, 4, 1)
    assert sorted(rows.values()) == [(-8, 0, 5), (-4, 1, 5), (-1, 2, 5), (3, 3, 5)]


def test_a_leaver_keeps_the_cost_of_a_misdeal_that_was_all_they_played(client):
    cup = Script(client, 5, rules=WITH_A_POT)
    leaver = lose_a_player(cup, misdeal(0))
    cup.play(cup.event.in_play.tables[0], facts(declarer=1, sitting_out=[0]))
    assert cup.rows("total", "deals")[leaver] == (-3, 0)


@pytest.mark.slow
def test_someone_who_was_moved_keeps_what_they_scored_at_both_tables(client):
    cup = Script(client, 11)
    cup.start_round()
    cup.withdraw(cup.names_at(1)[0])
    mover = cup.names_at(2)[0]
    cup.do(refill_table, round_number=1, number=1, data={"entrant": cup.id_of(mover)})
    cup.paper([None, -1, -1, -1, -1, 4])
    cup.paper([10, -2, -2, -2, -2, -2], table=2)
    assert cup.rows("total", "table")[mover] == (14, 1)


@pytest.mark.slow
def test_only_a_leavers_total_may_be_left_out_and_it_then_stays_as_it_is(client):
    cup = Script(client, 5, rules="unit")
    leaver = lose_a_player(cup, facts())
    refused = cup.ask("PUT", "rounds/1/tables/1/paper/", {"totals": [0, None, 0, 0, 0, 0]})
    assert refusal(refused) == (400, ("totals", "bad_totals"))
    cup.paper([None, -6, 0, 0, 0, 0])
    assert cup.rows("total", "deals")[leaver] == (6, 1)


@pytest.mark.parametrize("saved", [0, slow(2)])
def test_an_amended_sheet_counts_exactly_as_a_paper_one(client, saved):
    columns = ("total", "deals", "placing", "table_wins", "best_game", "contracts_made", "opponents")
    results, society = [], None
    for amended in (False, True):
        cup = Script(client, 10, A_FINAL, society=society)
        society = cup.society
        cup.play(cup.start_round().tables[0], *[facts()] * saved)
        late = cup.names_at(1)
        cup.paper([9, 4, 0, -5, -8], table=2)
        if amended:
            cup.confirm()
            foreseen = cup.amend(LATE_SHEET, preview=True)
            assert foreseen == cup.amend(LATE_SHEET)
        else:
            cup.paper(LATE_SHEET)
            cup.confirm()
        results.append(cup.rows(*columns))
        assert not cup.event.rounds[0].tables[0].stopped_early
        cup.start_round()
        assert cup.names_at(1)[:2] == late[:2]
    assert results[0] == results[1]
    assert [results[1][name][:3] for name in late] == [(40, 5, 4), (20, 5, 3), (-10, 5, 2), (-20, 5, 1), (-30, 5, 0)]


def test_a_typed_sheet_gives_a_latecomer_no_deal_that_was_played_before_they_came(client):
    cup = Script(client, 5)
    cup.play(cup.start_round().tables[0], *[facts()] * 4)
    cup.arrive("Late")
    cup.paper([5, -1, -1, -1, -1, -1])
    assert [one.deals for one in cup.event.in_play.tables[0].sitters] == [5, 5, 5, 5, 5, 1]


@pytest.mark.parametrize("saved", [slow(0), 2, slow(5)])
def test_taking_a_paper_sheet_back_leaves_the_table_as_it_was(client, saved):
    cup = Script(client, 5, rules=WITH_A_POT)
    table = cup.start_round().tables[0]
    cup.do(run_clock, round_number=1, running=True)
    cup.play(table, *[facts()] * max(saved - 1, 0), misdeal(2), *[facts()] * (saved == 5))
    sign_sheet(game=table.game, data={"entrant": table.sitters[1].entrant.pk, "dispute": "Deal 1 was lost"})
    before = cup.everything()
    cup.paper([9, 1, 0, -4, -6])
    cup.paper([1, 9, 0, -4, -6])
    for _ in range(2):
        assert cup.ask("DELETE", "rounds/1/tables/1/paper/").status_code == 204
        assert cup.everything() == before
    if saved < 5:
        cup.play(cup.event.in_play.tables[0], facts())


@pytest.mark.slow
def test_a_paper_sheet_of_a_confirmed_round_is_taken_back_only_after_reopening_it(client):
    cup = Script(client, 5)
    cup.start_round()
    before = cup.everything()
    cup.finish_round()
    assert refusal(cup.ask("DELETE", "rounds/1/tables/1/paper/")) == (409, (None, "round_not_in_play"))
    cup.tell("DELETE", "rounds/1/confirm/")
    cup.tell("DELETE", "rounds/1/tables/1/paper/")
    assert cup.everything() == before
    cup.tell("DELETE", "rounds/1/")


def test_reopening_a_round_leaves_every_kind_of_table_as_it_was(client):
    cup = Script(client, 20, rules=WITH_A_POT)
    finished, unfinished, ended, _ = cup.start_round().tables
    cup.do(run_clock, round_number=1, running=True)
    cup.play(finished, *[facts()] * 5)
    cup.play(unfinished, facts(), misdeal(1))
    cup.play(ended, misdeal(1))
    end_game(game=ended.game)
    cup.paper([4, -1, -1, -1, -1], table=4)
    before = cup.everything()
    cup.confirm()
    for _ in range(2):
        assert cup.ask("DELETE", "rounds/1/confirm/").status_code == 204
        assert cup.everything() == before
    cup.play(cup.event.in_play.tables[1], *[facts()] * 4)
    cup.tell("POST", "rounds/1/confirm/", {})


def test_reopening_drops_a_draft_and_is_refused_once_a_later_round_is_out(client):
    cup = Script(client, 5)
    cup.start_round()
    cup.finish_round()
    cup.do(draw_next_round, data={})
    assert refusal(cup.ask("DELETE", "rounds/2/confirm/")) == (409, (None, "round_not_confirmed"))
    cup.tell("DELETE", "rounds/1/confirm/")
    assert [one.round.state for one in cup.event.rounds] == ["released"]
    cup.confirm()
    cup.start_round()
    assert refusal(cup.ask("DELETE", "rounds/1/confirm/")) == (409, (None, "later_round_out"))


@pytest.mark.slow
def test_reopening_a_final_takes_the_crown_back(client):
    cup = Script(client, 5, A_FINAL)
    cup.play_to_the_end()
    cup.tell("DELETE", "rounds/2/confirm/")
    assert (cup.event.finished, cup.standings.champions) == (False, [])


@pytest.mark.parametrize("undone", ["confirm/", slow("tables/1/paper/")])
def test_a_table_that_plays_on_loses_who_has_left_and_gains_who_has_come(client, undone):
    cup = Script(client, 5)
    cup.play(cup.start_round().tables[0], facts())
    leaver, *others = cup.names_at(1)
    cup.confirm() if undone == "confirm/" else cup.paper([0] * 5)
    cup.withdraw(leaver)
    cup.arrive("Late")
    cup.tell("DELETE", f"rounds/1/{undone}")
    assert cup.names_at(1) == [*others, "Late"]
    assert (cup.rows("deals")[leaver], cup.event.in_play.tables[0].game.length) == ((1,), 5)


@pytest.mark.slow
def test_an_amended_table_stays_finished_in_a_reopened_round_until_its_amendment_is_taken_back(client):
    cup = Script(client, 5)
    cup.play(cup.start_round().tables[0], facts())
    before = cup.everything()
    cup.confirm()
    cup.amend(LATE_SHEET)
    cup.tell("DELETE", "rounds/1/confirm/")
    table = cup.event.in_play.tables[0]
    assert (table.game.locked, [one.total for one in table.sitters]) == (True, LATE_SHEET)
    cup.tell("DELETE", "rounds/1/tables/1/amend/")
    assert cup.everything() == before


@pytest.mark.parametrize("on_paper", [False, slow(True)])
def test_amendments_are_taken_back_one_at_a_time(client, on_paper):
    cup = Script(client, 5)
    cup.play(cup.start_round().tables[0], facts())
    if on_paper:
        cup.paper([4, -1, -1, -1, -1])
    cup.confirm()
    states = []
    for totals in (LATE_SHEET, LATE_SHEET[::-1]):
        states.append(cup.everything())
        cup.amend(totals)
    for state in reversed(states):
        cup.tell("DELETE", "rounds/1/tables/1/amend/")
        assert cup.everything() == state
    assert refusal(cup.ask("DELETE", "rounds/1/tables/1/amend/")) == (409, (None, "not_amended"))


@pytest.mark.parametrize(("redraw", "rounds"), [("true", 1), slow("false", 2)])
def test_taking_back_an_amendment_that_made_the_cut_asks_what_becomes_of_the_cut(client, redraw, rounds):
    cup = Script(client, 6, A_FINAL)
    cup.start_round()
    names = cup.names_at(1)
    cup.paper([5, 3, 1, -1, -3, -5])
    cup.confirm()
    cup.amend([5, 3, 1, -1, -5, -3])
    cup.start_round()
    path = "rounds/1/tables/1/amend/"
    foreseen = cup.tell("DELETE", path + "?preview=true")
    assert (foreseen["gains_place"], foreseen["loses_place"]) == ([cup.id_of(names[4])], [cup.id_of(names[5])])
    assert refusal(cup.ask("DELETE", path)) == (400, ("redraw", "decision_needed"))
    assert cup.rows("total")[names[4]] == (-5,)
    cup.tell("DELETE", f"{path}?redraw={redraw}")
    assert (cup.rows("total")[names[4]], len(cup.event.rounds)) == ((-3,), rounds)


@pytest.mark.slow
def test_the_record_undoes_sheets_confirming_and_reopening_one_step_after_another(client):
    cup = Script(client, 10, rules=WITH_A_POT)
    for table in cup.start_round().tables:
        cup.play(table, facts(), misdeal(2))
    steps = [
        ("paper_sheet", lambda: cup.paper([4, -1, -1, -1, -1])),
        ("paper_sheet", lambda: cup.paper([-4, 1, 1, 1, 1])),
        ("round_forced", cup.confirm),
        ("table_amended", lambda: cup.amend(LATE_SHEET)),
        ("round_drawn", lambda: cup.do(draw_next_round, data={})),
        ("round_reopened", lambda: cup.tell("DELETE", "rounds/1/confirm/")),
    ]
    states = []
    for _, step in steps:
        states.append(cup.everything())
        step()
    for action, _ in reversed(steps):
        cup.undo(action)
        assert cup.everything() == states.pop(), action


@pytest.mark.slow
def test_undoing_an_amendment_brings_back_the_final_that_it_took_back(client):
    cup = Script(client, 6, A_FINAL)
    cup.start_round()
    cup.paper([5, 3, 1, -1, -3, -5])
    cup.confirm()
    before = cup.start_round().seating, cup.rows("total")
    cup.amend([5, 3, 1, -1, -5, -3], redraw=True)
    cup.undo("table_amended")
    assert (cup.event.in_play.seating, cup.rows("total")) == before


def test_what_a_release_stored_of_paper_sheets_amendments_and_stopped_tables_can_be_taken_back(client):
    cup = Script(client, 15)
    for table in (tables := cup.start_round().tables):
        cup.play(table, facts())
    end_game(game=tables[2].game)
    states = [cup.everything()]
    cup.paper([4, -1, -1, -1, -1])
    cup.confirm()
    states.append(cup.everything())
    cup.amend(LATE_SHEET)
    amended = cup.everything()
    Table.objects.update(typed=[], halted=False)
    migration = import_module("tournaments.migrations.0004_typed_sheets")
    migration.describe_sheets(apps, SimpleNamespace(connection=connection))
    assert cup.everything() == amended
    cup.tell("DELETE", "rounds/1/tables/1/amend/")
    assert cup.everything() == states.pop()
    cup.tell("DELETE", "rounds/1/confirm/")
    cup.tell("DELETE", "rounds/1/tables/1/paper/")
    assert cup.everything() == states.pop()


@pytest.mark.slow
def test_a_penalty_stays_apart_from_a_paper_sheet_and_its_taking_back(client):
    cup = Script(client, 5)
    cup.start_round()
    first = cup.names_at(1)[0]
    cup.do(give_penalty, data={"entrant": cup.id_of(first), "amount": 3, "reason": "Late"})
    cup.paper([4, -1, -1, -1, -1])
    assert cup.rows("total")[first] == (1,)
    cup.tell("DELETE", "rounds/1/tables/1/paper/")
    assert cup.rows("total")[first] == (-3,)


def test_changing_the_minutes_a_deal_moves_the_pads_deadlines_with_the_boards():
    cup = Cup(11)
    cup.start_round()
    cup.do(run_clock, round_number=1, running=True)
    cup.do(change_tournament, data={"minutes_a_deal": 10})
    state = cup.event.in_play
    ends = [state.ends_at, *(table.game.deadline for table in state.tables)]
    assert [end - state.round.clock_started_at for end in ends] == [timedelta(minutes=n) for n in (50, 50, 60)]


def test_a_university_is_respelt_for_all_its_players_but_joining_it_takes_its_spelling(client):
    cup = Script(client, 0)
    cup.arrive(*({"name": name, "team": team} for name, team in [("A", "kaist"), ("B", "Kaist"), ("C", "SNU")]))
    cup.do(change_entrant, entrant_id=cup.id_of("A"), data={"team": "KAIST"})
    cup.do(change_entrant, entrant_id=cup.id_of("C"), data={"team": "kaist"})
    assert [one.team for one in cup.event.entrants.values()] == ["KAIST"] * 3
    cup.undo("university_respelt")
    assert [one.team for one in cup.event.entrants.values()] == ["kaist"] * 3
