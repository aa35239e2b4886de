"""Each badge, one step short of its goal and at it, and whatever mends the deals behind it."""

from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from clubs.models import Player
from leaderboards.badges.catalogue import BADGES
from leaderboards.badges.progress import badges_of, new_badges
from leaderboards.scope import Scope
from leaderboards.templatetags import badges as tags
from nights.services.nights import close_night, open_night
from roster.services.merges import merge_players, undo_merge
from scoring.models import Game, Seat
from scoring.services.adjustments import add_adjustment
from scoring.services.club_games import describe_game
from scoring.services.corrections import correct_deal, remove_deal, restore_deal
from scoring.services.games import end_game
from spreadsheets.reading.history import Layout
from tests.builders import NAMES, facts, misdeal, solo
from tests.club_builders import Society
from tests.import_builders import bring, dated, run_jobs
from tests.marks import slow
from tests.test_docs import table

DAY = date(2025, 3, 1)
OTHERS = ["Bora", "Yuri", "Taeo", "Nari", "Jiho"]

# As Mina, in seat 0, sees them. Under the rules `unit` a bid of 15 is worth +6, +3 and −3.
MADE, FAILED, RUN = facts(), facts(points=14), facts(points=20)
HELPED, DEFEATED, LOST = facts(declarer=1, friend=0), facts(declarer=1, points=14), facts(declarer=1)


@pytest.fixture
def aces(db):
    return Society(public=True)


def play(aces, *deals, days_later=0, **options):
    return aces.play(*deals, **{"on": DAY + timedelta(days_later), "rules": "unit", "length": None} | options)


def standing(aces, code, name="Mina"):
    """The day on which the badge was earned, or else how far she has got."""
    found = badges_of(aces.club.players.get(name=name))
    days = {one.badge.code: one.earned_on for one in found.earned}
    return (days | {one.badge.code: one.reached for one in found.to_earn})[code]


def correct(game, key, **changes):
    correct_deal(game=game, key=key, data={"version": game.deals.get(key=key).version, **changes})


def case(code, deals, change, short, *, everyday=True):
    """The deals earn the badge. With `change` made to the last of them, or with it removed, the figure is `short`."""
    return pytest.param(code, deals, change, short, id=code, marks=() if everyday else pytest.mark.slow)


CASES = [
    case("first_deal", [LOST], None, 0),
    case("first_contract", [HELPED, MADE], {"points": 14}, 0),
    case("game_won", [MADE] * 4, None, 0),
    case("no_trump", [facts(trump="none", points=14), facts(trump="none")], {"trump": "clubs"}, 0),
    case("five_in_a_row", [MADE, LOST, MADE, HELPED, DEFEATED, MADE, HELPED], {"points": 14}, 4),
    case("good_friend", [MADE, *[HELPED] * 10], {"points": 14}, 9),
    case("back_run", [facts(points=9), facts(declarer=1, points=9)], {"points": 10}, 0),
    case("run_friend", [RUN, HELPED | {"points": 20}], {"points": 19}, 0),
    case("run", [HELPED | {"points": 20}, RUN], {"points": 19}, 0),
    case("solo", [solo(points=14), solo("secret")], {"solo": None, "friend": 2}, 0),
    # −12 and last after two deals, then +6 and +16 for 10, against Hyun's 5. With +6 for the last she ends level on 0.
    case("comeback", [FAILED, FAILED, MADE, facts(bid=20, points=20)], {"bid": 15}, 0),
    case("nights_best", [MADE], {"declarer": 3, "friend": 0}, 0),
    case("every_suit", [facts(trump=one) for one in ("none", "hearts", "spades", "clubs", "diamonds")], None, 3),
    case("exact", [facts(points=15)] * 5, {"points": 16}, 4),
    case("high_bid", [facts(bid=18, points=17), facts(bid=18, points=18)], {"bid": 17}, 0),
    case("iron_wall", [FAILED, *[DEFEATED] * 25], {"points": 15}, 24, everyday=False),
    case("hat_trick", [MADE, HELPED, MADE, MADE, MADE], {"declarer": 3, "friend": 0}, 2),
    case("fifty_contracts", [HELPED, *[MADE] * 50], {"points": 14}, 49, everyday=False),
    case("ten_in_a_row", [MADE, DEFEATED] * 5, {"points": 15}, 9),
    case("full_bid", [facts(bid=20, points=19), facts(bid=20, points=20)], {"bid": 19}, 0),
]
TESTED_BELOW = {"hundred_deals", "thousand_deals", "ten_nights", "many_partners"}


