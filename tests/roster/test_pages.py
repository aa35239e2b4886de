import pytest

from clubs.models import Player
from tests.builders import NAMES, facts
from tests.club_builders import Society
from tests.scoring.pages.reading import button_value, error_beside, submit, table_rows, words


@pytest.fixture
def aces(db, client):
    society = Society(public=True)
    society.sign_in(client)
    return society


def test_a_new_club_lands_on_the_paste_box_which_keeps_a_refused_list(aces, client):
    aces.club.players.all().delete()
    page = aces.url + "players/"
    assert "Who plays in your club?" in client.get(page).text
    refused = client.post(page, {"names": "\n<b>Yuri\n" + "x" * 61})
    assert error_beside(refused, "names").startswith("Line 3:")
    assert "&lt;b&gt;Yuri" in refused.text
    added = words(client.post(page, {"names": "Yuri, yuri, 민수 (21학번)"}, follow=True).text)
    assert "Added 2 players. Not added twice: Yuri." in added


def test_a_member_claims_a_player_and_leaves_the_public_roster(aces, client):
    mina = f"{aces.url}players/{aces.players['Mina'].pk}/"
    aces.sign_in(client, "member")
    assert client.post(mina + "edit/", {"hidden": "on"}).status_code == 403
    assert "This player is you." in client.post(mina + "claim/", follow=True).text
    assert "Mina" in client.post(mina + "edit/", {"hidden": "on", "name": "Queen"}, follow=True).text
    public = aces.sign_in(client, "anonymous").get(aces.url + "players/").text
    assert [name for name in NAMES if name not in public] == ["Mina"]


def test_a_merge_is_previewed_then_made_then_undone(aces, client):
    aces.play(facts(), facts())
    aces.play(facts(), players=["Minah", *NAMES[1:]])
    stray = Player.objects.get(name="Minah")
    page = f"{aces.url}players/{stray.pk}/"
    preview = client.get(page + "merge/", {"into": aces.players["Mina"].pk})
    assert table_rows(preview, "figures")[1:] == [
        ["Minah", "1", "1"],
        ["Mina", "1", "2"],
        ["After the merge", "2", "3"],
    ]
    assert stray.seats.count() == 1
    assert "Minah → Mina" in client.post(page + "merge/", {"into": button_value(preview, "into")}, follow=True).text
    assert stray.seats.count() == 0
    submit(client, page + "unmerge/")
    assert stray.seats.count() == 1


def test_only_organisers_reach_the_pages_that_manage(aces, client):
    season, player = aces.season("Spring", "2024-03-01", "2024-08-31").pk, aces.players["Mina"].pk
    pages = ["rules", "seasons/new", *(f"players/{player}/{verb}" for verb in ("delete", "merge"))]
    pages += [f"seasons/{season}/{verb}" for verb in ("edit", "delete", "close")]
    closed = aces.season("Autumn", "2023-09-01", "2024-02-29").pk
    aces.api(client, "POST", f"seasons/{closed}/close/", {})
    pages += [f"seasons/{closed}/reopen"]
    assert {client.get(f"{aces.url}{page}/").status_code for page in pages} == {200}
    aces.sign_in(client, "member")
    assert {send(f"{aces.url}{page}/").status_code for page in pages for send in (client.get, client.post)} == {403}
