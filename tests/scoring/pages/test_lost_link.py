"""The browser that replaced a game's link finds the new one, even if the reply never came."""

from copy import deepcopy

import pytest
from django.test import Client

from scoring.models import Game
from tests.builders import Table
from tests.forms import open_form

pytestmark = pytest.mark.django_db


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


def replace_link(browser, *, reply_is_lost):
    old = Table(Client()).page
    form = open_form(browser, old + "share/token/")
    before = deepcopy(browser.cookies)
    form.send()
    if reply_is_lost:
        browser.cookies = before
    return old, Game.objects.get().get_absolute_url()


def test_after_a_lost_reply_the_old_address_and_the_home_page_lead_to_the_new_link(browser):
    old, new = replace_link(browser, reply_is_lost=True)
    assert new != old
    assert new in browser.get("/").text
    assert browser.get(old).url == new


def test_another_browser_gets_nothing_from_the_old_address(browser):
    old, new = replace_link(browser, reply_is_lost=True)
    other = Client()
    other.get("/new/")
    other.cookies["games"] = browser.cookies["games"].value
    assert other.get(old).status_code == 404
    assert new not in other.get("/").text


def test_once_the_new_link_has_arrived_the_old_address_is_dead_for_that_browser_too(browser):
    old, _ = replace_link(browser, reply_is_lost=False)
    assert browser.get(old).status_code == 404
