"""Under the rules used here, `facts()` scores +6 for the declarer, +3 for the friend and −3 for each defender."""

import io

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.models import Player
from leaderboards.models import Closing
from leaderboards.ratings import RECOMPUTE, bring_up_to_date
from leaderboards.table import rows_data, rows_from, season_table
from scoring.services.adjustments import add_adjustment
from scoring.services.corrections import correct_deal
from tests.builders import NAMES, csv_rows, facts, refusal
from tests.club_builders import Society

RANKING = "/c/aces/ranking/"


@pytest.fixture
def aces(db):
    return Society(public=True, options={"preset": "unit"})


def read(aces, client, query="", *figures, who="anonymous"):
    rows = aces.api(client, "GET", f"leaderboard/?{query}", who=who).json()["results"]
    return [(row["player"]["name"], *(row[figure] for figure in figures)) for row in rows]


def test_totals_include_penalties_and_ties_share_a_rank(aces, client):
    game = aces.play(facts(), facts(points=14), facts())
    add_adjustment(game=game, data={"key": "p", "seat": 4, "amount": -5, "reason": "Revoke"})
    aces.play(facts(), counts=False)
    aces.play(players=["A", "B", "C"])
    assert read(aces, client, "", "rank", "total", "deals", "made", "declared") == [
        ("Mina", 1, 6, 3, 2, 3),
        ("Hyun", 2, 3, 3, 0, 0),
        ("Joon", 3, -3, 3, 0, 0),
        ("Sora", 3, -3, 3, 0, 0),
        ("Dami", 5, -8, 3, 0, 0),
    ]


def test_a_season_and_a_range_include_both_their_ends(aces, client):
    spring = aces.season("Spring", "2020-03-01", "2020-05-31")
    for day in ("2020-02-29", "2020-03-01", "2020-05-31", "2020-06-01"):
        aces.play(facts(), on=day, rules="unit")
    queries = ("", f"season={spring.pk}", "from=2020-03-01", "from=2020-05-31&to=2020-05-31")
    assert [read(aces, client, query, "total")[0][1] for query in queries] == [24, 12, 18, 6]
    assert client.get(RANKING).context["scope"].season == spring
    assert "ratings are those of all time" in client.get(f"{RANKING}?from=2020-03-01").text


def test_whoever_is_under_the_minimum_comes_last_with_no_rank(aces, client):
    spring = aces.season("Spring", "2020-03-01", "2020-05-31", min_deals=2, options={"preset": "unit"})
    aces.play(facts(), on="2020-03-01")
    aces.play(facts(), on="2020-03-02", players=["Yuri", *NAMES[1:]])
    for sort in ("rank", "average"):
        ranks = read(aces, client, f"season={spring.pk}&sort={sort}", "rank")
        assert ranks == [("Hyun", 1), ("Joon", 2), ("Sora", 2), ("Dami", 2), ("Mina", None), ("Yuri", None)]


def test_form_is_the_last_five_games_by_the_day_they_were_played(aces, client):
    for day in (6, 1, 2, 3, 4, 5):
        aces.play(facts(bid=12 + day, points=19), on=f"2020-03-0{day}")
    assert read(aces, client, "page_size=1", "form") == [("Mina", [4, 6, 8, 10, 12])]
    assert read(aces, client, "sort=-form")[-1] == ("Mina",)


def test_mixed_rules_are_pointed_out_and_can_be_told_apart(aces, client):
    aces.play(facts())
    assert "different rules" not in client.get(RANKING).text
    flat = aces.play(facts(), rules="flat")
    bring_up_to_date(aces.club)
    assert "different rules" in client.get(RANKING).text
    assert read(aces, client, f"rules={flat.rules_key}", "total", "rating")[0] == ("Mina", 2, pytest.approx(2 / 21))


def test_a_closed_season_shows_its_stored_table_under_todays_names(aces, client):
    spring = aces.season("Spring", "2020-03-01", "2020-05-31", options={"preset": "unit"})
    aces.play(facts(), on="2020-03-01")
    rows = season_table(spring)
    closed = Closing.objects.create(season=spring, table=rows_data(rows), awards=[])
    closed.refresh_from_db()
    assert rows_from(closed.table) == rows
    aces.play(facts(), on="2020-03-02")
    aces.club.seasons.update(closed=True)
    aces.club.players.filter(name="Mina").update(merged_into=Player.objects.create(club=aces.club, name="Kim Mina"))
    assert read(aces, client, f"season={spring.pk}", "total")[0] == ("Kim Mina", 6)
    assert "its table is final" in client.get(RANKING).text


