"""Tells the director whom to fetch for which table, and why someone has no seat."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext

from common.text import Text
from tournaments.event import Event
from tournaments.models import Entrant, Place, Round
from tournaments.pages.telling_places import telling_places

MAX_TOLD = 10  # the board lists them all


def seats_now(event: Event, only: int | None = None) -> dict[int, int]:
    """Each entrant's table in the round that is being played, as it is stored now."""
    places = Place.objects.filter(round__tournament=event.tournament, round__state=Round.State.RELEASED, left=False)
    places = places if only is None else places.filter(entrant=only)
    return dict(places.order_by("pk").values_list("entrant", "table__number"))


@contextmanager
def telling_moves(request: HttpRequest, event: Event, arriving: Collection[Entrant] = ()) -> Iterator[None]:
    """Around a step that may change seats. Those `arriving` are told of even if they get none."""
    before = seats_now(event)
    with telling_places(request, event.tournament):
        yield
    event, after = event.again(), seats_now(event)
    arrived = [event.entrants[one.pk] for one in arriving if one.pk in event.entrants]
    news = [where_to_go(event, one, after.get(one.pk)) for one in arrived if one.is_in or one.pk in after]
    told = {one.pk for one in arrived}
    for entrant in event.entrants.values() if before and after else ():  # or a whole round has begun or ended
        was, now, name = before.get(entrant.pk), after.get(entrant.pk), event.name_of(entrant)
        if entrant.pk in told or was == now:
            continue
        if was and now:
            news.append(Text("Fetch %(name)s from table %(was)s for table %(table)s.", name=name, was=was, table=now))
        elif now:
            news.append(Text("Fetch %(name)s for table %(table)s.", name=name, table=now))
        elif not entrant.withdrawn:
            news.append(Text("%(name)s leaves table %(table)s.", name=name, table=was))
        if now and entrant.fixed_table not in (None, now):
            news.append(Text("%(name)s has the fixed table %(fixed)s.", name=name, fixed=entrant.fixed_table))
    for sentence in [one for one in news if one][:MAX_TOLD]:
        messages.success(request, sentence.render(gettext))


def where_to_go(event: Event, entrant: Entrant, table: int | None) -> Text | None:
    """For someone who has just arrived or come back. There is nothing to say if they simply wait for the draw."""
    name = event.name_of(entrant)
    if table and entrant.fixed_table not in (None, table):
        where = {"name": name, "table": table, "fixed": entrant.fixed_table}
        return Text("%(name)s sits at table %(table)s, since the fixed table %(fixed)s cannot take them.", **where)
    if table:
        return Text("%(name)s sits at table %(table)s. Show them there.", name=name, table=table)
    if not event.released or event.finished:
        return None
    last, step = event.released[-1], event.next_step
    if entrant not in event.field_of(last.round.phase):
        return Text("%(name)s has no seat, because the cut was made without them.", name=name)
    if step and step.size and not entrant.places.filter(round__phase=last.round.phase).exists():
        return Text("%(name)s has missed every round before the cut, and cannot go on.", name=name)
    if not event.in_play:
        return None
    if step and not step.size:
        return Text("%(name)s has no seat in this round, and will be in the next draw.", name=name)
    return Text("%(name)s has no seat in this round.", name=name)
