"""Joins and parts a series' people, joins its universities, and undoes each.

The audit trail names a person by a tournament and a rank. A name there would outlast another club's hiding of it.
"""

from collections.abc import Mapping
from typing import Any

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Role
from clubs.names import name_key
from common.inputs import is_whole, read_choice
from common.refusals import Conflict, Missing, Problem, Refusal
from common.text import Text
from series.joining import Joining, Listed
from series.models import Decision
from series.results import Results, find_series

MAX_DECISIONS = 2000

Kind = Decision.Kind
MADE = {
    Kind.JOIN: Action("series_joined", Text("Joined %(one)s and %(other)s as one person in %(name)s.")),
    Kind.PART: Action("series_parted", Text("Parted %(one)s and %(other)s as two people in %(name)s.")),
    Kind.JOIN_TEAMS: Action("series_teams_joined", Text("Joined the university %(one)s to %(other)s in %(name)s.")),
}
UNDONE = Action("series_decision_undone", Text("Undid the decision about %(one)s and %(other)s in %(name)s."))


def decide(*, by: Visit, series_id: int, data: Mapping[str, Any]) -> Decision:
    """`data` holds a `kind`, and two `entries` or two `teams`. Parting takes the first entry from the second."""
    with by.changing(Role.ORGANISER) as club:
        series = find_series(club.pk, series_id)
        kind, joining = read_choice(data.get("kind"), "kind", Kind), Joining(Results(series))
        if len(joining.results.decisions) >= MAX_DECISIONS:
            message = Text("A series has at most %(limit)s decisions.", limit=MAX_DECISIONS)
            raise Refusal(Problem(None, "too_many_decisions", message))
        sides: tuple[object, object]
        if kind is Kind.JOIN_TEAMS:
            sides = _read_teams(joining, data.get("teams"))
        else:
            sides = (_joined if kind is Kind.JOIN else _parted)(*_read_entries(joining, data.get("entries")))
        decision = series.decisions.create(kind=kind, one=sides[0], other=sides[1])
        by.audit(MADE[kind], name=series.name, **_in_the_trail(joining, decision))
        return decision


def undo_decision(*, by: Visit, series_id: int, decision_id: int) -> None:
    with by.changing(Role.ORGANISER) as club:
        series = find_series(club.pk, series_id)
        if (decision := series.decisions.filter(pk=decision_id).first()) is None:
            message = Text("There is no such decision. It may have been undone already.")
            raise Missing(Problem(None, "decision_not_found", message))
        by.audit(UNDONE, name=series.name, **_in_the_trail(Joining(Results(series)), decision))
        decision.delete()


def _read_entries(joining: Joining, value: object) -> list[tuple[int, Listed]]:
    if not isinstance(value, list) or len(value) != 2 or not all(map(is_whole, value)) or value[0] == value[1]:
        raise Refusal(Problem("entries", "bad_entries", Text("Choose two different entries.")))
    found = [(one, listed) for one in value if (listed := joining.find(one))]
    if len(found) < 2:
        message = Text("One of these is no longer in the series. Choose again from its list of people.")
        raise Refusal(Problem("entries", "entry_not_found", message))
    return found


def _joined(one: tuple[int, Listed], other: tuple[int, Listed]) -> tuple[list[int], list[int]]:
    if one[1] is other[1]:
        raise Conflict(Problem(None, "already_joined", Text("These two are already joined.")))
    if one[1].person.has_met(other[1].person):
        message = Text("These two played in the same tournament, so they cannot be one person.")
        raise Conflict(Problem(None, "shared_a_tournament", message))
    return _spelt_alike(*one), _spelt_alike(*other)


def _parted(one: tuple[int, Listed], other: tuple[int, Listed]) -> tuple[list[int], list[int]]:
    if one[1].masked or other[1].masked:
        message = Text("Another club hides this name, and parting its results could give it away.")
        raise Conflict(Problem(None, "hidden_elsewhere", message))
    if one[1] is not other[1]:
        return _spelt_alike(*one), _spelt_alike(*other)
    rest = [entry.id for entry in one[1].person.ranked if entry.id not in (one[0], other[0])]
    return [one[0]], [other[0], *rest]


def _spelt_alike(entry_id: int, listed: Listed) -> list[int]:
    """That entry first, and those that only its spelling holds to it, which a rename would otherwise shake off."""
    entries = {one.id: (one.name_digest, one.team_key) for one in listed.person.entries}
    alike = (one.id for one in listed.person.ranked if entries[one.id] == entries[entry_id])
    return list(dict.fromkeys([entry_id, *alike]))


def _read_teams(joining: Joining, value: object) -> tuple[str, str]:
    given = value if isinstance(value, list) and all(isinstance(one, str) for one in value) else []
    teams = [joining.results.universities[name_key(one)] for one in given]
    if len(teams) != 2 or not set(teams) <= set(joining.teams):
        raise Refusal(Problem("teams", "bad_teams", Text("Choose two of the series' universities.")))
    if teams[0] == teams[1]:
        raise Conflict(Problem(None, "already_joined", Text("These two are already joined.")))
    return teams[0], teams[1]


def _in_the_trail(joining: Joining, decision: Decision) -> dict[str, str]:
    if decision.kind == Kind.JOIN_TEAMS:
        return {"one": decision.one, "other": decision.other}

    def placed(entry_id: int) -> str:
        results = listed.results if (listed := joining.find(entry_id)) else []
        return next((f"{one.tournament} #{one.rank}" for one in results if one.id == entry_id), "…")

    return {"one": placed(decision.one[0]), "other": placed(decision.other[0])}
