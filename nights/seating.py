"""Who sits where at a night. It reads no database and no clock, so the same arguments give the same seating."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from scoring.engine.deal import MAX_PLAYING, MAX_SEATS, MIN_PLAYING
from tournaments.draw.dice import Dice
from tournaments.draw.field import Field, Seating
from tournaments.draw.search import REPEAT, Cost, Heat, Search, pair_costs

LARGEST_USUAL_TABLE = 7  # at a larger one, more than a third would be watching

# What a seating costs, against `REPEAT` for each earlier meeting of a pair tonight.
WAITER_ROTATES = 3 * REPEAT
WORST_OFF_ROTATES = REPEAT // 5  # whoever has sat out most or waited longest; it is less for the others
MET_LATELY = (20, 15, 10, 5)  # on each of the recent nights, the latest first

_HEATS = [Heat(noise, turn=1) for noise in (250, 150, 60, 20, 6, 1)]
_STEPS_EACH = 30
_MAX_STEPS = 3_000


class Method(StrEnum):
    MIX = "mix"
    LEVEL = "level"
    SPREAD = "spread"


@dataclass(frozen=True)
class Person:
    id: int
    waiting_since: datetime | None = None
    sat_out: int = 0  # deals, tonight
    rating: float = 0
    total: int = 0
    deals: int = 0  # ever, as the measure of experience


@dataclass(frozen=True)
class Meetings:
    """Who has shared a table. Both may name people who are not being seated."""

    tonight: Sequence[list[int]] = ()
    lately: Sequence[Seating] = ()  # the tables of each recent night, the latest first


def table_counts(people: int) -> range:
    """The numbers of tables at which that many can play."""
    return range(max(1, -(-people // MAX_SEATS)), people // MIN_PLAYING + 1)


def table_sizes(people: int, count: int | None = None) -> list[int]:
    """As even as can be, smallest first. Unless told how many, it makes fives and lets the rest rotate in."""
    count = count or max(people // MAX_PLAYING, -(-people // LARGEST_USUAL_TABLE))
    size, larger = divmod(people, count)
    return [size] * (count - larger) + [size + 1] * larger


def seat_people(
    people: Sequence[Person], meetings: Meetings, *, method: Method = Method.MIX, count: int | None = None, seed: int
) -> Seating:
    """Each table's ids, clockwise from the first dealer, so that its first five play the first deal."""
    dice, sizes, claims = Dice(seed), table_sizes(len(people), count), _claims(people)
    shuffled = dice.shuffled(sorted(people, key=lambda person: person.id))  # which breaks every tie
    if len(sizes) == 1:
        tables = [[person.id for person in shuffled]]
    elif method is Method.LEVEL:
        tables = _by_level(shuffled, sizes, claims)
    else:
        tiers = _tiers(shuffled, len(sizes)) if method is Method.SPREAD else {}
        tables = _mixed([person.id for person in shuffled], sizes, claims, meetings, tiers, dice)
    return [_clockwise(dice.shuffled(table), claims) for table in tables]


def _claims(people: Sequence[Person]) -> dict[int, int]:
    """What it costs to make each sit out."""
    most = max(person.sat_out for person in people) or 1
    waits = sorted({person.waiting_since for person in people if person.waiting_since}, reverse=True)
    waited = {since: WAITER_ROTATES + WORST_OFF_ROTATES * n // len(waits) for n, since in enumerate(waits, 1)}
    return {
        person.id: WORST_OFF_ROTATES * person.sat_out // most
        + (waited[person.waiting_since] if person.waiting_since else 0)
        for person in people
    }


def _tiers(people: Sequence[Person], tables: int) -> dict[int, str]:
    """The most experienced, one for each table, and then the next. The search parts them as it does team-mates."""
    seasoned = sorted((person for person in people if person.deals), key=lambda person: -person.deals)
    return {person.id: str(place // tables) for place, person in enumerate(seasoned)}


class _NightSearch(Search):
    def cost(self) -> Cost:
        """A claim can outweigh a repeat, which a tournament's turn at a larger table never does."""
        return Cost(self.pairs + self.extra_turns, 0)


def _mixed(
    ids: list[int],
    sizes: list[int],
    claims: Mapping[int, int],
    meetings: Meetings,
    tiers: Mapping[int, str],
    dice: Dice,
) -> Seating:
    field = Field(ids, tiers, [[table] for table in meetings.tonight])
    field.sizes = sizes
    if sizes[-1] > max(sizes[0], MAX_PLAYING):
        least = min(claims.values())
        field.turns[:-1] = [claims[player] - least for player in ids]
    costs = pair_costs(field)
    for weight, tables in zip(MET_LATELY, meetings.lately, strict=False):
        costs += weight * Field(ids, {}, [tables]).met
    search = _NightSearch(field, costs, [field.dealt(dice)], dice)
    search.run(_HEATS, min(_STEPS_EACH * len(ids), _MAX_STEPS), Cost(0, 0), lambda done: None)
    return field.named(search.result()[0])


def _by_level(people: Sequence[Person], sizes: list[int], claims: Mapping[int, int]) -> Seating:
    """The strongest sit at the first table. The larger tables fall where they cost least."""
    ranked = [person.id for person in sorted(people, key=lambda person: (-person.rating, -person.total))]
    cheapest: dict[int, tuple[int, Seating]] = {0: (0, [])}  # by how many are seated
    for _ in sizes:
        longer: dict[int, tuple[int, Seating]] = {}
        for seated, (so_far, tables) in cheapest.items():
            for size in sorted(set(sizes)):
                table = ranked[seated : seated + size]
                cost = so_far + (sum(claims[player] for player in table) if size > max(sizes[0], MAX_PLAYING) else 0)
                if seated + size not in longer or cost < longer[seated + size][0]:
                    longer[seated + size] = cost, [*tables, table]
        cheapest = longer
    return cheapest[len(ranked)][1]


def _clockwise(table: list[int], claims: Mapping[int, int]) -> list[int]:
    """People sit out in turn from the sixth seat on, so the strongest claim takes the fifth."""
    if (extra := len(table) - MAX_PLAYING) <= 0:
        return table
    queue = sorted(table, key=claims.__getitem__)
    return queue[extra:] + queue[:extra]
