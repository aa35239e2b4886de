"""A tournament that counts for the club's season."""

import csv
import io
import re
from datetime import timedelta

import pytest

from clubs.jobs import run_job
from clubs.models import Club, Job, Player
from clubs.services.clubs import delete_club
from common.refusals import Refusal
from common.tabular.grid import grid_of_text
from leaderboards.ratings import bring_up_to_date
from leaderboards.records import Feat, records
from leaderboards.scope import Scope
from leaderboards.table import live_rows
from roster.services.merges import merge_players, undo_merge
from roster.services.roster import change_player, claim_player, delete_player
from scoring.models import Game, Seat
from seasons.services.closing import close_season, reopen_season
from spreadsheets.reading.exports import read_export
from spreadsheets.reading.history import Choices
from spreadsheets.services.imports import import_now
from spreadsheets.services.plans import plan_import
from spreadsheets.services.previews import preview_of
from tests.builders import call, codes, facts, refusal
from tests.club_builders import Society
from tests.import_builders import run_jobs, upload
from tests.marks import slow
from tests.tournament_builders import Cup
from tournaments.moments import record_of
from tournaments.services.decisions import give_penalty
from tournaments.services.draws import recall_round
from tournaments.services.matching import match_entrants
from tournaments.services.rounds import confirm_round
from tournaments.services.tournaments import change_tournament, delete_tournament
from tournaments.services.ways_back import undo_step

pytestmark = pytest.mark.django_db

TWO_ROUNDS = [{"kind": "rounds", "rounds": 2, "deals": 5}]


class CountedCup(Cup):
    """Five entrants at one table, of whom P01 is the club's Mina and P02 its Joon."""

    def __init__(self, client, players=5, stages=TWO_ROUNDS, counts=True, public=False):
        super().__init__(players, stages, society=Society(public=public), counts=counts, rules="unit")
        self.client, self.club, self.players = client, self.society.club, self.society.players
        self.match(P01="Mina", P02="Joon")

    def match(self, **players):
        ids = {self.id_of(name): player and self.players[player].pk for name, player in players.items()}
        self.do(match_entrants, players=ids)

    def api(self, method, path="", body=None, who="organiser"):
        return self.society.api(self.client, method, f"tournaments/{self.tournament.pk}/{path}", body, who)

    @property
    def game(self):
        return self.event.rounds[-1].tables[0].game

    def deal(self, declarer="P01", friend="P03"):
        """The declarer gets +6, the friend +3 and the others -3."""
        table, names = self.event.in_play.tables[0], self.names_at(1)
        self.play(table, facts(declarer=names.index(declarer), friend=names.index(friend)))

    def type_in(self, path, round_number=1, **totals):
        body = {"totals": [totals.get(name, 0) for name in self.names_at(1, round_number)], "reason": "Misread"}
        return self.api("PUT" if path == "paper" else "POST", f"rounds/{round_number}/tables/1/{path}/", body)

    def confirm(self):
        self.do(confirm_round, round_number=self.event.in_play.number, data={"override": True})

    def close_season(self):
        today = self.club.today()
        season = self.society.season("Spring", today - timedelta(days=9), today)
        return close_season(by=self.by, season_id=season.pk, data={"end_early": False})


def table_of(club):
    names = dict(club.players.values_list("pk", "name"))
    return {names[row.player_id]: (row.total, row.deals) for row in live_rows(Scope(club))}


def ratings_of(club):
    bring_up_to_date(club)
    names = dict(club.players.values_list("pk", "name"))
    figures = club.ratings.get(season=None, rules_key="").figures
    return {names[int(pk)]: pytest.approx(rating) for pk, (rating, _) in figures.items()}


@pytest.fixture
def cup(client):
    """After one deal, which Mina has won."""
    cup = CountedCup(client)
    cup.start_round()
    cup.deal()
    return cup


AFTER_ONE_DEAL = {"Mina": (6, 1), "Joon": (-3, 1)}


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


@pytest.mark.slow
def test_hiding_follows_the_player_whatever_the_entrant_is_called(cup, client):
    def in_public():
        return client.get(f"{cup.public}standings/").text + client.get(f"/w/{cup.game.watch_key}/").text

    mina = cup.players["Mina"].pk
    change_player(by=cup.by, player_id=mina, data={"hidden": True})
    assert "P01" not in in_public()
    assert "Hidden (seat" in in_public()
    cup.match(P01=None, P03="Mina")
    assert ("P01" in in_public(), "P03" in in_public()) == (True, False)
    change_player(by=cup.by, player_id=mina, data={"hidden": False, "name": "Minah"})
    assert ("P03" in in_public(), "Minah" in in_public()) == (True, False)


