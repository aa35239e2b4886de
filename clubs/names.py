"""Says which of a club's players a typed name means. It reads the players that it is given, and no database."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from clubs.models import MAX_LABEL_LENGTH, Player
from common.inputs import MAX_NAME_LENGTH

_LABELLED = re.compile(rf"(.+?) ?[(（\[]([^()（）\[\]]{{1,{MAX_LABEL_LENGTH}}})[)）\]]")
_YEAR_WORD = re.compile(r"(?<=\d)(학번|기)$")


def name_key(name: object) -> str:
    """Two players whose full names have the same key could not be told apart."""
    return "".join(str(name).casefold().split())


def split_label(typed: str) -> tuple[str, str]:
    """The name and the label of "Mina (24)"."""
    found = _LABELLED.fullmatch(typed)
    if found and (label := found[2].strip()) and len(f"{found[1]} ({label})") <= MAX_NAME_LENGTH:
        return found[1], label
    return typed, ""


class Names:
    """The one lookup for a typed name. A name that was merged away leads to the player who was kept."""

    def __init__(self, players: Iterable[Player]) -> None:
        """Takes those who were merged away too."""
        by_id = {player.pk: player for player in players}
        self.roster = {name_key(player): player for player in by_id.values() if not player.merged_into_id}
        self._spelt: defaultdict[str, list[Player]] = defaultdict(list)
        self._named: defaultdict[tuple[str, str], list[Player]] = defaultdict(list)
        for player in by_id.values():
            kept = player
            while kept.merged_into_id in by_id:
                kept = by_id[kept.merged_into_id]
            self._spelt[name_key(player)].append(kept)
            name, label = _keys(player.name, player.label) if player.label else _keys(*split_label(player.name))
            for way in {(name, label), (name, ""), _keys(name + label, "")}:
                self._named[way].append(kept)

    def spelt(self, typed: str) -> list[Player]:
        """Who has exactly this full name, or else had it before a merge."""
        if player := self.roster.get(name_key(typed)):
            return [player]
        return _each_once(self._spelt.get(name_key(typed), []))

    def could_be(self, typed: str) -> list[Player]:
        """Without a label, everyone of that name. With one, only who has that label: another is another person."""
        return _each_once(self.spelt(typed) + self._named.get(_keys(*split_label(typed)), []))

    def meant_by(self, typed: str) -> list[Player]:
        """None is a new player, and several are a question. Mina beside Mina (24) has no other name to be typed by."""
        player = self.roster.get(name_key(typed))
        return [player] if player else self.could_be(typed)

    def unused(self, typed: str) -> str:
        """The name for a new player, with a number for a label if it would otherwise mean someone else."""
        name = split_label(typed)[0][: MAX_NAME_LENGTH - len(" (999)")]
        numbered = (f"{name} ({number})" for number in count(2))
        return next(one for one in numbered if not self.could_be(one)) if self.could_be(typed) else typed


class HiddenNames:
    """Tells which typed names are a hidden player's, whatever label they are given. In doubt it hides."""

    def __init__(self, players: Iterable[Player]) -> None:
        """Takes a club's hidden players, including those who were merged away."""
        self._players = list(players)
        self._names = Names(self._players)

    def __bool__(self) -> bool:
        return bool(self._players)

    def player_id(self, typed: str) -> int | None:
        found = self._names.could_be(typed) or self._names.could_be(split_label(typed)[0])
        return found[0].pk if found else None


def _keys(name: str, label: str) -> tuple[str, str]:
    """25 and 25학번 are one label, in brackets or not."""
    return _YEAR_WORD.sub("", name_key(name)), _YEAR_WORD.sub("", name_key(label))


def _each_once(players: list[Player]) -> list[Player]:
    return list(dict.fromkeys(players))
