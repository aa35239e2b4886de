"""What goes wrong on a tournament day, and the right outcome."""

from datetime import timedelta

import pytest

from clubs.jobs import run_job
from clubs.models import Job
from common.refusals import Refusal
from scoring.models import Game
from tests.builders import call, codes, facts, refusal
from tests.tournament_builders import Cup
from tournaments.services import amendments, decisions, draws, rounds, seats
from tournaments.services.tournaments import change_tournament, delete_tournament

pytestmark = pytest.mark.django_db

ONE_ROUND_AND_A_FINAL = [{"kind": "rounds"}, {"kind": "final"}]


def refused(cup, service, **arguments):
    with pytest.raises(Refusal) as caught:
        cup.do(service, **arguments)
    return {code for _, code in codes(caught)}


def table_of(cup, phase=-1):
    standings = cup.standings
    named = standings.event.entrants
    return [(row.rank, named[row.record.entrant].name, row.record.total) for row in standings.phases[phase].rows]


def qualify(cup, first=(20, 10, 1, -11, -20), second=(30, 8, -2, -16, -20)):
    """Plays one round of two tables with these totals, and returns the names at each."""
    cup.start_round()
    one, other = cup.names_at(1), cup.names_at(2)
    cup.finish_round(dict(zip(one + other, first + second, strict=True)))
    return one, other


def test_sixty_three_sit_at_nine_fives_and_three_sixes_and_play_five_deals_each():
    tables = Cup(63, teams=8).start_round().tables
    assert [(len(table.present), table.game.length) for table in tables] == [(5, 5)] * 9 + [(6, 6)] * 3


def test_the_same_seed_gives_the_same_draw_and_another_seed_another():
    cup = Cup(25)
    drawn = []
    for seed in (7, 8, 7):
        cup.do(draws.draw_next_round, data={"seed": seed})
        drawn.append(cup.event.draft.seating)
    assert drawn[0] == drawn[2] != drawn[1]


def test_a_draft_lists_its_compromises_and_can_be_changed_before_anyone_sees_it():
    cup = Cup(10, teams=4)
    cup.do(draws.draw_next_round, data={})
    assert {one.kind for one in draws.compromises_of(cup.event, cup.event.draft)} == {"team"}
    one, other = cup.names_at(1)[0], cup.names_at(2)[0]
    cup.do(draws.swap_in_draft, round_number=1, data={"one": cup.id_of(one), "other": cup.id_of(other)})
    assert (cup.names_at(1)[0], cup.names_at(2)[0], cup.event.released) == (other, one, [])
    assert refused(cup, draws.release_round, round_number=1, seen=0) == {"draft_replaced"}
    cup.arrive("Late")
    assert refused(cup, draws.release_round, round_number=1) == {"stale_draft"}


def test_a_large_field_is_drawn_by_the_worker():
    cup = Cup(105, [{"kind": "rounds"}])
    assert cup.do(draws.draw_next_round, data={}).state == "drawing"
    run_job(Job.objects.get(task="draw").pk)
    assert (cup.event.draft.round.progress, len(cup.event.draft.tables)) == (100, 21)


def test_a_latecomer_is_a_sixth_and_nobody_else_moves():
    cup = Cup(10)
    before = cup.start_round().seating
    cup.arrive("Late")
    state = cup.event.in_play
    assert state.seating == [before[0], [*before[1], cup.id_of("Late")]]
    assert [table.game.length for table in state.tables] == [5, 6]


def test_one_withdrawal_covers_later_rounds_and_keeps_the_deals_played():
    cup = Cup(11)
    table = cup.start_round().tables[1]
    leaver = cup.names_at(2)[0]
    cup.play(table, facts(sitting_out=[5]))
    cup.withdraw(leaver)
    assert cup.event.in_play.tables[1].game.length == 5
    cup.do(rounds.confirm_round, round_number=1, data={"override": True})
    assert cup.id_of(leaver) not in sum(cup.start_round().seating, [])  # noqa: RUF017
    assert table_of(cup)[0] == (1, leaver, 6)


