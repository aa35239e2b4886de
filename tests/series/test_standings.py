import csv
import io

import openpyxl
import pytest
from PIL import Image

from clubs.services.clubs import delete_club
from series import publishing, results
from series.models import KeptRank
from tests.builders import facts
from tests.club_builders import Society
from tests.marks import slow
from tests.mighty_site.test_hidden_names import everything_in
from tests.series.circuit import ONE_ROUND, Circuit, codes, held
from tests.tournament_builders import Cup
from tournaments.services.amendments import amend_table
from tournaments.services.decisions import give_penalty
from tournaments.services.entrants import change_entrant
from tournaments.services.reopening import reopen_round
from tournaments.services.tournaments import delete_tournament

pytestmark = pytest.mark.django_db

FIVE = "Ara/North, Bom/North, Cho/South, Dan/South, Eun"


def test_a_series_of_three_equals_the_points_worked_by_hand(client):
    aces, kings = Society(), Society("kings")
    march = held(aces, 3, "Ara/North, Bom/North, Cho/South, Dan/South, Eun/West", (6, 1, 1, -3, -5))
    may = held(kings, 5, "Cho/South, Arah/North, Dan/South, Fay/West, Bom/North")
    july = held(aces, 7, "Bom/North, Dan/South, Ara/North, cho/south, Eun/West", (8, 0, 0, 0, -8))
    circuit = Circuit(client, aces, july, march, may, best=2)
    assert circuit.decide("join", may.id_of("Arah"), march.id_of("Ara")).status_code == 201

    # Five places are worth 5, 4, 3, 2, 1. March's tie for second shares (4 + 3) / 2, and July's (4 + 3 + 2) / 3.
    #         March  May  July   best two
    # Ara       5     4    3     5 + 4   = 9
    # Bom      3.5    1    5     5 + 3.5 = 8.5
    # Cho      3.5    5    3     5 + 3.5 = 8.5
    # Dan       2     3    3     3 + 3   = 6
    # Eun       1     -    1     1 + 1   = 2
    # Fay       -     2    -               2
    # North    8.5    5    8     8.5 + 8 = 16.5
    # South    5.5    8    6     8 + 6   = 14
    # West      1     2    1     2 + 1   = 3
    assert circuit.players == [
        (1, "Ara", 9),
        (2, "Bom", 8.5),
        (2, "cho", 8.5),
        (4, "Dan", 6),
        (5, "Eun", 2),
        (5, "Fay", 2),
    ]
    assert circuit.teams == [(1, "North", 16.5), (2, "South", 14), (3, "West", 3)]

    # May is amended: Bom won it, and Cho came last.
    # Bom      3.5    5    5     5 + 5   = 10        North   8.5   9   8    9 + 8.5 = 17.5
    # Cho      3.5    1    3     3.5 + 3 = 6.5       South   5.5   4   6    6 + 5.5 = 11.5
    totals = [{"Bom": 4, "Arah": 2, "Dan": 0, "Fay": -2, "Cho": -4}[name] for name in may.names_at(1)]
    may.do(amend_table, round_number=1, number=1, data={"totals": totals, "reason": "Two columns were swapped"})
    amended = [(1, "Bom", 10), (2, "Ara", 9), (3, "cho", 6.5), (4, "Dan", 6), (5, "Eun", 2), (5, "Fay", 2)]
    assert circuit.players == amended

    # Deleting May changes no figure, and Arah is still Ara.
    may.do(delete_tournament)
    assert circuit.players == amended
    assert circuit.teams == [(1, "North", 17.5), (2, "South", 11.5), (3, "West", 3)]
    assert "This tournament was deleted. Its final ranks still count." in client.get(circuit.public).text

    # With 10, 6, 3 and every result, March's tie shares 9 / 2 and July's 9 / 3.
    # Bom 4.5 + 10 + 10    Ara 10 + 6 + 3    Cho 4.5 + 0 + 3    Dan 0 + 3 + 3
    given = circuit.api("GET").json()
    assert circuit.api("PATCH", body=given | {"points": [10, 6, 3], "best": None}).status_code == 200
    assert [points for _, _, points in circuit.players] == [24.5, 19, 7.5, 6, 0, 0]
    assert circuit.api("GET").json()["tournaments"] == given["tournaments"]


def test_it_follows_a_penalty_a_rename_and_a_reopened_round_at_once(client):
    aces = Society()
    circuit = Circuit(client, aces, cup := held(aces, 3, FIVE))
    assert circuit.players[0] == (1, "Ara", 5)
    cup.do(give_penalty, data={"key": "p", "entrant": cup.id_of("Ara"), "amount": 3, "reason": "Late"})
    assert circuit.players[:2] == [(1, "Bom", 5), (2, "Ara", 4)]
    cup.do(change_entrant, entrant_id=cup.id_of("Bom"), data={"name": "Bomi"})
    assert circuit.players[0] == (1, "Bomi", 5)
    cup.do(reopen_round, round_number=1)
    assert (circuit.players, circuit.teams) == ([], [])
    assert "Still to come" in client.get(circuit.public).text
    cup.do(delete_tournament)
    assert "deleted unfinished" in client.get(circuit.public).text
    assert not KeptRank.objects.exists()


