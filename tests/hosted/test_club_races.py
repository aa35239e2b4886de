"""A club's change and a table's, each caught half-way by the other. SQLite, with one writer, cannot show it."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection, transaction

from clubs.models import Club, Player
from common.refusals import Refusal
from leaderboards.table import rows_from
from roster.services.merges import merge_players, undo_merge
from roster.services.roster import change_player, delete_player
from scoring.models import Game, Seat
from scoring.services.club_games import adopt_game
from scoring.services.deals import record_deal
from scoring.services.games import play_again, start_game
from scoring.services.seats import arrange_seats, rename_seats
from seasons.services.closing import close_season
from spreadsheets.services.imports import undo_import
from tests.builders import NAMES, facts
from tests.club_builders import Society
from tests.hosted.helpers import wait_for
from tests.import_builders import bring, undated

pytestmark = pytest.mark.usefixtures("postgres_url", "transactional_db")


def attempt(action):
    """Whether it was accepted. Anything but a refusal would be a 500, and fails the test."""
    try:
        action()
    except Refusal:
        return False
    return True


def someone_is_waiting():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()


@pytest.fixture(params=["the club first", "the table first"])
def race(request):
    """The first change is made and not yet committed when the second begins. Gives whether each was accepted."""

    def elsewhere(action):
        try:
            return attempt(action)
        finally:
            connection.close()

    def race(club, table):
        first, second = (club, table) if request.param == "the club first" else (table, club)
        with ThreadPoolExecutor(1) as pool:
            with transaction.atomic():
                first()
                other = pool.submit(elsewhere, second)
                wait_for(lambda: other.done() or someone_is_waiting())
            accepted = {first: True, second: other.result()}
        return accepted[club], accepted[table]

    return race


@pytest.fixture
def aces():
    return Society(names=[*NAMES, "Yuri", "Bora"])


def saving(game, number=1):
    return partial(record_deal, game=fresh(game), data={"key": f"n{number}", "number": number, **facts()})


@pytest.fixture(params=["joining", "renaming"])
def seating(request):
    def seating(game, name):
        if request.param == "joining":
            return partial(arrange_seats, game=fresh(game), seating=[{"seat": 5, "name": name}])
        return partial(rename_seats, game=fresh(game), names=[*NAMES[:4], name])

    return seating


def fresh(game):
    return Game.objects.get(pk=game.pk)


def merging(aces, gone, kept):
    return partial(merge_players, by=aces.by(), player_id=aces.players[gone].pk, into=aces.players[kept].pk)


def closing(aces):
    season = aces.season("Ever", "2020-01-01", "2099-01-01")
    return season, partial(close_season, by=aces.by(), season_id=season.pk, data={"end_early": False})


def test_a_player_who_is_hidden_while_being_seated_is_hidden_at_that_table(aces, race, seating):
    hide = partial(change_player, by=aces.by(), player_id=aces.players["Yuri"].pk, data={"hidden": True})
    assert race(hide, seating(aces.play(), "Yuri")) == (True, True)
    assert Seat.objects.get(name="Yuri").hidden


def test_a_player_who_is_hidden_while_the_table_plays_again_is_hidden_in_both_games(aces, race):
    hide = partial(change_player, by=aces.by(), player_id=aces.players["Mina"].pk, data={"hidden": True})
    assert race(hide, partial(play_again, game=fresh(aces.play()), data={})) == (True, True)
    assert [seat.hidden for seat in Seat.objects.filter(name="Mina")] == [True, True]


def test_a_player_who_is_merged_while_being_seated_sits_as_the_one_who_was_kept(aces, race, seating):
    game = aces.play()
    assert race(merging(aces, "Yuri", "Bora"), seating(game, "Yuri")) == (True, True)
    assert game.seats.last().player == aces.players["Bora"]


def test_a_merge_and_a_seating_never_put_one_player_in_two_seats(aces, race, seating):
    game = aces.play()
    assert sorted(race(merging(aces, "Yuri", "Mina"), seating(game, "Yuri"))) == [False, True]
    assert not game.seats.exclude(player__merged_into=None).exists()


def test_undoing_a_merge_does_not_take_back_a_seat_that_is_being_given_away(aces, race):
    game = aces.play()
    merging(aces, "Dami", "Bora")()
    undo = partial(undo_merge, by=aces.by(), gone_id=aces.players["Dami"].pk, data={})
    assert race(undo, partial(rename_seats, game=fresh(game), names=[*NAMES[:4], "Yuri"])) == (True, True)
    assert game.seats.last().player == aces.players["Yuri"]


def test_a_player_who_is_deleted_while_being_seated_keeps_the_seat_or_comes_as_a_guest(aces, race, seating):
    game = aces.play()
    deleted, seated = race(
        partial(delete_player, by=aces.by(), player_id=aces.players["Yuri"].pk), seating(game, "Yuri")
    )
    assert (seated, game.seats.last().player.status) == (True, "guest" if deleted else "regular")


def test_undoing_an_import_leaves_a_player_for_the_table_that_is_seating_her(aces, race, seating):
    source, game = bring(aces, undated(0, 1, header="Mina,Joon,Sora,Hyun,Tae")), aces.play()
    assert race(partial(undo_import, by=aces.by(), import_id=source.pk), seating(game, "Tae")) == (True, True)
    assert game.seats.last().player == Player.objects.get(name="Tae")


def test_a_deal_that_is_saved_to_an_import_being_undone_does_not_bring_its_game_back(aces, race):
    source = bring(aces, undated(0, 1))
    game = source.its_games().get()
    deal = {"key": "late", "number": 3, "insert": True, **facts()}
    race(partial(undo_import, by=aces.by(), import_id=source.pk), partial(record_deal, game=game, data=deal))
    assert (aces.club.games.count(), fresh(game).locked) == (0, True)


def test_a_merge_loses_no_deal_that_is_being_saved(aces, race):
    game = aces.play(rules="unit")
    assert race(merging(aces, "Mina", "Bora"), saving(game)) == (True, True)
    assert game.seats.values_list("player__name", "name", "total").first() == ("Bora", "Bora", 6)


def test_a_closed_table_has_a_first_deal_if_and_only_if_it_was_acknowledged(aces, race):
    game = aces.play(rules="unit")
    season, close = closing(aces)
    closed, saved = race(close, saving(game))
    rows = [(row.total, row.rating) for row in rows_from(season.closings.get().table) if row.deals]
    assert (closed, game.deals.count(), rows[:1]) == (True, saved, [(6, pytest.approx(6 / 21))] * saved)


def test_an_adoption_loses_no_deal_that_is_being_saved(aces, race):
    game = start_game(data={"players": list("ABCDE"), "rules": "unit"})
    adopt = partial(adopt_game, by=aces.by(), game=fresh(game), data={"players": NAMES})
    assert race(adopt, saving(game)) == (True, True)
    assert (fresh(game).club, fresh(game).deal_count) == (aces.club, 1)
    assert game.seats.values_list("player__name", "total").first() == ("Mina", 6)


def test_a_game_that_is_adopted_as_its_season_closes_is_frozen_or_stays_outside(aces, race):
    game = start_game(data={"players": NAMES})
    _, adopted = race(closing(aces)[1], partial(adopt_game, by=aces.by("member"), game=game, data={"players": NAMES}))
    assert (fresh(game).club_id is not None, fresh(game).frozen) == (adopted, adopted)


def test_two_clubs_cannot_both_adopt_a_game(aces, race):
    game, data = start_game(data={"players": NAMES}), {"players": NAMES}
    adoptions = [partial(adopt_game, by=club.by(), game=fresh(game), data=data) for club in (aces, Society("kings"))]
    assert sorted(race(*adoptions)) == [False, True]
    assert Club.objects.filter(players__seats__game=game).distinct().get() == fresh(game).club
