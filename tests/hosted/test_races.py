"""Whatever decides from a game's state holds its lock. SQLite has one writer at a time, so only PostgreSQL shows it.

Each race is run the same way every time: the first change is made but not committed, the second runs until it waits
for a lock, and only then does the first commit.
"""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from clubs.models import Club
from clubs.services.clubs import delete_club
from common.refusals import Refusal
from roster.services.roster import change_player
from scoring.models import Deal, Game, Seat
from scoring.services.corrections import correct_deal, remove_deal
from scoring.services.deals import record_deal
from scoring.services.seats import rename_seats
from seasons.services.closing import close_season
from tests.builders import NAMES, facts
from tests.club_builders import Society
from tests.hosted.helpers import wait_for
from tests.tournament_builders import Cup
from tournaments.services.amendments import amend_table
from tournaments.services.draws import draw_next_round, recall_round, release_round
from tournaments.services.entrants import register
from tournaments.services.rounds import confirm_round, sign_sheet, take_paper_sheet
from tournaments.services.seats import refill_table
from tournaments.services.tournaments import delete_tournament

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("postgres_url")]

SHORT = [{"kind": "rounds", "rounds": 1}, {"kind": "final"}]


def race(first, second):
    """The code of the second's refusal, or None if it went through."""

    def rival():
        try:
            second()
        except Refusal as refusal:
            return refusal.problems[0].code
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            first()
            outcome = pool.submit(rival)
            wait_for(lambda: outcome.done() or someone_waits_for_me())
        return outcome.result()


def someone_waits_for_me():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()


def saving(game):
    """The next deal, from a phone with its own copy of the game."""
    game = Game.objects.get(pk=game.pk)
    data = {"key": f"d{game.row_count + 1}", "number": game.row_count + 1, **facts()}
    return lambda: record_deal(game=game, data=data)


def one_table(deals=0, players=5):
    cup = Cup(players)
    table = cup.start_round().tables[0]
    cup.play(table, *[facts()] * deals)
    return cup, table.game


def a_final():
    """Five of ten have made the cut, and the sixth is next in line."""
    cup = Cup(10, SHORT)
    cup.start_round()
    one, two = cup.names_at(1), cup.names_at(2)
    cup.finish_round(dict(zip(one + two, (9, 7, 5, -10, -11, 8, 6, 4, -6, -12), strict=True)))
    return cup, cup.start_round().tables[0].game


def test_a_round_is_not_taken_back_over_a_first_deal():
    cup, game = one_table()
    assert race(saving(game), lambda: cup.do(recall_round, round_number=1)) == "round_has_results"
    assert game.deals.count() == 1


def test_a_first_deal_is_refused_once_its_round_is_taken_back():
    cup, game = one_table()
    assert race(lambda: cup.do(recall_round, round_number=1), saving(game)) == "game_not_found"


def test_an_amendment_does_not_take_back_a_final_over_its_first_deal():
    cup, game = a_final()
    data = {"totals": [9, 7, -10, 5, -11], "reason": "Two seats were swapped", "redraw": True}
    assert race(saving(game), lambda: cup.do(amend_table, round_number=1, number=1, data=data)) == "round_has_results"
    assert game.deals.count() == 1


def test_nobody_is_promoted_into_a_final_that_has_just_begun():
    cup, game = a_final()
    leaver = cup.names_at(1)[0]
    assert race(saving(game), lambda: cup.withdraw(leaver)) is None
    assert len(cup.names_at(1)) == 4


def test_a_latecomer_does_not_reopen_a_table_that_has_just_finished():
    cup, game = one_table(deals=4)
    assert race(saving(game), lambda: cup.arrive("Late")) is None
    game.refresh_from_db()
    assert (game.over, game.seats.count()) == (True, 5)


def test_a_withdrawal_does_not_reopen_a_table_that_has_just_finished():
    cup, game = one_table(deals=4)
    assert race(saving(game), lambda: cup.withdraw("P01")) is None
    game.refresh_from_db()
    assert (game.over, game.length) == (True, 5)