def test_a_hidden_name_shows_nowhere_to_outsiders_not_even_in_the_order(aces, client):
    aces.play(facts(), facts(), facts())
    aces.club.players.filter(name="Mina").update(hidden=True)
    mina, hyun = aces.players["Mina"].pk, aces.players["Hyun"].pk
    pages = [aces.url + path for path in ("ranking/", "table.csv", "records/", f"players/{hyun}/")]
    routes = ("leaderboard/", "leaderboard.csv", "records/", f"players/{hyun}/statistics/")
    for who, named in (("anonymous", False), ("outsider", False), ("member", True)):
        aces.sign_in(client, who)
        answers = [*map(client.get, pages), *(aces.api(client, "GET", route, who=who) for route in routes)]
        assert {(answer.status_code, "Mina" in answer.text) for answer in answers} == {(200, named)}
        assert client.get(f"{aces.url}players/{mina}/").status_code == (200 if named else 404)
    assert read(aces, client, "sort=name")[1] == (f"Hidden {mina}",)


@pytest.mark.parametrize("who", ["anonymous", "outsider"])
def test_a_private_club_shows_outsiders_nothing(db, client, who):
    aces = Society()
    mina = aces.players["Mina"].pk
    aces.sign_in(client, who)
    for path in ("ranking/", "table.csv", "records/", f"players/{mina}/"):
        assert client.get(aces.url + path).status_code in (302, 401, 404)
    for route in ("leaderboard/", "leaderboard.csv", "records/", f"players/{mina}/statistics/"):
        assert aces.api(client, "GET", route, who=who).status_code in (401, 404)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("from=soon", (400, ("from", "bad_date"))),
        ("from=2020-03-02&to=2020-03-01", (400, ("to", "ends_before_start"))),
        ("season=1&to=2020-03-01", (400, ("season", "season_and_dates"))),
        ("sort=%00", (400, ("sort", "bad_choice"))),
        ("rules=%00", (400, ("rules", "unknown_rules"))),
        ("season=²", (404, ("season", "season_not_found"))),
        ("season=" + "9" * 30, (404, ("season", "season_not_found"))),
    ],
)
def test_a_bad_query_is_refused_by_name(aces, client, query, expected):
    assert refusal(aces.api(client, "GET", f"leaderboard/?{query}")) == expected
    assert {client.get(f"{aces.url}{path}?{query}").status_code for path in ("ranking/", "table.csv")} == {expected[0]}


def test_another_clubs_season_or_player_is_not_found(aces, client):
    kings = Society("kings")
    season = kings.season("Spring", "2020-03-01", "2020-05-31")
    for path in (f"ranking/?season={season.pk}", f"players/{kings.players['Mina'].pk}/"):
        assert client.get(aces.url + path).status_code == 404


def test_the_page_says_what_to_do_first_and_when_ratings_lag(aces, client):
    assert "Add players" in aces.sign_in(client).get(RANKING).text
    aces.play(facts())
    assert "being updated" not in client.get(RANKING).text
    RECOMPUTE.request(aces.club.pk)
    assert "being updated" in client.get(RANKING).text


def test_the_command_and_the_download_follow_a_correction(aces, client):
    game = aces.play(facts(), players=["=1+1", *NAMES[1:]])
    bring_up_to_date(aces.club)
    correct_deal(game=game, key="d1", data={"version": 1, "points": 14})
    call_command("leaderboard", club="aces", stdout=(out := io.StringIO()))
    heading, *_, last = out.getvalue().splitlines()
    assert heading.split(",")[:7] == ["rank", "player", "deals", "total", "average", "rating", "rating_error"]
    assert last.startswith("5,'=1+1,1,-6,-6.00,-0.29,")
    downloaded = csv_rows(client.get(f"{aces.url}table.csv"))[-1]
    assert [downloaded.pop(name) for name in ("games", "declared", "made")] == ["1", "1", "0"]
    assert list(downloaded.items()) == list(zip(heading.split(","), last.split(","), strict=True))
    with pytest.raises(CommandError, match="no such season"):
        call_command("leaderboard", club="aces", season="Winter")


def test_more_games_players_and_seasons_take_no_more_queries(aces, client):
    def queries():
        bring_up_to_date(aces.club)
        counts = []
        mina = f"players/{aces.players['Mina'].pk}/"
        for path in (
            *("", "ranking/", "ranking/?season=all", "records/"),
            *(mina, f"{mina}?season={aces.club.seasons.first().pk}", f"{mina}figures/", f"{mina}versus/"),
            f"{mina}versus/{aces.players['Joon'].pk}/",
        ):
            with CaptureQueriesContext(connection) as made:
                assert client.get(aces.url + path).status_code == 200
            counts.append(len(made))
        return counts

    def play_a_season(year):
        aces.season(str(year), f"{year}-01-01", f"{year}-12-31")
        aces.play(
            facts(), facts(), facts(points=9), on=f"{year}-03-01", players=["Mina", *(f"{n} {year}" for n in "ABCD")]
        )

    client.cookies[f"me-{aces.club.pk}"] = aces.players["Mina"].pk
    play_a_season(2016)
    few = queries()
    for year in range(2017, 2020):
        play_a_season(year)
    assert queries() == few
