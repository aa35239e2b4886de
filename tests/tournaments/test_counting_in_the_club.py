"""A tournament that counts, as the club's pages and files show it, and how entrants are matched."""

import csv
import io
import re
from datetime import timedelta

import pytest

from clubs.models import Club, Player
from common.tabular.grid import grid_of_text
from roster.services.roster import change_player, claim_player
from scoring.models import Game
from spreadsheets.reading.exports import read_export
from spreadsheets.reading.history import Choices
from spreadsheets.services.imports import import_now
from spreadsheets.services.plans import plan_import
from spreadsheets.services.previews import preview_of
from tests.builders import call, facts
from tests.club_builders import Society
from tests.import_builders import run_jobs, upload
from tests.marks import slow
from tests.tournaments.counted_cup import AFTER_ONE_DEAL, CountedCup, ratings_of, table_of
from tournaments.services.tournaments import change_tournament

pytestmark = pytest.mark.django_db


@pytest.fixture
def cup(client):
    """After one deal, which Mina has won."""
    cup = CountedCup(client)
    cup.start_round()
    cup.deal()
    return cup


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
