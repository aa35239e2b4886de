"""Reads a cell's text as a number, a day or a heading, however it was spelled. It never guesses."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal

Order = Literal["dmy", "mdy", "ymd"]

_SIGNS = str.maketrans(dict.fromkeys("−–—‒‐‑―ㅡ\u1173", "-") | {"’": "'"})
_BLANKS = {"", "n/a", "na", "n.a.", "null", "none", "nan", "x", "×", ".", "·", "/", "없음", "불참", "쉼", "휴식"}
_UNIT = re.compile(r"\s*(?:점|판|장|pts?\.?|points?)$")
_SIGNED = re.compile(r"([+-]?) ?([\d.,' ]+)|([\d.,' ]+)(-)|\( ?([\d.,' ]+)\)", re.ASCII)
_PLAIN = re.compile(r"(\d+)(?:[.,](0*))?", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]0+)?", re.ASCII)
_SCIENTIFIC = re.compile(r"[+-]?\d(?:\.\d{1,14})?e\+?0?\d", re.ASCII)

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAY = re.compile(
    r"\(\s*[월화수목금토일]\s*\)|[월화수목금토일]요일|(?<=[일. ])[월화수목금토]$|(?<=[일.]) 일$"
    r"|\(?\b(?:mon|tue|tues|wed|wednes|thu|thur|thurs|fri|sat|satur|sun)(?:day)?\b\.?\)?"
)
_TIME = re.compile(
    r"(?:(?<=\d)t|\s)(?:(?:오전|오후|am|pm)\s*)?\d{1,2}"
    r"(?::\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s*[ap]\.?m\.?)?|\s*[ap]m|시(?:\s*\d{1,2}분)?(?:\s*\d{1,2}초)?)"
    r"\s*(?:z|utc|gmt|kst)?(?:[+-]\d\d(?::?\d\d)?)?$"
)
_KOREAN = re.compile(r"(?:'?(\d{4}|\d\d)\s*년)?\s*(\d{1,2})\s*월\s*(\d{1,2})\s*일?", re.ASCII)
_NUMERIC = re.compile(r"'?(\d{1,4})\s*([-./ ])\s*(\d{1,2})(?:\s*[-./ ]\s*(\d{1,4}))?\.?", re.ASCII)


class AmbiguousDay(ValueError):
    """More than one order fits, and they differ. With a two-digit year, "ymd" may be the one that was meant."""


class MissingYear(ValueError):
    """A day and a month, of no known year."""


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_SIGNS).casefold().strip()


def heading_key(text: str) -> str:
    """“Deal No.” and “ＤＥＡＬ_NO” are both “dealno”. A heading of signs alone, such as “#”, keeps them."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return "".join(filter(str.isalnum, text)) or "".join(text.split())


@lru_cache(maxsize=4096)
def is_blank(text: str) -> bool:
    """Nothing, or what people write for nothing. An error such as #N/A is not blank: a value is missing."""
    return _folded(text).strip("-") in _BLANKS


@lru_cache(maxsize=4096)
def read_integer(text: str) -> int | None:
    if len(text) > 30 or any(unicodedata.category(letter) == "No" for letter in text):  # 4² is not 42
        return None
    text = _UNIT.sub("", _folded(text).removeprefix("'"))
    if _SCIENTIFIC.fullmatch(text):
        return int(float(text)) if float(text).is_integer() else None
    if not (found := _SIGNED.fullmatch(text)):
        return None
    size = _unsigned((found[2] or found[3] or found[5]).strip())
    return -size if size and (found[1] == "-" or found[2] is None) else size


def _unsigned(text: str) -> int | None:
    if grouped := _GROUPED.fullmatch(text):
        if grouped[1] == "." and text.count(".") == 1 and "," not in text:
            return None  # 1.234 and 4.000 are thousands in some countries and decimals in others
        return int(re.split("[.,]", text.replace(grouped[1], ""))[0])
    return int(plain[1]) if (plain := _PLAIN.fullmatch(text)) else None


@lru_cache(maxsize=4096)
def read_day(text: str, order: Order | None = None, *, year: int | None = None) -> date | None:
    """`order` settles 03/05/2026 and 26.3.19, and `year` completes a day that has none. None if it is no day."""
    if len(text) > 80:
        return None
    text = _TIME.sub("", _WEEKDAY.sub(" ", _folded(text)).strip()).strip(" ,")
    if found := re.fullmatch(r"(\d{4}|\d\d)(\d\d)(\d\d)", text, re.ASCII):
        return _day(found[1], found[2], found[3], year)
    if found := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", text, re.ASCII):
        serial = int(found[1])  # Excel's count of days, believed from 1970 to 2099
        return date(1899, 12, 30) + timedelta(serial) if 25_569 <= serial <= 73_050 else None
    if found := _KOREAN.fullmatch(text):
        return _day(found[1], found[2], found[3], year)
    if found := _NUMERIC.fullmatch(text):
        return _numeric_day(found[1], found[2], found[3], found[4], order, year)
    return _named_day(text, year)


def _numeric_day(
    first: str, mark: str, second: str, last: str | None, order: Order | None, year: int | None
) -> date | None:
    year_first = _day(first, second, last, None) if last else None
    if len(first) > 2:
        return year_first
    if last is None:  # tried in a leap year, so that what is no day at all is not asked about
        if not (_day(None, first, second, 2000) or _day(None, second, first, 2000)):
            return None
        if year is None:
            raise MissingYear(f"{first}{mark}{second}")
    readings = {"dmy": _day(last, second, first, year), "mdy": _day(last, first, second, year)}
    fitting = {day for day in readings.values() if day}
    if not fitting:
        return year_first
    if order == "ymd":
        if year_first:
            return year_first
    elif order:
        return readings[order]
    if year_first and last:
        # 26.3.5 is how Koreans shorten a date. It could as well end with the year, unless that is long ago.
        if mark != "/" and int(first) > 12 and int(last) < int(first) - 10 and int(last) < 13:
            return year_first
        fitting.add(year_first)
    if len(fitting) > 1:
        raise AmbiguousDay(mark.join(filter(None, (first, second, last))))
    return fitting.pop()


def _named_day(text: str, year: int | None) -> date | None:
    parts = re.findall(r"[0-9]+|[^\s0-9,./'-]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b", " ", text))
    words = [part for part in parts if not re.fullmatch("[0-9]+", part)]
    numbers = [part for part in parts if part not in words]
    if len(words) != 1 or len(words[0]) < 3 or len(numbers) not in (1, 2):
        return None
    month = next((str(n) for n, name in enumerate(_MONTHS.split(), 1) if name.startswith(words[0])), None)
    if month is None:
        return None
    if len(numbers) == 1:
        return _day(None, month, numbers[0], year)
    day, written_year = sorted(numbers, key=lambda number: len(number) > 2)
    return _day(written_year, month, day, year)


def _day(written_year: str | None, month: str, day: str, year: int | None) -> date | None:
    if len(day) > 2 or len(month) > 2 or (written_year and len(written_year) not in (2, 4)):
        return None
    if written_year:
        year = int(written_year)
        if len(written_year) == 2:
            year += 2000 if year < 70 else 1900
    if year is None:
        if _day(None, month, day, 2000):
            raise MissingYear(f"{month}/{day}")
        return None
    with suppress(ValueError):
        return date(year, int(month), int(day)) if 1900 <= year <= 2200 else None
    return None