def test_every_badge_has_a_code_of_its_own_and_a_case():
    assert sorted(badge.code for badge in BADGES) == sorted({one.id for one in CASES} | TESTED_BELOW)


@pytest.mark.parametrize(("code", "deals", "change", "short"), CASES)
def test_a_badge_is_earned_at_its_goal_and_lost_when_a_correction_leaves_it_short(aces, code, deals, change, short):
    game, last = play(aces, *deals), f"d{len(deals)}"
    assert standing(aces, code) == DAY
    if change:
        correct(game, last, **change)
    else:
        remove_deal(game=game, key=last)
    assert standing(aces, code) == short


@pytest.mark.parametrize(("code", "goal"), [("hundred_deals", 100), slow("thousand_deals", 1000)])
def test_deals_played_include_an_imported_total_but_no_misdeal(aces, code, goal):
    bring(aces, f"Name,Total,Deals\nMina,10,{goal - 2}\nJoon,-10,5", Layout.TOTALS, day=DAY)
    game = play(aces, LOST, misdeal(), LOST, days_later=7)
    assert standing(aces, code) == DAY + timedelta(7)
    remove_deal(game=game, key="d3")
    assert standing(aces, code) == goal - 1
    assert standing(aces, "game_won") == 0


def test_a_night_is_counted_once_however_many_games_it_has(aces):
    *_, tenth = [play(aces, LOST, days_later=day) for day in (0, *range(10))]
    assert standing(aces, "ten_nights") == DAY + timedelta(9)
    describe_game(by=aces.by(), game=tenth, data={"played_on": str(DAY)})
    assert standing(aces, "ten_nights") == 9


def test_a_partner_is_counted_once_and_only_for_a_win(aces):
    with_each = [facts(friend=seat) for seat in (1, 2, 3, 4)]
    play(aces, *with_each, HELPED, solo())
    play(aces, *with_each, players=["Mina", *OTHERS[:4]], days_later=1)
    last = play(
        aces, DEFEATED, facts(friend=2), HELPED, players=["Mina", "Jiho", "Sehun", "Joon", "Sora"], days_later=2
    )
    assert standing(aces, "many_partners") == DAY + timedelta(2)
    correct(last, "d3", points=14)
    assert standing(aces, "many_partners") == 9


def test_a_streak_goes_on_across_misdeals_sitting_out_and_nights_in_the_order_of_play(aces):
    play(aces, MADE, MADE, LOST, days_later=1)
    out, back = {"sitting_out": [0, 6]}, {"sitting_out": [5, 6]}
    seven = [MADE | back, misdeal(0) | back, LOST | out, HELPED | back, DEFEATED | back]
    play(aces, *seven, players=[*NAMES, "Bora", "Yuri"])
    assert standing(aces, "five_in_a_row") == DAY + timedelta(1)


def test_a_draw_ends_a_streak_and_a_contract_made_for_nothing_does_not(aces):
    play(aces, *[facts(bid=13, points=13)] * 3, rules="standard")
    play(aces, facts(declarer=1, points=10), facts(bid=20, points=11), rules="majority", days_later=1)
    assert [standing(aces, code) for code in ("five_in_a_row", "high_bid", "full_bid")] == [3, 0, 0]


def test_playing_alone_is_a_solo_with_four_but_not_with_three(aces):
    play(aces, facts(friend=None), players=NAMES[:3])
    assert (standing(aces, "first_contract"), standing(aces, "solo")) == (DAY, 0)
    play(aces, solo(), players=NAMES[:4], days_later=1)
    assert standing(aces, "solo") == DAY + timedelta(1)


def test_a_winner_who_was_not_last_at_halfway_has_made_no_comeback(aces):
    play(aces, *[facts(declarer=3, friend=0, points=14)] * 2, *[facts(bid=20, points=20)] * 2)
    assert (standing(aces, "game_won"), standing(aces, "comeback")) == (DAY, 0)


