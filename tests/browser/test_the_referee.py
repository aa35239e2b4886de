import re

import pytest
from playwright.sync_api import expect

from tests.browser.network import SlowLine
from tests.browser.phone import Game

ASKING = re.compile(r"/referee/\?")


def play(phone, *cards):
    for card in cards:
        phone.tap(card)
        expect(phone.page.locator(".ref-card").last).to_have_text(card.split()[0])


def test_an_argument_is_settled_beside_the_pad_without_losing_the_place_or_the_deal_half_entered(phone, site):
    phone.open(Game(site, rules="standard").url).enter(points=None)
    phone.tap("Sheet", "Referee")
    play(phone, "♣3 ripper")
    phone.tap("Yes")
    play(phone, "Joker", "♣4")
    scrolled = phone.page.evaluate("scrollY")
    play(phone, "♣5", "♣6")

    assert phone.page.evaluate("scrollY") == scrolled > 0
    expect(phone.panel.get_by_text("♣6 wins.")).to_be_in_viewport()
    phone.sees("The ripper has taken the joker's power.")
    phone.is_accessible()

    phone.tap("Back to the table")
    phone.deal(None, None, None, None, 16)
    phone.shows_totals("+10", "−5", "−5", "+5", "−5")


def test_the_referee_can_be_asked_from_the_home_page(phone, site):
    phone.open(site.url).tap("Ask the referee", "May it follow?")
    phone.sees("Tap the card that was led.")
    play(phone, "♥5", "♥2", "♣9")
    phone.sees("May not be played: ♣9")
    phone.is_accessible()


def hurry(phone, *keys):
    """Taps where each key is, as a thumb does, whether or not the page is ready for it."""
    for key in keys:
        phone.page.locator(f"#ref-{key}").evaluate("key => key.scrollIntoView({block: 'center'})")
        box = phone.page.locator(f"#ref-{key}").bounding_box()
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def shows_cards(phone, *cards):
    expect(phone.page.locator(".ref-card")).to_have_text(list(cards))


@pytest.mark.parametrize("beside_the_pad", [False, True])
def test_taps_made_before_any_answer_are_all_kept_in_order(phone, site, beside_the_pad):
    if beside_the_pad:
        phone.open(Game(site).url).tap("Sheet", "Referee")
    else:
        phone.open(site.url + "/referee/")
    line = SlowLine(phone, ASKING)
    hurry(phone, "trumps-hearts", "D2", "DK", "DK", "H3", "DQ", "C10")
    line.answer()
    shows_cards(phone, "♦2", "♦K", "♥3", "♦Q", "♣10")
    phone.sees("♥3 wins. Points in the trick: 3.")

    line = SlowLine(phone, ASKING)
    hurry(phone, "undo", "undo", "C10", "HA")
    line.answer()
    shows_cards(phone, "♦2", "♦K", "♥3", "♣10", "♥A")


def test_cards_tapped_with_no_signal_are_answered_when_it_is_back(phone, site):
    phone.open(site.url + "/referee/").lose_signal()
    hurry(phone, "D2", "DK")
    phone.sees("No connection.")
    phone.find_signal()
    shows_cards(phone, "♦2", "♦K")


def test_undo_tapped_again_because_it_failed_takes_back_one_card(phone, site):
    play(phone.open(site.url + "/referee/"), "♦2", "♦K")
    phone.page.route(ASKING, lambda route: route.abort(), times=1)
    phone.tap("Undo")
    phone.sees("No connection.")
    phone.tap("Undo")
    shows_cards(phone, "♦2")


def test_an_answer_that_arrives_while_a_key_is_held_down_does_not_take_the_key_away(phone, site):
    line = SlowLine(phone.open(site.url + "/referee/"), ASKING)
    hurry(phone, "D2")
    phone.page.locator("#ref-DK").hover()
    phone.page.mouse.down()
    line.answer()
    shows_cards(phone, "♦2")
    phone.page.mouse.up()
    shows_cards(phone, "♦2", "♦K")
