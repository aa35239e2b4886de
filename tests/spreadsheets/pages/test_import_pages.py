import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from spreadsheets.models import Import
from tests.club_builders import Society
from tests.import_builders import HEADER, bring, dated, run_jobs, totals, undated

pytestmark = pytest.mark.django_db


@pytest.fixture
def society(client):
    society = Society()
    society.sign_in(client)
    return society


def preview(client, **sheet):
    return client.post("/c/aces/imports/", sheet, follow=True)


def answer(client, **fields):
    source = Import.objects.first()
    response = client.post(source.get_absolute_url(), {"shown": source.plan, **fields}, follow=True)
    run_jobs()
    return response


def test_a_row_that_does_not_add_up_is_named_and_cannot_be_imported(society, client):
    page = preview(
        client,
        text=undated(0, 1) + "\n4,2,-2,-2,4",
    ).text
    assert "Line 4" in page
    assert 'name="start"' not in page
    answer(client, start="")
    assert totals(society.club) == {}


def test_an_ambiguous_sheet_asks_and_shows_the_answer_before_importing(society, client):
    assert 'name="answer-0"' in preview(client, text=f"{HEADER}\n2,1,-1,-1,-1\n4,2,-2,-2,-2").text
    assert "read again" in answer(client, start="", **{"answer-0": "running"}).text
    assert totals(society.club) == {}
    answer(client, start="")
    assert totals(society.club)["Mina"] == (2, 4)


def test_another_worksheet_can_be_chosen_and_a_column_reassigned(society, client):
    book = Workbook()
    book.active.append(["Read me first"])
    scores = book.create_sheet("2025")
    for row in ([*HEADER.split(","), "Pizza"], [4, 2, -2, -2, -2, 9], [-3, -3, 6, 3, -3, 7]):
        scores.append(row)
    book.save(content := io.BytesIO())
    preview(client, file=SimpleUploadedFile("club.xlsx", content.getvalue()))
    answer(client, worksheet="2025")
    answer(client, **{"role-5": "ignore"})
    answer(client, start="")
    assert totals(society.club) == {"Mina": (2, 1), "Joon": (2, -1), "Sora": (2, 4), "Hyun": (2, 1), "Dami": (2, -5)}


def test_contracts_are_scored_under_the_rules_that_are_chosen(society, client):
    preview(
        client, text="Declarer\tFriend\tBid\tTrump\tPoints\tDefenders\nMina\tJoon\t15\thearts\t16\tSora, Hyun, Dami"
    )
    answer(client, rules="flat")
    answer(client, start="")
    assert society.club.games.get().rules.preset == "flat"


def test_a_day_to_come_is_refused_beside_its_field_and_what_was_typed_stays(society, client):
    preview(client, text=undated(0, 1, header="Mina,<b>J</b>,Sora,Hyun,Dami"))
    response = answer(client, start="", day="2199-01-01", **{"name-1": "Jun"})
    assert response.context["form"].errors == {"day": ["This day has not come yet."]}
    assert 'value="Jun"' in response.text
    assert "<b>J</b>" not in response.text


def test_statistics_say_how_much_of_the_history_has_contracts(society, client):
    bring(society, dated((1, 0, 1, 2)))
    for path in ("records/", f"players/{society.players['Mina'].pk}/"):
        assert "Deals with a recorded contract: 0 of 3." in client.get(society.url + path).text


def test_a_row_for_each_sitting_is_offered_and_the_preview_names_what_it_leaves_out(society, client):
    sheet = "Date,Mina,Joon,Sora,Pizzas\n2025-03-06,7,-2,-5,2\n2025-03-13,-9,1,8,3"
    assert 'value="games"' in preview(client, text=sheet).text
    assert "<b>Pizzas</b> This column is not counted as scores" in answer(client, **{"answer-0": "games"}).text
    answer(client, start="")
    assert totals(society.club) == {"Mina": (0, -2), "Joon": (0, -1), "Sora": (0, 3)}
