"""Rounds without repeat meetings: construct first, search after."""

from collections.abc import Callable, Sequence
from copy import deepcopy

import numpy as np

from tournaments.draw.designs import design
from tournaments.draw.dice import Dice
from tournaments.draw.field import Field, Seating
from tournaments.draw.search import REPEAT, TEAM, Cost, Heat, Search, pair_costs
from tournaments.draw.sizes import TABLE

LOOK_AHEAD = 10  # rounds searched together
ROOMY = 30  # players for each round, above which no round can get in the way of a later one
STEPS = 16_000
# A turn at a larger table counts for less and less, so that in the end none is bought with a repeat.
POLISH = [Heat(120, 300), Heat(10, 15)]
ANNEAL = [Heat(noise, 4 * noise) for noise in (200, 300, 260, 230, 200, 180, 160)] + POLISH


def rounds_together(field: Field, played: int, left: int) -> int:
    return 1 if len(field.sizes) == 1 or field.count > ROOMY * (played + left) else min(left, LOOK_AHEAD)


def next_rounds(
    field: Field, history: Sequence[Seating], left: int, dice: Dice, steps: int, progress: Callable[[float], None]
) -> list[Seating]:
    """The first few of `left` rounds, in players' ids. `field` must already know `history`."""
    if len(field.sizes) == 1:
        return [field.named(field.dealt(dice))]
    count = rounds_together(field, len(history), left)
    found = _search(field, _constructed(field, history, left, dice)[:count], count, dice, steps, progress)
    rounds = [field.named(seating) for seating in found]
    # The opening round's order of tables and seats is how later draws find the design again.
    return [_reordered(seating, dice) if history or n else seating for n, seating in enumerate(rounds)]


def _search(
    field: Field, built: list[Seating], count: int, dice: Dice, steps: int, progress: Callable[[float], None]
) -> list[Seating]:
    """Tries the cheapest way first, and stops as soon as nothing could be better."""
    costs, perfect = pair_costs(field), _perfect(field, count)
    best = Search(field, costs, built + [field.dealt(dice) for _ in range(count - len(built))], dice)
    if best.best <= perfect:
        return best.result()
    if count > 1 and (rounds := _singly(field, count, dice, steps // 3)):
        return rounds
    progress(0.2)
    if built:
        best.run(POLISH, steps // 5, perfect, lambda done: progress(0.2 + 0.1 * done))
    if best.best > perfect:
        fresh = Search(field, costs, [field.dealt(dice) for _ in range(count)], dice)
        fresh.run(ANNEAL, steps, perfect, lambda done: progress(0.3 + 0.7 * done))
        best = min(best, fresh, key=lambda search: search.best)
    return best.result()


def _perfect(field: Field, rounds: int) -> Cost:
    pairs = rounds * field.fewest_team_pairs() * TEAM + field.fewest_repeats(rounds) * REPEAT
    return Cost(pairs, field.fewest_extra_turns(rounds))


def _singly(field: Field, count: int, dice: Dice, steps: int) -> list[Seating]:
    """One flawless round after another, or nothing. Turns are then even after every round, not only the last."""
    field, rounds = deepcopy(field), []
    for _ in range(count):
        search, perfect = Search(field, pair_costs(field), [field.dealt(dice)], dice), _perfect(field, 1)
        steps -= search.run(ANNEAL, steps, perfect, lambda done: None)
        if search.best > perfect:
            return []
        rounds += search.result()
        field.remember(field.named(rounds[-1]))
    return rounds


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

    def repeats(seating: Seating) -> int:
        chairs = field.chairs(seating)
        return int(field.met[chairs[:, :, None], chairs[:, None, :]].sum()) // 2

    # A round in which most pairs have met has been played, perhaps with a few changes by hand.
    return [seating for seating in sorted(dice.shuffled(rounds), key=repeats) if repeats(seating) < field.count]


def _places_from(opening: Seating, field: Field, dice: Dice) -> list[int]:
    """Any seating can be read as a design's first round. Latecomers take the places of those who have left."""
    kept = [field.number.get(table[row]) if row < len(table) else None for row in range(TABLE) for table in opening]
    spare = dice.shuffled(sorted(set(range(field.count)).difference(kept)))
    return [spare.pop() if number is None else number for number in kept] + spare


def _places_apart(field: Field, plan: Sequence[Seating], dice: Dice) -> list[int]:
    """Lines the teams up along the rows, which never meet, then swaps places to part the team-mates who still do."""
    places = np.array([number for team in sorted(field.by_team(dice), key=len, reverse=True) for number in team])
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
        if not len(clashing := own.nonzero()[0]):
            break
        one = clashing[dice.below(len(clashing))]
        change = faced[team[one]] + faced[team, one] - own - own[one] - 2 * meets[one]
        change[team == team[one]] = 1
        if change.min() <= 0:
            equals = (change == change.min()).nonzero()[0]
            other = equals[dice.below(len(equals))]
            faced[team[one]] += meets[other] - meets[one]
            faced[team[other]] += meets[one] - meets[other]
            for values in (places, team):
                values[one], values[other] = values[other], values[one]
    return [int(number) for number in places]
