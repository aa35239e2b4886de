"""From the invitation to the desk, on real phones."""

from playwright.sync_api import expect

from tests.browser.club import Club


def test_places_fill_live_a_team_waits_and_the_desk_marks_who_has_paid(new_phone, site):
    director, reader, captain = new_phone(), new_phone(), new_phone()
    club = Club(director, site, "inviter", name="Aces", slug="inviting")
    settings = {"name": "Open", "expected": 5, "capacity": 5, "fee": 5000, "universities": ["KAIST", "SNU"]}
    cup = club.call("POST", "tournaments/", settings)
    event = f"tournaments/{cup['id']}/"
    expect(reader.open(cup["url"]).page.get_by_text("5 places left")).to_be_visible()
    expect(reader.page.get_by_label("Where do I sit?")).to_be_hidden()

    captain.open(cup["url"]).page.get_by_role("link", name="Enter a team").tap()
    captain.page.get_by_label("University").select_option("SNU")
    captain.page.get_by_label("Names").fill("Ann\nBo\nCy\nDi\nEd\nFlo")
    captain.tap("Register")
    expect(captain.page.get_by_text("On the waiting list: Flo")).to_be_visible()
    expect(reader.page.get_by_role("link", name="Join the waiting list")).to_be_visible()
    expect(reader.page.locator("#waiting-list")).to_contain_text("Flo")

    desk = director.open(f"{club.url}{event}entrants/").page
    desk.get_by_role("button", name="Not paid Bo").tap()
    expect(desk.get_by_text("1 of 5 paid")).to_be_visible()
    desk.get_by_role("link", name="Only those who have not paid").tap()
    expect(desk.locator("#entrants b")).to_have_text(["Ann", "Cy", "Di", "Ed"])
    director.tap("Check in everyone")
    expect(desk.locator("#count")).to_contain_text("5 of 5 checked in")

    club.call("POST", event + "rounds/", {})
    club.call("POST", event + "rounds/1/release/", {})
    expect(reader.page.get_by_label("Where do I sit?")).to_be_visible()
    reader.page.get_by_role("link", name="Info").tap()
    expect(reader.page.locator(".invitation")).to_contain_text("5000")
