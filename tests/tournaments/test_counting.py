"""What a tournament that counts adds to the club's season."""

import pytest

from clubs.jobs import run_job
from clubs.models import Club, Job
from clubs.services.clubs import delete_club
from common.refusals import Refusal
from leaderboards.records import Feat, records
from leaderboards.scope import Scope
from roster.services.merges import merge_players, undo_merge
from roster.services.roster import delete_player
from scoring.models import Game, Seat
from seasons.services.closing import reopen_season
from tests.builders import codes, facts, refusal
from tests.club_builders import Society
from tests.marks import slow
from tests.tournaments.counted_cup import AFTER_ONE_DEAL, CountedCup, ratings_of, table_of
from tournaments.moments import record_of
from tournaments.services.decisions import give_penalty
from tournaments.services.draws import recall_round
from tournaments.services.tournaments import change_tournament, delete_tournament
from tournaments.services.ways_back import undo_step

pytestmark = pytest.mark.django_db


@pytest.fixture
def cup(client):
    """After one deal, which Mina has won."""
    cup = CountedCup(client)
    cup.start_round()
    cup.deal()
    return cup


def test_the_players_deals_are_in_the_table_once_and_visitors_get_no_row(cup):
    cup.do(give_penalty, data={"entrant": cup.id_of("P01"), "amount": 50, "reason": "Late"})
    assert table_of(cup.club) == AFTER_ONE_DEAL
    assert cup.club.players.count() == 5


def test_a_tournament_counts_only_while_it_is_said_to(client):
    cup = CountedCup(client, counts=False)
    cup.start_round()
    cup.deal()
    assert (cup.api("GET").json()["counts"], table_of(cup.club)) == (False, {})
    for _ in range(2):
        assert cup.api("PATCH", body={"counts": True}).json()["counts"] is True
        assert table_of(cup.club) == AFTER_ONE_DEAL
    cup.api("PATCH", body={"counts": False})
    assert (table_of(cup.club), cup.club.games.count(), Seat.objects.exclude(player=None).count()) == ({}, 0, 0)
    assert client.get(cup.game.get_absolute_url()).status_code == 200


def test_a_paper_sheet_and_an_amendment_count_with_the_deals_that_they_stand_for(cup):
    assert cup.type_in("paper", P01=20, P02=-5, P04=-15).status_code < 300
    assert table_of(cup.club) == {"Mina": (20, 5), "Joon": (-5, 5)}
    cup.confirm()
    assert cup.type_in("amend", P01=-8, P02=8).status_code < 300
    assert table_of(cup.club) == {"Mina": (-8, 5), "Joon": (8, 5)}


@pytest.mark.slow
def test_taking_a_paper_sheet_back_leaves_the_saved_deals(cup):
    cup.type_in("paper", P01=20, P02=-5, P04=-15)
    cup.api("PATCH", body={"counts": False})
    assert {seat.deals for seat in cup.game.seats.all()} == {1}
    cup.api("PATCH", body={"counts": True})
    assert table_of(cup.club) == {"Mina": (20, 5), "Joon": (-5, 5)}
    assert cup.api("DELETE", "rounds/1/tables/1/paper/").status_code < 300
    assert table_of(cup.club) == AFTER_ONE_DEAL


@pytest.mark.slow
def test_a_carried_total_is_not_counted_again(client):
    cup = CountedCup(client, stages=[{"kind": "rounds", "rounds": 1}, {"kind": "final", "carry_over": True}])
    for _ in range(2):
        cup.start_round()
        cup.finish_round({"P01": 10, "P02": -4, "P03": -3, "P04": -2, "P05": -1})
    assert {name: total for name, (total, _) in table_of(cup.club).items()} == {"Mina": 20, "Joon": -8}


def test_matching_again_moves_the_deals(cup):
    cup.match(P01="Joon", P02="Mina", P03="Sora")
    assert table_of(cup.club) == {"Joon": (6, 1), "Mina": (-3, 1), "Sora": (3, 1)}
    cup.match(P01=None, P02=None, P03=None)
    assert (table_of(cup.club), cup.club.games.count()) == ({}, 0)


