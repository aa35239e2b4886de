"""How a field divides into tables with no byes, and how long each table plays."""

TABLE = 5


def table_sizes(players: int) -> list[int]:
    """Fives first. Those left over make sixes, and larger tables only when there are too few to share them."""
    tables = max(1, players // TABLE)
    size, larger = divmod(players, tables)
    return [size] * (tables - larger) + [size + 1] * larger


def deals_at(size: int, deals_each: int) -> int:
    """At a larger table people sit out in turn, so it plays more deals to give each of them `deals_each`."""
    return deals_each * max(size, TABLE) // TABLE


def going_on(tables: int) -> int:
    """From a knockout round: about two a table, rounded up to fill tables of five."""
    return TABLE * -(-2 * tables // TABLE)
