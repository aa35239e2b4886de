import io
import re
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils.timezone import localdate

from clubs.access import as_administrator
from clubs.models import Club, User
from mighty_site.demo.club import WEEKS
from nights.desk import read_desk
from tests.marks import slow
from tournaments.calls import open_calls
from tournaments.event import Event


@pytest.mark.django_db
@pytest.mark.parametrize("weeks", [5, slow(WEEKS)])
def test_the_demo_is_marked_as_simulated_and_its_sign_in_works(client, monkeypatch, weeks):
    monkeypatch.setattr("mighty_site.demo.club.WEEKS", weeks)
    User.objects.create_user("demo")  # somebody's own account
    out = io.StringIO()
    call_command("demo", stdout=out, stderr=io.StringIO())
    username, password = re.search(r"sign in as (\S+) with the password (\S+)", out.getvalue()).groups()
    assert username == "demo-2"
    assert client.login(username=username, password=password)
    club = Club.objects.get()
    assert [season.closed for season in club.seasons.all()] == [False, True, True]
    assert "Simulated data" in client.get(club.get_absolute_url()).text
    assert "Simulated data" in Client().get(f"/c/{club.share_slug}/").text

    zone = ZoneInfo(club.time_zone)
    coming, under_way, finished = club.tournaments.exclude(name__startswith="Demo Leg")
    assert (coming.rounds.count(), coming.entrants.count(), Event(finished).finished) == (0, 24, True)
    assert [one.state for one in under_way.rounds.all()] == ["confirmed", "confirmed", "released"]
    assert coming.entrants.filter(waiting=True).count() == 2
    a_pass = Client().get(re.search(r"pass is at (\S+)", out.getvalue())[1]).text
    assert all(words in a_pass for words in ("Seats, clockwise", "Ten minutes", "(simulated)"))
    assert (under_way.staff.count(), len(open_calls(under_way))) == (2, 1)
    counted = club.games.filter(managed=True)
    assert (finished.counts, {game.played_on for game in counted}) == (True, {localdate(finished.starts_at, zone)})
    assert "Demo Cup" in client.get(f"/c/{club.slug}/players/{club.players.get(user__username=username).pk}/").text
    circuit = client.get(club.series.get().get_absolute_url()).text
    assert all(words in circuit for words in ("Tournaments played: 3 of 3", "Simulated data"))
    assert club.players.filter(name="김민아").count() == 2
    assert not club.players.filter(label="").exists()
    being_played = [game for game in club.games.all() if not game.over]
    assert [game.played_on for game in being_played] == [club.today()] * 3
    assert club.players.get(user__username=username).seats.filter(game__in=being_played).exists()

    tonight, *earlier = club.nights.all()
    desk = read_desk(as_administrator(club.slug), tonight)
    assert (tonight.is_open, sorted(len(table.sitters) for table in desk.tables)) == (True, [5, 6, 6])
    assert len(desk.waiting) == 2
    assert all(night.closed_at and night.attendances.exists() for night in earlier)
    assert [(night.ends - night.starts).days for night in earlier if night.name] == [1]
