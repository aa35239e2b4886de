"""Clears away what an import no longer needs: its files, and games that it will never show."""

import shutil
import time
from datetime import timedelta
from functools import partial
from pathlib import Path

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from clubs.jobs import Task
from common.text import Text
from scoring.services.bulk import delete_some_unpublished
from spreadsheets.models import Fingerprints, Import, ImportedGame, uploads
from spreadsheets.services.packing import pack_text
from spreadsheets.services.storing import PAUSE_SECONDS

SLICE_SECONDS = 3.0  # after which a job gives way to the others
ROWS_AT_ONCE = 1000
PREVIEW_LASTS = timedelta(days=1)
SILENCE = timedelta(minutes=10)  # after which a command is taken for dead

State = Import.State
_OVER = (State.UNDONE, State.FAILED)


def give_up(source: Import, why: Text, *, states: tuple[str, ...] = Import.UNFINISHED) -> bool:
    """Says whether it was still in one of those states."""
    with transaction.atomic():
        unfinished = Import.objects.filter(pk=source.pk, state__in=states)
        if given_up := unfinished.update(state=State.FAILED, failure=pack_text(why), preview={}):
            clear_soon(source)
    return bool(given_up)


def clear_soon(source: Import) -> None:
    Fingerprints.objects.filter(source=source).delete()
    remove_files(source)
    CLEAR.request(source.pk)


def remove_files(source: Import) -> None:
    transaction.on_commit(partial(shutil.rmtree, source.folder, ignore_errors=True))


def clear(import_id: int) -> None:
    until = time.monotonic() + SLICE_SECONDS
    source = Import.objects.filter(pk=import_id, state__in=_OVER).first()
    while source and delete_some_unpublished(source.its_games(), rows=ROWS_AT_ONCE):
        if time.monotonic() >= until:
            CLEAR.request(import_id)
            return
        time.sleep(PAUSE_SECONDS)


def forget_unfinished(_: int = 0) -> None:
    """Gives up on previews that nobody came back to and on commands that were killed, and removes stray files."""
    now = timezone.now()
    unfinished = Import.objects.filter(state__in=Import.UNFINISHED).defer("preview")
    stale = Q(touched_at__lt=now - PREVIEW_LASTS) | Q(by_command=True, touched_at__lt=now - SILENCE)
    for source in unfinished.filter(stale):
        give_up(source, Text("This import was left unfinished. Import the sheet again."))
    for pk in ImportedGame.objects.filter(source__state__in=_OVER).values_list("source", flat=True).distinct():
        CLEAR.request(pk)
    in_use = set(unfinished.values_list("key", flat=True))
    for folder in uploads().glob("*"):
        if folder.name not in in_use and _age(folder) > SILENCE.total_seconds():  # a younger one may be arriving
            shutil.rmtree(folder, ignore_errors=True)
    if in_use:
        TIDY.request(0)


def leave_nothing(instance: Import, **signal: object) -> None:
    """As its club is deleted. Hidden games have no club to go with."""
    Import.objects.filter(pk=instance.pk).update(state=State.FAILED)  # waits for a job that is adding to them
    while delete_some_unpublished(instance.its_games(), rows=10 * ROWS_AT_ONCE):
        pass
    remove_files(instance)


def _age(folder: Path) -> float:
    try:
        return time.time() - folder.stat().st_mtime
    except FileNotFoundError:
        return 0


CLEAR = Task("clear-import", clear)
TIDY = Task("tidy-imports", forget_unfinished, delay=timedelta(minutes=15), catch_up=forget_unfinished)
