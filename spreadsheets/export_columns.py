"""The columns of a club's export, for its writer and its reader."""

from scoring.engine.options import changed_options, read_rules, rules_data
from scoring.engine.rules import Rules

COLUMNS = (
    *("game", "date", "season", "number", "kind", "player", "label", "player_id", "score", "seat", "role"),
    *("bid", "trump", "solo", "points", "made", "call", "opening", "pot", "note", "dealer"),
    *("counts", "open", "status", "hidden", "deals", "started", "rules", "ends"),
)

GAME_PREFIX = "game-"  # before an id, which Excel would round if it happened to be all digits

_WORDS = {"true": True, "false": False, "none": None}


def rules_cell(rules: Rules) -> str:
    """Such as "standard misdeal_cost=2"."""
    data = rules_data(rules)
    return " ".join([rules.preset, *(f"{option}={data[option]}".lower() for option in changed_options(rules))])


def rules_in(cell: str) -> Rules:
    preset, _, changes = cell.lower().partition(" ")
    data: dict[str, object] = {"preset": preset}
    for option, _, value in (change.partition("=") for change in changes.split()):
        data[option] = int(value) if value.isdecimal() and len(value) < 5 else _WORDS.get(value, value)
    return read_rules(data)
