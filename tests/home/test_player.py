"""A player's page. `facts()` scores +6 for Mina, +3 for Hyun, and −3 for each of the others."""

import html
import re

import pytest

from home.pages.player import Curve
from leaderboards import overview
from roster.services.merges import merge_players
from roster.services.roster import change_player
from scoring.services.corrections import correct_deal
from tests.builders import facts
from tests.club_builders import Society


@pytest.fixture
def aces(db):
    """Mina makes two contracts in 2020. In the present season she fails one, at a night of eight people."""
    aces = Society(public=True, options={"preset": "unit"})
    aces.now = aces.season("Now", "2021-01-01", "2100-01-01", options={"preset": "unit"})
    aces.play(facts(), facts(), on="2020-03-01")
    aces.play(facts(points=14), on="2021-03-04")
    aces.play(facts(), on="2021-03-04", players=["Hyun", "Joon", "Ara", "Bora", "Yuri"])
    aces.mina = f"{aces.url}players/{aces.players['Mina'].pk}/"
    return aces


def words(response):
    return " ".join(html.unescape(re.sub("<.*?>", " ", response.text, flags=re.DOTALL)).split())


def test_the_page_opens_on_the_present_season(aces, client):
    page = client.get(aces.mina)
    assert "8th of 8 −6 in 1 deal 0 / 1 contracts made" in words(page)
    assert "Thu 4 Mar 2021 8th of 8 · 1 game −6" in words(page)
    assert f'href="{aces.url}nights/2021-03-04/"' in page.text
    assert "2020" not in words(page)


def test_all_time_has_its_own_rank_roles_partner_and_nights(aces, client):
    """Before the last night Mina had 12 and Hyun 6. It leaves her on 6, and him on 9."""
    page = client.get(aces.mina + "?season=all")
    for part in (
        "2nd ▼1 of 8 +6 in 3 deals 2 / 3 contracts made",
        "Declarer 67% of 3 Friend – Defender –",
        "Hyun Best partner · 3 deals +6",
        "Sun 1 Mar 2020 1st of 5 · 1 game +12",
    ):
        assert part in words(page)
    assert f'href="{aces.mina}versus/{aces.players["Hyun"].pk}/?season=all"' in page.text


def test_someone_who_has_not_played_this_season_opens_on_all_time(aces, client):
    aces.club.seasons.update(starts="2022-01-01")
    assert "in 3 deals" in words(client.get(aces.mina))
    for page in ("", "figures/"):
        assert "No deals count in this period" in client.get(f"{aces.mina}{page}?season={aces.now.pk}").text


def test_my_own_page_is_the_me_tab_and_only_a_picked_name_is_questioned(aces, client):
    def seen(address):
        page = client.get(address).text
        return re.search(r'/(\w+)/" aria-current="page"', page)[1], "Not you?" in page, "with me" in page

    assert seen(aces.mina) == ("ranking", False, False)
    client.cookies[f"me-{aces.club.pk}"] = aces.players["Mina"].pk
    assert seen(aces.mina) == ("me", True, False)
    assert seen(f"{aces.url}players/{aces.players['Joon'].pk}/") == ("ranking", False, True)
    aces.club.players.filter(name="Mina").update(user=aces.users["member"])
    aces.sign_in(client, "member")
    assert seen(aces.mina) == ("me", False, False)


@pytest.mark.parametrize(
    ("totals", "curve"),
    [([6, -8], Curve("0.0,75.0 50.0,0.0 100.0,100.0", "75.0")), ([0], Curve("0.0,50.0 100.0,50.0", "50.0"))],
)
def test_the_curve_starts_at_zero_and_fills_its_box(totals, curve):
    assert Curve.of(totals) == curve


def test_a_long_careers_cached_roles_follow_every_change(aces, client, monkeypatch):
    def seen():
        page = client.get(aces.mina + "?season=all").context
        _, partner, results = page["others"][0]
        return page["contracts"].won, page["contracts"].deals, partner.name, results.deals

    monkeypatch.setattr(overview, "MIN_DEALS_TO_CACHE", 0)
    assert seen() == (2, 3, "Hyun", 3)
    with monkeypatch.context() as patch:
        patch.setattr(overview, "PlayerDeals", None)
        assert seen() == (2, 3, "Hyun", 3)
    game = aces.play(facts(), players=["Mina", "Joon", "Sora", "Hyunn", "Dami"])
    assert seen() == (3, 4, "Hyun", 3)
    merge_players(by=aces.by(), player_id=aces.club.players.get(name="Hyunn").pk, into=aces.players["Hyun"].pk)
    assert seen() == (3, 4, "Hyun", 4)
    correct_deal(game=game, key="d1", data={"version": 1, "friend": 1})  # which leaves Mina's total as it was
    assert seen() == (3, 4, "Hyun", 3)
    change_player(by=aces.by(), player_id=aces.players["Hyun"].pk, data={"hidden": True})
    assert seen() == (3, 4, f"Hidden {aces.players['Hyun'].pk}", 3)
