"""A university has one spelling in a tournament, or its players would be neither kept apart nor counted together."""

from clubs.access import Visit
from clubs.audit import Action
from clubs.services.players import name_key
from common.inputs import MAX_NAME_LENGTH, read_text
from common.text import Text
from scoring.services.managed import rename_seat
from tournaments.event import Event
from tournaments.models import Entrant, Place
from tournaments.services.change import audit

RESPELT = Action("university_respelt", Text("Changed the spelling of %(old)s to %(new)s."))


def follow_the_list(by: Visit, event: Event) -> None:
    """Those who entered before the director's list was made take its spellings."""
    listed = {name_key(one): one for one in event.tournament.universities}
    for team in sorted({one.team for one in event.entrants.values()}):
        respell_university(by, event, team, listed.get(name_key(team), team))


def respell_university(by: Visit, event: Event, old: str, typed: object) -> None:
    """For all its players and in the director's list, if what was typed is the same university in another spelling."""
    new = read_text(typed, "team", limit=MAX_NAME_LENGTH)
    if new == old or name_key(new) != name_key(old):
        return
    if old in event.tournament.universities:
        event.tournament.universities = [new if one == old else one for one in event.tournament.universities]
        event.tournament.save(update_fields=["universities"])
    players = [one for one in event.entrants.values() if one.team == old]
    Entrant.objects.filter(pk__in=[one.pk for one in players]).update(team=new)
    for one in players:
        one.team = new
    labelled = [one for one in players if event.name_of(one) != one.name]
    for place in Place.objects.filter(entrant__in=labelled).select_related("table__game").order_by("table__game"):
        if place.table.game:
            rename_seat(place.table.game, place.seat, event.name_of(event.entrants[place.entrant_id]))
    audit(by, event.tournament, RESPELT, old=old, new=new)
