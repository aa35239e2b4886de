"""Who may hide a name, and what may not bring it back."""

import pytest

from clubs.models import Membership, Player
from clubs.services.members import leave
from roster.services.roster import change_player, claim_player
from scoring.models import Seat
from spreadsheets.services.imports import undo_import
from tests.builders import facts, refusal
from tests.club_builders import Society
from tests.import_builders import bring, undated

pytestmark = pytest.mark.django_db


def change(aces, player, **data):
    change_player(by=aces.by(), player_id=player.pk, data=data)


@pytest.fixture
def aces():
    aces = Society()
    change(aces, aces.players["Mina"], hidden=True)
    return aces


def test_a_member_cannot_claim_a_hidden_player_and_so_cannot_unhide_her(client, aces):
    path = f"players/{aces.players['Mina'].pk}/"
    assert refusal(aces.api(client, "POST", path + "claim/", who="member")) == (403, (None, "organisers_only"))
    assert aces.sign_in(client, "member").post(aces.url + path + "claim/").status_code == 403
    assert "This is me" not in client.get(aces.url + path + "edit/").text
    assert aces.api(client, "PATCH", path, {"hidden": False}, who="member").status_code == 403
    assert Player.objects.values_list("hidden", "user").get(name="Mina") == (True, None)


@pytest.mark.parametrize("way", ["page", "api"])
def test_an_organiser_gives_a_hidden_player_to_a_member_without_showing_her(client, aces, way):
    path, body = f"players/{aces.players['Mina'].pk}/claim/", {"member": Membership.objects.get(role="member").pk}
    if way == "page":
        aces.sign_in(client).post(aces.url + path, body)
    else:
        aces.api(client, "POST", path, body)
    assert Player.objects.values_list("hidden", "user").get(name="Mina") == (True, aces.users["member"].pk)


def test_a_claim_is_given_only_by_an_organiser_and_only_to_a_member_who_has_none(client, aces):
    path, member = f"players/{aces.players['Joon'].pk}/claim/", Membership.objects.get(role="organiser").pk
    assert aces.api(client, "POST", path, {"member": member}, who="member").status_code == 403
    for junk in (Society("other").club.memberships.first().pk, "1", 2**70):
        assert refusal(aces.api(client, "POST", path, {"member": junk})) == (400, ("member", "member_not_found"))
    claim_player(by=aces.by(), player_id=aces.players["Sora"].pk)
    assert refusal(aces.api(client, "POST", path, {"member": member}, who="owner")) == (409, (None, "one_claim_each"))


@pytest.fixture(params=[True, False], ids=["public", "private"])
def left(request):
    """The member claimed Joon, played, and left."""
    aces = Society(public=request.param)
    claim_player(by=aces.by("member"), player_id=aces.players["Joon"].pk)
    aces.play(facts())
    leave(by=aces.by("member"))
    return aces


@pytest.mark.parametrize("way", ["page", "api"])
def test_someone_who_has_left_the_club_can_hide_their_own_name(client, left, way):
    path = f"players/{left.players['Joon'].pk}/"
    if way == "page":
        assert "Hide my name" in left.sign_in(client, "member").get(left.url + path + "edit/").text
        assert "Your name is hidden" in client.post(left.url + path + "edit/", follow=True).text
    else:
        assert left.api(client, "PATCH", path, {"hidden": True}, who="member").json()["hidden"]
    assert list(Seat.objects.filter(hidden=True).values_list("name", flat=True)) == ["Joon"]


def test_someone_who_has_left_the_club_can_change_nothing_else(client, left):
    own, other = left.players["Joon"], left.players["Sora"]
    change(left, own, hidden=True)
    for player, body in [(own, {"hidden": False}), (own, {"hidden": True, "name": "J"}), (other, {"hidden": True})]:
        assert left.api(client, "PATCH", f"players/{player.pk}/", body, who="member").status_code in (403, 404)
    assert left.sign_in(client, "member").post(f"{left.url}players/{other.pk}/edit/").status_code in (403, 404)
    assert [str(player) for player in Player.objects.filter(hidden=True)] == ["Joon"]


@pytest.mark.parametrize("renamed", [{}, {"label": "21"}, {"name": "Kim Yuri"}])
def test_a_player_who_was_hidden_since_an_import_is_still_hidden_in_the_corrected_sheet(aces, renamed):
    header = "Mina,Joon,Sora,Bora,Yuri"
    source = bring(aces, undated(0, 1, header=header))
    yuri = Player.objects.get(name="Yuri")
    change(aces, yuri, hidden=True, **renamed)
    undo_import(by=aces.by(), import_id=source.pk)
    assert not Player.objects.filter(name="Bora").exists()
    corrected = bring(aces, undated(0, 2, header=header))
    assert corrected.its_games().get().seats.values_list("player", "hidden").get(index=4) == (yuri.pk, True)
