"""Matches the names in a sheet to a club's roster. Namesakes are never taken for one another unasked."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from clubs.models import LABEL_LIMIT, Club, Player
from clubs.services.players import name_key, name_player, roster, survivor
from common.refusals import Problem, Problems
from common.text import Text
from spreadsheets.models import Import, ImportedName
from spreadsheets.reading.history import Person
from spreadsheets.services.repeats import full_name

_LABELLED = re.compile(rf"(.+?) ?\(([^()]{{1,{LABEL_LIMIT}}})\)")
_MOST_COMPARISONS = 50_000  # of a new name with the roster, in search of a misspelling


@dataclass
class Match:
    key: str
    person: Person
    spelling: str
    player: Player | None = None  # unsaved for a new player; None until the user has said which namesake it is
    remembered: bool = False
    suggestions: list[Player] = field(default_factory=list)

    @property
    def in_sheet(self) -> str:
        return full_name(self.person)


def match_names(club: Club, people: Mapping[str, Person], chosen: Mapping[str, str]) -> list[Match]:
    """`chosen` has, by key, the full name of a player on the roster or of a new one."""
    players = list(roster(club))
    exact = {name_key(player): player for player in players}
    namesakes = defaultdict(list)
    for player in players:
        namesakes[name_key(player.name)].append(player)
    memory = _memory(club)
    in_sheet = Counter(name_key(full_name(person)) for person in people.values())
    matches = []
    for key, person in people.items():
        name = name_key(full_name(person))
        twin = in_sheet[name] > 1
        match = Match(key, person, f"{name}\n{name_key(key)}" if twin else name)
        rivals = [one for one in namesakes.get(name, ()) if name_key(one) not in in_sheet]
        if key in chosen:
            match.player = exact.get(name_key(chosen[key])) or _new(club, person, chosen[key])
        elif match.spelling in memory:
            match.player, match.remembered = survivor(memory[match.spelling]), True
        elif not twin and not rivals:
            match.player = exact.get(name) or _new(club, person, full_name(person))
        if match.player is None:
            match.suggestions = namesakes.get(name_key(person.name), [])
        matches.append(match)
    return matches


def suggest(club: Club, matches: Sequence[Match]) -> None:
    """For each new name, who on the roster it may be: a misspelling, or a given name without its family name."""
    taken = {match.player.pk for match in matches if match.player}
    free = {name_key(player): player for player in roster(club) if player.pk not in taken}
    new = [match for match in matches if match.player and not match.player.pk]
    for match in new[: _MOST_COMPARISONS // max(len(free), 1)]:
        name = name_key(match.player)
        close = [other for other in free if name in other or other in name] + get_close_matches(name, free, cutoff=0.65)
        match.suggestions = [free[other] for other in dict.fromkeys(close)][:3]


def name_problems(matches: Sequence[Match], seatings: Callable[[], Iterable[Sequence[str]]]) -> list[Problem]:
    problems = Problems()
    for match in matches:
        where = f"names.{match.key}"
        if match.player is None:
            message = Text(
                "Say which %(name)s this is. Give a new player a label in brackets, such as the entry year.",
                name=match.in_sheet,
            )
            problems.add(where, "which_namesake", message)
        elif not match.player.pk:
            faults = Problems()
            with faults.gathering():
                name_player(match.player, {}, ())
            for fault in faults.found:
                problems.add(where, fault.code, fault.message)
    players = {match.key: name_key(match.player) for match in matches if match.player}
    if len(set(players.values())) < len(players):
        by_key = {match.key: match for match in matches}
        for first, second in _seated_twice(players, seatings()):
            names = {"one": by_key[first].in_sheet, "other": by_key[second].in_sheet}
            message = Text("%(one)s and %(other)s are in one game, so they cannot be the same player.", **names)
            problems.add(f"names.{second}", "seated_twice", message)
    return problems.found


def keep_names(source: Import, matches: Sequence[Match]) -> None:
    """Two spellings of one new name make one player."""
    players: dict[str, Player] = {}
    rows = []
    for match in matches:
        assert match.player
        player = players.setdefault(name_key(match.player), match.player)
        copied = {name: getattr(player, name) for name in ("name", "label", "status", "hidden")}
        who = {"key": match.key, "spelling": match.spelling, "seat_name": str(player), "player_id": player.pk}
        rows.append(ImportedName(source=source, **who, **copied))
    ImportedName.objects.bulk_create(rows)


def _seated_twice(players: Mapping[str, str], seatings: Iterable[Sequence[str]]) -> list[tuple[str, str]]:
    pairs = set()
    for keys in seatings:
        first: dict[str, str] = {}
        pairs |= {(first[players[k]], k) for k in keys if k in players and first.setdefault(players[k], k) != k}
    return sorted(pairs)


def _new(club: Club, person: Person, text: str) -> Player:
    name, label = person.name, person.label
    if text != full_name(person) or not label:
        name, label = (found[1], found[2]) if (found := _LABELLED.fullmatch(text)) else (text, "")
    status = person.status if person.status in Player.Status.values else Player.Status.REGULAR
    return Player(club=club, name=name, label=label, status=status, hidden=person.hidden)


def _memory(club: Club) -> dict[str, Player]:
    """An import is often undone because a name was matched wrongly, so only those that stand are believed."""
    names = ImportedName.objects.filter(source__club=club, source__state=Import.State.DONE).select_related("player")
    return {name.spelling: name.player for name in names.order_by("pk") if name.player}
