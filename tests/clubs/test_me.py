"""Which player a page takes its reader to be."""

import pytest
from django.http import HttpResponse
from django.test import RequestFactory

from clubs.models import Player
from clubs.pages.me import forget_me, me_of, remember_me
from roster.services.merges import merge_players
from tests.club_builders import Society


def reader(aces, who="anonymous", picked=None, in_club=None):
    request = RequestFactory().get("/")
    if picked is not None:
        request.COOKIES[f"me-{(in_club or aces).club.pk}"] = str(getattr(picked, "pk", picked))
    return me_of(request, aces.by(who))


def test_a_claim_comes_before_a_picked_name(aces):
    mina, joon = aces.players["Mina"], aces.players["Joon"]
    assert (reader(aces, "member"), reader(aces, "member", joon)) == (None, joon)
    Player.objects.filter(pk=mina.pk).update(user=aces.users["member"])
    assert (reader(aces, "member"), reader(aces, "member", joon), reader(aces)) == (mina, mina, None)


def test_a_picked_name_follows_its_merges(aces):
    mina, joon, sora = (aces.players[name] for name in ("Mina", "Joon", "Sora"))
    merge_players(by=aces.by(), player_id=mina.pk, into=joon.pk)
    merge_players(by=aces.by(), player_id=joon.pk, into=sora.pk)
    assert reader(aces, picked=mina) == sora


def test_a_hidden_player_is_the_reader_only_to_a_member(aces):
    mina, joon = aces.players["Mina"], aces.players["Joon"]
    Player.objects.filter(pk=mina.pk).update(hidden=True, user=aces.users["outsider"])
    merge_players(by=aces.by(), player_id=joon.pk, into=mina.pk)
    assert [reader(aces, picked=mina), reader(aces, picked=joon), reader(aces, "outsider")] == [None] * 3
    assert reader(aces, "member", mina) == mina


def test_a_cookie_of_junk_names_nobody(aces):
    for junk in ("", "Mina", "-1", "1.0", "²", "١", "0", "9" * 17, "9" * 5000):
        assert reader(aces, picked=junk) is None


def test_a_name_picked_in_one_club_means_nothing_in_another(aces):
    kings = Society("kings")
    assert reader(aces, picked=kings.players["Mina"]) is None
    assert reader(aces, picked=aces.players["Mina"], in_club=kings) is None


def test_a_name_is_kept_for_a_year_out_of_the_reach_of_scripts_until_it_is_forgotten(aces):
    response = HttpResponse()
    remember_me(response, aces.players["Mina"])
    [cookie] = response.cookies.values()
    assert (cookie.value, cookie["max-age"], cookie["httponly"]) == (str(aces.players["Mina"].pk), 365 * 86400, True)
    forget_me(response, aces.club)
    assert [(cookie.value, cookie["max-age"]) for cookie in response.cookies.values()] == [("", 0)]


@pytest.mark.parametrize("who", ["anonymous", "outsider", "member"])
def test_picking_the_owners_name_grants_nothing(client, aces, who):
    mina = aces.players["Mina"]
    Player.objects.filter(pk=mina.pk).update(user=aces.users["owner"])
    aces.sign_in(client, who).cookies[f"me-{aces.club.pk}"] = str(mina.pk)
    assert (client.get(aces.url + "players/").status_code == 200) == (who == "member")  # the club is private
    aces.club.public = True
    aces.club.save()
    assert client.get(aces.url + "me/").url == f"{aces.url}players/{mina.pk}/"
    assert client.get(aces.url + "settings/").status_code != 200
    for path in (f"players/{mina.pk}/edit/", f"players/{mina.pk}/release/", "which-one/not-me/"):
        client.post(aces.url + path, {"hidden": "on", "player": mina.pk})
    assert Player.objects.values_list("hidden", "user").get(pk=mina.pk) == (False, aces.users["owner"].pk)
