"""The frame around a club's pages, and the More page that leads to the rest."""

import re

import pytest

from tests.club_builders import Society
from tests.scoring.pages.reading import words

UNDER_HOME = ("more/", "settings/", "delete/", "audit/", "seasons/", "rules/", "our-rules/", "rule-sets/", "imports/")


@pytest.fixture
def aces(db):
    return Society(public=True)


def links(response):
    main = response.text.partition("<main")[2].partition("</main>")[0]
    return re.findall(r'<a [^>]*href="([^"]+)"', main)


@pytest.mark.parametrize("who", ["member", "organiser", "owner"])
def test_more_leads_only_to_pages_that_the_reader_may_open(aces, client, who):
    aces.sign_in(client, who)
    page = client.get(aces.url + "more/")
    assert {aces.url + "games/", aces.url + "players/"} <= set(links(page))
    assert {client.get(link, follow=True).status_code for link in links(page)} == {200}
    assert ("For officers" in page.text) == (who != "member")


def test_a_page_under_a_tab_has_one_title_a_way_back_and_its_tab_marked(aces, client):
    aces.sign_in(client, "owner")
    tabs = dict.fromkeys(UNDER_HOME, "Home") | {
        "hall-of-fame/": "Ranking",
        "records/": "Ranking",
        "games/new/": "Nights",
    }
    for path, tab in tabs.items():
        html = client.get(aces.url + path).text
        marked = [words(label) for label in re.findall(r'aria-current="page">(.*?)</a>', html)]
        assert (path, marked, html.count("<h1"), html.count("step-back")) == (path, [tab], 1, 1)


def test_a_page_that_is_missing_from_a_club_leads_back_to_the_club(aces, client):
    assert links(client.get(aces.url + "seasons/999/")) == [aces.url]
    assert links(client.get("/nowhere/")) == ["/"]
