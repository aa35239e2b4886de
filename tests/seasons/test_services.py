from datetime import UTC, date, datetime, timedelta

import pytest

from clubs.models import Player
from common.refusals import Conflict, Refusal
from leaderboards.ratings import bring_up_to_date
from leaderboards.rows import PlayerRow
from leaderboards.table import rows_from, season_table
from roster.services.merges import merge_players
from roster.services.roster import change_player
from scoring.services.club_games import describe_game
from scoring.services.deals import record_deal
from seasons.awards import awards_of, name_awards
from seasons.checklist import checklist
from seasons.services import closing
from seasons.services.seasons import change_season, create_season, delete_season
from tests.builders import NAMES, call, codes, facts, misdeal, refusal
from tests.club_builders import Society

DAY = timedelta(days=1)


@pytest.fixture
def aces(db):
    return Society(public=True)


@pytest.fixture
def spring(aces):
    return aces.season("Spring", "2024-03-01", "2024-08-31")


def close(aces, season, **data):
    return closing.close_season(by=aces.by(), season_id=season.pk, data=data)


def reopen(aces, season, reason="A typo"):
    return closing.reopen_season(by=aces.by(), season_id=season.pk, data={"reason": reason})


def test_the_next_season_follows_on_with_the_same_rules_and_minimum(aces):
    data = {
        "name": "Spring",
        "starts": "2023-03-01",
        "ends": "2023-08-31",
        "min_deals": 20,
        "rules": {"misdeal_cost": 3},
    }
    create_season(by=aces.by(), data=data)
    autumn = create_season(by=aces.by(), data={"name": "Autumn"})
    assert (autumn.starts, autumn.ends, autumn.min_deals) == (date(2023, 9, 1), date(2024, 2, 29), 20)
    assert aces.play(on="2023-10-01").rules.misdeal_cost == 3


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        ({"starts": "2024-08-31"}, ("starts", "seasons_overlap")),
        ({"starts": "2024-01-01", "ends": "2024-12-31"}, ("ends", "seasons_overlap")),
        ({"ends": "2024-08-01"}, ("ends", "ends_before_start")),
        ({"name": "spring"}, ("name", "duplicate_name")),
        ({"min_deals": -1}, ("min_deals", "out_of_range")),
    ],
)
def test_a_season_that_does_not_fit_is_refused(aces, spring, data, problem):
    with pytest.raises(Refusal) as refused:
        create_season(by=aces.by(), data={"name": "Autumn"} | data)
    assert codes(refused) == {problem}
    assert aces.club.seasons.count() == 1


def test_a_game_that_runs_past_midnight_is_closed_with_the_season_in_which_it_began(aces, spring, monkeypatch):
    autumn = aces.season("Autumn", "2024-09-01", "2025-02-28")
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(2024, 8, 31, 13, 0, tzinfo=UTC))
    game = aces.play(facts())
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(2024, 8, 31, 15, 40, tzinfo=UTC))
    record_deal(game=game, data={"key": "late", "number": 2, **facts()})
    aces.play(facts())
    close(aces, spring)
    assert {row.deals for row in rows_from(spring.closings.get().table)} == {2}
    assert {row.deals for row in season_table(autumn)} == {1}


def test_a_closed_season_refuses_every_change_until_it_is_reopened(aces, spring, client):
    game, later = aces.play(facts(), on="2024-04-01"), aces.play(on="2024-10-01")
    close(aces, spring)
    attempts = [
        lambda: record_deal(game=game, data={"key": "offline", "number": 2, **facts()}),
        lambda: aces.play(on="2024-04-02"),
        lambda: describe_game(by=aces.by(), game=later, data={"played_on": "2024-04-02"}),
        lambda: describe_game(by=aces.by(), game=game, data={"counts": False}),
        lambda: change_season(by=aces.by(), season_id=spring.pk, data={"min_deals": 5}),
        lambda: delete_season(by=aces.by(), season_id=spring.pk),
    ]
    for attempt in attempts:
        with pytest.raises(Conflict) as refused:
            attempt()
        assert codes(refused) == {(None, "season_closed")}
    assert refusal(correct(client, game)) == (409, (None, "season_closed"))
    with pytest.raises(Refusal):
        reopen(aces, spring, " ")
    reopen(aces, spring)
    assert correct(client, game).status_code == 200
    for attempt in attempts[1:]:
        attempt()


def correct(client, game):
    return call(client, "PATCH", f"games/{game.public_id}/deals/d1/", facts(friend=4, version=1), game.token)


