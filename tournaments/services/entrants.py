"""Who takes part: registration, check-in and withdrawal."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from clubs.access import Visit
from clubs.audit import Action
from clubs.models import Role, User
from clubs.services.players import name_key
from common.inputs import read_flag, read_name
from common.refusals import Problem, Problems, Refusal
from common.text import Text
from scoring.services.managed import rename_seat
from tournaments.crew import DESK, require_crew
from tournaments.event import Event
from tournaments.models import MAX_ENTRANTS, Entrant, Tournament
from tournaments.services.change import audit, changing, conflict, directing, find_entrant, resulting, the_round
from tournaments.services.drafts import take_out_of_draft
from tournaments.services.fixed_tables import read_fixed_table, set_fixed_table
from tournaments.services.hiding import hide_at_tables, mark_hidden
from tournaments.services.matching import set_players, take_player, unentered_player
from tournaments.services.naming import Spellings, key_of, read_entrant, read_university, spellings_of
from tournaments.services.naming import about_many as about_many
from tournaments.services.payments import set_paid
from tournaments.services.seats import (
    Return,
    has_had_a_seat,
    has_sat,
    promote,
    seat_again,
    seat_latecomers,
    unseat,
    unseat_latecomer,
    who_is_next,
)
from tournaments.services.table_links import provide_links
from tournaments.services.universities import respell_university
from tournaments.services.waiting import is_waiting, move_up, queue_of, send_back, set_waiting, spare_places
from tournaments.vacancies import has_room, is_playing, vacancies_in

ADDED = Action("entrants_added", Text("Added entrants: %(names)s"))
UNLISTED = Action("entrants_unlisted", Text("Removed entrants: %(names)s"))
CHECKED_IN = Action("entrants_checked_in", Text("Checked in: %(names)s"))
CHECKED_OUT = Action("entrants_checked_out", Text("Took back the check-in: %(names)s"))
WITHDREW = Action("entrant_withdrew", Text("%(name)s withdrew."))
RETURNED = Action("entrant_returned", Text("%(name)s came back."))
RENAMED = Action("entrant_renamed", Text("Renamed %(old)s to %(new)s."))
REMOVED = Action("entrant_removed", Text("Removed the entrant %(name)s."))

MAX_TEAM = 30  # in one registration


def register(*, tournament: Tournament, data: Mapping[str, Any], user: User | None = None) -> tuple[Entrant, bool]:
    """Through the public link, with a `name` and a `team`. Also whether they are new.

    A new entrant is the player of the member who is the `user`, unless `data` says it is `for_someone_else`.
    For a hidden entrant who is already there it returns only what was typed, since their id is their number in public.
    """
    with _registering(tournament) as (known, spellings):
        entrant = read_entrant(tournament, data, spellings, from_the_list=True)
        if not read_flag(data.get("for_someone_else", False), "for_someone_else"):
            entrant.player = entrant.matched_as = unentered_player(tournament, user)
        if _enter(tournament, [entrant], known):
            return entrant, True
        listed = tournament.entrants.get(pk=known[key_of(entrant)])
        entrant.player = entrant.matched_as = None
        return (entrant if listed.hidden else listed), False


def register_team(
    *, tournament: Tournament, names: Sequence[object], team: object, user: User | None = None
) -> tuple[list[Entrant], list[str]]:
    """Enters all or none, and gives places in the order of the `names`. Returns the new, and the repeated names.

    The one who has the name of the `user`'s player is that player.
    """
    if not 1 <= len(names) <= MAX_TEAM:
        raise Refusal(Problem("names", "bad_entrants", Text("List 1 to %(most)s names.", most=MAX_TEAM)))
    with _registering(tournament) as (known, spellings):
        problems, people = Problems(), {}
        with problems.gathering():
            read_university(tournament, team, spellings, from_the_list=True)
        for index, name in enumerate(names):
            with problems.gathering():
                typed = read_name(name, f"names.{index}")
                if name_key(typed) in people:
                    message = Text("%(name)s is listed twice. If they are two people, tell them apart.", name=typed)
                    raise Refusal(Problem(f"names.{index}", "duplicate_name", message))
                people[name_key(typed)] = typed
        problems.refuse_if_any()
        typed_in = [read_entrant(tournament, {"name": name, "team": team}, spellings) for name in people.values()]
        if player := unentered_player(tournament, user):
            for captain in (one for one in typed_in if name_key(one.name) == name_key(player.name)):
                captain.player = captain.matched_as = player
        return _enter(tournament, typed_in, known), [one.name for one in typed_in if key_of(one) in known]


@contextmanager
def _registering(tournament: Tournament) -> Iterator[tuple[dict[tuple[str, str], int], Spellings]]:
    """Gives the ids of those who are listed, by their key. The lock settles a race for the last place."""
    with changing(tournament) as event:
        if not tournament.registration_open or event.finished:
            raise conflict("registration_closed", Text("Registration is closed. Ask the director."))
        # A whole hall registers at once, so this reads bare names and not the event's entrants.
        listed = list(tournament.entrants.order_by().values_list("pk", "name", "team"))
        spellings = spellings_of(tournament, (team for *_, team in listed))
        yield {(name_key(name), name_key(team)): pk for pk, name, team in listed}, spellings


def _enter(tournament: Tournament, people: Sequence[Entrant], known: Collection[tuple[str, str]]) -> list[Entrant]:
    """Adds those who are not `known`. Nobody passes those who are waiting already."""
    new = [one for one in people if key_of(one) not in known]
    if new:
        _require_room(len(known) + len(new))
    if tournament.capacity is not None:
        move_up(None, tournament)  # a round that was taken back can have left a place free
        places = 0 if queue_of(tournament).exists() else spare_places(tournament) or 0
        for index, one in enumerate(new):
            one.waiting = index >= places
    _add(tournament, new)
    return new


def add_entrants(*, by: Visit, tournament: Tournament, people: object) -> tuple[list[Entrant], list[Entrant]]:
    """`people` lists a `name`, a `team`, a `player` and a `fixed_table` each. Returns the added, and the known.

    The desk knows what it is doing, so they get a place even past the capacity, and any university is taken.
    """
    require_crew(by, tournament, [DESK])
    if isinstance(people, list) and any(isinstance(one, Mapping) and one.get("player") is not None for one in people):
        by.require(Role.ORGANISER)  # staff know nothing of the club's roster
    _sort_out(Event(tournament), people)  # so that a refusal's long page is made with no lock held
    with directing(by, tournament, open_to=[DESK]) as event:
        added, repeated = _sort_out(event, people)
        _add(tournament, added)
        if added:
            audit(by, tournament, ADDED, **about_many(added))
        return added, repeated


def _sort_out(event: Event, people: object) -> tuple[list[Entrant], list[Entrant]]:
    if not isinstance(people, list) or not people or not all(isinstance(one, Mapping) for one in people):
        raise Refusal(Problem("entrants", "bad_entrants", Text("List at least one name.")))
    _require_room(len(people))
    problems, known, added, repeated = Problems(), _by_name(event), [], []
    spellings = _spellings(event)
    taken = {one.player_id: one for one in event.entrants.values() if one.player_id}
    for index, data in enumerate(people):
        with problems.gathering(f"entrants.{index}"):
            entrant = read_entrant(event.tournament, data, spellings)
            entrant.fixed_table = read_fixed_table(data.get("fixed_table"))
            if known.setdefault(key_of(entrant), entrant) is entrant:
                entrant.player = entrant.matched_as = take_player(event, entrant, data.get("player"), "player", taken)
                added.append(entrant)
            else:
                repeated.append(known[key_of(entrant)])
    problems.refuse_if_any()
    _require_room(len(event.entrants) + len(added))
    return added, repeated


def check_in(*, by: Visit, tournament: Tournament, entrant_ids: Iterable[object], present: bool = True) -> None:
    """Someone who arrives while a round is being played joins one of its tables, which undoing the check-in undoes.

    Those on the waiting list are passed over, or refused if nobody else is named.
    """
    with directing(by, tournament, the_round, open_to=[DESK]) as event:
        set_presence(by, event, [find_entrant(event, one, "entrants") for one in entrant_ids], present)


def change_entrant(*, by: Visit, tournament: Tournament, entrant_id: int, data: Mapping[str, Any]) -> Entrant:
    """`data` may hold `name`, `team`, `player`, `fixed_table`, `paid`, `waiting`, `checked_in` and `withdrawn`.

    A withdrawal covers later rounds. Undoing one gives them their seat back. If someone has been promoted to it or has
    played in it, `reseat` must say whether they take it. It also finds a seat for someone who came back earlier and has
    none. Someone who comes back when their place has gone waits, unless `waiting` is false.
    """
    ahead = who_is_next if data.keys() & {"withdrawn", "reseat"} else the_round
    with directing(by, tournament, ahead, open_to=[DESK]) as event:
        entrant = find_entrant(event, entrant_id)
        respell_university(by, event, entrant.team, data.get("team", entrant.team))
        named = read_entrant(tournament, {"name": entrant.name, "team": entrant.team, **data}, _spellings(event))
        if (named.name, named.team) != (entrant.name, entrant.team):
            rename_entrant(by, event, entrant, named)
        if "player" in data:
            set_players(by, event, {entrant: (data["player"], "player")})
        set_fixed_table(by, tournament, entrant, data.get("fixed_table", entrant.fixed_table))
        set_paid(by, tournament, entrant, paid=read_flag(data.get("paid", entrant.paid), "paid"))
        set_waiting(by, tournament, entrant, waiting=read_flag(data.get("waiting", entrant.waiting), "waiting"))
        set_presence(by, event, [entrant], read_flag(data.get("checked_in", entrant.checked_in), "checked_in"))
        reseat = None if data.get("reseat") is None else read_flag(data["reseat"], "reseat")
        withdrawn = read_flag(data.get("withdrawn", entrant.withdrawn), "withdrawn")
        if withdrawn and not entrant.withdrawn:
            withdraw(by, event, entrant)
        elif entrant.withdrawn and not withdrawn:
            _bring_back(by, event, entrant, reseat, may_wait="waiting" not in data)
        elif reseat and not withdrawn:
            seat_again(by, event, entrant, reseat)
        return entrant


def withdraw(by: Visit, event: Event, entrant: Entrant, undoing: Return | None = None) -> None:
    """The caller holds the tournament's lock."""
    was_level = any(entrant in tie for tie in vacancies_in(event).ties)
    entrant.withdrawn = True
    entrant.save()
    audit(by, event.tournament, WITHDREW, name=entrant.name, entrant=entrant.pk)
    with resulting(event.tournament):
        unseat(by, event, entrant, undoing)
        if was_level:  # for an empty seat, which may now go to the other
            promote(by, event.again())
        move_up(by, event.tournament)


