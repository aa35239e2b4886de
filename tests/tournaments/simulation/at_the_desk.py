"""What a director does about people: the list, the door, leaving, coming back, and filling seats."""

from functools import partial

from tests.tournaments.simulation.day import Done, action, at, people, require
from tests.tournaments.simulation.ledger import together, write
from tournaments.models import Place
from tournaments.services import entrants, leavers, matching, own_entry, passes, seats, tournaments
from tournaments.vacancies import vacancies_in


def change(day, person, **data):
    return day.do(entrants.change_entrant, entrant_id=person, data=data)


def enter(day, count):
    listed = [day.newcomer() for _ in range(count)]
    added, _ = day.do(entrants.add_entrants, people=listed)
    return {one.pk: day.ledger.enter(one.pk, **data) for one, data in zip(added, listed, strict=True)}


def admit(day, arrivals, present=True):
    day.do(entrants.check_in, entrant_ids=arrivals, present=present)
    opposite = partial(day.do, entrants.check_in, entrant_ids=arrivals, present=not present)
    return Done(day.ledger.note(*arrivals, checked_in=present), opposite)


@action(0.5, "registration_closed")
def register(day):
    data = day.newcomer()
    day.ledger.enter(entrants.register(tournament=day.cup.tournament, data=data)[0].pk, **data)


@action(0.3)
def register_past_the_capacity(day):
    require(day.event.tournament.registration_open and not day.event.finished)
    day.do(tournaments.change_tournament, data={"capacity": 1})
    register(day)


@action(1)
def let_someone_in(day):
    person = day.pick(pk for pk, one in day.event.entrants.items() if one.waiting and not one.withdrawn)
    change(day, person, waiting=False)
    return Done(opposite=partial(change, day, person, waiting=True))


@action(0.3, "entry_is_fixed")
def cancel_own_entry(day):
    person = day.pick(list(day.ledger.people)[-4:])
    own_entry.cancel_entry(tournament=day.cup.tournament, entrant_id=person)
    del day.ledger.people[person]


@action(0.3)
def mark_as_paid(day):
    return _mark(day, paid=True)


@action(0.3)
def mark_as_not_paid(day):
    return _mark(day, paid=False)


def _mark(day, *, paid):
    person = day.pick(one for one in day.ledger.people if day.event.entrants[one].paid != paid)
    change(day, person, paid=paid)
    return Done(opposite=partial(change, day, person, paid=not paid))


@action(1)
def add_entrants(day):
    return Done(together(*enter(day, day.dice.randint(1, 2)).values()))


@action(3, "too_late")
def check_in(day):
    require(day.event.in_play or day.chance(0.4))
    absent = [one for one in day.ledger.who(checked_in=False) if not day.event.entrants[one].waiting]
    return admit(day, day.some(absent, most=2))


@action(1, "too_late", "withdrawn", "on_waiting_list")
def check_in_with_a_pass(day):
    person, tournament = day.pick(day.ledger.who(checked_in=False)), day.cup.tournament
    passes.arrive(tournament=tournament, entrant_id=person, code=tournament.door_code)
    opposite = partial(day.do, entrants.check_in, entrant_ids=[person], present=False)
    return Done(day.ledger.note(person, checked_in=True), opposite)


@action(1.5, "entrant_has_played")
def check_out(day):
    here = day.ledger.who(checked_in=True)
    done = admit(day, [day.pick(here[-2:] if day.chance(0.8) else here)], present=False)
    done.exact = not day.event.in_play  # they come back as a latecomer, to whichever table suits then
    done.opposite = done.opposite if not day.event.released else None
    return done


@action(0.7, "entrant_has_played")
def remove_entrant(day):
    require(not day.event.released or day.chance(0.4))
    person = day.pick(list(day.ledger.people)[-4:])
    day.do(entrants.remove_entrant, entrant_id=person)
    del day.ledger.people[person]


@action(5)
def withdraw(day):
    here = [one for one, entrant in day.event.entrants.items() if not entrant.withdrawn]
    seated = people(day.table().present) if day.event.in_play and day.chance(0.85) else here
    require(day.event.in_play or day.chance(0.4))
    require(len(day.ledger.who(withdrawn=True)) < 4 or day.chance(0.3))
    return _withdraw(day, day.pick(one for one in seated if one in here))


@action(2)
def withdraw_a_qualifier(day):
    """Before their table's first deal, so that someone is promoted."""
    table = day.table(lambda table: not (table.game.over or table.game.deal_count))
    return _withdraw(day, day.pick(people(one for one in table.present if one.place.way and one.entrant.is_in)))


@action(0.5)
def withdraw_nearly_everyone(day):
    """Of a small field, or of one table."""
    here = people(day.table().present) if day.event.in_play else sorted(day.ledger.active)
    require(day.event.released and len(here) <= 8)
    for person in require([one for one in here if one in day.ledger.active][2:]):
        _withdraw(day, person)


def _withdraw(day, person):
    change(day, person, withdrawn=True)
    # If it ends a tie for an empty seat, bringing them back asks who sits and does not ask for a lot again.
    level = {one.pk for tie in vacancies_in(day.event).ties for one in tie}
    opposite = None if level else partial(_come_back, day, person, reseat=True)
    return Done(day.ledger.note(person, withdrawn=True), opposite, exact=person not in level)


