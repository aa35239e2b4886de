import pytest

from scoring.services.corrections import remove_deal
from tests.builders import NAMES, facts, misdeal
from tests.club_builders import Society


@pytest.fixture
def aces(db):
    """Mina scores +6, +6, −8, +3, then −2 three times against Joon, and 10 by agreement."""
    aces = Society(public=True)
    aces.season("Spring", "2020-03-01", "2020-05-31")
    as_declarer = (facts(), facts(), facts(bid=16, trump="spades", points=12))
    aces.first = aces.play(*as_declarer, misdeal(), facts(declarer=3, friend=0), on="2020-03-01", rules="unit")
    against = [facts(declarer=1, friend=friend, bid=14) for friend in (2, 2, 4)]
    agreed = {"kind": "scores", "scores": [10, -10, 0, 0, 0], "note": "A ruling"}
    aces.second = aces.play(*against, agreed, facts(bid=20, points=20), on="2020-06-01", rules="unit")
    remove_deal(game=aces.second, key="d5")
    aces.play(facts(bid=20, points=20), counts=False)
    return aces


def statistics(aces, client, name="Mina", query=""):
    return aces.api(client, "GET", f"players/{aces.club.players.get(name=name).pk}/statistics/?{query}").json()


def brief(results):
    return results["deals"], results["won"], results["total"]


def test_a_players_deals_are_split_by_role_bid_and_trump(aces, client):
    mina = statistics(aces, client)
    assert [brief(mina[role]) for role in ("declarer", "friend", "defender")] == [(3, 2, 4), (1, 1, 3), (3, 0, -6)]
    assert {row["bid"]: brief(row) for row in mina["bids"]} == {15: (2, 2, 12), 16: (1, 0, -8)}
    assert {row["trump"]: brief(row) for row in mina["trumps"]} == {"hearts": (2, 2, 12), "spades": (1, 0, -8)}
    assert (mina["total"], mina["deals"], mina["deals_with_contract"]) == (11, 8, 7)


def test_a_players_history_goes_by_day_and_season(aces, client):
    mina = statistics(aces, client)
    assert [(day["day"], day["total"]) for day in mina["days"]] == [("2020-03-01", 7), ("2020-06-01", 4)]
    assert [(season["name"], season["total"], season["deals"]) for season in mina["seasons"]] == [("Spring", 7, 4)]
    assert mina["best_deal"] == {"score": 10, "game": aces.second.public_id, "deal": "d4", "played_on": "2020-06-01"}
    page = client.get(f"{aces.url}players/{mina['player']['id']}/figures/").text
    assert "[0, 7, 11]" in page
    assert "contract: 7 of 8" in page


def test_a_season_narrows_every_figure_and_has_its_own_rank(aces, client):
    """In spring: Hyun 8, Mina 7 and the others −5. On 1 June Mina gains 4, Hyun −6, Joon 2, Sora 2 and Dami −2."""
    spring = statistics(aces, client, query=f"season={aces.club.seasons.get().pk}")
    assert [spring[name] for name in ("rank", "moved", "ranked", "total", "deals")] == [2, None, 5, 7, 4]
    assert (brief(spring["defender"]), spring["best_deal"]["score"], len(spring["days"])) == ((0, 0, 0), 6, 1)
    assert [statistics(aces, client)[name] for name in ("rank", "moved")] == [1, 1]
    aces.club.seasons.update(min_deals=5)
    assert statistics(aces, client, query=f"season={aces.club.seasons.get().pk}")["rank"] is None
    assert statistics(aces, client, query="season=0")["errors"][0]["code"] == "season_not_found"


def test_partner_and_opponent_come_with_their_samples_and_need_three_deals(aces, client):
    mina = statistics(aces, client)
    assert (mina["best_partner"]["player"]["name"], brief(mina["best_partner"])) == ("Hyun", (4, 3, 7))
    assert (mina["toughest_opponent"]["player"]["name"], brief(mina["toughest_opponent"])) == ("Joon", (7, 3, 1))
    assert statistics(aces, client, "Sora")["best_partner"] is None


def test_a_deal_sat_out_is_not_counted(aces, client):
    aces.play(facts(sitting_out=[5]), facts(sitting_out=[1]), players=[*NAMES, "Yuri"], rules="unit")
    assert brief(statistics(aces, client, "Yuri")["defender"]) == (1, 0, -3)


def test_a_defender_wins_when_the_contract_fails(aces, client):
    assert brief(statistics(aces, client, "Joon")["defender"]) == (4, 1, -5)


def test_a_merged_players_page_leads_to_the_one_kept(aces, client):
    mina = aces.players["Mina"]
    gone = aces.club.players.create(name="Minah", merged_into=mina)
    assert client.get(f"{aces.url}players/{gone.pk}/").url == f"{aces.url}players/{mina.pk}/"


def test_a_player_with_no_games_has_a_page(aces, client):
    new = aces.club.players.create(name="Yuri")
    assert "No deals yet" in client.get(f"{aces.url}players/{new.pk}/").text
    assert statistics(aces, client, "Yuri")["best_deal"] is None


def test_records_and_bids_leave_out_what_was_removed_or_does_not_count(aces, client):
    club = aces.api(client, "GET", "records/").json()
    assert [(row["bid"], row["deals"], row["won"]) for row in club["bids"]] == [(14, 3, 3), (15, 3, 3), (16, 1, 0)]
    assert {row["record"]: (row["player"]["name"], row["value"]) for row in club["records"]} == {
        "best_deal": ("Mina", 6),
        "worst_deal": ("Mina", -8),
        "highest_bid_made": ("Mina", 15),
        "best_game": ("Hyun", 8),
        "worst_game": ("Hyun", -6),
    }
