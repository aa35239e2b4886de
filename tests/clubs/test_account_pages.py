import pytest

from clubs.models import AuditEntry, PersonalToken, User
from clubs.services.members import change_role
from tests.builders import NAMES, call, facts

PASSWORD = {"password": "ten of spades"}


def test_a_token_is_shown_once_and_works_until_it_is_revoked(client, aces):
    made = aces.sign_in(client, "member").post("/account/tokens/", {"name": "bot"})
    token = made.context["new_token"]
    assert token in made.text
    assert token not in client.get("/account/tokens/").text
    assert call(client, "GET", "me/", token=token).json()["username"] == "aces-member"
    revoke = f"/account/tokens/{PersonalToken.objects.get(name='bot').pk}/revoke/"
    for who, status in (("owner", 200), ("member", 401)):
        aces.sign_in(client, who).post(revoke)
        assert call(client, "GET", "me/", token=token).status_code == status


@pytest.mark.parametrize("hide", [True, False])
def test_deleting_an_account_keeps_its_games_and_can_hide_its_name(client, aces, hide):
    game = aces.play(facts())
    aces.users["member"].players.add(aces.players[NAMES[0]])
    old_name = aces.club.players.create(name="Old name", merged_into=aces.players[NAMES[0]])
    change_role(by=aces.by("owner"), member_id=aces.users["member"].memberships.get().pk, role="organiser")
    aces.sign_in(client, "member").post("/account/delete/", PASSWORD | {"hide_names": hide})
    assert not User.objects.filter(username="aces-member").exists()
    seat = game.seats.get(name=NAMES[0])
    assert (game.deals.count(), seat.hidden, seat.player.hidden, seat.player.user) == (1, hide, hide, None)
    assert aces.club.players.get(pk=old_name.pk).hidden == hide
    assert "aces-member" not in str(list(AuditEntry.objects.values()))
    assert aces.sign_in(client).get(aces.url + "audit/").status_code == 200


def test_a_wrong_password_deletes_nothing(client, aces):
    assert aces.sign_in(client, "member").post("/account/delete/", {"password": "wrong"}).status_code == 400
    assert User.objects.count() == 4


def test_the_only_owner_hands_over_before_deleting_their_account(client, aces):
    assert "only owner" in aces.sign_in(client, "owner").post("/account/delete/", PASSWORD).text
    assert (User.objects.count(), aces.club.audit.count()) == (4, 0)
    client.post(f"{aces.url}members/{aces.users['member'].memberships.get().pk}/hand-over/")
    client.post("/account/delete/", PASSWORD)
    assert aces.club.memberships.get(role="owner").user == aces.users["member"]
    assert User.objects.count() == 3
