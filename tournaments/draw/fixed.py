"""Fixed tables. Renumbering whole tables costs nothing, so players are moved only where that cannot be enough.

A group is everyone who is fixed to one table. It must sit together, and apart from every other group.
"""

from collections.abc import Callable

from tournaments.draw.field import Field, Numbers, Seating

Price = Callable[[Seating, int, int], tuple[int, ...]]  # of swapping two players, the least being the best


def is_gathered(field: Field, seating: Seating) -> bool:
    """Whether renumbering its tables would put every group at its own."""
    if not field.groups:
        return True
    table_of = {player: at for at, table in enumerate(seating) for player in table}
    hosts = [{table_of[player] for player in group} for group in field.groups.values()]
    return all(len(host) == 1 for host in hosts) and len(set.union(*hosts)) == len(hosts)


def gathered(field: Field, seating: Seating, price: Price) -> Seating:
    """Gives each group a table of its own, by few swaps. Every table keeps its size."""
    seating, free = [list(table) for table in seating], set(range(len(seating)))
    fixed = set(field.pinned)
    for group in field.groups.values():
        roomy = [at for at in sorted(free) if len(seating[at]) >= len(group)]
        # The table that has most of them, then the one with the first of them, and else one that no other group is at.
        ranks = {at: (*_held(group, seating[at]), fixed.isdisjoint(seating[at])) for at in roomy}
        best = max(ranks.values())
        hosts = [at for at in roomy if ranks[at] == best]
        for player in group:
            if all(player not in seating[at] for at in hosts):
                seats = [(at, other) for at in hosts for other in seating[at] if other not in group]
                at, other = min(seats, key=lambda seat: (seat[1] not in fixed, price(seating, player, seat[1])))
                _swap(seating, player, other)
                hosts = [at]
            hosts = [at for at in hosts if player in seating[at]]
        free.remove(hosts[0])
    return seating


def _held(group: list[int], table: list[int]) -> tuple[int, int]:
    here = [place for place, player in enumerate(group) if player in table]
    return len(here), -min(here, default=0)


def _swap(seating: Seating, one: int, other: int) -> None:
    here, there = _table_with(seating, one), _table_with(seating, other)
    at_here, at_there = here.index(one), there.index(other)
    here[at_here], there[at_there] = other, one


def _table_with(seating: Seating, player: int) -> list[int]:
    return next(table for table in seating if player in table)


def added_cost(costs: Numbers, seating: Seating, one: int, other: int) -> int:
    """What swapping two players at different tables adds to the costs of all pairs."""
    here, there = _table_with(seating, one), _table_with(seating, other)
    change = costs[one] - costs[other]
    return int(change[there].sum() - change[here].sum() - 2 * costs[one, other])


def renumbered(field: Field, seating: Seating) -> Seating:
    """For a seating that is gathered. The tables that nobody is fixed to keep their order."""
    placed = {at: _table_with(seating, group[0]) for at, group in field.groups.items()}
    others = (table for table in seating if table not in placed.values())
    return [placed.get(at) or next(others) for at in range(len(seating))]
