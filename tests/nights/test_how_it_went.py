"""Under the usual rules `facts()` gives seat 0 +6, seat 3 +3, and the other three −3 each."""

import csv
import io
import re
from collections import Counter
from datetime import date

import openpyxl
import pytest

from clubs.models import Player
from common.tabular.grid import grid_of_text
from leaderboards.scope import Scope
from leaderboards.table import live_rows
from nights.services.attendance import arrive
from nights.services.nights import close_night, open_night, reopen_night
from nights.services.tables import reshuffle
from nights.summaries import latest_nights, latest_total
from roster.services.merges import merge_players
from roster.services.roster import change_player
from spreadsheets.reading.exports import read_export
from spreadsheets.reading.history import Choices
from spreadsheets.services.imports import undo_import
from spreadsheets.services.uploads import start_import
from tests.builders import NAMES, facts
from tests.club_builders import Society
from tests.import_builders import bring, run_jobs, upload
from tests.marks import slow
from tests.night_builders import Evening, play
from tests.nights.test_results import lines_on, words
from tests.shared_pages import SharedPage, picture_at

pytestmark = pytest.mark.django_db

JOON_FIRST = ["Joon", "Mina", "Sora", "Hyun", "Dami"]
ONLOOKER = "=구경꾼"


@pytest.fixture
def aces():
    """Mina wins a day that nobody opened. Then Joon wins a retreat, with two deals to her one, and someone looks on."""
    aces = Society(public=True, names=[*NAMES, ONLOOKER, "Absent"])
    aces.spring = aces.season("Spring", "2025-03-01", "2025-06-30")
    aces.play(facts(), on="2025-04-01")
    aces.retreat = hold(aces, ["Mina", ONLOOKER], name="봄 MT", starts="2025-04-05", ends="2025-04-06", length=5)
    aces.play(facts(), on="2025-04-05")
    aces.play(facts(), facts(bid=18, points=20, friend=2), players=JOON_FIRST, on="2025-04-06")
    return aces


def hold(society, names, **details):
    night, by = open_night(by=society.by(), data=details), society.by()
    arrive(by=by, night_id=night.pk, data={"players": [society.players[name].pk for name in names]})
    return close_night(by=by, night_id=night.pk, data={})