def test_a_table_of_four_is_refilled_from_a_six_or_by_an_unranked_substitute():
    cup = Cup(11)
    cup.start_round()
    for leaver in cup.names_at(1)[:2]:
        cup.withdraw(leaver)
    mover = cup.names_at(2)[0]
    for data in ({"entrant": cup.id_of(mover)}, {"substitute": "Helper"}):
        cup.do(seats.refill_table, round_number=1, number=1, data=data)
    assert (cup.names_at(1)[3:], len(cup.names_at(2))) == ([mover, "Helper"], 5)
    assert [table.game.length for table in cup.event.in_play.tables] == [5, 5]
    assert len(table_of(cup)) == 9
    assert refused(cup, seats.refill_table, round_number=1, number=1, data={"substitute": "X"}) == {"table_not_short"}


def test_a_latecomer_on_zero_does_not_make_a_cut_that_needs_deals():
    cup = Cup(10, [{"kind": "rounds"}, {"kind": "final", "min_deals": 5}])
    one, other = qualify(cup, (40, -7, -9, -11, -13), (46, -8, -10, -12, -16))
    cup.arrive("Late")
    assert table_of(cup)[2] == (3, "Late", 0)
    cup.start_round()
    assert cup.names_at(1) == [other[0], one[0], one[1], other[1], one[2]]


def test_an_unfinished_table_is_named_and_overriding_flags_it():
    cup = Cup(10)
    first, second = cup.start_round().tables
    cup.play(first, *[facts()] * 5)
    cup.play(second, facts())
    assert refused(cup, draws.draw_next_round, data={}) == {"round_in_play"}
    with pytest.raises(Refusal, match=r"disputed: 2\."):
        cup.do(rounds.confirm_round, round_number=1, data={})
    assert not Game.objects.filter(locked=True).exists()
    cup.do(rounds.confirm_round, round_number=1, data={"override": True})
    tables = cup.event.rounds[0].tables
    assert [(t.stopped_early, t.game.locked, t.sitters[0].total) for t in tables] == [
        (False, True, 30),
        (True, True, 6),
    ]


def test_extra_time_changes_one_clock_and_a_larger_table_has_longer():
    cup = Cup(16)
    cup.start_round()
    cup.do(rounds.run_clock, round_number=1, running=True)
    cup.do(rounds.give_time, round_number=1, number=2, minutes=5)
    state = cup.event.in_play
    left = [table.game.deadline - state.round.clock_started_at for table in state.tables]
    assert left == [timedelta(minutes=minutes) for minutes in (35, 40, 42)]


def test_a_penalty_reaches_standings_swiss_seating_and_the_cut_and_can_be_revoked():
    cup = Cup(10, [{"kind": "swiss", "rounds": 2}, {"kind": "final"}])
    _, other = qualify(cup)
    data = {"entrant": cup.id_of(other[0]), "amount": 99, "reason": "Signalling", "key": "once"}
    penalty = cup.do(decisions.give_penalty, data=data)
    cup.do(decisions.give_penalty, data=data)
    standings = cup.standings
    assert (table_of(cup)[-1], standings.phases[0].rows[-1].record.penalty) == ((10, other[0], -69), -99)
    assert draws.next_field(cup.event).entrants[-1] == data["entrant"]
    assert data["entrant"] not in standings.cut_after(standings.phases[0]).ways
    cup.do(decisions.revoke_penalty, penalty_id=penalty.pk)
    assert table_of(cup)[0] == (1, other[0], 30)


@pytest.mark.parametrize("gone_before_the_draw", [True, False])
def test_the_next_in_line_replaces_a_qualifier_who_has_gone_home(gone_before_the_draw):
    cup = Cup(10, ONE_ROUND_AND_A_FINAL)
    one, other = qualify(cup)
    if not gone_before_the_draw:
        cup.start_round()
    cup.withdraw(one[0])
    state = cup.event.in_play or cup.start_round()
    assert [(s.entrant.name, s.place.way) for s in state.tables[0].present if s.place.way != "rank"] == [
        (other[2], "promoted")
    ]