def _bring_back(by: Visit, event: Event, entrant: Entrant, reseat: bool | None, *, may_wait: bool) -> None:
    tournament = event.tournament
    entrant.withdrawn = False
    entrant.save()
    audit(by, tournament, RETURNED, name=entrant.name, entrant=entrant.pk, was_here=entrant.checked_in)
    with resulting(tournament):
        if entrant.waiting:
            move_up(by, tournament)
            entrant.refresh_from_db(fields=["waiting"])
        elif may_wait and (spare_places(tournament) or 0) < 0 and not entrant.places.exists():
            send_back(by, tournament, [entrant])
        else:
            seat_again(by, event, entrant, reseat)


def remove_entrant(*, by: Visit, tournament: Tournament, entrant_id: int) -> None:
    """This cannot be undone. A draft stays, without them."""
    with directing(by, tournament, open_to=[DESK]) as event:
        entrant = find_entrant(event, entrant_id)
        if has_sat(entrant):
            raise has_had_a_seat(entrant)
        take_out_of_draft(event, entrant)
        audit(by, tournament, REMOVED, name=entrant.name)
        entrant.delete()
        with resulting(tournament):
            move_up(by, tournament)


def set_presence(
    by: Visit, event: Event, entrants: Sequence[Entrant], present: bool, arrival: Action = CHECKED_IN
) -> None:
    """The caller holds the tournament's lock."""
    if present and entrants and all(one.waiting for one in entrants):
        raise is_waiting(entrants[0])
    changed = [one for one in dict.fromkeys(entrants) if one.checked_in != present and not one.waiting]
    if changed and not present:
        audit(by, event.tournament, CHECKED_OUT, **about_many(changed))
        with resulting(event.tournament):
            for entrant in changed:
                unseat_latecomer(by, event, entrant)
    for entrant in changed:
        entrant.checked_in = present
    Entrant.objects.filter(pk__in=[one.pk for one in changed]).update(checked_in=present)
    if arrived := [one for one in changed if one.is_in]:
        seat_latecomers(by, event, arrived)
        _require_in_time(event, arrived)
    if changed and present:
        # A latecomer's seat is on the record already, and undoing that step undoes their check-in.
        seated = {one.entrant.pk for table in event.in_play.tables for one in table.present} if event.in_play else set()
        if unseated := [one for one in changed if one.pk not in seated]:
            audit(by, event.tournament, arrival, **about_many(unseated))


