"""The calculator, the house rules and "Our rules", on a slow line and after Back."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.network import SlowLine
from tests.browser.phone import Game
from tests.browser.test_a_club import sign_up_and_found_a_club
from tests.builders import NAMES

CALCULATOR = "/rules/calculator/"
OPTIONS = re.compile(r"/rules/options/")


def choose(phone, **values):
    for name, value in values.items():
        phone.page.locator(f"[name={name}][value='{value}']").tap()


def unit_scores(phone):
    return phone.page.locator(".deal-scores").first.locator("dd")


def leave_and_come_back(phone, site):
    phone.open(site.url + "/referee/").page.go_back()


def test_after_back_the_calculator_scores_the_deal_on_its_keys(phone, site):
    choose(phone.open(site.url + CALCULATOR), bid=17, points=19)
    expect(unit_scores(phone)).to_have_text(["+10", "+5", "−5"])  # a unit of 17 − 12
    phone.tap("Read the rules", "Go back")
    expect(phone.page.locator("[name=bid]:checked")).to_have_value("17")
    expect(unit_scores(phone)).to_have_text(["+10", "+5", "−5"])


def test_the_calculator_shows_no_scores_of_an_earlier_deal_while_it_has_no_signal(phone, site):
    phone.open(site.url + CALCULATOR).lose_signal()
    choose(phone, bid=17, points=19)
    phone.sees("No connection.")
    expect(unit_scores(phone).first).to_be_hidden()
    phone.find_signal()
    expect(unit_scores(phone)).to_have_text(["+10", "+5", "−5"])
    expect(unit_scores(phone).first).to_be_visible()


@pytest.mark.parametrize("locale", ["en-US", "ko-KR"])
def test_every_presets_scores_are_in_view_with_the_calculators_keys(new_phone, site, locale):
    phone = new_phone(locale=locale).open(site.url + CALCULATOR)
    choose(phone, bid=14, trump="spades", points=20)
    choose(phone, points=16)
    scores = phone.page.locator(".glance dd")
    expect(scores).to_have_text(["+4 +2 −2", "+8 +4 −4", "+8 +4 −4", "+12 +6 −6", "+2 +1 −1", "+2 +1 −1"])
    for shown in (phone.page.locator("form.card"), phone.page.locator(".glance")):
        expect(shown).to_be_in_viewport(ratio=1)
    assert phone.page.evaluate("scrollY") == 0
    phone.is_accessible()


def has_standard_rules_with_dear_misdeals(phone):
    expect(phone.page.locator("#id_options_of")).to_have_value("standard")
    expect(phone.page.locator("#id_misdeal_cost")).to_be_visible()
    expect(phone.page.locator("#id_misdeal_cost")).to_have_value("3")


def test_a_house_rule_chosen_before_the_presets_options_arrive_is_kept(phone, site):
    line = SlowLine(phone.open(site.url), OPTIONS)
    phone.page.select_option("#id_preset", "standard")
    phone.tap("House rules")
    phone.page.select_option("#id_misdeal_cost", "3")
    line.answer()
    has_standard_rules_with_dear_misdeals(phone)


def test_another_preset_still_replaces_the_house_rules_chosen_before_it(phone, site):
    phone.open(site.url).tap("House rules")
    phone.page.select_option("#id_misdeal_cost", "3")
    phone.page.select_option("#id_preset", "standard")
    expect(phone.page.locator("#id_options_of")).to_have_value("standard")
    expect(phone.page.locator("#id_misdeal_cost")).to_have_value("0")


def test_after_back_the_options_are_those_of_the_preset_shown_with_the_house_rules_chosen(phone, site):
    phone.open(site.url).page.select_option("#id_preset", "standard")
    expect(phone.page.locator("#id_options_of")).to_have_value("standard")
    phone.tap("House rules")
    phone.page.select_option("#id_misdeal_cost", "3")
    leave_and_come_back(phone, site)
    has_standard_rules_with_dear_misdeals(phone)


def test_a_tournaments_format_chosen_while_the_plans_are_on_their_way_is_kept(phone, site):
    sign_up_and_found_a_club(phone, site, "planner")
    phone.tap("Events", "New tournament")
    line = SlowLine(phone, re.compile(r"expected=63"))
    with phone.page.expect_request(line.address):
        phone.fill("Players expected", 63)
    other = phone.page.locator("[name=stages]").last
    other.check()
    shown = phone.page.locator("#formats").element_handle()
    line.answer()
    shown.wait_for_element_state("hidden")
    expect(other).to_be_checked()


def rules_from_the_menu(phone, game):
    phone.open(game.url).tap("Sheet", "Menu")
    with phone.page.context.expect_page() as opened:
        phone.tap("Our rules")
    opened.value.wait_for_load_state()
    assert game.token not in opened.value.url + opened.value.content()
    return opened.value


def test_going_back_from_the_rules_returns_the_scorekeeper_to_the_table(phone, site):
    rules = rules_from_the_menu(phone, Game(site))
    with rules.expect_event("close"):
        rules.get_by_role("link", name="Go back").evaluate("link => setTimeout(() => link.click())")
    phone.sees("Back to the table")


def test_going_back_skips_a_change_of_language_on_the_rules(phone, site):
    choose(phone.open(site.url + CALCULATOR), bid=17)
    phone.tap("Read the rules", "한국어", "돌아가기")
    expect(phone.page).to_have_url(site.url + CALCULATOR)


def test_a_watcher_goes_back_to_the_watchers_page_even_on_the_scorekeepers_phone(phone, site):
    game = Game(site)
    address = rules_from_the_menu(phone, game).url
    phone.open(site.url + game.watch + "?all").tap("Our rules", "Go back")
    expect(phone.page).to_have_url(site.url + game.watch + "?all")
    phone.open(address).tap("Go back")
    expect(phone.page).to_have_url(site.url + game.watch)


def test_the_editor_shows_an_option_only_where_it_applies(phone, site):
    phone.open(site.url + "/new/").tap("House rules")
    for other, value, options, are_shown in (
        ("failure", "mirror", ("failure_per_bid", "failure_below_min"), False),
        ("failure", "shortfall", ("failure_per_bid", "failure_below_min"), True),
        ("per_bid", "0", ("no_trump_counts_higher",), False),
        ("per_bid", "2", ("no_trump_counts_higher", "double_run"), True),
        ("no_trump", "banned", ("no_trump_counts_higher",), False),
        ("run_unit", "20", ("double_run",), False),
    ):
        phone.page.select_option(f"#id_{other}", value)
        for option in options:
            expect(phone.page.locator(f"#id_{option}")).to_be_visible(visible=are_shown)


def test_a_typed_score_finds_a_house_rule_and_the_pad_previews_by_it(phone, site):
    choose(phone.open(site.url + CALCULATOR), points=20)
    phone.page.locator("#id_score").fill("74")
    phone.sees("The unit of a run: 37")
    phone.is_accessible()
    phone.tap("Start a game")
    for seat, name in enumerate(NAMES, 1):
        phone.fill(f"Player {seat}", name)
    phone.tap("Start the game")
    phone.enter(points=20)
    phone.sees("A run has a unit of 37.")
