from playwright.sync_api import expect

from tests.browser.phone import NAMES, Game

SEVEN = [*NAMES, "Yuri", "Tae"]


def test_seven_deals_of_six_taps_give_seven_players_five_each(phone, site):
    game = Game(site, SEVEN, length=7)
    phone.open(game.url)
    for _ in SEVEN:
        declarer, friend = phone.pad.get_by_role("group", name="Declarer").locator("span").all_text_contents()[:2]
        phone.deal(declarer, friend=friend)
    phone.has_sent_everything()
    assert [standing["deals"] for standing in game.read()["standings"]] == [5] * 7
    phone.tap("Sheet")
    expect(phone.panel.locator(".sheet .row td:empty")).to_have_count(14)
    phone.is_accessible()


def test_the_declarer_kills_a_player_in_the_middle_of_an_entry(phone, site):
    game = Game(site, SEVEN[:6])
    phone.open(game.url).enter(friend=None, points=None)
    phone.tap("Out: Yuri")
    phone.key("Sitting out", "Joon").tap()
    phone.tap("Done")
    phone.tap("Clear")  # the choices go, and the line-up stays
    phone.deal(friend="Yuri", points=15)
    phone.has_sent_everything()
    assert game.column("scores") == [[6, None, -3, -3, -3, 3]]


def test_people_join_leave_and_change_seats_with_no_signal(phone, site):
    game = Game(site)
    phone.open(game.url).lose_signal()
    phone.deal()
    phone.tap("Sheet", "Seats")
    phone.dialog.get_by_role("listitem").filter(has_text="Joon").get_by_text("Leaves").tap()
    phone.fill("A new player's name", "sora")
    phone.tap("Add")
    phone.sees("Two players are called sora.")
    phone.fill("A new player's name", "Yuri")
    phone.tap("Add", "Move Yuri up", "Save", "Back to the table")
    expect(phone.pad.get_by_role("group", name="Declarer").locator("span")).to_have_text(
        ["Mina", "Sora", "Hyun", "Yuri", "Dami"]
    )
    phone.deal("Yuri", 14)
    phone.find_signal()
    phone.has_sent_everything()
    assert game.totals == [4, -3, -5, 5, -5, 4]
    phone.tap("Sheet")
    expect(phone.panel.locator(".figures tbody tr").first.locator("> *")).to_have_text(
        ["1", "Hyun", "+5", "2", "+2.50"]
    )


def test_three_and_four_play_on_the_same_screen(phone, site):
    game = Game(site, NAMES[:4])
    phone.open(game.url).deal()
    phone.tap("Hyun deals Mina opens", "3", "Done")
    expect(phone.pad.get_by_role("group", name="Friend")).to_have_count(0)
    phone.deal(friend=None)
    phone.has_sent_everything()
    assert game.column("scores") == [[3, -3, -3, 3], [6, -3, -3, None]]
