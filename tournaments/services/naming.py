"""Reads an entrant's name and university, and names several entrants on the record."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from clubs.names import name_key
from common.inputs import MAX_NAME_LENGTH, read_name, read_text
from common.refusals import Problem, Problems, Refusal
from common.text import Text
from tournaments.models import Entrant, Tournament

MAX_NAMES_TOLD = 5

Spellings = dict[str, str]  # of universities, by their `name_key`


def spellings_of(tournament: Tournament, teams: Iterable[str]) -> Spellings:
    """Those in use, and the director's list."""
    return {name_key(team): team for team in (*set(teams), *tournament.universities)}


def read_entrant(
    tournament: Tournament, data: Mapping[str, Any], spellings: Spellings, *, from_the_list: bool = False
) -> Entrant:
    problems = Problems()
    with problems.gathering():
        name = read_name(data.get("name"), "name")
    with problems.gathering():
        team = read_university(tournament, data.get("team"), spellings, from_the_list=from_the_list)
    problems.refuse_if_any()
    return Entrant(tournament=tournament, name=name, team=team)


def read_university(tournament: Tournament, value: object, spellings: Spellings, *, from_the_list: bool) -> str:
    """It keeps the spelling that it first had, or its players would not be kept apart."""
    typed = read_text(value, "team", limit=MAX_NAME_LENGTH)
    team = spellings.setdefault(name_key(typed), typed)
    if from_the_list and tournament.universities and team not in tournament.universities:
        message = Text("Choose from: %(all)s.", all=", ".join(tournament.universities))
        raise Refusal(Problem("team", "unknown_university", message))
    return team


def key_of(entrant: Entrant) -> tuple[str, str]:
    """Two entrants with the same key could not be told apart."""
    return name_key(entrant.name), name_key(entrant.team)


def about_many(entrants: Sequence[Entrant]) -> dict[str, Any]:
    """The details of a step that can concern a whole university."""
    names = [one.name for one in entrants[:MAX_NAMES_TOLD]] + [f"… ({len(entrants)})"] * (
        len(entrants) > MAX_NAMES_TOLD
    )
    return {"names": ", ".join(names), "entrants": [one.pk for one in entrants]}
