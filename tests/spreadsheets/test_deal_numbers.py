"""The column that numbers deals as the score sheet does."""

import csv
import io

import pytest

from common.tabular.grid import grid_of_text
from spreadsheets.reading.exports import read_export
from spreadsheets.reading.history import Choices
from tests.builders import facts, misdeal
from tests.club_builders import Society

pytestmark = pytest.mark.django_db

RELEASED = "number,kind,declarer,bid,trump,friend,solo,points,made,call,dealer,caller,note,adjustment,pot,A,B,C,D,deal"
ROWS = ["1,misdeal,,,,,,,,,,A,,0,0,0,0,0,0,0", "2,played,A,15,hearts,D,,14,no,,,,,0,0,-6,3,3,-3,3"]


def read(lines):
    reading = read_export(grid_of_text("\n".join(lines)), Choices())
    assert reading.faults == []
    return reading


def club_file(client):
    society = Society()
    society.play(facts(), misdeal(1), facts())
    society.play(misdeal(1), facts())
    return society.api(client, "GET", "deals.csv").getvalue().decode("utf-8-sig")


def test_a_clubs_file_numbers_each_games_deals_without_its_misdeals(client):
    rows = [row for row in csv.DictReader(io.StringIO(club_file(client))) if row["seat"] == "1"]
    assert [row["number"] for row in rows] == ["1", "2", "3", "1", "2"]
    assert [row["deal_number"] for row in rows] == ["1", "", "2", "", "1"]
    assert list(rows[0])[27:30] == ["rules", "ends", "deal_number"]


def test_a_clubs_file_is_read_the_same_without_the_column(client):
    lines = club_file(client).splitlines()
    assert read([",".join(line.split(",")[:29]) for line in lines]).games == read(lines).games != []


def test_a_games_file_is_read_the_same_with_and_without_the_column():
    (game,) = read([RELEASED + ",deal_number", ROWS[0] + ",", ROWS[1] + ",1"]).games
    assert game.seats == ["A", "B", "C", "D", "deal"]
    assert read([RELEASED, *ROWS]).games == [game]
