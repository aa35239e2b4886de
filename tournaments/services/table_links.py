"""The tables' links, which last the whole event. They belong to a table's number, so no draw makes or ends one."""

from django.db.models import Max

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import new_secret
from common.inputs import is_key
from common.refusals import Missing, Problem
from common.text import Text
from scoring.models import Game
from tournaments.crew import JUDGE, require_crew
from tournaments.draw.sizes import table_sizes
from tournaments.models import Round, Table, TableLink, Tournament
from tournaments.services.change import audit, directing

REPLACED = Action("table_link_replaced", Text("Replaced the link of table %(table)s."))


def provide_links(tournament: Tournament) -> None:
    """Stores a link for every table that these entrants could ever fill. The caller holds the tournament's lock."""
    stored, needed = tournament.table_links.count(), _tables_for(tournament, tournament.entrants.count())
    TableLink.objects.bulk_create(TableLink(tournament=tournament, number=n + 1) for n in range(stored, needed))


def _tables_for(tournament: Tournament, entrants: int) -> int:
    return len(table_sizes(max(tournament.expected, tournament.capacity or 0, entrants)))


def table_links(*, by: Visit, tournament: Tournament) -> list[TableLink]:
    """Those worth printing: none for the waiting list, or for people who withdrew before they were drawn."""
    require_crew(by, tournament, [JUDGE])
    listed = tournament.entrants.filter(withdrawn=False, substitute=False, waiting=False).count()
    drawn = Table.objects.filter(round__tournament=tournament).aggregate(most=Max("number", default=0))["most"]
    return list(tournament.table_links.filter(number__lte=max(drawn, _tables_for(tournament, listed))))


def table_link(*, by: Visit, tournament: Tournament, number: int) -> TableLink:
    require_crew(by, tournament, [JUDGE])
    if link := tournament.table_links.filter(number=number).first():
        return link
    raise Missing(Problem(None, "table_not_found", Text("There is no such table.")))


def replace_table_link(*, by: Visit, tournament: Tournament, number: int) -> TableLink:
    """A phone that has the present game open keeps it, but the old link leads to no other."""
    with directing(by, tournament):
        link = table_link(by=by, tournament=tournament, number=number)
        link.key = new_secret()
        link.save()
        audit(by, tournament, REPLACED, table=number)
        return link


def find_table_link(key: str) -> TableLink:
    if is_key(key) and (link := TableLink.objects.filter(key=key).select_related("tournament").first()):
        return link
    message = Text("This table's link has been replaced, or its tournament is gone. Ask the director for the new code.")
    raise Missing(Problem(None, "table_link_not_found", message))


def game_now_at(link: TableLink) -> Game | None:
    in_play = Table.objects.filter(round__tournament=link.tournament_id, round__state=Round.State.RELEASED)
    table = in_play.filter(number=link.number).select_related("game").first()
    return table.game if table else None
