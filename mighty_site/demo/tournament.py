"""Three tournaments: one in the middle of its third round, one to come, and a finished one that counts."""

from datetime import datetime, time, timedelta
from random import Random
from typing import Any

from django.db.models import F

from clubs.access import Visit
from clubs.models import Player
from mighty_site.demo.deals import play_out
from scoring.models import Game
from tournaments.crew import DESK, JUDGE
from tournaments.event import Event
from tournaments.models import Table, Tournament
from tournaments.services.calls import call_judge
from tournaments.services.draws import draw_next_round, release_round
from tournaments.services.entrants import add_entrants, change_entrant, check_in, register_team
from tournaments.services.notices import post_notice
from tournaments.services.rounds import confirm_round, run_clock
from tournaments.services.staff import make_staff_link
from tournaments.services.tournaments import change_tournament, create_tournament

FAMILY_NAMES = "김이박최정강조윤"
GIVEN_NAMES = ("서연", "도현", "하린", "지호")
UNIVERSITIES = ("가람대", "누리대", "다솜대", "라온대", "마루대", "바다대")
OWN_UNIVERSITY = "한빛대"
VENUE = "한빛대 학생회관 301호"
CUP_DAYS_AGO = 40


def simulate_tournaments(by: Visit, rng: Random) -> Tournament:
    """Returns the one that is under way."""

    def at_one(days: int) -> str:
        return datetime.combine(by.club.today() + timedelta(days=days), time(13)).isoformat()

    under_way = _announce(by, rng, 31, name="Demo Open (simulated)", venue=VENUE)
    _play(by, rng, under_way, rounds=3, finish=False)
    _call_the_crew(by, under_way)
    short = [{"kind": "rounds", "rounds": 2}, {"kind": "final", "carry_over": True}]
    ago = min(CUP_DAYS_AGO, (by.club.today() - by.club.seasons.latest("starts").starts).days - 1)
    finished = _announce(by, rng, 4, name="Demo Cup (simulated)", starts_at=at_one(-ago), stages=short, expected=10)
    _enter_players(by, finished, 6)
    _play(by, rng, finished, rounds=3, finish=True)
    _count(by, finished, timedelta(days=ago))
    invitation = {"venue": VENUE, "fee": "5,000원", "capacity": 22, "universities": list(UNIVERSITIES)}
    notice = "12시 30분까지 와 주세요. Please come by 12:30."
    coming = _announce(by, rng, 22, name="Demo Derby (simulated)", starts_at=at_one(9), notice=notice, **invitation)
    for paid in coming.entrants.all()[:15]:
        change_entrant(by=by, tournament=coming, entrant_id=paid.pk, data={"paid": True})
    register_team(tournament=coming, names=["한서연", "한도현"], team=UNIVERSITIES[0])
    return under_way


def _call_the_crew(by: Visit, cup: Tournament) -> None:
    for role, name in ((DESK, "접수대 (simulated)"), (JUDGE, "심판 (simulated)")):
        make_staff_link(by=by, tournament=cup, data={"role": role, "name": name})
    state = Event(cup).rounds[-1]
    run_clock(by=by, tournament=cup, round_number=state.number, running=True)
    post_notice(by=by, tournament=cup, text="다음 라운드 전에 10분 쉬어요. Ten minutes' break before the next round.")
    call_judge(game=state.tables[-1].game)


def _announce(by: Visit, rng: Random, entrants: int, **settings: Any) -> Tournament:
    cup = create_tournament(by=by, data={"expected": entrants, "seed": 13, **settings})
    names = rng.sample([family + given for family in FAMILY_NAMES for given in GIVEN_NAMES], entrants)
    people = [{"name": name, "team": UNIVERSITIES[index % len(UNIVERSITIES)]} for index, name in enumerate(names)]
    add_entrants(by=by, tournament=cup, people=people)
    return cup


def _enter_players(by: Visit, cup: Tournament, count: int) -> None:
    """Whoever signs in is among them."""
    players = by.club.players.filter(status=Player.Status.REGULAR).order_by(F("user").asc(nulls_last=True), "pk")
    people = [{"name": one.name, "team": OWN_UNIVERSITY, "player": one.pk} for one in players[:count]]
    add_entrants(by=by, tournament=cup, people=people)


def _count(by: Visit, cup: Tournament, ago: timedelta) -> None:
    """Its games were played just now, so they are first moved back to its day."""
    games = Game.objects.filter(pk__in=Table.objects.filter(round__tournament=cup).values("game"))
    games.update(played_on=by.club.today() - ago, started_at=F("started_at") - ago, changed_at=F("changed_at") - ago)
    change_tournament(by=by, tournament=cup, data={"counts": True})


def _play(by: Visit, rng: Random, cup: Tournament, *, rounds: int, finish: bool) -> None:
    entrants = list(cup.entrants.all())
    skills = {name: rng.gauss(0, 0.6) for name in map(Event(cup).name_of, entrants)}
    check_in(by=by, tournament=cup, entrant_ids=[entrant.pk for entrant in entrants])
    for number in range(1, rounds + 1):
        whole = finish or number < rounds
        draw_next_round(by=by, tournament=cup, data={})
        release_round(by=by, tournament=cup, round_number=number)
        for table in Event(cup).rounds[-1].tables:
            play_out(table.game, skills, rng, None if whole else rng.randint(2, 5))
        if whole:
            confirm_round(by=by, tournament=cup, round_number=number, data={})
