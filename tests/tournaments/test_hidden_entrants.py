"""An entrant who has a hidden player's name is named to the director only."""

import io
import zipfile
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from clubs.models import Player
from roster.services.roster import change_player, delete_player
from tests.builders import call, csv_rows, facts
from tests.club_builders import Society
from tests.tournament_builders import Cup
from tournaments.services.decisions import give_penalty, open_ties, settle_tie
from tournaments.services.entrants import change_entrant
from tournaments.services.rounds import sign_sheet
from tournaments.services.seats import refill_table

pytestmark = pytest.mark.django_db

NAME = "황시우"
SHORT = [{"kind": "rounds", "rounds": 1}, {"kind": "final"}]
PARTS = ["seats", "standings", "bracket", "projector"]
FILES = [f"{name}.{kind}" for name in ("standings", "seating", "deals") for kind in ("csv", "xlsx")]


class Hall(Cup):
    def __init__(self, players=4, entered_as=NAME, hidden=True):
        super().__init__(0, SHORT, society=Society(names=[]))
        self.player = Player.objects.create(club=self.society.club, name=NAME, label="25학번", hidden=hidden)
        self.arrive(*(f"P{n + 1:02}" for n in range(players)), {"name": entered_as, "team": "North"})

    def change_player(self, **data):
        change_player(by=self.by, player_id=self.player.pk, data=data)

    def naming(self, client):
        """The public addresses that show the name."""
        pages = ["", "standings/", "bracket/", "projector/", "register/", *(f"live/{part}/" for part in PARTS), *FILES]
        urls = [self.public + page for page in pages]
        urls += [f"/api/v1/tournaments/{self.tournament.key}/{one}" for one in ("standings/", "rounds/", *FILES)]
        for game in (table.game for state in self.event.released for table in state.tables):
            urls += [f"/w/{game.watch_key}/{one}" for one in ("", "live/", "live/sheet/", "export.csv")]
        return [url for url in urls if any(NAME in text_of(client, url, language) for language in ("en", "ko"))]


def text_of(client, url, language="en"):
    response = client.get(url, headers={"Accept-Language": language})
    assert response.status_code == 200, url
    if url.endswith(".xlsx"):
        book = zipfile.ZipFile(io.BytesIO(response.content))
        return "".join(book.read(part).decode() for part in book.namelist())
    return response.content.decode().replace(NAME.encode("unicode_escape").decode(), NAME)


def test_nothing_public_names_them_at_any_point(client):
    hall = Hall()
    assert hall.naming(client) == []
    hall.play(hall.start_round().tables[0], *[facts(declarer=seat, friend=(seat + 1) % 5) for seat in range(5)])
    hall.do(give_penalty, data={"entrant": hall.id_of(NAME), "amount": 1, "reason": "Late"})
    assert hall.naming(client) == []
    hall.play_to_the_end()
    assert hall.naming(client) == []


def test_hiding_and_unhiding_show_at_once_in_pages_that_were_already_made(client):
    hall = Hall(hidden=False)
    hall.play(hall.start_round().tables[0], facts())
    named = hall.naming(client)
    assert len(named) == 26  # all but the registration form
    hall.change_player(hidden=True)
    assert hall.naming(client) == []
    hall.change_player(hidden=False)
    assert hall.naming(client) == named


@pytest.mark.parametrize("typed", ["황 시우", "황시우 (25학번)", "황시우(25)"])
def test_spaces_and_a_label_do_not_get_round_it(client, typed):
    assert "시우" not in text_of(client, Hall(entered_as=typed).public)


def test_they_have_their_own_number_in_each_language_and_no_place_in_the_alphabet(client):
    hall = Hall()
    number = hall.id_of(NAME)
    hall.arrive("힘찬")
    assert f"비공개 {number}" in text_of(client, hall.public, "ko")
    page = text_of(client, hall.public)
    assert page.index(f"Hidden {number}") < page.index("P01") < page.index("힘찬")


