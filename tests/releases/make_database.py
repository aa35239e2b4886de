"""Makes this release's sample database: `python -m tests.releases.make_database`. All its people are simulated.

It refuses to replace a sample, since a released one is the only witness of what that release stored.
"""

import gzip
import os
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import django


def main():
    sample = Path(__file__).with_name(f"{version('mighty-scorekeeper')}.sqlite3.gz")
    if sample.exists():
        raise SystemExit(f"{sample.name} exists. Raise the version in pyproject.toml, and install again.")
    os.environ.pop("MIGHTY_TEST_POSTGRES", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a data folder that is thrown away
    django.setup()
    sample.write_bytes(gzip.compress(import_module("tests.releases.contents").as_backup(), mtime=0))


if __name__ == "__main__":
    main()
