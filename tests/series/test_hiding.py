import pytest

from clubs.services.clubs import delete_club
from roster.services.roster import change_player
from series.card import series_card
from series.models import KeptRank
from series.results import series_at
from tests.club_builders import Society
from tests.forms import open_form
from tests.mighty_site.test_hidden_names import everything_in
from tests.series.circuit import Circuit, codes, held
from tournaments.services.entrants import change_entrant
from tournaments.services.reopening import reopen_round
from tournaments.services.tournaments import delete_tournament

pytestmark = pytest.mark.django_db


class TwoClubs:
    """Abigail of Kings wins their tournament, and comes last in that of Aces, who own the series."""

    def __init__(self, client):
        self.client, self.aces, self.kings = client, Society(public=True), Society("kings", names=["Abigail"])
        self.theirs = held(self.kings, 3, "Abigail/North, Bom, Cho, Dan, Zed")
        self.ours = held(self.aces, 5, "Zed, Bom, Cho, Dan, Abigail/North")
        self.hidden_id = self.theirs.id_of("Abigail")
        self.mask = f"Hidden {self.hidden_id}"
        self.circuit = Circuit(client, self.aces, self.theirs, self.ours)
        self.aces.sign_in(client)

    def hide(self, hidden=True):
        change_player(by=self.kings.by(), player_id=self.kings.players["Abigail"].pk, data={"hidden": hidden})

    def naming_her(self):
        """Of all that the public or the series' organisers can read."""
        circuit = self.circuit
        paths = [circuit.public + end for end in ("", "standings.csv", "standings.xlsx")]
        paths += [f"/api/v1/series/{circuit.key}/standings/", circuit.url + "people/"]
        said = {path: everything_in(self.client.get(path)) for path in paths}
        said |= {path: circuit.api("GET", path).content for path in ("people/", "decisions/", "suggestions/")}
        trail = self.aces.club.audit.filter(action__startswith="series_").values_list("details")
        said["trail"] = str(list(trail)).encode()
        said["card"] = series_card(series_at(circuit.key)).text.encode()
        return {path for path, text in said.items() if b"Abigail" in text}


def test_someone_hidden_by_another_club_is_named_nowhere_and_keeps_her_points(client):
    world = TwoClubs(client)
    circuit, shown_id = world.circuit, world.ours.id_of("Abigail")
    circuit.decide("part", shown_id, world.hidden_id)
    circuit.decide("join", shown_id, world.hidden_id)
    assert len(world.naming_her()) == 8
    world.hide()
    assert world.naming_her() == set()
    # By name she would come before Cho and Zed.
    assert circuit.players == [(1, "Bom", 8), (2, "Cho", 6), (2, "Zed", 6), (2, world.mask, 6), (5, "Dan", 4)]
    assert circuit.standings["players"][3]["results"] == []
    listed = circuit.api("GET", "people/").json()["results"][-1]
    assert (listed["id"], listed["entries"]) == (world.hidden_id, [])
    assert "Cup 5" not in client.get(f"{circuit.url}people/{world.hidden_id}/").text.partition("Also played as")[0]
    assert client.get(f"{circuit.url}people/{shown_id}/").status_code == 404
    assert codes(circuit.decide("part", shown_id, world.hidden_id)) == ["entry_not_found"]
    assert codes(circuit.decide("part", world.hidden_id, world.ours.id_of("Bom"))) == ["hidden_elsewhere"]

    world.theirs.do(reopen_round, round_number=1)
    assert (world.naming_her(), circuit.points_of(world.mask)) == (set(), [1])
    world.hide(False)
    assert circuit.points_of("Abigail") == [1]


@pytest.mark.slow
def test_a_hidden_name_is_not_suggested_and_hides_whoever_is_joined_to_it(client):
    world = TwoClubs(client)
    world.ours.do(change_entrant, entrant_id=world.ours.id_of("Abigail"), data={"team": "South"})
    assert len(world.circuit.api("GET", "suggestions/").json()["people"]) == 1
    world.hide()
    assert world.circuit.api("GET", "suggestions/").json()["people"] == []
    assert world.circuit.decide("join", world.ours.id_of("Abigail"), world.hidden_id).status_code == 201
    assert (world.naming_her(), world.circuit.points_of(world.mask)) == (set(), [6])


@pytest.mark.slow
def test_organisers_see_the_names_that_their_own_club_hides(client):
    world = TwoClubs(client)
    world.hide()
    own = Circuit(client, world.kings, world.theirs)
    assert own.api("GET", "people/").json()["results"][0]["name"] == "Abigail"
    assert own.players[0] == (1, world.mask, 5)


def test_hiding_reaches_a_deleted_tournament_and_outlasts_its_club(client):
    world = TwoClubs(client)
    world.theirs.do(delete_tournament)
    assert world.naming_her()
    world.hide()
    assert world.naming_her() == set()
    world.hide(False)
    assert world.circuit.points_of("Abigail") == [6]
    world.hide()
    delete_club(by=world.kings.by("owner"), confirm="kings")
    assert (world.naming_her(), world.circuit.points_of(world.mask)) == (set(), [6])
    assert "Abigail" not in str(list(KeptRank.objects.values()))


@pytest.mark.slow
def test_deleting_her_account_hides_her_under_a_nickname_in_a_deleted_tournament(client):
    world = TwoClubs(client)
    player, user = world.kings.players["Abigail"], world.kings.users["member"]
    user.players.add(player)
    world.theirs.do(change_entrant, entrant_id=world.hidden_id, data={"name": "Abby", "player": player.pk})
    world.theirs.do(delete_tournament)
    assert world.circuit.points_of("Abby") == [5]
    form = open_form(world.kings.sign_in(client, "member"), "/account/delete/")
    assert form.send(password="ten of spades", hide_names="on").status_code == 302
    assert (world.circuit.points_of("Abby"), world.circuit.points_of(world.mask)) == ([], [5])
