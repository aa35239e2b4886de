import pytest
from django.db import transaction

from tests.builders import call, facts, refusal
from tests.club_builders import Society
from tests.scoring.test_junk import VALUES, places_in, replaced
from tests.tournament_builders import Cup

pytestmark = pytest.mark.django_db


def test_a_script_runs_a_tournament_from_registration_to_its_champion(client):
    society = Society()
    stages = [{"kind": "rounds"}, {"kind": "final", "carry_over": True}]
    made = society.api(client, "POST", "tournaments/", {"name": "Open", "expected": 5, "stages": stages}).json()
    public = f"tournaments/{made['key']}/"

    def direct(method, path, body=None):
        answer = society.api(client, method, f"tournaments/{made['id']}/{path}", body)
        assert answer.status_code < 300, answer.content
        return answer.content and answer.json()

    for _ in range(2):
        call(client, "POST", public + "register/", {"name": "A", "team": "North"})
    added = direct("POST", "entrants/", {"entrants": [{"name": name, "team": "north "} for name in "ABCDE"]})
    assert ([one["team"] for one in added["added"]], len(added["already_there"])) == (["North"] * 4, 1)
    direct("POST", "check-in/", {"entrants": [one["id"] for one in direct("GET", "entrants/")["results"]]})

    assert direct("POST", "rounds/", {})["compromises"]
    assert call(client, "GET", public + "rounds/").json()["count"] == 0
    table = direct("POST", "rounds/1/release/")["tables"][0]
    game, winner = table["game"], table["seats"][0]
    call(client, "POST", f"games/{game['id']}/deals/", {"key": "a", "number": 1, **facts()}, game["token"])
    assert game["token"] not in call(client, "GET", public + "rounds/").text
    direct("POST", "rounds/1/confirm/", {"override": True})
    direct("POST", "penalties/", {"entrant": winner["entrant"], "amount": 1, "reason": "Late"})
    direct("POST", "rounds/", {})
    direct("POST", "rounds/2/release/")
    direct("PUT", "rounds/2/tables/1/paper/", {"totals": [2, -2, 0, 0, 0]})
    direct("POST", "rounds/2/confirm/", {})

    standings = call(client, "GET", public + "standings/").json()
    first = standings["overall"][0]
    assert (standings["finished"], first["name"], first["carried"], first["total"]) == (True, winner["name"], 5, 7)


STAGES = [{"kind": "swiss", "rounds": 2, "deals": 5}, {"kind": "knockout", "size": 10}, {"kind": "final"}]
SETTINGS = {"name": "X", "expected": 9, "starts_at": "2027-01-01T10:00", "stages": STAGES, "tie_breaks": ["score"]}
BODIES = [
    ("PATCH", "", SETTINGS | {"rank_by": "score", "rules": "unit", "seed": 1, "registration_open": True}),
    ("POST", "entrants/", {"entrants": [{"name": "X", "team": "Y"}]}),
    ("PATCH", "entrants/{entrant}/", {"name": "X", "team": "Y", "checked_in": True, "withdrawn": True}),
    ("POST", "check-in/", {"entrants": [1]}),
    ("POST", "penalties/", {"entrant": 1, "amount": 1, "reason": "x", "key": "k"}),
    ("POST", "rulings/", {"entrants": [1, 2], "lot": True, "reason": ""}),
    ("POST", "rounds/1/tables/1/amend/", {"totals": [0] * 5, "reason": "x", "preview": False, "redraw": False}),
    ("POST", "rounds/2/time/", {"minutes": 1, "table": 1}),
    ("PUT", "rounds/2/tables/1/paper/", {"totals": [0] * 5}),
]


@pytest.mark.parametrize(("method", "path", "body"), BODIES, ids=[path for _, path, _ in BODIES])
def test_junk_in_any_field_is_accepted_or_refused_in_shape(client, method, path, body):
    cup = Cup(5)
    cup.start_round()
    cup.finish_round()
    cup.start_round()
    path = f"tournaments/{cup.tournament.pk}/{path.format(entrant=cup.id_of('P01'))}"
    for index, place in enumerate(places_in(body)):
        for value in [[[]], 2**63, *VALUES[index % 9 :: 9]]:
            with transaction.atomic():
                answer = cup.society.api(client, method, path, replaced(body, place, value))
                transaction.set_rollback(True)
            assert answer.status_code < 300 or 400 <= refusal(answer)[0] < 500, (place, value)
