"""Starting a game on a failing signal."""

from playwright.sync_api import expect

from tests.browser.phone import game_on
from tests.browser.test_a_club import ROSTER, sign_up_and_found_a_club
from tools.site import Site

NAMES = ["민아", "Joon", "Sora"]


def type_names(phone, names=NAMES):
    for number, name in enumerate(names, 1):
        phone.fill(f"Player {number}", name)


def start_fails_and_keeps_the_names(phone):
    address = phone.page.url
    phone.tap("Start the game")
    expect(phone.page.get_by_role("alert")).to_contain_text("What you entered is still here.")
    expect(phone.page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert phone.page.url == address
    expect(phone.page.get_by_label("Player 1", exact=True)).to_have_value("민아")


def start_succeeds(phone, site):
    phone.tap("Start the game")
    phone.shows_totals("0", "0", "0")
    assert game_on(phone, site).read()["players"] == NAMES


def test_with_no_signal_on_plain_http_the_form_stays_until_there_is_one(phone, tmp_path):
    with Site(tmp_path, {"MIGHTY_URL": "http://table.test"}) as laptop:
        type_names(phone.open(f"http://table.test:{laptop.port}/"))
        phone.lose_signal()
        start_fails_and_keeps_the_names(phone)
        phone.find_signal()
        start_succeeds(phone, laptop)


def test_a_home_page_reopened_with_no_network_keeps_its_form_until_the_server_is_back(new_phone, own_site):
    phone = new_phone(service_workers="allow").open(own_site.url)
    phone.page.evaluate("async () => { while (!(await caches.match('/', {ignoreVary: true}))); }")
    games = set()
    for _ in range(2):  # from the same kept page, with the same names
        own_site.kill()
        type_names(phone.open(own_site.url))
        start_fails_and_keeps_the_names(phone)
        own_site.start()
        start_succeeds(phone, own_site)
        games.add(phone.page.url)
    assert len(games) == 2


def test_a_member_who_lands_on_her_club_still_has_the_front_page_and_her_unsent_deals_offline(new_phone, own_site):
    phone = new_phone(service_workers="allow")
    sign_up_and_found_a_club(phone, own_site, "member")
    phone.tap("New game")
    for name in ROSTER:
        phone.page.get_by_label(name).tap()
    phone.tap("Start the game")
    phone.shows_totals(*["0"] * 5)
    phone.page.evaluate("async () => { while (!(await caches.match(location.pathname, {ignoreVary: true}))); }")
    phone.open(own_site.url).sees("Under way")
    club = phone.page.url
    kept = "(await (await caches.match('/', {ignoreVary: true}))?.text())"
    phone.page.evaluate(f"async () => {{ while (!{kept}?.includes('{ROSTER[0]}')); }}")

    own_site.kill()
    phone.open(own_site.url).page.get_by_role("link", name=ROSTER[0]).tap()
    phone.deal(ROSTER[0], 15, "♥", ROSTER[1], 16)
    type_names(phone.open(club))
    expect(phone.badge).to_be_visible()
    start_fails_and_keeps_the_names(phone)
    own_site.start()
    start_succeeds(phone, own_site)
    phone.has_sent_everything()
    phone.open(own_site.url).sees("1 of 10 deals played")


def test_a_start_whose_reply_was_lost_is_one_game_when_it_is_tapped_again(phone, site):
    first = []

    def lose(route):
        first.append(route.fetch(max_redirects=0).headers["location"])
        route.abort()

    type_names(phone.open(site.url))
    phone.page.route("**/new/", lose, times=1)
    start_fails_and_keeps_the_names(phone)
    start_succeeds(phone, site)
    assert phone.page.url == site.url + first[0]


def test_a_server_that_fails_leaves_the_form_as_it_is(phone, site):
    type_names(phone.open(site.url))
    phone.page.route("**/new/", lambda route: route.fulfill(status=502), times=1)
    start_fails_and_keeps_the_names(phone)
    start_succeeds(phone, site)


def test_a_refused_start_shows_its_reason_beside_the_field(phone, site):
    type_names(phone.open(site.url), NAMES[:2])
    phone.tap("Start the game")
    expect(phone.page.get_by_label("Player 3", exact=True)).to_have_attribute("aria-invalid", "true")
    phone.fill("Player 3", NAMES[2])
    start_succeeds(phone, site)
