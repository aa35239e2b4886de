"""How anything says no: with every problem at once, each naming its field."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from common.text import Text


@dataclass(frozen=True)
class Problem:
    field: str | None
    code: str
    message: Text
    where: Mapping[str, int] | None = None  # which item of a list, such as {"deal": 3}


class Refusal(Exception):
    """Bad input. Nothing was stored."""

    status = 400

    def __init__(self, *problems: Problem, **extra: Any) -> None:
        super().__init__(" ".join(str(problem.message) for problem in problems))
        self.problems = problems
        self.extra = extra


class Unidentified(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class Missing(Refusal):
    status = 404


class Conflict(Refusal):
    """Good input that no longer fits what is stored."""

    status = 409


class TooLarge(Refusal):
    status = 413


class TooMany(Refusal):
    status = 429


class Problems:
    """Gathers problems, so that the first does not hide the rest."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, field: str | None, code: str, message: Text) -> None:
        self.found.append(Problem(field, code, message))

    def about(self, *fields: str) -> bool:
        return any(problem.field in fields for problem in self.found)

    @contextmanager
    def gathering(self, under: str = "", **where: int) -> Iterator[None]:
        """Keep what the block refuses, naming its fields as parts of `under`."""
        try:
            yield
        except Refusal as refusal:
            for problem in refusal.problems:
                field = ".".join(filter(None, (under, problem.field))) or None
                self.found.append(replace(problem, field=field, where=where or problem.where))

    def refuse_if_any(self) -> None:
        if self.found:
            raise Refusal(*self.found)
