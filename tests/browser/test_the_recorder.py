"""The pad's extras: a deal card by card, the auction, and the contract that watchers see."""

import random

from playwright.sync_api import expect

from scoring.engine.options import read_rules
from tests.browser.phone import Game
from tests.builders import NAMES, facts
from tests.random_play import random_record, random_revoke

SIGNS = {"S": "♠", "D": "♦", "H": "♥", "C": "♣"}
RULES = read_rules("standard")


def face(card):
    return "Joker" if card == "JOKER" else SIGNS[card[0]] + card[1:]


def deal_where(make, suits):
    deals = (make(random.Random(seed), RULES) for seed in range(5000))
    return next(filter(suits, deals))


def is_eventful(deal):
    """For hearts with the mighty's holder as friend: whether the joker is led, and whether it is ripped."""
    tricks = deal["record"]["tricks"]
    usual = (deal["trump"], deal["call"], deal["solo"]) == ("hearts", "SA", None) and "SA" not in tricks[0]["cards"]
    called = [trick for trick in tricks if trick["ripper_called"]]
    if not usual or any("JOKER" not in trick["cards"] for trick in called):
        return None  # the recorder does not ask about a call for a joker that has gone
    return any(trick["joker_suit"] for trick in tricks), bool(called)


def begin(phone, deal):
    phone.enter(NAMES[deal["declarer"]], deal["bid"], "♥", None, None)
    phone.tap("Details", "Card by card")
    expect(phone.dialog.get_by_role("button", name="Start recording")).to_be_disabled()
    phone.key("What was called?", "Mighty").tap()
    phone.tap("Start recording")


def card_key(phone, card):
    return phone.dialog.locator(f".pack button:has(span:text-is('{face(card)}'))")


def play(phone, tricks):
    for trick in tricks:
        for turn, card in enumerate(trick["cards"]):
            card_key(phone, card).tap()
            if turn == 0 and card == "JOKER":
                phone.tap(trick["joker_suit"].title())
            elif turn == 0 and phone.dialog.get_by_text("Was the joker called for?").is_visible():
                phone.tap("Called" if trick["ripper_called"] else "Not called")


def test_a_deal_recorded_card_by_card_scores_as_the_six_taps_do(phone, new_phone, site):
    deal = deal_where(random_record, lambda deal: is_eventful(deal) == (True, False))
    tricks, friend = deal["record"]["tricks"], NAMES[deal["friend"]]
    game = Game(site, rules="standard")
    begin(phone.open(game.url), deal)
    phone.sees(f"{NAMES[deal['declarer']]} leads")
    play(phone, tricks[:1])
    phone.sees("won trick 1")
    phone.sees("friend unknown")
    phone.is_accessible()
    assert phone.dialog.evaluate("dialog => dialog.scrollHeight <= dialog.clientHeight")

    slip = card_key(phone, tricks[5]["cards"][2])
    slip.tap()
    expect(slip).to_be_disabled()
    phone.tap("Undo card")
    expect(slip).to_be_enabled()
    play(phone, tricks[1:4])

    phone.page.reload()
    phone.sees("Finish or remove the recording")
    phone.lose_signal()
    phone.tap("Details ✓", "Card by card ✓")
    expect(card_key(phone, tricks[3]["cards"][4])).to_be_disabled()
    play(phone, tricks[4:])
    phone.sees(f"with {friend}")
    phone.tap("Use this result", "Save deal")
    phone.find_signal()
    phone.deal(NAMES[deal["declarer"]], deal["bid"], "♥", friend, deal["points"])
    phone.has_sent_everything()

    recorded, tapped = game.read()["deals"]
    assert recorded["scores"] == tapped["scores"]
    assert (recorded["friend"], recorded["points"]) == (deal["friend"], deal["points"])
    assert (recorded["record"], tapped["record"]) == (deal["record"], None)

    watcher = new_phone().open(site.url + game.watch)
    watcher.page.get_by_role("link", name="Card by card").tap()
    expect(watcher.page.locator(".trick b")).to_have_text([face(card) for one in tricks for card in one["cards"]])
    watcher.is_accessible()


