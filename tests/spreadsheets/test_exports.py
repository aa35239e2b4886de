import csv
import gzip
import io
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from clubs.models import Player
from common.tabular import writing
from scoring.services.adjustments import add_adjustment
from scoring.services.club_wide import copy_player_to_seats
from spreadsheets import export
from tests.builders import NAMES, Table, call, facts, misdeal, refusal
from tests.club_builders import Society
from tests.tournament_builders import Cup

pytestmark = pytest.mark.django_db


def records(response):
    assert response.status_code == 200
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def workbook(response):
    assert response.status_code == 200
    assert ".xlsx" in response["Content-Disposition"]
    return openpyxl.load_workbook(io.BytesIO(response.getvalue()))


def hide(name):
    Player.objects.filter(name=name).update(hidden=True)
    copy_player_to_seats(Player.objects.get(name=name))


def test_a_deal_has_a_row_for_each_who_played_it(client):
    society = Society()
    game = society.play(
        misdeal(1, sitting_out=[5]), facts(sitting_out=[5]), players=[*NAMES, "Yuri"], rules={"misdeal_cost": 5}
    )
    add_adjustment(game=game, data={"key": "a", "seat": 2, "amount": -4, "reason": "Revoke"})
    rows = records(society.api(client, "GET", "deals.csv"))
    assert [(row["kind"], row["player"], row["role"], row["score"], row["pot"]) for row in rows[1:2] + rows[5:]] == [
        ("misdeal", "Joon", "caller", "-5", "5"),
        ("played", "Mina", "declarer", "9", "-5"),
        ("played", "Joon", "defender", "-3", "-5"),
        ("played", "Sora", "defender", "-3", "-5"),
        ("played", "Hyun", "friend", "5", "-5"),
        ("played", "Dami", "defender", "-3", "-5"),
        ("adjustment", "Sora", "", "-4", ""),
        ("seat", "Yuri", "", "0", ""),
    ]
    assert rows[0]["rules"] == "unit misdeal_cost=5"


def test_a_season_a_range_and_a_player_each_get_their_own_games(client):
    society = Society()
    spring = society.season("Spring", "2024-03-01", "2024-06-30")
    society.play(facts(), on="2024-03-01", counts=False)
    society.play(facts(), on="2024-07-01", players=["Yuri", *NAMES[1:]])

    def days(path):
        return {(row["date"], row["kind"]) for row in records(society.api(client, "GET", path))}

    in_spring = {("2024-03-01", "season"), ("2024-03-01", "played")}
    assert days(f"deals.csv?season={spring.pk}") == in_spring
    assert days("deals.csv?from=2024-07-01") == {("2024-07-01", "played")}
    assert days(f"players/{society.players['Mina'].pk}/deals.csv") == in_spring
    assert refusal(society.api(client, "GET", "deals.xlsx?from=soon")) == (400, ("from", "bad_date"))
    assert refusal(society.api(client, "GET", "players/999999/deals.csv")) == (404, (None, "player_not_found"))


def test_the_tables_page_offers_the_deals_of_the_season_on_show(client):
    society = Society(public=True)
    season = society.season("Now", "2020-01-01", "2100-01-01")
    society.play(facts())
    assert f'href="/c/aces/deals.xlsx?season={season.pk}"' in client.get(society.url + "ranking/").text
    assert 'href="/c/aces/deals.csv?season=all"' in client.get(society.url + "ranking/?season=all").text


def test_an_outsider_gets_no_hidden_name_and_no_note_in_the_language_of_the_request(client):
    society = Society(public=True)
    game = society.play(facts(note="Mina again"))
    add_adjustment(game=game, data={"key": "a", "seat": 0, "amount": -4, "reason": "Mina revoked"})
    hide("Mina")
    mina = society.players["Mina"].pk
    response = client.get("/c/aces/deals.csv", headers={"Accept-Language": "ko"})
    with translation.override("ko"):
        masked = translation.gettext("Hidden %(number)s") % {"number": mina}
    with translation.override("en"):
        rows = records(response)
    assert rows[0]["player"] == masked != f"Hidden {mina}"
    assert "Mina" not in str(rows) + str(list(workbook(client.get("/c/aces/deals.xlsx")).active.values))
    assert client.get(f"/c/aces/players/{mina}/deals.csv").status_code == 404
    assert records(society.api(client, "GET", "deals.csv"))[0]["note"] == "Mina again"


def test_in_a_workbook_names_are_text_scores_are_numbers_and_days_are_dates(client):
    names = ["=1+1", "007", "3-1", "<b>&", "TRUE"]
    society = Society(names=names)
    society.play(facts(), players=names, on="2024-03-01")
    header, *rows = workbook(society.api(client, "GET", "deals.xlsx")).active.rows
    column = {cell.value: [row[index] for row in rows] for index, cell in enumerate(header)}
    assert [(cell.value, cell.data_type) for cell in column["player"]] == [(name, "s") for name in names]
    assert [cell.value for cell in column["score"]] == [6, -3, -3, 3, -3]
    assert column["date"][0].value == datetime.fromisoformat("2024-03-01")


