"""What a phone knew when it made a change, so that a change that arrives late undoes nobody's work.

A deal has a `version` for that. The rest of a game is in parts, and `Game.touched` has the latest change to each.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from common.inputs import is_key, read_key, read_whole
from common.refusals import Problems
from common.text import Text
from scoring.models import Game, Seat

MAX_PENDING = 100

LENGTH = "length"  # and whether the game was ended by hand
ORDER = "order"


def presence_of(seat: Seat) -> str:
    return f"seat{seat.index}"


def parts_of(game: Game, seats: Sequence[Seat]) -> dict[str, object]:
    order = [seat.index for seat in sorted(seats, key=lambda seat: seat.position)]
    while order and order[-1] == len(order) - 1:  # a newcomer who sits down at the end moves nobody
        order.pop()
    return {LENGTH: (game.stopped, game.length), ORDER: order} | {presence_of(seat): seat.away for seat in seats}


@dataclass(frozen=True)
class Basis:
    revision: int | None = None  # with none, the change is applied whatever has happened
    key: str | None = None  # the change's own
    pending: frozenset[str] = frozenset()  # the keys of the sender's earlier changes, which `revision` lacks

    def has_missed(self, game: Game, part: str) -> bool:
        revision, key = game.touched.get(part, (0, None))
        return self.revision is not None and revision > self.revision and key not in self.pending


def read_basis(data: Mapping[str, Any]) -> Basis:
    if data.get("revision") is None:
        return Basis()
    problems = Problems()
    with problems.gathering():
        revision = read_whole(data["revision"], "revision", 0, 2**31)
    with problems.gathering():
        key = None if data.get("key") is None else read_key(data["key"], "key")
    pending = [] if data.get("pending") is None else data["pending"]
    if not isinstance(pending, list) or len(pending) > MAX_PENDING or not all(map(is_key, pending)):
        problems.add("pending", "bad_pending", Text("List at most %(most)s keys.", most=MAX_PENDING))
    problems.refuse_if_any()
    return Basis(revision, key, frozenset(pending))
