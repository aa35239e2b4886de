"""A round's clock shows the server's time, however wrong the device's own is."""

import re
import time

from playwright.sync_api import expect

from tests.browser.hall import Hall

HOUR = 3600


def shows(phone, *minutes):
    expect(phone.page.locator("round-clock").first).to_have_text(re.compile(rf"^({'|'.join(map(str, minutes))}):\d\d$"))


def test_every_clock_is_right_on_a_device_that_is_hours_out_and_after_its_clock_is_set(new_phone, site):
    director = new_phone()
    hall = Hall(director, site, "timekeeper")
    [table, _] = hall.start_round(1)
    hall.call("PUT", "rounds/1/clock/", {"running": True})

    director.page.clock.install(time=time.time() + 3 * HOUR)
    for address in (hall.board, hall.public + "projector/", hall.public, table["game"]["url"]):
        director.page.evaluate("localStorage.clear()")
        shows(director.open(address), 35, 34, 33)
    for error in (-5 * HOUR, 9 * HOUR):
        director.page.clock.set_system_time(time.time() + error)
        director.page.clock.run_for(500)
        shows(director, 35, 34, 33)


def test_a_pad_with_no_signal_keeps_the_servers_time_when_reopened_and_after_sleep(new_phone, own_site):
    hall = Hall(new_phone(), own_site, "timekeeper")
    [table, _] = hall.start_round(1)
    hall.call("PUT", "rounds/1/clock/", {"running": True})
    phone = new_phone(service_workers="allow")
    phone.page.clock.install(time=time.time() - 4 * HOUR)
    shows(phone.open(table["game"]["url"]), 35, 34, 33)
    phone.page.evaluate("async () => { while (!(await caches.match(location.pathname, {ignoreVary: true}))); }")

    own_site.kill()
    phone.page.reload()
    shows(phone, 35, 34, 33)
    phone.page.clock.set_system_time(time.time() - 4 * HOUR + 600)  # asleep, only the date moves on
    shows(phone, 25, 24, 23)
