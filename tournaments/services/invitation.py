"""Reads the settings that make up a tournament's invitation."""

from collections.abc import Callable

from clubs.names import name_key
from common.inputs import MAX_NAME_LENGTH, is_whole, read_text, read_whole
from common.refusals import Problem, Refusal
from common.text import Text
from tournaments.models import MAX_ENTRANTS, MAX_NOTICE_LENGTH

MAX_UNIVERSITIES = 200
MAX_FEE = 10**9


def _read_notice(value: object, field: str) -> str:
    lines = value.splitlines() if isinstance(value, str) else [value]
    notice = "\n".join(read_text(line, field, limit=MAX_NOTICE_LENGTH) for line in lines).strip()
    if len(notice) > MAX_NOTICE_LENGTH:
        raise Refusal(Problem(field, "too_long", Text("Use at most %(limit)s characters.", limit=MAX_NOTICE_LENGTH)))
    return notice


def _read_fee(value: object, field: str) -> str:
    return str(read_whole(value, field, 0, MAX_FEE)) if is_whole(value) else read_text(value, field)


def _read_capacity(value: object, field: str) -> int | None:
    return None if value is None else read_whole(value, field, 1, MAX_ENTRANTS)


def _read_universities(value: object, field: str) -> list[str]:
    """In the director's order. Of two spellings of one university, the first is kept."""
    if value is None:
        return []
    if not isinstance(value, list) or len(value) > MAX_UNIVERSITIES:
        message = Text("List at most %(most)s universities.", most=MAX_UNIVERSITIES)
        raise Refusal(Problem(field, "bad_universities", message))
    spellings: dict[str, str] = {}
    for one in value:
        if name := read_text(one, field, limit=MAX_NAME_LENGTH):
            spellings.setdefault(name_key(name), name)
    return list(spellings.values())


READERS: dict[str, Callable[[object, str], object]] = {
    "venue": read_text,
    "notice": _read_notice,
    "contact": read_text,
    "fee": _read_fee,
    "capacity": _read_capacity,
    "universities": _read_universities,
}