def _require_in_time(event: Event, arrived: Sequence[Entrant]) -> None:
    seated = {one.entrant.pk for table in event.in_play.tables for one in table.present} if event.in_play else set()
    if why := _why_they_cannot_wait(event, [one for one in arrived if one.pk not in seated]):
        raise conflict("too_late", why)


def why_too_late(event: Event, absent: Sequence[Entrant]) -> Text | None:
    """What checking them in now would be refused with."""
    arriving = [one for one in absent if not (one.withdrawn or one.substitute)]
    state = event.in_play
    tables = state.tables if state and event.admits_anyone(state.round.phase) else []
    waiting = [one for one in arriving if not any(is_playing(table) and has_room(table, one) for table in tables)]
    return _why_they_cannot_wait(event, waiting)


def _why_they_cannot_wait(event: Event, waiting: Sequence[Entrant]) -> Text | None:
    """None if the next round will draw them, or if a cut's published minimum of deals says why not."""
    if not (event.released and waiting):
        return None
    last = event.released[-1]
    step, is_open = event.step_after(last), event.admits_anyone(last.round.phase)
    if is_open and step and last.stage.is_pooled and (not step.size or event.stages[step.stage].min_deals):
        return None
    if event.finished:
        why = Text("The tournament is over.")
    elif is_open:
        why = Text("No table can take them, and nobody goes on without playing.")
    else:
        why = Text("The cut has been made, and nobody goes on without playing.")
    names = ", ".join(one.name for one in waiting)
    return Text("It is too late to check in %(names)s. %(why)s", names=names, why=why)


