import pytest

from clubs.audit import sentence_of
from tests.club_builders import Society
from tests.series.circuit import Circuit, codes, held
from tournaments.services.entrants import change_entrant

pytestmark = pytest.mark.django_db

REST = "Bom, Cho, Dan, Eun"


def won_by(client, *winners):
    """Each wins one tournament, and so 5 points."""
    aces = Society()
    cups = [held(aces, month, f"{winner}, {REST}") for month, winner in enumerate(winners, 1)]
    ids = [cup.id_of(winner.partition("/")[0]) for cup, winner in zip(cups, winners, strict=True)]
    return Circuit(client, aces, *cups), cups, ids


@pytest.mark.slow
def test_joins_survive_a_rename_and_are_undone_in_any_order(client):
    circuit, cups, ids = won_by(client, "Ara/North", "Ara/North", "Arah/North", "Ara/South")
    first, second = circuit.decide("join", ids[2], ids[0]), circuit.decide("join", ids[0], ids[3])
    cups[0].do(change_entrant, entrant_id=ids[0], data={"name": "Aara"})
    assert circuit.points_of("Ara") == [20]
    assert circuit.teams == [(1, "North", 15), (2, "South", 5)]  # a result stays with the university that it was for
    circuit.undo(first)
    assert (circuit.points_of("Ara"), circuit.points_of("Arah")) == ([15], [5])
    circuit.undo(second)
    trail = [str(sentence_of(one)) for one in circuit.society.club.audit.filter(action__startswith="series_")]
    assert "Joined Cup 3 #1 and Cup 1 #1 as one person in Circuit." in trail
    assert trail[0] == "Undid the decision about Cup 1 #1 and Cup 4 #1 in Circuit."


def test_namesakes_are_parted_and_can_be_joined_among_themselves(client):
    circuit, cups, ids = won_by(client, "Ara/North", "Ara/North", "Ara/North")
    parted = circuit.decide("part", ids[1], ids[0])
    cups[1].do(change_entrant, entrant_id=ids[1], data={"name": "A ra"})
    assert (circuit.points_of("Ara"), circuit.points_of("A ra")) == ([10], [5])
    assert circuit.api("GET", "suggestions/").json()["people"] == []
    later = circuit.decide("part", ids[2], ids[0]), circuit.decide("join", ids[2], ids[1])
    assert circuit.points_of("Ara") == [10, 5]
    for decided in (parted, *later):
        circuit.undo(decided)
    assert circuit.points_of("Ara") == [15]


@pytest.mark.slow
def test_what_cannot_be_joined_is_refused(client):
    circuit, cups, ids = won_by(client, "Ara/North", "Arah/North")
    assert codes(circuit.decide("join", ids[0], cups[1].id_of("Bom"))) == ["shared_a_tournament"]
    assert codes(circuit.decide("join", *(cup.id_of("Bom") for cup in cups))) == ["already_joined"]
    assert codes(circuit.decide("join", ids[0], 10**30)) == ["entry_not_found"]
    assert codes(circuit.decide("part", ids[0], ids[0])) == ["bad_entries"]
    assert codes(circuit.decide("join_teams", "North", "Nowhere")) == ["bad_teams"]
    assert codes(circuit.decide("marry", *ids)) == ["bad_choice"]
    assert codes(circuit.api("DELETE", "decisions/99/")) == ["decision_not_found"]

    # A tournament in which both play overrules a join.
    circuit.decide("join", *ids)
    both = held(circuit.society, 9, "Ara/North, Arah/North, Cho, Dan, Eun")
    circuit.api("PATCH", body={"tournaments": [cup.tournament.key for cup in (*cups, both)]})
    assert (circuit.points_of("Ara"), circuit.points_of("Arah")) == ([10], [9])
    assert [one["in_effect"] for one in circuit.api("GET", "decisions/").json()["results"]] == [False]


@pytest.mark.slow
def test_joining_universities_joins_their_players(client):
    circuit, _, _ = won_by(client, "Ara/한빛대학교", "Ara/한빛대")
    assert circuit.api("GET", "suggestions/").json()["teams"] == [["한빛대학교", "한빛대"]]
    joined = circuit.decide("join_teams", "한빛대학교", "한빛대")
    assert (circuit.points_of("Ara"), circuit.teams) == ([10], [(1, "한빛대", 10)])
    circuit.undo(joined)
    assert circuit.points_of("Ara") == [5, 5]


@pytest.mark.slow
def test_likely_pairs_are_suggested_until_they_are_decided(client):
    aces = Society()
    march = held(aces, 3, "김민아/North, Mina Kim/West, 박서준/North, 이도현/North, 이도헌/North")
    may = held(aces, 5, "김민하/North, Kim Mina/West, 박서준 (24)/South, 박서희/North, 김민어/South")
    circuit = Circuit(client, aces, march, may)

    def suggested():
        return {frozenset(one["name"] for one in pair) for pair in circuit.api("GET", "suggestions/").json()["people"]}

    pairs = [{"김민아", "김민하"}, {"Mina Kim", "Kim Mina"}, {"박서준", "박서준 (24)"}]
    assert suggested() == set(map(frozenset, pairs))
    circuit.decide("part", march.id_of("김민아"), may.id_of("김민하"))
    circuit.decide("join", march.id_of("Mina Kim"), may.id_of("Kim Mina"))
    assert suggested() == {frozenset(pairs[2])}
