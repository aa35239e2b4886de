"""What a director does about results: typed sheets, confirmations, penalties and ties."""

from functools import partial

from tests.tournaments.simulation.day import Done, action, at, people, require
from tests.tournaments.simulation.ledger import write
from tournaments.models import Place
from tournaments.services import amendments, decisions, reopening, rounds


def _type_in(day, table, send, *, amendment, loser=None):
    """Someone who has left may be given a total too. If their field stays empty, they keep what they have.

    The `loser` gets a total far below the others'.
    """
    sheet, left = day.sheet(table), [one for one in table.sitters if one.place.left]
    blank = [one for one in left if one.place.leaving == Place.Leaving.MISTAKE or day.chance(0.5)]
    blank = [one for one in blank if one.entrant.pk != loser]
    had = sheet.results(over=table.game.over)
    kept = {one: had.get(one, (0, 0))[0] for one in people(blank)}
    totals = day.scores_for(require([one for one in people(table.sitters) if one not in kept]))
    totals[next(iter(totals))] -= sum(kept.values())
    if loser:
        totals = {one: total + 20 - 20 * len(totals) * (one == loser) for one, total in totals.items()}
    send([totals.get(one) for one in people(table.sitters)])
    whole = day.ledger.settings["stages"][table.table.round.stage].get("deals", 5)
    return sheet.type_in(totals | kept, left=people(left), whole=whole, length=table.game.length, amendment=amendment)


def _type_paper(day, table, loser=None):
    return _type_in(
        day,
        table,
        lambda totals: day.do(rounds.take_paper_sheet, **at(table), totals=totals),
        amendment=False,
        loser=loser,
    )


def _paper(day, table, loser=None):
    opposite = partial(day.do, reopening.take_back_paper, **at(table), alone=True)
    return Done(_type_paper(day, table, loser), opposite)


@action(2)
def type_a_paper_sheet(day):
    return _paper(day, day.table())


@action(2)
def type_a_leavers_total(day):
    """For someone who played only on paper."""
    left = [(table, one) for table in day.round.tables for one in table.sitters if one.entrant.withdrawn]
    table, leaver = day.pick(
        (table, one) for table, one in left if one.place.leaving == Place.Leaving.WITHDREW and not one.deals
    )
    return _paper(day, table, loser=leaver.entrant.pk)


@action(2)
def finish_on_paper(day):
    for table in require([table for table in day.round.tables if not table.game.over]):
        _type_paper(day, table)


@action(1)
def take_back_paper(day):
    table = day.table(lambda table: day.sheet(table).typed)
    day.do(reopening.take_back_paper, **at(table))
    day.sheet(table).typed.clear()


def _confirm(day, **data):
    number = day.round.number
    day.do(rounds.confirm_round, round_number=number, data=data)
    return Done(opposite=partial(day.do, reopening.reopen_round, round_number=number))


@action(12, "tables_unfinished")
def confirm(day):
    require(all(table.game.over and not table.table.dispute for table in day.round.tables) or day.chance(0.02))
    return _confirm(day)


@action(1.5)
def confirm_anyway(day):
    require(day.round.has_results or day.chance(0.2))
    return _confirm(day, override=True)


@action(1, "later_round_out")
def reopen(day):
    require(not day.event.in_play or day.chance(0.1))
    number = require(len(day.event.released) - bool(day.event.in_play))
    day.do(reopening.reopen_round, round_number=number)
    confirming = partial(day.do, rounds.confirm_round, round_number=number, data={"override": True})
    return Done(opposite=None if day.event.draft else confirming)


def _choice(day):
    return {"redraw": day.pick([None, True, True, False, False, False]), "preview": day.chance(0.1)}


@action(1.5, "decision_needed", "round_has_results")
def amend(day):
    confirmed = [state for state in day.event.released if state is not day.event.in_play]
    return _amend(day, day.pick(day.pick(confirmed).tables), _choice(day))


@action(1)
def amend_a_qualifier_out(day):
    """After the round that their cut leads to has been released."""
    through = require({one.entrant.pk for table in day.round.tables for one in table.present if one.place.way})
    table, loser = day.pick(
        (table, one) for table in day.event.released[-2].tables for one in people(table.present) if one in through
    )
    return _amend(day, table, {"redraw": not day.round.has_results and day.chance(0.5), "preview": False}, loser)


def _amend(day, table, data, loser=None):
    def send(totals):
        day.do(amendments.amend_table, **at(table), data={"totals": totals, "reason": "Misread", **data})

    unbook = _type_in(day, table, send, amendment=True, loser=loser)
    if data["preview"]:
        return unbook()
    return Done(unbook, partial(day.do, amendments.take_back_amendment, **at(table), data={"redraw": False}))


@action(1, "decision_needed", "round_has_results")
def take_back_an_amendment(day):
    tables = [table for state in day.event.released for table in state.tables]
    table = day.pick(one for one in tables if any(typed["amendment"] for typed in day.sheet(one).typed[-1:]))
    day.do(amendments.take_back_amendment, **at(table), data=(data := _choice(day)))
    if not data["preview"]:
        day.sheet(table).typed.pop()


def _penalise(day, person, amount):
    data = {"entrant": person, "amount": amount, "reason": "Revoke"}
    given = day.do(decisions.give_penalty, day.choice_of_cut(), data=data).pk
    day.ledger.penalties[given] = facts = {"person": person, "amount": amount, "revoked": True}
    return Done(write(facts, revoked=False), partial(day.do, decisions.revoke_penalty, penalty_id=given))


@action(1.5, "round_has_results")
def give_a_penalty(day):
    seated = [one for one in day.ledger.people if one in day.view.seated]
    return _penalise(day, day.pick(seated if seated and day.chance(0.5) else day.ledger.people), day.pick([1, 3, 40]))


@action(1.5, "round_has_results")
def revoke_a_penalty(day):
    live = {pk: one for pk, one in day.ledger.penalties.items() if not one["revoked"]}
    given = day.pick(pk for pk, one in live.items() if one["person"] in day.ledger.people)
    day.do(decisions.revoke_penalty, day.choice_of_cut(), penalty_id=given)
    return Done(write(live[given], revoked=True))


def _settle(day, **data):
    tie = [one.pk for one in day.pick(decisions.open_ties(day.event))]
    day.do(decisions.settle_tie, data={"entrants": day.dice.sample(tie, len(tie)), **data})
    return Done()


@action(5)
def draw_lots(day):
    return _settle(day, lot=True)


@action(5)
def rule_on_a_tie(day):
    return _settle(day, reason="Younger")
