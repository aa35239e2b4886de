"""The one list of a club's people, and the officers' tools behind it."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.models import Player, User
from clubs.services.members import leave
from roster.services.roster import claim_player, release_player
from tests.club_builders import Society
from tests.forms import open_form
from tests.scoring.pages.reading import words

pytestmark = pytest.mark.django_db

PEOPLE = "/c/aces/players/"


@pytest.fixture
def aces():
    """The member plays as Mina. The officers have no players."""
    aces = Society(names=["Mina", "Joon", "Sora"], public=True)
    claim_player(by=aces.by("member"), player_id=aces.players["Mina"].pk)
    Player.objects.filter(name="Joon").update(status="guest", label="24")
    Player.objects.filter(name="Sora").update(hidden=True)
    return aces


def rows(response):
    return [words(row) for row in re.findall(r"<li data-name.*?</li>", response.text, re.S)]


def links(response):
    return set(re.findall(r'href="/c/aces/([^"?]*)', response.text))


def member_page(aces, who):
    return f"members/{aces.users[who].memberships.get().pk}/"


def test_a_member_sees_players_and_accounts_in_one_list(client, aces):
    assert rows(aces.sign_in(client, "member").get(PEOPLE)) == [
        "Mina You @aces-member Member ⋯",
        "Sora Name hidden",
        "@aces-owner Owner",
        "@aces-organiser Organiser",
        "Joon 24",
    ]


def test_an_outsider_sees_no_account_role_or_hidden_name_even_under_the_share_link(client, aces):
    aces.club.share_key = "k" * 32
    aces.club.save()
    for path in (PEOPLE, f"/c/{aces.club.share_slug}/players/"):
        page = aces.sign_in(client, "outsider").get(path)
        assert rows(page) == ["Mina", "Joon 24"]
        assert not re.search("aces-(member|organiser|owner)|Sora", page.text)


def test_each_role_is_offered_only_its_own_tools(client, aces):
    joon = f"players/{aces.players['Joon'].pk}/edit/"
    tools = {"leave/", "players/add/", joon, "members/", member_page(aces, "organiser")}
    offered = {who: links(aces.sign_in(client, who).get(PEOPLE)) & tools for who in aces.users}
    assert offered == {
        "outsider": set(),
        "member": {"leave/"},
        "organiser": {"leave/", "players/add/", joon},
        "owner": tools,
    }


def test_a_players_settings_lead_an_owner_to_the_tools_for_the_account(client, aces):
    mina, member = f"{PEOPLE}{aces.players['Mina'].pk}/edit/", member_page(aces, "member")
    tools = {member, member + "hand-over/", member + "remove/"}
    assert tools <= links(aces.sign_in(client, "owner").get(mina))
    assert not tools & links(aces.sign_in(client, "organiser").get(mina))


def test_the_released_address_of_the_members_leads_to_the_list(client, aces):
    assert aces.sign_in(client, "member").get(aces.url + "members/").url == PEOPLE


def test_an_organiser_ties_a_player_to_a_member_who_has_none(client, aces):
    joon = f"{PEOPLE}{aces.players['Joon'].pk}/"
    form = open_form(aces.sign_in(client), joon + "edit/", joon + "claim/")
    form.send(member=aces.users["owner"].memberships.get().pk)
    assert rows(client.get(PEOPLE))[-2:] == ["@aces-organiser You Organiser", "Joon 24 @aces-owner Owner ⋯"]


def test_a_stale_page_does_not_release_a_later_claim(client, aces):
    mina = aces.players["Mina"].pk
    stale = open_form(aces.sign_in(client), f"{PEOPLE}{mina}/edit/", f"{PEOPLE}{mina}/release/")
    release_player(by=aces.by("member"), player_id=mina)
    claim_player(by=aces.by("owner"), player_id=mina)
    assert "Nothing was changed" in client.get(stale.send().url).text
    assert Player.objects.get(pk=mina).user == aces.users["owner"]
    open_form(client, f"{PEOPLE}{mina}/edit/", stale.action).send()
    assert Player.objects.get(pk=mina).user is None


def test_removing_a_member_says_first_what_becomes_of_their_player(client, aces):
    remove = {who: aces.url + member_page(aces, who) + "remove/" for who in ("member", "organiser")}
    assert "No player is tied to this account" in aces.sign_in(client, "owner").get(remove["organiser"]).text
    told = words(client.get(remove["member"]).text)
    assert "Mina stays on the roster, with every game. The player stays tied to their account" in told
    assert rows(client.post(remove["member"], follow=True))[0] == "Mina No longer a member ⋯"
    assert Player.objects.get(name="Mina").user == aces.users["member"]


def test_leaving_says_first_what_becomes_of_my_player(client, aces):
    told = words(aces.sign_in(client, "member").get(aces.url + "leave/").text)
    assert "Mina stays on the roster, with every game. The player stays tied to your account" in told
    leave(by=aces.by("member"))
    assert rows(client.get(PEOPLE))[0] == "Mina You"


def test_the_list_takes_no_more_queries_for_more_people_and_keeps_names_as_text(client, aces):
    aces.sign_in(client, "owner")
    with CaptureQueriesContext(connection) as few:
        client.get(PEOPLE)
    count = len(few)
    for number in range(6):
        user = User.objects.create(username=f"user{number}")
        aces.club.memberships.create(user=user, role="member")
        aces.club.players.create(name=f'"><i>{number}', user=user if number % 2 else None)
    with CaptureQueriesContext(connection) as many:
        assert "<i>" not in client.get(PEOPLE).text
    assert len(many) == count
