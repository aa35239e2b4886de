"""A column that is added to the list shows everywhere. `facts()` scores +6, +3 and −3 for each defender."""

import io
import re
import zipfile

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.models import Min
from django.test.utils import CaptureQueriesContext
from drf_spectacular.generators import SchemaGenerator

from common.text import Text
from leaderboards import formats
from leaderboards.api.urls import urlpatterns
from leaderboards.columns import COLUMNS, Column
from leaderboards.rows import PlayerRow
from seasons.awards import KINDS, AwardKind
from seasons.services.closing import close_season
from tests.builders import csv_rows, facts
from tests.club_builders import Society

LOWEST = Column("lowest", formats.SCORE, Text("Lowest game"), aggregate=Min("total"))
SHARE = Column(
    "share", formats.PERCENT, Text("Share"), formula=lambda row: 100 * row.made / row.declared if row.declared else None
)
RELEASED_HEADINGS = ["rank", "player", "deals", "total", "average", "rating", "rating_error"]


@pytest.fixture
def add_columns():
    """They go first in the list, where they could push the released columns of a file aside."""
    listed = list(COLUMNS)

    def add():
        COLUMNS[:0] = [LOWEST, SHARE]

    yield add
    COLUMNS[:] = listed


@pytest.fixture
def aces(db):
    """Mina's games are +12 and −6, Hyun's +6 and −3, and everyone else's −6 and +3."""
    aces = Society(public=True, options={"preset": "unit"})
    aces.spring = aces.season("Spring", "2020-03-01", "2020-05-31", options={"preset": "unit"})
    aces.play(facts(), facts(), on="2020-03-01")
    aces.play(facts(points=14), on="2020-03-02")
    return aces


def close(aces):
    close_season(by=aces.by(), season_id=aces.spring.pk, data={})


def page(aces, client, query=""):
    """Each row as a dict from heading to cell, without markup, movement or the summary under a name."""
    text = re.sub(
        r'<small>\d+ deals.*?</small>|<span class="move.*?</span>', "", client.get(f"{aces.url}ranking/?{query}").text
    )
    rows = [re.findall(r"<t[hd].*?</t[hd]>", row, re.DOTALL) for row in re.findall(r"<tr>(.*?)</tr>", text, re.DOTALL)]
    headings, *lines = ([re.sub("<.*?>", "", cell).strip() for cell in row] for row in rows)
    return [dict(zip(headings, line, strict=True)) for line in lines]


def answer(aces, client, query=""):
    return aces.api(client, "GET", f"leaderboard/?season={aces.spring.pk}&{query}").json()["results"]


def test_a_new_column_is_on_the_page_and_in_the_api(aces, client, add_columns):
    add_columns()
    assert [(row["Player"], row["Lowest game"], row["Share"]) for row in page(aces, client)[:2]] == [
        ("Mina", "−6", "67%"),
        ("Hyun", "−3", "–"),
    ]
    assert [(row["lowest"], row["share"]) for row in answer(aces, client)[:2]] == [(-6, 200 / 3), (-3, None)]


def test_a_new_column_is_in_the_openapi_document(add_columns):
    add_columns()
    schemas = SchemaGenerator(patterns=urlpatterns).get_schema(public=True)["components"]["schemas"]
    assert schemas["LeaderboardRow"]["properties"]["lowest"] == {"type": "integer", "nullable": True}


def test_a_new_column_comes_after_the_released_ones_in_the_files_and_the_command(aces, client, add_columns):
    add_columns()
    mina = csv_rows(client.get(f"{aces.url}table.csv"))[0]
    assert list(mina)[:12] == [*RELEASED_HEADINGS, "games", "declared", "made", "lowest", "share"]
    assert (mina["lowest"], mina["share"]) == ("-6", "66.67")
    with zipfile.ZipFile(io.BytesIO(client.get(f"{aces.url}table.xlsx").getvalue())) as workbook:
        assert b"<v>66.67</v>" in workbook.read("xl/worksheets/sheet1.xml")
    call_command("leaderboard", club="aces", stdout=(out := io.StringIO()))
    headings, mina, *_ = out.getvalue().splitlines()
    assert headings.split(",")[:9] == [*RELEASED_HEADINGS, "lowest", "share"]
    assert mina.split(",")[7:9] == ["-6", "66.67"]


def test_a_new_column_is_a_sort_order(aces, client, add_columns):
    assert client.get(f"{aces.url}ranking/?sort=lowest").status_code == 400
    add_columns()
    assert 'href="?sort=lowest"' in client.get(f"{aces.url}ranking/").text
    assert page(aces, client, "sort=lowest")[0]["Player"] == "Hyun"
    assert [row["lowest"] for row in answer(aces, client, "sort=-lowest")] == [-6, -6, -6, -6, -3]


def test_a_new_column_takes_no_more_queries(aces, client, add_columns):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(f"{aces.url}ranking/")
        return len(made)

    before = queries()
    add_columns()
    assert queries() == before


def test_a_season_closed_before_a_column_existed_shows_it_empty(aces, client, add_columns):
    close(aces)
    add_columns()
    assert {(row["Lowest game"], row["Share"]) for row in page(aces, client)} == {("–", "–")}
    assert {(row["lowest"], row["share"]) for row in answer(aces, client, "sort=share")} == {(None, None)}
    assert {(row["lowest"], row["share"]) for row in csv_rows(client.get(f"{aces.url}table.csv"))} == {("", "")}


def test_a_season_closed_afterwards_stores_the_column_and_can_give_an_award_for_it(
    aces, client, add_columns, monkeypatch
):
    add_columns()
    monkeypatch.setitem(KINDS, "safest", AwardKind(Text("Safest"), lambda row: row.figure("lowest"), str))
    close(aces)
    closing = aces.spring.closings.get()
    assert [row["lowest"] for row in closing.table] == [-6, -3, -6, -6, -6]
    assert page(aces, client)[0]["Share"] == "67%"
    assert "Safest Hyun -3" in " ".join(re.sub("<.*?>", " ", client.get(f"{aces.url}hall-of-fame/").text).split())


def test_every_column_has_a_name_of_its_own_and_one_source():
    row = PlayerRow(1, rank=1, total=0, deals=0, declared=0, made=0, games=0)
    names = ["rank", "player", "name", *(column.name for column in COLUMNS)]
    assert len(set(names)) == len(names)
    for column in COLUMNS:
        if not hasattr(row, column.name):
            assert bool(column.aggregate) != bool(column.formula), column.name
            assert column.allow_null, f"Closed seasons lack {column.name}."
