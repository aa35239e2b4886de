"""What a director does about draws, the clock, disputes and the settings."""

from copy import deepcopy
from functools import partial

from tests.tournaments.simulation.day import Done, action, at, people, require
from tests.tournaments.simulation.ledger import write
from tournaments.notices import notices_of
from tournaments.services import calls, draws, notices, rounds
from tournaments.services.tournaments import change_tournament


@action(4, "tie_at_cut", "too_few_entrants")
def draw(day):
    event = day.event
    require(not (event.in_play or event.finished))
    require(not event.draft or draws.is_stale(event, event.draft) or day.chance(0.15))
    day.do(draws.draw_next_round, data={"seed": day.dice.randrange(1000)})
    return Done()


@action(1.5, "final_follows_standings")
def swap(day):
    draft = require(day.event.draft)
    one, other = day.dice.sample([one for table in draft.tables for one in people(table.sitters)], 2)
    swapping = partial(day.do, draws.swap_in_draft, round_number=draft.number, data={"one": one, "other": other})
    swapping()
    return Done(opposite=swapping)


@action(8, "stale_draft")
def release(day):
    draft = require(day.event.draft)
    require(not draws.is_stale(day.event, draft) or day.chance(0.1))
    day.do(draws.release_round, round_number=draft.number)
    return Done(opposite=partial(day.do, draws.unrelease_round, round_number=draft.number))


@action(0.7, "round_has_results")
def recall(day):
    require(not day.round.has_results or day.chance(0.2))
    day.do(draws.recall_round, round_number=day.round.number)
    return Done()


@action(0.7)
def start_the_clock(day):
    clock = partial(day.do, rounds.run_clock, round_number=day.round.number)
    require(not day.round.ends_at)
    clock(running=True)
    return Done(opposite=partial(clock, running=False))


@action(0.4)
def stop_the_clock(day):
    require(day.round.ends_at)
    day.do(rounds.run_clock, round_number=day.round.number, running=False)
    return Done()


def _give_time(day, number):
    giving = partial(day.do, rounds.give_time, round_number=day.round.number, number=number)
    giving(minutes=5)
    return Done(opposite=partial(giving, minutes=-5))


@action(0.3)
def give_a_table_time(day):
    return _give_time(day, day.table().number)


@action(0.3)
def give_the_round_time(day):
    return _give_time(day, None)


@action(3)
def settle_a_dispute(day):
    day.do(rounds.settle_dispute, **at(day.table(lambda table: table.table.dispute)))
    return Done()


@action(0.4, "too_many_judge_calls")
def call_a_judge(day):
    calls.call_judge(game=day.table().game)


@action(1)
def close_a_call(day):
    """An undo gives back its minutes, but not the call."""
    day.do(calls.close_call, call_id=day.pick(day.view.calls.values()).pk, minutes=day.dice.randint(1, 5))
    return Done(exact=False)


@action(0.3, "too_many_notices")
def post_a_notice(day):
    posted = day.do(notices.post_notice, text=day.fresh("Notice "))
    return Done(opposite=partial(day.do, notices.take_down_notice, notice_id=posted.pk))


@action(0.3)
def take_down_a_notice(day):
    day.do(notices.take_down_notice, notice_id=day.pick(notices_of(day.event)).pk)
    return Done()


def _set(day, **settings):
    before = {name: day.view.state["settings"][name] for name in settings}
    day.do(change_tournament, data=settings)
    return Done(write(day.ledger.settings, **settings), partial(day.do, change_tournament, data=before))


@action(0.5)
def change_the_minutes(day):
    return _set(day, minutes_a_deal=day.dice.randint(4, 9))


@action(0.5)
def change_whether_it_counts(day):
    return _set(day, counts=not day.ledger.settings["counts"])


@action(0.5, "stage_begun")
def change_the_stages(day):
    stages = deepcopy(day.ledger.settings["stages"])
    stage = day.pick(stages)
    if stage["kind"] in ("rounds", "swiss"):
        stage["rounds"] = 3 - stage.get("rounds", 1)
    else:
        stage["min_deals"] = 5 - stage.get("min_deals", 0)
    done = _set(day, stages=stages)
    done.opposite = None if day.event.draft else done.opposite  # only the record brings the draft back
    return done