def test_a_table_that_has_just_finished_is_not_refilled():
    cup, game = one_table(deals=4)
    save = saving(game)
    cup.withdraw("P01")
    assert race(save, lambda: cup.do(refill_table, round_number=1, number=1, data={"substitute": "Sub"})) == (
        "table_not_short"
    )


def test_a_sheet_is_not_signed_over_a_correction():
    cup, game = one_table(deals=5)
    data = {"entrant": cup.id_of("P01"), "sheet": cup.event.in_play.tables[0].sheet_digest}
    signing = Game.objects.get(pk=game.pk)
    correction = {"version": 1, "points": 10}
    outcome = race(
        lambda: correct_deal(game=game, key="d5", data=correction), lambda: sign_sheet(game=signing, data=data)
    )
    assert outcome == "sheet_changed"


def test_a_round_is_not_confirmed_over_an_undo():
    cup, game = one_table(deals=5)
    outcome = race(lambda: remove_deal(game=game, key="d5"), lambda: cup.do(confirm_round, round_number=1, data={}))
    assert outcome == "tables_unfinished"


def test_a_deal_is_refused_once_its_round_is_confirmed():
    cup, game = one_table(deals=1)
    assert race(lambda: cup.do(confirm_round, round_number=1, data={"override": True}), saving(game)) == "game_locked"


def test_a_paper_sheet_gives_its_totals_whatever_was_saved_just_before():
    cup, game = one_table()
    totals = [4, -1, -1, -1, -1]
    assert race(saving(game), lambda: cup.do(take_paper_sheet, round_number=1, number=1, totals=totals)) is None
    assert [seat.total for seat in game.seats.all()] == totals


def test_a_tournament_is_deleted_whole_while_a_table_saves():
    cup, game = one_table()
    assert race(saving(game), lambda: cup.do(delete_tournament)) is None
    assert not Deal.objects.exists()


@pytest.mark.parametrize("meanwhile", ["its own game saves", "a tournament's table saves", "a round is released"])
def test_a_club_is_deleted_whole(meanwhile):
    cup = Cup(5)
    cup.do(draw_next_round, data={})

    def release():
        cup.do(release_round, round_number=1)

    if meanwhile == "its own game saves":
        first = saving(cup.society.play())
    elif meanwhile == "a tournament's table saves":
        release()
        first = saving(cup.event.in_play.tables[0].game)
    else:
        first = release
    assert race(first, lambda: delete_club(by=cup.society.by("owner"), confirm="aces")) is None
    assert not Club.objects.exists()
    assert not Game.objects.exists()


def test_a_season_closes_with_the_deal_that_was_being_saved():
    society = Society()
    season = society.season("All", "2020-01-01", "2099-01-01")
    game = society.play()
    data = {"end_early": False}
    assert race(saving(game), lambda: close_season(by=society.by(), season_id=season.pk, data=data)) is None
    assert max(row["total"] for row in season.closings.get().table) == game.seats.get(index=0).total > 0


@pytest.mark.parametrize("order", [1, -1], ids=["registered first", "hidden first"])
def test_someone_who_registers_while_being_hidden_is_hidden(order):
    cup = Cup(0)
    steps = [
        lambda: register(tournament=cup.tournament, data={"name": NAMES[0]}),
        lambda: change_player(by=cup.by, player_id=cup.society.players[NAMES[0]].pk, data={"hidden": True}),
    ]
    assert race(*steps[::order]) is None
    assert cup.tournament.entrants.get().hidden


def test_a_player_who_is_seated_while_being_hidden_is_hidden_there():
    society = Society(names=[*NAMES, "Yuna"])
    game, player = society.play(), society.players["Yuna"]
    outcome = race(
        lambda: rename_seats(game=game, names=["Yuna", *NAMES[1:]]),
        lambda: change_player(by=society.by(), player_id=player.pk, data={"hidden": True}),
    )
    assert (outcome, Seat.objects.get(player=player).hidden) == (None, True)
