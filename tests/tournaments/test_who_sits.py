"""Who sits and who may go on, when people come late, leave and come back."""

import pytest

from common.refusals import Refusal
from tests.builders import call, codes, facts
from tests.marks import slow
from tests.tournament_builders import Cup
from tournaments.programme import programme_of
from tournaments.services import decisions, draws, entrants, reopening, rounds, seats

pytestmark = pytest.mark.django_db

FINAL = [{"kind": "rounds"}, {"kind": "final"}]
KNOCKOUT = [{"kind": "knockout"}, {"kind": "final"}]
SEMI_FINAL = [{"kind": "rounds"}, {"kind": "knockout", "size": 10}, {"kind": "final"}]


def refused(cup, service, **arguments):
    with pytest.raises(Refusal) as caught:
        cup.do(service, **arguments)
    return {code for _, code in codes(caught)}


def qualify(cup, *totals):
    """Plays a round with these totals at each table, and returns the names from the highest total down."""
    tables = cup.start_round().tables
    names = [name for table in tables for name in cup.names_at(table.number)]
    scores = dict(zip(names, [total for table in totals for total in table], strict=True))
    cup.finish_round(scores)
    return sorted(scores, key=lambda name: -scores[name])


def final_of_ten(stages=FINAL):
    cup = Cup(10, stages)
    order = qualify(cup, (20, 10, 1, -12, -19), (30, 8, -2, -16, -20))
    cup.start_round()
    return cup, order


def change(cup, name, **data):
    cup.do(entrants.change_entrant, entrant_id=cup.id_of(name), data=data)


def deal_at(cup, number, *out, times=1):
    """The first seat that plays wins 6."""
    table = cup.event.in_play.tables[number - 1]
    playing = [one.place.seat for one in table.present if one.entrant.name not in out][:5]
    cup.play(table, *[facts(playing=playing, declarer=playing[0], friend=playing[1])] * times)


def force(cup):
    cup.do(rounds.confirm_round, round_number=cup.event.in_play.number, data={"override": True})


def everything(cup):
    event = cup.event
    tables = [
        (
            table.game.length,
            table.game.over,
            list(table.game.seats.values_list("name", "away", "total")),
            [(one.entrant.name, one.place.left, one.place.way, one.place.replaces) for one in table.sitters],
        )
        for table in event.released[-1].tables
    ]
    ranks = [(one.rank, one.entrant.name) for one in cup.standings.overall]
    return tables, ranks, [(one.name, one.withdrawn) for one in event.entrants.values()]


def order_of(cup):
    return [one.entrant.name for one in cup.standings.overall]


def test_a_latecomer_sits_in_a_knockouts_first_round():
    cup = Cup(10, KNOCKOUT)
    cup.start_round()
    cup.arrive("Late")
    assert (cup.names_at(2)[5], cup.event.in_play.tables[1].game.length) == ("Late", 6)


@pytest.mark.slow
def test_a_latecomer_who_sat_out_every_deal_does_not_go_on_ahead_of_those_who_lost():
    cup = Cup(10, KNOCKOUT)
    cup.start_round()
    cup.arrive("Late")
    cup.do(rounds.take_paper_sheet, round_number=1, number=1, totals=[50, -11, -12, -13, -14])
    deal_at(cup, 2, "Late")
    force(cup)
    cut = cup.standings.cut_after(cup.standings.phases[0])
    assert cup.id_of("Late") not in {*cut.ways, *(one for tie in cut.ties for one in tie)}


@pytest.mark.parametrize(("stages", "next_round_is_out"), [(KNOCKOUT, False), slow(FINAL, False), slow(FINAL, True)])
def test_someone_whom_no_round_could_draw_is_not_checked_in(stages, next_round_is_out):
    cup = Cup(10, stages)
    qualify(cup, (20, 10, 1, -12, -19), (30, 8, -2, -16, -20))
    if next_round_is_out:
        cup.start_round()
    [late], _ = cup.do(entrants.add_entrants, people=[{"name": "Late"}])
    assert refused(cup, entrants.check_in, entrant_ids=[late.pk]) == {"too_late"}
    assert not cup.event.entrants[late.pk].checked_in


