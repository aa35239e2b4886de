import pytest

from spreadsheets.reading.history import Layout
from tests.sheet_builders import asked, deals, places, read, totals, understood

FIRST, SECOND, BOTH = "2,1,-1,-1,-1", "-2,-2,8,-2,-2", "0,-1,7,-3,-3"


@pytest.mark.parametrize(
    "sheet",
    [
        f"A,B,C,D,E|{FIRST}|{SECOND}",
        f"A,B,C,D,E|{FIRST}|{BOTH}",
        f"A,B,C,D,E|0,0,0,0,0|{FIRST}|{BOTH}",
        f"Spring scores|Club:,Aces,Year:,2026||A,B,C,D,E|{FIRST}||{SECOND}|Kept by Ann",
        f"#,A,B,C,D,E,비고|1,{FIRST},close|2,{SECOND},7",
        f",A,B,C,D,E|1,{FIRST}|2,{SECOND}",
        f"Turn,A,B,C,D,E,Gossip|1,{FIRST},oh|2,{SECOND},",
        f"A,B,C,D,E,검산|{FIRST},0|{SECOND},0",
        f"판,A,B,C,D,E|1,{FIRST}|판,A,B,C,D,E|2,{SECOND}",
        f"판,A,B,C,D,E|1,{FIRST}|판,E,D,C,B,A|2,{SECOND}",
        f"판,A,B,C,D,E|1,{FIRST}|2,{SECOND}|합계,{BOTH}|순위,2,3,1,4,4|평균,0,-0.5,3.5,-1.5,-1.5",
        f"Deal,A,B,C,D,E|Total,{BOTH}|1,{FIRST}|2,{SECOND}",
        f"Deal,A,B,C,D,E|1,{FIRST}|2,{SECOND}|,{BOTH}",
        f"Note,A,B,C,D,E|above average,{FIRST}|,{SECOND}",
        f"A,B,C,D,No|{FIRST}|{SECOND}",
        f"Deal,A,B,C,2024,E|1,{FIRST}|2,{SECOND}",
        f"Date,Day,A,B,C,D,E|2026-03-05,Thu,{FIRST}|,,{SECOND}",
    ],
)
def test_a_sheet_gives_the_same_deals_however_it_is_laid_out(sheet):
    reading = understood(sheet)
    assert totals(reading) == [0, -1, 7, -3, -3]
    assert deals(reading) == [2] * 5


@pytest.mark.parametrize(
    "rows",
    [
        f"{FIRST},|,-2,8,-2,-2,-2",
        f"{FIRST},0|0,-2,8,-2,-2,-2",
        f"{FIRST},-|x,-2,8,-2,-2,-2",
        f"{FIRST},0|2,-1,7,-3,-3,-2",
        f"{FIRST},|,-1,7,-3,-3,-2",
    ],
)
def test_sitting_out_is_an_empty_cell_a_zero_or_an_unchanged_total(rows):
    reading = understood(f"A,B,C,D,E,F|{rows}")
    assert (totals(reading), deals(reading)) == ([2, -1, 7, -3, -3, -2], [1, 2, 2, 2, 2, 1])


@pytest.mark.parametrize("second_game", ["-1,-1,-1,1,2|2,-3,-3,7,-1,0", "-1,-2,6,-2,-1|2,-3,-4,14,-4,-3"])
def test_running_totals_may_restart_with_a_game_or_go_on(second_game):
    reading = understood(f"Game,A,B,C,D,E|1,{FIRST}|1,{BOTH}|2,{second_game}")
    assert (reading.layout, len(reading.games), totals(reading)) == (Layout.RUNNING, 2, [-3, -4, 14, -4, -3])


def test_a_restart_that_the_shapes_leave_open_is_asked_about():
    sheet = f"Game,A,B,C,D,E|1,{FIRST}|2,4,2,-2,-2,-2"
    assert asked(read(sheet, layout=Layout.RUNNING)) == ["restart"]
    assert totals(understood(sheet, layout=Layout.RUNNING, answers={"restart": "yes"}))[0] == 6
    assert totals(understood(sheet, layout=Layout.RUNNING, answers={"restart": "no"}))[0] == 4


