"""One phone has no signal while the other plays on. Their changes merge, or it asks before anything is altered."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.phone import NAMES, Game, game_on
from tests.builders import call, facts
from tools.site import ROOT

SEVEN = [*NAMES, "Yuri", "Tae"]


@pytest.fixture
def game(site):
    game = Game(site)
    game.play(facts(bid=13), facts(bid=14), facts(bid=15))
    return game


def test_two_phones_with_a_failing_signal_score_a_game_to_the_totals_worked_by_hand(new_phone, site):
    one, other = new_phone().open(site.url), new_phone()
    for number, name in enumerate(NAMES, 1):
        one.fill(f"Player {number}", name)
    one.tap("Start the game")
    one.sees("Deal 1 of 10")
    other.open(one.page.url)

    one.lose_the_next_reply()
    one.deal("Mina", 15, "♥", "Hyun", 16)  # +6 −3 −3 +3 −3
    one.deal("Joon", 14, "♠", "Sora", 14)
    one.has_sent_everything()
    other.sees("Deal 3 of 10")

    one.lose_signal()
    one.tap("Undo deal 2")
    one.deal(None, None, None, None, 12)  # +2 −4 −2 +2 +2
    other.deal("Sora", 16, "NT", "Dami", 18)  # −8 −8 +16 −8 +8
    other.has_sent_everything()
    one.find_signal()
    one.sees("Deal 4 of 10")

    other.lose_signal()
    for phone in (one, other):
        phone.deal("Hyun", 15, "♦", "No friend", 15)  # −6 −6 −6 +24 −6
    other.deal("Mina", 13, "♣", "Joon", 13)  # +2 +1 −1 −1 −1
    other.tap("Sheet", "End the game")
    one.has_sent_everything()
    other.page.route("**/end/", lambda route: route.abort())
    other.find_signal()
    other.sees("Deal 4 on the sheet")
    other.page.reload()
    other.sees("They are alike.")
    other.tap("Drop mine")
    one.sees("Deal 6 of 10")
    one.deal("Dami", 20, "♠", "Sora", 20)  # −8 −8 +8 −8 +16
    one.has_sent_everything()
    other.page.unroute("**/end/")
    other.sees("End the game after deal 5")
    other.sees("Deal 6 on the sheet")
    other.tap("End it anyway")

    for phone in (other, one):
        phone.has_sent_everything()
        phone.sees("Game over")
        phone.tap("Sheet")
        phone.sheet_shows("−12", "−28", "+12", "+12", "+16")
    assert game_on(one, site).column("bid") == [15, 14, 16, 15, 13, 20]


def test_what_the_first_release_left_in_an_outbox_is_sent(phone, site):
    """Its pad queued an undo, deals, a correction, a line-up, an end, a reopening, and a next game half entered."""
    game = Game(site, id="0123456789ab", token="0123456789abcdef" * 2, length=10)
    game.play(facts(bid=13), facts(bid=14))
    stored = json.loads((ROOT / "tests/releases/1.0.0-outbox.json").read_text(encoding="utf-8"))
    phone.open(site.url).page.evaluate("(stored) => Object.assign(localStorage, stored) && null", stored)
    phone.open(game.url).page.wait_for_url(lambda url: game.token not in url)
    phone.deal(None, None, None, "Mina", 14)
    phone.has_sent_everything()

    sheet = game.read()
    assert (game.column("bid"), game.column("points")) == ([15, 14, 16, None], [16, 12, 16, None])
    assert (sheet["players"], sheet["away"], sheet["over"]) == ([*NAMES, "Yuri"], [1], True)
    assert game_on(phone, site).column("bid") == [17, 14]


@pytest.mark.parametrize("undo_arrives", [False, True])
def test_undo_and_save_is_one_correction_that_leaves_the_next_deal_alone(phone, game, undo_arrives):
    phone.open(game.url).page.context.set_offline(not undo_arrives)
    phone.tap("Undo deal 3")
    phone.deal(None, None, None, None, 12)
    if undo_arrives:
        phone.has_sent_everything()
    game.send("d4", facts(bid=16), after="d3")
    phone.find_signal()
    phone.has_sent_everything()
    assert (game.keys, game.column("points")) == (["d1", "d2", "d3", "d4"], [16, 16, 12, 16])


@pytest.mark.parametrize(("choice", "bids"), [("Keep the deal", [13, 14, 15, 16]), ("Undo it anyway", [13, 14, 16])])
def test_an_undo_asks_first_when_the_other_phone_has_played_on(phone, game, choice, bids):
    phone.open(game.url).lose_signal()
    phone.tap("Undo deal 3")
    game.play(facts(bid=16))
    phone.find_signal()
    expect(phone.dialog.locator(".card > small")).to_have_text(["Deal 4 on the sheet", "This phone undid deal 3"])
    assert game.column("bid") == [13, 14, 15, 16]
    phone.tap(choice)
    phone.has_sent_everything()
    assert game.column("bid") == bids


def test_a_deal_that_was_being_mended_when_the_question_came_becomes_a_correction(phone, game):
    phone.open(game.url).lose_signal()
    phone.tap("Undo deal 3")
    phone.key("Points taken", 12).tap()
    game.play(facts(bid=16))
    phone.find_signal()
    phone.sees("This phone undid deal 3")
    phone.tap("Keep the deal", "Save the correction")
    phone.has_sent_everything()
    assert game.column("points") == [16, 16, 12, 16]


def test_seat_changes_merge_and_leave_a_half_entered_deal_its_players(new_phone, site):
    game = Game(site, SEVEN)
    one, other = new_phone().open(game.url), new_phone().open(game.url)
    one.lose_signal()
    one.marks_as_left("Joon")
    other.marks_as_left("Sora", "Dami")
    other.enter("Tae", points=None)
    one.find_signal()
    other.sees("Marked as left, but still in this deal: Joon.")
    other.deal(None, None, None, None, 16)
    other.has_sent_everything()
    assert (game.read()["away"], game.totals) == ([1, 2, 4], [-3, -3, 0, 3, 0, -3, 6])


@pytest.mark.parametrize("meant", ["Bo (24)", "Bo (26)"])
def test_a_newcomer_who_could_be_two_people_is_named_and_keeps_their_deals(phone, site, meant):
    game = Game(site, NAMES[:4])
    error = {"field": "name", "code": "which_namesake", "message": "Say which Bo this is."}
    refusal = {"errors": [error], "typed": "Bo", "candidates": ["Bo (24)", "Bo (25)"]}
    phone.open(game.url).page.route("**/seating/", lambda route: route.fulfill(status=400, json=refusal), times=1)
    phone.tap("Mina deals Mina opens", "Join, leave or change seats")
    phone.fill("A new player's name", "Bo")
    phone.tap("Save")
    phone.sees("Say which Bo this is.")
    phone.tap("Close")
    phone.deal("Bo")
    phone.badge.tap()
    if meant not in refusal["candidates"]:
        phone.fill("A new player's name", meant)
    phone.tap(meant if meant in refusal["candidates"] else "Save")
    phone.has_sent_everything()
    assert (game.read()["players"][4], game.column("declarer")) == (meant, [4])


@pytest.mark.parametrize(("choice", "over"), [("Play on", False), ("End it anyway", True)])
def test_an_old_end_asks_when_the_other_phone_has_played_on(phone, game, choice, over):
    phone.open(game.url).lose_signal()
    phone.tap("Sheet", "End the game")
    game.play(facts())
    phone.find_signal()
    phone.sees("End the game after deal 3")
    assert not game.read()["over"]
    phone.tap(choice)
    phone.has_sent_everything()
    assert game.read()["over"] == over


@pytest.mark.parametrize(
    ("seats", "answers", "players"),
    [([4, 3, 2, 1, 0], [], NAMES[::-1]), ([4, 3, 2], ["Join that game"], ["Dami", "Hyun", "Sora", "Mina", "Joon"])],
)
def test_both_phones_that_play_again_end_in_one_game(phone, site, seats, answers, players):
    first = Game(site, length=2)
    first.play(facts(), facts())
    phone.open(first.url).lose_signal()
    phone.tap("Play again", "Start the game")
    phone.deal("Mina")
    phone.enter("Joon", points=None)
    theirs = first.call("POST", "again/", {"seats": seats}).json()
    phone.find_signal()
    for answer in answers:
        phone.sees(answer)
        phone.tap(answer)
    phone.page.wait_for_url(theirs["url"])
    phone.has_sent_everything()
    phone.deal(None, None, None, None, 16)
    phone.has_sent_everything()
    game = call(first.client, "GET", f"games/{theirs['id']}/", token=theirs["token"]).json()
    assert (game["players"], [players[deal["declarer"]] for deal in game["deals"]]) == (players, ["Mina", "Joon"])


def test_a_second_tap_on_an_answer_does_not_answer_the_next_question(phone, site):
    game = Game(site)
    phone.page.clock.install()
    phone.open(game.url).lose_signal()
    phone.deal(bid=15)
    phone.deal(bid=16)
    game.play(facts(bid=13), facts(bid=14))
    phone.find_signal()
    phone.sees("Deal 1 on this phone")
    phone.double_tap("Drop mine", then="Deal 2 on this phone")
    expect(phone.badge).to_contain_text("1 deal only on this phone")
    phone.tap("Keep both, mine first")
    phone.has_sent_everything()
    assert game.column("bid") == [13, 16, 14]


def test_a_second_tap_on_the_last_save_leaves_the_result_showing(phone, site):
    phone.page.clock.install()
    phone.open(Game(site, length=1).url).enter()
    phone.double_tap("Save deal", then="Game over")
    expect(phone.dialog).to_be_hidden()
    phone.double_tap("Play again", then="Deals first")
    expect(phone.dialog).to_be_visible()


def test_buttons_that_wait_for_the_server_are_busy_meanwhile(phone, game):
    held = []
    phone.open(game.url).page.route("**/deals/**", lambda route: held.append(route))
    phone.tap("Sheet")
    phone.panel.get_by_text("1 · 13♥").tap()
    phone.tap("History")
    expect(phone.panel).to_have_attribute("aria-busy", "true")
    phone.sees("Score sheet")
    held.pop().abort()
    phone.sees("No connection.")
    phone.tap("Back to the table", "Cancel")
    phone.deal()
    phone.badge.tap()
    phone.tap("Send now")
    expect(phone.dialog.get_by_role("button", name="Sending…")).to_be_disabled()
    held.pop().continue_()
    phone.has_sent_everything()


@pytest.mark.parametrize("before", ["1 · 13♥", "2 · 14♥", "3 · 15♥"])
def test_an_inserted_deal_has_the_players_of_its_time(phone, site, before):
    game = Game(site, NAMES[:4])
    game.play(facts(bid=13), facts(bid=14))
    game.call("PUT", "seating/", {"seating": [{"seat": 4, "name": "Dami"}, {"seat": 1, "away": True}]})
    game.play(facts(bid=15, sitting_out=[1]))
    phone.open(game.url).tap("Sheet")
    phone.panel.get_by_text(before).tap()
    phone.tap("Insert before")
    phone.sees("Playing then: Joon, Mina, Sora, Hyun.")
    phone.enter(bid=20)
    phone.tap("Insert the deal")
    phone.has_sent_everything()
    assert game.column("playing")[game.column("bid").index(20)] == [0, 1, 2, 3]


@pytest.mark.parametrize("in_the_panel", [True, False])
def test_agreed_scores_settle_the_deal_that_was_half_entered(phone, game, in_the_panel):
    phone.open(game.url).enter(points=None)
    if in_the_panel:
        phone.tap("Sheet", "Menu", "Agreed scores")
    else:
        phone.open(game.url + "agreed/")
    for label, value in {"Mina": -2, "Joon": 1, "Sora": 1, "Reason": "Cards dropped"}.items():
        phone.fill(label, value)
    phone.tap("Save", "Back to the table")
    phone.sees("Undo deal 4")
    expect(phone.pad).not_to_contain_text("Another phone")
    phone.deal()
    phone.has_sent_everything()
    assert game.column("kind")[3:] == ["scores", "played"]