def test_a_finalist_on_a_loss_ranks_above_everyone_else_and_the_qualifying_table_stands():
    cup = Cup(10, [{"kind": "rounds"}, {"kind": "final", "carry_over": True}])
    one, other = qualify(cup)
    qualifying = table_of(cup)
    cup.start_round()
    cup.finish_round({other[0]: -90, one[2]: 90})
    overall = [(finish.rank, finish.entrant.name, finish.row.record.total) for finish in cup.standings.overall]
    assert (overall[0], overall[4], overall[5]) == ((1, one[2], 91), (5, other[0], -60), (6, other[2], -2))
    assert table_of(cup, 0) == qualifying


@pytest.mark.parametrize("lot", [True, False])
def test_a_tie_at_the_cut_waits_for_a_lot_or_a_ruling(lot):
    cup = Cup(10, ONE_ROUND_AND_A_FINAL)
    one, other = qualify(cup, second=(20, 10, 1, -11, -20))
    assert refused(cup, draws.draw_next_round, data={}) == {"tie_at_cut"}
    level = [cup.id_of(other[2]), cup.id_of(one[2])]
    assert refused(cup, decisions.settle_tie, data={"entrants": level[:1], "lot": True}) == {"not_a_tie"}
    ruling = cup.do(decisions.settle_tie, data={"entrants": level, "lot": lot, "reason": "Play-off"})
    assert lot or ruling.order == level
    assert cup.start_round().seating[0][4] == ruling.order[0]
    assert [(row.rank, row.tie_break) for row in cup.standings.phases[0].rows[4:6]] == [
        (5, ruling.kind),
        (6, ruling.kind),
    ]


@pytest.mark.parametrize("redraw", [True, False])
def test_a_wrong_score_after_the_cut_shows_who_would_change_before_the_director_decides(redraw):
    cup = Cup(10, ONE_ROUND_AND_A_FINAL)
    one, other = qualify(cup)
    cup.start_round()
    amend = {"round_number": 1, "number": 2}
    data = {"totals": [30, 8, 2, -20, -20], "reason": "Miscopied"}
    before = table_of(cup, 0)
    seen = cup.do(amendments.amend_table, **amend, data=data | {"preview": True})
    assert ([str(who) for who in seen.gains_place], [str(who) for who in seen.loses_place]) == ([other[2]], [one[2]])
    assert refused(cup, amendments.amend_table, **amend, data=data) == {"decision_needed"}
    assert table_of(cup, 0) == before

    cup.do(amendments.amend_table, **amend, data=data | {"redraw": redraw})
    assert cup.society.club.audit.first().action == ("cut_redone" if redraw else "cut_kept")
    cup.event.in_play or cup.start_round()
    assert cup.names_at(1)[4] == (other[2] if redraw else one[2])


def test_a_paper_sheet_replaces_what_a_dead_phone_had_saved_and_shuts_it_out(client):
    cup = Cup(5)
    table = cup.start_round().tables[0]
    cup.play(table, facts())
    assert refused(cup, rounds.take_paper_sheet, round_number=1, number=1, totals=[1] * 5) == {"scores_not_zero"}
    cup.do(rounds.take_paper_sheet, round_number=1, number=1, totals=[9, 1, 0, -4, -6])
    assert [(s.total, s.deals) for s in cup.event.in_play.tables[0].sitters] == [(t, 5) for t in (9, 1, 0, -4, -6)]
    late = {"key": "late", "number": 2, "insert": True, **facts()}
    answer = call(client, "POST", f"games/{table.game.public_id}/deals/", late, table.game.token)
    assert refusal(answer) == (409, (None, "game_locked"))


