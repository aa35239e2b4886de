from playwright.sync_api import expect

from tests.browser.phone import Game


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
