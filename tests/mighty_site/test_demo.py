import io
import re

import pytest
from django.core.management import call_command

from clubs.models import Club, User
from mighty_site.demo.club import WEEKS
from tests.marks import slow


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
    assert [one.state for one in club.tournaments.get().rounds.all()] == ["confirmed", "confirmed", "released"]
    assert "Simulated data" in client.get(club.get_absolute_url()).text
