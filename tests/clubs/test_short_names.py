"""Where a label is shown. Everyone has the label 25. Mina has a namesake, and Hyun has one whose name is hidden."""

import re

import pytest

from clubs.short_names import public_names, short_names
from scoring.sheets.feeds import SHEET
from seasons.services.closing import close_season
from tests.builders import facts
from tests.club_builders import Society
from tests.marks import slow

pytestmark = pytest.mark.django_db


def labelled_club():
    aces = Society(public=True)
    aces.club.players.update(label="25")
    aces.club.players.create(name="MINA", label="26")
    aces.club.players.create(name="Hyun", label="26", hidden=True)
    return aces


def play(aces, **options):
    return aces.play(facts(), players=[player.pk for player in aces.players.values()], **options)


def labelled_in(page):
    return set(re.findall(r"(\w+) \(25\)", page))


def test_a_label_is_kept_only_beside_a_namesake_whom_the_reader_can_see():
    aces = labelled_club()
    ids = [aces.players[name].pk for name in ("Mina", "Hyun", "Joon")]
    assert [short_names(aces.by("member"), ids)[pk] for pk in ids] == ["Mina (25)", "Hyun (25)", "Joon"]
    assert [public_names(aces.club, ids)[pk] for pk in ids] == ["Mina (25)", "Hyun", "Joon"]


@pytest.mark.parametrize(("who", "labelled"), [("anonymous", {"Mina"}), slow("member", {"Mina", "Hyun"})])
def test_every_page_of_results_labels_the_same_names(client, who, labelled):
    aces = labelled_club()
    spring = aces.season("Spring", "2025-03-01", "2025-06-30")
    game = play(aces, on="2025-04-01", length=1)
    close_season(by=aces.by(), season_id=spring.pk, data={})
    play(aces)
    aces.sign_in(client, who)
    games = ["", "games/", f"games/{game.public_id}/", "nights/2025-04-01/"]
    for page in (*games, "ranking/", "records/", "hall-of-fame/", f"seasons/{spring.pk}/"):
        found = labelled_in(client.get(aces.url + page).text)
        assert {"Mina"} <= found <= labelled, page


def test_watchers_see_short_names_before_and_after_the_next_deal(client):
    game = play(labelled_club(), length=1)
    assert labelled_in(client.get(f"/w/{game.watch_key}/").text) == {"Mina"}
    assert labelled_in(SHEET.render(game.watch_key)[1]) == {"Mina"}


def test_a_new_game_offers_short_names(client):
    aces = labelled_club()
    assert labelled_in(aces.sign_in(client, "member").get(aces.url + "games/new/").text) == {"Mina", "Hyun"}
