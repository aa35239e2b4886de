"""Undoes a matching of entrants to the club's players."""

from common.text import Text
from tournaments.services.matching import set_players
from tournaments.services.undoing import Undo, Undoing


def _match_as_before(step: Undoing) -> None:
    entrants = step.event.entrants
    set_players(step.by, step.event, {entrants[int(pk)]: (player, "player") for pk, player in step["before"].items()})
    step.event.tournament.entrants.filter(pk__in=step["undecided"]).update(visitor=False)


def _matched_again(step: Undoing) -> Text | None:
    now = {str(pk): one.player_id for pk, one in step.event.entrants.items()}
    if step["after"].items() <= now.items():
        return None
    return Text("Those entrants or their players have changed since. Match them again under Entrants.")


MATCHING = Undo(
    Text("Those entrants are matched as they were before."),
    _match_as_before,
    _matched_again,
    allows=lambda step: step.by.organises,
)
