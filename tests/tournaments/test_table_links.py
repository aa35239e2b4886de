"""A table's link, which lasts the whole event."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from tests.builders import call, facts
from tests.forms import open_form
from tests.tournaments.pages.test_director import ONE_ROUND_AND_A_FINAL, Desk, words
from tournaments.models import Staff
from tournaments.services import draws
from tournaments.services.entrants import register
from tournaments.services.rounds import confirm_round, take_paper_sheet
from tournaments.services.tournaments import change_tournament

pytestmark = pytest.mark.django_db

TWO_ROUNDS = [{"kind": "swiss", "rounds": 2}]


def links_of(desk):
    listed = desk.society.api(desk.client, "GET", f"tournaments/{desk.tournament.pk}/tables/").json()["results"]
    assert [one["number"] for one in listed] == list(range(1, len(listed) + 1))
    return [one["url"] for one in listed]


def test_there_are_links_for_the_head_count_the_capacity_and_the_entrants_and_they_stay_the_same(client):
    desk = Desk(client, 0, expected=12)
    assert len(first := links_of(desk)) == 2
    desk.arrive(*(f"P{n}" for n in range(15)))
    assert len(links_of(desk)) == 3
    desk.do(change_tournament, data={"capacity": 21})
    assert (len(links_of(desk)), links_of(desk)[:2]) == (4, first)
    assert "Table cards" in desk.read()
    assert all(link in desk.read("tables/") for link in links_of(desk))


def test_the_waiting_list_needs_no_cards_until_it_moves_up(client):
    desk = Desk(client, 5, capacity=5)
    for number in range(5):
        register(tournament=desk.tournament, data={"name": f"Late {number}"})
    assert len(links_of(desk)) == 1
    desk.do(change_tournament, data={"capacity": None})
    assert len(links_of(desk)) == 2


def test_a_tournament_from_before_the_links_is_given_them(client):
    desk = Desk(client, 16, expected=5)
    desk.tournament.table_links.all().delete()
    migration = import_module("tournaments.migrations.0010_links_for_stored_tables")
    migration.give_links(apps, SimpleNamespace(connection=connection))
    assert len(set(links_of(desk))) == 3


def test_a_link_leads_to_the_game_that_is_at_its_table_now_and_says_why_when_there_is_none(client):
    desk, phone = Desk(client, 10, ONE_ROUND_AND_A_FINAL), Client()
    one, two = links_of(desk)

    def seen():
        return words(phone.get(two)), phone.get(two + "live/").content

    before = seen()
    assert "Round 1 has not begun yet." in before[0]
    desk.do(draws.draw_next_round, data={})
    assert seen() == before
    desk.do(draws.release_round, round_number=1)
    assert phone.get(two).url == desk.event.in_play.tables[1].game.get_absolute_url()
    assert seen()[1] != before[1]

    order = [*desk.names_at(1), *desk.names_at(2)]
    desk.finish_round(dict(zip(order, (20, 10, 1, -12, -19, 30, 8, -2, -16, -20), strict=True)))
    assert "Round 2 has not begun yet." in seen()[0]
    final = desk.start_round().tables[0].game
    assert phone.get(one).url == final.get_absolute_url()
    assert "Nobody plays at this table in round 2." in seen()[0]
    desk.play_to_the_end()
    assert "The tournament is over." in seen()[0]


def test_a_round_that_is_taken_back_and_released_again_needs_no_new_card(client):
    desk = Desk(client, 5)
    [link] = links_of(desk)
    desk.start_round()
    desk.do(draws.recall_round, round_number=1)
    assert "Round 1 has not begun yet." in words(Client().get(link))
    game = desk.start_round().tables[0].game
    assert Client().get(link).url == game.get_absolute_url()


def test_a_games_token_never_gives_away_its_tables_link(client):
    desk, holder = Desk(client, 5, TWO_ROUNDS), Client()
    key, game = desk.tournament.table_links.get().key, desk.start_round().tables[0].game
    pad = game.get_absolute_url()
    cookie = Client().get(f"/table/{key}/").cookies["table_card"]
    assert (cookie.value, cookie["path"]) == (key, pad)

    desk.finish_round()
    later = desk.start_round().tables[0].game
    answers = [holder.get(pad + page, follow=True) for page in ("", "sheet/", "share/", "confirm/", "live/", "onward/")]
    answers.append(call(holder, "GET", f"games/{game.public_id}/", None, game.token))
    assert not any(secret in one.text + str(holder.cookies) for one in answers for secret in (key, later.token))
    assert holder.get(pad + "onward/").url == desk.public


def test_a_late_deal_is_refused_with_its_round_and_the_reason(client):
    desk = Desk(client, 10, TWO_ROUNDS)
    games = [table.game for table in desk.start_round().tables]
    desk.do(take_paper_sheet, round_number=1, number=1, totals=[0] * 5)
    assert "This table has finished round 1." in words(Client().get(links_of(desk)[0] + "?next"))
    desk.do(confirm_round, round_number=1, data={"override": True})
    desk.start_round()

    deal = {"key": "late", "number": 1, **facts()}
    errors = [call(client, "POST", f"games/{one.public_id}/deals/", deal, one.token).json()["errors"] for one in games]
    assert [(one["code"], one["message"]) for [one] in errors] == [
        ("game_locked", "The director has typed in the totals of table 1 in round 1, so its sheet is locked."),
        ("game_locked", "The director has confirmed round 1, so the sheet of table 2 is locked."),
    ]
    assert [table.game.deal_count for table in desk.event.in_play.tables] == [0, 0]


def test_a_leaked_link_is_replaced_once_and_the_others_stay(client):
    desk = Desk(client, 10)
    old, other = links_of(desk)
    form = open_form(client, desk.url + "tables/1/", desk.url + "tables/1/replace/")
    form.send()
    new = links_of(desk)[0]
    form.send()
    assert links_of(desk) == [new, other]
    assert [Client().get(link).status_code for link in (old, old + "live/", new)] == [404, 404, 200]
    assert "Replaced the link of table 1." in desk.read("record/")
    assert client.get(desk.url + "tables/3/").status_code == 404


@pytest.mark.parametrize(("role", "see", "replace"), [("desk", 403, 403), ("judge", 200, 403), ("director", 200, 302)])
def test_a_judge_sees_the_links_and_only_a_director_replaces_one(client, role, see, replace):
    desk, phone = Desk(client, 5), Client()
    staff = Staff.objects.create(tournament=desk.tournament, name="Yuna", role=role)
    here = f"/c/{staff.slug}/tournaments/{desk.tournament.pk}/tables/"
    answers = phone.get(here), phone.get(here + "1/"), phone.post(here + "1/replace/")
    assert [one.status_code for one in answers] == [see, see, replace]