def rows(response):
    return list(csv.reader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def export(client, society, query=""):
    return society.api(client, "GET", "deals.csv" + query).getvalue().decode("utf-8-sig")


def nights_of(society):
    return [
        (
            night.name,
            night.starts,
            night.ends,
            night.length,
            night.is_open,
            [str(one.player) for one in night.attendances.all()],
        )
        for night in society.club.nights.all()
    ]


def run_score(aces):
    """What Joon's run paid him."""
    return aces.club.games.get(played_on="2025-04-06").deals.last().scores[0]


def test_a_retreat_is_one_entry_with_standings_for_the_whole_and_for_each_day(client, aces):
    joon = -3 + 6 + run_score(aces)
    assert lines_on(client.get(aces.url + "nights/")) == [
        f"5 2 days 봄 MT 1 Joon +{joon} 6 people · 2 games",
        "1 Tue 1 Mina +6 5 people · 1 game",
    ]
    whole = SharedPage(client.get(aces.url + "nights/2025-04-06/"))
    assert whole.text.startswith("Aces · 봄 MT · April 5, 2025 – April 6\n")
    assert f". Joon +{joon}\n" in whole.text
    assert re.search(r"\nDeal of the night: Joon 18\S+ Run\n6 people · 3 deals$", whole.text)
    assert f"Also came {ONLOOKER}" in words(whole.html)
    first = SharedPage(client.get(aces.url + "nights/2025-04-05/?day=2025-04-05"))
    assert "\n1. Mina +6\n" in first.text
    assert picture_at(first.picture) != picture_at(whole.picture)

    player = aces.players["Joon"]
    assert latest_total(player).total == joon
    assert [(one.total, one.games) for one in latest_nights(player, Scope(aces.club), 3)] == [(joon, 2), (-3, 1)]
    assert f"Joon +{joon} 6 people · 2 games" in words(client.get(aces.url).text)


def test_a_night_keeps_the_movement_and_the_badges_that_it_caused(client, aces):
    aces.play(facts(), facts(), facts(), players=NAMES[::-1], on="2025-04-20")
    page = client.get(aces.url + "nights/2025-04-05/").text
    assert "Joon 3rd → 1st ▲2" in words(re.search(r'id="movement">(.*?)</ul>', page, re.S)[1])
    assert 'id="movement"' not in client.get(aces.url + "nights/2025-04-01/").text
    assert "Mina Night&#x27;s best" in words(client.get(aces.url + "nights/2025-04-01/badges/").text)
    assert "Joon Night&#x27;s best" in words(client.get(aces.url + "nights/2025-04-05/badges/").text)


def test_a_closed_night_lists_its_games_by_table_and_reopens_unless_the_page_is_stale(client):
    evening = Evening(11)
    play(evening.game(1)), play(evening.game(2))
    evening.do(close_night)
    address, basis = f"{evening.society.url}nights/{evening.night.starts}/", evening.night.revision
    page = words(evening.society.sign_in(client, "member").get(address).text)
    assert re.search("Best of the night.*Also came.*Table 1.*Table 2.*Reopen the night", page)
    desk = f"{evening.society.url}nights/{evening.id}/desk/"
    assert f'action="{desk}reopen/"' in client.get(address).text
    for _ in range(2):
        assert client.post(desk + "reopen/", {"basis": basis}).url == desk
    assert f'class="main" href="{desk}"' in client.get(address).text
    assert "In the lead Under way" in words(client.get(address).text)
    evening.do(close_night)
    client.post(desk + "reopen/", {"basis": basis})
    assert not evening.night.is_open


def test_a_coming_night_is_listed_and_is_not_yet_attended(client, aces):
    coming = open_night(by=aces.by(), data={"name": "Winter", "starts": "2099-01-01"})
    arrive(by=aces.by(), night_id=coming.pk, data={"players": [aces.players["Absent"].pk]})
    assert "Coming nights 1 Thu Winter" in words(client.get(aces.url + "nights/").text)
    assert "Not begun yet" in client.get(aces.url + "nights/2099-01-01/").text
    assert "Absent" not in client.get(aces.url + "attendance/?season=all").text


def test_attendance_tells_playing_from_looking_on_from_being_absent(client, aces):
    aces.play(facts(), on="2025-07-01")
    table = rows(aces.api(client, "GET", f"attendance.csv?season={aces.spring.pk}"))
    assert table[0] == ["player", "2025-04-01", "2025-04-05 – 2025-04-06 봄 MT", "attended", "played"]
    assert [row[0] for row in table[1:]] == [*sorted(NAMES), "'" + ONLOOKER]
    assert (table[3][1:], table[-1][1:]) == (["-3", str(3 + run_score(aces)), "2", "2"], ["", "0", "1", "0"])
    book = openpyxl.load_workbook(io.BytesIO(client.get(aces.url + "attendance.xlsx").content))
    assert list(book.active.values)[-1] == (ONLOOKER, None, 0, None, 1, 0)
    assert book.active["A7"].data_type == "s"
    assert lines_on(client.get(aces.url + "attendance/"))[-1] == f"{ONLOOKER} 1 night without playing 1 / 2"
    assert lines_on(client.get(aces.url + "attendance/?by=night"))[0].endswith("1 did not play 6 people")


def test_merged_players_are_one_row_and_hidden_ones_are_masked_for_outsiders(client, aces):
    mina = aces.players["Mina"].pk
    merge_players(by=aces.by(), player_id=aces.players[ONLOOKER].pk, into=mina)
    change_player(by=aces.by(), player_id=mina, data={"hidden": True})
    table = rows(client.get(aces.url + "attendance.csv"))
    assert [(row[0], row[-2]) for row in table[1:]] == [
        (name, "2") for name in ("Dami", f"Hidden {mina}", "Hyun", "Joon", "Sora")
    ]
    for path in ("attendance/", "deals.csv", "nights/2025-04-01/", "nights/2025-04-01/badges/"):
        assert b"Mina" not in client.get(aces.url + path).getvalue()
    assert export(client, aces).count(",attendance,") == 1


def test_the_nights_the_seasons_and_the_export_are_the_same_deals(client, aces):
    aces.spring.ends = date(2025, 4, 5)  # in the middle of the retreat
    aces.spring.save()
    summer = aces.season("Summer", "2025-04-06", "2025-08-31")
    bring(aces, "Date,Mina,Joon,Sora,Hyun,Dami\n2025-05-01,4,2,-2,-2,-2")
    for season in (aces.spring, summer):
        table = {Player.objects.get(pk=row.player_id).name: row.total for row in live_rows(Scope.of(season))}
        exported = Counter()
        for row in csv.DictReader(io.StringIO(export(client, aces, f"?season={season.pk}"))):
            if row["player"]:
                exported[row["player"]] += int(row["score"])
        attended = rows(aces.api(client, "GET", f"attendance.csv?season={season.pk}"))[1:-1]
        assert {name: sum(map(int, cells[:-2])) for name, *cells in attended} == dict(exported) == table
    listed, by_night = aces.api(client, "GET", "nights/").json()["results"], Counter()
    for night in listed:
        assert client.get(night["url"]).status_code == 200
        for one in aces.api(client, "GET", f"nights/{night['id']}/").json()["standings"]:
            by_night[one["player"]["id"]] += one["total"]
    assert [night["deals"] for night in listed] == [1, 3, 1]
    assert dict(by_night) == {row.player_id: row.total for row in live_rows(Scope(aces.club))}


def test_an_export_brings_its_nights_once_and_undoing_it_takes_them_away(client, aces):
    open_night(by=aces.by(), data={"starts": "2099-01-01"})
    change_player(by=aces.by(), player_id=aces.players[ONLOOKER].pk, data={"label": "24", "status": "guest"})
    text, kings = export(client, aces), Society("kings", names=())
    records = [row for row in csv.DictReader(io.StringIO(text)) if row["kind"] in ("night", "attendance")]
    assert {name for row in records for name in list(row)[:30] if row[name]} == {"kind"}

    first = bring(kings, text, None)
    assert [first.nights_added, bring(kings, text, None).pk, bring(aces, text, None).pk] == [2, None, None]
    assert nights_of(kings) == nights_of(aces)
    assert kings.club.players.get(label="24").status == "guest"
    assert rows(kings.api(client, "GET", "attendance.csv")) == rows(aces.api(client, "GET", "attendance.csv"))
    undo_import(by=kings.by(), import_id=first.pk)
    assert (nights_of(kings), kings.club.players.count()) == ([], 0)


@pytest.mark.parametrize("seated_since", [False, slow(True)])
def test_a_club_that_has_the_games_already_gets_only_the_nights(client, aces, seated_since):
    text, kings = export(client, aces), Society("kings", names=())
    bring(kings, "\n".join(line for line in text.splitlines() if "봄 MT" not in line), None)
    source = upload(kings, text)
    page = kings.sign_in(client).get(source.get_absolute_url()).text
    assert ("Nights with attendance: 1" in page, 'name="start"' in page) == (True, True)
    start_import(by=kings.by(), import_id=source.pk)
    run_jobs()
    assert (nights_of(kings), kings.club.games.count()) == (nights_of(aces), 3)
    if seated_since:
        everyone = {"players": list(kings.club.players.values_list("pk", flat=True))}
        for service, data in ((reopen_night, {}), (arrive, everyone), (reshuffle, {})):
            service(by=kings.by(), night_id="2025-04-05", data=data)
    undo_import(by=kings.by(), import_id=source.pk)
    assert kings.club.nights.count() == seated_since


def test_a_damaged_night_is_refused_by_its_cell(client, aces):
    text = export(client, aces)
    for old, new, fault in (
        ("2025-04-06,,,,length=5", "2025-04-04,,,,length=5", ("ends_before_start", "last_day")),
        ("2025-04-06,,,,length=5", "2026-04-06,,,,length=5", ("too_many_days", "last_day")),
        (",title,", ",other,", ("column_missing", "title")),
        ("length=5", "length=x", ("not_a_number", "details")),
        ("2025-04-05,2025-04-06,Mina", "2025-04-07,2025-04-06,Mina", ("night_missing", "first_day")),
        ("2025-04-06,Mina", "2025-04-06,Nina", ("rows_disagree", "person")),
    ):
        reading = read_export(grid_of_text(text.replace(old, new)), Choices())
        assert [(one.code, one.column) for one in reading.faults] == [fault]
