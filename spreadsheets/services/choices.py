"""What the user has said about an uploaded sheet, checked, and kept as JSON."""

from collections.abc import Collection, Mapping
from typing import Any

from clubs.access import Visit
from common.inputs import quoted, read_choice, read_text
from common.refusals import Problem, Problems, Refusal
from common.text import Text
from scoring.engine.options import read_rules, rules_data
from spreadsheets.models import Import
from spreadsheets.reading.columns import ROLES
from spreadsheets.reading.history import Choices, Layout
from spreadsheets.services.imports import read_import_day


def reader_choices(source: Import) -> Choices:
    kept = source.choices
    layout = Layout(kept["layout"]) if kept.get("layout") else None
    roles = {int(index): role for index, role in kept.get("roles", {}).items()}
    return Choices(layout, roles, kept.get("answers", {}), read_rules(kept["rules"]))


def for_the_reader(choices: Mapping[str, Any]) -> dict[str, Any]:
    """Those that the sheet must be read again for."""
    return {name: value for name, value in choices.items() if name != "names" and value}


def take_choices(by: Visit, source: Import, data: Mapping[str, Any]) -> None:
    """Sets them on the import, without saving. Whatever `data` leaves out stays as it was."""
    preview, choices = source.preview, dict(source.choices)
    problems = Problems()
    with problems.gathering():
        if data.get("day") is not None:
            source.day = read_import_day(by, data["day"])
    with problems.gathering():
        if data.get("rules") is not None:
            choices["rules"] = rules_data(read_rules(data["rules"]))
    with problems.gathering():
        if "layout" in data:
            choices["layout"] = read_choice(data["layout"], "layout", Layout).value if data["layout"] else None
    options: dict[str, Mapping[str, Collection[str] | None]] = {
        "roles": {str(column["index"]): ROLES for column in preview["columns"]},
        "answers": {question["code"]: question["options"] for question in preview["asked"]},
        "names": {person["key"]: None for person in preview["people"]},
    }
    for field, allowed in options.items():
        choices[field] = _merged(choices.get(field, {}), data.get(field), field, allowed, problems)
    if layout := choices["answers"].pop("layout", None):
        choices["layout"] = layout
    with problems.gathering():
        if (worksheet := read_text(data.get("worksheet"), "worksheet")) and worksheet != preview["worksheet"]:
            _require_among(worksheet, "worksheet", preview["worksheets"])
            choices = {"worksheet": worksheet, "rules": choices["rules"]}  # the rest was said of another sheet
    problems.refuse_if_any()
    source.choices = choices


def _merged(
    kept: Mapping[str, str],
    given: object,
    field: str,
    allowed: Mapping[str, Collection[str] | None],
    problems: Problems,
) -> dict[str, str]:
    """An empty value takes a choice back."""
    if given is not None and not isinstance(given, dict):
        problems.add(field, "not_an_object", Text("This must be a JSON object."))
    merged = dict(kept)
    for key, value in given.items() if isinstance(given, dict) else ():
        with problems.gathering():
            if key not in allowed and key not in kept:
                message = Text("The preview has no “%(key)s”.", key=quoted(key))
                raise Refusal(Problem(field, "unknown_key", message))
            if text := read_text(value, f"{field}.{key}"):
                _require_among(text, f"{field}.{key}", allowed.get(key, [kept.get(key, "")]))
                merged[key] = text
            else:
                merged.pop(key, None)
    return merged


def _require_among(value: str, field: str, options: Collection[str] | None) -> None:
    if options is not None and value not in options:
        raise Refusal(Problem(field, "bad_choice", Text("Choose from: %(all)s.", all=", ".join(options))))