def test_someone_outside_the_club_can_win_the_game_and_is_no_partner(aces):
    game = play(aces, *[HELPED] * 4)
    Seat.objects.filter(game=game, index=1).update(player=None)
    assert [standing(aces, code) for code in ("game_won", "many_partners", "good_friend")] == [0, 0, 4]


def test_a_nights_best_is_over_every_table_and_a_tie_shares_it(aces):
    play(aces, MADE)
    other = play(aces, MADE, players=OTHERS)
    assert [standing(aces, "nights_best", name) for name in ("Mina", "Bora", "Hyun")] == [DAY, DAY, 0]
    add_adjustment(game=other, data={"key": "b", "seat": 0, "amount": 1, "reason": "Brought the cards"})
    assert [standing(aces, "nights_best", name) for name in ("Mina", "Bora")] == [0, DAY]


def test_a_retreat_is_one_night_and_has_one_best_once_it_is_closed(aces):
    days = [DAY + timedelta(later) for later in range(4)]
    retreat = open_night(by=aces.by(), data={"starts": days[0], "ends": days[3]})
    play(aces, MADE, players=OTHERS)  # Bora has the first day's best, +6
    play(aces, facts(points=15))
    play(aces, MADE, MADE, days_later=1)
    play(aces, facts(points=15), players=OTHERS[::-1], days_later=2)
    assert [standing(aces, code) for code in ("ten_nights", "nights_best")] == [1, 0]
    close_night(by=aces.by(), night_id=retreat.pk, data={})
    assert [standing(aces, "nights_best", name) for name in ("Mina", "Bora")] == [days[2], 0]
    by_then = [one.badge.code for one in badges_of(aces.players["Mina"], until=days[1]).earned]
    assert "nights_best" not in by_then


def test_nobody_is_the_best_of_a_night_on_which_nobody_gained(aces):
    play(aces, *[facts(bid=13, points=13)] * 4, rules="standard")
    assert (standing(aces, "nights_best"), standing(aces, "game_won")) == (0, 0)


def test_a_game_and_a_night_are_won_only_when_play_has_stopped(aces):
    today = aces.club.today()
    game, other = play(aces, *[MADE] * 4, on=None), play(aces, MADE, players=OTHERS, on=None)
    assert [standing(aces, code) for code in ("hat_trick", "game_won", "nights_best")] == [today, 0, 0]
    end_game(game=game)
    assert [standing(aces, code) for code in ("game_won", "nights_best")] == [today, 0]
    Game.objects.filter(pk=other.pk).update(changed_at=timezone.now() - timedelta(hours=3))
    assert standing(aces, "nights_best") == today


def test_imported_scores_earn_what_needs_no_contract_until_the_import_is_undone(aces, client):
    source = bring(aces, dated((1, 0, 3, 5, 0), (2, 5)))  # Mina scores 4, 5, 1 and 4, which wins, and then 1
    earned = {one.badge.code: one.earned_on.day for one in badges_of(aces.players["Mina"]).earned}
    assert earned == {"first_deal": 1, "game_won": 1, "nights_best": 1, "five_in_a_row": 2}
    assert aces.api(client, "POST", f"imports/{source.pk}/undo/").status_code < 300
    run_jobs()
    assert badges_of(aces.players["Mina"]).earned == []


def test_a_badge_is_dated_by_the_first_game_that_still_earns_it(aces):
    first, second = play(aces, RUN), play(aces, RUN, days_later=7)
    remove_deal(game=first, key="d1")
    assert standing(aces, "run") == DAY + timedelta(7)
    restore_deal(game=first, key="d1")
    assert standing(aces, "run") == DAY
    describe_game(by=aces.by(), game=second, data={"played_on": "2025-02-01"})
    assert standing(aces, "run") == date(2025, 2, 1)
    describe_game(by=aces.by(), game=second, data={"counts": False})
    assert standing(aces, "run") == DAY


