import pytest

from tests.builders import csv_rows, facts, misdeal
from tests.tournament_builders import Cup

pytestmark = pytest.mark.django_db


def test_the_last_column_numbers_deals_as_the_tables_sheet_does(client):
    cup = Cup(5)
    cup.play(cup.start_round().tables[0], facts(), misdeal(1), facts())
    rows = csv_rows(client.get(cup.public + "deals.csv"))
    assert [(row["number"], row["deal_number"]) for row in rows] == [("1", "1"), ("2", ""), ("3", "2")]
    assert list(rows[0])[-3:] == ["score_5", "date", "deal_number"]