@pytest.mark.slow
def test_someone_who_missed_the_whole_knockout_round_does_not_come_back_into_the_final():
    cup = Cup(11, KNOCKOUT)
    cup.withdraw("P01")
    qualify(cup, (40, -7, -9, -11, -13), (46, -8, -10, -12, -16))
    change(cup, "P01", withdrawn=False)
    cup.start_round()
    assert "P01" not in cup.names_at(1)


@pytest.mark.slow
def test_a_latecomer_joins_a_later_stage_that_had_no_cut():
    cup = Cup(5, [{"kind": "rounds"}, {"kind": "swiss", "rounds": 2}])
    qualify(cup, (4, 2, 0, -2, -4))
    cup.start_round()
    cup.arrive("Late")
    assert "Late" in cup.names_at(1)
    cup.finish_round()
    cup.start_round()
    assert "Late" in cup.names_at(1)


def test_the_leader_who_leaves_the_final_is_last_of_the_finalists_in_public(client):
    cup, order = final_of_ten()
    deal_at(cup, 1)
    cup.withdraw(order[0])
    force(cup)
    assert order_of(cup) == [*order[1:5], order[0], *order[5:]]
    assert "ranked below those who finished" in client.get(cup.public + "standings/").text
    row = call(client, "GET", f"tournaments/{cup.tournament.key}/standings/").json()["overall"][4]
    assert (row["name"], row["total"], row["left"], row["kept_rank"]) == (order[0], 6, True, False)


@pytest.mark.slow
def test_a_champion_who_goes_home_after_the_last_deal_stays_champion():
    cup, order = final_of_ten()
    deal_at(cup, 1, times=5)
    cup.withdraw(order[0])
    force(cup)
    assert [one.name for one in cup.standings.champions] == [order[0]]


@pytest.mark.parametrize("kind", ["rounds", "swiss"])
@pytest.mark.slow
def test_someone_who_leaves_between_rounds_ranks_below_those_who_finish_and_still_counts_for_their_university(kind):
    cup = Cup(6, [{"kind": kind, "rounds": 2}], teams=1, team_best=1)
    order = qualify(cup, (50, 2, 1, -10, -20, -23))
    cup.withdraw(order[0])
    cup.start_round()
    cup.finish_round({})
    assert (order_of(cup), cup.standings.teams[0].total) == ([*order[1:], order[0]], 50)


@pytest.mark.slow
def test_someone_who_left_a_knockout_table_ranks_below_everyone_who_finished_at_any_table():
    cup = Cup(11, KNOCKOUT)
    cup.start_round()
    leaver = cup.names_at(1)[0]
    deal_at(cup, 1)
    deal_at(cup, 2)
    cup.withdraw(leaver)
    force(cup)
    assert order_of(cup)[-1] == leaver


def test_a_promotion_passes_over_someone_who_has_left():
    cup = Cup(15, SEMI_FINAL)
    order = qualify(cup, (20, 10, 1, -12, -19), (30, 8, -2, -16, -20), (40, 5, -3, -17, -25))
    cup.start_round()
    deal_at(cup, 1)
    cup.withdraw(cup.names_at(1)[0])
    cup.withdraw(cup.names_at(2)[0])
    assert (len(cup.names_at(1)), cup.names_at(2)[4]) == (4, order[10])


def test_a_promotion_waits_for_a_ruling_when_the_next_two_are_level():
    cup = Cup(10, FINAL, tie_breaks=[])
    order = qualify(cup, (20, 10, 5, -5, -30), (30, 8, -5, -13, -20))
    cup.start_round()
    cup.withdraw(order[0])
    [tie] = decisions.open_ties(cup.event)
    assert ({one.name for one in tie}, len(cup.names_at(1))) == (set(order[5:7]), 4)
    ruling = cup.do(decisions.settle_tie, data={"entrants": [tie[1].pk, tie[0].pk], "reason": "Cut the cards"})
    assert (cup.names_at(1)[4], ruling.phase, decisions.open_ties(cup.event)) == (tie[1].name, 1, [])


@pytest.mark.slow
def test_a_promoted_player_who_has_gone_home_too_gives_way_to_the_next():
    cup, order = final_of_ten()
    cup.withdraw(order[0])
    cup.withdraw(order[5])
    assert cup.names_at(1) == [*order[1:5], order[6]]