def test_a_private_clubs_tables_work_for_entrants_and_tell_nothing_of_the_club(cup, client):
    Club.objects.update(name="Secret Society")
    game = cup.game
    Game.objects.update(changed_at=game.changed_at - timedelta(days=30))
    saved = call(client, "POST", f"games/{game.public_id}/deals/", {"key": "k", "number": 2, **facts()}, game.token)
    assert saved.status_code == 201
    pages = [f"/g/{game.token}/{page}" for page in ("", "sheet/", "share/", "menu/", "history/", "confirm/")]
    pages += [f"/w/{game.watch_key}/{page}" for page in ("", "export.csv", "our-rules/")]
    pages += [f"/api/v1/tournaments/{cup.tournament.key}/{page}/" for page in ("standings", "rounds")]
    for page in pages:
        shown = client.get(page)
        assert shown.status_code == 200, page
        assert not re.search(r'Secret Society|/c/|Mina|Joon|Sora|"player":|"in_club": true', shown.text), page


def test_counting_gives_the_club_no_way_to_edit_a_table(cup, client):
    game, society = cup.game, cup.society
    for who in ("member", "organiser"):
        deal = {"key": "k", "number": 2, **facts()}
        assert call(client, "POST", f"games/{game.public_id}/deals/", deal, society.token(who)).status_code == 403
        for change in ({"counts": False}, {"played_on": "2020-01-01"}):
            assert society.api(client, "PATCH", f"games/{game.public_id}/", change, who).status_code in (403, 409)
    society.sign_in(client, "member")
    assert client.post(f"/g/{game.token}/date/", {"played_on": "2020-01-01"}).status_code == 404
    for page in ("", "games/", f"games/{game.public_id}/", f"nights/{game.played_on}/"):
        shown = client.get(society.url + page, follow=True)
        assert (shown.status_code, game.token in shown.text, "Mina" in shown.text) == (200, False, True), page
    assert table_of(cup.club) == AFTER_ONE_DEAL


@pytest.mark.slow
def test_a_public_clubs_pages_name_no_visitor_and_give_away_no_link(cup, client):
    Club.objects.update(public=True)
    game = cup.game
    pages = [cup.society.url + page for page in ("", "games/", f"nights/{game.played_on}/", "hall-of-fame/")]
    pages += [f"{cup.society.url}games/{game.public_id}/{page}" for page in ("", "export.csv")]
    pages += [f"{cup.society.url}players/{cup.players['Mina'].pk}/"]
    pages += [f"/api/v1/clubs/aces/{page}" for page in ("games/", f"games/{game.public_id}/", "deals.csv")]
    for page in pages:
        shown = client.get(page, follow=True)
        assert shown.status_code == 200, page
        assert not re.search(rf"\bP0\d\b|{game.watch_key}|{cup.tournament.key}", shown.getvalue().decode()), page


@pytest.mark.parametrize("who", ["organiser", slow("anonymous")])
def test_an_export_gives_another_club_the_same_tables_and_its_own_club_nothing(cup, client, who):
    Club.objects.update(public=True)
    cup.api("PATCH", f"entrants/{cup.id_of('P05')}/", {"name": "Mina"})  # a visitor, and no relation
    cup.deal("P04", "P02")
    cup.type_in("paper", P01=20, P02=-5, P04=-15)
    cup.confirm()
    cup.start_round()
    cup.deal("P03", "P02")
    text = cup.society.api(client, "GET", "deals.csv", who=who).getvalue().decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert sum(int(row["score"]) for row in rows if row["player_id"] == str(cup.players["Mina"].pk)) == 17
    other = Society("kings", names=[])
    for society in (other, other, cup.society):
        import_now(by=society.by(), reading=read_export(grid_of_text(text), Choices()), filename="aces.csv")
    assert table_of(other.club) == table_of(cup.club) == {"Mina": (17, 6), "Joon": (-2, 6)}
    assert other.club.players.count() == 2
    assert ratings_of(other.club) == {name: one.expected for name, one in ratings_of(cup.club).items()}


@pytest.mark.slow
@pytest.mark.parametrize("counts", [True, False])
def test_a_tournaments_own_file_of_deals_adds_nothing_while_it_counts(cup, client, counts):
    text = client.get(cup.public + "deals.csv").getvalue().decode("utf-8-sig")
    cup.api("PATCH", f"entrants/{cup.id_of('P05')}/", {"name": "Renamed since"})
    cup.do(change_tournament, data={"counts": counts})
    plan = plan_import(cup.club, read_export(grid_of_text(text), Choices()))
    assert (plan.deals_added, plan.deals_skipped) == ((0, 1) if counts else (1, 0))


