"""Small finished tournaments, and a series of them."""

from tests.builders import call
from tests.tournament_builders import Cup

ONE_ROUND = [{"kind": "rounds", "rounds": 1}]
FALLING = (4, 2, 0, -2, -4)


def held(society, month, people, totals=FALLING, **settings):
    """One table of five, each given as "Name/University". Equal totals share a rank."""
    starts_at = f"2026-{month:02}-01T13:00"
    cup = Cup(0, ONE_ROUND, society=society, name=f"Cup {month}", starts_at=starts_at, tie_breaks=[], **settings)
    named = [one.partition("/") for one in people.split(", ")]
    cup.arrive(*({"name": name, "team": team} for name, _, team in named))
    cup.start_round()
    cup.finish_round({name: total for (name, _, _), total in zip(named, totals, strict=True)})
    return cup


class Circuit:
    def __init__(self, client, society, *cups, **settings):
        self.client, self.society = client, society
        body = {"name": "Circuit", "tournaments": [cup.tournament.key for cup in cups], **settings}
        made = society.api(client, "POST", "series/", body)
        assert made.status_code == 201, made.text
        self.id, self.key = made.json()["id"], made.json()["key"]
        self.url, self.public = f"{society.url}series/{self.id}/", f"/s/{self.key}/"

    def api(self, method, path="", body=None, who="organiser"):
        return self.society.api(self.client, method, f"series/{self.id}/{path}", body, who)

    @property
    def standings(self):
        return call(self.client, "GET", f"series/{self.key}/standings/").json()

    @property
    def players(self):
        return [(one["rank"], one["name"], one["points"]) for one in self.standings["players"]]

    @property
    def teams(self):
        return [(one["rank"], one["team"], one["points"]) for one in self.standings["teams"]]

    def points_of(self, name):
        return [points for _, named, points in self.players if named == name]

    def decide(self, kind, *entries):
        return self.api("POST", "decisions/", {"kind": kind, "teams" if kind == "join_teams" else "entries": entries})

    def undo(self, decided):
        assert self.api("DELETE", f"decisions/{decided.json()['id']}/").status_code == 204


def codes(answer):
    return [problem["code"] for problem in answer.json()["errors"]]
