import random
from contextlib import suppress
from datetime import date

import pytest

from common.tabular.values import AmbiguousDay, MissingYear, heading_key, is_blank, read_day, read_integer

NUMBERS = {
    4: ["4", "+4", "+ 4", "4.0", "4,00", "＋４", "4점", "4 pts", "04", "'4"],
    -2: ["-2", "−2", "–2", "(2)", "2-", "－２", "-2.00", "- 2점"],
    1234: ["1,234", "1 234", "1\u202f234", "1'234", "1,234.00", "1.234,00", "1.234E+03"],
    None: ["", "-", "1.234", "4.000", "4.5", "4,5", "1 2", "12,34", "--2", "(-2)", "4²", "=A1", "1_0", "9" * 5000],
}
FIFTH_OF_MARCH = (
    "2026-03-05|2026. 3. 5.|2026/3/5|2026년 3월 5일 (목)|26년 3월 5일 목요일|26.3.5|26. 3. 5.|26.03.05|20260305|260305"
    "|5 Mar 2026|Thursday, March 5th, 2026|05-Mar-26|2026-03-05T19:30:00+09:00|2026. 3. 5 오후 7:30:00"
    "|2026.03.05(목) 19:30|Mar 5, 2026 7:30 PM|46086|46086.8|２０２６．３．５"
)


@pytest.mark.parametrize("number", NUMBERS)
def test_a_whole_number_is_read_however_it_is_spelled_and_nothing_else_is(number):
    assert {text: read_integer(text) for text in NUMBERS[number]} == dict.fromkeys(NUMBERS[number], number)


def test_dashes_are_blank_but_zero_and_errors_are_not():
    assert all(map(is_blank, ["", " ", "-", "–", "--", "N/A"]))
    assert not any(map(is_blank, ["0", "-2", "#N/A", "#REF!"]))


@pytest.mark.parametrize("text", FIFTH_OF_MARCH.split("|"))
def test_a_day_is_read_however_it_is_spelled(text):
    assert read_day(text, None, year=2026) == date(2026, 3, 5)


@pytest.mark.parametrize("text", ["03/05/2026", "3/5/26", "03.05.26"])
def test_a_day_that_reads_both_ways_needs_an_order(text):
    with pytest.raises(AmbiguousDay):
        read_day(text, None)
    assert (read_day(text, "mdy"), read_day(text, "dmy")) == (date(2026, 3, 5), date(2026, 5, 3))


def test_a_day_that_reads_one_way_needs_no_order_and_is_never_turned_against_one():
    assert read_day("25/12/2026", None) == read_day("12/25/2026", None) == date(2026, 12, 25)
    assert read_day("25/12/2026", "mdy") is None


def test_a_short_year_that_could_come_first_or_last_is_asked_about():
    with pytest.raises(AmbiguousDay):
        read_day("25.03.26", None)
    assert read_day("25.03.26", "ymd") == date(2025, 3, 26)
    assert read_day("26.03.05", "dmy") == date(2005, 3, 26)


@pytest.mark.parametrize("text", ["3월 25일", "3/25", "25 March"])
def test_a_day_without_a_year_needs_one(text):
    with pytest.raises(MissingYear):
        read_day(text, None)
    assert read_day(text, None, year=2024) == date(2024, 3, 25)


@pytest.mark.parametrize("text", ["", "합계", "4", "2026", "2026-02-30", "13/13/2026", "March 2026", "0001-01-01"])
def test_what_is_no_day_is_none(text):
    assert read_day(text, None) is None


def test_headings_are_compared_without_case_spaces_punctuation_or_width():
    assert list(map(heading_key, ["Deal No.", "ＤＥＡＬ_NO", "야당 1", " # "])) == ["dealno", "dealno", "야당1", "#"]


def test_no_text_breaks_a_reader():
    dice, parts = random.Random(1), [*"0139.,-/ ():+'년월일점²٣e", "2026", "12", "mar", "\0", "오후"]
    for _ in range(10_000):
        text = "".join(dice.choices(parts, k=dice.randint(1, 8)))
        assert isinstance(read_integer(text), int | None)
        with suppress(AmbiguousDay, MissingYear):
            assert isinstance(read_day(text, dice.choice([None, "dmy", "mdy"])), date | None)
