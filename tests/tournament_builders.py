"""A tournament that a test directs in a few lines."""

from random import Random

from scoring.services.deals import record_deal
from tests.club_builders import Society
from tournaments.event import Event
from tournaments.services.decisions import open_ties, settle_tie
from tournaments.services.draws import draw_next_round, release_round
from tournaments.services.entrants import add_entrants, change_entrant, check_in
from tournaments.services.rounds import confirm_round, take_paper_sheet
from tournaments.services.tournaments import create_tournament
from tournaments.standings import Standings


class Cup:
    """Its entrants are P01, P02 and so on, all checked in, from `teams` universities U1, U2 in turn."""

    def __init__(self, players=10, stages="rounds", teams=0, society=None, **settings):
        self.society = society or Society()
        self.by = self.society.by()
        data = {"name": "Spring Open", "expected": max(players, 5), "stages": stages, "seed": 1, **settings}
        self.tournament = create_tournament(by=self.by, data=data)
        self.url = f"{self.society.url}tournaments/{self.tournament.pk}/"
        self.public = f"/t/{self.tournament.key}/"
        if players:
            self.arrive(
                *({"name": f"P{n + 1:02}", "team": f"U{n % teams + 1}" if teams else ""} for n in range(players))
            )

    def do(self, service, **arguments):
        return service(by=self.by, tournament=self.tournament, **arguments)

    @property
    def event(self):
        self.tournament.refresh_from_db()
        return Event(self.tournament)

    @property
    def standings(self):
        return Standings(self.event)

    def id_of(self, name):
        return self.tournament.entrants.get(name=name).pk

    def arrive(self, *people):
        added, _ = self.do(add_entrants, people=[{"name": one} if isinstance(one, str) else one for one in people])
        self.do(check_in, entrant_ids=[one.pk for one in added])

    def withdraw(self, name):
        self.do(change_entrant, entrant_id=self.id_of(name), data={"withdrawn": True})

    def start_round(self):
        self.do(release_round, round_number=self.do(draw_next_round, data={}).number)
        return self.event.in_play

    def names_at(self, table, round_number=None):
        state = self.event.rounds[round_number - 1 if round_number else -1]
        return [sitter.entrant.name for sitter in state.tables[table - 1].present]

    def play(self, table, *deals):
        for deal in deals:
            number = table.game.row_count + 1
            record_deal(game=table.game, data={"key": f"d{number}", "number": number, **deal})

    def finish_round(self, scores=None, seed=0):
        """On paper. With `scores` by name, the rest of each table must be named too or it will not sum to zero."""
        state, rng = self.event.in_play, Random(seed)
        for table in state.tables:
            if scores is None:
                totals = [rng.randint(-9, 9) for _ in table.sitters]
                totals[-1] -= sum(totals)
            else:
                totals = [scores.get(sitter.entrant.name, 0) for sitter in table.sitters]
            self.do(take_paper_sheet, round_number=state.number, number=table.number, totals=totals)
        self.do(confirm_round, round_number=state.number, data={})

    def play_to_the_end(self):
        while not (event := self.event).finished:
            if ties := open_ties(event):
                self.do(settle_tie, data={"entrants": [one.pk for one in ties[0]], "lot": True})
            else:
                self.finish_round(seed=(event.in_play or self.start_round()).number)
