"""A night on a real server: its host, and a tally that is kept apart from the site."""

from collections import Counter

from playwright.sync_api import expect

from tests.browser.club import Club

_UNDO = """
from clubs.access import visit_of
from clubs.models import Club
from nights.services.tables import undo_reshuffle
club = Club.objects.get(slug={slug!r})
undo_reshuffle(by=visit_of(club, club.memberships.get().user), night_id={night}, data={{}})
"""


class Host:
    """Takes the desk's steps through the API. People are given by name, without their labels."""

    def __init__(self, phone, site, username, names, *, labels=None, public=False, **night):
        self.phone, self.site = phone, site
        self.club = Club(phone, site, username, name=f"{username}'s club", public=public)
        added = (
            self.club.call("POST", "players/", {"name": one, "label": (labels or {}).get(one, "")}) for one in names
        )
        self.ids = {name: player["id"] for name, player in zip(names, added, strict=True)}
        self.names = {pk: name for name, pk in self.ids.items()}
        opened = self.club.call("POST", "nights/", night)
        self.id, self.url = opened["id"], opened["url"]

    def _post(self, path, **body):
        self.club.call("POST", f"nights/{self.id}/{path}/", body)

    def arrive(self, *names):
        self._post("arrivals", players=[self.ids[name] for name in names])

    def leave(self, name):
        self._post("departures", players=[self.ids[name]])

    def move(self, name, table):
        self._post("moves", player=self.ids[name], table=table)

    def reshuffle(self, **options):
        self._post("tables", **({"seed": 1} | options))

    def undo(self):
        """The API has no route for this."""
        done = self.site.run("shell", "-c", _UNDO.format(slug=self.club.slug, night=self.id))
        assert done.returncode == 0, done.stderr

    def close(self):
        self._post("close")

    def read(self):
        return self.club.call("GET", f"nights/{self.id}/")

    def table(self, number):
        return next(table for table in self.read()["tables"] if table["number"] == number)

    def people_at(self, number):
        return [self.names[pk] for pk in self.table(number)["players"]]

    def path_of_game_at(self, number):
        return f"/g/{self.table(number)['game']['token']}/"

    def totals(self):
        return {self.names[line["player"]["id"]]: line["total"] for line in self.read()["standings"] if line["deals"]}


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
