"""The invitation, its card and its calendar file, and registering from it."""

import html
import io
import re

import pytest
from PIL import Image

from roster.services.roster import change_player
from tests.forms import open_form
from tests.tournament_builders import Cup
from tests.tournaments.pages.test_director import words
from tests.tournaments.test_waiting_list import full_cup, sign_up, waiting
from tournaments.moments import record_of
from tournaments.services.tournaments import change_tournament

pytestmark = pytest.mark.django_db

FACTS = {"venue": "Hall <b>2</b>", "notice": "Bring a pen.\nNo food.", "contact": "010-1234-5678", "fee": "5,000 won"}
SATURDAY = "2027-03-06T13:00:00+09:00"


def preview(client, path):
    found = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)"', client.get(path).text)
    return {name: html.unescape(value) for name, value in found}


def calendar_of(client, cup):
    """The file's bytes, and its properties as RFC 5545 unfolds them."""
    file = client.get(cup.public + "calendar.ics").content
    return file, dict(line.split(":", 1) for line in file.decode().replace("\r\n ", "").splitlines())


def test_the_public_page_invites_until_the_first_round_and_its_facts_stay_one_tap_away(client):
    cup = Cup(5, capacity=8, starts_at=SATURDAY, **FACTS)
    shown = ["Sat 6 Mar 2027", "13:00", "Hall &lt;b&gt;2&lt;/b&gt;", "Bring a pen.<br>No food.", "010-1234-5678"]
    shown += ["5,000 won", "3 places left", "Format and rules"]
    assert [one for one in shown if one not in client.get(cup.public).text] == []
    cup.start_round()
    seats = client.get(cup.public).text
    assert "Bring a pen." not in seats
    assert f'href="{cup.public}about/"' in seats
    assert [one for one in shown if one not in client.get(cup.public + "about/").text] == []


def test_the_preview_has_a_card_whose_address_follows_its_content(client):
    cup = Cup(0, capacity=2, starts_at=SATURDAY, **FACTS)
    first = preview(client, cup.public)
    assert first["title"] == "Spring Open · Sat 6 Mar 2027 13:00"
    assert "Hall <b>2</b> · Fee: 5,000 won" in first["description"]
    assert Image.open(io.BytesIO(client.get(first["image"]).content)).size == (800, 400)
    assert preview(client, cup.public + "register/")["image"] == first["image"]
    sign_up(cup, "Ann")
    assert preview(client, cup.public)["image"] != first["image"]


def test_the_calendar_file_is_escaped_and_folded_between_letters_and_keeps_its_uid(client):
    stages = [{"kind": "rounds", "rounds": 2}]
    cup = Cup(0, stages, starts_at=SATURDAY, venue="A, B; C\\D", notice="한글" * 60 + "\nEND:VEVENT")
    file, first = calendar_of(client, cup)
    assert all(len(line) <= 75 and line.decode() for line in file.removesuffix(b"\r\n").split(b"\r\n"))
    assert first["LOCATION"] == r"A\, B\; C\\D"
    assert first["DESCRIPTION"].startswith("한글" * 60 + r"\nEND:VEVENT\nhttp")
    # Two rounds of five deals at the slower pace of eight minutes, and ten minutes between them.
    assert (first["DTSTART"], first["DTEND"]) == ("20270306T040000Z", "20270306T053000Z")
    cup.do(change_tournament, data={"name": "Moved", "starts_at": "2027-03-07T13:00"})
    _, second = calendar_of(client, cup)
    assert (second["UID"], second["SUMMARY"]) == (first["UID"], "Moved")
    assert int(second["SEQUENCE"]) > int(first["SEQUENCE"])


@pytest.mark.slow
def test_a_line_with_a_hidden_name_is_withheld_everywhere_and_the_director_is_told(client):
    cup = Cup(0, capacity=1)
    secret = cup.society.club.players.create(name="Zebedee")
    cup.do(change_tournament, data=dict.fromkeys(FACTS, "Ask zebedee") | {"notice": "Bring a pen.\nPay Zebedee."})
    sign_up(cup, "Ann", "Zebedee")
    change_player(by=cup.by, player_id=secret.pk, data={"hidden": True})
    for path in ("", "about/", "register/", "register/team/", "calendar.ics"):
        assert "zebedee" not in client.get(cup.public + path).text.replace("\r\n ", "").lower()
    assert "Bring a pen." in client.get(cup.public).text
    assert "the public does not see that line" in cup.society.sign_in(client).get(cup.url + "settings/").text


@pytest.mark.slow
def test_the_public_sees_the_waiting_list_apart_and_in_order_and_the_club_sees_the_places(client):
    cup = full_cup()
    entered, _, queue = client.get(cup.public).text.partition('id="waiting-list"')
    assert re.findall(r'data-name="(\w+)"', entered) == ["Yun", "Zoe"]
    assert re.findall(r'data-name="(\w+)"', queue) == ["Xia", "Wan", "Val"]
    assert "Xia" not in client.get(cup.public + "projector/").text
    cup.society.sign_in(client, "member")
    assert all("2 / 2" in client.get(cup.society.url + path).text for path in ("", "tournaments/"))


def test_registering_leads_to_the_pass_and_a_repeated_name_is_sent_to_the_desk(client):
    cup = Cup(0, universities=["KAIST", "SNU"])
    refused = open_form(client, cup.public + "register/").send(name="Ann", team="Yale")
    assert (refused.status_code, 'value="Ann"' in refused.text, "KAIST, SNU" in refused.text) == (400, True, True)
    answer = open_form(client, cup.public + "register/").send(name="Ann", team="SNU")
    ann = cup.tournament.entrants.get()
    assert answer.url == f"{cup.public}pass/{ann.pass_key}/"
    client.cookies.clear()
    again = open_form(client, cup.public + "register/").send(name="ann", team="SNU")
    page = client.get(again.url).text
    assert "ask at the desk" in page
    assert ann.pass_key not in page + str(client.cookies)


def test_a_captain_enters_a_team_once_and_sees_who_waits(client):
    cup = Cup(0, capacity=2)
    [bo] = sign_up(cup, "Bo", team="SNU")
    form = open_form(client, cup.public + "register/team/")
    assert "Zoe is listed twice" in form.send(team="SNU", names="Zoe\nZoe").text
    for _ in range(2):
        answer = form.send(team="SNU", names="Zoe\r\n\r\nBo\r\nAnn\r\nCy")
    page = client.get(answer["Location"])
    for told in ("Registered: Zoe", "On the waiting list: Ann, Cy", "Bo was already registered"):
        assert told in words(page)
    assert [one for one in cup.tournament.entrants.all() if one.pass_key not in page.text] == [bo]
    assert waiting(cup) == ["Ann", "Cy"]


@pytest.mark.slow
def test_the_settings_form_saves_the_invitation_and_an_untouched_one_changes_nothing(client):
    cup = full_cup()
    path = cup.url + "settings/"
    form = open_form(cup.society.sign_in(client), path)
    form.send(notice="One\r\nTwo", capacity="3", universities="KAIST\r\n\r\nSNU")
    assert "Moved up from the waiting list: Xia" in client.get(path).text
    stored = cup.event.tournament
    assert (stored.notice, stored.capacity, stored.universities) == ("One\nTwo", 3, ["KAIST", "SNU"])

    stale = open_form(client, path)
    cup.do(change_tournament, data={"notice": "Newer", "universities": ["Yale"]})
    steps = record_of(stored).count()
    assert stale.send(notice="One\r\nTwo", universities="KAIST\r\nSNU").status_code == 302
    assert record_of(stored).count() == steps
