"""Double taps and lost replies on ordinary forms, in a real browser."""

import re

from playwright.sync_api import expect

from tests.browser.phone import Game
from tests.builders import facts


def double_tap(phone, label, apart):
    """At one spot, whatever is there by then."""
    box = phone.page.get_by_role("button", name=label, exact=True).bounding_box()
    for _ in range(2):
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        phone.page.wait_for_timeout(apart)


def lose_next_reply(phone, pattern):
    def lose(route):
        route.fetch(max_redirects=0)
        route.abort()

    phone.page.route(re.compile(pattern), lose, times=1)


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
