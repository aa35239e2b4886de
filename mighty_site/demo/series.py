"""A series of three small tournaments, kept on paper sheets."""

from datetime import datetime, time, timedelta
from random import Random

from clubs.access import Visit
from mighty_site.demo.tournament import FAMILY_NAMES, GIVEN_NAMES, UNIVERSITIES
from series.services.series import create_series
from tournaments.models import Tournament
from tournaments.services.draws import draw_next_round, release_round
from tournaments.services.entrants import add_entrants, check_in
from tournaments.services.rounds import confirm_round, take_paper_sheet
from tournaments.services.tournaments import create_tournament

DAYS_AGO = (200, 140, 80)
REGULARS = 12
TABLES = 2


def simulate_series(by: Visit, rng: Random) -> None:
    names = rng.sample([family + given for family in FAMILY_NAMES for given in GIVEN_NAMES], REGULARS)
    regulars = [{"name": name, "team": UNIVERSITIES[index % 4]} for index, name in enumerate(names)]
    fields = [rng.sample(regulars[1:], 5 * TABLES - 1) for _ in DAYS_AGO]
    # One of them changes university before the last, which gives the organiser a pair to join.
    movers = [regulars[0], regulars[0], regulars[0] | {"team": UNIVERSITIES[1]}]
    keys = [
        _hold(by, rng, f"Demo Leg {number} (simulated)", days, [mover, *field]).key
        for number, (days, mover, field) in enumerate(zip(DAYS_AGO, movers, fields, strict=True), 1)
    ]
    create_series(by=by, data={"name": "Demo Circuit (simulated)", "tournaments": keys, "best": 2})


def _hold(by: Visit, rng: Random, name: str, days_ago: int, people: list[dict[str, str]]) -> Tournament:
    starts_at = datetime.combine(by.club.today() - timedelta(days=days_ago), time(13))
    settings = {"expected": len(people), "stages": [{"kind": "rounds", "rounds": 1}], "registration_open": False}
    cup = create_tournament(by=by, data={"name": name, "starts_at": starts_at, "seed": 13, **settings})
    add_entrants(by=by, tournament=cup, people=people)
    check_in(by=by, tournament=cup, entrant_ids=list(cup.entrants.values_list("pk", flat=True)))
    draw_next_round(by=by, tournament=cup, data={})
    release_round(by=by, tournament=cup, round_number=1)
    for number in range(1, TABLES + 1):
        totals = [rng.randint(-9, 9) for _ in range(4)]
        take_paper_sheet(by=by, tournament=cup, round_number=1, number=number, totals=[*totals, -sum(totals)])
    confirm_round(by=by, tournament=cup, round_number=1, data={})
    return cup
