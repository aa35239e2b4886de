"""A tournament on a real server, which its director runs through the API."""

from tests.browser.club import Club


class Hall:
    """Its entrants are P01, P02 and so on, all checked in. Five deals take 35 minutes."""

    def __init__(self, director, site, username, players=10, rounds=2):
        self.club = Club(director, site, username, name=f"{username}'s club")
        stages = [{"kind": "rounds", "rounds": rounds}, {"kind": "final"}]
        cup = self.club.call("POST", "tournaments/", {"name": "Cup", "expected": players, "stages": stages, "seed": 1})
        self.path = f"tournaments/{cup['id']}/"
        self.board, self.public = self.club.url + self.path, f"{site.url}/t/{cup['key']}/"
        self.call("POST", "entrants/", {"entrants": [{"name": f"P{n + 1:02}"} for n in range(players)]})
        self.call("POST", "check-in/", {"entrants": [one["id"] for one in self.call("GET", "entrants/")["results"]]})

    def call(self, method, path, body=None):
        return self.club.call(method, self.path + path, body)

    def tables(self, number):
        return self.call("GET", f"rounds/{number}/")["tables"]

    def start_round(self, number):
        self.call("POST", "rounds/", {})
        self.call("POST", f"rounds/{number}/release/", {})
        return self.tables(number)
