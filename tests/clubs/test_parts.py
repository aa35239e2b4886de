"""Faces, ranks, movement and icons, as a template draws them."""

import re
from datetime import date

import pytest
from django.template import Context, Template
from django.utils import timezone, translation

from clubs.access import hidden_name
from clubs.models import Player
from clubs.templatetags.parts import face, initials, move, ordinal, place, short_day
from tools.site import ROOT


@pytest.mark.parametrize(
    ("name", "letters"),
    [
        *[("김민아", "민아"), ("이준", "이준"), ("준", "준"), ("남궁민수", "민수"), ("김민수 (21학번)", "민수")],
        *[("Mina", "Mi"), ("Mina (24)", "Mi"), ("J", "J"), ("J (24)", "J"), ("王小明", "王小"), ("", "")],
    ],
)
def test_a_face_has_a_korean_given_name_or_else_the_first_two_letters(name, letters):
    assert initials(name) == letters


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_hidden_players_face_is_a_question_mark(language):
    with translation.override(language):
        assert [initials(name) for name in (hidden_name(21), "Player 21")] == ["?", "Pl"]


@pytest.mark.parametrize(
    ("language", "written"), [("en", ["5 Mar", "5 Mar 2020", ""]), ("ko", ["3월 5일", "2020년 3월 5일", ""])]
)
def test_a_short_day_has_its_year_unless_that_is_this_one(language, written):
    with translation.override(language):
        assert [short_day(day) for day in (date(timezone.localdate().year, 3, 5), date(2020, 3, 5), None)] == written


def test_a_player_has_the_same_face_as_their_name_in_a_colour_that_exists():
    assert face(Player(name="Mina", label="24")) == face("Mina (24)")
    drawn = {re.search(r"hue-\d+", face(f"Player {number}"))[0] for number in range(200)}
    assert drawn == set(re.findall(r"hue-\d+", (ROOT / "mighty_site/static/css/parts.css").read_text("utf-8")))


@pytest.mark.parametrize(("name", "letters"), [('"><script>', "&quot;&gt;"), ("<b>", "&lt;b"), ("{}", "{}")])
def test_a_name_in_a_face_stays_text(name, letters):
    html = Template("{{ name|face }}").render(Context({"name": name}))
    assert f'data-initials="{letters}" aria-hidden="true"></span>' in html
    assert html.count("<") == 2


def test_ordinals_know_the_teens():
    expected = ["1st", "2nd", "3rd", "4th", "10th", "11th", "12th", "13th", "21st", "22nd", "23rd", "101st", "112th"]
    assert [ordinal(int(one[:-2])) for one in expected] == expected
    assert ordinal(None) == "–"


def test_every_korean_ordinal_ends_alike():
    with translation.override("ko"):
        assert [ordinal(rank) for rank in (1, 2, 3, 4, 11)] == ["1위", "2위", "3위", "4위", "11위"]


def test_only_the_first_three_places_have_a_medal():
    assert [place(rank) for rank in (1, 3, 4, None)] == [
        '<span class="place place-1">1</span>',
        '<span class="place place-3">3</span>',
        '<span class="place">4</span>',
        '<span class="place">–</span>',
    ]


def test_movement_has_a_sign_and_words_and_none_shows_nothing():
    assert 'aria-label="Up 1 place">▲1<' in move(1)
    assert 'aria-label="Down 3 places">▼3<' in move(-3)
    assert move(0) == move(None) == ""


def test_every_icon_that_a_template_names_can_be_drawn():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "templates").rglob("*.html"))
    names = set(re.findall(r'(?:{% icon |symbol=)"([\w-]+)"', source))
    assert {"home", "people"} <= names
    for name in names:
        assert Template("{% icon name %}").render(Context({"name": name})).startswith("<svg")
