"""Brings the Korean catalogues up to date with the source and compiles them, or with --check says what is amiss.

Needs GNU gettext.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
CATALOGUES = ROOT / "mighty_site/locale/ko/LC_MESSAGES"
NOT_SOURCE = ("tests", "tools", "benchmarks", "docs")

_EXTRACT = """
import django
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands.makemessages import Command
settings.configure(USE_I18N=True, LOCALE_PATHS=["locale"])
django.setup()
Command.xgettext_options = [*Command.xgettext_options, "--keyword=Text"]
call_command(Command(), locale=["ko"], verbosity=0)
"""
# Read here because xgettext loses its place in JavaScript's template strings.
_STRING = r'"((?:[^"\\]|\\.)*)"'
_SCRIPT_CALL = re.compile(rf"\bt\(\s*{_STRING}|\btn\(\s*{_STRING},\s*{_STRING}")
_GAP = re.compile(r"%\(\w+\)s")

Sentences = dict[str, str]  # each English sentence, and its plural if it has one


def server_sentences() -> Sentences:
    with tempfile.TemporaryDirectory() as folder:
        for source in ROOT.iterdir():
            if source.name == "templates" or ((source / "__init__.py").exists() and source.name not in NOT_SOURCE):
                shutil.copytree(source, Path(folder, source.name), ignore=shutil.ignore_patterns("locale", "static"))
        subprocess.run([sys.executable, "-c", _EXTRACT], cwd=folder, check=True)
        found = polib.pofile(str(Path(folder, "locale/ko/LC_MESSAGES/django.po")))
    return {entry.msgid: entry.msgid_plural for entry in found}


def script_sentences() -> Sentences:
    scripts = sorted((ROOT / "mighty_site/static/js").rglob("*.js"))
    calls = (call for script in scripts for call in _SCRIPT_CALL.findall(script.read_text(encoding="utf-8")))
    return {plain or one: many for plain, one, many in calls}


def korean(entry: polib.POEntry) -> str:
    return entry.msgstr_plural.get(0, "") if entry.msgid_plural else entry.msgstr


def faults(domain: str, sentences: Sentences | None = None) -> Iterator[str]:
    """Without `sentences`, only what can be told from the catalogue itself."""
    catalogue = polib.pofile(str(CATALOGUES / f"{domain}.po"))
    if sentences is not None:
        listed = {entry.msgid: entry.msgid_plural for entry in catalogue}
        yield from (f"out of step with the source: {text}" for text, _ in sentences.items() ^ listed.items())
    for entry in catalogue:
        if not entry.translated():
            yield f"not translated: {entry.msgid}"
        elif set(_GAP.findall(korean(entry))) != set(_GAP.findall(entry.msgid_plural or entry.msgid)):
            yield f"its gaps differ: {entry.msgid}"
    if (CATALOGUES / f"{domain}.mo").read_bytes() != catalogue.to_binary():
        yield f"{domain}.mo was not compiled from {domain}.po"


def update(domain: str, sentences: Sentences) -> None:
    """Sorted and without line numbers, so that a catalogue changes only when a sentence does."""
    known = {entry.msgid: korean(entry) for path in CATALOGUES.glob("*.po") for entry in polib.pofile(str(path))}
    if (path := CATALOGUES / f"{domain}.po").exists():
        known |= {entry.msgid: korean(entry) for entry in polib.pofile(str(path)) if korean(entry)}
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {
        "Language": "ko",
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=1; plural=0;",
    }
    for one, many in sorted(sentences.items()):
        text = known.get(one, "")
        catalogue.append(
            polib.POEntry(msgid=one, msgid_plural=many, msgstr_plural={0: text})
            if many
            else polib.POEntry(msgid=one, msgstr=text)
        )
    catalogue.save(str(path))
    catalogue.save_as_mofile(str(path.with_suffix(".mo")))


def main(arguments: list[str]) -> int:
    found = []
    for domain, sentences in (("django", server_sentences()), ("djangojs", script_sentences())):
        if arguments != ["--check"]:
            update(domain, sentences)
        found += [f"{domain}.po: {fault}" for fault in faults(domain, sentences)]
    print("\n".join(found) or "Every sentence is translated.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
