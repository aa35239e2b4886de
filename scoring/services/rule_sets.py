"""Keeping a club's named sets of rules."""

from collections.abc import Mapping
from typing import Any

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Club, Role
from common.inputs import is_whole, read_name
from common.refusals import Conflict, Missing, Problem, Problems, Refusal
from common.text import Text
from scoring.engine.options import read_rules, rules_data
from scoring.engine.rules import Rules
from scoring.models import RuleSet

MAX_SETS = 30

CREATED = Action("rule_set_created", Text("Saved the set of rules “%(name)s”."))
EDITED = Action("rule_set_edited", Text("Edited the set of rules “%(name)s”."))
DELETED = Action("rule_set_deleted", Text("Deleted the set of rules “%(name)s”."))

_NO_SUCH_SET = Text("The club has no such set of rules.")


def find_rule_set(club: Club, set_id: int) -> RuleSet:
    if (found := club.rule_sets.filter(pk=set_id).first()) is None:
        raise Missing(Problem(None, "rule_set_not_found", _NO_SUCH_SET))
    return found


def rules_of_set(club: Club, value: object, field: str) -> Rules:
    """For a set that is named in a body, where a wrong id is bad input."""
    for one in club.rule_sets.all():
        if is_whole(value) and one.pk == value:
            return one.rules
    raise Refusal(Problem(field, "rule_set_not_found", _NO_SUCH_SET))


def create_rule_set(*, by: Visit, data: Mapping[str, Any]) -> RuleSet:
    with by.changing(Role.ORGANISER) as club:
        if club.rule_sets.count() >= MAX_SETS:
            message = Text("A club can keep %(most)s sets of rules. Delete one first.", most=MAX_SETS)
            raise Conflict(Problem(None, "too_many_rule_sets", message))
        rule_set = RuleSet(club=club)
        _fill(rule_set, data.get("name"), data.get("rules"))
        by.audit(CREATED, name=rule_set.name)
        return rule_set


def edit_rule_set(*, by: Visit, set_id: int, data: Mapping[str, Any]) -> RuleSet:
    """What `data` leaves out stays as it is."""
    with by.changing(Role.ORGANISER) as club:
        rule_set = find_rule_set(club, set_id)
        before = (rule_set.name, rule_set.rules)
        rules = data.get("rules")
        _fill(rule_set, data.get("name", rule_set.name), rule_set.options if rules is None else rules)
        if (rule_set.name, read_rules(rule_set.options)) != before:
            by.audit(EDITED, name=rule_set.name)
        return rule_set


def delete_rule_set(*, by: Visit, set_id: int) -> None:
    with by.changing(Role.ORGANISER) as club:
        rule_set = find_rule_set(club, set_id)
        rule_set.delete()
        by.audit(DELETED, name=rule_set.name)


def _fill(rule_set: RuleSet, name: object, rules: object) -> None:
    problems = Problems()
    with problems.gathering():
        rule_set.name = read_name(name, "name")
        others = rule_set.club.rule_sets.exclude(pk=rule_set.pk)
        if any(other.name.casefold() == rule_set.name.casefold() for other in others):
            problems.add("name", "name_taken", Text("Another set of rules has this name."))
    with problems.gathering():
        rule_set.options = rules_data(read_rules(rules))
    problems.refuse_if_any()
    rule_set.save()