def test_a_signature_holds_only_for_the_sheet_that_was_seen(client):
    cup = Cup(5)
    table = cup.start_round().tables[0]
    cup.play(table, *[facts()] * 5)
    signing = {"entrant": table.sitters[1].entrant.pk, "sheet": cup.event.in_play.tables[0].sheet_digest}
    rounds.sign_sheet(game=table.game, data=signing)
    assert cup.event.in_play.tables[0].is_signed
    call(client, "PATCH", f"games/{table.game.public_id}/deals/d1/", {"version": 1, "points": 3}, table.game.token)
    assert not cup.event.in_play.tables[0].is_signed
    with pytest.raises(Refusal, match="has changed"):
        rounds.sign_sheet(game=table.game, data=signing)
    rounds.sign_sheet(game=table.game, data=signing | {"dispute": "Deal 1 was made"})
    assert refused(cup, rounds.confirm_round, round_number=1, data={}) == {"tables_unfinished"}


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("DELETE", "", None),
        ("POST", "again/", {}),
        ("POST", "token/", None),
        ("POST", "reopen/", {"length": 9}),
        ("POST", "adjustments/", {"key": "a", "seat": 0, "amount": 9, "reason": "x"}),
        ("PUT", "rules/", {"rules": "flat"}),
        ("PUT", "players/", {"players": list("ABCDE")}),
        ("PUT", "seating/", {"seating": [{"seat": 5, "name": "F"}]}),
    ],
)
def test_a_tables_code_keeps_score_and_does_nothing_else(client, method, path, body):
    game = Cup(5).start_round().tables[0].game
    answer = call(client, method, f"games/{game.public_id}/{path}", body, game.token)
    assert refusal(answer) == (409, (None, "game_managed"))


def test_a_table_cannot_slip_in_an_extra_deal(client):
    cup = Cup(5)
    table = cup.start_round().tables[0]
    cup.play(table, *[facts()] * 5)
    extra = {"key": "x", "number": 1, "insert": True, **facts()}
    answer = call(client, "POST", f"games/{table.game.public_id}/deals/", extra, table.game.token)
    assert refusal(answer) == (409, (None, "round_complete"))


def test_what_has_been_published_stays_but_rounds_to_come_can_change():
    cup = Cup(10)
    qualify(cup)
    assert refused(cup, change_tournament, data={"tie_breaks": [], "rules": "flat"}) == {"already_published"}
    assert refused(cup, change_tournament, data={"stages": "swiss"}) == {"stage_begun"}
    cup.do(change_tournament, data={"stages": ONE_ROUND_AND_A_FINAL})
    assert cup.start_round().stage.kind == "final"


def test_an_option_that_is_newer_than_a_tournament_is_no_change_to_its_published_rules():
    cup = Cup(10)
    qualify(cup)
    older = {name: value for name, value in cup.event.tournament.options.items() if name != "double_bid_20"}
    cup.society.club.tournaments.update(options=older)
    cup.tournament.refresh_from_db()
    cup.do(change_tournament, data={"name": "Autumn Cup", "rules": older})
    assert cup.event.tournament.name == "Autumn Cup"


def test_universities_are_ranked_by_their_best():
    cup = Cup(0, team_best=2)
    cup.arrive(*({"name": name, "team": name[0]} for name in ("A1", "A2", "A3", "B1", "B2", "C1")))
    cup.start_round()
    cup.finish_round({"A1": 9, "A2": 1, "A3": -40, "B1": 6, "B2": 5, "C1": 19})
    assert [(row.rank, row.team, row.total) for row in cup.standings.teams] == [
        (1, "B", 11),
        (2, "A", 10),
        (None, "C", 19),
    ]


@pytest.mark.parametrize("whole_club", [True, False])
def test_deleting_a_tournament_or_its_club_leaves_no_game(whole_club):
    cup = Cup(10)
    qualify(cup)
    cup.society.club.delete() if whole_club else cup.do(delete_tournament)
    assert not Game.objects.exists()
