"""Midnight, the morning after, retreats and closed seasons."""

from datetime import date

import pytest

from clubs.jobs import run_job
from clubs.models import Job
from common.refusals import Refusal
from nights.days import tonight
from nights.services.attendance import arrive
from nights.services.nights import CLOSE, change_night, close_night, open_night, reopen_night
from nights.services.tables import reshuffle
from scoring.services.games import play_again
from seasons.services.closing import close_season
from tests.builders import codes
from tests.club_builders import Society
from tests.night_builders import Evening, at, play

pytestmark = pytest.mark.django_db

FRIDAY, SATURDAY, SUNDAY = (date(2026, 3, day) for day in (6, 7, 8))


def refused(evening, service, **data):
    with pytest.raises(Refusal) as caught:
        evening.do(service, **data)
    return codes(caught).pop()[1]


def test_games_begun_after_midnight_stay_with_the_open_night():
    with at("2026-03-06 19:00"):
        evening = Evening(5)
    with at("2026-03-07 00:40"):
        apart = evening.society.play()
        evening.do(reshuffle)
        games = [apart, evening.game(1), *(play_again(game=one, data={})[0] for one in (apart, evening.game(1)))]
        assert open_night(by=evening.by, data={}).pk == evening.id
    with at("2026-03-07 01:00"):
        evening.do(close_night)
        assert evening.society.play().played_on == SATURDAY
    with at("2026-03-07 09:00"):
        games += [play_again(game=one, data={"started_at": "2026-03-07T00:50+09:00"})[0] for one in games[2:]]
        assert {game.played_on for game in games} == {FRIDAY}
        next_day, _ = play_again(game=games[-1], data={})
        assert (next_day.played_on, next_day.table_number, next_day.over) == (SATURDAY, None, False)


@pytest.mark.parametrize(("hour", "starts"), [("02:00", FRIDAY), ("06:00", SATURDAY)])
def test_tonight_is_last_night_until_morning_and_takes_one_query(hour, starts, django_assert_num_queries):
    with at("2026-03-06 19:00"):
        evening = Evening(5)
        open_night(by=evening.by, data={"starts": SATURDAY.isoformat()})
    with at(f"2026-03-07 {hour}"), django_assert_num_queries(1):
        assert tonight(evening.by.club).starts == starts


def test_tonight_takes_one_query_in_the_small_hours_with_no_night_open(django_assert_num_queries):
    club = Society().club
    with at("2026-03-07 02:00"), django_assert_num_queries(1):
        assert tonight(club) is None


def test_a_night_left_open_is_closed_next_morning_with_or_without_a_worker(client):
    with at("2026-03-06 19:00"):
        evening = Evening(5)
        before = evening.desk
        run_job(Job.objects.get(task=CLOSE.name).pk)  # early, as after a restart
        assert evening.night.is_open
    job = Job.objects.get(task=CLOSE.name)
    with at("2026-03-07 06:00") as now:
        assert job.due_at == now()
        assert (evening.desk.tables[0].finished, client.get(before.tables[0].url).status_code) == (True, 404)
        assert refused(evening, arrive, players=evening.absent) == "night_closed"
        assert evening.desk.version > before.version
        run_job(job.pk)
        assert (evening.game(1).over, Job.objects.filter(task=CLOSE.name).exists()) == (True, False)
    with at("2026-03-07 19:00"):
        evening.do(reopen_night)
        evening.do(reshuffle)
        assert (evening.game(1).played_on, evening.society.play().played_on) == (FRIDAY, SATURDAY)
    with at("2026-03-08 06:00"):
        assert not evening.night.is_open


@pytest.mark.slow
def test_a_retreat_stays_open_for_its_days_and_its_games_take_their_own():
    with at("2026-03-05 12:00"):
        evening = Evening(5, seated=False, name="MT", starts=FRIDAY, ends=SATURDAY)
        assert refused(evening, reshuffle) == "night_not_begun"
        evening.do(change_night, ends=SUNDAY, length=6)
    for moment, day in (("06 20:00", FRIDAY), ("07 14:00", SATURDAY), ("08 23:00", SUNDAY), ("09 01:00", SUNDAY)):
        with at(f"2026-03-{moment}"):
            evening.do(reshuffle)
            play(evening.game(1))
            assert (evening.game(1).played_on, evening.game(1).length) == (day, 6)
    assert {line.row.deals for line in evening.desk.standings} == {4}
    assert refused(evening, change_night, starts=SATURDAY) == "games_left_out"


@pytest.mark.slow
def test_a_closed_season_refuses_the_desk_and_late_deals_but_lets_the_night_close():
    with at("2026-03-06 19:00"):
        evening = Evening(5)
        season, game = evening.society.season("Winter", "2026-01-01", FRIDAY), evening.game(1)
        play(game)
        evening.do(reshuffle)
        close_season(by=evening.society.by(), season_id=season.pk, data={"end_early": False})
        assert refused(evening, reshuffle) == "season_closed"
        with pytest.raises(Refusal, match="season is closed"):
            play(game)
    with at("2026-03-07 00:30"):
        assert evening.society.play().played_on == SATURDAY
        evening.do(close_night)
        assert refused(evening, reopen_night) == "season_closed"
