"""Checks every script and template that unchecked.txt does not list: `python -m tools.lint [--fix]`.

Scripts get Biome and tsc, which `npm ci --prefix tools/lint` installs. Templates get djLint.
"""

import argparse
import subprocess
import sys

from tools.lint.selection import HERE, checked_files, type_errors, unchecked_files
from tools.site import ROOT

PACKAGES = HERE / "node_modules"


def passes(*command: object) -> bool:
    return subprocess.call(list(map(str, command)), cwd=ROOT) == 0


def types_hold() -> bool:
    command = ["node", str(PACKAGES / "typescript/bin/tsc"), "--project", str(HERE), "--pretty", "false"]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    errors = type_errors(done.stdout, unchecked_files())
    print(*errors, f"tsc found {len(errors)} errors.", sep="\n", flush=True)
    crashed = done.returncode != 0 and not done.stdout
    return not errors and not crashed


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.lint", description=__doc__)
    parser.add_argument("--fix", action="store_true", help="let Biome format the scripts and make its safe fixes")
    fix = ["--write"] if parser.parse_args().fix else []
    if not PACKAGES.is_dir():
        sys.exit("Biome and tsc are not installed. Install Node, then run: npm ci --prefix tools/lint")
    biome = ["node", PACKAGES / "@biomejs/biome/bin/biome", "check", "--config-path", HERE, "--error-on-warnings"]
    results = {
        "Biome": passes(*biome, *fix, *checked_files("*.js")),
        "tsc": types_hold(),
        "djLint": passes(sys.executable, "-m", "djlint", "--lint", *checked_files("*.html")),
    }
    if failed := [tool for tool, passed in results.items() if not passed]:
        sys.exit(f"Failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
