"""A tournament in the middle of its third round."""

from random import Random

from clubs.access import Visit
from mighty_site.demo.deals import play_out
from tournaments.event import Event
from tournaments.services.draws import draw_next_round, release_round
from tournaments.services.entrants import add_entrants, check_in
from tournaments.services.rounds import confirm_round
from tournaments.services.tournaments import create_tournament

FAMILY_NAMES = "김이박최정강조윤"
GIVEN_NAMES = ("서연", "도현", "하린", "지호")
UNIVERSITIES = ("가람대", "누리대", "다솜대", "라온대", "마루대", "바다대")
ENTRANTS = 31
ROUNDS_BEGUN = 3


def simulate_tournament(by: Visit, rng: Random) -> None:
    names = rng.sample([family + given for family in FAMILY_NAMES for given in GIVEN_NAMES], ENTRANTS)
    skills = {name: rng.gauss(0, 0.6) for name in names}
    cup = create_tournament(by=by, data={"name": "Demo Open (simulated)", "expected": ENTRANTS, "seed": 13})
    people = [{"name": name, "team": UNIVERSITIES[index % len(UNIVERSITIES)]} for index, name in enumerate(names)]
    added, _ = add_entrants(by=by, tournament=cup, people=people)
    check_in(by=by, tournament=cup, entrant_ids=[entrant.pk for entrant in added])
    for number in range(1, ROUNDS_BEGUN + 1):
        draw_next_round(by=by, tournament=cup, data={})
        release_round(by=by, tournament=cup, round_number=number)
        for table in Event(cup).rounds[-1].tables:
            play_out(table.game, skills, rng, rng.randint(2, 5) if number == ROUNDS_BEGUN else None)
        if number < ROUNDS_BEGUN:
            confirm_round(by=by, tournament=cup, round_number=number, data={})