@pytest.mark.parametrize(("players", "deals"), [slow(5, 1), (6, 3), slow(7, 4)])
def test_undoing_a_withdrawal_puts_the_table_as_it_was(players, deals):
    cup = Cup(players, KNOCKOUT)
    cup.start_round()
    deal_at(cup, 1, times=deals)
    before, leaver = everything(cup), cup.names_at(1)[0]
    cup.withdraw(leaver)
    change(cup, leaver, withdrawn=False)
    assert everything(cup) == before


@pytest.mark.slow
def test_a_table_that_ended_for_want_of_players_plays_on_when_they_are_back():
    cup = Cup(5)
    cup.start_round()
    before = everything(cup)
    for name in ("P01", "P02", "P03"):
        cup.withdraw(name)
    assert cup.event.in_play.tables[0].game.over
    for name in ("P01", "P02", "P03"):
        change(cup, name, withdrawn=False)
    assert everything(cup) == before


@pytest.mark.parametrize("stages", [FINAL, slow([{"kind": "rounds"}, {"kind": "final", "placement": True}])])
def test_a_finalist_gets_their_seat_back_from_whoever_was_promoted_if_the_director_says_so(stages):
    cup, order = final_of_ten(stages)
    before, back = everything(cup), {"entrant_id": cup.id_of(order[0]), "data": {"withdrawn": False}}
    cup.withdraw(order[0])
    assert refused(cup, entrants.change_entrant, **back) == {"decision_needed"}
    assert cup.event.entrants[back["entrant_id"]].withdrawn
    change(cup, order[0], withdrawn=False, reseat=True)
    assert everything(cup) == before


@pytest.mark.slow
def test_a_promotion_can_be_left_to_stand_and_the_one_who_came_back_is_then_next_in_line():
    cup, order = final_of_ten()
    cup.withdraw(order[0])
    change(cup, order[0], withdrawn=False, reseat=False)
    assert cup.names_at(1) == order[1:6]
    cup.withdraw(order[1])
    assert sorted(cup.names_at(1)) == sorted([order[0], *order[2:6]])


@pytest.mark.slow
def test_a_qualifier_who_was_withdrawn_before_the_draw_can_have_the_seat_of_whoever_was_promoted():
    cup = Cup(10, FINAL)
    order = qualify(cup, (20, 10, 1, -12, -19), (30, 8, -2, -16, -20))
    cup.withdraw(order[0])
    cup.start_round()
    change(cup, order[0], withdrawn=False, reseat=True)
    assert cup.names_at(1) == [*order[1:5], order[0]]


@pytest.mark.slow
def test_a_promoted_player_who_gives_the_seat_back_keeps_their_score_and_is_not_drawn_again():
    cup, order = final_of_ten([{"kind": "rounds"}, {"kind": "rounds", "rounds": 2, "size": 5}])
    leaver = cup.names_at(1)[0]
    cup.withdraw(leaver)
    deal_at(cup, 1)
    change(cup, leaver, withdrawn=False, reseat=True)
    force(cup)
    cup.start_round()
    last = cup.standings.phases[1].rows[-1].record
    assert (sorted(cup.names_at(1)), last.entrant, last.deals) == (sorted(order[:5]), cup.id_of(order[5]), 1)


@pytest.mark.parametrize("substitute", [True, False])
@pytest.mark.slow
def test_a_stand_in_who_has_not_played_gives_the_seat_back_unasked_and_one_who_has_is_asked_about(substitute):
    cup = Cup(11)
    cup.start_round()
    before, leaver = everything(cup), cup.names_at(1)[0]
    data = {"substitute": "Helper"} if substitute else {"entrant": cup.id_of(cup.names_at(2)[0])}
    for played in (False, True):
        cup.withdraw(leaver)
        cup.do(seats.refill_table, round_number=1, number=1, data=data)
        if not played:
            change(cup, leaver, withdrawn=False)
            assert everything(cup) == before
    deal_at(cup, 1)
    back = {"entrant_id": cup.id_of(leaver), "data": {"withdrawn": False}}
    assert refused(cup, entrants.change_entrant, **back) == {"decision_needed"}
    change(cup, leaver, withdrawn=False, reseat=substitute)
    assert sorted(name for table in (1, 2) for name in cup.names_at(table)) == [f"P{n:02}" for n in range(1, 12)]


