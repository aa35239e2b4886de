"""A whole game, by taps, at phone size."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import DESKTOP, NAMES, Game, csv_rows, game_on
from tests.builders import facts, misdeal

# Declarer, bid, trump, friend, points; then each player's score, worked out by hand from "bid minus 12".
TEN_DEALS = [
    (("Mina", 15, "♥", "Hyun", 16), [6, -3, -3, 3, -3]),
    (("Joon", 14, "♠", "Sora", 12), [2, -4, -2, 2, 2]),
    (("Sora", 16, "NT", "Dami", 18), [-8, -8, 16, -8, 8]),
    (("Hyun", 15, "♦", "No friend", 15), [-6, -6, -6, 24, -6]),
    (("Dami", 15, "♦", "Own card", 15), [-3, -3, -3, -3, 12]),
    (("Mina", 13, "♣", "Joon", 13), [2, 1, -1, -1, -1]),
    (("Joon", 17, "♥", "Mina", 20), [5, 10, -5, -5, -5]),
    (("Sora", 16, "NT", "No friend", 15), [16, 16, -64, 16, 16]),
    (("Hyun", 14, "♣", "Dami", 9), [2, 2, 2, -4, -2]),
    (("Dami", 20, "♠", "Sora", 20), [-8, -8, 8, -8, 16]),
]
TOTALS = [8, -3, -58, 16, 37]


@pytest.mark.everyday
def test_ten_deals_are_kept_by_taps_alone(phone, site):
    phone.open(site.url)
    for number, name in enumerate(NAMES, 1):
        phone.fill(f"Player {number}", name)
    phone.tap("Start the game")
    phone.sees("Deal 1 of 10")

    phone.page.evaluate("window.taps = 0; addEventListener('click', () => taps++, true)")
    phone.deal(*TEN_DEALS[0][0])
    phone.sees("Deal 2 of 10")
    assert phone.page.evaluate("taps") == 6

    phone.deal("Joon", 14, "♠", "Sora", 14)  # a slip: they took 12
    phone.tap("Misdeal")
    phone.key("Who called it?", "Sora").tap()
    phone.sees("Deal 3 of 10")
    for choices, _ in TEN_DEALS[2:]:
        phone.deal(*choices)
    phone.sees("Game over")

    phone.tap("Sheet")
    phone.panel.get_by_text("2 · 14♠").tap()
    phone.key("Points taken", 12).tap()
    phone.tap("Save the correction", "Sheet")
    phone.has_sent_everything()
    phone.sheet_shows("+8", "−3", "−58", "+16", "+37")
    expect(phone.panel.locator(".winner h2")).to_have_text("Dami +37")
    assert [sum(scores[seat] for _, scores in TEN_DEALS) for seat in range(5)] == TOTALS
    assert game_on(phone, site).totals == TOTALS

    phone.sees("Ended after 10 deals")
    rows = csv_rows(phone.download("Download CSV"))
    assert [row["kind"] for row in rows] == ["played"] * 2 + ["misdeal"] + ["played"] * 8
    played = [[int(row[name]) for name in NAMES] for row in rows if row["kind"] == "played"]
    assert played == [scores for _, scores in TEN_DEALS]


@pytest.mark.parametrize(("locale", "heading"), [("en-US", "Deal 2 of 10"), ("ko-KR", "2 / 10판")])
def test_the_pad_fits_a_small_phone_with_keys_a_thumb_can_hit(new_phone, site, locale, heading):
    game = Game(site, ["Alexandria Ocasio", "남궁민수", "Sora", "Hyun", "Dami"], length=10)
    phone = new_phone(locale=locale).open(game.url)
    phone.lose_signal()
    for save in (True, False):
        for row, place in enumerate([0, 3, 4, 5, 20]):
            phone.pad.locator(".keys").nth(row).get_by_role("button").nth(place).tap()
        if save:
            phone.pad.locator(".main").tap()
    phone.sees(heading)
    expect(phone.badge).to_be_visible()
    assert phone.page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [
        360,
        640,
    ]
    assert min(key.bounding_box()["height"] for key in phone.pad.get_by_role("button").all()) >= 44


def test_the_pad_explains_a_deal_before_it_is_saved(phone, site):
    game = Game(site, first_dealer=2)
    phone.open(game.url).sees("Sora deals")
    phone.enter("Joon", 15, "♠", "No friend", 16)
    phone.sees("Mighty ♦A · ripper ♣3")
    phone.sees("Made by 1. Unit 15 − 12 = 3. No friend ×2 = 6.")
    expect(phone.pad.locator(".shares b")).to_have_text(["−6", "+24", "−6", "−6", "−6"])
    expect(phone.key("Points taken", 16).locator("small")).to_have_text("4")
    phone.key("Friend", "Dami").tap()
    phone.tap("Save deal")
    phone.sees("Dami deals")
    phone.sees("Joon opens")


def test_the_call_and_a_note_are_one_tap_away_and_checked(phone, site):
    game = Game(site)
    phone.open(game.url).enter(friend="No friend")
    phone.tap("Details", "Diamonds", "K")
    phone.fill("Note", "<b>close</b>  one")
    phone.tap("Done")
    phone.sees("The call does not fit the friend.")
    expect(phone.pad.get_by_role("button", name="Save deal")).to_be_disabled()
    phone.key("Friend", "Hyun").tap()
    phone.tap("Save deal", "Sheet")
    phone.sees("<b>close</b> one")
    phone.has_sent_everything()
    assert (game.column("call"), game.column("note")) == (["DK"], ["<b>close</b> one"])


def test_undo_puts_the_deal_back_on_the_keys(phone, site):
    game = Game(site)
    phone.open(game.url).deal()
    phone.tap("Undo deal 1")
    phone.shows_totals(*"00000")
    phone.key("Points taken", 14).tap()
    phone.tap("Save deal")
    phone.has_sent_everything()
    assert game.totals == [-6, 3, 3, -3, 3]


def test_deals_are_inserted_removed_and_put_back(phone, site):
    game = Game(site)
    for deal in (facts(bid=13), facts(bid=15), misdeal(1)):
        game.add(deal)
    phone.open(game.url).tap("Sheet")
    phone.panel.get_by_text("2 · 15♥").tap()
    expect(phone.key("Points taken", 16)).to_have_attribute("aria-pressed", "true")
    phone.tap("Save the correction", "Sheet")  # unchanged
    phone.panel.get_by_text("2 · 15♥").tap()
    phone.tap("Insert before")
    phone.enter(bid=14)
    phone.tap("Insert the deal", "Sheet")
    phone.panel.get_by_text("Misdeal").tap()
    phone.tap("Remove")
    phone.has_sent_everything()
    assert (game.column("bid"), game.column("version")) == ([13, 14, 15], [1, 1, 1])

    phone.tap("Sheet", "Menu", "History of changes")
    phone.sees("Removed deal 4.")
    phone.tap("Show", "Put it back")
    phone.sees("The deal is back on the sheet.")
    phone.tap("Back to the table")
    phone.sees("Undo misdeal")


def test_the_menu_changes_the_game_and_the_pad_follows(phone, site):
    game = Game(site, length=10)
    game.add(facts())
    phone.open(game.url).tap("Sheet", "Menu", "Rename players")
    phone.fill("Player 2", "mina")
    phone.tap("Save")
    phone.sees("Two players are called mina.")
    phone.fill("Player 2", "준")
    phone.tap("Save", "Menu", "Penalties and bonuses")
    phone.fill("Amount", 2)
    phone.fill("Reason", "Revoke")
    phone.tap("Save", "Menu", "Agreed scores")
    for label, value in {"Mina": -2, "준": 1, "Sora": 1, "Reason": "Cards dropped"}.items():
        phone.fill(label, value)
    phone.tap("Save")
    phone.sheet_shows("+2", "−2", "−2", "+3", "−3")

    phone.tap("Menu", "Change the rules")
    phone.page.get_by_label("Rules", exact=True).select_option("standard")
    phone.sees("Twice the bid above 13")
    phone.tap("Preview the totals", "Use these rules", "Back to the table")
    phone.shows_totals("+6", "−4", "−4", "+5", "−5")
    phone.enter()
    expect(phone.pad.locator(".shares b").first).to_have_text("+10")

    phone.tap("Clear", "Sheet", "Menu", "End the game")
    phone.sees("The totals stand")
    phone.tap("End the game")
    phone.sees("Ended after 2 deals")
    phone.tap("Menu", "Reopen the game")
    phone.sees("Deals in all")
    phone.tap("Reopen the game", "Menu", "Delete the game")
    phone.sees("This cannot be undone.")
    phone.tap("Delete the game")
    phone.sees("The game was deleted.")


def test_a_finished_game_is_copied_for_a_chat_and_played_again(new_phone, site):
    game = Game(site, length=1)
    phone = new_phone(permissions=["clipboard-read", "clipboard-write"]).open(game.url)
    phone.deal()
    phone.tap("Copy the result for a chat")
    phone.sees("Copied.")
    copied = phone.page.evaluate("navigator.clipboard.readText()")
    assert copied == "Mighty, 1 deal\n1. Mina +6\n2. Hyun +3\n3. Joon −3\n3. Sora −3\n3. Dami −3"
    phone.has_sent_everything()
    phone.open(site.url).tap("Play again")
    expect(phone.page.get_by_label("Player 5", exact=True)).to_have_value("Dami")


def test_the_back_button_returns_from_the_sheet_to_the_pad(phone, site):
    phone.open(Game(site).url).tap("Sheet", "Menu")
    phone.sees("Rename players")
    phone.page.go_back()
    phone.sees("Tap the declarer.")


def test_the_language_follows_the_browser_and_can_be_switched(new_phone, site):
    phone = new_phone(locale="ko-KR").open(site.url)
    phone.sees("새 게임")
    phone.open(Game(site).url).sees("주공을 눌러 주세요.")
    phone.tap("점수표", "메뉴", "English")
    phone.sees("Tap the declarer.")


@pytest.mark.parametrize("options", [{"color_scheme": "light"}, {"color_scheme": "dark", **DESKTOP}])
def test_axe_finds_nothing_serious(new_phone, site, options):
    game = Game(site, [*NAMES, "Yuri"], length=2)
    game.add(facts(sitting_out=[5]))
    phone = new_phone(**options).open(game.url)
    phone.enter("Joon")
    phone.is_accessible()
    phone.tap("Details")
    phone.is_accessible()
    phone.tap("Done", "Save deal")
    phone.has_sent_everything()
    phone.is_accessible()
    for url in (site.url, game.read()["watch_url"], *(game.url + page for page in ("sheet/", "share/", "rules/"))):
        phone.open(url).is_accessible()


def test_a_double_tap_on_undo_or_clear_erases_once(phone, site):
    game = Game(site)
    game.play(facts(bid=13), facts(bid=14))
    phone.page.clock.install()
    phone.open(game.url).page.clock.pause_at(4_000_000_000)
    phone.tap("Undo deal 2", "Clear")
    expect(phone.key("Bid", 14)).to_have_attribute("aria-pressed", "true")
    phone.page.clock.run_for(1000)
    phone.tap("Clear", "Undo deal 1")
    phone.has_sent_everything()
    assert game.column("bid") == [13]