def test_what_changed_after_a_reopening_still_shows_when_it_is_closed_again(aces, spring, client):
    game = aces.play(facts(), on="2024-04-01")
    close(aces, spring)
    reopen(aces, spring)
    correct(client, game)
    for _ in ("open", "closed"):
        spring.refresh_from_db()
        (reopening,) = closing.reopenings(aces.by(), spring)
        moves = {one.name: (one.before.rank, one.after.rank) for one in reopening.differences}
        assert moves == {"Hyun": (2, 3), "Dami": (3, 2)}
        spring.closed or close(aces, spring)
    assert closing.reopenings(aces.by("anonymous"), spring)[0].reason == ""


def test_closing_returns_an_open_games_pot_before_it_stores_the_table(aces, spring):
    aces.play(facts(), misdeal(0), on="2024-04-01", rules={"misdeal_cost": 2})
    assert sum(row.total for row in season_table(spring)) == -2
    close(aces, spring)
    assert [row.deals for row in rows_from(spring.closings.get().table)] == [1] * 5
    assert sum(row.total for row in rows_from(spring.closings.get().table)) == 0


def test_the_stored_ratings_include_a_deal_saved_while_they_were_computed(aces, spring, monkeypatch):
    game = aces.play(facts(), on="2024-04-01")

    def then_a_save(club):
        bring_up_to_date(club)
        monkeypatch.undo()
        record_deal(game=game, data={"key": "last", "number": 2, **facts(declarer=1)})

    monkeypatch.setattr(closing, "bring_up_to_date", then_a_save)
    close(aces, spring)
    bring_up_to_date(aces.club)
    assert rows_from(spring.closings.get().table) == season_table(spring)


def test_closing_before_the_last_day_asks_first_and_can_free_today(aces):
    today = aces.club.today()
    season = aces.season("Now", today - 9 * DAY, today + 9 * DAY)
    with pytest.raises(Conflict) as refused:
        close(aces, season)
    assert codes(refused) == {("end_early", "season_not_over")}
    assert close(aces, season, end_early=True).ends == today - DAY
    assert aces.play().played_on == today


def test_ending_early_keeps_todays_games_in_the_season(aces):
    today = aces.club.today()
    season = aces.season("Now", today - 9 * DAY, today + 9 * DAY)
    aces.play(facts())
    assert close(aces, season, end_early=True).ends == today


def test_ties_share_an_award_and_the_unranked_win_only_by_count():
    rows = [
        PlayerRow(1, 1, 10, 5, 2, 1, 1, 0.5),
        PlayerRow(2, 1, 10, 10, 2, 1, 1, 0.7),
        PlayerRow(3, None, 30, 3, 3, 3, 1, 2.0),
    ]
    assert {award["award"]: (award["value"], award["players"]) for award in name_awards(rows)} == {
        "champion": (10, [1, 2]),
        "best_average": (2, [1]),
        "top_rating": (0.7, [2]),
        "most_deals": (10, [2]),
        "most_made": (3, [3]),
    }


def test_a_past_champion_follows_a_merge_and_can_still_be_hidden(aces, spring):
    aces.play(facts(), on="2024-04-01")
    close(aces, spring)
    kept = Player.objects.create(club=aces.club, name="Minah")
    merge_players(by=aces.by(), player_id=aces.players["Mina"].pk, into=kept.pk)
    change_player(by=aces.by(), player_id=kept.pk, data={"hidden": True})
    assert awards_of(aces.by("member"), [spring])[spring][0].winners == {kept.pk: "Minah"}
    assert awards_of(aces.by("anonymous"), [spring])[spring][0].winners == {kept.pk: f"Hidden {kept.pk}"}


def test_the_checklist_finds_open_games_and_likely_duplicates(aces, spring):
    for name, label in (("김민수", ""), ("김민주", ""), ("박준", "21"), ("박준", "22")):
        Player.objects.create(club=aces.club, name=name, label=label)
    twins = [aces.play(facts(), on="2024-04-01", length=1) for _ in range(2)]
    aces.play(facts(), on="2024-04-02", length=1)
    unfinished = aces.play(on="2024-04-03", players=["민수", "Sorra", "김민주", "박준 (21)", "Dami", "Damii"])
    aces.play(on="2024-10-01", players=NAMES)
    checks = checklist(spring)
    assert checks.open_games == [unfinished]
    assert checks.duplicate_games == [twins]
    assert [tuple(map(str, pair)) for pair in checks.duplicate_players] == [("Sorra", "Sora"), ("민수", "김민수")]
