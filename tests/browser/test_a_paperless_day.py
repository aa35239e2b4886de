"""Thirty entrants, from the invitation to the champion, with nothing printed."""

from playwright.sync_api import expect

from tests.browser.phone import DESKTOP
from tests.browser.test_a_club import sign_up_and_found_a_club
from tests.browser.test_a_tournament import Script

UNIVERSITIES = ("Garam", "Nuri", "Dasom", "Raon")


def copied(phone, name=""):
    return phone.page.locator("[data-copy]", has_text=name).first.get_attribute("data-copy")


def invite(director, site):
    sign_up_and_found_a_club(director, site, "paperless")
    director.tap("Events", "New tournament")
    director.fill("Name", "Paperless Open")
    director.fill("Players expected", 30)
    director.tap("Create the tournament")
    director.sees("Before the start")
    script = Script(director, site)
    script.call("PATCH", "", {"seed": 1, "stages": [{"kind": "rounds", "rounds": 2}, {"kind": "final"}]})
    director.tap("Entrants", "Edit the invitation")
    for label, value in (("Venue", "Student Hall"), ("Fee", "5,000 won"), ("Number of places", 30)):
        director.fill(label, value)
    director.fill("Universities to choose from", "\n".join(UNIVERSITIES))
    director.tap("Save", "Entrants")
    return script, copied(director)


def register(phone, invitation, name):
    phone.open(invitation).sees("Student Hall")
    phone.page.locator("a.main[href$='/register/']").tap()
    phone.fill("Name", name)
    phone.page.get_by_label("University").select_option("Raon")
    phone.page.locator("form button.main").tap()


def staff_link(director, name, role):
    director.tap("Crew")
    director.fill("Name", name)
    director.page.get_by_label(role, exact=True).check()
    director.tap("Make a staff link")
    director.page.locator("img.qr").wait_for()
    return copied(director)


def table_of(script, number, name):
    return next(table for table in script.tables(number) if name in [seat["name"] for seat in table["seats"]])


def is_shown_to(phone, table):
    expect(phone.page.locator(".my-table h2")).to_have_text(f"Table {table['number']}")
    expect(phone.page.locator(".my-seats li > span:not(.face)")).to_have_text([one["name"] for one in table["seats"]])


def test_thirty_entrants_are_run_from_the_invitation_to_the_champion_by_passes_and_a_crew(new_phone, site):
    director, wall = new_phone(**DESKTOP), new_phone(**DESKTOP)
    mina, joon, sora, captain, desk, judge, neighbour = (new_phone() for _ in range(7))
    script, invitation = invite(director, site)

    # Two come alone and 28 in teams, which fills the hall. The next waits, until someone cancels.
    register(mina, invitation, "Mina")
    mina.sees("You have a place")
    register(joon, invitation, "Joon")
    for university in UNIVERSITIES:
        captain.open(invitation).tap("Enter a team")
        captain.page.get_by_label("University").select_option(university)
        captain.fill("Names", "\n".join(f"{university} {number}" for number in range(1, 8)))
        captain.tap("Register")
        captain.sees(f"Registered: {university} 1")
    register(sora, invitation, "Sora")
    sora.sees("Number 1 on the waiting list")
    register(neighbour, invitation, "Mina")
    neighbour.sees("Mina was already registered")
    assert "/pass/" not in neighbour.page.content()
    joon.tap("Change or cancel", "Cancel my entry")
    joon.sees("Your place goes to the next person")
    joon.tap("Cancel my entry")
    sora.sees("You have a place")

    # At the door, Mina scans the code. Sora's camera opens another browser, so she types it.
    desk.open(staff_link(director, "Haeun", "Desk")).tap("Not paid Mina")
    mina.sees("✓ Paid")
    desk.tap("Check-in code")
    door = desk.page.locator(".door a").get_attribute("href")
    mina.open(door).tap("Check in Mina")
    mina.sees("You are checked in")
    joon.open(door).sees("This browser holds no pass")
    sora.tap("Check in")
    sora.fill("Check-in code", desk.page.locator("#code").inner_text())
    sora.tap("Check in")
    sora.sees("You are checked in")
    desk.tap("Entrants")
    desk.sees("2 of 30 checked in")
    desk.tap("Check in everyone")
    desk.sees("30 of 30 checked in")

    judge.open(staff_link(director, "Jiho", "Judge"))
    wall.open(f"{site.url}/t/{script.key}/projector/")
    director.tap("Board", "Draw round 1", "Release round 1", "Start the clock")
    table = table_of(script, 1, "Mina")
    is_shown_to(mina, table)
    is_shown_to(sora, table_of(script, 1, "Sora"))
    expect(mina.page.get_by_role("timer")).to_contain_text("3")
    mina.is_accessible()

    names = [seat["name"] for seat in table["seats"]]
    second = next(name for name in names if name not in ("Mina", "Sora"))
    neighbour.open(copied(captain.open(f"{site.url}/t/{script.key}/passes/"), second)).tap("Call a judge")
    mina.sees("A judge has been called.")
    judge.tap("Take the call")
    neighbour.sees("Jiho is coming.")
    judge.tap("Rule and close")
    judge.fill("Extra minutes", 20)
    judge.tap("Close and give the minutes")
    expect(mina.page.get_by_role("timer")).to_contain_text("54:")
    neighbour.tap("Call a judge")  # the same page, whose first key is used up
    judge.sees("Needs a judge")
    expect(neighbour.page.locator("form[aria-busy]")).to_have_count(0)  # any sooner, it would pass for a double tap
    neighbour.tap("Cancel call")
    judge.sees("No table is calling")

    mina.tap("Keep score")
    for _ in range(5):
        mina.deal("Mina", bid=17, friend=second, points=20)
    mina.has_sent_everything()
    neighbour.tap("Confirm the sheet", "Confirm these totals")
    neighbour.sees(f"Confirmed by {second}.")
    mina.open(invitation).page.locator("#my-pass").tap()

    director.tap("Post a notice")
    director.fill("Notice", "Round 2 starts at 15:10")
    director.tap("Post the notice")
    for screen in (mina, wall):
        screen.sees("Round 2 starts at 15:10")

    for number in (1, 2, 3):
        if number > 1:
            director.tap(f"Draw round {number}", f"Release round {number}")
            director.sees("Start the clock")
            is_shown_to(mina, table_of(script, number, "Mina"))
        script.play(number)
        if number == 1:
            expect(mina.page.locator(".my-rank")).to_contain_text("above the cut")
            expect(mina.page.locator(".my-rank b").first).to_have_text("1st")
        director.page.reload()
        director.tap(f"Confirm round {number}")

    expect(director.page.locator("h1")).to_have_text("Champion")
    finalists = sorted(script.tables(3)[0]["seats"], key=lambda seat: -seat["total"])
    wall.sees("Champion")
    wall.sees(finalists[0]["name"])
    rank = [seat["name"] for seat in finalists].index("Mina")
    expect(mina.page.locator(".my-table h2")).to_have_text(("1st", "2nd", "3rd", "4th", "5th")[rank])
    expect(mina.page.locator("img.result-card")).to_have_js_property("naturalWidth", 800)
    mina.tap("Share my result")
    assert "/pass/" not in mina.dialog.locator("share-sheet").get_attribute("data-url")

    director.tap("Decisions")
    director.sees(f"{second} confirmed the sheet of table {table['number']}, round 1, with their own pass.")
    for words in ("Mina checked in with their pass.", "Haeun (staff)", "Jiho (staff)"):
        director.sees(words)
