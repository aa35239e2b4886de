"""A tournament that counts for its club, and what the club then shows."""

from datetime import timedelta

import pytest

from leaderboards.ratings import bring_up_to_date
from leaderboards.scope import Scope
from leaderboards.table import live_rows
from seasons.services.closing import close_season
from tests.builders import facts
from tests.club_builders import Society
from tests.tournament_builders import Cup
from tournaments.services.matching import match_entrants
from tournaments.services.rounds import confirm_round

TWO_ROUNDS = [{"kind": "rounds", "rounds": 2, "deals": 5}]
AFTER_ONE_DEAL = {"Mina": (6, 1), "Joon": (-3, 1)}


class CountedCup(Cup):
    """Five entrants at one table, of whom P01 is the club's Mina and P02 its Joon."""

    def __init__(self, client, players=5, stages=TWO_ROUNDS, counts=True, public=False):
        super().__init__(players, stages, society=Society(public=public), counts=counts, rules="unit")
        self.client, self.club, self.players = client, self.society.club, self.society.players
        self.match(P01="Mina", P02="Joon")

    def match(self, **players):
        ids = {self.id_of(name): player and self.players[player].pk for name, player in players.items()}
        self.do(match_entrants, players=ids)

    def api(self, method, path="", body=None, who="organiser"):
        return self.society.api(self.client, method, f"tournaments/{self.tournament.pk}/{path}", body, who)

    @property
    def game(self):
        return self.event.rounds[-1].tables[0].game

    def deal(self, declarer="P01", friend="P03"):
        """The declarer gets +6, the friend +3 and the others -3."""
        table, names = self.event.in_play.tables[0], self.names_at(1)
        self.play(table, facts(declarer=names.index(declarer), friend=names.index(friend)))

    def type_in(self, path, round_number=1, **totals):
        body = {"totals": [totals.get(name, 0) for name in self.names_at(1, round_number)], "reason": "Misread"}
        return self.api("PUT" if path == "paper" else "POST", f"rounds/{round_number}/tables/1/{path}/", body)

    def confirm(self):
        self.do(confirm_round, round_number=self.event.in_play.number, data={"override": True})

    def close_season(self):
        today = self.club.today()
        season = self.society.season("Spring", today - timedelta(days=9), today)
        return close_season(by=self.by, season_id=season.pk, data={"end_early": False})


def table_of(club):
    names = dict(club.players.values_list("pk", "name"))
    return {names[row.player_id]: (row.total, row.deals) for row in live_rows(Scope(club))}


def ratings_of(club):
    bring_up_to_date(club)
    names = dict(club.players.values_list("pk", "name"))
    figures = club.ratings.get(season=None, rules_key="").figures
    return {names[int(pk)]: pytest.approx(rating) for pk, (rating, _) in figures.items()}
