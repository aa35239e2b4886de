import pytest
from playwright.sync_api import expect

from tests.browser.phone import NAMES, Game, game_on
from tests.builders import facts


@pytest.mark.parametrize(
    ("choice", "bids"),
    [("Drop mine", [13, 14, 16]), ("Replace with mine", [13, 15, 16]), ("Keep both", [13, 14, 15, 16])],
)
def test_two_phones_that_fill_one_row_are_asked_which_counts(new_phone, site, choice, bids):
    game = Game(site)
    game.add(facts(bid=13))
    mine, theirs = new_phone().open(game.url), new_phone().open(game.url)
    mine.lose_signal()
    mine.deal(bid=15)
    mine.deal(bid=16)
    theirs.deal(bid=14)
    theirs.has_sent_everything()
    mine.find_signal()
    expect(mine.dialog.locator(".card > b")).to_have_text([f"Mina {bid}♥, with Hyun, took 16" for bid in (14, 15)])
    mine.tap(choice)
    mine.has_sent_everything()
    assert game.column("bid") == bids
    theirs.sees(f"Deal {len(bids) + 1}")


def test_a_deal_that_both_phones_enter_is_not_doubled(phone, site):
    game = Game(site)
    phone.open(game.url).enter()
    game.add(facts())
    phone.sees("Another phone has saved deal 1.")
    phone.tap("Save deal")
    phone.sees("They are alike.")
    phone.tap("Drop mine")
    phone.has_sent_everything()
    assert game.column("bid") == [15]


@pytest.mark.parametrize(
    ("choice", "points"), [("Drop mine", [17]), ("Replace with mine", [18]), ("Keep both", [17, 18])]
)
def test_two_corrections_of_one_deal_are_both_shown(phone, site, choice, points):
    game = Game(site)
    game.add(facts())
    phone.open(game.url).tap("Sheet")
    phone.panel.get_by_text("1 · 15♥").tap()
    phone.key("Points taken", 18).tap()
    game.call("PATCH", "deals/api1/", {"version": 1, "points": 17})
    phone.tap("Save the correction")
    phone.sees("Someone else has changed this deal meanwhile.")
    phone.tap(choice)
    phone.has_sent_everything()
    assert game.column("points") == points


def test_queued_deals_follow_their_deal_through_an_insertion_and_a_removal(phone, site):
    game = Game(site)
    game.add(facts(bid=13))
    game.add(facts(bid=14))
    phone.open(game.url).lose_signal()
    phone.deal(bid=15)
    phone.deal(bid=16)
    game.add(facts(bid=20), number=1, insert=True)
    game.call("DELETE", "deals/api2/")
    phone.find_signal()
    phone.has_sent_everything()
    assert game.column("bid") == [20, 13, 15, 16]


def test_a_replaced_link_keeps_its_deals_for_the_new_one(new_phone, site):
    game = Game(site)
    left_behind, owner = new_phone().open(game.url), new_phone().open(game.url)
    owner.tap("Sheet", "Share", "Link for keeping score")
    owner.page.locator("details").get_by_text("Replace the link").tap()
    owner.sees("The old link stops working at once.")
    owner.tap("Replace the link")
    owner.sees("Link for watching")
    left_behind.deal()
    expect(left_behind.dialog).to_contain_text("This link no longer keeps score")
    left_behind.open(owner.page.url).has_sent_everything()
    assert game_on(owner, site).column("bid") == [15]


def test_the_watch_page_updates_says_when_it_is_stale_and_reconnects(phone, own_site):
    game = Game(own_site)
    phone.open(game.read()["watch_url"]).sees("Live")
    game.add(facts())
    phone.sheet_shows("+6", "−3", "−3", "+3", "−3")
    own_site.kill()
    phone.sees("No connection since")
    own_site.start()
    game.add(facts())
    phone.sheet_shows("+12", "−6", "−6", "+6", "−6")
    phone.sees("Live")
    game.call("DELETE")
    phone.sees("This link no longer works")


def test_the_watch_page_is_stale_once_a_stream_falls_silent(phone, site):
    phone.page.clock.install()
    phone.open(Game(site).read()["watch_url"]).sees("Live")
    phone.lose_signal()  # which leaves the open stream hanging
    phone.page.clock.fast_forward(26_000)
    phone.sees("No connection since")


@pytest.mark.parametrize(
    ("choice", "players", "declarer"), [("Two people", ["Tae", "Yuri"], 6), ("The same person", ["Tae"], 5)]
)
def test_two_phones_that_each_seat_a_newcomer_are_asked_who_it_is(phone, site, choice, players, declarer):
    game = Game(site)
    phone.open(game.url).page.route("**/api/**", lambda route: route.abort())
    phone.tap("Mina deals Mina opens", "Join, leave or change seats")
    phone.fill("A new player's name", "Yuri")
    phone.tap("Save", "Out: Yuri", "Sora", "Done")
    phone.deal("Yuri")
    game.call("PUT", "seating/", {"seating": [{"seat": 5, "name": "Tae"}]})
    phone.page.unroute("**/api/**")
    phone.sees(choice)
    phone.tap(choice)
    phone.has_sent_everything()
    assert (game.read()["players"], game.column("declarer")) == ([*NAMES, *players], [declarer])


@pytest.mark.parametrize(("choice", "bids"), [("Drop mine", [14, 16]), ("Replace with mine", [15, 16])])
def test_a_half_entered_deal_follows_whichever_deal_is_kept(phone, site, choice, bids):
    game = Game(site)
    phone.open(game.url).lose_signal()
    phone.deal(bid=15)
    phone.enter(bid=16)
    game.add(facts(bid=14))
    phone.find_signal()
    phone.sees("Keep both")
    phone.tap(choice)
    phone.has_sent_everything()
    phone.tap("Save deal")
    phone.has_sent_everything()
    assert game.column("bid") == bids


def test_a_newcomer_whom_both_phones_seated_is_one_person(phone, site):
    game = Game(site)
    phone.open(game.url).lose_signal()
    phone.tap("Sheet", "Seats")
    for name in ("Yuri", "Bo"):
        phone.fill("A new player's name", name)
        phone.tap("Add")
    phone.tap("Save", "Back to the table")
    game.call("PUT", "seating/", {"seating": [{"seat": 5, "name": "Bo"}]})
    phone.find_signal()
    phone.sees("Two people")
    phone.tap("Two people")
    phone.has_sent_everything()
    assert game.read()["players"] == [*NAMES, "Bo", "Yuri"]


def test_a_game_begun_with_no_signal_outlives_the_one_before_it(phone, site):
    first = Game(site, length=1)
    first.add(facts())
    phone.open(first.url).lose_signal()
    phone.tap("Play again", "Start the game")
    phone.deal(bid=17)
    first.call("DELETE")
    phone.find_signal()
    phone.sees("There is no such game.")
    phone.tap("Keep it as a game of its own")
    phone.has_sent_everything()
    phone.page.wait_for_url(lambda url: first.token not in url)
    assert game_on(phone, site).column("bid") == [17]
