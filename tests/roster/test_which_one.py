"""The question "Which one are you?", for members and for readers with no account."""

import re

import pytest
from django.test import Client

from clubs.models import Player
from clubs.services.invitations import invite
from clubs.services.members import leave
from roster.services.merges import merge_players
from roster.services.roster import change_player, claim_player
from tests.club_builders import Society
from tests.forms import forms_on, open_form
from tests.scoring.pages.reading import error_beside, filled_in, words

pytestmark = pytest.mark.django_db

ASK, NEW, NOT_ME, ME = (f"/c/aces/{page}/" for page in ("which-one", "which-one/new", "which-one/not-me", "me"))


@pytest.fixture
def aces():
    return Society(public=True)


def pick(client, aces, name, page=ASK, **more):
    return client.post(page, {"player": aces.players[name].pk, **more})


def page_of(aces, name):
    return f"{aces.url}players/{aces.players[name].pk}/"


def choices(response):
    return [words(row) for row in re.findall(r'<button[^>]* name="player".*?</button>', response.text, re.S)]


def claims():
    return dict(Player.objects.exclude(user=None).values_list("name", "user__username"))


def claim(aces, who, name):
    claim_player(by=aces.by(who), player_id=aces.players[name].pk)


def hide(aces, name):
    change_player(by=aces.by(), player_id=aces.players[name].pk, data={"hidden": True})


def test_joining_asks_and_the_answer_is_a_claim(client, aces):
    link = f"/join/{invite(by=aces.by('owner'), data={}).key}/"
    question = aces.sign_in(client, "outsider").post(link, follow=True)
    assert "Which one are you?" in question.text
    assert f'href="{aces.url}">Not now' in question.text
    assert forms_on(client, question)[0].send(player=aces.players["Sora"].pk).url == aces.url
    assert claims() == {"Sora": "aces-outsider"}
    assert client.get(ME).url == page_of(aces, "Sora")


def test_someone_who_comes_back_to_the_club_is_not_asked_again(client, aces):
    claim(aces, "member", "Sora")
    leave(by=aces.by("member"))
    assert aces.sign_in(client, "member").post(f"/join/{invite(by=aces.by('owner'), data={}).key}/").url == aces.url


def test_the_slower_of_two_members_who_want_one_name_is_told_and_can_pick_again(aces):
    quick, slow = (open_form(aces.sign_in(Client(), who), ASK) for who in ("member", "organiser"))
    quick.send(player=aces.players["Mina"].pk)
    refused = slow.send(player=aces.players["Mina"].pk)
    assert "Someone else has already claimed Mina." in refused.text
    assert choices(refused) == ["Dami", "Hyun", "Joon", "Sora"]
    assert claims() == {"Mina": "aces-member"}


def test_a_member_takes_a_wrong_answer_back_before_giving_another(client, aces):
    pick(aces.sign_in(client, "member"), aces, "Mina")
    assert "You have already claimed Mina." in pick(client, aces, "Joon").text
    assert open_form(client, ASK, NOT_ME).send().url == ASK
    pick(client, aces, "Joon")
    assert claims() == {"Joon": "aces-member"}


def test_a_stale_page_releases_neither_a_later_claim_nor_someone_elses(client, aces):
    pick(aces.sign_in(client), aces, "Mina")
    stale = open_form(client, ASK, NOT_ME)
    open_form(client, ASK, NOT_ME).send()
    pick(client, aces, "Joon")
    claim(aces, "member", "Mina")
    stale.send()
    assert claims() == {"Joon": "aces-organiser", "Mina": "aces-member"}


def test_a_newcomer_is_added_once_as_a_regular(client, aces):
    form = open_form(aces.sign_in(client, "member"), NEW)
    assert {form.send(name="민수 (26학번)", next=aces.url)["Location"] for _ in range(2)} == {aces.url}
    assert list(aces.users["member"].players.values_list("name", "label", "status")) == [("민수", "26학번", "regular")]
    assert "You have already claimed" in form.send(name="Yuri").text
    assert aces.club.players.count() == 6


def test_a_newcomer_with_a_known_name_is_offered_that_player_or_a_label(client, aces):
    refused = aces.sign_in(client, "member").post(NEW, {"name": "mina"})
    assert error_beside(refused, "name").startswith("The club already has Mina.")
    assert (choices(refused), filled_in(refused)["name"]) == (["Mina"], "mina")
    client.post(NEW, {"name": "Mina", "label": "26"})
    assert str(aces.users["member"].players.get()) == "Mina (26)"


