"""A form that was opened before someone else's change saves only what its own user changed."""

from datetime import date

import pytest

from clubs.models import Player
from roster.services.roster import change_player
from scoring.services.club_games import describe_game
from seasons.services.seasons import change_season, set_club_rules
from tests.club_builders import Society
from tests.forms import open_form


@pytest.fixture
def aces(client, db):
    aces = Society()
    aces.sign_in(client)
    return aces


def test_saving_a_status_does_not_unhide_a_name_that_was_hidden_since(client, aces):
    mina = aces.players["Mina"].pk
    form = open_form(client, f"{aces.url}players/{mina}/edit/")
    change_player(by=aces.by(), player_id=mina, data={"hidden": True, "label": "21"})
    form.send(status="alumni")
    assert Player.objects.values_list("status", "hidden", "label").get(pk=mina) == ("alumni", True, "21")
    assert "Someone changed this to “21”" in form.send(label="22").text


def test_renaming_a_season_keeps_the_dates_and_rules_that_it_was_given_since(client, aces):
    season = aces.season("Spring", "2025-03-01", "2025-06-30")
    form = open_form(client, f"{aces.url}seasons/{season.pk}/edit/")
    change_season(by=aces.by(), season_id=season.pk, data={"ends": "2025-07-31", "rules": "flat", "min_deals": 9})
    form.send(name="First term")
    season.refresh_from_db()
    assert (season.name, season.ends, season.min_deals) == ("First term", date(2025, 7, 31), 9)
    assert season.options["preset"] == "flat"


def test_saving_untouched_rules_does_not_undo_the_clubs_new_ones(client, aces):
    form = open_form(client, f"{aces.url}rules/")
    set_club_rules(by=aces.by(), rules="flat")
    form.send()
    aces.club.refresh_from_db()
    assert aces.club.options["preset"] == "flat"


def test_moving_a_game_does_not_make_it_count_again(client, aces):
    game = aces.play()
    form = open_form(client, f"/g/{game.token}/date/")
    describe_game(by=aces.by(), game=game, data={"counts": False})
    form.send(played_on="2025-02-03")
    game.refresh_from_db()
    assert (game.played_on, game.counts) == (date(2025, 2, 3), False)