@pytest.mark.slow
def test_a_match_and_counting_can_be_undone_from_the_record(cup):
    for step in (lambda: cup.match(P01=None, P03="Mina"), lambda: cup.api("PATCH", body={"counts": False})):
        step()
        assert table_of(cup.club) != AFTER_ONE_DEAL
        cup.do(undo_step, step_id=record_of(cup.tournament).first().pk)
        assert table_of(cup.club) == AFTER_ONE_DEAL
    assert not cup.tournament.entrants.filter(visitor=True).exists()


@pytest.mark.slow
def test_a_match_must_be_a_free_player_of_this_club(cup):
    path, stranger = f"entrants/{cup.id_of('P03')}/", Society("kings").players["Mina"]
    assert refusal(cup.api("PATCH", path, {"player": cup.players["Mina"].pk})) == (400, ("player", "player_taken"))
    for bad in (stranger.pk, "Sora", True):
        assert refusal(cup.api("PATCH", path, {"player": bad})) == (400, ("player", "player_not_found"))
    twice = [{"name": name, "player": cup.players["Sora"].pk} for name in "AB"]
    assert refusal(cup.api("POST", "entrants/", {"entrants": twice})) == (400, ("entrants.1.player", "player_taken"))
    assert cup.api("PATCH", path, {"player": cup.players["Sora"].pk}).json()["player"] == cup.players["Sora"].pk


@pytest.mark.slow
def test_a_latecomers_deals_count_too(cup):
    [late] = cup.api("POST", "entrants/", {"entrants": [{"name": "Late", "player": cup.players["Sora"].pk}]}).json()[
        "added"
    ]
    cup.api("POST", "check-in/", {"entrants": [late["id"]]})
    cup.play(cup.event.in_play.tables[0], facts(declarer=5, friend=1, playing=[1, 2, 3, 4, 5]))
    assert table_of(cup.club)["Sora"] == (6, 1)


def test_visitors_are_unnamed_players_in_the_rating(cup):
    cup.confirm()
    cup.start_round()
    cup.deal("P03", "P02")
    twin = Society("twin", names=["Mina", "Joon", "P03", "P04", "P05"])
    for deal in (facts(declarer=0, friend=2), facts(declarer=2, friend=1)):
        twin.play(deal, players=twin.players, rules="unit")
    expected = ratings_of(twin.club)
    assert ratings_of(cup.club) == {name: expected[name].expected for name in ("Mina", "Joon")}


@pytest.mark.slow
def test_a_visitor_holds_none_of_the_clubs_records(cup):
    names = cup.names_at(1)
    cup.play(
        cup.event.in_play.tables[0], facts(declarer=names.index("P04"), friend=names.index("P05"), bid=19, points=20)
    )
    held = {one.feat: (one.player_id, one.value) for one in records(Scope(cup.club))}
    assert (held[Feat.BEST_DEAL], held[Feat.HIGHEST_BID]) == ((cup.players["Mina"].pk, 6), (cup.players["Mina"].pk, 15))


@pytest.mark.slow
def test_a_table_of_visitors_stays_out_of_the_club(client):
    cup = CountedCup(client, players=10)
    cup.match(P02=None)
    cup.start_round()
    assert (Game.objects.count(), cup.club.games.count()) == (2, 1)
    cup.do(recall_round, round_number=1)
    cup.start_round()
    assert (Game.objects.count(), cup.club.games.count()) == (2, 1)


