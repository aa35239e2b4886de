"""A Python program written against a release keeps working."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from common.moved import MODULES, NAMES
from tests.releases.python_names import describe
from tools.site import ROOT

RELEASES = sorted(Path(__file__).parent.glob("*-python.json"))


def breaks(path, was, now):
    """How `now` fails a caller who relies on `was`. Both are as `describe` gives them."""
    for member, described in was.get("members", {}).items():
        if member not in now.get("members", {}):
            yield f"{path}.{member} is gone"
        else:
            yield from breaks(f"{path}.{member}", described, now["members"][member])
    old, new = was.get("arguments", []), now.get("arguments", [])
    in_order, new_in_order = ([one.rstrip("=") for one in both if ":" not in one] for both in (old, new))
    if new_in_order[: len(in_order)] != in_order:
        yield f"{path} no longer takes {in_order} in that order"
    taken, still = ({one.strip(":="): one.endswith("=") for one in both} for both in (old, new))
    yield from (f"{path} no longer takes {name}" for name in taken.keys() - still.keys())
    for name, is_optional in still.items():
        if "arguments" in was and not is_optional and taken.get(name, True):
            yield f"{path} now needs {name}"


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_every_released_name_is_importable_by_its_old_path_and_takes_its_old_arguments(release):
    found = []
    for module, names in json.loads(release.read_text(encoding="utf-8")).items():
        for name, was in names.items():
            if hasattr(import_module(module), name):
                found += breaks(f"{module}.{name}", was, describe(getattr(import_module(module), name)))
            else:
                found.append(f"{module}.{name} is gone")
    assert found == []


@pytest.mark.parametrize(
    ("now", "fault"),
    [
        (lambda game, *, by, note="", more=None: None, []),
        (lambda game, *, by, note="", more: None, ["f now needs more"]),
        (lambda game, *, by, note: None, ["f now needs note"]),
        (lambda game, *, by: None, ["f no longer takes note"]),
        (lambda *, game, by, note="": None, ["f no longer takes ['game'] in that order"]),
    ],
)
def test_a_change_that_would_break_a_caller_is_noticed(now, fault):
    assert list(breaks("f", describe(lambda game, *, by, note="": None), describe(now))) == fault


def test_an_old_path_is_the_very_same_module_and_no_old_name_is_used_for_something_else():
    assert all(import_module(old) is import_module(new) for old, new in MODULES.items())
    assert [(module, old) for module in NAMES for old in NAMES[module] if old in vars(import_module(module))] == []


def test_old_names_of_the_engine_and_the_draws_need_no_django():
    program = (
        "import sys; from scoring.engine.deal import MOST_SEATS; from tournaments.draw.formats import Kind;"
        "print(MOST_SEATS, Kind.SWISS, 'django' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert printed.split() == ["10", "swiss", "False"]
