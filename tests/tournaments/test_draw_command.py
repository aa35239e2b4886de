"""None of these tests may use the database, so they also show that the command needs none."""

import csv
import io

import pytest
from django.core.management import CommandError, call_command

from benchmarks.seatings import repeats, turn_spread

NAMES = ["민준", "서연", "도윤", "지우", "하준", "서윤", "시우", "하은", "지호", "=1+1"]
ROSTER = "Name,team\n" + "".join(f"{name},대학 {number // 2}\n" for number, name in enumerate(NAMES)) + ",\n"


def draw(*arguments):
    out = io.StringIO()
    call_command("draw", *map(str, arguments), stdout=out)
    return list(csv.reader(io.StringIO(out.getvalue())))


def test_numbered_players_get_a_plan_that_the_seed_decides(capsys):
    headings, *rows = draw("--players", 25, "--rounds", 6, "--seed", 3)
    assert headings == ["round", "table", "player", "team"]
    plan = [[[int(row[2]) for row in rows if row[:2] == [r, t]] for t in "12345"] for r in "123456"]
    assert [sorted(player for table in seating for player in table) for seating in plan] == [list(range(1, 26))] * 6
    assert repeats(plan) == 0
    assert rows == draw("--players", 25, "--rounds", 6, "--seed", 3)[1:] != draw("--players", 25, "--rounds", 6)[1:]
    assert capsys.readouterr().err == ""


def test_repeats_that_cannot_be_avoided_are_counted_on_standard_error(capsys):
    draw("--players", 10, "--rounds", 2)
    assert capsys.readouterr().err == "Times that a pair meets again: 8.\n"


def test_turns_at_tables_of_six_are_even(capsys):
    _, *rows = draw("--players", 27, "--rounds", 3)
    assert turn_spread([[[row[2] for row in rows if row[:2] == [r, t]] for t in "12345"] for r in "123"]) == 1
    assert "Turns" not in capsys.readouterr().err


def test_turns_that_cannot_be_even_are_told_on_standard_error(tmp_path, capsys):
    pairs = "".join(f"P{number},U{number // 2}\n" for number in range(11))  # the odd one out always makes the six
    (tmp_path / "roster.csv").write_text(f"name,team\n{pairs}")
    draw("--roster", tmp_path / "roster.csv", "--rounds", 4)
    assert capsys.readouterr().err.endswith("Turns at a larger table range from 2 to 4.\n")


@pytest.mark.parametrize("delimiter", ",\t;")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
def test_a_roster_is_read_as_spreadsheets_save_it(tmp_path, encoding, delimiter):
    (tmp_path / "roster.csv").write_text(ROSTER.replace(",", delimiter), encoding=encoding)
    _, *rows = draw("--roster", tmp_path / "roster.csv", "--rounds", 1)
    assert sorted(name for _, _, name, _ in rows) == sorted([*NAMES[:-1], "'=1+1"])
    assert len({(table, team) for _, table, _, team in rows}) == 10


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot be opened"),
        (b"", "is empty"),
        (b"Spring cup\nA,X\nB,X\nC,Y\nD,Y\nE,Z", "heading “name”"),
        (b"PK\x03\x04\x00\xff\xff", "damaged"),
        (b'name\n"A\nB\nC\nD\nE', "Line 2 opens a quotation mark"),
        (b"name\nA\nB\nC\nD", "from 5 to 2000 players"),
        (b"name\nA\nB\nC\nD\nA", "row 6: “A” is listed twice"),
        (b"name,team\nA\nB\nC\nD\n,KAIST", "row 6, name: Fill this in"),
        (b"name\nA\nB\nC\nD\n" + b"E" * 61, "at most 60 characters"),
    ],
)
def test_a_bad_roster_is_refused_in_a_sentence(tmp_path, content, message):
    if content is not None:
        (tmp_path / "roster.csv").write_bytes(content)
    with pytest.raises(CommandError, match=message):
        draw("--roster", tmp_path / "roster.csv", "--rounds", 1)


@pytest.mark.parametrize(
    ("players", "rounds", "message"),
    [(4, 1, "5 to 2000"), (2001, 1, "5 to 2000"), (5, 0, "1 to 50"), (5, 51, "1 to 50")],
)
def test_a_number_past_its_limit_is_refused_with_the_limit(players, rounds, message):
    with pytest.raises(CommandError, match=message):
        draw("--players", players, "--rounds", rounds)


def test_a_team_is_one_team_however_it_is_typed(tmp_path, capsys):
    (tmp_path / "roster.csv").write_text("이름,학교\nA,KAIST\nB,ＫＡＩＳＴ\nC,SNU\nD,snu.\nE,Y", encoding="utf-8")
    draw("--roster", tmp_path / "roster.csv", "--rounds", 1)
    assert capsys.readouterr().err == "Times that team-mates share a table: 2.\n"


def test_a_roster_without_headings_is_read_with_a_warning(tmp_path, capsys):
    (tmp_path / "roster.csv").write_text("A\nB\nC\nD\nE")
    assert len(draw("--roster", tmp_path / "roster.csv", "--rounds", 1)) == 6
    assert "“A” is taken for a player" in capsys.readouterr().err