@action(4, "decision_needed")
def bring_back(day):
    person = day.pick(one for one, entrant in day.event.entrants.items() if entrant.withdrawn)
    return _bring_back(day, person, reseat=day.pick([None, True, True, False]))


@action(1)
def bring_back_to_wait(day):
    """Whoever has been promoted to their seat keeps it."""
    replaced = [
        one for table in day.round.tables for one in table.sitters if one.place.leaving == Place.Leaving.REPLACED
    ]
    return _bring_back(day, day.pick(people(one for one in replaced if one.entrant.withdrawn)), reseat=False)


def _come_back(day, person, reseat):
    """To the place that they had, however full the event is."""
    change(day, person, withdrawn=False, reseat=reseat, waiting=day.event.entrants[person].waiting)


def _bring_back(day, person, reseat):
    _come_back(day, person, reseat)
    # During a round, withdrawing again is a new step, which leaves them a column and may promote someone.
    opposite = None if day.event.in_play else partial(change, day, person, withdrawn=True)
    return Done(day.ledger.note(person, withdrawn=False), opposite, may_wait={person} if reseat is False else set())


@action(1)
def seat_someone_who_waits(day):
    gone = [one for table in day.round.tables for one in people(table.sitters) if one not in day.view.seated]
    change(day, day.pick(one for one in gone if one in day.ledger.active), reseat=True)


def refill(day, table, **data):
    day.do(seats.refill_table, **at(table), data=data)
    person = data.get("entrant") or day.cup.id_of(data["substitute"])
    return Done(opposite=partial(day.do, seats.take_back_seat, entrant_id=person))


@action(6, "table_full")
def refill_from_a_larger_table(day):
    table = day.table(lambda table: table.is_short)
    return refill(day, table, entrant=day.pick(seats.spare_players(day.round))[1].entrant.pk)


@action(3, "table_full", "duplicate_name")
def refill_with_a_substitute(day):
    return refill(day, day.table(lambda table: table.is_short), substitute=day.pick(["Sub A", "Sub B", "Sub C"]))


@action(2, "entrant_has_played", "table_finished")
def take_back_a_seat(day):
    standing_in = [one for table in day.round.tables for one in table.present if one.stands_in]
    day.do(seats.take_back_seat, entrant_id=day.pick(people(standing_in)))


@action(6)
def promote(day):
    require(vacancies_in(day.event).promotions)
    day.do(seats.promote_next, round_number=day.round.number)
    return Done()


@action(0.5)
def rename(day):
    person = day.pick(day.ledger.people)
    old, new = day.ledger.people[person]["name"], day.fresh("P")
    change(day, person, name=new)
    return Done(day.ledger.note(person, name=new), partial(change, day, person, name=old))


@action(0.7)
def fix_a_table(day):
    return _fix(day, day.pick(day.ledger.people), day.dice.randint(1, 3))


@action(0.2)
def unfix_a_table(day):
    return _fix(day, day.pick(one for one in day.ledger.people if day.event.entrants[one].fixed_table), None)


def _fix(day, person, table):
    require((before := day.event.entrants[person].fixed_table) != table)
    change(day, person, fixed_table=table)
    return Done(opposite=partial(change, day, person, fixed_table=before))


@action(0.5)
def respell_a_university(day):
    person = day.pick(day.ledger.people)
    old = require(day.ledger.people[person]["team"])
    change(day, person, team=old.swapcase())
    _respell(day, old.swapcase())
    return Done(partial(_respell, day, old), partial(change, day, person, team=old))


def _respell(day, team):
    day.ledger.note(*day.ledger.who(team=team.swapcase()), team=team)


@action(1)
def match(day):
    entered = day.some(day.event.entrants, most=4)
    taken = {day.ledger.players[one].get("player") for one in day.event.entrants if one not in entered}
    free = [one.pk for one in day.society.players.values() if one.pk not in taken]
    chosen = dict(zip(entered, day.dice.sample([*free, *[None] * len(entered)], len(entered)), strict=True))
    before = {one: day.ledger.players[one].get("player") for one in entered}
    day.do(matching.match_entrants, players=chosen)
    changed = [one for one in entered if chosen[one] != before[one]]
    unbook = together(*(write(day.ledger.players[one], player=chosen[one]) for one in changed))
    return Done(unbook, partial(day.do, matching.match_entrants, players=before))


def _leavers(day, *, kept):
    finishes = day.view.standings.overall
    return [one.entrant.pk for one in finishes if one.row.record.left and one.row.record.kept_rank == kept]


@action(1.5, "round_has_results")
def keep_rank(day):
    person = day.pick(_leavers(day, kept=False))
    day.do(leavers.keep_rank, day.choice_of_cut(), entrant_id=person, data={"reason": "Fell ill"})
    day.ledger.excused.add(person)
    return Done(opposite=partial(day.do, leavers.drop_rank, entrant_id=person))


@action(1.5, "round_has_results")
def drop_rank(day):
    person = day.pick(_leavers(day, kept=True))
    day.do(leavers.drop_rank, day.choice_of_cut(), entrant_id=person)
    return Done(opposite=partial(day.do, leavers.keep_rank, entrant_id=person, data={"reason": "Fell ill"}))
