"""A secretary's year, by taps."""

import pytest
from playwright.sync_api import expect

from tests.browser.club import sign_up
from tests.browser.phone import csv_rows

ROSTER = ["김민아", "이준", "박소라", "최현", "정다미"]


def sign_up_and_found_a_club(phone, site, username):
    phone.open(site.url).tap("Start a club", "New here? Sign up")
    sign_up(phone, username)
    phone.fill("Club name", "마이티 동아리")
    phone.tap("Create the club")
    phone.page.locator("textarea").fill("\n".join(ROSTER))
    phone.tap("Add to the roster")


def add_season(phone, name, starts=None, ends=None):
    phone.tap("Home", "More", "Seasons", "New season")
    phone.fill("Name", name)
    if starts:
        phone.fill("First day", starts)
    phone.fill("Last day", ends)
    phone.tap("Save")


def play_one_deal(phone, *choices, on=None):
    phone.tap("Home", "New game")
    for name in ROSTER:
        phone.page.get_by_label(name).tap()
    if on:
        phone.tap("An earlier game, or one that does not count")
        phone.fill("Played on", on)
    phone.tap("Start the game")
    phone.deal(*choices)
    phone.has_sent_everything()
    phone.tap("Sheet", "The club's table")


def totals(phone):
    phone.tap("Download")
    return {row["player"]: float(row["total"]) for row in csv_rows(phone.download("This table: CSV"))}


@pytest.mark.everyday
def test_a_club_goes_from_sign_up_through_two_seasons_to_a_corrected_old_deal(phone, site):
    sign_up_and_found_a_club(phone, site, "총무")
    add_season(phone, "Spring", "2025-03-01", "2025-06-30")
    add_season(phone, "Since then", ends="2099-12-31")
    play_one_deal(phone, "김민아", 15, "♥", "최현", 16, on="2025-04-01")
    play_one_deal(phone, "이준", 14, "♠", "김민아", 14)
    assert totals(phone) == {"이준": 4, "김민아": 2, "박소라": -2, "최현": -2, "정다미": -2}
    phone.is_accessible()

    phone.tap("Home")
    phone.sees("Which one are you?")
    phone.is_accessible()
    phone.tap("More", "Seasons")
    phone.page.get_by_role("link", name="Spring").tap()
    phone.tap("Close the season")
    phone.sees("Games still open")
    phone.tap("Close the season", "Home", "More", "Hall of fame")
    phone.sees("김민아")

    phone.tap("Nights")
    phone.page.get_by_role("link", name="김민아 +6").tap()
    phone.sees("Best of the night")
    phone.is_accessible()
    phone.page.locator("#games ~ *").get_by_role("link", name="김민아 +6").tap()
    phone.tap("Correct this game")
    phone.panel.get_by_text("1 · 15♥").tap()
    phone.key("Points taken", 14).tap()
    phone.tap("Save the correction")
    phone.sees("That season is closed.")
    pad = phone.page.url

    phone.open(site.url).tap("More", "Seasons")
    phone.page.get_by_role("link", name="Spring").tap()
    phone.tap("Reopen the season")
    phone.fill("Reason", "Miscounted")
    phone.tap("Reopen the season")
    phone.sees("Close the season")
    season = phone.page.url
    phone.open(pad).sees("That season is closed.")
    phone.tap("Try again")
    phone.has_sent_everything()

    expect(phone.open(season).page.get_by_role("row", name="김민아")).to_contain_text("−6")
    phone.tap("Ranking", "Since then", "All time")
    expect(phone.page.locator(".chips summary").first).to_have_text("All time")
    assert totals(phone) == {"이준": 7, "박소라": 1, "정다미": 1, "김민아": -4, "최현": -5}


def test_people_are_found_by_their_initials_and_seated_as_tapped(phone, site):
    sign_up_and_found_a_club(phone, site, "secretary")
    phone.tap("New game")
    for typed, name in (("ㅂㅅㄹ", "박소라"), ("ㄷㅁ", "정다미"), ("민ㅇ", "김민아")):
        phone.page.get_by_role("searchbox").fill(typed)
        expect(phone.page.locator(".people label:visible")).to_have_text([name])
        phone.page.get_by_label(name).tap()
    phone.page.get_by_role("searchbox").fill("Yuri")
    phone.tap("Add guest")
    phone.is_accessible()
    phone.tap("Start the game")
    seated = phone.pad.get_by_role("group", name="Declarer").locator("span")
    expect(seated).to_have_text(["박소라", "정다미", "김민아", "Yuri"])


def test_search_follows_a_korean_keyboard_through_half_typed_syllables(phone, site):
    typed = {"ㅂ": True, "바": True, "밗": True, "박솔": True, "ㅄㄹ": True, "zoe": True, "ㅂㄹ": False, "수": False}
    found = phone.open(site.url).page.evaluate(
        """async ([name, typed]) => {
          const {matches} = await import(new URL("search.js", document.querySelector("[type=module]").src));
          return Object.fromEntries(typed.map((query) => [query, matches(name, query)]));
        }""",
        ["박소라 Zoë", list(typed)],
    )
    assert found == typed
