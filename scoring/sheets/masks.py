"""What a scorekeeper's link keeps from someone outside the club, once its game is no longer being played."""

import re
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

from django.utils import timezone

from clubs.models import Membership, User
from common.refusals import Forbidden, Problem
from common.text import Text
from scoring.models import Game, Seat
from scoring.sheets.sheet import ScoreSheet, public_name, read_sheet

# Counted from the start, which the holder of a link cannot move. Many a game is never ended.
MAX_GAME_TIME = timedelta(days=1)

_NAMES = frozenset({"name", "players"})
_FREE_TEXT = frozenset({"note", "ruling", "reason"})
_LEFT_OUT = "…"


def is_being_played(game: Game) -> bool:
    return not (game.over or game.locked or _is_past(game))


def link_shows_everything(game: Game, user: User | None) -> bool:
    """A tournament's table knows of no club, so nobody is a member there."""
    if not (game.club_id or game.managed) or is_being_played(game):
        return True
    return bool(user and game.links_club_id and Membership.objects.filter(club=game.club_id, user=user).exists())


def is_masked(game: Game, user: User | None) -> bool:
    return not link_shows_everything(game, user) and Seat.objects.filter(game=game.pk, hidden=True).exists()


def sheet_by_link(game: Game, user: User | None) -> ScoreSheet:
    sheet = read_sheet(game)
    return sheet if link_shows_everything(sheet.game, user) else sheet.in_public()


def require_unmasked(game: Game, user: User | None) -> None:
    if is_masked(game, user):
        raise _members_only()


def require_may_follow(game: Game, again: Game, user: User | None) -> None:
    """Playing again tonight would show the names of an old game. One that arrives late from that evening does not."""
    if _is_past(game) and is_being_played(again):
        require_unmasked(game, user)


class Masks:
    def __init__(self, seats: Iterable[Seat]) -> None:
        self._shown = {seat.name: public_name(seat) for seat in seats}
        self._hidden = [name for name, shown in self._shown.items() if shown != name]

    def document(self, value: Any, key: str = "") -> Any:
        """Any answer of the API, with its names and free text as `ScoreSheet.in_public` has them."""
        if isinstance(value, Mapping):
            return {inner: self.document(one, inner) for inner, one in value.items()}
        if isinstance(value, list | tuple):
            return [self.document(one, key) for one in value]
        if not isinstance(value, str):
            return value
        if key == "message":
            return self._sentence(value)
        return "" if key in _FREE_TEXT else self._shown.get(value, value) if key in _NAMES else value

    def details(self, details: Mapping[str, Any]) -> dict[str, Any]:
        """Of an audit entry. A name that no seat has now is left out, since nothing says whose it was."""
        shown = dict(details)
        for key, value in details.items():
            if key == "names":
                shown[key] = ", ".join(self._shown.get(name, _LEFT_OUT) for name in value.split(", "))
            elif key in _FREE_TEXT:
                shown[key] = _LEFT_OUT if self._hidden else value
            elif isinstance(value, str) and key != "key" and any(map(str.isalpha, value)):
                shown[key] = self._shown.get(value, _LEFT_OUT)
        return shown

    def _sentence(self, sentence: str) -> str:
        if not self._hidden:
            return sentence
        names = "|".join(map(re.escape, sorted(self._hidden, key=len, reverse=True)))
        return re.sub(f"(?<![A-Za-z])({names})(?![A-Za-z])", lambda found: self._shown[found[1]], sentence)


def without_blanks(correction: Mapping[str, Any], stored: Mapping[str, Any]) -> dict[str, Any]:
    """A masked phone sends back the empty note and ruling that it was given, which must not erase the real ones."""
    kept = {key: value for key, value in correction.items() if key != "note" or value}
    if isinstance(record := kept.get("record"), dict) and not record.get("ruling") and stored.get("record"):
        kept["record"] = record | {"ruling": stored["record"].get("ruling", "")}
    return kept


def _is_past(game: Game) -> bool:
    return game.frozen or timezone.now() - game.started_at >= MAX_GAME_TIME


def _members_only() -> Forbidden:
    message = Text("This would show a hidden player's name, and the game is no longer being played. Ask an organiser.")
    return Forbidden(Problem(None, "names_hidden", message))