def rename_entrant(by: Visit | None, event: Event, entrant: Entrant, named: Entrant, action: Action = RENAMED) -> None:
    """The caller holds the tournament's lock. Only a director can unhide an entrant by renaming them."""
    if _by_name(event).get(key_of(named), entrant) != entrant:
        raise Refusal(Problem("name", "duplicate_name", Text("Another entrant has this name and university.")))
    told = {"old": f"{entrant} {entrant.team}".strip(), "new": f"{named} {named.team}".strip()}
    names = {"before": [entrant.name, entrant.team], "after": [named.name, named.team]}
    audit(by, event.tournament, action, entrant=entrant.pk, **told, **names)
    if named.name != entrant.name:
        entrant.name = named.name
        if by or not entrant.hidden:
            mark_hidden(event.tournament, [entrant])
    entrant.team = named.team
    entrant.save()
    hide_at_tables([entrant], hidden=entrant.hidden)
    for place in entrant.places.select_related("table__game").order_by("table__game"):
        if place.table.game:
            rename_seat(place.table.game, place.seat, event.name_of(entrant))


def _spellings(event: Event) -> Spellings:
    return spellings_of(event.tournament, (one.team for one in event.entrants.values()))


def _by_name(event: Event) -> dict[tuple[str, str], Entrant]:
    return {key_of(entrant): entrant for entrant in event.entrants.values()}


def _add(tournament: Tournament, entrants: Sequence[Entrant]) -> None:
    mark_hidden(tournament, entrants)
    Entrant.objects.bulk_create(entrants)
    provide_links(tournament)


def _require_room(count: int) -> None:
    if count > MAX_ENTRANTS:
        raise conflict("too_many_entrants", Text("A tournament has at most 2,000 entrants."))
