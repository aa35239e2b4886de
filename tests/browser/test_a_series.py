from playwright.sync_api import expect

from tests.browser.club import Club


def hold(club, name, people):
    """A finished tournament of one table, whose entrants rank as they are listed."""
    cup = club.call("POST", "tournaments/", {"name": name, "expected": 5, "stages": [{"kind": "rounds", "rounds": 1}]})
    event = f"tournaments/{cup['id']}/"
    club.call("POST", event + "entrants/", {"entrants": [{"name": one, "team": team} for one, team in people]})
    entrants = [one["id"] for one in club.call("GET", event + "entrants/")["results"]]
    club.call("POST", event + "check-in/", {"entrants": entrants})
    club.call("POST", event + "rounds/", {})
    seated = club.call("POST", event + "rounds/1/release/", {})["tables"][0]["seats"]
    totals = dict(zip((one for one, _ in people), (4, 2, 0, -2, -4), strict=True))
    club.call("PUT", event + "rounds/1/tables/1/paper/", {"totals": [totals[one["name"]] for one in seated]})
    club.call("POST", event + "rounds/1/confirm/", {})
    return cup


def test_an_organiser_makes_a_series_by_tapping_and_a_player_finds_herself_in_it(new_phone, site):
    owner = new_phone()
    club, rest = Club(owner, site, "circuit-owner", name="Aces"), [(name, "") for name in ("Bom", "Cho", "Dan", "Eun")]
    hold(club, "Spring Open", [("Minah", "North"), *rest])
    theirs = hold(Club(new_phone(), site, "circuit-host", name="Kings"), "Autumn Open", [("Mina", "North"), *rest])

    owner.open(club.url + "tournaments/").tap("New series")
    owner.fill("Name", "Campus Circuit")
    owner.page.get_by_label("Spring Open").check()
    owner.fill("Other clubs' tournaments", f"{site.url}/t/{theirs['key']}/bracket/")
    owner.tap("Create the series", "Join or part people", "Same person")
    owner.sees("They now count as one.")
    owner.page.get_by_role("link", name="Bom").tap()
    owner.page.get_by_role("button", name="A namesake").first.tap()
    expect(owner.page.get_by_role("link", name="Bom")).to_have_count(2)
    owner.page.wait_for_timeout(600)  # a page that answers a tap takes none for half a second
    owner.page.get_by_role("button", name="Undo").first.tap()
    expect(owner.page.get_by_role("link", name="Bom")).to_have_count(1)
    owner.tap("Back", "Standings")
    owner.sees("In the lead")

    reader = new_phone().open(owner.page.url)
    reader.fill("Find a name", "mi")
    expect(reader.page.locator("#players li:visible .score")).to_have_text(["10"])
    reader.open(owner.page.url)
    expect(reader.page.locator("#players .mine")).to_contain_text("Mina")