def test_the_public_sees_the_same_order_as_the_director(client):
    hall = Hall(players=14)
    hall.start_round()
    expected = [one.entrant.name.replace(NAME, f"Hidden {one.entrant.pk}") for one in hall.standings.overall]
    assert [row["name"] for row in csv_rows(client.get(hall.public + "standings.csv"))] == expected


def test_the_director_sees_the_name_and_the_number(client):
    hall = Hall()
    page = text_of(hall.society.sign_in(client), hall.url + "entrants/")
    assert NAME in page
    assert f"In public: Hidden {hall.id_of(NAME)}" in page


@pytest.mark.parametrize("how", ["late", "renamed", "substitute"])
def test_whoever_takes_the_name_during_a_round_is_hidden(client, how):
    hall = Hall(entered_as="P05")
    hall.start_round()
    if how == "late":
        hall.arrive(NAME)
    elif how == "renamed":
        hall.do(change_entrant, entrant_id=hall.id_of("P05"), data={"name": NAME})
    else:
        hall.withdraw("P05")
        hall.do(refill_table, round_number=1, number=1, data={"substitute": NAME})
    assert NAME in hall.names_at(1)
    assert hall.naming(client) == []


def test_another_person_of_that_name_is_shown_once_the_director_renames_them(client):
    hall = Hall()
    game = hall.start_round().tables[0].game
    hall.do(change_entrant, entrant_id=hall.id_of(NAME), data={"name": "Siu Hwang"})
    assert "Siu Hwang" in text_of(client, hall.public)
    assert "Siu Hwang" in text_of(client, f"/w/{game.watch_key}/")


def test_renaming_or_deleting_the_hidden_player_publishes_nothing(client):
    hall = Hall()
    hall.change_player(name="Siu")
    assert hall.naming(client) == []
    delete_player(by=hall.by, player_id=hall.player.pk)
    assert hall.naming(client) == []


def test_a_reason_that_could_name_them_is_withheld_and_any_other_is_shown(client):
    hall = Hall(players=9)
    hall.start_round()
    hall.finish_round({})
    hall.do(settle_tie, data={"entrants": [one.pk for one in open_ties(hall.event)[0]], "reason": "시우 won"})
    for name, reason in ((NAME, "시우 was late"), ("P01", "Signalled to 황 시우"), ("P02", "Revoked twice")):
        hall.do(give_penalty, data={"entrant": hall.id_of(name), "amount": 1, "reason": reason})
    page = text_of(client, hall.public + "standings/")
    assert ("시우" in page, page.count("withheld"), "Revoked twice" in page) == (False, 3, True)


def test_registering_their_name_again_does_not_tell_their_number(client):
    hall = Hall()
    answer = call(client, "POST", f"tournaments/{hall.tournament.key}/register/", {"name": NAME, "team": "North"})
    assert (answer.status_code, answer.json()["id"], answer.json()["checked_in"]) == (201, 0, False)
    assert hall.tournament.entrants.count() == 5


def test_the_page_for_signing_names_them_only_while_the_table_plays(client):
    hall = Hall()
    table = hall.start_round().tables[0]
    url = f"/g/{table.game.token}/confirm/"
    sign_sheet(game=table.game, data={"entrant": hall.id_of(NAME), "dispute": "시우 took 15"})
    assert f"Disputed by {NAME}: 시우 took 15" in text_of(client, url)
    hall.play(table, *[facts()] * 5)
    assert "시우" not in text_of(client, url)


def test_a_tournament_from_an_earlier_release_is_hidden_by_the_upgrade(client):
    hall = Hall(hidden=False)
    hall.start_round()
    Player.objects.update(hidden=True)
    upgrade = import_module("tournaments.migrations.0002_hidden_entrants")
    upgrade.hide_entrants(apps, SimpleNamespace(connection=connection))
    assert hall.naming(client) == []
    assert "P01" in text_of(client, hall.public)
