"""Sheets to import, and what a club holds afterwards."""

import random
from datetime import date, timedelta

from django.core.files.base import ContentFile
from django.db.models import Sum

from clubs.jobs import run_job
from clubs.models import Job
from common.tabular.grid import grid_of_text
from scoring.models import Seat
from spreadsheets.reading.history import Choices, Layout
from spreadsheets.reading.sheets import interpret_grid
from spreadsheets.services.imports import import_now
from spreadsheets.services.uploads import upload_sheet

HEADER = "Mina,Joon,Sora,Hyun,Dami"
ROWS = ["4,2,-2,-2,-2", "-3,-3,6,3,-3", "-1,4,-1,-1,-1", "5,5,5,-10,-5", "-4,8,4,-4,-4", "1,1,1,1,-4"]


def undated(*rows, header=HEADER):
    return "\n".join([header, *(ROWS[row] for row in rows)])


def dated(*games, header=HEADER):
    """Each game is its day in March 2025, then its rows."""
    lines = [f"2025-03-{day:02},{ROWS[row]}" for day, *rows in games for row in rows]
    return "\n".join([f"Date,{header}", *lines])


def long_sheet(deals):
    """Ten deals an evening."""
    rows = random.Random(1).choices(ROWS, k=deals)
    return "\n".join([f"Date,{HEADER}", *(f"{date(2010, 1, 1) + timedelta(n // 10)},{r}" for n, r in enumerate(rows))])


def bring(society, text, layout=Layout.CHANGES, **options):
    reading = interpret_grid(grid_of_text(text), Choices(layout))
    return import_now(by=society.by(), reading=reading, filename="scores.csv", **options)


def upload(society, text, encoding="utf-8"):
    return upload_sheet(by=society.by(), file=ContentFile(text.encode(encoding), "scores.csv"))


def run_jobs(*, once=False):
    while jobs := list(Job.objects.filter(task__in=["import", "clear-import"])):
        for job in jobs:
            run_job(job.pk)
        if once:
            return


def totals(club):
    seats = Seat.objects.filter(game__club=club).values_list("player__name")
    return {name: (deals, total) for name, deals, total in seats.annotate(Sum("deals"), Sum("total"))}
