"""Helpers with no account run a hall from their phones."""

from playwright.sync_api import expect

from tests.browser.club import Club

TOO_SMALL = """() => [...document.querySelectorAll("a[href], button, summary, select, input:not([type=hidden])")]
  .filter((one) => one.checkVisibility() && (one.closest("label") ?? one).getBoundingClientRect().height < 43.5)
  .map((one) => one.outerHTML)"""


def hall_of(club, size):
    event = f"tournaments/{club.call('POST', 'tournaments/', {'name': '한빛·누리 교류전', 'expected': size})['id']}/"
    people = [{"name": f"김민준{number}", "team": f"{number % 8}대학교"} for number in range(size)]
    added = club.call("POST", event + "entrants/", {"entrants": people})["added"]
    club.call("POST", event + "check-in/", {"entrants": [one["id"] for one in added]})
    return event


def release(club, event):
    club.call("POST", event + "rounds/", {})
    club.call("POST", event + "rounds/1/release/", {})


def test_a_judge_is_given_a_link_gives_time_and_is_thanked_when_it_is_revoked(new_phone, site):
    director, judge = new_phone(), new_phone()
    club = Club(director, site, "crews-owner", name="Aces", slug="with-a-crew")
    event = hall_of(club, 10)
    director.open(club.url + event).tap("Crew")
    director.fill("Name", "Jiho")
    director.page.get_by_label("Judge", exact=True).check()
    director.tap("Make a staff link")
    link = director.page.locator("[data-copy]").get_attribute("data-copy")
    director.is_accessible()

    judge.open(link).tap("Board")
    judge.sees("The tables appear here")
    judge.is_accessible()
    release(club, event)
    judge.page.locator("#table-2").tap()
    judge.tap("Give extra time")
    judge.sees("+5 min")
    judge.tap("Board")

    director.tap("Decisions")
    director.sees("Jiho (staff)")
    director.tap("Crew")
    director.page.get_by_role("link", name="Jiho").tap()
    director.tap("Revoke the link")
    director.sees("It stops working at once")
    director.tap("Revoke the link")
    judge.sees("Thank you for helping")
    judge.is_accessible()


def test_a_phone_shows_a_dozen_tables_at_once_with_the_next_step_and_the_sections_on_one_row(new_phone, site):
    club = Club(new_phone(), site, "halls-owner", name="Aces", slug="a-full-hall")
    event = hall_of(club, 63)
    link = club.call("POST", event + "staff/", {"role": "director"})["url"]
    phone = new_phone(locale="ko-KR")
    for move_on in (lambda: None, lambda: club.call("POST", event + "rounds/", {}), lambda: release(club, event)):
        move_on()
        expect(phone.open(link).page.locator(".step .main")).to_be_in_viewport(ratio=1)
        assert phone.page.evaluate(TOO_SMALL) == []
        assert phone.page.locator(".sections").bounding_box()["height"] < 50
    phone.page.locator("#table-1").evaluate("tile => tile.scrollIntoView()")
    expect(phone.page.locator("#table-12")).to_be_in_viewport(ratio=1)
    phone.is_accessible()
