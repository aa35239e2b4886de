"""What a night's secrets open: the code at its door, and each table's link. Both end with the night."""

from django.db.models import Exists, OuterRef
from django.urls import reverse

from clubs.access import visit_of
from clubs.models import AuditEntry, Player, User
from clubs.services.players import roster
from common.inputs import is_key
from common.refusals import Missing, Problem
from common.text import Text
from nights.models import Attendance, Night, Table, TableGame
from scoring.models import Game
from scoring.services.games import TOKEN_REPLACED
from scoring.services.hosted import Host


def find_door(key: str) -> Night:
    night = Night.objects.filter(door_key=key).select_related("club").first() if is_key(key) else None
    if night is None or not night.is_open:
        message = Text("This code has been replaced, or its night is over. Ask at the desk.")
        raise Missing(Problem(None, "door_not_found", message))
    if not night.has_begun:
        raise Missing(not_begun(night))
    return night


def door_roster(night: Night) -> list[tuple[Player, bool]]:
    """Everyone whom the door may name, regulars first, and whether they are here."""
    here = Attendance.objects.filter(night=night, player=OuterRef("pk"), left_at=None)
    players = roster(night.club).filter(hidden=False).annotate(here=Exists(here))
    return [(one, one.here) for one in sorted(players, key=lambda one: Player.Status.values.index(one.status))]


def find_table(key: str) -> Table:
    table = Table.objects.filter(key=key).select_related("night", "game").first() if is_key(key) else None
    if table is None or not table.night.is_open:
        message = Text("This table's link has been replaced, or its night is over.")
        raise Missing(Problem(None, "table_link_not_found", message))
    return table


def game_now_at_table_of(game: Game) -> Game | None:
    """Once any later game's token has been replaced, an earlier token leads nowhere, since it may be the leak."""
    found = TableGame.objects.filter(game=game).select_related("table__night", "table__game").first()
    if found is None or not found.table.night.is_open or found.table.game == game:
        return None
    others = Game.objects.filter(at_night_table__table=found.table).exclude(pk=game.pk).only("public_id")
    replaced = AuditEntry.objects.filter(subject__in=[one.subject for one in others], action=TOKEN_REPLACED.code)
    return None if replaced.filter(at__gte=game.started_at).exists() else found.table.game


def night_for_pad(game: Game, reader: User | None) -> Host | None:
    if (table := Table.objects.filter(games__game=game).select_related("night__club").first()) is None:
        return None
    night, club = table.night, table.night.club
    may_read = club.public or visit_of(club, reader).is_member
    url = reverse("night-day", args=[club.slug, night.starts]) if may_read else None
    return Host(id=night.pk, open=night.is_open, table_empty=table.game_id is None, url=url)


def not_begun(night: Night) -> Problem:
    return Problem(None, "night_not_begun", Text("This night begins on %(day)s.", day=str(night.starts)))
