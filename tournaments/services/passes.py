"""An entrant's pass: finding it, checking in with it, and replacing it."""

from common.inputs import is_key
from common.refusals import Missing, Problem
from common.text import Text
from tournaments.models import Entrant, Tournament


def holder_of(tournament: Tournament, secret: str) -> Entrant:
    if is_key(secret) and (entrant := tournament.entrants.filter(pass_key=secret).first()):
        return entrant
    message = Text("This pass has been cancelled or replaced. The tournament's desk can give you a new one.")
    raise Missing(Problem(None, "pass_not_found", message))