@pytest.mark.parametrize("substitute", [slow(True), False])
def test_a_refill_is_taken_back_until_they_have_played(substitute):
    cup = Cup(11)
    cup.start_round()
    cup.withdraw(cup.names_at(1)[0])
    before, name = everything(cup), "Helper" if substitute else cup.names_at(2)[0]
    refill = {
        "round_number": 1,
        "number": 1,
        "data": {"substitute": name} if substitute else {"entrant": cup.id_of(name)},
    }
    cup.do(seats.refill_table, **refill)
    cup.do(seats.take_back_seat, entrant_id=cup.id_of(name))
    assert everything(cup) == before
    cup.do(seats.refill_table, **refill)
    deal_at(cup, 1)
    assert refused(cup, seats.take_back_seat, entrant_id=cup.id_of(name)) == {"entrant_has_played"}


@pytest.mark.slow
def test_a_finalist_who_was_brought_back_after_the_round_was_confirmed_sits_again_when_it_is_reopened():
    cup, order = final_of_ten()
    deal_at(cup, 1)
    before = everything(cup)
    cup.withdraw(order[0])
    force(cup)
    change(cup, order[0], withdrawn=False)
    assert order_of(cup)[4] == order[0]
    cup.do(reopening.reopen_round, round_number=2)
    assert everything(cup) == before


@pytest.mark.parametrize("deals_since", [slow(0), 2])
def test_a_mistaken_check_in_during_a_round_is_undone(deals_since):
    cup = Cup(5)
    cup.start_round()
    cup.arrive("Late")
    deal_at(cup, 1, "Late", times=deals_since)
    change(cup, "Late", checked_in=False)
    [table] = cup.event.in_play.tables
    assert (len(table.sitters), table.game.seats.count(), table.game.length) == (5, 5, 5)
    cup.do(entrants.remove_entrant, entrant_id=cup.id_of("Late"))


@pytest.mark.slow
def test_a_check_in_is_not_undone_once_they_have_played_or_were_in_the_draw():
    cup = Cup(5)
    cup.start_round()
    cup.arrive("Late")
    deal_at(cup, 1, "P01")
    for name in ("Late", "P01"):
        assert refused(cup, entrants.check_in, entrant_ids=[cup.id_of(name)], present=False) == {"entrant_has_played"}


@pytest.mark.slow
def test_two_mistaken_check_ins_are_undone_in_either_order():
    cup = Cup(5)
    cup.start_round()
    cup.arrive("Late", "Later")
    for name in ("Late", "Later"):
        change(cup, name, checked_in=False)
    assert [(len(table.sitters), table.game.length) for table in cup.event.in_play.tables] == [(5, 5)]


@pytest.mark.parametrize(("players", "stale"), [(11, False), slow(10, True)])
def test_removing_an_entrant_keeps_the_draft(players, stale):
    cup = Cup(players)
    draft = cup.do(draws.draw_next_round, data={})
    first, second = cup.names_at(1), cup.names_at(2)
    cup.do(entrants.remove_entrant, entrant_id=cup.id_of(first[0]))
    assert (cup.event.draft.round, draws.is_stale(cup.event, cup.event.draft)) == (draft, stale)
    assert (cup.names_at(1), cup.names_at(2)) == (first[1:] + second[5:], second[:5])
    if not stale:
        cup.do(draws.release_round, round_number=1)
        assert [[one.seat.index for one in table.sitters] for table in cup.event.in_play.tables] == [
            [0, 1, 2, 3, 4]
        ] * 2


@pytest.mark.slow
def test_an_event_with_too_few_left_for_a_table_is_over_and_those_who_stayed_rank_first():
    cup = Cup(5, FINAL)
    order = qualify(cup, (4, 2, 0, -2, -4))
    for name in order[:3]:
        cup.withdraw(name)
    assert (cup.event.finished, order_of(cup)) == (True, order[3:] + order[:3])
    assert [one.tournament for one in programme_of(cup.society.club).past] == [cup.tournament]
    change(cup, order[0], withdrawn=False)
    assert len(cup.start_round().tables[0].present) == 3
