"""Who takes part: registration, check-in and withdrawal."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Role, User
from clubs.services.players import name_key
from common.inputs import MAX_NAME_LENGTH, read_flag, read_name, read_text
from common.refusals import Problem, Problems, Refusal
from common.text import Text
from scoring.services.managed import rename_seat
from tournaments.event import Event
from tournaments.models import MAX_ENTRANTS, Entrant, Round, Tournament
from tournaments.services.change import audit, changing, conflict, directing, find_entrant, the_round, the_standings
from tournaments.services.hiding import hide_at_tables, mark_hidden
from tournaments.services.matching import set_players, take_player, unentered_player
from tournaments.services.seats import seat_latecomer, seat_latecomers, unseat
from tournaments.services.universities import respell_university

WITHDREW = Action("entrant_withdrew", Text("%(name)s withdrew."))
RETURNED = Action("entrant_returned", Text("%(name)s came back."))
RENAMED = Action("entrant_renamed", Text("Renamed %(old)s to %(new)s."))
REMOVED = Action("entrant_removed", Text("Removed the entrant %(name)s."))


def register(*, tournament: Tournament, data: Mapping[str, Any], user: User | None = None) -> tuple[Entrant, bool]:
    """Through the public link, with a `name` and a `team`. Also whether they are new.

    A new entrant is the player of the member who is the `user`, unless `data` says it is `for_someone_else`.
    For a hidden entrant who is already there it returns only what was typed, since their id is their number in public.
    """
    with changing(tournament) as event:
        if not tournament.registration_open or event.finished:
            raise conflict("registration_closed", Text("Registration is closed. Ask the director."))
        # A whole hall registers at once, so this reads bare names and not the event's entrants.
        listed = list(tournament.entrants.order_by().values_list("pk", "name", "team"))
        entrant = _read(event, data, {name_key(team): team for team in {team for *_, team in listed}})
        name, team = _key(entrant)
        if same := [pk for pk, *other in listed if name_key(other[0]) == name and name_key(other[1]) == team]:
            known = tournament.entrants.get(pk=same[0])
            return (entrant if known.hidden else known), False
        _require_room(len(listed) + 1)
        if not read_flag(data.get("for_someone_else", False), "for_someone_else"):
            entrant.player = entrant.matched_as = unentered_player(tournament, user)
        _add(tournament, [entrant])
        return entrant, True


def add_entrants(*, by: Visit, tournament: Tournament, people: object) -> tuple[list[Entrant], list[Entrant]]:
    """`people` lists a `name`, a `team` and a `player` each. Returns those added, and those who were already there."""
    by.require(Role.ORGANISER)
    _sort_out(Event(tournament), people)  # so that a refusal's long page is made with no lock held
    with directing(by, tournament) as event:
        added, repeated = _sort_out(event, people)
        _add(tournament, added)
        return added, repeated


def _sort_out(event: Event, people: object) -> tuple[list[Entrant], list[Entrant]]:
    if not isinstance(people, list) or not people or not all(isinstance(one, Mapping) for one in people):
        raise Refusal(Problem("entrants", "bad_entrants", Text("List at least one name.")))
    _require_room(len(people))
    problems, known, added, repeated = Problems(), _by_name(event), [], []
    teams = {name_key(one.team): one.team for one in event.entrants.values()}
    taken = {one.player_id: one for one in event.entrants.values() if one.player_id}
    for index, data in enumerate(people):
        with problems.gathering(f"entrants.{index}"):
            entrant = _read(event, data, teams)
            if known.setdefault(_key(entrant), entrant) is entrant:
                entrant.player = entrant.matched_as = take_player(event, entrant, data.get("player"), "player", taken)
                added.append(entrant)
            else:
                repeated.append(known[_key(entrant)])
    problems.refuse_if_any()
    _require_room(len(event.entrants) + len(added))
    return added, repeated


def check_in(*, by: Visit, tournament: Tournament, entrant_ids: Iterable[object], present: bool = True) -> None:
    """Someone who arrives while a round is being played joins one of its tables."""
    with directing(by, tournament, the_round) as event:
        _set_presence(by, event, [find_entrant(event, one, "entrants") for one in entrant_ids], present)


def change_entrant(*, by: Visit, tournament: Tournament, entrant_id: int, data: Mapping[str, Any]) -> Entrant:
    """`data` may hold `name`, `team`, `player`, `checked_in` and `withdrawn`. A withdrawal covers later rounds."""
    with directing(by, tournament, _who_is_next if data.get("withdrawn") else the_round) as event:
        entrant = find_entrant(event, entrant_id)
        respell_university(by, event, entrant.team, data.get("team", entrant.team))
        named = _read(event, {"name": entrant.name, "team": entrant.team, **data})
        if (named.name, named.team) != (entrant.name, entrant.team):
            _rename(by, event, entrant, named)
        if "player" in data:
            set_players(by, event, {entrant: (data["player"], "player")})
        _set_presence(by, event, [entrant], read_flag(data.get("checked_in", entrant.checked_in), "checked_in"))
        if (withdrawn := read_flag(data.get("withdrawn", entrant.withdrawn), "withdrawn")) != entrant.withdrawn:
            entrant.withdrawn = withdrawn
            entrant.save()
            audit(by, tournament, WITHDREW if withdrawn else RETURNED, name=entrant.name)
            if withdrawn:
                unseat(by, event, entrant)
            elif entrant.is_in:
                seat_latecomer(by, event, entrant)
        return entrant


def _who_is_next(event: Event) -> object:
    """After a cut, a withdrawal may promote someone."""
    return the_standings(event) if event.in_play and event.in_play.round.phase > 1 else the_round(event)


def remove_entrant(*, by: Visit, tournament: Tournament, entrant_id: int) -> None:
    with directing(by, tournament) as event:
        entrant = find_entrant(event, entrant_id)
        _require_never_seated(entrant)
        # A draw that is still being computed would seat them too.
        if (draft := event.draft) and (draft.round.state == Round.State.DRAWING or draft.where(entrant.pk)):
            draft.round.delete()
        audit(by, tournament, REMOVED, name=entrant.name)
        entrant.delete()


def _set_presence(by: Visit, event: Event, entrants: Sequence[Entrant], present: bool) -> None:
    changed = [one for one in dict.fromkeys(entrants) if one.checked_in != present]
    for entrant in changed:
        if not present:
            _require_never_seated(entrant)
        entrant.checked_in = present
    Entrant.objects.filter(pk__in=[one.pk for one in changed]).update(checked_in=present)
    seat_latecomers(by, event, [one for one in changed if one.is_in])


def _require_never_seated(entrant: Entrant) -> None:
    if entrant.places.exclude(table__game=None).exists():
        message = Text("%(name)s has had a seat. Withdraw them instead.", name=entrant.name)
        raise conflict("entrant_has_played", message)


def _rename(by: Visit, event: Event, entrant: Entrant, named: Entrant) -> None:
    if _by_name(event).get(_key(named), entrant) != entrant:
        raise Refusal(Problem("name", "duplicate_name", Text("Another entrant has this name and university.")))
    audit(by, event.tournament, RENAMED, old=f"{entrant} {entrant.team}".strip(), new=f"{named} {named.team}".strip())
    if named.name != entrant.name:
        entrant.name = named.name
        mark_hidden(event.tournament, [entrant])
    entrant.team = named.team
    entrant.save()
    hide_at_tables([entrant], hidden=entrant.hidden)
    for place in entrant.places.select_related("table__game").order_by("table__game"):
        if place.table.game:
            rename_seat(place.table.game, place.seat, event.name_of(entrant))


def _read(event: Event, data: Mapping[str, Any], teams: dict[str, str] | None = None) -> Entrant:
    """A university keeps the spelling that it first had, or its players would not be kept apart."""
    problems = Problems()
    with problems.gathering():
        name = read_name(data.get("name"), "name")
    with problems.gathering():
        team = read_text(data.get("team"), "team", limit=MAX_NAME_LENGTH)
    problems.refuse_if_any()
    teams = {name_key(one.team): one.team for one in event.entrants.values()} if teams is None else teams
    return Entrant(tournament=event.tournament, name=name, team=teams.setdefault(name_key(team), team))


def _key(entrant: Entrant) -> tuple[str, str]:
    return name_key(entrant.name), name_key(entrant.team)


def _by_name(event: Event) -> dict[tuple[str, str], Entrant]:
    return {_key(entrant): entrant for entrant in event.entrants.values()}


def _add(tournament: Tournament, entrants: Sequence[Entrant]) -> None:
    mark_hidden(tournament, entrants)
    Entrant.objects.bulk_create(entrants)


def _require_room(count: int) -> None:
    if count > MAX_ENTRANTS:
        raise conflict("too_many_entrants", Text("A tournament has at most 2,000 entrants."))
