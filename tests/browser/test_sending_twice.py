"""Double taps and lost replies on ordinary forms, in a real browser."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.phone import Game
from tests.builders import facts


def double_tap(phone, label, apart):
    """At one spot, whatever is there by then."""
    box = phone.page.get_by_role("button", name=label, exact=True).bounding_box()
    for _ in range(2):
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        phone.page.wait_for_timeout(apart)


def test_a_button_is_busy_while_its_form_is_under_way_and_a_lost_reply_swaps_once(site, phone):
    game = Game(site)
    game.play(facts())
    phone.open(game.url).tap("Sheet", "Menu", "Swap two players")
    swap = phone.page.get_by_role("button", name="Swap two players")
    expect(swap).to_be_visible()

    held = []
    phone.page.route("**/swap/", lambda route: held.append(route), times=2)
    double_tap(phone, "Swap two players", apart=100)
    expect(swap).to_be_disabled()
    assert len(held) == 1

    held[0].fetch(max_redirects=0)
    held[0].abort()
    phone.sees("No connection")
    phone.page.unroute("**/swap/")
    swap.tap()
    phone.sees("Swapped")
    assert game.totals == [-3, 6, -3, 3, -3]


def test_a_form_is_not_left_busy_after_going_back(site, phone):
    phone.open(f"{site.url}/sign-in/")
    phone.fill("Username", "nobody")
    phone.fill("Password", "ten of spades")
    phone.page.get_by_role("button", name="Sign in").tap()
    phone.sees("The username or the password is wrong.")
    phone.page.go_back()
    expect(phone.page.get_by_role("button", name="Sign in")).to_be_enabled()


def test_a_second_tap_does_nothing_on_the_page_that_answers_the_first(site, phone):
    game = Game(site)
    phone.open(game.url + "delete/")
    phone.page.clock.install()
    phone.page.clock.pause_at(datetime.now(UTC) + timedelta(minutes=1))  # so that the answer comes at once
    phone.tap("Delete the game")
    phone.sees("The game was deleted.")
    box = phone.page.get_by_role("link", name="Sign in").bounding_box()
    phone.page.touchscreen.tap(box["x"] + 5, box["y"] + 5)
    phone.page.wait_for_timeout(300)
    assert phone.page.url == f"{site.url}/"

    phone.page.clock.resume()
    phone.tap("Sign in")
    phone.page.wait_for_url("**/sign-in/")


def test_a_name_that_is_typed_back_on_an_old_form_is_not_ignored(site, phone):
    game = Game(site)
    phone.open(game.url + "rename/")
    other = phone.new_tab().open(game.url + "rename/")
    other.fill("Player 1", "Bora")
    other.tap("Save")
    other.sees("Saved.")

    phone.fill("Player 1", "Mina")
    phone.tap("Save")
    phone.sees("Someone changed this to “Bora”")
    phone.tap("Save")
    phone.sees("Saved.")
    assert game.read()["players"][0] == "Mina"
