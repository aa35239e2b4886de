"""A player's recap of a closed season, and the ways to it."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from clubs.models import Player
from home.recaps import recap_of
from leaderboards.models import Closing
from roster.services.merges import merge_players, undo_merge
from scoring.services.corrections import correct_deal
from seasons.services.closing import close_season, reopen_season
from tests.builders import NAMES, facts
from tests.club_builders import Society


@pytest.fixture
def aces(db):
    """Spring: Joon +6, Hyun +3, the others −3. Autumn: Mina +24, Hyun +12, Joon and Sora −12, Dami −9 and Bora −3.

    Bora is new, and with one deal has no rank.
    """
    aces = Society(public=True)
    aces.spring = aces.season("Spring", "2024-03-01", "2024-06-30")
    aces.autumn = aces.season("Autumn", "2024-09-01", "2024-12-31", min_deals=2)
    aces.play(facts(declarer=1), on="2024-04-01", rules="unit")
    aces.game = aces.play(facts(), facts(bid=17, points=20), facts(bid=13), on="2024-09-05", rules="unit")
    aces.play(facts(), players=[*NAMES[:4], "Bora"], on="2024-09-12", rules="unit")
    aces.play(facts(bid=20, points=20), on="2025-01-02", rules="unit")
    close_season(by=aces.by(), season_id=aces.autumn.pk, data={})
    return aces


def pk(name):
    return Player.objects.get(name=name).pk


def recap(aces, name, who="member"):
    return recap_of(aces.by(who), aces.club.seasons.get(name="Autumn"), Player.objects.get(name=name))


def brief(result):
    return result.rank, result.ranked, result.total, result.deals


def address(aces, name, season=None):
    return f"{aces.url}seasons/{(season or aces.autumn).pk}/players/{pk(name)}/"


def test_a_recap_holds_that_seasons_figures_and_the_change_from_the_one_before(aces):
    mina = recap(aces, "Mina")
    assert (brief(mina.result), brief(mina.before)) == ((1, 5, 24, 4), (3, 5, -3, 1))
    assert (mina.places_gained, mina.total_gained, mina.deals_gained, mina.nights) == (2, 27, 3, 2)
    assert (mina.best_deal.score, mina.best_deal.contract, mina.best_deal.played_on) == (10, "17♥", date(2024, 9, 5))
    assert (mina.best_night.day, mina.best_night.total) == (date(2024, 9, 5), 18)
    assert (mina.partner.player.name, mina.partner.results.deals, mina.partner.results.total) == ("Hyun", 4, 24)
    assert {one.badge.code for one in mina.badges} == {"first_contract", "run", "hat_trick", "nights_best"}


def test_everyone_has_a_headline_to_be_proud_of(aces, client):
    headlines = {
        "Mina": "Champion of the season",
        "Hyun": "A place on the podium",
        "Joon": "Award: Most deals",  # though last
        "Dami": "Good company at the table",  # third, but below zero
        "Bora": "A first season in the books",
    }
    assert [name for name, words in headlines.items() if words not in client.get(address(aces, name)).text] == []
    bora = recap(aces, "Bora")
    assert (brief(bora.result), bora.before, bora.places_gained) == ((None, 5, -3, 1), None, None)


def test_a_reopened_seasons_recap_says_so_and_follows_a_correction(aces, client):
    assert "has been reopened" not in client.get(address(aces, "Mina")).text
    reopen_season(by=aces.by(), season_id=aces.autumn.pk, data={"reason": "That was no run"})
    correct_deal(game=aces.game, key="d2", data={"version": 1, "points": 16})
    mina = recap(aces, "Mina")
    assert (mina.result.total, mina.best_deal.score, mina.awards) == (4, 6, [])
    assert "run" not in {one.badge.code for one in mina.badges}
    assert "has been reopened" in client.get(address(aces, "Mina")).text


def test_a_recap_adds_up_players_who_were_merged_after_the_closing(aces, client):
    merge_players(by=aces.by(), player_id=pk("Bora"), into=pk("Dami"))
    assert brief(recap(aces, "Dami").result) == (3, 5, -12, 4)
    assert client.get(address(aces, "Bora")).url == address(aces, "Dami")
    assert "differs from the closed table" in client.get(address(aces, "Dami")).text
    undo_merge(by=aces.by(), gone_id=pk("Bora"), data={})
    assert brief(recap(aces, "Dami").result) == (3, 5, -9, 3)


@pytest.mark.slow
def test_players_who_were_merged_at_the_closing_have_a_recap_each_once_parted(aces):
    reopen_season(by=aces.by(), season_id=aces.autumn.pk, data={"reason": "One person"})
    merge_players(by=aces.by(), player_id=pk("Bora"), into=pk("Dami"))
    close_season(by=aces.by(), season_id=aces.autumn.pk, data={})
    undo_merge(by=aces.by(), gone_id=pk("Bora"), data={})
    assert [brief(recap(aces, name).result) for name in ("Dami", "Bora")] == [(3, 5, -9, 3), (None, 5, -3, 1)]


def test_outsiders_see_no_recap_of_a_hidden_player_nor_their_name_in_another(aces, client):
    Player.objects.filter(name="Hyun").update(hidden=True)
    assert client.get(address(aces, "Hyun")).status_code == 404
    page = client.get(address(aces, "Mina")).text
    assert ("Hyun" in page, f"Hidden {pk('Hyun')}" in page) == (False, True)
    assert address(aces, "Hyun") not in client.get(f"{aces.url}seasons/{aces.autumn.pk}/").text
    assert recap(aces, "Mina").partner.player.name == "Hyun"


def test_there_is_no_recap_before_a_closing_or_of_someone_who_did_not_play(aces, client):
    assert "once the season has been closed" in client.get(address(aces, "Mina", aces.spring)).text
    Player.objects.create(club=aces.club, name="Yuri")
    assert "Yuri did not play in this season." in client.get(address(aces, "Yuri")).text


def test_the_seasons_page_and_the_players_lead_to_the_recap(aces, client):
    for path in (f"seasons/{aces.autumn.pk}/", f"players/{pk('Mina')}/"):
        page = client.get(aces.url + path).text
        assert (address(aces, "Mina") in page, address(aces, "Mina", aces.spring) in page) == (True, False)


def test_the_clubs_home_offers_readers_their_recap_for_three_weeks(aces, client):
    def offered():
        return "Your recap of Autumn is ready" in client.get(aces.url).text

    assert not offered()
    client.cookies[f"me-{aces.club.pk}"] = Player.objects.create(club=aces.club, name="Yuri").pk
    assert not offered()
    client.cookies[f"me-{aces.club.pk}"] = pk("Bora")
    assert offered()
    Closing.objects.update(closed_at=timezone.now() - timedelta(days=22))
    assert not offered()
