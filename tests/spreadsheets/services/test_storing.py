import os
from datetime import date, timedelta

import pytest
from django.forms.models import model_to_dict
from django.utils import timezone

from clubs.models import Job, Player, Season
from clubs.services.clubs import delete_club
from common.refusals import Conflict, Refusal
from leaderboards.ratings import bring_up_to_date
from scoring.engine.presets import UNIT
from scoring.models import DealRevision, Game
from scoring.services.adjustments import add_adjustment
from scoring.services.club_wide import freeze_games
from scoring.services.games import end_game
from spreadsheets.models import Import, uploads
from spreadsheets.reading.history import Extra, Layout, Person, Reading, SheetDeal, SheetGame, SheetSeason
from spreadsheets.services import clearing, jobs, storing
from spreadsheets.services.imports import import_now, undo_import
from spreadsheets.services.uploads import choose, start_import
from tests.builders import NAMES, facts, misdeal
from tests.club_builders import Society
from tests.import_builders import bring, dated, run_jobs, totals, undated, upload

pytestmark = pytest.mark.django_db

THREE_GAMES = dated((1, 0), (2, 1), (3, 2), header="Mina,Joon,Sora,Hyun,Yuri")


@pytest.fixture
def society():
    return Society()


@pytest.fixture
def half_way(society, monkeypatch):
    """An import that has stored one game of its three."""
    monkeypatch.setattr(storing, "ROWS_AT_ONCE", 1)
    monkeypatch.setattr(clearing, "SLICE_SECONDS", 0)
    source = start_import(by=society.by(), import_id=upload(society, THREE_GAMES).pk)
    run_jobs(once=True)
    assert Game.objects.count() == 1
    return source


def stored(game):
    own = ["id", "game", "key", "deal"]
    game.refresh_from_db()
    return [
        model_to_dict(game, ["club", "options", "rules_key", "played_on", "stopped", "row_count", "deal_count"]),
        *(
            [model_to_dict(one, exclude=own) for one in part.all()]
            for part in (game.seats, game.deals, game.adjustments)
        ),
        list(DealRevision.objects.filter(deal__game=game).order_by("deal").values_list("version", "change", "data")),
    ]


@pytest.mark.parametrize("over", [True, False])
def test_an_imported_game_is_stored_as_if_it_had_been_entered(society, over):
    players = [*NAMES, "Yuri"]
    rows = [misdeal(2, sitting_out=[5]), facts(sitting_out=[5]), facts(points=9, sitting_out=[1])]
    entered = society.play(*rows, misdeal(1, sitting_out=[0]), players=players, rules={"misdeal_cost": 3})
    add_adjustment(game=entered, data={"key": "a", "seat": 4, "amount": -7, "reason": "Late"})
    if over:
        end_game(game=entered)
    lines = [SheetDeal(deal.place, deal.facts) for deal in entered.deals.all()]
    game = SheetGame(players, lines, [Extra(9, 4, -7, "Late")], rules=entered.rules, over=over)
    reading = Reading(people={name: Person(name) for name in players}, games=[game])
    source = import_now(by=society.by(), reading=reading, filename="scores.csv")
    assert stored(source.its_games().get()) == stored(entered)


def test_totals_count_in_the_table_and_not_in_ratings(society):
    source = bring(society, "Name,Deals,Total\nMina,40,31\nJoon,38,-31", Layout.TOTALS)
    bring_up_to_date(society.club)
    assert totals(society.club) == {"Mina": (40, 31), "Joon": (38, -31)}
    assert society.club.ratings.get().figures == {}
    assert set(source.its_games().values_list("locked", "stopped")) == {(True, True)}


def test_nothing_shows_until_the_last_game_is_stored(society, half_way, django_capture_on_commit_callbacks):
    assert (totals(society.club), society.club.players.count(), society.players["Mina"].seats.count()) == ({}, 5, 0)
    with django_capture_on_commit_callbacks(execute=True):
        run_jobs()
    assert totals(society.club)["Yuri"] == (3, -6)
    assert Job.objects.filter(task="ratings").exists()
    assert not half_way.folder.exists()


def test_a_job_that_runs_twice_stores_each_game_once(society, half_way):
    behind = Import.objects.get()
    run_jobs(once=True)
    jobs._store(behind)
    run_jobs()
    jobs.advance(half_way.pk)
    assert (Game.objects.count(), totals(society.club)["Mina"]) == (3, (3, 0))