def test_every_other_file_comes_as_a_workbook_with_the_same_cells(client):
    society = Society(public=True)
    game, table, cup = society.play(facts()), Table(client, facts()), Cup(5, society=society)
    cup.start_round()
    cup.finish_round()
    stems = [table.page + "export", table.watch + "export", f"/c/aces/games/{game.public_id}/export"]
    stems += ["/c/aces/table", "/api/v1/clubs/aces/leaderboard", f"/api/v1/games/{table.id}/export"]
    for root in (cup.public, f"/api/v1/tournaments/{cup.tournament.key}/"):
        stems += [root + name for name in ("standings", "seating", "deals")]

    def plain(value):
        try:
            return float(value)
        except (TypeError, ValueError):
            return str(value.date()) if isinstance(value, datetime) else value or ""

    for stem in stems:
        headers = {"Authorization": f"Bearer {table.token}"} if table.id in stem else {}
        expected = [list(map(plain, row.values())) for row in records(client.get(stem + ".csv", headers=headers))]
        _, *rows = workbook(client.get(stem + ".xlsx", headers=headers)).active.values
        assert [list(map(plain, row)) for row in rows] == expected != [], stem
    assert call(client, "GET", f"games/{table.id}/export.xlsx").status_code == 401


@pytest.mark.parametrize(("count", "sizes"), [(0, [0]), (3, [3]), (7, [3, 3, 1])])
def test_a_full_worksheet_continues_on_another_under_the_same_header(monkeypatch, count, sizes):
    monkeypatch.setattr(writing, "MAX_WORKSHEET_ROWS", 4)
    rows = [("n",), *((number,) for number in range(count))]
    sheets = [list(sheet.values) for sheet in workbook(writing.download(rows, "a", writing.FileType.XLSX))]
    assert [(sheet[0], len(sheet) - 1) for sheet in sheets] == [(("n",), size) for size in sizes]
    assert [row for sheet in sheets for row in sheet[1:]] == rows[1:]


def test_the_first_piece_of_a_csv_comes_before_the_rest_is_read():
    rows = ([number, date(2024, 3, 1)] for number in range(100_000))
    assert next(writing.pieces(rows, writing.FileType.CSV))
    assert next(rows)[0] <= 2 * writing.CHUNK_ROWS


@pytest.mark.parametrize(("most", "inline"), [(6, False), (5, True)])
def test_text_is_never_a_formula_or_a_link_and_is_inline_only_in_a_long_workbook(monkeypatch, most, inline):
    monkeypatch.setattr(writing, "MAX_ROWS_IN_MEMORY", most)
    texts = ["name", "=1+1", "{=1+1}", "https://example.com/", "mailto:a@example.com", "<r><t>a</t></r>", "<r>&</r>"]
    response = writing.download([[text] for text in texts], "a", writing.FileType.XLSX)
    found = [(cell.value, cell.data_type, cell.hyperlink) for [cell] in workbook(response).active.rows]
    assert found == [(text, "s", None) for text in texts]
    assert (b"inlineStr" in zipfile.ZipFile(io.BytesIO(response.content)).read("xl/worksheets/sheet1.xml")) == inline


def test_paging_loses_and_repeats_no_game_even_among_those_begun_together(client, monkeypatch):
    monkeypatch.setattr(export, "_GAMES_A_PAGE", 2)
    monkeypatch.setattr(export, "CHUNK_ROWS", 1)
    society = Society(public=True)
    games = [society.play(facts(), on=f"2024-03-0{day}") for day in (2, 1, 1, 1, 3)]
    society.club.games.update(started_at=games[0].started_at)
    packed = client.get("/c/aces/deals.csv", headers={"Accept-Encoding": "gzip"}).getvalue()
    firsts = [line.split(",")[0] for line in gzip.decompress(packed).decode().splitlines()[1::5]]
    assert firsts == [f"game-{games[index].public_id}" for index in (1, 2, 3, 0, 4)]


def test_the_command_prints_csv_or_writes_a_file(tmp_path):
    Society().play(facts())
    call_command("export_scores", club="aces", stdout=(printed := io.StringIO()))
    assert [row["score"] for row in csv.DictReader(printed.getvalue().splitlines())] == ["6", "-3", "-3", "3", "-3"]
    call_command("export_scores", club="aces", output=tmp_path / "all.xlsx")
    assert openpyxl.load_workbook(tmp_path / "all.xlsx").active.max_row == 6
    for wrong in ({"club": "kings"}, {"season": "Never"}, {"output": tmp_path / "no" / "all.csv"}):
        with pytest.raises(CommandError):
            call_command("export_scores", **{"club": "aces", **wrong})
