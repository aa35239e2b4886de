"""A table calls a judge, and a director's notice reaches the room."""

from playwright.sync_api import expect

from tests.browser.club import Club
from tests.browser.phone import DESKTOP, Game
from tests.builders import facts

COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes"


class Hall:
    """Round 1 is out, with its clock running."""

    def __init__(self, director, site, slug, players):
        self.club = Club(director, site, slug, name=slug, slug=slug)
        made = self.club.call("POST", "tournaments/", {"name": "Spring Open", "expected": players})
        self.path, self.public = f"tournaments/{made['id']}/", f"{site.url}/t/{made['key']}/"
        self.board = self.club.url + self.path
        self.call("POST", "entrants/", {"entrants": [{"name": f"Player {n}"} for n in range(players)]})
        self.call("POST", "check-in/", {"entrants": [one["id"] for one in self.call("GET", "entrants/")["results"]]})
        self.call("POST", "rounds/", {})
        self.call("POST", "rounds/1/release/", {})
        self.games = [table["game"] for table in self.call("PUT", "rounds/1/clock/", {"running": True})["tables"]]

    def call(self, method, path, body=None):
        return self.club.call(method, self.path + path, body)

    def judge(self, phone, name):
        phone.page.add_init_script(COUNT_BUZZES)
        return phone.open(self.call("POST", "staff/", {"name": name, "role": "judge"})["url"])


def test_a_table_calls_sees_who_is_coming_and_gets_its_time_back(new_phone, site):
    hall = Hall(new_phone(), site, "calling", 10)
    pad, ara, bom = (
        new_phone().open(hall.games[1]["url"]),
        hall.judge(new_phone(), "Ara"),
        hall.judge(new_phone(), "Bom"),
    )
    ara.sees("No table is calling")
    pad.sees("Table 2")
    assert pad.page.evaluate("document.documentElement.scrollHeight") == 640
    pad.key("Bid", 15).tap()

    bom.lose_signal()
    pad.tap("Call a judge")
    pad.sees("A judge has been called.")
    expect(ara.page).to_have_title("(1) Calls · Spring Open")
    assert ara.page.evaluate("buzzes") == 1
    bom.find_signal()
    bom.sees("Needs a judge")

    ara.tap("Take the call")
    pad.sees("Ara is coming.")
    pad.is_accessible()
    bom.sees("Judge: Ara")
    expect(bom.page).to_have_title("Calls · Spring Open")
    ara.tap("Rule and close")
    expect(ara.page.get_by_label("Extra minutes")).to_have_value("1")
    ara.fill("Extra minutes", 30)
    ara.tap("Close and give the minutes")
    pad.sees("The call is closed, with +30 min.")
    expect(pad.page.locator(".judge-call round-clock")).to_contain_text("1:0")  # 35 minutes and 30, less the test's
    bom.sees("No table is calling")
    pad.tap("OK")
    expect(pad.page.locator(".judge-call")).to_have_count(0)
    expect(pad.key("Bid", 15)).to_have_attribute("aria-pressed", "true")


def test_with_no_signal_a_table_is_told_to_raise_a_hand_and_nothing_is_sent_later(new_phone, site):
    hall = Hall(new_phone(), site, "no-signal-call", 5)
    pad = new_phone().open(hall.games[0]["url"])
    pad.sees("Table 1")
    pad.lose_signal()
    pad.tap("Call a judge")
    pad.sees("No signal. Raise a hand for a judge.")
    pad.deal("Player 0", friend="Player 1")
    pad.find_signal()
    pad.has_sent_everything()
    assert hall.call("GET", "calls/")["results"] == []

    pad.tap("Call a judge")
    pad.sees("A judge has been called.")
    pad.tap("Cancel call")
    expect(pad.page.locator(".judge-call")).to_have_count(0)
    assert hall.call("GET", "calls/")["results"] == []

    pad.open(Game(site).url).sees("Deal 1")
    expect(pad.page.get_by_role("button", name="Call a judge")).to_have_count(0)


def test_the_longest_notice_fits_the_projector_beside_a_full_page_of_names(new_phone, site):
    director = new_phone()
    hall = Hall(director, site, "notices", 40)
    wall = new_phone(**DESKTOP).open(hall.public + "projector/").page
    longest = "공지사항 " * 39 + "끝입니다."
    director.open(hall.board).tap("Post a notice")
    director.fill("Notice", longest)
    director.tap("Post the notice")
    expect(wall.locator(".wall-notice")).to_have_text(longest)

    def fits(rows):
        for width, height in ((1280, 720), (1920, 1080), (1024, 768)):
            wall.set_viewport_size({"width": width, "height": height})
            wall.wait_for_function("p => p.offsetHeight <= p.parentElement.clientHeight", arg=words.element_handle())
            band = wall.locator(".wall-notice").bounding_box()
            assert band["y"] + band["height"] <= height
            assert words.evaluate("p => parseFloat(getComputedStyle(p).fontSize)") > height / 36
            assert 0 < max(rows.evaluate_all("all => all.map(row => row.getBoundingClientRect().bottom)")) < band["y"]

    words = wall.locator(".wall-notice p")
    fits(wall.locator(".wall-names li"))
    deal, game = {"key": "d1", "number": 1, **facts()}, hall.games[0]
    headers = {"Authorization": f"Bearer {game['token']}"}
    hall.club.web.post(f"/api/v1/games/{game['id']}/deals/", json=deal, headers=headers).raise_for_status()
    expect(wall.locator(".wall-standings")).to_be_visible()
    fits(wall.locator(".wall-standings li"))

    director.page.get_by_role("button", name="Take down").tap()
    expect(wall.locator(".wall-notice")).to_have_count(0)
    director.sees("Took down a notice")
    director.page.wait_for_load_state()


def test_a_pad_whose_round_is_taken_back_no_longer_says_that_a_judge_is_called(new_phone, site):
    hall = Hall(new_phone(), site, "recalled", 5)
    pad = new_phone().open(hall.games[0]["url"])
    pad.tap("Call a judge")
    pad.sees("A judge has been called.")
    hall.call("DELETE", "rounds/1/")
    pad.sees("There is no such game.")
    expect(pad.page.get_by_text("A judge has been called.")).to_have_count(0)
