"""A host's phone and a newcomer's, while tables save and other people come."""

from playwright.sync_api import expect

from tests.browser.club import Club
from tests.builders import call, facts


def test_the_desk_and_the_door_stay_live_and_keep_what_is_being_entered(new_phone, site):
    host, guest = new_phone(), new_phone()
    club, desk = Club(host, site, "desk-host", name="Desk", slug="desk"), host.page
    ids = [club.call("POST", "players/", {"name": f"P{number}"})["id"] for number in range(1, 10)]
    host.open(club.url).tap("Open tonight")
    desk.get_by_role("link", name="Attendance · QR").tap()
    address = desk.url.removesuffix("attendance/")
    night = "nights/" + address.split("/")[-3] + "/"
    door = desk.request.get(address + "door/").text().split('data-copy="')[1].split('"')[0]

    for name in ("P2", "P3", "P4"):
        desk.get_by_role("checkbox", name=name).check()
    desk.locator("#guest-name").fill("Half typ")
    guest.open(door).page.locator("#guest-name").fill("Aera")
    guest.tap("I'm here")
    guest.sees("You are waiting")
    host.sees("Aera")
    host.tap("Has come: P1")
    expect(desk.locator(".is-here")).to_have_count(2)
    assert desk.locator("#roster :checked").evaluate_all("boxes => boxes.map(box => +box.value)") == ids[1:4]
    expect(desk.locator("#guest-name")).to_have_value("Half typ")
    assert host.faults() == []
    host.tap("Check in the ticked (3)", "Seat everyone")
    guest.sees("Table 1")

    game = club.call("GET", night)["tables"][0]["game"]
    call(club.web, "POST", f"games/{game['id']}/deals/", {"key": "d1", "number": 1, **facts()}, game["token"])
    host.sees("Deal 2")
    assert (host.faults(), guest.faults()) == ([], [])

    asleep = """hidden => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    desk.evaluate(asleep, True)
    club.call("POST", night + "arrivals/", {"players": ids[4:6]})
    desk.evaluate(asleep, False)
    host.sees("2 waiting")
    desk.get_by_role("link", name="P5").tap()
    desk.get_by_role("button", name="Table 1").tap()
    guest.sees("P5")

    club.call("POST", night + "close/", {})
    host.sees("This night is closed")
    guest.sees("its night is over")