def test_a_revoke_is_reported_and_is_saved_only_with_a_ruling(phone, site):
    deal, (trick, seat, card, _) = deal_where(random_revoke, lambda made: is_eventful(made[0]) == (False, True))
    game = Game(site, rules="standard")
    begin(phone.open(game.url), deal)
    play(phone, deal["record"]["tricks"])
    phone.sees(f"{NAMES[seat]} played {face(card)} in trick {trick}, but had to play one of:")
    expect(phone.dialog.get_by_role("button", name="Use this result")).to_be_disabled()
    phone.fill("Ruling", "Two points to the others")
    phone.tap("Use this result")
    ruled = abs(deal["points"] - 2) or 4
    phone.key("Points taken", ruled).tap()
    phone.tap("Save deal")
    phone.has_sent_everything()
    (saved,) = game.read()["deals"]
    assert (saved["points"], saved["record"]) == (ruled, deal["record"] | {"ruling": "Two points to the others"})


def test_an_auction_fills_in_the_contract_which_watchers_see_until_the_deal_is_saved(phone, new_phone, site):
    game = Game(site)
    watcher = new_phone().open(site.url + game.watch)
    news = watcher.page.get_by_text("Being played")
    phone.open(game.url).enter("Dami", 16, "♣", None, None)
    expect(news).to_have_text("Being played: Dami 16♣")
    phone.tap("Clear")
    expect(news).to_have_count(0)

    phone.tap("Details", "Auction", "14", "Spades")
    phone.sees("Joon to bid")
    expect(phone.key("Bid", 13)).to_be_disabled()
    phone.tap("14")
    expect(phone.key("Trump", "♥")).to_be_disabled()
    phone.tap("Pass", "Undo turn", "15", "Hearts", "Pass", "Pass", "Pass", "Pass")
    phone.sees("Joon won the auction with 15♥.")
    phone.tap("Done")
    expect(news).to_have_text("Being played: Joon 15♥")

    phone.enter(None, None, "♦", "Hyun", 17)
    phone.sees("the final bid would have to be 17 or more")
    phone.deal(None, 17, None, None, None)
    phone.has_sent_everything()
    expect(news).to_have_count(0)
    (saved,) = game.read()["deals"]
    assert saved["opening"] == {"bid": 15, "trump": "hearts"}
    assert [(turn["seat"], turn["bid"]) for turn in saved["auction"]] == [
        *((0, 14), (1, 15)),
        *((seat, None) for seat in (2, 3, 4, 0)),
    ]


def test_clear_asks_before_it_forgets_recorded_cards(phone, site):
    begin(phone.open(Game(site, rules="standard").url), {"declarer": 0, "bid": 15})
    card_key(phone, "D2").tap()
    card_key(phone, "DK").tap()
    phone.tap("Close", "Clear")
    phone.sees("2 recorded cards will be forgotten.")
    phone.tap("Keep the recording", "Details ✓", "Card by card ✓")
    expect(card_key(phone, "DK")).to_be_disabled()

    phone.page.reload()
    phone.tap("Clear", "Forget the cards")
    expect(phone.key("Bid", 15)).to_have_attribute("aria-pressed", "false")
    phone.sees("Details")


def test_a_revoke_comes_into_view_at_once_and_moves_no_key(phone, site):
    begin(phone.open(Game(site, rules="standard").url), {"declarer": 0, "bid": 15})
    play(phone, [{"cards": ["DA", "C2", "D3", "D4", "D5"]}, {"cards": ["DK"]}])
    before = card_key(phone, "S2").bounding_box()
    card_key(phone, "D2").tap()

    warning = phone.dialog.get_by_role("alert")
    expect(warning).to_have_text("Joon played ♣2 in trick 1, but had to play one of: ♦2.")
    expect(warning).to_be_in_viewport(ratio=1)
    assert card_key(phone, "S2").bounding_box() == before
    phone.tap("Undo card")
    expect(warning).to_have_count(0)


def test_cancelling_a_correction_asks_only_if_cards_were_recorded_in_it(phone, site):
    game = Game(site, rules="standard")
    game.add(facts())
    phone.open(game.url + "#fix-api1").tap("Cancel")
    phone.sees("Save deal")
    phone.tap("Sheet")
    phone.panel.locator("[data-deal]").tap()
    begin(phone, {"declarer": 1, "bid": 16})
    card_key(phone, "D2").tap()
    phone.tap("Close", "Cancel")
    phone.sees("1 recorded card will be forgotten.")