@pytest.mark.parametrize("at_once", [1000, slow(1)])
def test_deleting_the_tournament_takes_its_deals_out(cup, at_once, monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr("tournaments.services.discarding.MAX_AT_ONCE", at_once)
    monkeypatch.setattr("tournaments.services.discarding.PAUSE_SECONDS", 0)
    assert ratings_of(cup.club)
    with django_capture_on_commit_callbacks(execute=True):
        cup.do(delete_tournament)
    assert table_of(cup.club) == {}
    for job in Job.objects.all():
        run_job(job.pk)
    assert (Game.objects.count(), cup.club.ratings.get(season=None, rules_key="").figures) == (0, {})


def test_a_club_can_be_deleted_with_a_tournament_that_counts(cup):
    delete_club(by=cup.society.by("owner"), confirm="aces")
    assert (Club.objects.count(), Game.objects.count()) == (0, 0)


def test_a_closed_season_refuses_whatever_would_change_its_table(cup):
    cup.confirm()
    season, closed = cup.close_season(), (409, (None, "season_closed"))
    assert refusal(cup.type_in("amend", P01=-8, P02=8)) == closed
    assert refusal(cup.api("PATCH", body={"counts": False})) == closed
    assert refusal(cup.api("DELETE")) == closed
    assert refusal(cup.api("DELETE", "rounds/1/confirm/")) == closed
    for name, player in (("P01", None), ("P03", cup.players["Sora"].pk)):
        assert refusal(cup.api("PATCH", f"entrants/{cup.id_of(name)}/", {"player": player})) == closed
    assert cup.api("POST", "rounds/", {}).status_code < 300
    assert refusal(cup.api("POST", "rounds/2/release/", {})) == closed
    assert table_of(cup.club) == AFTER_ONE_DEAL
    assert cup.api("PATCH", f"entrants/{cup.id_of('P01')}/", {"name": "P00"}).status_code == 200
    assert cup.api("POST", "penalties/", {"entrant": cup.id_of("P02"), "amount": 5, "reason": "x"}).status_code == 201

    reopen_season(by=cup.by, season_id=season.pk, data={"reason": "A wrong score"})
    assert cup.type_in("amend", P00=-8, P02=8).status_code < 300
    assert table_of(cup.club)["Mina"][0] == -8


@pytest.mark.slow
def test_a_round_that_the_closing_cut_short_takes_no_score_and_can_be_confirmed(cup):
    cup.close_season()
    with pytest.raises(Refusal) as refused:
        cup.deal()
    assert codes(refused) == {(None, "season_closed")}
    assert refusal(cup.type_in("paper", P01=1, P02=-1)) == (409, (None, "season_closed"))
    cup.confirm()
    assert table_of(cup.club) == AFTER_ONE_DEAL


@pytest.mark.slow
def test_a_tournament_cannot_begin_to_count_in_a_closed_season(cup):
    cup.do(change_tournament, data={"counts": False})
    cup.close_season()
    assert refusal(cup.api("PATCH", body={"counts": True})) == (409, (None, "season_closed"))
    assert (cup.api("GET").json()["counts"], table_of(cup.club)) == (False, {})


def test_a_merge_and_its_undoing_carry_the_entrant_and_later_deals(cup):
    mina, sora = cup.players["Mina"].pk, cup.players["Sora"].pk
    merge_players(by=cup.by, player_id=mina, into=sora)
    cup.confirm()
    cup.start_round()
    cup.deal()
    assert (table_of(cup.club)["Sora"], cup.tournament.entrants.get(name="P01").player_id) == ((12, 2), sora)
    undo_merge(by=cup.by, gone_id=mina, data={})
    assert table_of(cup.club) == {"Mina": (12, 2), "Joon": (-6, 2)}
    assert set(Seat.objects.values_list("name", flat=True)) == {"P01", "P02", "P03", "P04", "P05"}


@pytest.mark.slow
def test_two_entrants_of_one_tournament_are_not_merged_and_a_player_without_games_can_go(client):
    cup = CountedCup(client)
    with pytest.raises(Refusal) as refused:
        merge_players(by=cup.by, player_id=cup.players["Mina"].pk, into=cup.players["Joon"].pk)
    assert codes(refused) == {("into", "shared_a_tournament")}
    delete_player(by=cup.by, player_id=cup.players["Mina"].pk)
    assert cup.tournament.entrants.get(name="P01").player is None
