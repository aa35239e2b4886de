import re

import pytest
from django.urls import reverse

from clubs.models import Club, Player
from clubs.services.clubs import CREATED
from scoring.models import Game
from scoring.services.games import delete_game
from tests.builders import facts
from tests.club_builders import Society

SETTINGS = {"name": "Kings", "slug": "Kings", "public": "yes", "time_zone": "Europe/Paris"}


@pytest.mark.parametrize(
    ("name", "slug"), [("SNU Mighty!", "snu-mighty"), ("마이티 26", "club-[0-9a-f]{6}"), ("Aces", "aces-[0-9a-f]{6}")]
)
def test_a_name_is_enough_for_a_private_club(client, aces, name, slug):
    made = aces.sign_in(client, "outsider").post("/clubs/new/", {"name": name, "time_zone": "America/Toronto"})
    own = aces.users["outsider"].memberships.get()
    assert re.fullmatch(slug, own.club.slug)
    assert (own.role, own.club.name, own.club.public, own.club.time_zone) == ("owner", name, False, "America/Toronto")
    assert made.url == reverse("players", args=[own.club.slug])


def test_a_browser_with_an_unknown_time_zone_gets_the_sites(client, aces):
    aces.sign_in(client).post("/clubs/new/", {"name": "Kings", "time_zone": "Etc/Unknown"})
    assert Club.objects.get(slug="kings").time_zone == "Asia/Seoul"


@pytest.mark.parametrize("slug", ["ACES", "마이티", "a/b", "-a", "a" * 41])
def test_a_bad_address_is_refused_beside_its_field(client, aces, slug):
    refused = aces.sign_in(client).post("/clubs/new/", {"name": "Kings", "slug": slug})
    assert list(refused.context["form"].errors) == ["slug"]
    assert 'value="Kings"' in refused.text
    assert Club.objects.count() == 1


def test_every_changed_setting_shows_in_the_history(client, aces):
    assert aces.sign_in(client, "owner").post(aces.url + "settings/", SETTINGS).url == "/c/kings/settings/"
    assert [row["sentence"] for row in client.get("/c/kings/audit/").context["rows"]] == [
        "Made the club public.",
        "Changed the time zone from Asia/Seoul to Europe/Paris.",
        "Changed the club's address from aces to kings.",
        "Renamed the club from Aces to Kings.",
    ]


def test_refused_settings_leave_the_pages_links_alone(client, aces):
    refused = aces.sign_in(client, "owner").post(aces.url + "settings/", SETTINGS | {"name": "K" * 61})
    assert refused.status_code == 400
    assert "/c/kings/" not in refused.text


def test_a_club_is_deleted_with_its_games_once_its_address_is_typed(client, aces):
    aces.play(facts())
    kept = Society("kings").play(facts())
    assert aces.sign_in(client, "owner").post(aces.url + "delete/", {"confirm": "yes"}).status_code == 400
    assert Game.objects.count() == 2
    client.post(aces.url + "delete/", {"confirm": "aces"})
    assert list(Game.objects.all()) == [kept]
    assert set(Player.objects.values_list("club__slug", flat=True)) == {"kings"}


def test_the_history_links_to_games_that_still_exist(client, aces):
    kept, gone = aces.play(), aces.play()
    gone_id = gone.public_id
    delete_game(game=gone, author=aces.users["owner"])
    page = aces.sign_in(client).get(aces.url + "audit/").text
    assert reverse("club-game", args=["aces", kept.public_id]) in page
    assert gone_id not in page


def test_the_history_is_paged_and_shows_names_as_text(client, aces):
    for number in range(51):
        aces.by().audit(CREATED, name=f"<i>{number}")
    last = aces.sign_in(client).get(aces.url + "audit/?page=2")
    assert len(last.context["rows"]) == 1
    assert "&lt;i&gt;0." in last.text


def test_only_owners_see_invitation_links(client, aces):
    aces.sign_in(client, "owner").post(aces.url + "members/", {"role": "member", "days": 7})
    invitation = aces.club.invitations.get()
    assert invitation.key not in aces.sign_in(client, "organiser").get(aces.url + "members/", follow=True).text
    assert invitation.key in aces.sign_in(client, "owner").get(aces.url + "members/").text
    client.post(f"{aces.url}invitations/{invitation.pk}/revoke/")
    assert client.get(f"/join/{invitation.key}/").status_code == 404


def test_members_are_promoted_removed_and_leave_but_the_last_owner_stays(client, aces):
    page = {who: f"{aces.url}members/{aces.users[who].memberships.get().pk}/" for who in ("member", "organiser")}
    assert "needs an owner" in aces.sign_in(client, "owner").post(aces.url + "leave/").text
    client.post(page["organiser"] + "remove/")
    client.post(page["member"], {"role": "owner"})
    client.post(aces.url + "leave/")
    assert list(aces.club.memberships.values_list("user__username", "role")) == [("aces-member", "owner")]