@pytest.mark.slow
def test_an_upload_asks_about_no_visitor_and_the_new_club_can_export_them_again(cup, client):
    text = cup.society.api(client, "GET", "deals.csv").getvalue().decode("utf-8-sig")
    for other in (Society("kings", names=[]), Society("queens", names=[])):
        source = upload(other, text)
        run_jobs()
        source.refresh_from_db()
        assert sorted(match.in_sheet for match in preview_of(source).matches) == ["Joon", "Mina"]
        assert other.api(client, "POST", f"imports/{source.pk}/start/", {}).status_code < 300
        run_jobs()
        assert (table_of(other.club), other.club.players.count()) == (AFTER_ONE_DEAL, 2)
        text = other.api(client, "GET", "deals.csv").getvalue().decode("utf-8-sig")


def test_a_member_who_registers_is_known_and_nobody_else_learns_it(client):
    cup = CountedCup(client)
    sora = claim_player(by=cup.society.by("member"), player_id=cup.players["Sora"].pk).pk

    def register(name, who="member", **more):
        path = f"tournaments/{cup.tournament.key}/register/"
        return call(client, "POST", path, {"name": name, **more}, cup.society.token(who)).json()["player"]

    assert register("P03") is None
    assert register("A friend", for_someone_else=True) is None
    assert register("A stranger", who="anonymous", player=sora) is None
    assert [register("Sky"), register("Sky"), register("Sky", who="outsider")] == [sora, sora, None]
    assert register("Another friend") is None


@pytest.mark.slow
def test_the_registration_page_offers_a_member_their_own_name(client):
    cup = CountedCup(client)
    assert "for_someone_else" not in client.get(f"{cup.public}register/").text
    sora = claim_player(by=cup.society.by("member"), player_id=cup.players["Sora"].pk)
    assert 'value="Sora"' in cup.society.sign_in(client, "member").get(f"{cup.public}register/").text
    client.post(f"{cup.public}register/", {"name": "A friend", "for_someone_else": "on"})
    client.post(f"{cup.public}register/", {"name": "Sora"})
    assert [one.name for one in sora.entries.all()] == ["Sora"]


def test_names_are_suggested_and_stored_only_when_confirmed(client):
    cup = CountedCup(client)
    for label in ("21", "24"):
        Player.objects.create(club=cup.club, name="Kim", label=label)
    cup.arrive("sora", "Hyun", "Kim")
    address = f"{cup.url}players/"

    def send(form, **typed):
        data = {field.name: field.value() for field in form}
        data |= {f"players.{cup.id_of(name)}": player for name, player in typed.items()}
        opened = re.search(r'value="(.*)"', form.opened_input())[1].replace("&quot;", '"')
        return client.post(address, data | {"opened": opened})

    def matches():
        return {one.name: str(one.player) for one in cup.tournament.entrants.exclude(player=None)}

    page = cup.society.sign_in(client).get(address)
    assert "Could be: Kim (21), Kim (24)" in page.text
    assert matches() == {"P01": "Mina", "P02": "Joon"}
    refused = send(page.context["form"], Kim="Kim", P04="Nobody")
    assert (refused.status_code, "Say which one" in refused.text, 'value="Nobody"' in refused.text) == (400, True, True)

    cup.match(P02=None, P03="Dami")  # on a second phone
    assert send(page.context["form"], Hyun="", Kim="Kim (24)").status_code == 302
    assert matches() == {"P01": "Mina", "P03": "Dami", "sora": "Sora", "Kim": "Kim (24)"}
    assert "Is this the same person?" not in client.get(address).text


def test_a_players_page_has_their_places_and_the_hall_of_fame_the_champions(client):
    cup = CountedCup(client, stages=[{"kind": "rounds", "rounds": 1}], counts=False, public=True)
    joon, hall = f"{cup.society.url}players/{cup.players['Joon'].pk}/", f"{cup.society.url}hall-of-fame/"
    assert "Spring Open" not in client.get(joon).text
    cup.start_round()
    assert ("Not finished" in client.get(joon).text, "Spring Open" in client.get(hall).text) == (True, False)
    cup.finish_round({"P01": 10, "P03": 4, "P02": -2, "P04": -5, "P05": -7})
    assert "3rd of 5" in client.get(joon).text
    assert re.search(r"Spring Open.*Champion.*Mina", client.get(hall).text, re.DOTALL)
    change_player(by=cup.by, player_id=cup.players["Mina"].pk, data={"hidden": True})
    assert not re.search("Mina|P01", client.get(hall).text)
    assert "Mina" in cup.society.sign_in(client, "member").get(hall).text