@pytest.mark.parametrize("counts", [True, slow(False)])
def test_it_outlives_the_club_of_a_tournament(client, counts):
    aces, kings = Society(), Society("kings")
    circuit = Circuit(client, aces, held(kings, 3, FIVE, counts=counts))
    delete_club(by=kings.by("owner"), confirm="kings")
    assert circuit.players == [(1, "Ara", 5), (2, "Bom", 4), (3, "Cho", 3), (4, "Dan", 2), (5, "Eun", 1)]
    assert circuit.api("PATCH", body={"tournaments": circuit.api("GET").json()["tournaments"]}).status_code == 200
    assert circuit.standings["tournaments"][0]["deleted"]
    assert circuit.api("PATCH", body={"tournaments": []}).status_code == 200
    assert not KeptRank.objects.exists()


@pytest.mark.slow
def test_a_club_takes_its_own_series_with_it(client):
    aces = Society()
    circuit = Circuit(client, aces, held(aces, 3, FIVE))
    delete_club(by=aces.by("owner"), confirm="aces")
    assert (client.get(circuit.public).status_code, KeptRank.objects.count()) == (404, 0)


def test_the_page_the_card_and_the_files_agree_and_give_no_key_away(client):
    aces = Society()
    cups = held(aces, 3, FIVE), held(aces, 5, "=1+1/<b>, Ara/North, Cho/South, Dan/South, Eun")
    circuit = Circuit(client, aces, *cups, best=1)
    page = client.get(circuit.public).text
    assert '<i>1</i> 5</span> <span class="won"><i>2</i> <s>4</s>' in page
    assert "&lt;b&gt;" in page
    assert 'property="og:image"' in page
    assert Image.open(io.BytesIO(client.get(circuit.public + "card.png").content)).size == (800, 400)

    api = f"/api/v1/series/{circuit.key}/"
    lines = list(csv.reader(io.StringIO(client.get(api + "standings.csv").content.decode("utf-8-sig"))))
    assert lines[0] == ["rank", "name", "university", "points", "kind", "1. Cup 3", "2. Cup 5", "dropped"]
    assert lines[1][1] == "'=1+1"
    assert lines[2] == ["1", "Ara", "North", "5", "player", "5", "4", "2"]
    book = openpyxl.load_workbook(io.BytesIO(client.get(circuit.public + "standings.xlsx").content))
    assert (1, None, "North", 9, "university", 9, 4, "2") in list(book.active.values)

    public = [circuit.public + end for end in ("", "standings.csv", "standings.xlsx")]
    said = b"".join(everything_in(client.get(path)) for path in [*public, api + "standings/"])
    said += circuit.api("GET", who="member").content
    assert [cup for cup in cups if cup.tournament.key.encode() in said] == []


@pytest.mark.slow
def test_a_crowd_shares_one_rendering_even_while_a_tournament_is_played(client, monkeypatch, django_assert_num_queries):
    aces = Society()
    playing = Cup(5, ONE_ROUND, society=aces)
    table = playing.start_round().tables[0]
    circuit = Circuit(client, aces, held(aces, 3, FIVE), playing)
    first = circuit.standings
    client.get(circuit.public)
    monkeypatch.setattr(results, "standings_of", None)
    monkeypatch.setattr(results, "final_orders_of", None)
    playing.tournament.refresh_from_db()
    playing.play(table, facts())
    playing.do(change_entrant, entrant_id=playing.id_of("P01"), data={})
    assert (circuit.standings, client.get(circuit.public).status_code) == (first, 200)
    monkeypatch.setattr(publishing, "Results", None)
    with django_assert_num_queries(3):
        assert client.get(circuit.public).status_code == 200


def test_bad_settings_are_refused_by_name_and_change_nothing(client):
    aces = Society()
    circuit = Circuit(client, aces, cup := Cup(0, society=aces))
    before = circuit.api("GET").json()
    for body, code in [
        ({"name": " "}, "required"),
        ({"best": 0}, "out_of_range"),
        ({"best": True}, "not_a_number"),
        ({"points": "10"}, "bad_points"),
        *(({"points": [bad]}, "bad_points") for bad in (-1, True, "3", 0.001, 10**400, None)),
        ({"points": [1, 2]}, "rising_points"),
        ({"tournaments": cup.tournament.key}, "bad_tournaments"),
        ({"tournaments": [cup.tournament.pk]}, "bad_tournaments"),
        ({"tournaments": ["\0"]}, "tournament_not_found"),
        ({"tournaments": list(map(str, range(51)))}, "too_many"),
        ({"colour": "red"}, "unknown_field"),
    ]:
        assert codes(circuit.api("PATCH", body={"name": "Other"} | body)) == [code], body
    assert "“nowhere”" in circuit.api("PATCH", body={"tournaments": ["https://x.example/t/nowhere/"]}).text
    assert circuit.api("GET").json() == before
    assert Society("kings").api(client, "GET", f"series/{circuit.id}/").status_code == 404
