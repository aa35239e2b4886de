"""Whoever waits for a job sees that it was set aside, and can try it again with a tap."""

import html
import re
from contextlib import suppress

import pytest

from clubs.jobs import run_job
from clubs.models import Job
from leaderboards.ratings import RECOMPUTE
from spreadsheets.services.uploads import start_import
from tests.builders import facts
from tests.club_builders import Society
from tests.import_builders import dated, totals, upload
from tests.tournament_builders import Cup
from tournaments.services.draws import draw_next_round

RANKING = "/c/aces/ranking/"


def work_off(task):
    for _ in range(3):
        for job in Job.objects.filter(task=task):
            with suppress(ZeroDivisionError):
                run_job(job.pk)


def fail(monkeypatch, task, function, error=MemoryError):
    def broken(*arguments, **options):
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(function, broken)
        work_off(task)


def button_on(page):
    action, form = re.search(r'action="([^"]*/try-again/)">(.*?)</form>', page.text, re.DOTALL).groups()
    return action, dict(re.findall(r'name="(\w+)" value="([^"]*)"', form))


@pytest.fixture
def unrated(aces, monkeypatch):
    aces.play(facts(), rules="unit")
    RECOMPUTE.request(aces.club.pk)  # a save asks only once it is committed
    fail(monkeypatch, "ratings", "leaderboards.ratings.read_history")
    return aces


def test_members_hear_that_the_ratings_are_behind_and_an_organiser_tries_again(client, unrated):
    page = unrated.sign_in(client, "member").get(RANKING).text
    assert ("could not be updated" in page, "being updated" in page, "try-again" in page) == (True, False, False)
    assert unrated.api(client, "GET", "leaderboard/").json()["ratings_set_aside"]

    page = unrated.sign_in(client).get(RANKING)
    assert "ran out of memory" in page.text
    assert "being updated" in client.post(*button_on(page), follow=True).text
    work_off("ratings")
    assert unrated.api(client, "GET", "leaderboard/").json()["results"][0]["rating"] == pytest.approx(6 / 21)
    assert "could not be updated" not in client.get(RANKING).text


def test_a_second_organisers_late_tap_starts_nothing(client, unrated):
    first, late = (button_on(unrated.sign_in(client).get(RANKING)) for _ in range(2))
    client.post(*first)
    work_off("ratings")
    assert client.post(*late).url == RANKING
    assert not Job.objects.exists()


def test_a_button_works_only_in_its_own_club(client, unrated):
    _, fields = button_on(unrated.sign_in(client).get(RANKING))
    other = Society("kings")
    assert other.sign_in(client).post(f"{other.url}jobs/try-again/", fields).status_code == 404
    assert Job.objects.get().set_aside


@pytest.mark.parametrize("error", [MemoryError, ZeroDivisionError])
def test_an_import_stops_showing_progress_and_finishes_after_a_tap(client, aces, monkeypatch, error):
    source = start_import(by=aces.by(), import_id=upload(aces, dated((1, 0))).pk)
    fail(monkeypatch, "import", "spreadsheets.services.jobs.publish", error)
    page = aces.sign_in(client).get(source.get_absolute_url())
    assert ("could not be finished" in page.text, "<progress" in page.text, totals(aces.club)) == (True, False, {})
    assert aces.api(client, "GET", f"imports/{source.pk}/").json()["set_aside"]
    assert client.post(*button_on(page)).url == source.get_absolute_url()
    work_off("import")
    assert totals(aces.club)["Mina"] == (1, 4)


def test_the_waiting_director_sees_that_the_draw_failed_and_gets_it_after_a_tap(client, aces, monkeypatch):
    cup = Cup(105, [{"kind": "rounds"}], society=aces)
    cup.do(draw_next_round, data={})
    poll = html.unescape(re.search(r'hx-get="([^"]*stamp[^"]*)"', aces.sign_in(client).get(cup.url).text)[1])
    fail(monkeypatch, "draw", "tournaments.services.draws.draw_round")
    page = client.get(poll, headers={"HX-Request": "true"})
    assert "could not be drawn" in page.text
    assert client.post(*button_on(page)).url == cup.url
    work_off("draw")
    assert len(cup.event.draft.tables) == 21
