"""Small builders, so that a test states only what it is about."""

import csv
import io
import json

NAMES = ["Mina", "Joon", "Sora", "Hyun", "Dami"]


def facts(**changes):
    """Seat 0 bids 15 hearts with seat 3 and takes 16."""
    return {"declarer": 0, "bid": 15, "trump": "hearts", "friend": 3, "points": 16} | changes


def solo(kind="announced", **changes):
    return facts(friend=None, solo=kind, **changes)


def misdeal(caller=None, **changes):
    return {"kind": "misdeal", "caller": caller} | changes


def codes(refused):
    """The (field, code) pairs of what `pytest.raises(Refusal)` caught."""
    return {(problem.field, problem.code) for problem in refused.value.problems}


def refusal(response):
    """An API refusal as its status, then the (field, code) of each error. It must have the documented shape."""
    errors = response.json()["errors"]
    assert errors
    assert all(error["message"] and isinstance(error["message"], str) for error in errors)
    return response.status_code, *((error["field"], error["code"]) for error in errors)


def csv_rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def call(client, method, path, body=None, token=None):
    """One API request, through Django's test client or, to a real server, through httpx."""
    content = "" if body is None else json.dumps(body)
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    if hasattr(client, "generic"):
        return client.generic(method, f"/api/v1/{path}", content, "application/json", headers=headers)
    headers["Content-Type"] = "application/json"
    return client.request(method, f"/api/v1/{path}", content=content, headers=headers)


class Table:
    """A new game as its scorekeeper has it. The deals that it is given get the keys d1, d2 and so on."""

    def __init__(self, client, *deals, players=NAMES, **options):
        self.client = client
        started = call(client, "POST", "games/", {"players": players, **options})
        assert started.status_code == 201, started.content
        self.links = started.json()
        self.id, self.token = self.links["id"], self.links["token"]
        self.page = f"/g/{self.token}/"
        self.watch = "/w/" + self.links["watch_url"].partition("/w/")[2]
        self.played = 0
        self.play(*deals)

    def call(self, method, path="", body=None):
        return call(self.client, method, f"games/{self.id}/{path}", body, self.token)

    def send(self, key, deal=None, **place):
        return self.call("POST", "deals/", {"key": key, **(deal or facts()), **place})

    def play(self, *deals):
        for deal in deals:
            self.played += 1
            saved = self.send(f"d{self.played}", deal, number=self.played)
            assert saved.status_code == 201, saved.content

    def penalise(self, seat=1, amount=-5, reason="Revoke", key="p1"):
        return self.call("POST", "adjustments/", {"key": key, "seat": seat, "amount": amount, "reason": reason})

    def read(self):
        return self.call("GET").json()

    def by_seat(self, figure):
        return [standing[figure] for standing in sorted(self.read()["standings"], key=lambda row: row["seat"])]

    @property
    def totals(self):
        return self.by_seat("total")

    @property
    def keys(self):
        return [deal["key"] for deal in self.read()["deals"]]