@pytest.mark.parametrize(("second", "as_changes"), [("4,2,-2,-2,-2", 6), ("4,3,-2,-1,-4", 6)])
def test_the_layout_is_asked_about_where_both_fit_or_neither(second, as_changes):
    sheet = f"A,B,C,D,E|{FIRST}|{second}"
    assert asked(read(sheet)) == ["layout"]
    assert totals(understood(sheet, layout=Layout.CHANGES))[0] == as_changes
    assert totals(understood(sheet, layout=Layout.RUNNING))[0] == 4


def test_faults_name_their_line_and_column():
    reading = read(f"Deal,A,B,C,D,E|1,{FIRST}||2,2,1,-1,-1,5|3,2,one,-1,-1,-1|4,{SECOND}")
    assert places(reading.faults) == [("scores_not_zero", 4, ""), ("not_a_number", 5, "B")]
    assert "+6" in str(reading.faults[0].message)


def test_a_stated_total_that_differs_is_a_warning():
    reading = understood(f"판,A,B,C,D,E|1,{FIRST}|소계,{FIRST}|2,{SECOND}|소계,-2,-2,9,-2,-2")
    assert places(reading.warnings) == [("total_differs", 5, "C")]
    assert [person.stated_total for person in reading.people.values()] == [0, -1, 8, -3, -3]


def test_an_unlabelled_last_row_that_sums_the_others_is_asked_about():
    sheet = f"A,B,C,D,E|{FIRST}|{SECOND}|{BOTH}"
    assert asked(read(sheet)) == ["last_row"]
    assert deals(understood(sheet, answers={"last_row": "total"})) == [2] * 5


def test_namesakes_are_merged_only_when_asked_and_never_within_a_deal():
    sheet = f"A,B,C,D,E,A|{FIRST},|,-2,8,-2,-2,-2"
    assert asked(read(sheet)) == ["namesake_6"]
    assert totals(understood(sheet, answers={"namesake_6": "different"})) == [2, -1, 7, -3, -3, -2]
    assert totals(understood(sheet, answers={"namesake_6": "same"})) == [0, -1, 7, -3, -3]
    together = read(f"A,B,C,D,A|{FIRST}", answers={"namesake_5": "same"})
    assert places(together.faults) == [("plays_twice", 2, "")]


def test_a_column_of_zeros_is_pointed_out_and_can_be_ignored():
    sheet = "A,B,C,Proof|2,-1,-1,0|-1,2,-1,0"
    assert places(understood(sheet, layout=Layout.CHANGES).warnings) == [("only_zeros", None, "Proof")]
    assert list(understood(sheet, layout=Layout.CHANGES, roles={3: "ignore"}).people) == ["A", "B", "C"]


def test_a_game_ends_at_its_limits():
    long = understood("A,B,C,D,E" + f"|{FIRST}|{SECOND}" * 251)
    assert [len(game.lines) for game in long.games] == [500, 2]
    wide = understood(f"A,B,C,D,E,F,G,H,I,J,K|{FIRST}|,,,,,{SECOND}|,,,,,,{FIRST}")
    assert [len(game.seats) for game in wide.games] == [10, 5]


def dated(*days):
    return "Date,A,B,C,D,E" + "".join(f"|{day},{FIRST}" for day in days)


@pytest.mark.parametrize(
    ("days", "answers", "expected"),
    [
        (["2026. 3. 5.", "", "2026년 3월 5일", "2026-03-12"], {}, ["2026-03-05", "2026-03-12"]),
        (["05/03/2026", "13/03/2026"], {}, ["2026-03-05", "2026-03-13"]),
        (["05/03/2026"], {"date_order": "mdy"}, ["2026-05-03"]),
        (["11/03/05"], {"date_order": "ymd"}, ["2011-03-05"]),
        (["2025-12-30", "1월 6일"], {}, ["2025-12-30", "2026-01-06"]),
        (["3월 5일"], {"year": "2024"}, ["2024-03-05"]),
    ],
)
def test_dates_divide_the_games(days, answers, expected):
    assert asked(read(dated(*days), layout=Layout.CHANGES)) == list(answers)
    reading = understood(dated(*days), layout=Layout.CHANGES, answers=answers)
    assert [str(game.day) for game in reading.games] == expected


def test_a_date_that_cannot_be_read_is_a_fault():
    assert places(read(dated("2026-02-30")).faults) == [("bad_date", 2, "Date")]


@pytest.mark.parametrize("sheet", ["A,B,C,D,E", f"{FIRST}|{SECOND}", "Dear all|see you on Friday", "Item,Price|Tea,3"])
def test_a_sheet_without_names_or_scores_is_refused(sheet):
    assert read(sheet).faults
