"""Says who is not at their fixed table, and why."""

from common.text import Text
from tournaments.draw.formats import StageKind
from tournaments.event import Event, RoundState
from tournaments.models import Entrant


def away_in_words(event: Event, state: RoundState, entrant: Entrant, table: int) -> Text:
    wanted = entrant.fixed_table or 0
    said = Text(
        "%(name)s is at table %(table)s, and not at the fixed table %(fixed)s.",
        name=event.name_of(entrant),
        table=table,
        fixed=wanted,
    )
    if state.stage.kind is StageKind.FINAL:
        why = Text("The standings decide a final's tables, so ask that table to play where it suits them.")
    elif wanted > len(state.tables):
        why = Text("This round has no such table.")
    elif all(one.entrant.fixed_table == wanted for one in state.tables[wanted - 1].present):
        why = Text("More people are fixed to it than it has seats.")
    elif state.round.is_out:
        return said
    else:
        why = Text("Swap them, or draw again.")
    return Text("%(said)s %(why)s", said=said, why=why)


def all_away(event: Event, state: RoundState) -> list[Text]:
    """At the tables that are still playing."""
    return [
        away_in_words(event, state, one.entrant, table.number)
        for table in state.tables
        for one in table.present
        if one.entrant.fixed_table not in (None, table.number) and not table.game.over
    ]
