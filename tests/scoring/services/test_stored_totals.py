import random
from contextlib import suppress

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from common.refusals import Refusal
from scoring.engine.deal import Misdeal
from scoring.engine.sheet import score_sheet
from scoring.models import Game
from scoring.services.adjustments import add_adjustment, revoke_adjustment
from scoring.services.corrections import correct_deal, remove_deal, restore_deal, swap_seats
from scoring.services.deals import record_deal
from scoring.services.games import end_game, reopen_game, start_game
from scoring.services.rules import change_rules
from scoring.services.seats import arrange_seats
from scoring.signals import game_changed
from tests.builders import NAMES, Table, facts
from tests.marks import slow
from tests.random_games import random_facts, random_rules

pytestmark = pytest.mark.django_db


def edit_at_random(rng, game, key):
    seats = game.seats.count()
    new = random_facts(rng, game.rules, seats)
    old = rng.choice(list(game.deals.all()))
    match rng.randrange(16):
        case 0 | 1:
            record_deal(
                game=game, data=new | {"key": key, "number": rng.randint(1, game.row_count + 1), "insert": True}
            )
        case 2 | 3:
            correct_deal(game=game, key=old.key, data={"kind": "played", "version": old.version} | new)
        case 4:
            remove_deal(game=game, key=old.key)
        case 5:
            restore_deal(game=game, key=(game.deals.filter(removed=True).first() or old).key)
        case 6:
            swap_seats(game=game, data={"one": rng.randrange(seats), "other": 0, "last": rng.randint(1, 9)})
        case 7:
            change_rules(game=game, rules=random_rules(rng))
        case 8:
            add_adjustment(game=game, data={"key": key, "seat": rng.randrange(seats), "amount": -4, "reason": "x"})
        case 9 if given := game.adjustments.last():
            revoke_adjustment(game=game, key=given.key)
        case 10:
            arrange_seats(game=game, seating=[{"seat": seats, "name": key}])
        case 11:
            end_game(game=game)
        case _ if game.over:
            reopen_game(game=game, data={"length": game.deal_count + 5})
        case _:
            record_deal(game=game, data=new | {"key": key, "number": game.row_count + 1})


@pytest.mark.parametrize("seed", [0, *map(slow, range(1, 6))])
def test_stored_totals_equal_the_engines_after_any_edits(seed):
    rng = random.Random(seed)
    game = start_game(data={"players": NAMES, "rules": {"misdeal_cost": 3}, "length": 6})
    record_deal(game=game, data=facts(key="first", number=1))

    for step in range(60):
        with suppress(Refusal):
            edit_at_random(rng, game, f"k{step}")
        game = Game.objects.get()
        deals, seats = list(game.deals.filter(removed=False)), list(game.seats.all())
        sheet = score_sheet(game.rules, len(seats), [deal.facts for deal in deals])

        totals = [tally.score + tally.in_pot * game.over for tally in sheet.tallies]
        for adjustment in game.adjustments.filter(revoked=False):
            totals[adjustment.seat] += adjustment.amount
        assert [seat.total for seat in seats] == totals
        assert tuple(seat.tally for seat in seats) == sheet.tallies
        stored = [{seat: score for seat, score in enumerate(deal.scores) if score is not None} for deal in deals]
        assert stored == [result.scores for result in sheet.results]
        assert (game.row_count, game.deal_count) == (len(deals), sum(type(d.facts) is not Misdeal for d in deals))
    assert game.revision > 30


def test_saving_deal_200_makes_as_many_queries_as_deal_10(client):
    table = Table(client)
    game = Game.objects.get()

    def queries_for(number):
        while game.row_count < number - 1:
            record_deal(game=game, data=facts(key=f"d{game.row_count + 1}", number=game.row_count + 1))
        with CaptureQueriesContext(connection) as queries:
            assert table.send(f"d{number}", after=f"d{number - 1}").status_code == 201
        game.refresh_from_db()
        return [query["sql"] for query in queries]

    tenth, two_hundredth = queries_for(10), queries_for(200)
    assert len(tenth) == len(two_hundredth)
    reads = [sql for sql in two_hundredth if sql.startswith("SELECT") and 'FROM "scoring_deal"' in sql]
    assert {sql.rpartition(" LIMIT ")[2] for sql in reads} == {"1"}


def test_a_service_given_an_outdated_game_works_on_the_current_one():
    game = start_game(data={"players": NAMES})
    outdated = Game.objects.get()
    record_deal(game=game, data=facts(key="a", number=1))

    assert record_deal(game=outdated, data=facts(key="b", number=2)).seats[0].total == 12


def test_a_change_is_announced_after_its_commit_and_a_failing_listener_does_no_harm(django_capture_on_commit_callbacks):
    game, heard = start_game(data={"players": NAMES}), []

    def listener(game, **kwargs):
        heard.append(game.revision)
        raise RuntimeError

    game_changed.connect(listener)
    try:
        with django_capture_on_commit_callbacks(execute=True):
            for _ in range(2):
                record_deal(game=game, data=facts(key="a", number=1))
            assert heard == []
    finally:
        game_changed.disconnect(listener)
    assert heard == [2]