def test_a_merge_joins_two_careers_and_undoing_it_parts_them(aces, client):
    play(aces, MADE, MADE)
    play(aces, MADE, players=["Minah", *NAMES[1:]], days_later=1)
    mina, minah = aces.players["Mina"].pk, Player.objects.get(name="Minah").pk
    merge_players(by=aces.by(), player_id=minah, into=mina)
    assert aces.api(client, "GET", f"players/{minah}/badges/").json()["results"][0]["code"] == "hat_trick"
    assert client.get(f"{aces.url}players/{minah}/badges/").url == f"{aces.url}players/{mina}/badges/"
    undo_merge(by=aces.by(), gone_id=minah, data={})
    assert [standing(aces, "hat_trick", name) for name in ("Mina", "Minah")] == [2, 1]


def test_the_api_lists_what_was_earned_latest_first_in_the_readers_language(aces, client):
    path = f"/api/v1/clubs/aces/players/{aces.players['Hyun'].pk}/badges/"
    assert client.get(path).json() == {"count": 0, "next": None, "previous": None, "results": []}
    play(aces, MADE)
    play(aces, RUN, days_later=1)
    listed = [(one["code"], one["name"], one["earned_on"]) for one in client.get(path).json()["results"]]
    assert listed == [("run_friend", "Running mate", "2025-03-02"), ("first_deal", "First deal", "2025-03-01")]
    assert client.get(path, headers={"Accept-Language": "ko"}).json()["results"][1]["name"] == "첫 판"


def test_a_hidden_players_badges_are_for_members(aces, client):
    Player.objects.filter(name="Mina").update(hidden=True)
    path = f"players/{aces.players['Mina'].pk}/badges/"
    assert [aces.api(client, "GET", path, who=who).status_code for who in ("member", "anonymous")] == [200, 404]
    assert [client.get(aces.url + path + part).status_code for part in ("", "card/")] == [404, 404]


def test_the_new_badges_of_a_night_take_the_same_queries_for_any_number_of_players(aces):
    def on(day):
        with CaptureQueriesContext(connection) as queries:
            found = new_badges(Scope(aces.club, starts=DAY + timedelta(day), ends=DAY + timedelta(day)))
        names = Player.objects.in_bulk()
        return {names[pk].name: [one.badge.code for one in earned] for pk, earned in found.items()}, len(queries)

    play(aces, MADE)
    play(aces, RUN, days_later=1)
    play(aces, facts(points=15), players=OTHERS, days_later=2)
    play(aces, solo(), days_later=2)
    assert on(1) == ({"Mina": ["run"], "Hyun": ["run_friend"]}, 7)
    newcomers = {name: ["first_deal"] for name in OTHERS} | {"Bora": ["first_contract", "first_deal"]}
    assert on(2) == ({"Mina": ["hat_trick", "solo"], **newcomers}, 7)
    assert on(3)[0] == {}


def test_the_page_has_what_was_earned_with_its_day_and_the_rest_nearest_first(aces, client):
    play(aces, RUN, MADE)
    page = client.get(f"{aces.url}players/{aces.players['Mina'].pk}/badges/").text
    earned, rest = page.split("Still to earn")
    assert [words in earned for words in (f"4 of {len(BADGES)}", "First run", "2025-03-01", "Hat trick")] == [
        1,
        1,
        1,
        0,
    ]
    assert rest.index("Hat trick") < rest.index("2 / 3") < rest.index("Five in a row") < rest.index("2 / 5")


def test_a_long_careers_card_is_fetched_after_the_players_page(aces, client, monkeypatch):
    play(aces, RUN, MADE)
    path = f"{aces.url}players/{aces.players['Mina'].pk}/"
    fetching = f'hx-get="{path}badges/card/"'
    page = client.get(path).text
    assert ("First run" in page, "Next badge: Hat trick" in page, fetching in page) == (True, True, False)
    monkeypatch.setattr(tags, "MAX_DEALS_AT_ONCE", 1)
    page, card = client.get(path).text, client.get(path + "badges/card/").text
    assert ("First run" in page, fetching in page, "First run" in card, fetching in card) == (False, True, True, False)


def test_the_manuals_table_is_the_list_of_badges():
    rows = [list(row.values()) for row in table("badges.md", "Mark | Badge")]
    assert rows == [[str(one.mark), str(one.name), str(one.description), one.code] for one in BADGES]
