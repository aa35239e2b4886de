"""Rounds without repeat meetings: construct first, search after."""

from collections.abc import Callable, Sequence
from copy import copy, deepcopy
from itertools import combinations
from math import comb

import numpy as np

from tournaments.draw.designs import design
from tournaments.draw.dice import Dice
from tournaments.draw.field import Field, Numbers, Seating, at_larger_tables
from tournaments.draw.fixed import added_cost, gathered, is_gathered
from tournaments.draw.search import REPEAT, TEAM, UNEVEN, Cost, Heat, Search, pair_costs
from tournaments.draw.sizes import TABLE

LOOK_AHEAD = 10  # rounds searched together
ROOMY = 30  # players for each round, above which no round can get in the way of a later one
STEPS = 16_000
TRIES = 3  # at drawing the rounds one by one, before they are searched together
# Where repeats come first, a turn at a larger table counts for less and less.
POLISH = [Heat(120, 300), Heat(10, 15)]
ANNEAL = [Heat(noise, 4 * noise) for noise in (200, 300, 260, 230, 200, 180, 160)] + POLISH
# Where turns come first, one counts for more and more, until it outweighs any repeats.
EVEN_POLISH = [Heat(120, 1_500), Heat(120, 4_000), Heat(10, UNEVEN)]
EVEN_ANNEAL = [
    *map(Heat, (200, 300, 260, 230, 200, 180, 160), (800, 1_200, 1_400, 1_600, 2_000, 2_500, 3_500)),
    *EVEN_POLISH[1:],
]


def rounds_together(field: Field, played: int, left: int) -> int:
    return 1 if len(field.sizes) == 1 or field.count > ROOMY * (played + left) else min(left, LOOK_AHEAD)


def next_rounds(
    field: Field, history: Sequence[Seating], left: int, dice: Dice, steps: int, progress: Callable[[float], None]
) -> list[Seating]:
    """The first few of `left` rounds, in players' ids. `field` must already know `history`."""
    if len(field.sizes) == 1:
        return [field.named(field.dealt(dice))]
    count = rounds_together(field, len(history), left)
    # Two tables could share two rounds' turns evenly only if the whole of the smaller one sat together again.
    even_turns = field.sizes[0] < field.sizes[-1] and (len(field.sizes), len(history) + left) != (2, 2)
    wary = _wary_of_fixed(field)
    found = _search(wary, _constructed(wary, history, left, dice)[:count], count, even_turns, dice, steps, progress)
    if not all(is_gathered(field, seating) for seating in found):
        found = _around_fixed(field, found, even_turns, dice, steps)
    rounds = [field.named(seating) for seating in _evenest_first(field, found)]
    # The opening round's order of tables and seats is how later draws find the design again.
    return [_reordered(seating, dice) if history or n else seating for n, seating in enumerate(rounds)]


def _wary_of_fixed(field: Field) -> Field:
    """As if people who are fixed to different tables had met, so that most draws part them with no swap."""
    if len(field.groups) < 2:
        return field
    wary = copy(field)
    wary.met = field.met.copy()
    for one, other in combinations(field.groups.values(), 2):
        wary.met[np.ix_(one, other)] += 1
        wary.met[np.ix_(other, one)] += 1
    return wary


