"""What a new club's officers should do next. Nothing records a step as done: the club's data shows it."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.utils import timezone

from clubs.access import Visit
from clubs.services.players import roster
from scoring.engine.deal import MIN_PLAYING

# A club that has done without an optional step for this long does not want it.
FADES_AFTER = timedelta(days=30)


class Task(StrEnum):
    PEOPLE = "people"
    GAME = "game"
    INVITE = "invite"
    SEASON = "season"


OPTIONAL = (Task.INVITE, Task.SEASON)


@dataclass(frozen=True)
class NextTask:
    task: Task
    number: int
    out_of: int

    @property
    def is_optional(self) -> bool:
        return self.task in OPTIONAL


def next_task(visit: Visit, *, has_games: bool, skipped: Container[str]) -> NextTask | None:
    club = visit.club
    if not visit.organises or (has_games and timezone.now() - club.created_at > FADES_AFTER):
        return None
    is_done = {
        Task.PEOPLE: lambda: has_games or roster(club).count() >= MIN_PLAYING,
        Task.GAME: lambda: has_games,
        Task.INVITE: lambda: club.memberships.count() > 1 or club.invitations.exists(),
        Task.SEASON: club.seasons.exists,
    }
    tasks = [task for task in Task if visit.owns or task is not Task.INVITE]
    for number, task in enumerate(tasks, 1):
        if task not in skipped and not is_done[task]():
            return NextTask(task, number, len(tasks))
    return None
