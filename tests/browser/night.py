"""A night on a real server: its host, and a tally that is kept apart from the site."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.browser.club import Club


class Host:
    """Runs the night by taps on the desk. The API only makes the roster, and reads what the taps have done.

    People are given by name, without their labels.
    """

    def __init__(self, phone, site, username, names, *, labels=None, public=False, length=None):
        self.phone, self.page, self.site = phone, phone.page, site
        self.club = Club(phone, site, username, name=f"{username}'s club", public=public)
        for one in names:
            self.club.call("POST", "players/", {"name": one, "label": (labels or {}).get(one, "")})
        phone.open(self.club.url).tap("Open tonight")
        self.page.wait_for_url("**/desk/")
        self.desk = self.page.url
        if length:
            self.page.get_by_role("link", name="Name, days and deals").tap()
            phone.fill("Deals a game", length)
            self._finish_with("Save")
        [night] = self.club.call("GET", "nights/")["results"]
        self.id, self.url = night["id"], night["url"]

    def _finish_with(self, button):
        """Taps it, and is back at the desk with no refusal."""
        with self.page.expect_navigation(url=self.desk):
            self.page.get_by_role("button", name=re.compile(f"^{button}")).tap()
        expect(self.page.locator(".notice.bad")).to_have_count(0)

    def _tap_face(self, name):
        self.page.locator(".sitters a").filter(has=self.page.get_by_text(name, exact=True)).tap()

    def _code_behind(self, link):
        link.tap()
        address = self.page.locator("[data-copy]").get_attribute("data-copy")
        self.page.goto(self.desk)
        return address

    def door(self):
        self.phone.tap("Attendance · QR")
        return self._code_behind(self.page.get_by_role("link", name="The QR code for the door"))

    def link_of_table(self, number):
        return self._code_behind(self.page.get_by_role("region", name=f"Table {number}").get_by_text("QR"))

    def arrive(self, *names):
        self.phone.tap("+ Tick people off")
        for name in names:
            self.page.get_by_role("checkbox", name=name).check()
        self._finish_with("Check in the ticked")

    def leave(self, name):
        self._tap_face(name)
        self._finish_with("Is leaving")

    def move(self, name, table):
        self._tap_face(name)
        self._finish_with(f"Table {table}" if table else "Wait for a seat")

    def seat_everyone(self):
        self._finish_with("Seat everyone")

    def reshuffle(self, count=None, mid_deal=None):
        """A pad tells of its contract after a pause, and a reshuffle that has not shown that news is refused."""
        self.phone.tap("Reshuffle")
        if mid_deal:
            self.phone.sees(f"Table {mid_deal} is in the middle of a deal.")
        if count:
            self.page.get_by_role("combobox", name="Number of tables").select_option(str(count))
        self._finish_with("Mix")

    def undo(self):
        self._finish_with("Undo")

    def close(self):
        self.page.get_by_role("link", name="Close the night").tap()
        self.page.get_by_role("button", name="Close the night").tap()
        self.page.wait_for_url(self.url)

    def read(self):
        return self.club.call("GET", f"nights/{self.id}/")

    def _names(self):
        return {player["id"]: player["name"] for player in self.club.call("GET", "players/")["results"]}

    def table(self, number):
        return next(table for table in self.read()["tables"] if table["number"] == number)

    def people_at(self, number):
        names = self._names()
        return [names[pk] for pk in self.table(number)["players"]]

    def path_of_game_at(self, number):
        return f"/g/{self.table(number)['game']['token']}/"

    def totals(self):
        names = self._names()
        return {names[line["player"]["id"]]: line["total"] for line in self.read()["standings"] if line["deals"]}


def declarer_keys(phone):
    return phone.pad.get_by_role("group", name="Declarer").locator("button > span")


def shows_people(phone, people):
    """Five of them on the keys, and any other as sitting out."""
    for name in people:
        expect(declarer_keys(phone).or_(phone.pad.locator(".sitting-out")).filter(has_text=name)).to_have_count(1)
    expect(phone.pad.locator(".sitting-out")).to_have_count(int(len(people) > 5))
    assert set(declarer_keys(phone).all_inner_texts()) <= set(people)


class Tally(Counter):
    """Every deal is 15♥ made with 16: 6 to the declarer, 3 to the friend, and 3 from each defender."""

    def note(self, declarer, friend, *defenders):
        self.update({declarer: 6, friend: 3} | dict.fromkeys(defenders, -3))

    def play(self, phone):
        playing = declarer_keys(phone).all_inner_texts()
        assert len(playing) == 5
        phone.deal(playing[0], friend=playing[1])
        self.note(*playing)