def test_a_season_that_closes_meanwhile_refuses_all_of_it(society, half_way):
    society.season("Spring", "2025-03-03", "2025-06-30", closed=True)
    run_jobs()
    assert (Import.objects.get().state, Game.objects.count(), society.club.players.count()) == ("failed", 0, 5)
    with pytest.raises(Conflict, match="Spring"):
        bring(society, THREE_GAMES)


def test_the_same_sheet_imported_twice_at_once_is_added_once(society, half_way):
    bring(society, THREE_GAMES)
    run_jobs()
    assert (Game.objects.count(), totals(society.club)["Mina"]) == (3, (3, 0))


def test_a_player_who_is_renamed_and_hidden_meanwhile_keeps_the_seats(society, half_way):
    Player.objects.filter(name="Mina").update(name="Minah", hidden=True)
    run_jobs()
    assert list(society.players["Mina"].seats.values_list("name", "hidden")) == [("Minah", True)] * 3


def test_deleting_the_club_leaves_no_games_and_no_files(society, half_way, django_capture_on_commit_callbacks):
    bring(society, undated(4))
    with django_capture_on_commit_callbacks(execute=True):
        delete_club(by=society.by("owner"), confirm="aces")
    run_jobs()
    assert (Game.objects.exists(), half_way.folder.exists()) == (False, False)


def test_a_killed_command_and_stale_uploads_are_cleared_away(society, half_way, django_capture_on_commit_callbacks):
    old, fresh = upload(society, undated(0, 1)), upload(society, undated(2, 3))
    Import.objects.filter(pk=half_way.pk).update(by_command=True, touched_at=timezone.now() - timedelta(hours=1))
    Import.objects.filter(pk=old.pk).update(touched_at=timezone.now() - timedelta(days=2))
    (stray := uploads() / "stray").mkdir()
    os.utime(stray, (0, 0))
    with django_capture_on_commit_callbacks(execute=True):
        clearing.forget_unfinished()
    run_jobs()
    assert [path.exists() for path in (half_way.folder, old.folder, stray, fresh.folder)] == [False, False, False, True]
    assert not Game.objects.exists()


def test_undoing_removes_what_it_added_and_nothing_else_uses(society, client):
    names = ["Mina", "Yuri", "Bora"]
    game = SheetGame(names, extras=[Extra(seat, seat, 0, deals=1) for seat in range(3)], day=date(2020, 5, 1))
    years = [SheetSeason(str(year), date(year, 1, 1), date(year, 12, 31), UNIT) for year in (2020, 2021, 2022)]
    society.season("Ours", "2022-06-01", "2023-06-01")
    reading = Reading(people={name: Person(name) for name in names}, games=[game], seasons=years)
    source = import_now(by=society.by(), reading=reading, filename="export.csv")
    assert {season.name for season in Season.objects.all()} == {"2020", "2021", "Ours"}
    link = source.its_games().get().get_absolute_url()
    kept = society.play(players=["Mina", "Joon", "Yuri"], on="2021-02-02")

    undo_import(by=society.by(), import_id=source.pk)
    assert client.get(link).status_code == 404
    assert {player.name for player in Player.objects.all()} == {*NAMES, "Yuri"}
    assert {season.name for season in Season.objects.all()} == {"2021", "Ours"}
    run_jobs()
    assert list(Game.objects.all()) == [kept]


def test_an_import_in_a_closed_season_cannot_be_undone(society):
    source = bring(society, THREE_GAMES)
    freeze_games(society.season("Spring", "2025-03-03", "2025-06-30", closed=True))
    with pytest.raises(Conflict, match="Spring"):
        undo_import(by=society.by(), import_id=source.pk)
    assert society.club.games.count() == 3


def test_a_namesake_is_asked_about_once_and_then_remembered(society):
    younger = Player.objects.create(club=society.club, name="Mina", label="24")
    with pytest.raises(Refusal, match="which Mina"):
        bring(society, dated((1, 0, 1)))
    source = choose(
        by=society.by(), import_id=upload(society, dated((1, 0, 1))).pk, data={"names": {"Mina": "mina(24)"}}
    )
    start_import(by=society.by(), import_id=source.pk)
    run_jobs()
    bring(society, dated((2, 2)))
    assert (younger.seats.count(), society.players["Mina"].seats.count()) == (2, 0)