def test_what_was_searched_for_is_the_newcomers_name_unless_it_was_initials(client, aces):
    aces.sign_in(client, "member")
    assert [filled_in(client.get(NEW, {"name": typed}))["name"] for typed in ("유리", "ㅇㄹ")] == ["유리", ""]


def test_a_reader_with_no_account_picks_changes_and_forgets_a_name(client, aces):
    claim(aces, "member", "Mina")
    assert client.get(ME).url == ASK
    assert "aces-member" not in client.get(ASK).text
    for name in ("Mina", "Joon"):
        assert pick(client, aces, name).url == client.get(ME).url == page_of(aces, name)
    assert Client().get(ME).url == ASK
    open_form(client, ASK, NOT_ME).send()
    assert client.get(ME).url == ASK
    assert claims() == {"Mina": "aces-member"}


def test_a_reader_under_a_share_link_stays_under_it(client):
    aces = Society(share_key="k" * 32)
    shared = f"/c/{aces.club.share_slug}/"
    assert "/c/aces/" not in client.get(shared + "me/", follow=True).text
    assert pick(client, aces, "Mina", shared + "which-one/").url == f"{shared}players/{aces.players['Mina'].pk}/"
    assert client.get(ASK).url.startswith("/sign-in/")
    assert aces.sign_in(client, "outsider").post(shared + "which-one/new/", {"name": "Yuri"}).status_code == 403


def test_to_an_outsider_a_hidden_player_does_not_exist_even_as_a_namesake(client, aces):
    Player.objects.create(club=aces.club, name="Mina", label="24")
    hide(aces, "Mina")
    assert choices(client.get(ASK)) == ["Dami", "Hyun", "Joon", "Mina", "Sora"]
    assert {"Mina", "Mina (24)"} < set(choices(aces.sign_in(Client(), "member").get(ASK)))
    hidden, unknown = pick(client, aces, "Mina"), client.post(ASK, {"player": 999_999})
    assert hidden.context["form"].errors == unknown.context["form"].errors != {}


def test_a_member_whose_name_is_hidden_is_remembered_until_an_organiser_ties_it(client, aces):
    hide(aces, "Mina")
    answer = aces.sign_in(client, "member").post(ASK, {"player": aces.players["Mina"].pk, "next": ASK}, follow=True)
    assert "ask an organiser to tie it to your account" in answer.text
    assert (claims(), client.get(ME).url) == ({}, page_of(aces, "Mina"))


def test_a_former_member_with_a_hidden_player_is_told_why_there_is_no_page(client, aces):
    claim(aces, "member", "Mina")
    hide(aces, "Mina")
    leave(by=aces.by("member"))
    answer = aces.sign_in(client, "member").get(ME, follow=True)
    assert "tied to a player whose name is hidden" in answer.text
    assert (choices(answer), "Mina" in answer.text) == ([], False)


def test_a_member_who_had_picked_a_name_is_offered_the_claim(client, aces):
    pick(client, aces, "Mina")
    client.force_login(aces.users["member"])
    assert "Are you Mina?" in client.get(ME, follow=True).text
    assert open_form(client, ASK).send().url == client.get(ME).url == page_of(aces, "Mina")
    assert claims() == {"Mina": "aces-member"}


def test_a_name_that_was_merged_while_the_question_was_open_leads_to_the_kept_player(client, aces):
    merge_players(by=aces.by(), player_id=aces.players["Mina"].pk, into=aces.players["Sora"].pk)
    pick(aces.sign_in(client, "member"), aces, "Mina")
    assert claims() == {"Sora": "aces-member"}


def test_next_is_followed_only_on_this_site_and_skipping_never_comes_back(client, aces):
    assert f'href="{aces.url}">Not now' in client.get(ME, {"next": ME}, follow=True).text
    assert pick(client, aces, "Mina", next="/c/aces/ranking/").url == "/c/aces/ranking/"
    assert pick(client, aces, "Mina", next="//example.org/").url == page_of(aces, "Mina")


def test_junk_and_another_clubs_player_are_refused(client, aces):
    for junk in ("", "Mina", "-1", "9" * 40, Society("kings").players["Mina"].pk):
        refused = client.post(ASK, {"player": junk})
        assert (refused.status_code, 'role="alert"' in refused.text) == (400, True)
    assert client.get(ME).url == ASK


def test_with_nobody_on_the_roster_the_main_action_adds_the_reader(client):
    aces = Society(names=[])
    page = aces.sign_in(client, "member").get(aces.url + "me/", follow=True).text
    assert 'class="main">Add me to the roster<' in page
    assert "I am not on the list" not in page
