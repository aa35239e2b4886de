"""What a card's pixels show, whatever the names on it."""

import io

import pytest
from PIL import Image, ImageChops

from clubs.sharing.card import Card, CardLine
from clubs.sharing.drawing import draw
from clubs.sharing.lettering import drawable
from tests.marks import slow


def pixels(card):
    return Image.open(io.BytesIO(draw(card)))


def differences(one, other):
    """The box around every pixel that differs."""
    return ImageChops.difference(pixels(one), pixels(other)).getbbox()


def table(name="A", star="A", note="A", size=5):
    lines = tuple(CardLine(name, "+6", rank) for rank in range(1, size + 1))
    return Card("Aces", "Winner", CardLine(star, "+6"), lines, note)


ODD_NAMES = [
    "W" * 60,
    "Z" + "\u0301\u0316\u0489" * 20,
    slow("뷁" * 60),
    slow("\u202eAnna\u200f\u061c\u2066 محمد " * 5),
    slow("a\nb\r\tc\x00\x1b" * 9),
    slow("<b>%(name)s</b>{{ x }}&amp;" * 2),
    slow("👨‍👩‍👧金民秀🎉" * 6),
    slow("\ufdfa" * 60),
    slow("♠♥♦♣" * 15),
    slow("Ǻ͠jỆ" * 15),
]


@pytest.mark.parametrize("name", ODD_NAMES, ids=range(len(ODD_NAMES)))
def test_a_name_stays_in_its_own_part_of_the_card(name):
    def inside(box, left, top, right, bottom):
        return left <= box[0] and top <= box[1] and box[2] <= right and box[3] <= bottom

    assert inside(differences(table(), table(name=name)), 474, 45, 722, 355)  # between the medals and the scores
    assert inside(differences(table(), table(star=name, note=name)), 36, 128, 410, 370)  # left of the list
    line = CardLine(name, name, 2000)
    everywhere = Card(name * 3, name, line, (line,) * 12, name, name, (0, 5, -3))
    assert inside(differences(Card("", "", CardLine("")), everywhere), 36, 30, 764, 375)


def test_rare_syllables_hanja_and_the_suits_each_have_a_shape_of_their_own():
    letters = "똠뷁金伟♠♥♦♣○"
    assert drawable(letters) == letters
    assert len({draw(Card("", "", CardLine(letter))) for letter in letters}) == len(letters)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("김민수(\uf90a民秀) 王伟 山田さくら", "김민수(金民秀) 王伟 山田さくら"),
        ("김龘수 علي", "김○수 ○○○"),
        ("🎉 Mina 👨‍👩‍👧", "Mina"),
        ("😀😀", "○"),
        ("𝓜𝓲𝓷𝓪", "Mina"),
        ("\u1100\u1175\u11b7 Nguye\u0302\u0303n", "김 Nguyễn"),
        ("\u202eMi\u061cna\x07", "Mina"),
        ("<b>Mina</b>", "<b>Mina</b>"),
    ],
)
def test_what_the_font_lacks_is_replaced_or_left_out(name, drawn):
    assert drawable(name) == drawn


@pytest.mark.parametrize("curve", [(0,), (0, 0), slow(tuple(range(2000)))])
def test_any_running_total_can_be_drawn(curve):
    assert pixels(Card("Aces", "", CardLine("W" * 60, "0"), curve=curve)).size == (800, 400)


def test_pictures_are_kept_by_what_they_say_and_only_so_many():
    assert draw(table()) is draw(table())
    assert draw.cache_info().maxsize == 200