def _around_fixed(field: Field, rounds: list[Seating], even_turns: bool, dice: Dice, steps: int) -> list[Seating]:
    """Moves the fixed players to where they must be, and searches again for everyone else."""
    turn, polish, anneal = (UNEVEN, EVEN_POLISH, EVEN_ANNEAL) if even_turns else (0, POLISH, ANNEAL)
    costs, count = pair_costs(field), len(rounds)
    start = [gathered(field, one, lambda *swap: (added_cost(costs, *swap),)) for one in rounds]
    pairs = [pair for group in field.groups.values() for pair in combinations(group, 2)]
    forced = sum(count * int(field.met[pair]) + comb(count, 2) for pair in pairs)
    perfect = _perfect(field, count, turn)
    perfect = perfect._replace(pairs=perfect.pairs + REPEAT * max(0, forced - field.fewest_repeats(count)))
    search = Search(field, costs, start, dice, turn, field.pinned)
    search.run(polish, steps // 5, perfect, lambda done: None)
    search.run(anneal, steps, perfect, lambda done: None)
    if even_turns:
        _force_even(search, perfect, steps // 20)
    return search.result()


def _search(
    field: Field,
    built: list[Seating],
    count: int,
    even_turns: bool,
    dice: Dice,
    steps: int,
    progress: Callable[[float], None],
) -> list[Seating]:
    """Tries the cheapest way first, and stops as soon as nothing could be better.

    With `even_turns`, turns come before repeats. They are then sure to end as even as they can be, because the last
    search starts from rounds in which they do.
    """
    turn, polish, anneal = (UNEVEN, EVEN_POLISH, EVEN_ANNEAL) if even_turns else (0, POLISH, ANNEAL)
    costs, perfect = pair_costs(field), _perfect(field, count, turn)
    best = Search(field, costs, built + [field.dealt(dice) for _ in range(count - len(built))], dice, turn)
    if best.best <= perfect:
        return best.result()
    for _ in range(TRIES if count > 1 else 0):
        if len(rounds := _singly(field, count, dice, steps // 3)) == count:
            return rounds
        if not even_turns or len(rounds) < count - 1 or field.fewest_repeats(count):
            break  # only a near miss is worth another try
    progress(0.2)
    if built:
        best.run(polish, steps // 5, perfect, lambda done: progress(0.2 + 0.1 * done))
    if best.best > perfect:
        start = field.dealt_fairly(count, dice) if even_turns else [field.dealt(dice) for _ in range(count)]
        fresh = Search(field, costs, start, dice, turn)
        fresh.run(anneal, steps, perfect, lambda done: progress(0.3 + 0.7 * done))
        if even_turns:
            _force_even(fresh, perfect, steps // 20)
        best = min(best, fresh, key=lambda search: search.best)
    return best.result()


def _force_even(search: Search, perfect: Cost, steps: int) -> None:
    """A search that ends a turn short would lose all its work. Team-mates in the way are joined, then parted again."""
    for turn in (4 * TEAM, UNEVEN) * 5:
        if search.best <= perfect or search.cost().pairs < perfect.pairs + UNEVEN:
            return
        search.run([Heat(10, turn)], steps, perfect, lambda done: None)


def _perfect(field: Field, rounds: int, turn: int = 0) -> Cost:
    pairs = rounds * field.fewest_team_pairs() * TEAM + field.fewest_repeats(rounds) * REPEAT
    turns = field.fewest_extra_turns(rounds)
    return Cost(pairs + turn * turns, turns)


def _singly(field: Field, count: int, dice: Dice, steps: int) -> list[Seating]:
    """One flawless round after another, as far as it gets. Turns are then even after every round, not only the last."""
    field, rounds = deepcopy(field), list[Seating]()
    for left in range(count, 0, -1):
        search, perfect = Search(field, pair_costs(field), [field.dealt(dice)], dice), _perfect(field, 1)
        steps -= search.run(ANNEAL, steps, perfect, lambda done: None)
        turns_later = field.fewest_extra_turns(left) - perfect.turns
        field.remember(field.named(search.result()[0]))
        # A round can leave more of one team waiting for a turn than the larger tables to come can seat apart.
        if search.best > perfect or field.fewest_extra_turns(left - 1) > turns_later:
            break
        rounds += search.result()
    return rounds


def _evenest_first(field: Field, rounds: list[Seating]) -> list[Seating]:
    """The order in which turns stay closest on the way, in case the field changes before the end."""
    turns, waiting, ordered = field.turns.copy(), list(rounds), []
    while waiting:
        ordered.append(min(waiting, key=lambda seating: turns[at_larger_tables(seating)].sum()))
        waiting.remove(ordered[-1])
        turns[at_larger_tables(ordered[-1])] += 1
    return ordered


def _reordered(seating: Seating, dice: Dice) -> Seating:
    return sorted((dice.shuffled(table) for table in dice.shuffled(seating)), key=len)


def _constructed(field: Field, history: Sequence[Seating], left: int, dice: Dice) -> list[Seating]:
    """The design's rounds that are still to play, those with the fewest repeats first."""
    tables = len(field.sizes)
    if tables < TABLE:
        return []
    plan = design(tables, len(history) + left)
    opening = next((seating for seating in history if len(seating) == tables), None)
    places = _places_from(opening, field, dice) if opening else _places_apart(field, plan, dice)
    rounds = []
    for number, pattern in enumerate(plan):
        seating = [[places[place] for place in table] for table in pattern]
        hosts = dice.shuffled(seating) if number else seating[::-1]
        for table, extra in zip(hosts, places[TABLE * tables :], strict=False):
            table.append(extra)
        rounds.append(sorted(seating, key=len))
    if not history:
        return rounds
    # A round in which most pairs have met has been played, perhaps with a few changes by hand.
    rounds = sorted(dice.shuffled(rounds), key=field.repeats)
    return [seating for seating in rounds if field.repeats(seating) < field.count]


def _places_from(opening: Seating, field: Field, dice: Dice) -> list[int]:
    """Any seating can be read as a design's first round. Latecomers take the places of those who have left."""
    kept = [field.number.get(table[row]) if row < len(table) else None for row in range(TABLE) for table in opening]
    spare = dice.shuffled(sorted(set(range(field.count)).difference(kept)))
    return [spare.pop() if number is None else number for number in kept] + spare


def _places_apart(field: Field, plan: Sequence[Seating], dice: Dice) -> list[int]:
    """Lines the teams up along the rows, which never meet, then swaps places to part the team-mates who still do."""
    places = np.array([number for team in sorted(field.by_team(dice), key=len, reverse=True) for number in team])
    pinned = _place_fixed(field, places)
    meets = np.zeros((field.count, field.count), np.int64)
    for seating in plan:
        chairs = np.array(seating)
        meets[chairs[:, :, None], chairs[:, None, :]] = 1
    np.fill_diagonal(meets, 0)
    team, everyone = field.team[places], np.arange(field.count)
    faced = np.zeros_like(meets)  # how many of each team the holder of each place meets
    for place in everyone:
        faced[team[place]] += meets[place]
    for _ in range(1_000):
        own = faced[team, everyone]
        if not len(clashing := np.setdiff1d(own.nonzero()[0], pinned) if pinned else own.nonzero()[0]):
            break
        one = clashing[dice.below(len(clashing))]
        change = faced[team[one]] + faced[team, one] - own - own[one] - 2 * meets[one]
        change[team == team[one]] = change[pinned] = 1
        if change.min() <= 0:
            equals = (change == change.min()).nonzero()[0]
            other = equals[dice.below(len(equals))]
            faced[team[one]] += meets[other] - meets[one]
            faced[team[other]] += meets[one] - meets[other]
            for values in (places, team):
                values[one], values[other] = values[other], values[one]
    return [int(number) for number in places]


def _place_fixed(field: Field, places: Numbers) -> list[int]:
    """Moves one player of each group to a place at their table, as renumbering would hide the design from later draws.

    They stay in the row of their team. Those with no team-mate share the last row, and so never meet.
    """
    tables, pinned = len(field.sizes), []
    for table, (player, *_) in field.groups.items():
        place = int(np.flatnonzero(places == player)[0])
        has_mates = np.count_nonzero(field.team == field.team[player]) > 1
        pinned.append(min(place // tables if has_mates else TABLE, TABLE - 1) * tables + table)
        places[[place, pinned[-1]]] = places[[pinned[-1], place]]
    return pinned
