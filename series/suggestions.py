"""Pairs that may be one person, or one university. A masked name is never compared, since a likeness would tell."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations, islice

from clubs.names import name_key, split_label
from series.joining import Joining, Listed
from series.models import Decision

MAX_SUGGESTED = 30
_MAX_ALIKE = 20  # of one likeness, so that the pairs to try stay few
_MIN_LETTERS = 4  # below this, one letter is too much of a name to be a slip
_UNIVERSITY_WORD = re.compile(r"(대학교|대학|대|university|univ\.?)$")


def likely_people(joining: Joining) -> list[tuple[Listed, Listed]]:
    parted = [(set(one.one), set(one.other)) for one in joining.results.decisions if one.kind == Decision.Kind.PART]

    def is_open(one: Listed, other: Listed) -> bool:
        if one.person.has_met(other.person):
            return False
        mine, theirs = ({result.id for result in side.results} for side in (one, other))
        return not any((mine & a and theirs & b) or (mine & b and theirs & a) for a, b in parted)

    people = {one.id: one for one in joining.people if not one.masked}
    same_name = _pairs((_bare(one.name), one.id) for one in people.values())
    near_name = _pairs(((one.team, slip), one.id) for one in people.values() for slip in _slips(one.name))
    pairs = ((people[one], people[other]) for one, other in dict.fromkeys([*same_name, *near_name]))
    return list(islice((pair for pair in pairs if is_open(*pair)), MAX_SUGGESTED))


def likely_teams(joining: Joining) -> list[tuple[str, str]]:
    """Those that differ only in how they write "university". The shorter comes second, as the one to keep."""
    teams = sorted(joining.teams, key=len, reverse=True)
    pairs = _pairs((_UNIVERSITY_WORD.sub("", name_key(team)), index) for index, team in enumerate(teams))
    return [(teams[one], teams[other]) for one, other in islice(pairs, MAX_SUGGESTED)]


def _pairs(keyed: Iterable[tuple[Hashable, int]]) -> Iterator[tuple[int, int]]:
    alike = defaultdict(list)
    for key, number in keyed:
        alike[key].append(number)
    for numbers in alike.values():
        yield from combinations(numbers[:_MAX_ALIKE], 2)


def _bare(name: str) -> str:
    """Without a label, and the same for Kim Mina as for Mina Kim."""
    words = split_label(name)[0].casefold().split()
    return name_key("".join(sorted(words) if name.isascii() else words))


def _slips(name: str) -> list[str]:
    """The name, and the name without each of its letters. Hangul is taken apart, so a slip is one key."""
    letters = unicodedata.normalize("NFD", name_key(split_label(name)[0]))
    shorter = [letters[:at] + letters[at + 1 :] for at in range(len(letters))] if len(letters) >= _MIN_LETTERS else []
    return list(dict.fromkeys([letters, *shorter]))
