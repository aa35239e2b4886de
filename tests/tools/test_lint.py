import subprocess

from tools.lint.selection import checked_files, type_errors, unchecked_files
from tools.site import ROOT


def test_every_file_that_is_left_unchecked_exists():
    assert [name for name in unchecked_files() if not (ROOT / name).is_file()] == []


def test_a_new_script_is_checked_before_it_is_committed_and_a_listed_one_is_not(tmp_path):
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    for name in (min(name for name in unchecked_files() if name.endswith(".js")), "anywhere/new.js"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert checked_files("*.js", tmp_path) == ["anywhere/new.js"]


def test_of_an_unchecked_script_only_a_syntax_error_is_reported():
    dropped = "old.js(1,2): error TS2345: Wrong.\n  And why."
    kept = [
        "new.js(3,4): error TS2345: Wrong.\n  And why.",
        "old.js(5,6): error TS1005: ')' expected.",
        "error TS18003: No inputs were found in config file.",
    ]
    assert type_errors("\n".join([dropped, *kept, dropped, ""]), {"old.js"}) == kept
