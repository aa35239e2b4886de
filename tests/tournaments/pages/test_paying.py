"""The desk's list: who has paid, and who waits."""

import re

import pytest
from django.core.cache import cache

from tests.builders import call
from tests.forms import open_form
from tests.marks import slow
from tests.tournament_builders import Cup
from tests.tournaments.test_undoing import undo
from tests.tournaments.test_waiting_list import full_cup, sign_up, waiting
from tournaments import export, feeds, publishing
from tournaments.models import Entrant

pytestmark = pytest.mark.django_db


def names_on(response):
    return re.findall(r'data-name="(\w+)"', response.text)


def tap(client, cup, name, action, url=None):
    listing = f"{url or cup.url}entrants/"
    return open_form(client, listing, f"{listing}{cup.id_of(name)}/{action}/")


def test_the_desk_marks_who_has_paid_sees_who_has_not_and_takes_it_back(client):
    cup = full_cup(fee=5000)
    desk = cup.tournament.staff.create(name="Door", role="desk")
    url = f"/c/{desk.slug}/tournaments/{cup.tournament.pk}/"
    form = tap(client, cup, "Zoe", "paid", url)
    form.send()
    form.send(once=None)
    unpaid = client.get(url + "entrants/?unpaid")
    assert (names_on(unpaid), "1 of 2 paid" in unpaid.text) == (["Yun"], True)
    tap(client, cup, "Zoe", "paid", url).send()
    assert names_on(client.get(url + "entrants/?unpaid")) == ["Yun", "Zoe"]
    undo(cup)
    assert cup.tournament.entrants.get(paid=True).name == "Zoe"
    undo(cup)
    assert not cup.tournament.entrants.filter(paid=True).exists()


@pytest.mark.slow
def test_with_no_fee_the_desk_is_not_asked_about_paying(client):
    cup = full_cup()
    assert "paid" not in cup.society.sign_in(client).get(cup.url + "entrants/?unpaid").text.replace("?unpaid", "")


def test_checking_in_everyone_leaves_out_those_who_wait_until_the_desk_lets_one_in(client):
    cup = full_cup()
    listing = cup.url + "entrants/"
    assert names_on(cup.society.sign_in(client).get(listing)) == ["Yun", "Zoe", "Xia", "Wan", "Val"]
    tap(client, cup, "Wan", "let-in").send()
    open_form(client, listing, cup.url + "check-in/").send()
    assert [one.name for one in cup.tournament.entrants.filter(checked_in=True)] == ["Wan", "Yun", "Zoe"]
    assert waiting(cup) == ["Xia", "Val"]


@pytest.mark.slow
def test_the_desk_is_told_who_moves_up_and_who_has_to_wait(client):
    cup = full_cup()
    cup.society.sign_in(client)
    page = f"{cup.url}entrants/{cup.id_of('Zoe')}/"
    answer = open_form(client, page, page + "withdraw/").send()
    assert "Moved up from the waiting list: Xia" in client.get(answer.url).text
    answer = open_form(client, page, page + "withdraw/").send(undo="")
    assert "Put on the waiting list: Zoe" in client.get(answer.url).text


def all_that_is_public(client, cup):
    cache.clear()
    publishing._events.clear()
    pages = ["", "about/", "standings/", "bracket/", "projector/", "register/", "register/team/", "calendar.ics"]
    pages += [f"{name}.csv" for name in export.FILES]
    api = f"tournaments/{cup.tournament.key}/"
    answers = [client.get(cup.public + path) for path in pages]
    answers += [call(client, "GET", api + path) for path in ("standings/", "rounds/")]
    answers += [client.get(cup.society.url + path) for path in ("", "tournaments/")]
    assert {one.status_code for one in answers} == {200}
    texts = [one.getvalue().decode() for one in answers]
    texts += [feeds.render_part(part, cup.event.tournament) for part in feeds.PARTS]
    texts.append(call(client, "POST", api + "register/", {"name": "P01"}).text)
    return [re.sub(r'(name="(csrfmiddlewaretoken|once)" value="|DTSTAMP:|SEQUENCE:)[^"\r]*', "", one) for one in texts]


@pytest.mark.parametrize("has_begun", [False, slow(True)])
def test_nothing_public_differs_by_who_has_paid(client, has_begun):
    cup = Cup(5, fee="5,000 won", capacity=5)
    sign_up(cup, "Late")
    cup.society.sign_in(client, "member")
    if has_begun:
        cup.start_round()
        cup.finish_round()
        cup.start_round()
    before = all_that_is_public(client, cup)
    Entrant.objects.filter(name__in=["P01", "Late"]).update(paid=True)
    assert all_that_is_public(client, cup) == before
